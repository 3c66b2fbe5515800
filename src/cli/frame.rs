//! `phiscope frame`

use std::path::PathBuf;
use std::process::ExitCode;

use glam::UVec2;

use super::arguments::{DrawArguments, parse_size};
use super::loading::{LoadRequest, Media};
use crate::draw::{Camera, default_size};
use crate::output::{self, PictureFormat};
use crate::render::stage_of;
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
    let (loaded, mut view) = LoadRequest::new(arguments.path, chart, Media::Pictures)
        .with_skin(arguments.draw.skin.clone())
        .load_for_drawing(&arguments.output)?;
    let package = &loaded.package;
    let aspect = arguments.draw.aspect_for(package);
    let size = arguments.size.unwrap_or(default_size(aspect));
    let time = arguments.at.chart_time(&package.chart)?;
    let options = arguments.draw.options();
    let stage = stage_of(package, Camera::filling(size, aspect), &options);
    let picture = view.capture(&stage, time, size)?;
    output::write_picture(&arguments.output, &picture)?;
    Ok(ExitCode::SUCCESS)
}
