//! What a chart file or an info file says about the song and its makers.

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Metadata {
    pub name: Option<String>,
    pub level: Option<String>,
    pub charter: Option<String>,
    pub composer: Option<String>,
    pub illustrator: Option<String>,
    /// The name of the song's file.
    pub music: Option<String>,
    /// The name of the background picture's file.
    pub illustration: Option<String>,
}

impl Metadata {
    /// Fills the gaps in `self` from `other`.
    pub fn or(self, other: Self) -> Self {
        Self {
            name: self.name.or(other.name),
            level: self.level.or(other.level),
            charter: self.charter.or(other.charter),
            composer: self.composer.or(other.composer),
            illustrator: self.illustrator.or(other.illustrator),
            music: self.music.or(other.music),
            illustration: self.illustration.or(other.illustration),
        }
    }
}
