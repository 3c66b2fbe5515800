//! The slopes that Phira measures at the two ends of each curve, for speed events of old charts.

use crate::chart::curve::Curve;

impl Curve {
    /// Phira measures them in 32 bits, so they are not the true ones. Returns `None` where it gets
    /// the same slope at both ends.
    pub fn phira_end_slopes(self) -> Option<[f64; 2]> {
        let slopes = match self.number() {
            2 => [1.4570025, 0.0],
            3 => [0.0, 1.4666667],
            4 => [1.9868215, 0.0],
            5 => [0.0, 2.0],
            7 => [2.2e-6, 0.0],
            8 => [2.9802322, 0.0],
            9 => [0.0, 3.0],
            10 => [3.973643, 0.0],
            11 => [0.0, 4.0],
            14 => [4.967054, 0.0],
            15 => [0.0, 5.0],
            16 => [6.887648, 0.0],
            17 => [0.00711427, 6.9333334],
            18 => [1039.2401, 0.0],
            19 => [0.0, 1046.1333],
            20 => [4.6359167, 0.0],
            21 => [0.0, 4.6666665],
            23 => [-3.7434643e-6, 0.0],
            24 => [7.3512397, 0.0],
            25 => [0.012967373, 7.4],
            26 => [0.0, 0.73333335],
            27 => [0.72850126, 0.0],
            28 => [0.69538754, 0.6666667],
            29 => [0.014535747, 0.0],
            _ => return None,
        };
        Some(slopes)
    }
}
