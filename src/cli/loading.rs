//! Takes a command's chart down the loading path, and prints the warnings that it meets.

use std::path::PathBuf;
use std::sync::Arc;

use super::terminal;
use crate::chart::Rules;
use crate::check::refusals;
use crate::package::{Cache, DiskView, Loaded, Package, Source, open_skin};
use crate::{Result, msg};

/// How much of a chart's media a command needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Media {
    None,
    Pictures,
    Sound,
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
            Media::Sound => loaded.with_sounds(&cache),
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
        if self.rules == Rules::Phira {
            warn_of_refusal(&loaded);
        }
        Ok(loaded)
    }
}

/// Says why Phira would refuse a chart that has been read by its rules.
pub fn warn_of_refusal(phira: &Loaded) {
    let refusals = refusals(phira);
    let Some(first) = refusals.first() else {
        return;
    };
    terminal::warning(&msg!("phira-would-refuse", reason = first.sentence()));
    if refusals.len() > 1 {
        terminal::warning(&msg!("more-refusals", count = refusals.len() - 1));
    }
}
