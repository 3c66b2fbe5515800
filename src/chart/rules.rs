//! Whose rules a chart is played by.

/// A file gives an ordinary chart under either. Nearly all that differs is settled while reading.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "app", derive(clap::ValueEnum))]
pub enum Rules {
    #[default]
    Rpe,
    Phira,
}

impl Rules {
    /// The name that `--rules` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rpe => "rpe",
            Self::Phira => "phira",
        }
    }

    /// The chart time whose picture is shown at `time`. Phira stands still until beat 0.
    #[inline]
    pub fn shown_time(self, time: f64) -> f64 {
        match self {
            Self::Rpe => time,
            Self::Phira => time.max(0.0),
        }
    }
}
