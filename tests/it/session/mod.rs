//! The window's behaviour, tested through its model with no display, thread or clock.

mod causes;
mod differences;
mod driver;
mod exporting;
mod findings;
mod inspecting;
mod loading;
mod phira;
mod playback;
mod remembering;
mod saves;
mod sharing;
mod timeline;
mod versions;
mod view;
