//! Folders and zips. All that a load reads from the disk goes through here.

mod archive;
mod content;
mod disk;
mod listing;
mod names;
mod tree;
mod used;

pub use content::Content;
pub use names::{fold, split_path, stem};
pub use tree::{DiskView, Files};
pub use used::UsedFiles;
