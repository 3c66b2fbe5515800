//! How other threads reach the window.

use winit::event_loop::EventLoopProxy;

use crate::session::Input;

pub enum Event {
    Input(Input),
    /// The window and the GPU are ready. It queues behind what was loaded while they started up, so
    /// that the very first frame has the chart.
    WindowReady {
        is_maximized: bool,
    },
    /// The program was told to end, as by Ctrl+C.
    Interrupted,
}

/// Wakes the event loop with an event.
#[derive(Clone)]
pub struct EventSender(pub EventLoopProxy<Event>);

impl EventSender {
    pub fn send(&self, event: Event) {
        // This fails only once the window has closed, and then nobody needs to hear.
        self.0.send_event(event).ok();
    }

    pub fn input(&self, input: Input) {
        self.send(Event::Input(input));
    }
}
