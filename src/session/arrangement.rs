//! How many stages there are, and what each of them shows.

/// One of the charts that a stage can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StageContent {
    /// The open chart by RPE's rules.
    Rpe,
    /// The open chart by Phira's rules.
    Phira,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrangement {
    Single(StageContent),
    /// Two stages on one clock. The left one comes first.
    Pair([StageContent; 2]),
}

impl StageContent {
    /// It is the same in every language.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rpe => "RPE",
            Self::Phira => "Phira",
        }
    }
}

impl Default for Arrangement {
    fn default() -> Self {
        Self::RPE
    }
}

impl Arrangement {
    pub const RPE: Self = Self::Single(StageContent::Rpe);
    pub const PHIRA: Self = Self::Single(StageContent::Phira);
    pub const BOTH: Self = Self::Pair([StageContent::Rpe, StageContent::Phira]);

    /// From left to right.
    pub fn contents(&self) -> &[StageContent] {
        match self {
            Self::Single(content) => std::slice::from_ref(content),
            Self::Pair(contents) => contents,
        }
    }

    pub fn shows(self, content: StageContent) -> bool {
        self.contents().contains(&content)
    }

    pub fn is_pair(self) -> bool {
        matches!(self, Self::Pair(_))
    }

    /// The chart that is heard, and whose beats and notes the keys step through.
    pub fn leading(self) -> StageContent {
        self.contents()[0]
    }

    /// The stage that the aspect key acts on. Of a pair it is the right one, since the left one is
    /// what that is held against.
    pub fn adjustable(self) -> StageContent {
        match self {
            Self::Single(content) | Self::Pair([_, content]) => content,
        }
    }
}
