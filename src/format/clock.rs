//! The beats of a chart, or of one of its lines.

use super::json::Beat;
use crate::chart::Tempo;

/// Turns beats into chart seconds.
#[derive(Clone, Copy)]
pub struct Clock<'a> {
    pub tempo: &'a Tempo,
    /// Its beats last that many times as long as the chart's.
    pub bpm_factor: f64,
}

impl Clock<'_> {
    #[inline]
    pub fn seconds(self, beat: Beat) -> f64 {
        self.tempo.seconds(beat.value) * self.bpm_factor
    }
}
