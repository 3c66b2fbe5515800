//! What there is to hear: the song, and a sound for each hit.

use std::sync::Arc;

use super::music::TimedSong;
use crate::assets::SkinPack;
use crate::chart::{Chart, Rules, Tempo};
use crate::media::Sound;
use crate::package::{HitSounds, Loaded};
use crate::time::Offset;

/// One playing of a hit sound.
#[derive(Clone, Debug)]
pub(super) struct SoundedHit {
    /// When it starts, in chart seconds.
    pub time: f64,
    pub sound: Arc<Sound>,
    pub gain: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Soundtrack {
    pub song: Option<Arc<Sound>>,
    pub offset: Offset,
    pub(super) rules: Rules,
    /// The metronome goes by it.
    pub(super) tempo: Option<Arc<Tempo>>,
    /// They are sorted by time.
    pub(super) hits: Arc<[SoundedHit]>,
}

impl Soundtrack {
    /// What a chart sounds like, as far as its sounds have been decoded.
    pub fn of(loaded: &Loaded) -> Self {
        let by_kind = SkinPack::sounds_of(loaded.skin.as_deref());
        let sounds = &loaded.sounds;
        Self::new(
            &loaded.package.chart,
            &sounds.hit_sounds,
            &by_kind,
            sounds.song.clone(),
        )
    }

    /// `own` has the sounds that notes name for themselves, and `by_kind` has the skin's.
    pub fn new(
        chart: &Chart,
        own: &HitSounds,
        by_kind: &[Arc<Sound>; 4],
        song: Option<Arc<Sound>>,
    ) -> Self {
        let mut hits = Vec::new();
        for hit in chart.hits.all() {
            let line = hit.line as usize;
            let note = &chart.lines[line].notes()[hit.slot as usize];
            add_hit(&mut hits, hit.time, own.of(line, note, by_kind));
        }
        Self {
            song,
            offset: chart.offset,
            rules: chart.rules,
            tempo: Some(Arc::new(chart.tempo.clone())),
            hits: hits.into(),
        }
    }

    /// How many seconds late one of its sounds plays. Phira does not trim the start of an MP3.
    pub(super) fn delay_of(&self, sound: &Sound) -> f64 {
        match self.rules {
            Rules::Rpe => 0.0,
            Rules::Phira => sound.trimmed_seconds,
        }
    }

    /// The music time of the song's first frame, in seconds.
    pub fn song_delay(&self) -> f64 {
        self.timed_song().map_or(0.0, |song| song.delay)
    }

    pub(super) fn timed_song(&self) -> Option<TimedSong<'_>> {
        let sound = self.song.as_deref()?;
        let delay = self.delay_of(sound);
        Some(TimedSong { sound, delay })
    }
}

/// Hits of one sound at the same moment become one, which is somewhat louder. `time` is in chart
/// seconds, and is no earlier than any in `hits`.
fn add_hit(hits: &mut Vec<SoundedHit>, time: f64, sound: &Arc<Sound>) {
    /// Hits that are this close together count as being at the same moment.
    const SAME_MOMENT_SECONDS: f64 = 1e-3;
    /// Each further hit adds the energy of one with this gain.
    const ADDED_GAIN: f32 = 0.8;
    const MAX_GAIN: f32 = 1.6;
    const MAX_SOUNDS_AT_ONCE: usize = 8;

    let first_at_once = hits.partition_point(|hit| hit.time < time - SAME_MOMENT_SECONDS);
    for hit in &mut hits[first_at_once..] {
        if Arc::ptr_eq(&hit.sound, sound) {
            hit.gain = hit.gain.hypot(ADDED_GAIN).min(MAX_GAIN);
            return;
        }
    }
    if hits.len() - first_at_once < MAX_SOUNDS_AT_ONCE {
        hits.push(SoundedHit {
            time,
            sound: sound.clone(),
            gain: 1.0,
        });
    }
}
