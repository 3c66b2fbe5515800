//! `phiscope export`

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use glam::UVec2;
use indicatif::{ProgressBar, ProgressStyle};

use super::arguments::{DrawArguments, parse_size};
use super::drawing::load_for_drawing;
use super::loading::{LoadRequest, Media};
use super::terminal;
use crate::audio::Soundtrack;
use crate::interrupt::on_interrupt;
use crate::package::Loaded;
use crate::render::{Export, VideoFormat};
use crate::time::{MusicTime, Span};
use crate::timecode::Moment;
use crate::{Message, Result, msg, tr};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_name = "CHART", help = tr!("cli-chart"))]
    path: PathBuf,
    #[arg(short, long, value_name = "OUT.mp4", help = tr!("cli-output-video"))]
    output: PathBuf,
    #[arg(long, value_name = "TIME", allow_hyphen_values = true, help = tr!("cli-from"))]
    from: Option<Moment>,
    #[arg(long, value_name = "TIME", allow_hyphen_values = true, help = tr!("cli-to"))]
    to: Option<Moment>,
    #[arg(long, value_name = "WxH", value_parser = parse_size, help = tr!("cli-size"))]
    size: Option<UVec2>,
    #[arg(long, value_name = "N", default_value = "60", help = tr!("cli-fps"))]
    #[arg(value_parser = parse_rate)]
    fps: f64,
    #[command(flatten)]
    draw: DrawArguments,
}

fn parse_rate(text: &str) -> Result<f64> {
    match text.parse() {
        Ok(rate) if (1.0..=480.0).contains(&rate) => Ok(rate),
        _ => Err(msg!("bad-fps")),
    }
}

pub fn run(arguments: Arguments, chart: Option<String>) -> Result<ExitCode> {
    static CANCELLED: AtomicBool = AtomicBool::new(false);
    // A name that cannot be written is refused before the chart is loaded.
    VideoFormat::of(&arguments.output)?;
    let request = LoadRequest::new(arguments.path.clone(), chart, Media::PicturesAndSound);
    let (charts, mut views) = load_for_drawing(request, &arguments.draw, &arguments.output)?;
    let composition = charts.composition(&arguments.draw);
    let export = Export {
        size: arguments.size.unwrap_or(composition.default_size()),
        composition,
        soundtrack: Soundtrack::of(&charts.main),
        span: span_to_export(&arguments, &charts.main)?,
        frames_per_second: arguments.fps,
        cancelled: &CANCELLED,
    };
    on_interrupt(|| CANCELLED.store(true, Ordering::Relaxed))?;

    let bar = progress_bar(export.frame_count())?;
    let outcome = export.write(&mut views, &arguments.output, |done| bar.set_position(done));
    bar.finish_and_clear();
    outcome?;
    let file = arguments.output.as_path();
    let frames = export.frame_count() as usize;
    let seconds = (bar.elapsed().as_secs_f64() * 10.0).round() / 10.0;
    terminal::print(
        tr!(
            "export-done",
            file = file,
            frames = frames,
            seconds = seconds
        ) + "\n",
    )?;
    Ok(ExitCode::SUCCESS)
}

fn span_to_export(arguments: &Arguments, loaded: &Loaded) -> Result<Span<MusicTime>> {
    let package = &loaded.package;
    let mut span = Span::new(
        MusicTime::ZERO,
        package.playback_end(loaded.sounds.song.as_deref()),
    );
    if let Some(from) = arguments.from {
        span.from = from.music_time(&package.chart)?;
    }
    if let Some(to) = arguments.to {
        span.to = to.music_time(&package.chart)?;
    }
    Ok(span)
}

fn progress_bar(frame_count: u64) -> Result<ProgressBar> {
    let time_left = tr!("export-time-left", time = "{eta}");
    let template = format!("{{wide_bar:.cyan/blue}} {{pos}}/{{len}} {time_left}");
    let style = ProgressStyle::with_template(&template).map_err(Message::quoting)?;
    Ok(ProgressBar::new(frame_count).with_style(style))
}
