//! Turns a chart's frame into instanced quads: skin, text, HUD, hit effects and X-ray. It knows
//! nothing of wgpu or packages. [`Painter`] is the place to start reading.

mod areas;
mod atlas;
mod background;
mod border;
mod camera;
mod canvas;
mod caption;
mod color;
mod crowding;
mod hits;
mod holds;
mod hud;
mod line_box;
mod lines;
mod list;
mod marked;
mod note_box;
mod notes;
mod occlusion;
mod options;
mod painter;
mod picking;
mod placement;
mod quad;
mod selection;
mod sharp_text;
mod side_by_side;
mod skin;
mod stage;
mod style;
mod switches;
mod text;
mod tile;
mod xray;

pub use areas::{AreaList, AreaQuad};
pub use atlas::Atlas;
pub use camera::{
    Camera, DEFAULT_ASPECT, PHIRA_ASPECT, Rect, aspect_filling, aspect_name, default_size,
};
pub use color::Color;
pub use list::{DrawList, VideoCue};
pub use marked::{MARK_COLOR, pick_mark};
pub use occlusion::first_visible_quad;
pub use options::{DrawOptions, Selection};
pub use painter::{Painter, pictures_of};
pub use picking::pick;
pub use quad::Quad;
pub use selection::HIGHLIGHT_COLOR;
pub use side_by_side::{Pane, Spacing, side_by_side, side_by_side_size};
pub use stage::{Marked, Stage, StageCaption, StageInfo};
pub use style::{Fill, Pattern};
pub use text::{BUNDLED_FONT, GLYPH_SHEET_SIDE, GlyphSheet, missing_characters};
pub use tile::{MIP_LEVELS, Tile};
pub use xray::{Mark as XrayMark, MarkCounts, NEGATIVE_ALPHA_COLOR, NEGATIVE_SPEED_COLOR};
