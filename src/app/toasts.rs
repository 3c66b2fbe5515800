//! Messages that show over the stage for a few seconds.

use std::time::{Duration, Instant};

use crate::Message;

pub struct Toast {
    pub text: String,
    pub is_warning: bool,
    pub expires: Instant,
}

#[derive(Default)]
pub struct Toasts(Vec<Toast>);

impl Toasts {
    /// Replaces what was said before.
    pub fn say(&mut self, message: Message) {
        self.0.retain(|toast| toast.is_warning);
        self.add(message, false);
    }

    pub fn warn(&mut self, message: Message) {
        self.add(message, true);
    }

    fn add(&mut self, message: Message, is_warning: bool) {
        const MAX_SHOWN: usize = 5;
        let text = message.to_string();
        let reading_time = Duration::from_millis(1200 + 35 * text.len().min(200) as u64);
        self.0.retain(|toast| toast.text != text);
        self.0.drain(..self.0.len().saturating_sub(MAX_SHOWN - 1));
        self.0.push(Toast {
            text,
            is_warning,
            expires: Instant::now() + reading_time,
        });
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn current(&mut self) -> &[Toast] {
        self.0.retain(|toast| toast.expires > Instant::now());
        &self.0
    }
}
