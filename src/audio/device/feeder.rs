//! Downsamples soundtracks on a thread of its own, so that neither the window nor the device waits.

use std::sync::Mutex;
use std::sync::mpsc::Receiver;

use super::exchange::Exchange;
use crate::audio::Soundtrack;
use crate::audio::downsample::Downsampler;

pub enum Feed {
    Soundtrack(Soundtrack),
    /// The device's number of frames a second.
    OutputRate(u32),
}

/// Returns when every sender is gone.
pub fn run(feeds: &Receiver<Feed>, exchange: &Mutex<Exchange>) {
    let mut soundtrack = Soundtrack::default();
    // No sound is above this rate, so soundtracks pass unchanged until a device is found.
    let mut output_rate = u32::MAX;
    let mut downsampler = Downsampler::new(output_rate);
    while let Ok(first) = feeds.recv() {
        for feed in std::iter::once(first).chain(feeds.try_iter()) {
            match feed {
                Feed::Soundtrack(latest) => soundtrack = latest,
                Feed::OutputRate(rate) if rate == output_rate => {}
                Feed::OutputRate(rate) => {
                    output_rate = rate;
                    downsampler = Downsampler::new(rate);
                }
            }
        }
        Exchange::hand_over(exchange, downsampler.apply(soundtrack.clone()));
    }
}
