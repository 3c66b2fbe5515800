//! Readies the stage, or the two stages, that `frame` and `export` draw.

use std::path::Path;

use super::arguments::{DrawArguments, RulesChoice};
use super::loading::{LoadRequest, warn_of_refusal};
use super::terminal;
use crate::chart::Rules;
use crate::draw::missing_characters;
use crate::gpu::{Gpu, TEXTURE_FORMAT};
use crate::package::Loaded;
use crate::render::{Composition, Renderer, Side, StageView, Stages, stage_info_of};
use crate::{Result, msg, output, threads};

/// The chart, under each of the rules that were asked for.
pub struct StageCharts {
    /// It gives the sound, and the times of beats and combos.
    pub first: Loaded,
    /// The chart under Phira's rules, when `first` is RPE's and both are shown.
    beside: Option<Loaded>,
}

impl StageCharts {
    fn load(request: LoadRequest, choice: RulesChoice) -> Result<Self> {
        let first_rules = match choice {
            RulesChoice::Rpe | RulesChoice::Both => Rules::Rpe,
            RulesChoice::Phira => Rules::Phira,
        };
        let first = request.under(first_rules).load()?;
        let info = stage_info_of(&first.package);
        if let Some(warning) = missing_characters(&first.package.chart, &info, &first.assets) {
            terminal::warning(&warning);
        }
        let mut beside = None;
        if choice == RulesChoice::Both {
            let phira = first.under(Rules::Phira)?;
            warn_of_refusal(&phira);
            beside = Some(phira);
        }
        Ok(Self { first, beside })
    }

    pub fn composition(&self, draw: &DrawArguments) -> Composition<'_> {
        let aspect = draw.aspect_for(&self.first.package);
        let first = Side::new(&self.first.package, aspect);
        let stages = match &self.beside {
            Some(phira) => Stages::rpe_beside_phira(first, Side::new(&phira.package, aspect)),
            None => Stages::One(first),
        };
        Composition::new(stages, draw.options())
    }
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
    let loading = threads::spawn("reader", move || StageCharts::load(request, choice));
    let renderer = Gpu::headless().map(|gpu| Renderer::new(&gpu, TEXTURE_FORMAT));
    let charts = match loading.join() {
        Ok(outcome) => outcome?,
        Err(panic) => std::panic::resume_unwind(panic),
    };
    // We only ever read the user's charts and skins.
    if charts.first.package.files.disk().used.contains(output) {
        return Err(output::cannot_write(output, msg!("is-part-of-chart")));
    }
    let renderer = renderer?;
    let mut views = Vec::new();
    for loaded in std::iter::once(&charts.first).chain(&charts.beside) {
        let mut view = StageView::new(renderer.clone());
        for warning in view.load(loaded) {
            terminal::warning(&warning);
        }
        views.push(view);
    }
    Ok((charts, views))
}
