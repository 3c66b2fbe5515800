//! When the metronome clicks.

use crate::chart::Tempo;
use crate::time::Span;

/// Charts use faster tempos than this only as a trick, and their clicks would be a buzz.
const MAX_BPM: f64 = 1200.0;
/// No more beats than this are looked at in one span, however fast the tempo is.
const MAX_BEATS: u32 = 4096;

/// The chart time of each whole beat from the start of `span` up to, but not including, its end.
pub fn click_times(tempo: &Tempo, span: Span) -> impl Iterator<Item = f64> {
    let first = tempo.beat(span.from).floor();
    let count = (tempo.beat(span.to) - first + 2.0) as u32;
    (0..count.min(MAX_BEATS))
        .map(move |index| first + f64::from(index))
        .filter(|&beat| tempo.bpm_at_beat(beat) <= MAX_BPM)
        .map(|beat| tempo.seconds(beat))
        .filter(move |time| (span.from..span.to).contains(time))
}
