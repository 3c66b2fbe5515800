//! Text to quads.

use std::sync::{Arc, LazyLock};

use cosmic_text::fontdb::{self, Database, Source};
use cosmic_text::{Attrs, Buffer, Family, FontSystem, Metrics, Shaping, Wrap};
use foldhash::HashMap;
use glam::Vec2;

use super::glyphs::{GlyphId, GlyphSheet};
use super::{Color, Fill, Placement, Quad, Sprite, StageInfo, Style};
use crate::assets::Assets;
use crate::chart::Chart;
use crate::{Message, msg};

pub const BUNDLED_FONT: &[u8] = include_bytes!("../../assets/fonts/Inter-Regular.otf");

/// In ems.
const ROW_HEIGHT: f32 = 1.15;
/// Bounds the work of a frame, whatever its texts.
const MAX_GLYPHS: usize = 200_000;

/// Listing them can take a tenth of a second, so it waits until a character needs it.
static SYSTEM_FONTS: LazyLock<Database> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    fonts
});

#[derive(Clone, Copy, Debug)]
pub struct TextStyle<'a> {
    /// Stage units to the em.
    pub size: f32,
    /// As a sprite's. Rows are aligned by its x.
    pub anchor: Vec2,
    pub color: Color,
    /// The name of one of the package's fonts.
    pub font: Option<&'a str>,
}

impl TextStyle<'_> {
    pub fn new(size: f32, anchor: Vec2, color: Color) -> Self {
        Self {
            size,
            anchor,
            color,
            font: None,
        }
    }
}

/// In ems, from the top left, y up.
#[derive(Default)]
struct Layout {
    /// Each with its pen position and the width of its row.
    glyphs: Vec<(GlyphId, Vec2, f32)>,
    size: Vec2,
}

struct Font {
    name: String,
    face: Option<fontdb::ID>,
    layouts: HashMap<Box<str>, Arc<Layout>>,
}

pub struct Typesetter {
    system: FontSystem,
    /// The bundled font, then the package's.
    fonts: Vec<Font>,
    has_system_fonts: bool,
    glyphs_laid_out: usize,
    glyphs_drawn: usize,
    pixels_per_unit: f32,
    pub sheet: GlyphSheet,
}

impl Typesetter {
    pub fn new(package_fonts: &[crate::assets::Font]) -> Self {
        let mut database = Database::new();
        let bundled = (String::new(), Source::Binary(Arc::new(BUNDLED_FONT)));
        let own = package_fonts
            .iter()
            .map(|font| (font.name.clone(), Source::Binary(font.bytes.clone())));
        let load = |(name, source)| Font {
            name,
            face: database.load_font_source(source).first().copied(),
            layouts: HashMap::default(),
        };
        let fonts = [bundled].into_iter().chain(own).map(load).collect();
        let system = Self::system_of(database);
        Self {
            system,
            fonts,
            has_system_fonts: false,
            glyphs_laid_out: 0,
            glyphs_drawn: 0,
            pixels_per_unit: 1.0,
            sheet: GlyphSheet::default(),
        }
    }

    /// Where Chinese and Japanese draw a character differently, charts mostly mean the Chinese form.
    fn system_of(database: Database) -> FontSystem {
        FontSystem::new_with_locale_and_db("zh-CN".to_owned(), database)
    }

    pub fn begin_frame(&mut self, pixels_per_unit: f32) {
        (self.pixels_per_unit, self.glyphs_drawn) = (pixels_per_unit, 0);
    }

    fn layout(&mut self, text: &str, font: Option<&str>) -> Arc<Layout> {
        let font = font
            .and_then(|name| {
                self.fonts
                    .iter()
                    .position(|font| font.name == name && font.face.is_some())
            })
            .unwrap_or(0);
        if let Some(known) = self.fonts[font].layouts.get(text) {
            return known.clone();
        }
        let mut layout = self.shape(text, font);
        if !self.has_system_fonts && layout.glyphs.iter().any(|(glyph, ..)| glyph.number == 0) {
            let mut database = self.system.db().clone();
            SYSTEM_FONTS
                .faces()
                .for_each(|face| _ = database.push_face_info(face.clone()));
            (self.system, self.has_system_fonts) = (Self::system_of(database), true);
            layout = self.shape(text, font);
        }
        self.glyphs_laid_out += layout.glyphs.len() + 1;
        if self.glyphs_laid_out > 2 * MAX_GLYPHS {
            self.fonts.iter_mut().for_each(|font| font.layouts.clear());
            self.glyphs_laid_out = 0;
        }
        self.fonts[font]
            .layouts
            .entry(text.into())
            .or_insert(Arc::new(layout))
            .clone()
    }

    fn shape(&mut self, text: &str, font: usize) -> Layout {
        const EM: f32 = 64.0;
        let Some(face) = self.fonts[font]
            .face
            .and_then(|face| self.system.db().face(face))
            .cloned()
        else {
            return Layout::default();
        };
        let family = face
            .families
            .first()
            .map_or(Family::SansSerif, |(name, _)| Family::Name(name));
        let attributes = Attrs::new()
            .family(family)
            .weight(face.weight)
            .style(face.style)
            .stretch(face.stretch);
        let mut layout = Layout::default();
        // Row by row, since control characters would otherwise break rows or be drawn as boxes.
        for row in text.split('\n') {
            let mut buffer = Buffer::new_empty(Metrics::new(EM, EM * ROW_HEIGHT));
            buffer.set_wrap(Wrap::None);
            let row = row.replace('\t', "    ").replace(
                |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'),
                "",
            );
            buffer.set_text(&row, &attributes, Shaping::Advanced, None);
            buffer.shape_until_scroll(&mut self.system, false);
            // Centres capitals and ideographs in the row, whichever fonts it has.
            let baseline = -(layout.size.y + ROW_HEIGHT / 2.0 + 0.365);
            for run in buffer.layout_runs() {
                layout.size.x = layout.size.x.max(run.line_w / EM);
                layout.glyphs.extend(run.glyphs.iter().map(|glyph| {
                    let pen = Vec2::new(
                        glyph.x / EM + glyph.x_offset,
                        baseline - glyph.y / EM + glyph.y_offset,
                    );
                    (
                        GlyphId {
                            face: glyph.font_id,
                            number: glyph.glyph_id,
                            weight: glyph.font_weight,
                        },
                        pen,
                        run.line_w / EM,
                    )
                }));
            }
            layout.size.y += ROW_HEIGHT;
        }
        layout
    }

    /// In ems.
    pub fn width(&mut self, text: &str) -> f32 {
        self.layout(text, None).size.x
    }

    pub fn draw(&mut self, quads: &mut Vec<Quad>, text: &str, at: &Placement, style: TextStyle) {
        if !text.is_empty() && self.glyphs_drawn < MAX_GLYPHS {
            let (layout, ems) = (
                self.layout(text, style.font),
                at.scaled(Vec2::splat(style.size)),
            );
            let step = self.step_for(&ems);
            self.draw_layout(quads, &layout, &ems, step, style);
        }
    }

    fn step_for(&self, ems: &Placement) -> u8 {
        self.sheet
            .step_for(ems.right.length().max(ems.up.length()) * self.pixels_per_unit)
    }

    fn draw_layout(
        &mut self,
        quads: &mut Vec<Quad>,
        layout: &Layout,
        ems: &Placement,
        step: u8,
        style: TextStyle,
    ) {
        self.glyphs_drawn += layout.glyphs.len();
        for &(glyph, pen, row_width) in &layout.glyphs {
            let Some(bitmap) = self.sheet.bitmap(&mut self.system, glyph, step) else {
                continue;
            };
            let shift = Vec2::new(
                -row_width * style.anchor.x,
                layout.size.y * (1.0 - style.anchor.y),
            );
            let sprite = Sprite {
                style: Style::new(Fill::Glyph, 0),
                region: bitmap.region,
                size: Vec2::ZERO,
            };
            quads.push(sprite.quad(
                ems.point(pen + bitmap.centre + shift),
                ems.right * bitmap.half.x,
                ems.up * bitmap.half.y,
                style.color,
            ));
        }
    }

    /// In ems. Digits are all as wide, so that a running number stands still.
    pub fn figures_width(text: &str) -> f32 {
        text.chars().map(figure_width).sum()
    }

    /// For text that changes every frame. Each character is laid out once, so nothing is allocated.
    pub fn draw_figures(
        &mut self,
        quads: &mut Vec<Quad>,
        text: &str,
        at: &Placement,
        style: TextStyle,
    ) {
        let ems = at.scaled(Vec2::splat(style.size));
        let (step, mut pen) = (
            self.step_for(&ems),
            -Self::figures_width(text) * style.anchor.x,
        );
        for character in text.chars() {
            let (layout, width) = (
                self.layout(character.encode_utf8(&mut [0; 4]), None),
                figure_width(character),
            );
            let centred = TextStyle {
                anchor: style.anchor.with_x(0.5),
                ..style
            };
            self.draw_layout(
                quads,
                &layout,
                &ems.moved(Vec2::X * (pen + width / 2.0)),
                step,
                centred,
            );
            pen += width;
        }
    }
}

fn figure_width(character: char) -> f32 {
    if matches!(character, ' ' | '.') {
        0.28
    } else {
        0.62
    }
}

/// Says once which of a chart's characters no font has. It also readies the system's fonts if they are needed, so
/// that a loader can spare the frame loop that wait.
pub fn missing_characters(chart: &Chart, info: &StageInfo, assets: &Assets) -> Option<Message> {
    const MAX_TRIED: usize = 4096;
    let events = chart.lines.iter().flat_map(|line| line.look.text.events());
    let captions = events
        .flat_map(|event| [&event.from, &event.to])
        .map(|caption| (caption.font.as_deref(), &*caption.text));
    let own_words = crate::tr!("legend-covered");
    let hud = [info.title, info.level, &own_words].map(|text| (None, text));
    let characters = captions
        .chain(hud)
        .flat_map(|(font, text)| text.chars().map(move |character| (character, font)));
    let distinct: std::collections::BTreeSet<_> = characters
        .filter(|(character, _)| !character.is_ascii())
        .collect();
    distinct.first()?;
    let mut typesetter = Typesetter::new(&assets.fonts);
    let is_missing = |(character, font): &(char, Option<&str>)| {
        typesetter
            .layout(character.encode_utf8(&mut [0; 4]), *font)
            .glyphs
            .iter()
            .any(|(glyph, ..)| glyph.number == 0)
    };
    let missing: String = distinct
        .into_iter()
        .take(MAX_TRIED)
        .filter(is_missing)
        .take(8)
        .map(|(character, _)| character)
        .collect();
    (!missing.is_empty()).then(|| msg!("font-lacks-characters", characters = missing))
}
