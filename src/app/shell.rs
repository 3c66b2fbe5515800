//! The event loop: winit's events go in as inputs, and frames are drawn when they are due.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, ElementState, KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::{KeyCode, ModifiersState, PhysicalKey};
use winit::window::{Window, WindowId};

use super::events::Event;
use super::preferences::WindowSize;
use super::recovery::GpuRecovery;
use super::screen::{FrameOutcome, Screen};
use super::services::Services;
use super::surface::{FRAME_LATENCY, NoTexture};
use super::window::{create_window, note_size};
use crate::report::Language;
use crate::session::{Action, Input, Session};
use crate::threads::contain_panic;
use crate::ui::{KeyPress, action_for_key};
use crate::{Message, Result, msg};

/// While the window is hidden, the clock still has to notice the end of the song.
const HIDDEN_INTERVAL: Duration = Duration::from_millis(100);

pub struct Shell {
    session: Session,
    services: Services,
    window: Option<Arc<Window>>,
    window_size: WindowSize,
    /// `None` while the GPU is lost.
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
    /// While playing, a frame begins no sooner than this.
    earliest_frame: Instant,
    recovery: GpuRecovery,
    /// When to try the GPU again, while it is lost.
    retry_at: Option<Instant>,
    /// The backends that keep failing, which are tried last.
    failing_backends: wgpu::Backends,
    /// Why the window had to close.
    failure: Option<Message>,
}

impl Shell {
    pub fn new(
        session: Session,
        services: Services,
        window_size: WindowSize,
        log_file: Option<PathBuf>,
    ) -> Self {
        Self {
            session,
            services,
            window: None,
            window_size,
            screen: None,
            log_file,
            log_frames_since: None,
            modifiers: ModifiersState::empty(),
            skips_next_wheel_event: false,
            title: String::new(),
            next_frame: None,
            earliest_frame: Instant::now(),
            recovery: GpuRecovery::default(),
            retry_at: None,
            failing_backends: wgpu::Backends::empty(),
            failure: None,
        }
    }

    /// Stops the workers, and gives the session as it ended.
    pub fn close(self) -> Result<Session> {
        self.services.close(&self.session, self.window_size);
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

    fn ask_to_quit(&mut self) {
        self.handle(Input::Action(Action::Quit));
        // A window that is closed from the taskbar must come up to show its warning.
        if !self.services.wants_to_quit
            && let Some(window) = &self.window
        {
            window.set_minimized(false);
        }
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, cause: Message) {
        self.failure = Some(cause);
        event_loop.exit();
    }

    fn open_screen(&mut self, event_loop: &ActiveEventLoop, window: Arc<Window>) -> Result<()> {
        let log_file = self.log_file.clone();
        // egui's renderer panics if the device is lost while it is being made.
        let opened =
            contain_panic(|| Screen::new(event_loop, window, self.failing_backends, log_file));
        self.screen = Some(opened.unwrap_or_else(|| Err(msg!("surface-lost")))?);
        self.next_frame = Some(Instant::now());
        Ok(())
    }

    fn create_hidden_window(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let window = create_window(event_loop, self.window_size)?;
        self.window = Some(window.clone());
        self.open_screen(event_loop, window)?;
        let is_maximized = self.window_size.is_maximized;
        self.services
            .events
            .send(Event::WindowReady { is_maximized });
        Ok(())
    }

    fn show_window(&mut self, event_loop: &ActiveEventLoop, is_maximized: bool) {
        let Some(window) = self.window.clone() else {
            return;
        };
        // A hidden window is never asked to redraw.
        self.redraw(event_loop);
        window.set_visible(true);
        // Windows shows a hidden window that is maximised, so this comes last.
        if is_maximized {
            window.set_maximized(true);
        }
        self.next_frame = Some(Instant::now());
    }

    fn redraw(&mut self, event_loop: &ActiveEventLoop) {
        // Presenting normally waits for the display. This holds back a driver that does not.
        std::thread::sleep(
            self.earliest_frame
                .saturating_duration_since(Instant::now()),
        );
        let began = Instant::now();
        let Some(screen) = &mut self.screen else {
            return;
        };
        let refresh_interval = screen.refresh_interval;
        let acquired = screen.acquire();
        // Acquiring waits for the display, so the time is read after it.
        let now = Instant::now();
        self.update(Input::DisplayDelay(refresh_interval * FRAME_LATENCY), now);
        self.tick(now);
        let is_playing = self.session.playback.is_playing();
        match acquired {
            Ok(texture) => self.draw(texture, began),
            Err(NoTexture::Hidden) if is_playing => self.next_frame = Some(began + HIDDEN_INTERVAL),
            Err(NoTexture::Hidden) => self.next_frame = None,
            Err(NoTexture::TryAgain) => self.next_frame = Some(began + refresh_interval),
            Err(NoTexture::Lost(cause)) => self.lose_gpu(event_loop, cause),
        }
    }

    fn draw(&mut self, texture: wgpu::SurfaceTexture, began: Instant) {
        let Some(screen) = &mut self.screen else {
            return;
        };
        let outcome = screen.draw(&self.session, texture);
        let min_interval = screen.refresh_interval / 2;
        self.next_frame = None;
        if self.session.playback.is_playing() {
            // While its title bar is dragged, Windows still redraws a window that asks for it, but
            // does not run the rest of the loop.
            screen.window.request_redraw();
            self.earliest_frame = began + min_interval;
            // That request gets no answer if the window has just been minimised.
            self.next_frame = Some(began + HIDDEN_INTERVAL);
        } else if let Some(delay) = outcome.redraw_after {
            self.next_frame = began.checked_add(delay.max(min_interval));
        }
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

    /// The sound and the keys go on while there is no picture.
    fn lose_gpu(&mut self, event_loop: &ActiveEventLoop, cause: Message) {
        self.retry_at = self.recovery.note_failure(Instant::now());
        if self.retry_at.is_none() {
            self.fail(event_loop, cause);
            return;
        }
        log::warn!(
            "the GPU will be tried again: {}",
            cause.words(Language::English)
        );
        // The old surface must be gone before the window gets a new one.
        if let Some(screen) = self.screen.take() {
            if self.recovery.is_recurring() {
                self.failing_backends.insert(screen.backend().into());
            }
            // wgpu can panic on dropping a surface whose last frame could not be presented.
            contain_panic(|| drop(screen));
            self.handle(Input::Warning(cause));
        }
    }

    fn retry_gpu_if_due(&mut self, event_loop: &ActiveEventLoop, window: Arc<Window>) {
        if self.retry_at.is_none_or(|due| due > Instant::now()) {
            return;
        }
        self.retry_at = None;
        if let Err(cause) = self.open_screen(event_loop, window) {
            self.lose_gpu(event_loop, cause);
        }
    }

    fn redraw_if_due(&mut self, event_loop: &ActiveEventLoop) {
        if self.next_frame.is_none_or(|due| due > Instant::now()) {
            return;
        }
        self.next_frame = None;
        match &self.screen {
            // A minimised window is not asked to redraw, and its clock must still go on.
            Some(screen) if screen.is_minimized() => self.redraw(event_loop),
            Some(screen) => screen.window.request_redraw(),
            None => {}
        }
    }

    /// A text field takes every key, and an open menu takes Esc.
    fn is_for_panels(&self, key: &KeyEvent) -> bool {
        let screen = self.screen.as_ref();
        let is_typing = self.session.view.shows_go_to || screen.is_some_and(Screen::has_text_focus);
        is_typing
            || (key.physical_key == KeyCode::Escape && screen.is_some_and(Screen::has_open_menu))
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
        if self.window.is_some() {
            return;
        }
        if let Err(cause) = self.create_hidden_window(event_loop) {
            self.fail(event_loop, cause);
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, event: Event) {
        match event {
            Event::Input(input) => self.handle(input),
            Event::WindowReady { is_maximized } => self.show_window(event_loop, is_maximized),
            Event::Interrupted => event_loop.exit(),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match &event {
            WindowEvent::RedrawRequested => self.redraw(event_loop),
            // Without a screen, no warning of a running export could be shown.
            WindowEvent::CloseRequested if self.screen.is_some() => self.ask_to_quit(),
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            // winit makes these up when the focus changes, so they would arrive twice.
            WindowEvent::KeyboardInput {
                is_synthetic: true, ..
            } => {}
            WindowEvent::KeyboardInput { event: key, .. }
                if key.state.is_pressed() && !self.is_for_panels(key) =>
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
            WindowEvent::Resized(_) => {
                if let Some(window) = &self.window {
                    note_size(window, &mut self.window_size);
                }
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
        let Some(window) = self.window.clone() else {
            return;
        };
        if !self.screen.as_ref().is_some_and(Screen::is_mouse_down) {
            self.services.save_preferences();
        }
        self.retry_gpu_if_due(event_loop, window.clone());
        self.redraw_if_due(event_loop);
        let title = self.session.title();
        if title != self.title {
            window.set_title(&title);
            self.title = title;
        }
        event_loop.set_control_flow(match self.retry_at.or(self.next_frame) {
            Some(due) => ControlFlow::WaitUntil(due),
            None => ControlFlow::Wait,
        });
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface and the clipboard need the connection to the display, which ends with the
        // loop.
        self.screen = None;
        self.window = None;
    }
}
