//! Changes a sound's sample rate, without aliasing and without moving it in time.

use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{
    Async, Fft, FixedAsync, FixedSync, Resampler, SincInterpolationParameters, WindowFunction,
};

use super::samples::{SILENCE, Sound};

const CHANNELS: usize = 2;
/// About how many frames are resampled at a time, at the higher of the two rates.
const BLOCK_FRAMES: usize = 2048;

/// How many frames `frames` become.
pub fn length(frames: usize, from_rate: u32, to_rate: u32) -> usize {
    (frames as u64 * u64::from(to_rate)).div_ceil(from_rate.into()) as usize
}

fn greatest_common_divisor(first: usize, second: usize) -> usize {
    if second == 0 {
        return first;
    }
    greatest_common_divisor(second, first % second)
}

fn new_resampler(from_rate: usize, to_rate: usize) -> Box<dyn Resampler<f32>> {
    /// Every pair of standard rates has a shorter period than this.
    const MAX_PERIOD_FRAMES: usize = 4 * BLOCK_FRAMES;
    let periods_per_second = greatest_common_divisor(from_rate, to_rate);
    let period_frames = from_rate.max(to_rate) / periods_per_second;
    if period_frames > MAX_PERIOD_FRAMES {
        // The FFT's block holds whole periods, so an odd rate takes the slower sinc filter.
        let ratio = to_rate as f64 / from_rate as f64;
        let sinc = SincInterpolationParameters::default();
        let resampler = Async::new_sinc(ratio, 1.0, &sinc, 256, CHANNELS, FixedAsync::Output);
        return Box::new(resampler.expect("the ratio is above zero"));
    }
    // The delay is half a block, so an even number of periods makes it a whole number of frames.
    let periods = BLOCK_FRAMES.div_ceil(period_frames).next_multiple_of(2);
    let resampler = Fft::new_custom(
        from_rate,
        to_rate,
        periods * from_rate / periods_per_second,
        1,
        CHANNELS,
        WindowFunction::BlackmanHarris2,
        FixedSync::Both,
    );
    Box::new(resampler.expect("the rates are above zero"))
}

impl Sound {
    /// The same sound at `rate` frames a second. Both rates must be above zero.
    pub fn resampled(&self, rate: u32) -> Self {
        let mut resampler = new_resampler(self.rate as usize, rate as usize);
        let delay = resampler.output_delay();
        let needed = delay + length(self.frames.len(), self.rate, rate);
        let input_capacity = resampler.input_frames_max();
        let output_capacity = resampler.output_frames_max();

        // Going block by block saves holding the whole song as floats, twice.
        let mut input = vec![[0.0; CHANNELS]; input_capacity];
        let mut output = vec![[0.0; CHANNELS]; output_capacity];
        let mut frames = Vec::with_capacity(needed + output_capacity);
        let mut source = self.frames.iter();
        while frames.len() < needed {
            for frame in &mut input[..resampler.input_frames_next()] {
                *frame = source.next().unwrap_or(&SILENCE).map(f32::from);
            }
            let from = InterleavedSlice::new(input.as_flattened(), CHANNELS, input_capacity);
            let to =
                InterleavedSlice::new_mut(output.as_flattened_mut(), CHANNELS, output_capacity);
            let from = from.expect("the buffer holds that many frames");
            let mut to = to.expect("the buffer holds that many frames");
            let (_, written) = resampler
                .process_into_buffer(&from, &mut to, None)
                .expect("the buffers have the sizes that the resampler asked for");
            for frame in &output[..written] {
                frames.push(frame.map(round_sample));
            }
        }
        frames.truncate(needed);
        frames.drain(..delay);
        Self {
            trimmed_seconds: self.trimmed_seconds,
            ..Self::new(rate, frames)
        }
    }
}

/// This is several times faster than `f32::round`, which is a library call on x86-64.
fn round_sample(sample: f32) -> i16 {
    (sample + 0.5_f32.copysign(sample)) as i16
}
