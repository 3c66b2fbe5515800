//! The event loop: winit's events go in as inputs, and frames are drawn when they are due.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, ElementState, KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::{ModifiersState, PhysicalKey};
use winit::window::{Window, WindowId};

use super::events::Event;
use super::screen::{FrameOutcome, Screen};
use super::services::Services;
use super::surface::{NoTexture, create_window};
use crate::session::{Action, Input, Session};
use crate::ui::{KeyPress, action_for_key};
use crate::{Message, Result};

pub struct Shell {
    session: Session,
    services: Services,
    screen: Option<Screen>,
    log_file: Option<PathBuf>,
    /// When the program started, if each frame's timing is to be printed.
    pub log_frames_since: Option<Instant>,
    modifiers: ModifiersState,
    /// The next turn of the wheel is only the release of the one before.
    skips_next_wheel_event: bool,
    title: String,
    /// When to draw again, unless something happens sooner. With `None` the window sleeps.
    next_frame: Option<Instant>,
    /// When the GPU was lost, in the last few seconds.
    recent_losses: Vec<Instant>,
    /// Why the window had to close.
    failure: Option<Message>,
}

impl Shell {
    pub fn new(session: Session, services: Services, log_file: Option<PathBuf>) -> Self {
        Self {
            session,
            services,
            screen: None,
            log_file,
            log_frames_since: None,
            modifiers: ModifiersState::empty(),
            skips_next_wheel_event: false,
            title: String::new(),
            next_frame: None,
            recent_losses: Vec::new(),
            failure: None,
        }
    }

    /// Stops the workers, and gives the session as it ended.
    pub fn close(self) -> Result<Session> {
        self.services.close();
        match self.failure {
            Some(cause) => Err(cause),
            None => Ok(self.session),
        }
    }

    fn update(&mut self, input: Input, now: Instant) {
        for request in self.session.update(input, now) {
            self.services
                .carry_out(request, self.screen.as_mut(), &self.session);
        }
    }

    fn tick(&mut self, now: Instant) {
        self.update(Input::Tick(self.services.audio.feedback()), now);
    }

    /// Moves the clock on first, so that the input acts at the present position.
    fn handle(&mut self, input: Input) {
        let now = Instant::now();
        self.tick(now);
        self.update(input, now);
        self.next_frame = Some(now);
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, cause: Message) {
        self.failure = Some(cause);
        event_loop.exit();
    }

    fn open_screen(&mut self, event_loop: &ActiveEventLoop, window: Arc<Window>) {
        // The old surface must be gone before the window gets a new one.
        self.screen = None;
        match Screen::new(event_loop, window, self.log_file.clone()) {
            Ok(screen) => self.screen = Some(screen),
            Err(cause) => self.fail(event_loop, cause),
        }
        self.next_frame = Some(Instant::now());
    }

    fn redraw(&mut self, event_loop: &ActiveEventLoop) {
        /// While the window is hidden, the clock still has to notice the end of the song.
        const HIDDEN_INTERVAL: Duration = Duration::from_millis(100);
        let began = Instant::now();
        let Some(screen) = &mut self.screen else {
            return;
        };
        let refresh_interval = screen.refresh_interval;
        let acquired = screen.acquire();
        // Acquiring waits for the display, so the time is read after it.
        self.tick(Instant::now());
        let is_playing = self.session.playback.is_playing();
        match acquired {
            Ok(texture) => self.draw(texture, began),
            Err(NoTexture::Hidden) if is_playing => self.next_frame = Some(began + HIDDEN_INTERVAL),
            Err(NoTexture::Hidden) => self.next_frame = None,
            Err(NoTexture::TryAgain) => self.next_frame = Some(began + refresh_interval),
            Err(NoTexture::Lost(cause)) => self.recover(event_loop, cause),
        }
    }

    fn draw(&mut self, texture: wgpu::SurfaceTexture, began: Instant) {
        let Some(screen) = &mut self.screen else {
            return;
        };
        let outcome = screen.draw(&self.session, texture);
        // Presenting normally waits for the display. This holds back a driver that does not.
        let min_interval = screen.refresh_interval / 2;
        self.next_frame = if self.session.playback.is_playing() {
            Some(began + min_interval)
        } else {
            outcome
                .redraw_after
                .and_then(|delay| began.checked_add(delay.max(min_interval)))
        };
        self.log_frame(&outcome);
        self.services.warn_of(outcome.warnings);
        for action in outcome.actions {
            self.handle(Input::Action(action));
        }
    }

    fn log_frame(&self, outcome: &FrameOutcome) {
        let Some(since) = self.log_frames_since else {
            return;
        };
        let at_ms = since.elapsed().as_secs_f64() * 1e3;
        let cpu_ms = outcome.cpu_ms;
        let time = self.session.playback.position().seconds();
        let loads = self.session.document.revision;
        let line = format!(
            r#"{{"at_ms":{at_ms:.2},"cpu_ms":{cpu_ms:.3},"time":{time:.4},"loads":{loads}}}"#
        );
        writeln!(std::io::stdout(), "{line}").ok();
    }

    fn recover(&mut self, event_loop: &ActiveEventLoop, cause: Message) {
        /// Sleep and remote desktops lose the GPU now and then. One that is lost more often than
        /// this within the period is broken.
        const MAX_LOSSES: usize = 5;
        const PERIOD: Duration = Duration::from_secs(10);
        self.recent_losses
            .retain(|lost_at| lost_at.elapsed() < PERIOD);
        if self.recent_losses.len() == MAX_LOSSES {
            self.fail(event_loop, cause);
            return;
        }
        self.recent_losses.push(Instant::now());
        self.handle(Input::Warning(cause));
        if let Some(screen) = &self.screen {
            self.open_screen(event_loop, screen.window.clone());
        }
    }

    fn is_typing(&self) -> bool {
        self.session.view.shows_go_to || self.screen.as_ref().is_some_and(Screen::has_text_focus)
    }

    fn press_key(&mut self, key: &KeyEvent) {
        let PhysicalKey::Code(code) = key.physical_key else {
            return;
        };
        let press = KeyPress {
            code,
            modifiers: self.modifiers,
            is_repeat: key.repeat,
        };
        if let Some(action) = action_for_key(press) {
            self.handle(Input::Action(action));
        }
    }

    fn pass_to_panels(&mut self, event: &WindowEvent) {
        let Some(screen) = &mut self.screen else {
            return;
        };
        let needs_redraw = screen.handle_event(event);
        if needs_redraw {
            self.next_frame = Some(Instant::now());
        }
    }
}

impl ApplicationHandler<Event> for Shell {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.screen.is_some() {
            return;
        }
        match create_window(event_loop) {
            Ok(window) => self.open_screen(event_loop, window),
            Err(cause) => self.fail(event_loop, cause),
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, event: Event) {
        match event {
            Event::Input(input) => self.handle(input),
            Event::Interrupted => event_loop.exit(),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match &event {
            WindowEvent::RedrawRequested => self.redraw(event_loop),
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            // winit makes these up when the focus changes, so they would arrive twice.
            WindowEvent::KeyboardInput {
                is_synthetic: true, ..
            } => {}
            WindowEvent::KeyboardInput { event: key, .. }
                if key.state.is_pressed() && !self.is_typing() =>
            {
                self.press_key(key);
            }
            WindowEvent::MouseWheel { .. } if self.skips_next_wheel_event => {
                self.skips_next_wheel_event = false;
            }
            WindowEvent::ModifiersChanged(modifiers) => {
                self.modifiers = modifiers.state();
                self.pass_to_panels(&event);
            }
            WindowEvent::DroppedFile(path) => {
                self.handle(Input::Action(Action::Open(path.into())));
                self.pass_to_panels(&event);
            }
            _ => self.pass_to_panels(&event),
        }
    }

    /// Where X11 has the wheel as buttons 4 and 5, as over VNC, winit reports their release as a
    /// second turn.
    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::Button {
            button: 4 | 5,
            state,
        } = event
        {
            self.skips_next_wheel_event =
                cfg!(target_os = "linux") && state == ElementState::Released;
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.services.wants_to_quit {
            event_loop.exit();
        }
        let Some(screen) = &self.screen else {
            return;
        };
        let window = screen.window.clone();
        if !screen.is_mouse_down() {
            self.services.save_preferences();
        }
        if self.next_frame.is_some_and(|due| due <= Instant::now()) {
            self.next_frame = None;
            if screen.is_minimized() {
                // A minimised window is not asked to redraw, and its clock must still go on.
                self.redraw(event_loop);
            } else {
                window.request_redraw();
            }
        }
        let title = self.session.title();
        if title != self.title {
            window.set_title(&title);
            self.title = title;
        }
        event_loop.set_control_flow(match self.next_frame {
            Some(due) => ControlFlow::WaitUntil(due),
            None => ControlFlow::Wait,
        });
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface and the clipboard need the connection to the display, which ends with the
        // loop.
        self.screen = None;
    }
}
