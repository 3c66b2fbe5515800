//! What a measurement means for the author.

use super::drift::Drift;
use super::measure::SongSync;
use crate::chart::Chart;
use crate::media::Sound;
use crate::package::Package;
use crate::report::Argument;
use crate::{Message, msg, timecode};

/// The measurement itself is no more exact than this.
pub const PRECISION_MS: i64 = 3;

impl SongSync {
    /// How far the notes are from the onsets, or why the song does not tell.
    pub fn verdict(&self) -> Message {
        self.verdict_with(0)
    }

    /// The verdict once `added_ms` have been added to the offset.
    pub fn verdict_with(&self, added_ms: i64) -> Message {
        let shift_ms = self.shift_ms - added_ms;
        let ms = shift_ms.abs() as f64;
        if let Some(doubt) = self.doubt {
            doubt.message()
        } else if shift_ms.abs() <= PRECISION_MS {
            msg!("sync-on-time", ms = PRECISION_MS as f64)
        } else if shift_ms > 0 {
            msg!("sync-notes-early", ms = ms)
        } else {
            msg!("sync-notes-late", ms = ms)
        }
    }

    /// The value to put in the chart file. `package` must be the one that was measured.
    pub fn advice(&self, package: &Package) -> Message {
        let trial = package.offset_trial(self.shift_ms as f64);
        msg!("sync-advice", advice = trial.advice(package.format))
    }

    /// Returns `None` if no other shift matches about as well.
    pub fn rivals_warning(&self) -> Option<Message> {
        if self.rivals_ms.is_empty() || !self.is_confident() {
            return None;
        }
        let shifts = self.rivals_ms.iter().map(|&ms| ms as f64);
        Some(msg!("sync-rivals", shifts = Argument::list(shifts)))
    }
}

impl Drift {
    pub fn message(&self, chart: &Chart) -> Message {
        let [first, last] = [self.earlier, self.later].map(|section| section.shift_ms as f64);
        let [from, to] =
            [self.earlier, self.later].map(|section| timecode::clock(section.span.from));
        let [bpm, later_bpm] = [self.earlier, self.later].map(|section| {
            chart
                .tempo
                .bpm(chart.offset.chart_time(section.span.from).seconds())
        });
        if let Some(factor) = self.tempo_factor
            && bpm == later_bpm
        {
            let better = (bpm * factor * 100.0).round() / 100.0;
            msg!(
                "sync-drift-steady",
                first = first,
                from = from,
                last = last,
                to = to,
                bpm = better,
                old = bpm
            )
        } else {
            msg!(
                "sync-drift-jump",
                first = first,
                from = from,
                last = last,
                to = to
            )
        }
    }
}

/// Returns `None` unless the song is an MP3 that Phira plays later.
pub fn mp3_warning(song: &Sound) -> Option<Message> {
    if song.trimmed_seconds == 0.0 {
        return None;
    }
    Some(msg!("sync-mp3", ms = (song.trimmed_seconds * 1e3).round()))
}
