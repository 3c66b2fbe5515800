//! Brings a soundtrack's sounds down to the output's rate, at which they would otherwise alias.

use std::sync::Arc;

use foldhash::HashMap;

use super::soundtrack::Soundtrack;
use crate::media::Sound;

struct Downsampled {
    /// Holding it keeps its address, which is the key, from being given to another sound.
    _original: Arc<Sound>,
    sound: Arc<Sound>,
}

/// Remembers the sounds of the latest soundtrack, since the next one mostly has the same.
pub struct Downsampler {
    /// The output's number of frames a second.
    output_rate: u32,
    by_address: HashMap<*const Sound, Downsampled>,
}

impl Downsampler {
    pub fn new(output_rate: u32) -> Self {
        Self {
            output_rate,
            by_address: HashMap::default(),
        }
    }

    /// A new song can take a few tenths of a second, so a device's callback must not call this.
    pub fn apply(&mut self, mut soundtrack: Soundtrack) -> Soundtrack {
        let mut previous = std::mem::take(&mut self.by_address);
        if let Some(song) = &mut soundtrack.song {
            self.replace(song, &mut previous);
        }
        let mut sounds = soundtrack.hits.iter().map(|hit| &hit.sound);
        if sounds.any(|sound| sound.rate > self.output_rate) {
            for hit in Arc::make_mut(&mut soundtrack.hits) {
                self.replace(&mut hit.sound, &mut previous);
            }
        }
        soundtrack
    }

    fn replace(
        &mut self,
        sound: &mut Arc<Sound>,
        previous: &mut HashMap<*const Sound, Downsampled>,
    ) {
        if sound.rate <= self.output_rate {
            return;
        }
        let address = Arc::as_ptr(sound);
        let downsampled = self.by_address.entry(address).or_insert_with(|| {
            previous.remove(&address).unwrap_or_else(|| Downsampled {
                _original: sound.clone(),
                sound: Arc::new(sound.resampled(self.output_rate)),
            })
        });
        *sound = downsampled.sound.clone();
    }
}
