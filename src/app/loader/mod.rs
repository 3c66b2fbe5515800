//! Loads charts away from the frame loop, and loads them again when their files change.
//!
//! One thread reads the chart and its pictures, a second decodes its sound, a third reads it again
//! by Phira's rules, a fourth checks it, and a fifth compares it with earlier versions. So a save
//! never waits for what is left to do for the one before.

mod background;
mod comparer;
mod handle;
mod later_stages;
mod phira_reader;
mod reader;
mod schedule;
mod watcher;

pub use handle::Loader;
