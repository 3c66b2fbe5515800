//! Finds where drums and notes begin, a little ahead of what is being played.

use std::collections::VecDeque;
use std::ops::Range;

use glam::Vec2;

use super::spectrum::{Spectrum, Transform, read};

/// The source is looked at in steps of about this length.
const STEP_SECONDS: f64 = 0.004;
const STEPS_PER_WINDOW: usize = 3;
/// A band must rise above what it held in this many steps, so that the pulses of a low note do
/// not count as attacks. The step just before mostly overlaps the present one, and is left out.
const HISTORY_STEPS: usize = 7;
/// Of two attacks within this many steps, only the stronger counts.
const SEPARATION_STEPS: usize = 3;
/// In bins of about 83 Hz, up to 16 kHz.
const BAND_EDGES: [usize; 21] = [
    0, 2, 3, 4, 6, 8, 10, 13, 16, 20, 25, 31, 39, 48, 59, 72, 88, 107, 130, 158, 192,
];
const BANDS: usize = BAND_EDGES.len() - 1;
/// The mean rise of the bands that makes an attack, in decibels.
const MIN_RISE: f32 = 1.0;
/// At the fastest rate, the stretcher needs the latest 20 or so.
const MAX_ATTACKS: usize = 64;

/// The attacks on either side of a position, in frames of the source.
#[derive(Clone, Copy)]
pub struct Neighbours {
    pub before: Option<i64>,
    pub after: Option<i64>,
}

pub struct AttackFinder {
    /// In frames.
    step: usize,
    transform: Transform,
    spectrum: Spectrum,
    /// The latest window of the source.
    frames: Vec<Vec2>,
    /// The frame of the source just after that window.
    end: i64,
    /// The power of each band in the latest steps, newest first.
    history: [[f32; BANDS]; HISTORY_STEPS],
    /// The mean rise of the bands in the latest steps, newest first.
    rises: [f32; 2 * SEPARATION_STEPS + 1],
    /// The running sum of the treble's energy around an attack.
    energy: Vec<f32>,
    /// The latest attacks, oldest first.
    attacks: VecDeque<i64>,
}

impl AttackFinder {
    pub fn new(output_rate: u32) -> Self {
        let step = super::fft_friendly(f64::from(output_rate) * STEP_SECONDS);
        let window = step * STEPS_PER_WINDOW;
        let transform = Transform::new(window);
        Self {
            step,
            spectrum: transform.silent_spectrum(),
            transform,
            frames: vec![Vec2::ZERO; window],
            end: 0,
            history: Default::default(),
            rises: Default::default(),
            energy: vec![0.0; window + 2 * step],
            attacks: VecDeque::with_capacity(MAX_ATTACKS),
        }
    }

    /// Forgets everything, and will find the attacks from `position` on.
    pub fn restart(&mut self, source: &impl Fn(i64) -> Vec2, position: i64) {
        // Steps keep to one grid, so that the same attacks are found wherever the search begins.
        let step = self.step as i64;
        self.end = (position.div_euclid(step) - HISTORY_STEPS as i64) * step;
        let first = self.end - self.frames.len() as i64;
        read(source, first, &mut self.frames);
        self.history = [[f32::MAX; BANDS]; HISTORY_STEPS];
        self.rises.fill(0.0);
        self.attacks.clear();
    }

    /// Finds the attacks up to `position`, by reading a little past it.
    pub fn search_until(&mut self, source: &impl Fn(i64) -> Vec2, position: i64) {
        let delay = (SEPARATION_STEPS * self.step + self.frames.len()) as i64;
        while self.end - delay < position {
            self.advance(source);
            if self.is_middle_step_an_attack() {
                let attack = self.steepest_rise(source, self.end - delay);
                self.remember(attack);
            }
        }
    }

    /// An attack at the position itself counts as before it.
    pub fn around(&self, position: i64) -> Neighbours {
        let next = self.attacks.partition_point(|&attack| attack <= position);
        Neighbours {
            before: next.checked_sub(1).map(|index| self.attacks[index]),
            after: self.attacks.get(next).copied(),
        }
    }

    fn advance(&mut self, source: &impl Fn(i64) -> Vec2) {
        self.frames.copy_within(self.step.., 0);
        let kept = self.frames.len() - self.step;
        read(source, self.end, &mut self.frames[kept..]);
        self.end += self.step as i64;
        self.transform.analyse(&self.frames, &mut self.spectrum);
        self.history.rotate_right(1);
        for band in 0..BANDS {
            self.history[0][band] = self.band_power(BAND_EDGES[band]..BAND_EDGES[band + 1]);
        }
        self.rises.rotate_right(1);
        self.rises[0] = self.latest_rise();
    }

    /// A sine at full scale has a power of about 0.1.
    fn band_power(&self, bins: Range<usize>) -> f32 {
        let mut power = 0.0;
        for bin in bins.start..bins.end.min(self.spectrum.bins()) {
            power += self.spectrum.power(bin);
        }
        power / (self.frames.len() as f32).powi(2)
    }

    fn latest_rise(&self) -> f32 {
        /// Changes below this power, or below this share of the whole, cannot be heard.
        const QUIET_POWER: f32 = 1e-9;
        const QUIET_SHARE: f32 = 1e-4;
        let latest = &self.history[0];
        let floor = QUIET_POWER + QUIET_SHARE * latest.iter().sum::<f32>();
        let mut total = 0.0;
        for (band, power) in latest.iter().enumerate() {
            let mut earlier: f32 = 0.0;
            for bands in &self.history[2..] {
                earlier = earlier.max(bands[band]);
            }
            if *power > earlier {
                total += 10.0 * ((power + floor) / (earlier + floor)).log10();
            }
        }
        total / BANDS as f32
    }

    fn is_middle_step_an_attack(&self) -> bool {
        let middle = self.rises[SEPARATION_STEPS];
        middle >= MIN_RISE && self.rises.iter().all(|&rise| rise <= middle)
    }

    /// The frame at which the treble grows most, in the window that begins at `first`. Slow
    /// motion magnifies any error here, so a step would be too coarse.
    fn steepest_rise(&mut self, source: &impl Fn(i64) -> Vec2, first: i64) -> i64 {
        let start = first - self.step as i64;
        let mut previous = source(start - 1);
        let mut sum = 0.0;
        for (energy, position) in self.energy.iter_mut().zip(start..) {
            *energy = sum;
            let frame = source(position);
            sum += frame.distance_squared(previous);
            previous = frame;
        }
        let span = self.step / 2;
        let mut steepest = self.step;
        let mut largest_growth = f32::MIN;
        for index in self.step..self.step + self.frames.len() {
            let before = self.energy[index] - self.energy[index - span];
            let after = self.energy[index + span] - self.energy[index];
            // Counting what came before twice favours the start of a sound over its middle.
            let growth = after - 2.0 * before;
            if growth > largest_growth {
                largest_growth = growth;
                steepest = index;
            }
        }
        start + steepest as i64
    }

    fn remember(&mut self, attack: i64) {
        // Two steps with the same rise may find the same attack.
        if self.attacks.back().is_some_and(|&last| attack <= last) {
            return;
        }
        if self.attacks.len() == MAX_ATTACKS {
            self.attacks.pop_front();
        }
        self.attacks.push_back(attack);
    }
}
