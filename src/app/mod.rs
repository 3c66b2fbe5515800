//! The window: the winit loop, the transport, the keys and the panels.

mod actions;
mod arrivals;
mod keys;
mod loader;
mod navigate;
mod player;
mod preferences;
mod screen;
mod share;
mod survey;
mod toasts;
mod ui;
mod watch;

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use actions::Action;
use player::Player;
use screen::{Outcome, Screen};
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, ElementState, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::keyboard::{ModifiersState, PhysicalKey};
use winit::window::{Fullscreen, Window, WindowId};

use crate::draw::DrawOptions;
use crate::interrupt::on_interrupt;
use crate::package::Source;
use crate::timecode::Moment;
use crate::{Message, Result, msg};

pub struct Options {
    pub source: Source,
    pub at: Option<Moment>,
    pub paused: bool,
    pub layers: DrawOptions,
    /// Width ÷ height. `None` takes the package's.
    pub aspect: Option<f64>,
    pub skin: Option<PathBuf>,
    /// Print a line of JSON for each frame.
    pub log_frames: bool,
    /// These also hear what the window shows.
    pub on_warning: fn(&Message),
    pub on_error: fn(&Message),
}

/// What other threads tell the window.
enum News {
    Loader(loader::Update),
    Sound(crate::audio::Trouble),
    /// The file dialog has closed, with what was chosen. An error if the system has no dialog.
    Chosen(Result<Option<PathBuf>>),
    Exported(Result<Message>),
    /// The program was told to end, as by Ctrl+C.
    Interrupted,
}

/// Wakes the window with [`News`].
#[derive(Clone)]
struct Post(EventLoopProxy<News>);

impl Post {
    /// Once the window has closed, nobody needs to hear.
    fn send(&self, news: News) {
        self.0.send_event(news).ok();
    }
}

/// Runs until the window closes. False if it never had a chart to show.
pub fn run(options: Options) -> Result<bool> {
    let started = Instant::now();
    let no_display = |error: winit::error::EventLoopError| {
        msg!(
            "no-display",
            detail = error.to_string().rsplit(": ").next().unwrap_or_default()
        )
    };
    let event_loop = EventLoop::with_user_event().build().map_err(no_display)?;
    let post = Post(event_loop.create_proxy());
    let interrupt_post = post.clone();
    // Closing in the usual way cancels an export, and removes what it has written.
    on_interrupt(move || interrupt_post.send(News::Interrupted))?;
    let log_since = options.log_frames.then_some(started);
    // The chart starts loading here, while the window and the GPU start up.
    let player = Player::new(options, post);
    let mut app = App {
        player,
        screen: None,
        modifiers: ModifiersState::empty(),
        wheel_was_released: false,
        title: String::new(),
        next_frame: None,
        restarts: Vec::new(),
        failure: None,
        log_since,
    };
    event_loop.run_app(&mut app).map_err(Message::quoting)?;
    app.player.close();
    app.failure.map_or(
        Ok(app.player.show.is_some() || app.player.error.is_none()),
        Err,
    )
}

struct App {
    player: Player,
    screen: Option<Screen>,
    modifiers: ModifiersState,
    wheel_was_released: bool,
    title: String,
    /// When to draw again, unless something happens sooner. `None` sleeps.
    next_frame: Option<Instant>,
    /// When the GPU was lost, in the last while.
    restarts: Vec<Instant>,
    failure: Option<Message>,
    log_since: Option<Instant>,
}

impl App {
    fn open_screen(&mut self, event_loop: &ActiveEventLoop, window: Result<Arc<Window>>) {
        // The old surface must be gone before the window gets a new one.
        self.screen = None;
        match window.and_then(|window| Screen::new(event_loop, window)) {
            Ok(screen) => self.screen = Some(screen),
            Err(error) => self.fail(event_loop, error),
        }
        self.wake();
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: Message) {
        self.failure = Some(error);
        event_loop.exit();
    }

    fn wake(&mut self) {
        self.next_frame = Some(Instant::now());
    }

    fn perform(&mut self, event_loop: &ActiveEventLoop, action: Action) {
        let Some(screen) = &mut self.screen else {
            return self.player.perform(action);
        };
        let is_fullscreen = screen.window.fullscreen().is_some();
        match action {
            Action::Quit => event_loop.exit(),
            Action::ToggleFullscreen => screen
                .window
                .set_fullscreen((!is_fullscreen).then_some(Fullscreen::Borderless(None))),
            Action::Escape if is_fullscreen && !self.player.has_overlay() => {
                screen.window.set_fullscreen(None)
            }
            Action::CopyCommand => screen.copy(self.player.copied_command()),
            Action::Screenshot => {
                screen.take_assets(&mut self.player);
                self.player.save_screenshot(&mut screen.renderer);
            }
            other => self.player.perform(other),
        }
        self.wake();
    }

    fn redraw(&mut self, event_loop: &ActiveEventLoop) {
        /// While hidden, the clock still has to notice the end of the song.
        const HIDDEN_INTERVAL: Duration = Duration::from_millis(100);
        /// Sleep and remote desktops lose the GPU now and then. More often than this in ten seconds, it is broken.
        const MAX_RESTARTS: usize = 5;
        let Some(screen) = &mut self.screen else {
            return;
        };
        let (began, window) = (Instant::now(), screen.window.clone());
        let mut actions = Vec::new();
        self.restarts.retain(|at| at.elapsed().as_secs() < 10);
        self.next_frame = match screen.draw(&mut self.player, &mut actions) {
            // Presenting normally waits for the display. This interval holds back a driver that does not.
            Outcome::Drawn { .. } if self.player.is_playing() => {
                Some(began + screen.refresh_interval() / 2)
            }
            Outcome::Drawn { again_after } => again_after
                .and_then(|delay| began.checked_add(delay.max(screen.refresh_interval() / 2))),
            Outcome::Hidden => self.player.is_playing().then_some(began + HIDDEN_INTERVAL),
            Outcome::TryAgain => Some(began + screen.refresh_interval()),
            Outcome::Lost(cause) if self.restarts.len() == MAX_RESTARTS => {
                return self.fail(event_loop, cause);
            }
            Outcome::Lost(cause) => {
                self.restarts.push(began);
                self.player.warn(cause);
                return self.open_screen(event_loop, Ok(window));
            }
        };
        if let Some(since) = self.log_since {
            let (at, cpu) = (
                since.elapsed().as_secs_f64() * 1e3,
                self.player
                    .frame_times
                    .back()
                    .map_or(0.0, |frame| frame.cpu_ms),
            );
            let (time, loads) = (self.player.transport.position(), self.player.loads);
            writeln!(
                std::io::stdout(),
                r#"{{"at_ms":{at:.2},"cpu_ms":{cpu:.3},"time":{time:.4},"loads":{loads}}}"#
            )
            .ok();
        }
        actions
            .into_iter()
            .for_each(|action| self.perform(event_loop, action));
    }
}

impl ApplicationHandler<News> for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.screen.is_none() {
            self.open_screen(event_loop, screen::create_window(event_loop));
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, news: News) {
        match news {
            News::Loader(update) => self.player.receive(update),
            News::Sound(trouble) => self.player.set_sound_trouble(trouble),
            News::Chosen(choice) => {
                self.player.dialog_is_open = false;
                match choice {
                    Ok(path) => path
                        .into_iter()
                        .for_each(|path| self.perform(event_loop, Action::Open(path.into()))),
                    Err(error) => self.player.warn(error),
                }
            }
            News::Exported(outcome) => {
                self.player.export = None;
                self.player.tell(outcome);
            }
            News::Interrupted => event_loop.exit(),
        }
        self.wake();
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(screen) = &mut self.screen else {
            return;
        };
        let is_typing = screen.has_text_focus() || self.player.panels.go_to.is_some();
        match &event {
            WindowEvent::RedrawRequested => return self.redraw(event_loop),
            WindowEvent::CloseRequested | WindowEvent::Destroyed => return event_loop.exit(),
            // Those that winit makes up on a change of focus would arrive twice.
            WindowEvent::KeyboardInput {
                is_synthetic: true, ..
            } => return,
            WindowEvent::KeyboardInput { event: key, .. }
                if !is_typing && key.state.is_pressed() =>
            {
                if let PhysicalKey::Code(code) = key.physical_key
                    && let Some(action) = keys::action_for(code, self.modifiers, key.repeat)
                {
                    self.perform(event_loop, action);
                }
                return;
            }
            WindowEvent::MouseWheel { .. } if std::mem::take(&mut self.wheel_was_released) => {
                return;
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::DroppedFile(path) => self.player.perform(Action::Open(path.into())),
            _ => {}
        }
        if screen.feed(&event) {
            self.wake();
        }
    }

    /// Where X11 has the wheel as buttons 4 and 5, as over VNC, winit reports their release as a second turn.
    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::Button {
            button: 4 | 5,
            state,
        } = event
        {
            self.wheel_was_released = cfg!(target_os = "linux") && state == ElementState::Released;
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(screen) = &self.screen else { return };
        let is_due = self
            .next_frame
            .take_if(|due| *due <= Instant::now())
            .is_some();
        if is_due && screen.is_minimized() {
            // A minimised window is not asked to redraw, and its clock must still go on.
            self.redraw(event_loop);
        } else if is_due {
            screen.window.request_redraw();
        }
        let title = self.player.title();
        if let Some(screen) = self.screen.as_ref().filter(|_| title != self.title) {
            screen.window.set_title(&title);
            self.title = title;
        }
        event_loop.set_control_flow(
            self.next_frame
                .map_or(ControlFlow::Wait, ControlFlow::WaitUntil),
        );
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface and the clipboard need the display connection, which goes with the loop.
        self.screen = None;
    }
}
