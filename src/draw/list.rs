//! The result of painting a frame.

use std::ops::Range;

use super::areas::AreaList;
use super::quad::Quad;
use super::xray::MarkCounts;

const BACKDROP_END: u32 = 1;

/// A video that shows in the frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct VideoCue {
    /// Its index among the chart's videos.
    pub video: usize,
    /// The time within the video.
    pub seconds: f64,
    /// The index of the quad that shows it.
    pub quad: u32,
}

/// The quads of a frame, from back to front:
///
/// 1. the backdrop, which is one quad;
/// 2. one quad for each video;
/// 3. lines and notes;
/// 4. hit effects;
/// 5. the HUD, and one quad that covers the view with the block areas;
/// 6. our own overlays, such as the X-ray;
/// 7. one quad that covers the stage with the result of shader effects;
/// 8. the caption, which has a viewport of its own.
#[derive(Debug, Default)]
pub struct DrawList {
    pub quads: Vec<Quad>,
    pub videos: Vec<VideoCue>,
    pub areas: AreaList,
    /// The notes, with the lines that lie among them.
    pub(super) notes: Range<u32>,
    pub(super) hit_effects: Range<u32>,
    /// Local shader effects act on the quads before this one.
    pub local_effects_end: u32,
    /// The HUD, and the block areas that lie over it.
    pub hud: Range<u32>,
    pub overlay: Range<u32>,
    /// The X-ray's marks that are in the frame, for a legend.
    pub xray_marks: MarkCounts,
}

impl DrawList {
    pub(super) fn videos_end(&self) -> u32 {
        BACKDROP_END + self.videos.len() as u32
    }

    /// The quad that covers the stage with the result of shader effects.
    pub fn effect_result(&self) -> Range<u32> {
        self.overlay.end..self.overlay.end + 1
    }

    pub fn caption(&self) -> Range<u32> {
        self.effect_result().end..self.quads.len() as u32
    }

    /// Cuts the quads into sections that each tend to have one kind of fill.
    pub fn section_ends(&self) -> [u32; 9] {
        [
            BACKDROP_END,
            self.videos_end(),
            self.notes.start,
            self.notes.end,
            self.hit_effects.start,
            self.hit_effects.end,
            self.overlay.end,
            self.effect_result().end,
            self.caption().end,
        ]
    }
}
