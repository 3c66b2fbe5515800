//! Finds where a condition changes, by halving an interval.

/// The point between `low` and `high` at which `test` changes its answer, to within `tolerance`.
pub fn bisect(
    mut low: f64,
    mut high: f64,
    tolerance: f64,
    mut test: impl FnMut(f64) -> bool,
) -> f64 {
    let answer_at_low = test(low);
    loop {
        let middle = low.midpoint(high);
        // Far from 0, two neighbouring floats can be further apart than the tolerance.
        if high - low <= tolerance || middle <= low || middle >= high {
            return high;
        }
        if test(middle) == answer_at_low {
            low = middle;
        } else {
            high = middle;
        }
    }
}
