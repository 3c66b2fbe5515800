//! Chooses fonts for a text, and lays its glyphs out.

use std::sync::{Arc, LazyLock};

use cosmic_text::fontdb::{self, Database, Source};
use cosmic_text::{Attrs, Buffer, Family, FontSystem, Metrics, Shaping, Wrap};
use foldhash::HashMap;
use glam::Vec2;

use super::glyphs::GlyphId;
use crate::assets::Font;

pub const BUNDLED_FONT: &[u8] = include_bytes!("../../../assets/fonts/Inter-Regular.otf");

/// The height of a row, in ems.
const ROW_HEIGHT: f32 = 1.15;
/// How far the baseline is below the middle of its row, in ems. This centres capitals and
/// ideographs, whichever fonts the row has.
const BASELINE_DROP: f32 = 0.365;
/// Past this, all the layouts are forgotten. It is twice what one frame may draw.
const MAX_CACHED_GLYPHS: usize = 400_000;

/// Listing them can take a tenth of a second, so that waits until a character needs it.
static SYSTEM_FONTS: LazyLock<Database> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    fonts
});

pub struct PlacedGlyph {
    pub id: GlyphId,
    /// The position of the pen, in ems from the top left of the text, with y up.
    pub pen: Vec2,
    /// The width of the glyph's row, in ems.
    pub row_width: f32,
}

#[derive(Default)]
pub struct Layout {
    pub glyphs: Vec<PlacedGlyph>,
    /// The size of the whole text, in ems.
    pub size: Vec2,
}

impl Layout {
    pub fn has_missing_glyphs(&self) -> bool {
        self.glyphs.iter().any(|glyph| glyph.id.is_missing())
    }
}

struct LoadedFont {
    /// What text events call it.
    name: String,
    /// This is `None` if the file is not a font.
    face: Option<fontdb::ID>,
    layouts: HashMap<Box<str>, Arc<Layout>>,
}

impl LoadedFont {
    fn new(database: &mut Database, name: &str, source: Source) -> Self {
        Self {
            name: name.to_owned(),
            face: database.load_font_source(source).first().copied(),
            layouts: HashMap::default(),
        }
    }
}

pub struct Shaper {
    pub system: FontSystem,
    /// The bundled font comes first, and then the chart's own.
    fonts: Vec<LoadedFont>,
    has_system_fonts: bool,
    cached_glyphs: usize,
}

/// Where Chinese and Japanese draw a character differently, charts mostly mean the Chinese form.
fn font_system(database: Database) -> FontSystem {
    FontSystem::new_with_locale_and_db("zh-CN".to_owned(), database)
}

impl Shaper {
    pub fn new(chart_fonts: &[Font]) -> Self {
        let mut database = Database::new();
        let bundled = Source::Binary(Arc::new(BUNDLED_FONT));
        let mut fonts = vec![LoadedFont::new(&mut database, "", bundled)];
        for font in chart_fonts {
            let source = Source::Binary(font.bytes.clone());
            fonts.push(LoadedFont::new(&mut database, &font.name, source));
        }
        Self {
            system: font_system(database),
            fonts,
            has_system_fonts: false,
            cached_glyphs: 0,
        }
    }

    /// Lays a text out in one of the chart's fonts, or else in the bundled one. The system's fonts
    /// fill in the characters that those lack.
    pub fn layout(&mut self, text: &str, font_name: Option<&str>) -> Arc<Layout> {
        let font = self.font_index(font_name);
        match self.fonts[font].layouts.get(text) {
            Some(known) => known.clone(),
            None => self.add_layout(text, font),
        }
    }

    pub fn layout_character(&mut self, character: char, font_name: Option<&str>) -> Arc<Layout> {
        self.layout(character.encode_utf8(&mut [0; 4]), font_name)
    }

    fn font_index(&self, name: Option<&str>) -> usize {
        const BUNDLED: usize = 0;
        let Some(name) = name else {
            return BUNDLED;
        };
        let mut fonts = self.fonts.iter();
        let found = fonts.position(|font| font.name == name && font.face.is_some());
        found.unwrap_or(BUNDLED)
    }

    fn add_layout(&mut self, text: &str, font: usize) -> Arc<Layout> {
        let mut layout = self.shape(text, font);
        if !self.has_system_fonts && layout.has_missing_glyphs() {
            self.add_system_fonts();
            layout = self.shape(text, font);
        }
        // A layout with no glyphs takes room too.
        self.cached_glyphs += layout.glyphs.len() + 1;
        if self.cached_glyphs > MAX_CACHED_GLYPHS {
            for font in &mut self.fonts {
                font.layouts.clear();
            }
            self.cached_glyphs = 0;
        }
        let layout = Arc::new(layout);
        self.fonts[font].layouts.insert(text.into(), layout.clone());
        layout
    }

    fn add_system_fonts(&mut self) {
        let mut database = self.system.db().clone();
        for face in SYSTEM_FONTS.faces() {
            database.push_face_info(face.clone());
        }
        self.system = font_system(database);
        self.has_system_fonts = true;
    }

    fn shape(&mut self, text: &str, font: usize) -> Layout {
        let mut layout = Layout::default();
        let face_id = self.fonts[font].face;
        let Some(face) = face_id.and_then(|id| self.system.db().face(id)).cloned() else {
            return layout;
        };
        let family = match face.families.first() {
            Some((name, _)) => Family::Name(name),
            None => Family::SansSerif,
        };
        let attributes = Attrs::new()
            .family(family)
            .weight(face.weight)
            .style(face.style)
            .stretch(face.stretch);
        for row in text.split('\n') {
            self.shape_row(&without_controls(row), &attributes, &mut layout);
        }
        layout
    }

    /// Adds a row to the bottom of `layout`.
    fn shape_row(&mut self, row: &str, attributes: &Attrs, layout: &mut Layout) {
        /// The font size at which text is shaped. Any would do, since the result is in ems.
        const EM: f32 = 64.0;
        let mut buffer = Buffer::new_empty(Metrics::new(EM, EM * ROW_HEIGHT));
        buffer.set_wrap(Wrap::None);
        buffer.set_text(row, attributes, Shaping::Advanced, None);
        buffer.shape_until_scroll(&mut self.system, false);
        let baseline = -(layout.size.y + ROW_HEIGHT / 2.0 + BASELINE_DROP);
        for run in buffer.layout_runs() {
            let row_width = run.line_w / EM;
            layout.size.x = layout.size.x.max(row_width);
            for glyph in run.glyphs {
                let id = GlyphId {
                    face: glyph.font_id,
                    number: glyph.glyph_id,
                    weight: glyph.font_weight,
                };
                let pen = Vec2::new(
                    glyph.x / EM + glyph.x_offset,
                    baseline - glyph.y / EM + glyph.y_offset,
                );
                layout.glyphs.push(PlacedGlyph { id, pen, row_width });
            }
        }
        layout.size.y += ROW_HEIGHT;
    }
}

/// Control characters would break the row or be drawn as boxes. A tab becomes four spaces.
fn without_controls(row: &str) -> String {
    const LINE_SEPARATOR: char = '\u{2028}';
    const PARAGRAPH_SEPARATOR: char = '\u{2029}';
    let mut row = row.replace('\t', "    ");
    row.retain(|character| {
        !character.is_control() && !matches!(character, LINE_SEPARATOR | PARAGRAPH_SEPARATOR)
    });
    row
}
