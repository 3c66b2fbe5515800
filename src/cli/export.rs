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
use crate::audio::{Soundtrack, Volumes};
use crate::interrupt::on_interrupt;
use crate::output::{Encoder, FRAME_RATES, PendingFile, Quality, VideoFormat, VideoSettings};
use crate::package::Loaded;
use crate::render::{Export, ExportEvent};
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
    #[arg(long, value_name = "N", value_parser = parse_rate, help = tr!("cli-fps"))]
    fps: Option<f64>,
    #[arg(long, value_name = "Q", help = tr!("cli-quality"))]
    quality: Option<Quality>,
    #[arg(long, value_name = "E", help = tr!("cli-encoder"))]
    encoder: Option<Encoder>,
    #[command(flatten)]
    draw: DrawArguments,
}

fn parse_rate(text: &str) -> Result<f64> {
    match text.parse() {
        Ok(rate) if FRAME_RATES.contains(&rate) => Ok(rate),
        _ => Err(msg!("bad-fps")),
    }
}

impl Arguments {
    fn settings(&self, usual: VideoSettings) -> VideoSettings {
        VideoSettings {
            format: usual.format,
            size: self.size.unwrap_or(usual.size),
            frames_per_second: self.fps.unwrap_or(usual.frames_per_second),
            quality: self.quality.unwrap_or(usual.quality),
            encoder: self.encoder.unwrap_or(usual.encoder),
        }
    }
}

pub fn run(arguments: Arguments, chart: Option<String>) -> Result<ExitCode> {
    static CANCELLED: AtomicBool = AtomicBool::new(false);
    // A name that cannot be written is refused before the chart is loaded.
    let format = VideoFormat::of(&arguments.output)?;
    let request = LoadRequest::new(arguments.path.clone(), chart, Media::PicturesAndSound);
    let (charts, mut views) = load_for_drawing(request, &arguments.draw, &arguments.output)?;
    let composition = charts.composition(&arguments.draw);
    let settings = arguments.settings(VideoSettings::usual(format, composition.default_size()));
    for misfit in settings.misfits() {
        terminal::warning(&misfit);
    }
    let export = Export {
        composition,
        soundtrack: Soundtrack::of(&charts.main),
        volumes: Volumes::default(),
        span: span_to_export(&arguments, &charts.main)?,
        settings: settings.fitted(),
        cancelled: &CANCELLED,
    };
    on_interrupt(|| CANCELLED.store(true, Ordering::Relaxed))?;

    let output = PendingFile::new(&arguments.output)?;
    let bar = progress_bar(export.frames_to_draw())?;
    let outcome = export.write(&mut views, &output, |event| match event {
        ExportEvent::FrameDrawn => bar.inc(1),
        ExportEvent::Warning(warning) => bar.suspend(|| terminal::warning(&warning)),
    });
    bar.finish_and_clear();
    outcome?;
    output.finish()?;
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
