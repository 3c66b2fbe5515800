//! How strongly something new starts in a sound, at each millisecond.
//!
//! This is the spectral flux of a logarithmic spectrum. Each bin is compared with the greatest of
//! its three neighbours in an earlier spectrum, so that a vibrato does not count.

use std::f32::consts::PI;

use rayon::prelude::*;
use realfft::RealFftPlanner;

use super::samples::Sound;

/// A sound is brought down to about this many samples a second.
const RATE: f64 = 22_050.0;
/// The window is short, because an onset seems to come as soon as the window's edge touches it.
const WINDOW: usize = 256;
const HOP: usize = 55;
/// Each spectrum is compared with the one this many hops before it.
const LAG: usize = 2;
/// A bin counts in full from this share of the sound's mean level, inverted.
const SENSITIVITY: f32 = 30.0;
/// The flux peaks this many samples before the window's centre reaches a sharp onset.
const LEAD_SAMPLES: f64 = 40.0;
const SPECTRA_PER_TASK: usize = 2048;

impl Sound {
    /// The strength for each millisecond. The first call takes about a tenth of a second.
    pub fn onsets(&self) -> &[f32] {
        // They are worked out outside the lock, since rayon may run another caller meanwhile.
        if let Some(known) = self.onsets.get() {
            return known;
        }
        let strengths = onset_strengths(self);
        self.onsets.get_or_init(|| strengths)
    }
}

/// The strengths have no unit. They are roots of the flux, so that a few loud hits do not outweigh
/// many soft ones.
fn onset_strengths(sound: &Sound) -> Vec<f32> {
    let factor = (f64::from(sound.rate) / RATE).round().max(1.0) as usize;
    let samples = mono_samples(sound, factor);
    let mut flux = vec![0.0; sound.frames.len() / factor / HOP];
    flux.par_chunks_mut(SPECTRA_PER_TASK)
        .enumerate()
        .for_each(|(task, flux)| {
            fill_flux(&samples[task * SPECTRA_PER_TASK * HOP..], flux);
        });
    let samples_per_ms = f64::from(sound.rate) / factor as f64 / 1e3;
    let mut strengths = vec![0.0; (sound.seconds() * 1e3) as usize];
    for (ms, strength) in strengths.iter_mut().enumerate() {
        let position = (ms as f64 * samples_per_ms - LEAD_SAMPLES).max(0.0) / HOP as f64;
        if let Some(&[before, after]) = flux.get(position as usize..position as usize + 2) {
            *strength = (before + (after - before) * position.fract() as f32).sqrt();
        }
    }
    strengths
}

/// One sample for each `factor` frames, scaled to the sensitivity. Silence is added at both ends, so
/// that the first flux lies midway between two spectra at time 0.
fn mono_samples(sound: &Sound, factor: usize) -> Vec<f32> {
    let lead_in = (WINDOW + LAG * HOP) / 2;
    let mut samples = Vec::with_capacity(sound.frames.len() / factor + 4 * WINDOW);
    samples.resize(lead_in, 0.0);
    let mut energy = 0.0;
    for frames in sound.frames.chunks_exact(factor) {
        let sum: i32 = frames
            .as_flattened()
            .iter()
            .map(|&sample| i32::from(sample))
            .sum();
        energy += f64::from(sum) * f64::from(sum);
        samples.push(sum as f32);
    }
    let level = (energy / samples.len() as f64).sqrt().max(1.0) as f32;
    // A sine of amplitude 1 gives a quarter of the window's length in its bin.
    let gain = SENSITIVITY / level / (WINDOW as f32 / 4.0);
    for sample in &mut samples {
        *sample *= gain;
    }
    samples.resize(samples.len() + 2 * WINDOW, 0.0);
    samples
}

fn fill_flux(samples: &[f32], flux: &mut [f32]) {
    const BINS: usize = WINDOW / 2 + 1;
    let fft = RealFftPlanner::<f32>::new().plan_fft_forward(WINDOW);
    let hann: [f32; WINDOW] =
        std::array::from_fn(|index| (PI * index as f32 / WINDOW as f32).sin().powi(2));
    let mut input = fft.make_input_vec();
    let mut spectrum = fft.make_output_vec();
    let mut scratch = fft.make_scratch_vec();
    let mut earlier = [[0.0; BINS]; LAG];
    let mut levels = [0.0; BINS];
    for step in 0..flux.len() + LAG {
        for ((windowed, sample), weight) in input.iter_mut().zip(&samples[step * HOP..]).zip(hann) {
            *windowed = sample * weight;
        }
        fft.process_with_scratch(&mut input, &mut spectrum, &mut scratch)
            .expect("the buffers come from the FFT");
        for (level, bin) in levels.iter_mut().zip(&spectrum) {
            *level = (1.0 + bin.norm_sqr().sqrt()).ln();
        }
        if let Some(index) = step.checked_sub(LAG) {
            flux[index] = rise(&earlier[step % LAG], &levels);
        }
        earlier[step % LAG] = levels;
    }
}

/// The weighted sum of how much each bin has risen above its neighbourhood.
fn rise(earlier: &[f32], levels: &[f32]) -> f32 {
    /// Above this many bins each octave counts alike. Otherwise a hi-hat between the beats, which
    /// fills most of the bins, would outweigh the drums and the melody.
    const KNEE_BINS: f32 = 3.0;
    let mut sum = 0.0;
    for (index, [below, same, above]) in earlier.array_windows().enumerate() {
        let bin = index + 1;
        let risen = (levels[bin] - below.max(*same).max(*above)).max(0.0);
        sum += risen / (bin as f32 + KNEE_BINS);
    }
    sum
}
