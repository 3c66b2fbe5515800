//! Narrows a search among sorted times to a few of them. On a huge chart each step of a binary search misses the cache.

use std::ops::Range;

const TIMES_PER_BUCKET: usize = 2;
/// Fewer than this are searched as quickly without.
const MIN_TIMES: usize = 64;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Buckets {
    first: f64,
    per_second: f64,
    /// The place of each bucket's first time, then the number of times.
    starts: Box<[u32]>,
}

impl Buckets {
    /// `items` are sorted by their times.
    pub fn new<T>(items: &[T], time_of: impl Fn(&T) -> f64) -> Self {
        if items.len() < MIN_TIMES {
            return Self::default();
        }
        // The outermost two are left out of the range, since editors put them years away.
        let (first, last, count) = (
            time_of(&items[1]),
            time_of(&items[items.len() - 2]),
            items.len() / TIMES_PER_BUCKET,
        );
        let per_second = count as f64 / (last - first).max(1e-9);
        let mut buckets = Self {
            first,
            per_second,
            starts: vec![0; count + 1].into(),
        };
        for item in items {
            buckets.starts[buckets.bucket(time_of(item)) + 1] += 1;
        }
        for bucket in 0..count {
            buckets.starts[bucket + 1] += buckets.starts[bucket];
        }
        buckets
    }

    #[inline]
    fn bucket(&self, time: f64) -> usize {
        (((time - self.first) * self.per_second) as u32 as usize).min(self.starts.len() - 2)
    }

    /// Of `count` items, those before this range are earlier than `time`, and those after it later.
    #[inline]
    pub fn around(&self, time: f64, count: usize) -> Range<usize> {
        if self.starts.is_empty() {
            return 0..count;
        }
        let bucket = self.bucket(time);
        self.starts[bucket] as usize..self.starts[bucket + 1] as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_within_the_range_equals_one_over_all() {
        let random = &mut fastrand::Rng::with_seed(1);
        for round in 0..200 {
            let spread = [0.0, 1e-12, 9.0, 1e15][round % 4];
            let mut time = || (random.f64() - 0.3).powi(3) * spread * f64::from(random.u8(..3));
            let mut times: Vec<f64> = (0..round * 2).map(|_| time()).collect();
            times.sort_by(f64::total_cmp);
            let buckets = Buckets::new(&times, |time| *time);
            for wanted in times.iter().copied().chain([-1e300, 1e300, time(), time()]) {
                let range = buckets.around(wanted, times.len());
                let found = range.start + times[range].partition_point(|&time| time <= wanted);
                assert_eq!(found, times.partition_point(|&time| time <= wanted));
            }
        }
    }
}
