//! Changes the rate of sound and keeps its pitch, without allocating.
//!
//! The output is a sum of overlapping windows of the source, joined by a phase vocoder. That
//! alone would smear a drum over every window that holds it. So each attack is played at its own
//! speed, at exactly the time that the rate gives it, and only the sound between is stretched.

mod attacks;
mod spectrum;
mod vocoder;

use glam::Vec2;

use self::attacks::AttackFinder;
use self::spectrum::Overlap;
use self::vocoder::Vocoder;

/// A longer window tells low notes apart better, and a shorter one tells quick attacks apart.
const WINDOW_SECONDS: f64 = 0.064;
const HOPS_PER_WINDOW: usize = 8;
/// A window that reached fewer hops from its centre would buzz at the rate of the hops.
const MIN_RADIUS_HOPS: usize = 2;

/// Where a window is taken from, in frames of the source.
#[derive(Clone, Copy)]
struct Placement {
    centre: i64,
    /// The attack that the window puts on time, if it holds one.
    attack: Option<i64>,
}

pub struct Stretcher {
    /// The frames of output between two windows.
    hop: usize,
    attacks: AttackFinder,
    vocoder: Vocoder,
    /// The sum of the windows so far, over the span of the latest. Its first hop is complete.
    sum: Vec<Overlap>,
    /// The frame of output at which `sum` begins.
    sum_start: i64,
    /// It is `None` until the first window after a restart.
    latest: Option<Placement>,
}

impl Stretcher {
    pub fn new(output_rate: u32) -> Self {
        let hop = fft_friendly(f64::from(output_rate) * WINDOW_SECONDS / HOPS_PER_WINDOW as f64);
        let length = hop * HOPS_PER_WINDOW;
        Self {
            hop,
            attacks: AttackFinder::new(output_rate),
            vocoder: Vocoder::new(length, hop),
            sum: vec![Overlap::default(); length],
            sum_start: 0,
            latest: None,
        }
    }

    /// Call this before rendering anything but what follows the last call.
    pub fn restart(&mut self) {
        self.latest = None;
    }

    /// Fills `out` from `first_frame` on. Frame `n` of the output is frame `n * rate` of the
    /// source, which is also read a little before and after that.
    pub fn render(
        &mut self,
        source: &impl Fn(i64) -> Vec2,
        rate: f64,
        first_frame: i64,
        out: &mut [Vec2],
    ) {
        if self.latest.is_none() {
            // Begin with the earliest window that reaches the first frame.
            self.sum.fill(Overlap::default());
            self.sum_start = first_frame - self.sum.len() as i64;
            let position = (self.sum_start as f64 * rate) as i64;
            self.attacks
                .restart(source, position - self.sum.len() as i64);
        }
        for (sample, frame) in out.iter_mut().zip(first_frame..) {
            while frame >= self.sum_start + self.hop as i64 {
                self.add_next_window(source, rate);
            }
            *sample = self.sum[(frame - self.sum_start) as usize].mean();
        }
    }

    fn add_next_window(&mut self, source: &impl Fn(i64) -> Vec2, rate: f64) {
        let length = self.sum.len();
        self.sum.copy_within(self.hop.., 0);
        self.sum[length - self.hop..].fill(Overlap::default());
        self.sum_start += self.hop as i64;

        let middle = self.sum_start + length as i64 / 2;
        let horizon = middle as f64 * rate + length as f64 * rate.max(1.0);
        self.attacks.search_until(source, horizon as i64);
        let placement = self.place(middle, rate);
        self.vocoder.set_radius(self.radius_for(placement));
        self.take_window(source, placement);
        self.vocoder.add_window_to(&mut self.sum);
        self.latest = Some(placement);
    }

    fn take_window(&mut self, source: &impl Fn(i64) -> Vec2, placement: Placement) {
        let Some(latest) = self.latest else {
            self.vocoder.start_at(source, placement.centre);
            return;
        };
        match placement.attack {
            None => self.vocoder.jump_to(source, placement.centre),
            // The windows of one attack lie a hop apart.
            Some(attack) if latest.attack == Some(attack) => {
                self.vocoder.take_window(source, placement.centre);
            }
            Some(attack) => {
                self.vocoder.jump_to(source, placement.centre);
                self.vocoder.prepare_for_attack(source, attack);
            }
        }
    }

    /// A window is narrowed to leave out every attack but its own, or it would echo them.
    fn radius_for(&self, placement: Placement) -> usize {
        let position = placement.attack.unwrap_or(placement.centre);
        let earlier = self.attacks.around(position - 1).before;
        let later = self.attacks.around(position).after;
        let mut radius = self.sum.len() / 2;
        for attack in [earlier, later].into_iter().flatten() {
            radius = radius.min(attack.abs_diff(placement.centre) as usize);
        }
        radius.max(MIN_RADIUS_HOPS * self.hop)
    }

    /// Chooses the window whose middle is heard at frame `middle` of the output.
    fn place(&self, middle: i64, rate: f64) -> Placement {
        let steady = (middle as f64 * rate).round() as i64;
        let neighbours = self.attacks.around(steady);
        // An attack claims the windows that would hold it. Two close ones share the gap.
        let mut reach = self.sum.len() as i64 / 2;
        if let (Some(before), Some(after)) = (neighbours.before, neighbours.after) {
            let gap = (after - before) as f64 / rate.max(1.0);
            reach = reach.min((gap / 2.0) as i64);
        }
        for attack in [neighbours.after, neighbours.before].into_iter().flatten() {
            let since_heard = middle - (attack as f64 / rate).round() as i64;
            if since_heard.abs() <= reach {
                return Placement {
                    centre: attack + since_heard,
                    attack: Some(attack),
                };
            }
        }
        // In slow motion, the other windows wait at the edge of an attack so as not to repeat it.
        let mut centre = steady;
        if let Some(before) = neighbours.before {
            centre = centre.max(before + reach);
        }
        if let Some(after) = neighbours.after {
            centre = centre.min(after - reach);
        }
        Placement {
            centre,
            attack: None,
        }
    }
}

/// An even number near `frames` with only small factors, so that an FFT of that size is quick.
fn fft_friendly(frames: f64) -> usize {
    let unit = (frames as usize / 16).next_power_of_two().max(2);
    ((frames / unit as f64).round() as usize).max(1) * unit
}
