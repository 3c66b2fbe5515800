//! `phiscope frame`

use std::path::PathBuf;
use std::process::ExitCode;

use glam::UVec2;

use super::arguments::{DrawArguments, parse_size};
use super::drawing::load_for_drawing;
use super::loading::{LoadRequest, Media};
use crate::output::{self, PictureFormat};
use crate::timecode::Moment;
use crate::{Result, tr};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_name = "CHART", help = tr!("cli-chart"))]
    path: PathBuf,
    #[arg(long, value_name = "TIME", allow_hyphen_values = true, help = tr!("cli-at"))]
    at: Moment,
    #[arg(short, long, value_name = "OUT.png", help = tr!("cli-output-picture"))]
    output: PathBuf,
    #[arg(long, value_name = "WxH", value_parser = parse_size, help = tr!("cli-size"))]
    size: Option<UVec2>,
    #[command(flatten)]
    draw: DrawArguments,
}

pub fn run(arguments: Arguments, chart: Option<String>) -> Result<ExitCode> {
    // A name that cannot be written is refused before the chart is loaded.
    PictureFormat::of(&arguments.output)?;
    let request = LoadRequest::new(arguments.path, chart, Media::Pictures);
    let (charts, mut views) = load_for_drawing(request, &arguments.draw, &arguments.output)?;
    let composition = charts.composition(&arguments.draw);
    let size = arguments.size.unwrap_or(composition.default_size());
    let time = charts.first_stage_time(arguments.at)?;
    let picture = composition.capture(&mut views, time, size)?;
    output::write_picture(&arguments.output, &picture)?;
    Ok(ExitCode::SUCCESS)
}
