//! The arithmetic of a cubic Bézier from (0, 0) to (1, 1).

/// One coordinate of a cubic Bézier that runs from 0 to 1, given that of its two control points.
pub fn bezier_value(controls: [f64; 2], parameter: f64) -> f64 {
    let [first, second] = controls;
    let rest = 1.0 - parameter;
    parameter * (3.0 * rest * (rest * first + parameter * second) + parameter * parameter)
}

/// The derivative of [`bezier_value`].
pub fn bezier_slope(controls: [f64; 2], parameter: f64) -> f64 {
    let [first, second] = controls;
    let rest = 1.0 - parameter;
    3.0 * (rest * rest * first
        + 2.0 * rest * parameter * (second - first)
        + parameter * parameter * (1.0 - second))
}

/// The parameters at which one coordinate of any cubic Bézier turns, given that of its four points.
/// A root that does not exist is not finite.
pub fn bezier_slope_roots(points: [f64; 4]) -> [f64; 2] {
    let [start, first, second, end] = points;
    let quadratic = 3.0 * (first - second) + (end - start);
    let linear = 2.0 * (start + second - 2.0 * first);
    let constant = first - start;
    // This form of the quadratic formula also holds when the quadratic term is 0.
    let discriminant = linear * linear - 4.0 * quadratic * constant;
    let half_sum = -(linear + discriminant.sqrt().copysign(linear)) / 2.0;
    [half_sum / quadratic, constant / half_sum]
}

/// The parameter at which [`bezier_value`] is `wanted`. It is found by Newton's method, kept inside
/// a shrinking bracket.
pub fn bezier_parameter_at(controls: [f64; 2], wanted: f64) -> f64 {
    const MAX_STEPS: u32 = 48;
    let mut low = 0.0;
    let mut high = 1.0;
    let mut parameter = wanted;
    for _ in 0..MAX_STEPS {
        let error = bezier_value(controls, parameter) - wanted;
        if error.abs() < 1e-12 {
            break;
        }
        if error < 0.0 {
            low = parameter;
        } else {
            high = parameter;
        }
        let next = parameter - error / bezier_slope(controls, parameter);
        parameter = if low < next && next < high {
            next
        } else {
            (low + high) / 2.0
        };
    }
    parameter
}
