//! The shift of the whole chart, and whether the song tells it.

use super::curve::{MAX_SHIFT_MS, MatchCurve, Peak, median};
use super::drift::Drift;
use super::sections::{Section, sections};
use crate::chart::{Chart, NoteKind, Rules};
use crate::media::Sound;
use crate::{Message, msg};

/// Fewer hits than this can match any song by chance.
const MIN_HITS: usize = 12;
/// More hits than this add nothing, so only some of them are taken.
const MAX_HITS: usize = 5000;
/// Against a song of another tempo the highest peak stays under 4, and real matches are over 12.
const MIN_CLARITY: f32 = 7.0;
/// A peak one beat away is often almost as high. Of those that reach this share of the highest,
/// the nearest is taken.
const CLOSE_SHARE: f32 = 0.91;

/// Why the song does not tell the shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    FewNotes,
    NotesOutsideSong,
    NoMatch,
    /// The tempo fits, but the notes fit as well whole seconds away.
    OnlyTempoMatches,
}

impl Doubt {
    pub fn message(self) -> Message {
        match self {
            Self::FewNotes => msg!("sync-few-notes"),
            Self::NotesOutsideSong => msg!("sync-notes-outside"),
            Self::NoMatch => msg!("sync-no-match"),
            Self::OnlyTempoMatches => msg!("sync-only-tempo"),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct SongSync {
    /// What to add to the offset. It is only a guess if there is a doubt.
    pub shift_ms: i64,
    pub doubt: Option<Doubt>,
    /// Other shifts that match about as well.
    pub rivals_ms: Vec<i64>,
    /// How well each shift matches, from 0 to 1, for each millisecond from -[`MAX_SHIFT_MS`] on.
    pub curve: Vec<f32>,
    /// The parts of the song that tell a shift of their own, in order.
    pub sections: Vec<Section>,
}

impl SongSync {
    /// Under Phira's rules an MP3 is taken as Phira decodes it.
    pub fn measure(chart: &Chart, song: &Sound) -> Self {
        let onsets = song.onsets();
        let mut hits = hit_milliseconds(chart, song);
        let hit_count = hits.len();
        hits.retain(|&hit| (-MAX_SHIFT_MS..onsets.len() as i64 + MAX_SHIFT_MS).contains(&hit));
        let curve = MatchCurve::around(0, onsets, &hits);
        let mut close_peaks = curve.peaks();
        let highest = close_peaks.first().map_or(0.0, |peak| peak.height);
        close_peaks.retain(|peak| peak.height >= CLOSE_SHARE * highest);
        close_peaks.sort_by_key(|peak| peak.shift_ms.abs());
        let best = close_peaks.first().copied();

        let doubt = if hit_count < MIN_HITS {
            Some(Doubt::FewNotes)
        } else if hits.len() * 10 < hit_count * 9 {
            Some(Doubt::NotesOutsideSong)
        } else {
            doubt_about(best, onsets, &hits)
        };
        let mut measured = Self {
            shift_ms: best.map_or(0, |peak| peak.shift_ms),
            doubt,
            rivals_ms: close_peaks
                .iter()
                .skip(1)
                .map(|peak| peak.shift_ms)
                .collect(),
            curve: curve
                .heights()
                .iter()
                .map(|height| (height / highest.max(1e-9)).clamp(0.0, 1.0))
                .collect(),
            sections: Vec::new(),
        };
        // A wrong tempo smears the whole chart's peak, but leaves those of its sections.
        if matches!(doubt, None | Some(Doubt::NoMatch)) {
            measured.sections = sections(onsets, &hits, measured.shift_ms);
        }
        measured
    }

    pub fn is_confident(&self) -> bool {
        self.doubt.is_none()
    }

    /// Returns `None` unless the sections' shifts are far apart.
    pub fn drift(&self) -> Option<Drift> {
        Drift::among(&self.sections)
    }
}

/// When the song should have an onset, in its own milliseconds, in order. Drags are left out, since
/// they mostly fill the time between the beats.
fn hit_milliseconds(chart: &Chart, song: &Sound) -> Vec<i64> {
    let delay = match chart.rules {
        Rules::Rpe => 0.0,
        Rules::Phira => song.trimmed_seconds,
    };
    let mut hits = Vec::new();
    for hit in chart.hits.all() {
        let note = &chart.lines[hit.line as usize].notes()[hit.slot as usize];
        if note.kind != NoteKind::Drag {
            let seconds = chart.offset.music_time(hit.time).seconds() - delay;
            hits.push((seconds * 1e3).round() as i64);
        }
    }
    hits.dedup();
    let step = hits.len().div_ceil(MAX_HITS).max(1);
    hits.into_iter().step_by(step).collect()
}

fn doubt_about(best: Option<Peak>, onsets: &[f32], hits: &[i64]) -> Option<Doubt> {
    let Some(best) = best.filter(|peak| peak.clarity >= MIN_CLARITY) else {
        return Some(Doubt::NoMatch);
    };
    if stands_out(best, onsets, hits) || takes_the_strongest_onsets(best, onsets, hits) {
        None
    } else {
        Some(Doubt::OnlyTempoMatches)
    }
}

/// Any song of the right tempo matches, but only the chart's own matches best at one place.
fn stands_out(best: Peak, onsets: &[f32], hits: &[i64]) -> bool {
    const MIN_RATIO: f32 = 1.04;
    const WINDOWS_EACH_WAY: i64 = 10;
    let height_around = |centre_ms: i64| {
        let peaks = MatchCurve::around(centre_ms, onsets, hits).peaks();
        peaks.first().map_or(0.0, |peak| peak.height)
    };
    let mut far_heights = Vec::new();
    for window in 1..=WINDOWS_EACH_WAY {
        // The mean of both sides cancels a song that grows louder or softer.
        let distance_ms = 2 * MAX_SHIFT_MS * window;
        far_heights.push(
            height_around(best.shift_ms - distance_ms)
                .midpoint(height_around(best.shift_ms + distance_ms)),
        );
    }
    let usual = median(far_heights);
    best.height >= MIN_RATIO * usual
}

/// In a song as regular as a metronome no place stands out, but every hit is on a full onset.
fn takes_the_strongest_onsets(best: Peak, onsets: &[f32], hits: &[i64]) -> bool {
    const MIN_SHARE: f32 = 0.9;
    /// An onset is the strongest point of a stretch of this many milliseconds.
    const STRETCH_MS: usize = 100;
    let strongest_in = |stretch: &[f32]| stretch.iter().copied().fold(0.0, f32::max);
    let mut strongest: Vec<f32> = onsets.chunks(STRETCH_MS).map(strongest_in).collect();
    strongest.sort_by(|a, b| b.total_cmp(a));
    strongest.truncate(hits.len());
    let mut at_hits = Vec::new();
    for hit in hits {
        let index = usize::try_from(hit + best.shift_ms).unwrap_or(0);
        at_hits.push(onsets.get(index).copied().unwrap_or(0.0));
    }
    median(at_hits) >= MIN_SHARE * median(strongest)
}
