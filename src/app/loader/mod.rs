//! Loads charts away from the frame loop, and loads them again when their files change.
//!
//! One thread reads the chart and its pictures, a second decodes its sound, and a third checks it.
//! So a save never waits for the sound or the findings of the one before.

mod handle;
mod later_stages;
mod reader;
mod schedule;
mod watcher;

pub use handle::Loader;
