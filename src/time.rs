//! The two clocks of a chart, and the one conversion between them.
//!
//! Users see and type music time. The model and the evaluator work in chart time, so a bare `f64`
//! time in `chart`, `scene` or `draw` is always chart seconds.

use std::ops::{Add, Sub};

macro_rules! time_type {
    ($(#[$meta:meta])* $name:ident) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
        pub struct $name(pub f64);

        impl $name {
            pub const ZERO: Self = Self(0.0);

            pub fn seconds(self) -> f64 {
                self.0
            }

            pub fn min(self, other: Self) -> Self {
                Self(self.0.min(other.0))
            }

            pub fn max(self, other: Self) -> Self {
                Self(self.0.max(other.0))
            }

            pub fn clamp(self, earliest: Self, latest: Self) -> Self {
                self.max(earliest).min(latest)
            }
        }

        /// That many seconds later.
        impl Add<f64> for $name {
            type Output = Self;

            fn add(self, seconds: f64) -> Self {
                Self(self.0 + seconds)
            }
        }

        /// That many seconds earlier.
        impl Sub<f64> for $name {
            type Output = Self;

            fn sub(self, seconds: f64) -> Self {
                Self(self.0 - seconds)
            }
        }

        /// The seconds between two times.
        impl Sub for $name {
            type Output = f64;

            fn sub(self, earlier: Self) -> f64 {
                self.0 - earlier.0
            }
        }
    };
}

time_type! {
    /// Seconds since the start of the song.
    MusicTime
}

time_type! {
    /// Seconds since beat 0. It is negative at the start of many songs.
    ChartTime
}

impl From<f64> for ChartTime {
    fn from(seconds: f64) -> Self {
        Self(seconds)
    }
}

/// How much later than the song's start beat 0 comes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Offset {
    seconds: f64,
}

impl Offset {
    pub fn from_seconds(seconds: f64) -> Self {
        Self { seconds }
    }

    pub fn seconds(self) -> f64 {
        self.seconds
    }

    pub fn chart_time(self, time: MusicTime) -> ChartTime {
        ChartTime(time.0 - self.seconds)
    }

    pub fn music_time(self, time: impl Into<ChartTime>) -> MusicTime {
        MusicTime(time.into().0 + self.seconds)
    }

    /// The chart time at which the song starts.
    pub fn music_start(self) -> ChartTime {
        self.chart_time(MusicTime::ZERO)
    }
}

impl Add for Offset {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::from_seconds(self.seconds + other.seconds)
    }
}

/// A stretch of time. `T` is one of the two clocks, or bare chart seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Span<T = f64> {
    pub from: T,
    pub to: T,
}

impl<T> Span<T> {
    pub fn new(from: T, to: T) -> Self {
        Self { from, to }
    }
}

impl<T: Copy + Sub<Output = f64>> Span<T> {
    pub fn seconds(self) -> f64 {
        self.to - self.from
    }
}
