//! Readies the stage, or the two stages, that `frame` and `export` draw.

use std::path::Path;

use super::arguments::{DrawArguments, RulesChoice};
use super::loading::{LoadRequest, warn_of_refusal};
use super::terminal;
use crate::chart::Rules;
use crate::compare::{Change, Version, diff};
use crate::draw::{DEFAULT_ASPECT, missing_characters};
use crate::gpu::{Gpu, TEXTURE_FORMAT};
use crate::package::{Cache, Loaded, Source};
use crate::render::{Composition, Renderer, Side, StageView, Stages, stage_info_of};
use crate::time::ChartTime;
use crate::timecode::Moment;
use crate::{Result, msg, output, threads};

/// The chart, and any other that is shown beside it.
pub struct StageCharts {
    /// It gives the sound, and the times of beats and combos.
    pub main: Loaded,
    beside: Beside,
}

enum Beside {
    Nothing,
    /// The chart under Phira's rules, to the right of RPE's.
    Phira(Loaded),
    /// An earlier version, to the left.
    Earlier {
        old: Loaded,
        changes: Vec<Change>,
    },
}

impl StageCharts {
    fn load(request: LoadRequest, choice: RulesChoice, earlier: Option<Source>) -> Result<Self> {
        let main_rules = match choice {
            RulesChoice::Rpe | RulesChoice::Both => Rules::Rpe,
            RulesChoice::Phira => Rules::Phira,
        };
        let main = request.under(main_rules).load()?;
        let info = stage_info_of(&main.package);
        if let Some(warning) = missing_characters(&main.package.chart, &info, &main.assets) {
            terminal::warning(&warning);
        }
        let beside = if let Some(source) = earlier {
            load_earlier(&main, &source)?
        } else if choice == RulesChoice::Both {
            let phira = main.under(Rules::Phira)?;
            warn_of_refusal(&phira);
            Beside::Phira(phira)
        } else {
            Beside::Nothing
        };
        Ok(Self { main, beside })
    }

    fn left_to_right(&self) -> Vec<&Loaded> {
        match &self.beside {
            Beside::Nothing => vec![&self.main],
            Beside::Phira(phira) => vec![&self.main, phira],
            Beside::Earlier { old, .. } => vec![old, &self.main],
        }
    }

    /// The chart time of the leftmost stage, at that moment of the main chart.
    pub fn first_stage_time(&self, moment: Moment) -> Result<ChartTime> {
        let main = Side::new(&self.main.package, DEFAULT_ASPECT);
        let first = Side::new(&self.left_to_right()[0].package, DEFAULT_ASPECT);
        Ok(first.time_beside(&main, moment.chart_time(&self.main.package.chart)?))
    }

    pub fn composition<'a>(&'a self, draw: &DrawArguments) -> Composition<'a> {
        let side_of =
            |loaded: &'a Loaded| Side::new(&loaded.package, draw.aspect_for(&loaded.package));
        let main = side_of(&self.main);
        let stages = match &self.beside {
            Beside::Nothing => Stages::One(main),
            Beside::Phira(phira) => Stages::rpe_beside_phira(main, side_of(phira)),
            Beside::Earlier { old, changes } => Stages::old_beside_new(side_of(old), main, changes),
        };
        Composition::new(stages, draw.options())
    }
}

/// The versions are compared by RPE's rules, whichever play.
fn load_earlier(new: &Loaded, source: &Source) -> Result<Beside> {
    let package = new.package.open_version(source, new.package.files.disk())?;
    let old = Loaded::new(package)
        .with_skin(new.skin.clone())
        .with_assets(&Cache::default());
    let version_of = |loaded: &Loaded| Result::Ok(Version::of(loaded.under(Rules::Rpe)?.package));
    Ok(Beside::Earlier {
        changes: diff(&version_of(&old)?, &version_of(new)?).changes,
        old,
    })
}

/// Loads the chart, and makes a view for each stage that is ready to draw to `output`. The GPU
/// starts up while the chart loads.
pub fn load_for_drawing(
    request: LoadRequest,
    draw: &DrawArguments,
    output: &Path,
) -> Result<(StageCharts, Vec<StageView>)> {
    let request = request.with_skin(draw.skin.clone());
    let choice = draw.rules.unwrap_or_default();
    let earlier = draw.earlier_version(request.source.chart.as_ref())?;
    let loading = threads::spawn("reader", move || {
        StageCharts::load(request, choice, earlier)
    });
    let renderer = Gpu::headless().map(|gpu| Renderer::new(&gpu, TEXTURE_FORMAT));
    let charts = match loading.join() {
        Ok(outcome) => outcome?,
        Err(panic) => std::panic::resume_unwind(panic),
    };
    // We only ever read the user's charts and skins.
    if charts.main.package.files.disk().used.contains(output) {
        return Err(output::cannot_write(output, msg!("is-part-of-chart")));
    }
    let renderer = renderer?;
    let mut views = Vec::new();
    for loaded in charts.left_to_right() {
        let mut view = StageView::new(renderer.clone());
        for warning in view.load(loaded) {
            terminal::warning(&warning);
        }
        views.push(view);
    }
    Ok((charts, views))
}
