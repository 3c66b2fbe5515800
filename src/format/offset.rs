//! Tells an author how to keep an offset that they are trying.

use super::kind::Format;
use super::pec;
use crate::{Message, msg};

/// A change of offset that is being tried in the window. Every field is in milliseconds.
#[derive(Clone, Copy, Debug)]
pub struct OffsetTrial {
    /// The offset as loaded: the chart's own plus info.yml's.
    pub loaded_ms: f64,
    /// The part of that which info.yml gives.
    pub info_ms: f64,
    /// What is being added to it.
    pub change_ms: f64,
}

impl OffsetTrial {
    /// The chart's own offset with the change, without info.yml's share.
    pub fn own_ms(self) -> f64 {
        self.loaded_ms + self.change_ms - self.info_ms
    }

    /// Says where the tried offset goes in a chart file of that format, and in which unit.
    pub fn advice(self, format: Format) -> Message {
        let own_ms = self.own_ms();
        match format {
            Format::Rpe => msg!("set-offset-rpe", value = own_ms.round()),
            Format::Pec => msg!("set-offset-pec", value = own_ms + pec::ZERO_OFFSET_MS),
            Format::Official => msg!("set-offset-official", value = own_ms / 1e3),
        }
    }

    /// Gives the value to put in the chart file, in that format's place and unit.
    pub fn message(self, format: Format) -> Message {
        if self.change_ms == 0.0 {
            return msg!("offset-trial-ended", loaded = self.loaded_ms);
        }
        let tried_ms = self.loaded_ms + self.change_ms;
        let advice = msg!("keep-offset", advice = self.advice(format));
        if self.info_ms == 0.0 {
            msg!(
                "offset-trial",
                value = tried_ms,
                loaded = self.loaded_ms,
                advice = advice
            )
        } else {
            msg!(
                "offset-trial-with-info",
                value = tried_ms,
                loaded = self.loaded_ms,
                info = self.info_ms,
                advice = advice
            )
        }
    }
}
