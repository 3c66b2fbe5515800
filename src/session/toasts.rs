//! Messages that show over the stage for a few seconds.

use std::time::{Duration, Instant};

use super::action::Action;
use crate::Message;

pub struct Toast {
    pub text: String,
    pub is_warning: bool,
    /// What the text advises, so that the panel can name its key.
    pub advised: Option<Action>,
    /// What a click on it does.
    pub link: Option<Link>,
    pub expires: Instant,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub action: Action,
    /// It stands after the toast's text.
    pub label: Message,
}

#[derive(Default)]
pub struct Toasts(Vec<Toast>);

impl Toast {
    /// It stays for as long as it takes to read.
    pub(super) fn new(message: &Message, now: Instant) -> Self {
        let text = message.to_string();
        let reading_time = Duration::from_millis(1200 + 35 * text.len().min(200) as u64);
        Self {
            text,
            is_warning: false,
            advised: None,
            link: None,
            expires: now + reading_time,
        }
    }
}

impl Toasts {
    /// The oldest comes first.
    pub fn all(&self) -> &[Toast] {
        &self.0
    }

    /// Warnings pile up, while any other toast replaces the one before it.
    pub(super) fn add(&mut self, toast: Toast) {
        const MAX_SHOWN: usize = 5;
        if !toast.is_warning {
            self.0.retain(|shown| shown.is_warning);
        }
        self.0.retain(|shown| shown.text != toast.text);
        if self.0.len() == MAX_SHOWN {
            self.0.remove(0);
        }
        self.0.push(toast);
    }

    pub(super) fn remove_expired(&mut self, now: Instant) {
        self.0.retain(|toast| toast.expires > now);
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }
}
