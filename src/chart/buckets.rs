//! Narrows a search among sorted times to a few of them, by dividing time into equal buckets.
//!
//! On a huge chart, each step of a plain binary search would miss the processor's cache.

use std::ops::Range;

const TIMES_PER_BUCKET: usize = 2;
/// A list that is shorter than this is searched just as quickly without buckets.
const MIN_TIMES: usize = 64;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Buckets {
    first_time: f64,
    buckets_per_second: f64,
    /// The index of each bucket's first item, followed by the number of items.
    starts: Box<[u32]>,
}

impl Buckets {
    /// `items` must be sorted by their times.
    pub fn new<T>(items: &[T], time_of: impl Fn(&T) -> f64) -> Self {
        if items.len() < MIN_TIMES {
            return Self::default();
        }
        // The outermost two items are left out of the range, since editors put them years away.
        let first_time = time_of(&items[1]);
        let last_time = time_of(&items[items.len() - 2]);
        let count = items.len() / TIMES_PER_BUCKET;
        let mut buckets = Self {
            first_time,
            buckets_per_second: count as f64 / (last_time - first_time).max(1e-9),
            starts: vec![0; count + 1].into(),
        };
        // Count the items in each bucket, and then turn the counts into running totals.
        for item in items {
            let bucket = buckets.bucket_at(time_of(item));
            buckets.starts[bucket + 1] += 1;
        }
        for bucket in 0..count {
            buckets.starts[bucket + 1] += buckets.starts[bucket];
        }
        buckets
    }

    #[inline]
    fn bucket_at(&self, time: f64) -> usize {
        // The cast saturates, so an earlier time falls in the first bucket.
        let bucket = ((time - self.first_time) * self.buckets_per_second) as u32;
        let last_bucket = self.starts.len() - 2;
        (bucket as usize).min(last_bucket)
    }

    /// Of `count` items, those before the returned range are earlier than `time`, and those after
    /// it are later.
    #[inline]
    pub fn around(&self, time: f64, count: usize) -> Range<usize> {
        if self.starts.is_empty() {
            return 0..count;
        }
        let bucket = self.bucket_at(time);
        self.starts[bucket] as usize..self.starts[bucket + 1] as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_within_the_range_equals_one_over_all() {
        let mut random = fastrand::Rng::with_seed(1);
        for round in 0..200 {
            let spread = [0.0, 1e-12, 9.0, 1e15][round % 4];
            let mut random_time =
                || (random.f64() - 0.3).powi(3) * spread * f64::from(random.u8(..3));
            let mut times: Vec<f64> = (0..round * 2).map(|_| random_time()).collect();
            times.sort_by(f64::total_cmp);
            let buckets = Buckets::new(&times, |time| *time);
            let others = [-1e300, 1e300, random_time(), random_time()];
            for &wanted in times.iter().chain(&others) {
                let range = buckets.around(wanted, times.len());
                let found = range.start + times[range].partition_point(|&time| time <= wanted);
                assert_eq!(found, times.partition_point(|&time| time <= wanted));
            }
        }
    }
}
