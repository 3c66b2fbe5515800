//! The shell around the session: winit, the surface, worker threads, dialogs and the preferences.
//!
//! It turns events into inputs, and carries out the requests that the session returns.

mod capture;
mod clip;
mod dialog;
mod events;
mod launch;
pub mod loader;
mod preferences;
mod recovery;
mod screen;
mod services;
mod shell;
mod stages;
mod surface;
mod window;

pub use launch::{Ending, Options, run};
pub use services::Terminal;
