//! The command line, with one file for each command.

mod arguments;
pub mod bench;
mod check;
mod console;
mod diff;
mod dispatch;
mod drawing;
mod export;
mod frame;
mod info;
mod loading;
mod offset;
mod state;
mod terminal;
mod wildcards;
mod window;

pub use dispatch::run;
