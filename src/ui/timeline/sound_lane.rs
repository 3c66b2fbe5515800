//! The song's spectrogram, with a tick for each hit.

use std::sync::{Arc, LazyLock};

use egui::{Color32, ColorImage, Rect, TextureHandle, TextureOptions, pos2};

use super::canvas::Canvas;
use crate::chart::Chart;
use crate::media::spectrogram::{COLUMNS, ROWS, Tile};
use crate::session::Session;
use crate::time::MusicTime;
use crate::tr;
use crate::ui::theme::INSET;

const HIT_COLOR: Color32 = Color32::from_rgb(120, 230, 255);

/// The colour of each brightness. It is warm, so that the cool ticks stand out on it.
static PALETTE: LazyLock<[Color32; 256]> = LazyLock::new(|| {
    let stops = [
        INSET,
        Color32::from_rgb(34, 20, 72),
        Color32::from_rgb(98, 30, 118),
        Color32::from_rgb(190, 58, 108),
        Color32::from_rgb(250, 140, 84),
        Color32::from_rgb(254, 246, 190),
    ];
    std::array::from_fn(|brightness| {
        let place = brightness as f32 / 256.0 * (stops.len() - 1) as f32;
        stops[place as usize].lerp_to_gamma(stops[place as usize + 1], place.fract())
    })
});

struct Uploaded {
    tile: Arc<Tile>,
    texture: TextureHandle,
}

/// Keeps the textures of the tiles that were in view in the last frame.
#[derive(Default)]
pub struct SoundLane {
    uploaded: Vec<Uploaded>,
}

impl SoundLane {
    pub fn paint(&mut self, canvas: &Canvas, session: &Session, chart: &Chart) {
        self.paint_spectrogram(canvas, session);
        paint_hits(canvas, chart);
        let document = &session.document;
        if document.soundtrack.song.is_none() && document.is_end_known() {
            canvas.hint(tr!("lane-no-song"));
        }
    }

    fn paint_spectrogram(&mut self, canvas: &Canvas, session: &Session) {
        let delay = session.soundtrack().song_delay();
        let scale = &canvas.scale;
        let mut earlier = std::mem::take(&mut self.uploaded);
        for tile in session.playback.spectrogram.tiles_in_view() {
            let is_same = |uploaded: &Uploaded| Arc::ptr_eq(&uploaded.tile, tile);
            let uploaded = match earlier.iter().position(is_same) {
                Some(index) => earlier.swap_remove(index),
                None => upload(canvas, tile),
            };
            // Only the part in view is drawn, since a coarse tile can be many screens wide.
            let start = MusicTime(tile.key.span().from + delay);
            let seconds = tile.key.span().seconds();
            let from = start.max(scale.span.from);
            let to = (start + seconds).min(scale.span.to);
            let share = |time: MusicTime| ((time - start) / seconds) as f32;
            let part = Rect::from_min_max(pos2(share(from), 0.0), pos2(share(to), 1.0));
            let across = scale.x_of(from)..=scale.x_of(to);
            let rect = Rect::from_x_y_ranges(across, canvas.rect.y_range());
            let texture = uploaded.texture.id();
            canvas.painter.image(texture, rect, part, Color32::WHITE);
            self.uploaded.push(uploaded);
        }
    }
}

fn upload(canvas: &Canvas, tile: &Arc<Tile>) -> Uploaded {
    let palette = &*PALETTE;
    let colors = tile.brightness.iter();
    let pixels = colors.map(|&brightness| palette[usize::from(brightness)]);
    let image = ColorImage::new([COLUMNS, ROWS], pixels.collect());
    let context = canvas.painter.ctx();
    Uploaded {
        tile: tile.clone(),
        texture: context.load_texture("spectrogram", image, TextureOptions::LINEAR),
    }
}

/// Each hit has a tick at the top and at the bottom, which leaves its attack to be seen between
/// them. A faint line joins them unless the hits crowd.
fn paint_hits(canvas: &Canvas, chart: &Chart) {
    const TICK_HEIGHT: f32 = 6.0;
    /// In points. The hits that follow one within this are not drawn.
    const MIN_GAP: f32 = 2.0;
    /// The mean number of points from one hit to the next that a joining line needs.
    const ROOM_FOR_LINE: f32 = 12.0;
    let Canvas { rect, scale, .. } = canvas;
    let mut hits = chart.hits.between(
        scale.chart_seconds_at(rect.left() - 1.0),
        scale.chart_seconds_at(rect.right()),
    );
    let mut places = Vec::new();
    while let Some((hit, rest)) = hits.split_first() {
        places.push(scale.x_of_chart(hit.time));
        let next_time = hit.time + f64::from(MIN_GAP) * scale.seconds_per_point();
        hits = &rest[rest.partition_point(|hit| hit.time < next_time)..];
    }

    let has_lines = places.len() as f32 * ROOM_FOR_LINE < rect.width();
    let middle = rect.y_range().shrink(TICK_HEIGHT);
    let mut bars = canvas.bars();
    for x in places {
        if has_lines {
            bars.upright(x, 1.0, middle, HIT_COLOR.gamma_multiply(0.4));
            for (edge, tip) in [(rect.top(), middle.min), (rect.bottom(), middle.max)] {
                let corners = [pos2(x - 3.5, edge), pos2(x + 3.5, edge), pos2(x, tip)];
                bars.triangle(corners, HIT_COLOR);
            }
        } else {
            bars.upright(x, 1.0, rect.top()..=middle.min, HIT_COLOR);
        }
    }
    canvas.paint(bars);
}
