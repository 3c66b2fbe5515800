//! `phiscope export`

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use glam::UVec2;
use indicatif::{ProgressBar, ProgressStyle};

use super::arguments::{Appearance, Studio, parse_size, refuse_to_overwrite};
use super::terminal;
use crate::assets::SkinPack;
use crate::audio::{Soundtrack, Volumes};
use crate::draw::default_size;
use crate::interrupt::on_interrupt;
use crate::package::{Cache, HitSounds, load_song, urgent};
use crate::render::{Export, VideoFormat};
use crate::timecode::Moment;
use crate::{Message, Result, msg, tr};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_name = "CHART", help = tr!("cli-chart"))]
    path: PathBuf,
    #[arg(short, long, value_name = "OUT.mp4", help = tr!("cli-output"))]
    output: PathBuf,
    #[arg(long, value_name = "TIME", allow_hyphen_values = true, help = tr!("cli-from"))]
    from: Option<Moment>,
    #[arg(long, value_name = "TIME", allow_hyphen_values = true, help = tr!("cli-to"))]
    to: Option<Moment>,
    #[arg(long, value_name = "WxH", value_parser = parse_size, help = tr!("cli-size"))]
    size: Option<UVec2>,
    #[arg(long, value_name = "N", default_value = "60", value_parser = parse_rate, help = tr!("cli-fps"))]
    fps: f64,
    #[command(flatten)]
    appearance: Appearance,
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
    let Studio {
        package,
        mut renderer,
        skin,
        aspect,
    } = arguments.appearance.studio(arguments.path, chart)?;
    refuse_to_overwrite(&package, &arguments.output)?;
    if let Some(finding) = &package.music_finding {
        terminal::warning(&finding.message);
    }
    let cache = Cache::default();
    let song = load_song(&package, &cache)
        .map_err(|finding| terminal::warning(&finding.message))
        .ok()
        .flatten();
    let own_sounds = HitSounds::load(&package, &cache);
    urgent(&own_sounds.findings)
        .iter()
        .for_each(terminal::warning);

    let end = package.playing_time(song.as_deref());
    let time_or = |moment: Option<Moment>, default| {
        moment.map_or(Ok(default), |moment| moment.music_time(&package.chart))
    };
    let export = Export {
        package: &package,
        program: Soundtrack::new(
            &package.chart,
            &own_sounds,
            &SkinPack::sounds_of(skin.as_ref()),
            song,
        ),
        volumes: Volumes::default(),
        options: arguments.appearance.layers(),
        aspect,
        from: time_or(arguments.from, 0.0)?,
        to: time_or(arguments.to, end)?,
        size: arguments.size.unwrap_or(default_size(aspect)),
        frames_per_second: arguments.fps,
        cancelled: &CANCELLED,
    };
    on_interrupt(|| CANCELLED.store(true, Ordering::Relaxed))?;
    let template = format!(
        "{{wide_bar:.cyan/blue}} {{pos}}/{{len}} {}",
        tr!("export-time-left", time = "{eta}")
    );
    let bar = ProgressBar::new(export.frame_count())
        .with_style(ProgressStyle::with_template(&template).map_err(Message::quoting)?);
    let outcome = export.write(&mut renderer, &arguments.output, |done| {
        bar.set_position(done)
    });
    bar.finish_and_clear();
    outcome?;
    let seconds = (bar.elapsed().as_secs_f64() * 10.0).round() / 10.0;
    terminal::print(
        tr!(
            "export-done",
            file = arguments.output.as_path(),
            frames = export.frame_count() as usize,
            seconds = seconds
        ) + "\n",
    )?;
    Ok(ExitCode::SUCCESS)
}
