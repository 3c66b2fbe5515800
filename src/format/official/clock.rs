//! Each line of an official chart has a tempo of its own, and counts in ticks.

use super::raw;
use super::units::TICKS_PER_BEAT;
use crate::chart::Tempo;
use crate::format::error::{FormatError, Result};
use crate::time::Span;

pub struct LineClock {
    tempo: Tempo,
}

impl LineClock {
    /// `index` is the line's place in `judgeLineList`.
    pub fn of(raw: &raw::Line, index: usize) -> Result<Self> {
        let bpm = raw.bpm.or(0.0);
        match Tempo::constant(bpm) {
            Some(tempo) => Ok(Self { tempo }),
            None => {
                let path = format!("judgeLineList[{index}].bpm");
                Err(FormatError::BadTempo { path, bpm })
            }
        }
    }

    #[inline]
    pub fn seconds(&self, ticks: f64) -> f64 {
        self.tempo.seconds(ticks / TICKS_PER_BEAT)
    }

    #[inline]
    pub fn span_of(&self, event: &raw::Event) -> Span {
        Span::new(
            self.seconds(event.start.or(0.0)),
            self.seconds(event.end.or(0.0)),
        )
    }

    /// The note's end as the file has it, which may be before its start.
    #[inline]
    pub fn written_end(&self, note: &raw::Note) -> f64 {
        self.seconds(note.time.or(0.0) + note.hold_time.or(0.0))
    }

    /// How many of the chart's beats one of this line's lasts.
    pub fn bpm_factor(&self, chart_tempo: &Tempo) -> f64 {
        chart_tempo.bpm(0.0) / self.tempo.bpm(0.0)
    }
}

/// The chart takes its first line's tempo.
pub fn chart_tempo(first: Option<&LineClock>) -> Result<Tempo> {
    match first {
        Some(clock) => Ok(clock.tempo.clone()),
        None => Err(FormatError::NoTempo {
            list: "judgeLineList",
        }),
    }
}
