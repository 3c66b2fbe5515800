//! What is remembered between runs: one small JSON file in the platform's config folder.

mod json;
mod store;

pub use json::WindowSize;
pub use store::Preferences;
