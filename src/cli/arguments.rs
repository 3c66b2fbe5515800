//! The arguments that several commands share.

use std::path::PathBuf;

use glam::UVec2;

use crate::draw::{DEFAULT_ASPECT, DrawOptions, PHIRA_ASPECT};
use crate::package::{Package, Source};
use crate::report::limits;
use crate::{Result, msg, tr};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aspect {
    /// Width ÷ height.
    Ratio(f64),
    OfPackage,
}

/// Whose rules play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum RulesChoice {
    #[default]
    Rpe,
    Phira,
    Both,
}

// What the window, `frame` and `export` draw. As a doc comment, this would replace their help.
#[derive(clap::Args, Default, PartialEq)]
pub struct DrawArguments {
    #[arg(long, value_name = "rpe|phira|both", help = tr!("cli-rules-or-both"))]
    #[arg(value_enum, hide_possible_values = true)]
    pub rules: Option<RulesChoice>,
    #[arg(long, value_name = "OLD", help = tr!("cli-against"))]
    against: Option<PathBuf>,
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

impl DrawArguments {
    pub fn options(&self) -> DrawOptions {
        DrawOptions {
            xray: self.xray,
            hud: !self.no_hud,
            shader_effects: !self.no_effects,
            ..DrawOptions::default()
        }
    }

    /// The earlier version to show beside the chart. `chart` chooses among a package's charts.
    pub fn earlier_version(&self, chart: Option<&String>) -> Result<Option<Source>> {
        let Some(path) = &self.against else {
            return Ok(None);
        };
        if self.rules == Some(RulesChoice::Both) {
            return Err(msg!("against-with-both"));
        }
        Ok(Some(Source {
            path: Some(path.clone()),
            chart: chart.cloned(),
        }))
    }

    /// The screen's width ÷ height. `None` leaves it to the package.
    pub fn chosen_aspect(&self) -> Option<f64> {
        match self.aspect {
            None => Some(DEFAULT_ASPECT),
            Some(Aspect::Ratio(ratio)) => Some(ratio),
            Some(Aspect::OfPackage) => None,
        }
    }

    pub fn aspect_for(&self, package: &Package) -> f64 {
        self.chosen_aspect()
            .or(package.aspect_ratio())
            .unwrap_or(PHIRA_ASPECT)
    }
}

pub fn parse_aspect(text: &str) -> Result<Aspect> {
    if text == "info" {
        return Ok(Aspect::OfPackage);
    }
    let (width, height) = text.split_once([':', '/', 'x']).unwrap_or((text, "1"));
    match (width.parse::<f64>(), height.parse::<f64>()) {
        (Ok(width), Ok(height)) if limits::ASPECTS.contains(&(width / height)) => {
            Ok(Aspect::Ratio(width / height))
        }
        _ => Err(msg!("bad-aspect")),
    }
}

pub fn parse_size(text: &str) -> Result<UVec2> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or_default();
    match (width.parse(), height.parse()) {
        (Ok(width @ 1..), Ok(height @ 1..)) => Ok(UVec2::new(width, height)),
        _ => Err(msg!("bad-size")),
    }
}
