//! What there is to hear: the song, and a sound for each hit.

use std::sync::Arc;

use crate::assets::SkinPack;
use crate::chart::Chart;
use crate::media::Sound;
use crate::package::{HitSounds, Loaded};
use crate::time::Offset;

#[derive(Clone, Debug)]
pub(super) struct Strike {
    /// Chart seconds.
    pub time: f64,
    pub sound: Arc<Sound>,
    pub gain: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Soundtrack {
    pub song: Option<Arc<Sound>>,
    pub offset: Offset,
    /// Sorted.
    pub(super) strikes: Arc<[Strike]>,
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

    /// `by_kind` has the skin's hit sounds.
    pub fn new(
        chart: &Chart,
        own: &HitSounds,
        by_kind: &[Arc<Sound>; 4],
        song: Option<Arc<Sound>>,
    ) -> Self {
        /// Hits of one sound this close together become one, somewhat louder.
        const TOGETHER_SECONDS: f64 = 1e-3;
        const LOUDEST: f32 = 1.6;
        const MAX_SOUNDS_TOGETHER: usize = 8;
        let mut strikes: Vec<Strike> = Vec::new();
        for hit in chart.hits.all() {
            let line = hit.line as usize;
            let sound = own.of(line, &chart.lines[line].notes()[hit.slot as usize], by_kind);
            let first_together =
                strikes.partition_point(|strike| strike.time < hit.time - TOGETHER_SECONDS);
            let together = &mut strikes[first_together..];
            let has_room = together.len() < MAX_SOUNDS_TOGETHER;
            match together
                .iter_mut()
                .find(|strike| Arc::ptr_eq(&strike.sound, sound))
            {
                Some(strike) => strike.gain = strike.gain.hypot(0.8).min(LOUDEST),
                None if has_room => strikes.push(Strike {
                    time: hit.time,
                    sound: sound.clone(),
                    gain: 1.0,
                }),
                None => {}
            }
        }
        Self {
            song,
            offset: chart.offset,
            strikes: strikes.into(),
        }
    }
}
