//! The variants of the quad shader.
//!
//! A real GPU skips the branches that it does not take, so it draws everything with the whole
//! shader. A software adapter runs every branch for every pixel. There, a variant that leaves out
//! the fills which a run of quads does not use is several times faster.

use crate::draw::{Fill, Quad};

/// Fills that are compiled in or left out together.
struct FillGroup {
    /// The shader's constant that says whether the group is compiled in.
    switch: &'static str,
    first: Fill,
    last: Fill,
}

impl FillGroup {
    const fn new(switch: &'static str, first: Fill, last: Fill) -> Self {
        Self {
            switch,
            first,
            last,
        }
    }
}

const FILL_GROUPS: [FillGroup; 5] = [
    FillGroup::new("HAS_PICTURES", Fill::Picture, Fill::Picture),
    FillGroup::new("HAS_SCREEN", Fill::Screen, Fill::Screen),
    FillGroup::new("HAS_NOTES", Fill::Tap, Fill::HoldTail),
    FillGroup::new("HAS_RINGS", Fill::HitRing, Fill::HitRing),
    FillGroup::new("HAS_MARKS", Fill::Glyph, Fill::Arrow),
];

/// A set of fill groups, with one bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variant(usize);

impl Variant {
    pub const COUNT: usize = 1 << FILL_GROUPS.len();
    pub const WHOLE: Self = Self(Self::COUNT - 1);

    /// The smallest variant that can draw all of `quads`.
    pub fn for_quads(quads: &[Quad]) -> Self {
        let mut used_fills = 0;
        for quad in quads {
            used_fills |= quad.style.fill_bit();
        }
        let mut groups = 0;
        for (bit, group) in FILL_GROUPS.iter().enumerate() {
            if used_fills & group.first.bits_through(group.last) != 0 {
                groups |= 1 << bit;
            }
        }
        Self(groups)
    }

    /// A number below [`Self::COUNT`] that no other variant has.
    pub fn index(self) -> usize {
        self.0
    }

    pub fn wgsl(self) -> String {
        let mut source = String::new();
        for (bit, group) in FILL_GROUPS.iter().enumerate() {
            let is_included = self.0 & (1 << bit) != 0;
            source += &format!("const {} = {is_included};\n", group.switch);
        }
        source += &Fill::wgsl_constants();
        source += include_str!("../../shaders/quad.wgsl");
        source += include_str!("../../shaders/pictures.wgsl");
        source += include_str!("../../shaders/notes.wgsl");
        source += include_str!("../../shaders/marks.wgsl");
        source
    }
}
