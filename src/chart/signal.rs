//! What the layers of a line's numbers have in common, whether they are plain tracks or speeds.

use super::Track;

/// A value over time that can be cut into monotonic pieces, so that the times at which it crosses
/// zero can be found exactly.
pub trait Signal {
    fn at(&self, time: f64) -> f64;
    /// Its index in `eventLayers`.
    fn layer(&self) -> u32;
    /// Returns false only if the value is never below 0.
    fn may_be_negative(&self) -> bool;
    /// Adds, in no particular order, times between which the value is monotonic.
    fn add_breakpoints(&self, times: &mut Vec<f64>);
}

/// The sum of a quantity's layers.
#[inline]
pub fn sum<S: Signal>(layers: &[S], time: f64) -> f64 {
    let mut total = 0.0;
    for layer in layers {
        total += layer.at(time);
    }
    total
}

impl Signal for Track<f32> {
    #[inline]
    fn at(&self, time: f64) -> f64 {
        self.value(time)
    }

    fn layer(&self) -> u32 {
        self.layer
    }

    fn may_be_negative(&self) -> bool {
        self.eases_below_zero()
    }

    fn add_breakpoints(&self, times: &mut Vec<f64>) {
        self.add_easing_breakpoints(times);
    }
}

impl<V: Copy + Into<f64>> Track<V> {
    /// Whether any value may be below 0, counting what an easing overshoots to.
    pub(super) fn eases_below_zero(&self) -> bool {
        if self.before.into() < 0.0 {
            return true;
        }
        for event in self.events() {
            // Only a search can tell with one of Next's curves.
            if self.shape(event).is_some() {
                return true;
            }
            let from: f64 = event.from.into();
            let change = event.to.into() - from;
            let mut lowest = from;
            if change != 0.0 {
                let progress = self.easing(event).range();
                lowest = (from + change * progress.min).min(from + change * progress.max);
            }
            if lowest < 0.0 {
                return true;
            }
        }
        false
    }

    /// Adds the times at which each event starts, stops and changes direction.
    pub(super) fn add_easing_breakpoints(&self, times: &mut Vec<f64>) {
        let events = self.events();
        for (index, event) in events.iter().enumerate() {
            let next_start = events
                .get(index + 1)
                .map_or(f64::INFINITY, |next| next.start);
            times.push(event.start);
            // An event stops early if the next one cuts it off.
            times.push(event.end.clamp(event.start, next_start));
            if event.from.into() != event.to.into() {
                let length = event.end - event.start;
                let add = |elapsed| times.push(event.start + length * elapsed);
                match self.custom_easing(event) {
                    Some(custom) => custom.for_each_turning_point(add),
                    None => self.easing(event).for_each_turning_point(add),
                }
            }
        }
    }
}
