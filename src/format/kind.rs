//! The three formats of chart file.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Rpe,
    Pec,
    Official,
}

impl Format {
    /// The name that JSON output uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rpe => "rpe",
            Self::Pec => "pec",
            Self::Official => "official",
        }
    }
}
