//! Takes a command's chart down the loading path, and prints the warnings that it meets.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::terminal;
use crate::chart::Rules;
use crate::draw::missing_characters;
use crate::gpu::{Gpu, TEXTURE_FORMAT};
use crate::package::{Cache, DiskView, Loaded, Package, Source, open_skin};
use crate::render::{Renderer, StageView, stage_info_of};
use crate::{Result, msg, output, threads};

/// How much of a chart's media a command needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Media {
    None,
    Pictures,
    PicturesAndSound,
}

pub struct LoadRequest {
    pub source: Source,
    pub rules: Rules,
    pub skin: Option<PathBuf>,
    pub media: Media,
}

impl LoadRequest {
    /// `chart` chooses among a package's charts.
    pub fn new(path: PathBuf, chart: Option<String>, media: Media) -> Self {
        Self {
            source: Source {
                path: Some(path),
                chart,
            },
            rules: Rules::Rpe,
            skin: None,
            media,
        }
    }

    pub fn under(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    pub fn with_skin(self, skin: Option<PathBuf>) -> Self {
        Self { skin, ..self }
    }

    /// Prints nothing. The files that it uses are noted in `disk`.
    pub fn load_quietly(&self, disk: &DiskView) -> Result<Loaded> {
        let mut loaded = Loaded::new(Package::open_under(&self.source, self.rules, disk)?);
        if let Some(path) = &self.skin {
            loaded = loaded.with_skin(Some(Arc::new(open_skin(path, disk)?)));
        }
        let cache = Cache::default();
        Ok(match self.media {
            Media::None => loaded,
            Media::Pictures => loaded.with_assets(&cache),
            Media::PicturesAndSound => loaded.with_all_media(&cache),
        })
    }

    pub fn load(&self) -> Result<Loaded> {
        let loaded = self.load_quietly(&DiskView::default())?;
        let mut warnings = loaded.picture_warnings();
        warnings.extend(loaded.why_no_song());
        warnings.extend(loaded.sound_warnings());
        for warning in &warnings {
            terminal::warning(warning);
        }
        Ok(loaded)
    }

    /// Also makes a view that is ready to draw the chart to `output`. The GPU starts up while
    /// the chart loads.
    pub fn load_for_drawing(self, output: &Path) -> Result<(Loaded, StageView)> {
        let loading = threads::spawn("reader", move || {
            let loaded = self.load()?;
            let info = stage_info_of(&loaded.package);
            if let Some(warning) = missing_characters(&loaded.package.chart, &info, &loaded.assets)
            {
                terminal::warning(&warning);
            }
            Result::Ok(loaded)
        });
        let view = Gpu::headless().map(|gpu| StageView::new(Renderer::new(&gpu, TEXTURE_FORMAT)));
        let loaded = match loading.join() {
            Ok(outcome) => outcome?,
            Err(panic) => std::panic::resume_unwind(panic),
        };
        // We only ever read the user's charts and skins.
        if loaded.package.files.disk().used.contains(output) {
            return Err(output::cannot_write(output, msg!("is-part-of-chart")));
        }
        let mut view = view?;
        for warning in view.load(&loaded) {
            terminal::warning(&warning);
        }
        Ok((loaded, view))
    }
}
