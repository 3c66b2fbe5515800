//! Turns a folder, a zip or a loose file into a chart and its assets.

mod assets;
mod cache;
mod choose_chart;
mod choose_media;
mod error;
mod files;
mod fonts;
mod loaded;
mod locate;
mod named_file;
mod open;
mod opened;
mod other_rules;
mod refused_files;
mod search;
mod shaders;
mod side_files;
mod skin;
mod sounds;
mod textures;
mod tour;
mod versions;
mod videos;

pub use cache::Cache;
pub use error::PackageError;
pub use files::{DiskView, Files, UsedFiles};
pub use loaded::Loaded;
pub use opened::{Package, Source};
pub use skin::{is_skin, open_skin};
pub use sounds::{HitSounds, Sounds};
pub use versions::is_autosave;
