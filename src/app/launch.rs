//! Starts the window, and says how it ended.

use std::path::PathBuf;
use std::time::Instant;

use winit::event_loop::EventLoop;

use super::capture::folder_or_home;
use super::events::{Event, EventSender};
use super::preferences::Preferences;
use super::services::{Services, Terminal};
use super::shell::Shell;
use super::window::no_display;
use crate::interrupt::on_interrupt;
use crate::package::Source;
use crate::session::{Input, Session, Start};
use crate::{Message, Result, logging};

pub struct Options {
    pub source: Source,
    pub skin: Option<PathBuf>,
    pub start: Start,
    /// Whether to print a line of JSON for each frame.
    pub log_frames: bool,
    pub terminal: Terminal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Normal,
    /// The chart could not be read, and no other was opened.
    WithoutChart,
}

/// Runs until the window closes.
pub fn run(options: Options) -> Result<Ending> {
    let started = Instant::now();
    let event_loop = EventLoop::with_user_event().build().map_err(no_display)?;
    let events = EventSender(event_loop.create_proxy());
    let for_interrupt = events.clone();
    // Closing in the usual way cancels an export, and removes what it has written.
    on_interrupt(move || for_interrupt.send(Event::Interrupted))?;
    let for_panic = events.clone();
    logging::on_panic(move |message| for_panic.input(Input::Bug(message.clone())));

    let preferences = Preferences::load();
    let remembered = preferences.choices.clone();
    // What the command line says holds for this run, and is not remembered.
    let start = Start {
        language: options.start.language.or(remembered.language),
        panels: remembered.panels,
        export: remembered.export,
        video_folder: folder_or_home(dirs::video_dir()),
        ..options.start
    };
    let skin = options.skin.or(remembered.skin);
    if let Some(language) = start.language {
        language.make_current();
    }
    let session = Session::new(start, remembered.settings, started);
    events.input(Input::RecentCharts(preferences.recent.clone()));
    let services = Services::start(events, preferences, options.terminal, &session);
    // The chart starts to load here, while the window and the GPU start up.
    if skin.is_some() {
        services.loader.use_skin(skin);
    }
    services.loader.open(options.source);

    let mut shell = Shell::new(session, services, remembered.window, logging::open_file());
    if options.log_frames {
        shell.log_frames_since = Some(started);
    }
    event_loop.run_app(&mut shell).map_err(Message::quoting)?;
    let document = shell.close()?.document;
    if document.loaded.is_none() && document.error.is_some() {
        return Ok(Ending::WithoutChart);
    }
    Ok(Ending::Normal)
}
