//! A phase vocoder: it joins windows taken from anywhere in the source so that tones run on.
//!
//! All that it does to a window is turn the phase of each bin. Both sides get the same turn,
//! which keeps the stereo image, and so do all the bins of one peak, which keeps its shape.

use glam::Vec2;
use realfft::num_complex::Complex32;

use super::spectrum::{Overlap, Spectrum, Transform, read};

pub struct Vocoder {
    /// The frames in a window.
    length: usize,
    /// The frames of output between two windows.
    hop: usize,
    transform: Transform,
    frames: Vec<Vec2>,
    current: Spectrum,
    previous: Spectrum,
    /// A second window that the current one is compared with.
    other: Spectrum,
    powers: Vec<f32>,
    /// For each bin, the turn from the source's phase to the output's, of length 1.
    rotations: Vec<Complex32>,
}

impl Vocoder {
    pub fn new(length: usize, hop: usize) -> Self {
        let transform = Transform::new(length);
        let current = transform.silent_spectrum();
        Self {
            length,
            hop,
            frames: vec![Vec2::ZERO; length],
            powers: vec![0.0; current.bins()],
            rotations: vec![Complex32::ONE; current.bins()],
            previous: transform.silent_spectrum(),
            other: transform.silent_spectrum(),
            current,
            transform,
        }
    }

    /// The next windows reach this many frames to either side of their centres.
    pub fn set_radius(&mut self, radius: usize) {
        self.transform.set_radius(radius);
    }

    /// Takes the window around `centre` as it is, with nothing to join it to.
    pub fn start_at(&mut self, source: &impl Fn(i64) -> Vec2, centre: i64) {
        self.take_window(source, centre);
        self.rotations.fill(Complex32::ONE);
    }

    /// Takes the window around `centre`, and keeps the turns. That joins it to the last window
    /// only if it lies just a hop after it.
    pub fn take_window(&mut self, source: &impl Fn(i64) -> Vec2, centre: i64) {
        std::mem::swap(&mut self.current, &mut self.previous);
        read(source, centre - self.length as i64 / 2, &mut self.frames);
        self.transform.analyse(&self.frames, &mut self.current);
    }

    /// Takes the window around `centre`, and turns its phases to follow on from the last one's.
    pub fn jump_to(&mut self, source: &impl Fn(i64) -> Vec2, centre: i64) {
        self.take_window(source, centre);
        // This window would follow on from the one a hop before it. The last one's lead over
        // that is the turn to add.
        self.frames.copy_within(..self.length - self.hop, self.hop);
        let first = centre - (self.length / 2 + self.hop) as i64;
        read(source, first, &mut self.frames[..self.hop]);
        self.transform.analyse(&self.frames, &mut self.other);
        for (bin, power) in self.powers.iter_mut().enumerate() {
            *power = self.current.power(bin);
        }
        let mut start = 0;
        while start < self.powers.len() {
            let hill = Hill::starting_at(start, &self.powers);
            let lead = self.previous.lead_over(&self.other, hill.peak);
            let rotation = unit(self.rotations[hill.peak] * lead);
            self.rotations[start..hill.end].fill(rotation);
            start = hill.end;
        }
    }

    /// Gives the bins of a coming attack the source's own phases, so that it keeps its shape.
    /// Tones that sound through it keep their turns, or they would stumble.
    pub fn prepare_for_attack(&mut self, source: &impl Fn(i64) -> Vec2, attack: i64) {
        /// A bin belongs to the attack if its power grows by this factor.
        const MIN_GROWTH: f32 = 2.0;
        read(source, attack - self.length as i64 / 2, &mut self.frames);
        self.transform.analyse(&self.frames, &mut self.other);
        for (bin, rotation) in self.rotations.iter_mut().enumerate() {
            if self.other.power(bin) > MIN_GROWTH * self.current.power(bin) {
                *rotation = Complex32::ONE;
            }
        }
    }

    /// `out` is one window long.
    pub fn add_window_to(&mut self, out: &mut [Overlap]) {
        self.transform
            .add_sound(&self.current, &self.rotations, out);
    }
}

/// The bins from one valley of a spectrum to the next.
struct Hill {
    peak: usize,
    /// The first bin of the next hill.
    end: usize,
}

impl Hill {
    fn starting_at(start: usize, powers: &[f32]) -> Self {
        let mut peak = start;
        while peak + 1 < powers.len() && powers[peak + 1] >= powers[peak] {
            peak += 1;
        }
        let mut end = peak + 1;
        while end < powers.len() && powers[end] < powers[end - 1] {
            end += 1;
        }
        Self { peak, end }
    }
}

/// The number of length 1 with the same angle. Silence has no angle, and gives no turn.
fn unit(number: Complex32) -> Complex32 {
    let square = number.norm_sqr();
    if square.is_normal() {
        number / square.sqrt()
    } else {
        Complex32::ONE
    }
}
