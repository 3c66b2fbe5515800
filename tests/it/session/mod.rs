//! The window's behaviour, tested through its model with no display, thread or clock.

mod driver;
mod findings;
mod loading;
mod playback;
mod sharing;
mod view;
