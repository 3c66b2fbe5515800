//! What the user sets once, and expects to find again in the next run.

use std::ops::RangeInclusive;

use crate::audio::Volumes;

pub const LATENCIES_MS: RangeInclusive<i32> = -200..=600;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Settings {
    pub volumes: Volumes,
    pub muted: bool,
    /// How much later than the device admits the sound is heard.
    pub latency_ms: i32,
}

impl Settings {
    /// Brings each value into its range.
    pub fn clamped(self) -> Self {
        Self {
            volumes: Volumes {
                music: self.volumes.music.clamp(0.0, 1.0),
                hits: self.volumes.hits.clamp(0.0, 1.0),
            },
            muted: self.muted,
            latency_ms: self
                .latency_ms
                .clamp(*LATENCIES_MS.start(), *LATENCIES_MS.end()),
        }
    }

    /// What the speakers should play at.
    pub fn audible_volumes(&self) -> Volumes {
        if self.muted {
            Volumes {
                music: 0.0,
                hits: 0.0,
            }
        } else {
            self.volumes
        }
    }
}
