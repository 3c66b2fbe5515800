//! Turns a window of stereo sound into its spectrum and back, without allocating.

use std::f32::consts::PI;
use std::sync::Arc;

use glam::Vec2;
use realfft::num_complex::Complex32;
use realfft::{ComplexToReal, RealFftPlanner, RealToComplex};

const SIZES_MATCH: &str = "the buffers were made for this transform";

pub struct Spectrum {
    /// The bins of the left and the right side.
    sides: [Vec<Complex32>; 2],
}

impl Spectrum {
    pub fn bins(&self) -> usize {
        self.sides[0].len()
    }

    /// The power of both sides together.
    pub fn power(&self, bin: usize) -> f32 {
        self.sides[0][bin].norm_sqr() + self.sides[1][bin].norm_sqr()
    }

    /// Its angle is how far this spectrum's phase is ahead of the other's. The louder side
    /// counts for more, and sides in opposite phase do not cancel.
    pub fn lead_over(&self, other: &Self, bin: usize) -> Complex32 {
        let left = self.sides[0][bin] * other.sides[0][bin].conj();
        let right = self.sides[1][bin] * other.sides[1][bin].conj();
        left + right
    }
}

/// One frame of the windows that overlap there.
#[derive(Clone, Copy, Default)]
pub struct Overlap {
    sound: Vec2,
    weight: f32,
}

impl Overlap {
    pub fn mean(self) -> Vec2 {
        self.sound / self.weight
    }
}

pub struct Transform {
    forward: Arc<dyn RealToComplex<f32>>,
    inverse: Arc<dyn ComplexToReal<f32>>,
    /// A Hann window, with zeros beyond `radius` frames from its middle.
    window: Vec<f32>,
    radius: usize,
    samples: Vec<f32>,
    bins: Vec<Complex32>,
    scratch: Vec<Complex32>,
}

impl Transform {
    /// `length` is an even number of frames.
    pub fn new(length: usize) -> Self {
        let mut planner = RealFftPlanner::new();
        let forward = planner.plan_fft_forward(length);
        let inverse = planner.plan_fft_inverse(length);
        let scratch_length = forward.get_scratch_len().max(inverse.get_scratch_len());
        let mut transform = Self {
            window: vec![0.0; length],
            radius: 0,
            samples: forward.make_input_vec(),
            bins: forward.make_output_vec(),
            scratch: vec![Complex32::ZERO; scratch_length],
            forward,
            inverse,
        };
        transform.set_radius(length / 2);
        transform
    }

    /// Narrows the window, or widens it again up to half of its length.
    pub fn set_radius(&mut self, radius: usize) {
        if radius == self.radius {
            return;
        }
        self.radius = radius;
        self.window.fill(0.0);
        let middle = self.window.len() / 2;
        for distance in 0..radius {
            let weight = 0.5 + 0.5 * (PI * distance as f32 / radius as f32).cos();
            self.window[middle - distance] = weight;
            self.window[middle + distance] = weight;
        }
    }

    pub fn silent_spectrum(&self) -> Spectrum {
        Spectrum {
            sides: std::array::from_fn(|_| self.forward.make_output_vec()),
        }
    }

    /// `frames` is one window long.
    pub fn analyse(&mut self, frames: &[Vec2], spectrum: &mut Spectrum) {
        for (side, bins) in spectrum.sides.iter_mut().enumerate() {
            for (index, sample) in self.samples.iter_mut().enumerate() {
                *sample = frames[index][side] * self.window[index];
            }
            self.forward
                .process_with_scratch(&mut self.samples, bins, &mut self.scratch)
                .expect(SIZES_MATCH);
        }
    }

    /// Adds the sound of a spectrum to `out`, with each bin's phase turned by its rotation.
    pub fn add_sound(&mut self, spectrum: &Spectrum, rotations: &[Complex32], out: &mut [Overlap]) {
        let gain = 1.0 / self.window.len() as f32;
        let last_bin = self.bins.len() - 1;
        for (side, bins) in spectrum.sides.iter().enumerate() {
            for (index, bin) in self.bins.iter_mut().enumerate() {
                *bin = bins[index] * rotations[index];
            }
            // The outermost bins of a real signal have no phase to turn.
            self.bins[0].im = 0.0;
            self.bins[last_bin].im = 0.0;
            self.inverse
                .process_with_scratch(&mut self.bins, &mut self.samples, &mut self.scratch)
                .expect(SIZES_MATCH);
            for (index, frame) in out.iter_mut().enumerate() {
                frame.sound[side] += self.samples[index] * self.window[index] * gain;
            }
        }
        // The window has been applied twice.
        for (frame, weight) in out.iter_mut().zip(&self.window) {
            frame.weight += weight * weight;
        }
    }
}

/// Fills `frames` with the source from frame `first` on.
pub fn read(source: &impl Fn(i64) -> Vec2, first: i64, frames: &mut [Vec2]) {
    for (frame, position) in frames.iter_mut().zip(first..) {
        *frame = source(position);
    }
}
