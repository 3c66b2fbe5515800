//! The power of a sound in each band of pitch, at one moment.

use std::f32::consts::PI;
use std::ops::Range;
use std::sync::Arc;

use realfft::num_complex::Complex;
use realfft::{RealFftPlanner, RealToComplex};

use crate::media::Sound;

/// How many bands there are. They are evenly spaced in mels, from the lowest up.
pub const ROWS: usize = 64;
const LOWEST_HERTZ: f32 = 30.0;
const HIGHEST_HERTZ: f32 = 14_000.0;

/// The length of the window for the rows of a range. A short window places an attack exactly, but
/// cannot tell low pitches apart.
const WINDOWS: [(Range<usize>, f64); 3] = [(0..10, 0.02), (10..24, 0.01), (24..ROWS, 0.005)];

pub struct Bands {
    transforms: Vec<Transform>,
}

/// Measures the bands that share one length of window.
struct Transform {
    fft: Arc<dyn RealToComplex<f32>>,
    window: Vec<f32>,
    bands: Vec<Band>,
    samples: Vec<f32>,
    spectrum: Vec<Complex<f32>>,
    scratch: Vec<Complex<f32>>,
}

struct Band {
    row: usize,
    /// It is empty if the sound's rate is too low for this band.
    bins: Range<usize>,
    /// What the sum of the bins' powers is multiplied by.
    gain: f32,
}

/// The pitch at the lower edge of a row.
fn hertz_at(row: usize) -> f32 {
    const MEL_CORNER_HERTZ: f32 = 700.0;
    let lowest = LOWEST_HERTZ + MEL_CORNER_HERTZ;
    let highest = HIGHEST_HERTZ + MEL_CORNER_HERTZ;
    lowest * (highest / lowest).powf(row as f32 / ROWS as f32) - MEL_CORNER_HERTZ
}

impl Bands {
    /// `rate` is the sound's number of frames a second.
    pub fn new(rate: u32) -> Self {
        let mut planner = RealFftPlanner::new();
        let mut transforms = Vec::new();
        for (rows, seconds) in WINDOWS {
            transforms.push(Transform::new(&mut planner, rate, rows, seconds));
        }
        Self { transforms }
    }

    /// The powers are in squared samples. Music gives about the same in each band.
    pub fn powers_at(&mut self, sound: &Sound, seconds: f64) -> [f32; ROWS] {
        let centre = (seconds * f64::from(sound.rate)).round() as i64;
        let mut powers = [0.0; ROWS];
        for transform in &mut self.transforms {
            transform.measure(sound, centre, &mut powers);
        }
        powers
    }
}

impl Transform {
    fn new(planner: &mut RealFftPlanner<f32>, rate: u32, rows: Range<usize>, seconds: f64) -> Self {
        /// Music has less power at higher pitches. A band's gain grows by this power of its pitch.
        const TILT: f32 = 1.4;
        const UNTILTED_HERTZ: f32 = 1000.0;
        let length = ((seconds * f64::from(rate)) as usize).clamp(8, 8192);
        let mut window = Vec::with_capacity(length);
        for index in 0..length {
            window.push((PI * index as f32 / length as f32).sin().powi(2));
        }
        let window_energy: f32 = window.iter().map(|weight| weight * weight).sum();
        let fft = planner.plan_fft_forward(length.next_power_of_two());
        let spectrum = fft.make_output_vec();
        let hertz_per_bin = rate as f32 / fft.len() as f32;
        let bin_at = |hertz: f32| (hertz / hertz_per_bin).round() as usize;

        let mut bands = Vec::new();
        for row in rows {
            let end = bin_at(hertz_at(row + 1)).saturating_add(1);
            let end = end.min(spectrum.len());
            let bins = bin_at(hertz_at(row)).min(end)..end;
            let middle = hertz_at(row).midpoint(hertz_at(row + 1));
            let tilt = UNTILTED_HERTZ * (middle / UNTILTED_HERTZ).powf(TILT);
            let gain = tilt / (bins.len().max(1) as f32 * window_energy * rate as f32);
            bands.push(Band { row, bins, gain });
        }
        Self {
            window,
            bands,
            samples: fft.make_input_vec(),
            scratch: fft.make_scratch_vec(),
            spectrum,
            fft,
        }
    }

    /// The window is centred on the frame `centre`, which may lie outside the sound.
    fn measure(&mut self, sound: &Sound, centre: i64, powers: &mut [f32; ROWS]) {
        let first = centre - self.window.len() as i64 / 2;
        let before_start = (-first).max(0) as usize;
        let frames = sound.frames.get(first.max(0) as usize..).unwrap_or(&[]);
        self.samples.fill(0.0);
        let weighted = self.samples.iter_mut().zip(&self.window).skip(before_start);
        for ((sample, weight), &[left, right]) in weighted.zip(frames) {
            *sample = weight * f32::from(left).midpoint(f32::from(right));
        }
        self.fft
            .process_with_scratch(&mut self.samples, &mut self.spectrum, &mut self.scratch)
            .expect("the buffers were made by this transform");
        for band in &self.bands {
            let bins = &self.spectrum[band.bins.clone()];
            powers[band.row] = band.gain * bins.iter().map(Complex::norm_sqr).sum::<f32>();
        }
    }
}
