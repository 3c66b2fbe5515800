//! How many stages there are, and what each of them shows.

use crate::chart::Rules;
use crate::compare::Age;

/// One of the charts that a stage can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StageContent {
    /// The open chart by RPE's rules.
    Rpe,
    /// The open chart by Phira's rules.
    Phira,
    /// The version that it is compared with, by RPE's rules.
    OldRpe,
    /// That version by Phira's rules.
    OldPhira,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrangement {
    Single(StageContent),
    /// Two stages on one clock. The left one comes first.
    Pair([StageContent; 2]),
}

/// Which of two versions have a stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VersionsShown {
    Old,
    New,
    Both,
}

impl StageContent {
    pub fn of(age: Age, rules: Rules) -> Self {
        match (age, rules) {
            (Age::New, Rules::Rpe) => Self::Rpe,
            (Age::New, Rules::Phira) => Self::Phira,
            (Age::Old, Rules::Rpe) => Self::OldRpe,
            (Age::Old, Rules::Phira) => Self::OldPhira,
        }
    }

    pub fn age(self) -> Age {
        match self {
            Self::Rpe | Self::Phira => Age::New,
            Self::OldRpe | Self::OldPhira => Age::Old,
        }
    }

    pub fn rules(self) -> Rules {
        match self {
            Self::Rpe | Self::OldRpe => Rules::Rpe,
            Self::Phira | Self::OldPhira => Rules::Phira,
        }
    }

    /// It is the same in every language.
    pub fn rules_name(self) -> &'static str {
        match self.rules() {
            Rules::Rpe => "RPE",
            Rules::Phira => "Phira",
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

    pub fn of_versions(shown: VersionsShown, rules: Rules) -> Self {
        let old = StageContent::of(Age::Old, rules);
        let new = StageContent::of(Age::New, rules);
        match shown {
            VersionsShown::Old => Self::Single(old),
            VersionsShown::New => Self::Single(new),
            VersionsShown::Both => Self::Pair([old, new]),
        }
    }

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

    /// The rules that every stage plays by. It is `None` for RPE beside Phira.
    pub fn rules(self) -> Option<Rules> {
        if self == Self::BOTH {
            None
        } else {
            Some(self.leading().rules())
        }
    }

    /// Whether any stage plays by those rules.
    pub fn uses(self, rules: Rules) -> bool {
        self.rules().is_none_or(|own| own == rules)
    }

    pub fn versions(self) -> VersionsShown {
        match (self.contents()[0].age(), self.is_pair()) {
            (Age::New, _) => VersionsShown::New,
            (Age::Old, false) => VersionsShown::Old,
            (Age::Old, true) => VersionsShown::Both,
        }
    }

    /// The chart that is heard, and whose beats and notes the keys step through. It is always the
    /// new version, even while only the old one is shown.
    pub fn leading(self) -> StageContent {
        StageContent::of(Age::New, self.contents()[0].rules())
    }

    /// The stage that the aspect key acts on. Of a pair it is the right one, since the left one is
    /// what that is held against.
    pub fn adjustable(self) -> StageContent {
        match self {
            Self::Single(content) | Self::Pair([_, content]) => content,
        }
    }
}
