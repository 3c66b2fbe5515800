//! The arguments, and those that several commands share.

use std::path::PathBuf;
use std::sync::Arc;

use clap::{Args, Parser, Subcommand};
use glam::UVec2;

use super::{bench, check, export, frame, info, state, terminal, window};
use crate::assets::SkinPack;
use crate::draw::{DEFAULT_ASPECT, DrawOptions, PHIRA_ASPECT, missing_characters};
use crate::gpu::{Gpu, TEXTURE_FORMAT};
use crate::package::{Cache, Package, Source, urgent};
use crate::render::Renderer;
use crate::report::Language;
use crate::scene::FieldOfView;
use crate::{Result, msg, tr};

#[derive(Parser)]
#[command(name = "phiscope", version, about = tr!("cli-about"), after_help = tr!("cli-examples"))]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub window: window::Arguments,
    #[arg(long = "chart", global = true, value_name = "NAME", help = tr!("cli-chart-name"))]
    pub chart_name: Option<String>,
    #[arg(long, global = true, value_name = "en|zh", value_parser = parse_language, help = tr!("cli-lang"))]
    lang: Option<Language>,
}

#[derive(Subcommand)]
pub enum Command {
    #[command(about = tr!("cli-frame"), after_help = tr!("cli-frame-examples"))]
    Frame(frame::Arguments),
    #[command(about = tr!("cli-state"), after_help = tr!("cli-state-examples"))]
    State(state::Arguments),
    #[command(about = tr!("cli-info"))]
    Info(info::Arguments),
    #[command(about = tr!("cli-check"), after_help = tr!("cli-check-examples"))]
    Check(check::Arguments),
    #[command(about = tr!("cli-export"), after_help = tr!("cli-export-examples"))]
    Export(export::Arguments),
    #[command(about = tr!("cli-bench"))]
    Bench(bench::Arguments),
    #[command(about = tr!("cli-completions"))]
    Completions { shell: clap_complete::Shell },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aspect {
    Ratio(f64),
    /// What the info files ask for, or else Phira's default.
    OfPackage,
}

// What the window, `frame` and `export` draw.
#[derive(Args, Default, PartialEq)]
pub struct Appearance {
    #[arg(long, help = tr!("cli-xray"))]
    xray: bool,
    #[arg(long, help = tr!("cli-no-hud"))]
    no_hud: bool,
    #[arg(long, help = tr!("cli-no-effects"))]
    no_effects: bool,
    #[arg(long, value_name = "PACK", help = tr!("cli-skin"))]
    pub skin: Option<PathBuf>,
    #[arg(long, value_name = "W:H|info", value_parser = parse_aspect, help = tr!("cli-aspect"))]
    pub aspect: Option<Aspect>,
}

/// A renderer with no window, ready to draw one package.
pub struct Studio {
    pub package: Package,
    pub renderer: Renderer,
    pub skin: Option<SkinPack>,
    pub aspect: f64,
}

impl Aspect {
    pub fn of(self, package: &Package) -> f64 {
        match self {
            Self::Ratio(ratio) => ratio,
            Self::OfPackage => package.aspect_ratio().unwrap_or(PHIRA_ASPECT),
        }
    }
}

impl Appearance {
    pub fn layers(&self) -> DrawOptions {
        DrawOptions {
            xray: self.xray,
            hud: !self.no_hud,
            shader_effects: !self.no_effects,
            ..DrawOptions::default()
        }
    }

    /// The GPU starts up while the chart loads.
    pub fn studio(&self, chart: PathBuf, chart_name: Option<String>) -> Result<Studio> {
        let (loaded, renderer) = std::thread::scope(|scope| {
            let loading = scope.spawn(|| {
                let package = open(chart, chart_name)?;
                let skin = match &self.skin {
                    Some(path) => Some(crate::package::open_skin(path, package.files.disk())?),
                    None => None,
                };
                let assets = crate::package::load_assets(&package, &Cache::default());
                urgent(&assets.findings)
                    .iter()
                    .chain(&missing_characters(&package, &assets))
                    .for_each(terminal::warning);
                Result::Ok((package, skin, assets))
            });
            let renderer = Gpu::headless().map(|gpu| Renderer::new(&gpu, TEXTURE_FORMAT));
            (
                loading
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                renderer,
            )
        });
        let ((package, skin, assets), mut renderer) = (loaded?, renderer?);
        renderer
            .load(&package, Arc::new(assets), skin.as_ref())
            .iter()
            .for_each(terminal::warning);
        let aspect = self
            .aspect
            .map_or(DEFAULT_ASPECT, |aspect| aspect.of(&package));
        Ok(Studio {
            package,
            renderer,
            skin,
            aspect,
        })
    }
}

/// Opens a package and prints its warnings.
pub fn open(path: PathBuf, chart: Option<String>) -> Result<Package> {
    let package = Package::open(&Source {
        path: Some(path),
        chart,
    })?;
    package.warnings().iter().for_each(terminal::warning);
    Ok(package)
}

fn parse_language(tag: &str) -> Result<Language> {
    Language::from_tag(tag).ok_or_else(|| msg!("bad-language"))
}

fn parse_aspect(text: &str) -> Result<Aspect> {
    if text == "info" {
        return Ok(Aspect::OfPackage);
    }
    let (width, height) = text.split_once([':', '/', 'x']).unwrap_or((text, "1"));
    let ratio = width
        .parse()
        .ok()
        .zip(height.parse().ok())
        .map(|(width, height): (f64, f64)| width / height);
    ratio
        .filter(|ratio| FieldOfView::ASPECTS.contains(ratio))
        .map(Aspect::Ratio)
        .ok_or_else(|| msg!("bad-aspect"))
}

pub fn parse_size(text: &str) -> Result<UVec2> {
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(UVec2::new(width.parse().ok()?, height.parse().ok()?)));
    size.filter(|size| size.min_element() > 0)
        .ok_or_else(|| msg!("bad-size"))
}

/// We only ever read the user's charts and skins.
pub fn refuse_to_overwrite(package: &Package, output: &std::path::Path) -> Result<()> {
    if package.files.disk().used.contains(output) {
        return Err(crate::output::cannot_write(
            output,
            msg!("is-part-of-chart"),
        ));
    }
    Ok(())
}
