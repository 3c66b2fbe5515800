//! The whole song at a glance: its loudness, the notes' density, the findings and their bands.

use egui::{Align2, Color32, Rangef, Rect, RichText, Shape, Stroke, Ui, pos2, vec2};

use super::canvas::{Canvas, Scale};
use super::gutter::Gutter;
use crate::chart::Chart;
use crate::check::location;
use crate::report::Level;
use crate::session::{Comparison, Document, Session, Stop};
use crate::time::{ChartTime, MusicTime, Span};
use crate::ui::theme::{
    ACCENT, BORDER, DIFFERENCE, FAINT, INSET, NEGATIVE_ALPHA, NEGATIVE_SPEED, TEXT, level_color,
};
use crate::ui::widgets::faint;
use crate::{timecode, tr};

// These are in points.
const BAND_HEIGHT: f32 = 12.5;
const WAVEFORM_COLUMN: f32 = 2.0;
const DENSITY_COLUMN: f32 = 4.0;

/// A tooltip says this much of what lies in a band.
const MAX_LISTED: usize = 3;

const WAVEFORM_COLOR: Color32 = Color32::from_rgb(58, 64, 86);

pub struct Overview<'a> {
    pub canvas: &'a Canvas,
    pub gutter: &'a Gutter,
    /// The findings and the changes are timed by RPE's chart, whatever is shown.
    pub findings_scale: Scale,
}

fn count_unlisted(ui: &mut Ui, total: usize) {
    if total > MAX_LISTED {
        ui.label(faint(tr!("marks-more", count = total - MAX_LISTED)));
    }
}

impl Overview<'_> {
    pub fn paint(&self, ui: &Ui, session: &Session, chart: &Chart) {
        let rect = self.canvas.rect;
        let bands_top = rect.bottom() - 3.0 * BAND_HEIGHT;
        self.canvas.painter.rect_filled(rect, 4, INSET);
        let loudness = Rangef::new(rect.top() + 1.0, bands_top);
        self.waveform(&session.document, loudness);
        self.density(chart, loudness);

        let findings = session.findings.index.as_deref();
        let alpha = findings.map_or(&[][..], |findings| &findings.alpha_band);
        let speed = findings.map_or(&[][..], |findings| &findings.speed_band);
        let phira = findings.map_or(&[][..], |findings| &findings.phira_band);
        let top_of = |band: f32| bands_top + band * BAND_HEIGHT;
        self.band(ui, alpha, top_of(0.0), NEGATIVE_ALPHA, tr!("band-alpha"));
        self.band(ui, speed, top_of(1.0), NEGATIVE_SPEED, tr!("band-speed"));
        // The last band has the colour of the marks, and is about whatever they are.
        match session.shown_comparison() {
            Some(comparison) => self.changes_band(ui, comparison, top_of(2.0)),
            None => self.band(ui, phira, top_of(2.0), DIFFERENCE, tr!("band-phira")),
        }
        let length = timecode::clock(self.canvas.scale.span.to);
        let corner = pos2(rect.right() - 5.0, loudness.center());
        self.canvas.tag(corner, Align2::RIGHT_CENTER, length, FAINT);
        if let Some(findings) = findings {
            self.markers(&findings.stops, Level::Warning);
            self.markers(&findings.stops, Level::Error);
        }
    }

    /// A box around the part that the lanes show.
    pub fn frame(&self, shown: Span<MusicTime>) {
        const MIN_WIDTH: f32 = 6.0;
        let scale = &self.canvas.scale;
        let across = Rangef::new(scale.x_of(shown.from), scale.x_of(shown.to));
        let across = across.expand((MIN_WIDTH - across.span()).max(0.0) / 2.0);
        let rect = Rect::from_x_y_ranges(across, self.canvas.rect.y_range());
        let mut bars = self.canvas.bars();
        // The bands are not tinted, since their colours have meanings.
        let above_bands = rect.top()..=rect.bottom() - 3.0 * BAND_HEIGHT;
        bars.add(across, above_bands, Color32::WHITE.gamma_multiply(0.12));
        bars.outline(rect, TEXT.gamma_multiply(0.7));
        self.canvas.paint(bars);
    }

    /// Says what lies in the last band, if that is where the mouse is.
    pub fn describe(&self, ui: &mut Ui, session: &Session, pointer: egui::Pos2) {
        if pointer.y < self.canvas.rect.bottom() - BAND_HEIGHT {
            return;
        }
        match session.shown_comparison() {
            Some(comparison) => self.list_changes(ui, comparison, pointer.x),
            None => self.list_differences(ui, session, pointer.x),
        }
    }

    fn x_of_finding(&self, time: ChartTime) -> f32 {
        let scale = &self.findings_scale;
        scale.across.clamp(scale.x_of_chart(time.seconds()))
    }

    fn waveform(&self, document: &Document, lane: Rangef) {
        let Some(song) = &document.soundtrack.song else {
            return;
        };
        let scale = &self.canvas.scale;
        let levels = &document.waveform;
        let index_at =
            |x| (scale.time_at(x).seconds() / song.seconds() * levels.len() as f64) as usize;
        let mut bars = self.canvas.bars();
        for left in scale.columns(WAVEFORM_COLUMN) {
            let first = index_at(left);
            let count = (index_at(left + WAVEFORM_COLUMN) - first).max(1);
            let in_column = levels.iter().skip(first).take(count);
            let loudest = in_column.copied().fold(0.0, f32::max);
            let down = lane.max - loudest * lane.span()..=lane.max;
            bars.add(left..=left + WAVEFORM_COLUMN, down, WAVEFORM_COLOR);
        }
        self.canvas.paint(bars);
    }

    /// A bar for the number of notes in each column.
    fn density(&self, chart: &Chart, lane: Rangef) {
        /// The share of the lane that the densest column takes.
        const TALLEST: f32 = 0.85;
        let scale = &self.canvas.scale;
        let mut counts = Vec::new();
        for left in scale.columns(DENSITY_COLUMN) {
            let from = scale.chart_seconds_at(left);
            let to = scale.chart_seconds_at(left + DENSITY_COLUMN);
            counts.push(chart.hits.between(from, to).len());
        }
        let densest = counts.iter().copied().max().unwrap_or(0).max(4);
        let mut bars = self.canvas.bars();
        for (left, count) in scale.columns(DENSITY_COLUMN).zip(counts) {
            if count > 0 {
                let height = (count as f32 / densest as f32).sqrt() * lane.span() * TALLEST;
                let across = left..=left + DENSITY_COLUMN - 1.0;
                let down = lane.max - height..=lane.max;
                bars.add(across, down, ACCENT.gamma_multiply(0.75));
            }
        }
        self.canvas.paint(bars);
    }

    fn band(&self, ui: &Ui, spans: &[Span<ChartTime>], top: f32, color: Color32, name: String) {
        let mut edge = self.canvas.bars();
        edge.add(self.canvas.rect.x_range(), Rangef::point(top), BORDER);
        self.canvas.paint(edge);
        self.fill_spans(spans, top, color);
        let caption_color = if spans.is_empty() { FAINT } else { color };
        self.gutter
            .caption(ui, top + BAND_HEIGHT / 2.0, name, caption_color);
    }

    /// It is bright where a change starts, and dim while one lasts.
    fn changes_band(&self, ui: &Ui, comparison: &Comparison, top: f32) {
        let mut starts = &[][..];
        if let Some(changes) = &comparison.changes {
            self.fill_spans(&changes.band, top, DIFFERENCE.gamma_multiply(0.3));
            starts = &changes.starts;
        }
        self.band(ui, starts, top, DIFFERENCE, tr!("band-changes"));
    }

    /// Spans that fall on what is painted already are skipped, so thousands cost no more than few.
    fn fill_spans(&self, spans: &[Span<ChartTime>], top: f32, color: Color32) {
        const MIN_WIDTH: f32 = 2.0;
        let mut bars = self.canvas.bars();
        let mut unpainted = spans;
        while let Some((span, rest)) = unpainted.split_first() {
            let left = self.x_of_finding(span.from);
            let right = self.x_of_finding(span.to).max(left + MIN_WIDTH);
            bars.add(left..=right, top + 2.0..=top + BAND_HEIGHT - 0.5, color);
            let covered = rest.partition_point(|span| self.x_of_finding(span.to) <= right);
            unpainted = &rest[covered..];
        }
        self.canvas.paint(bars);
    }

    /// The times that count as being under the mouse at `x`.
    fn span_near(&self, x: f32) -> Span<ChartTime> {
        /// In points. A short span is a mere sliver.
        const REACH: f32 = 3.0;
        let time_at = |x| ChartTime(self.findings_scale.chart_seconds_at(x));
        Span::new(time_at(x - REACH), time_at(x + REACH))
    }

    /// Says what lies in the band of changes at `x`.
    fn list_changes(&self, ui: &mut Ui, comparison: &Comparison, x: f32) {
        let Some(list) = &comparison.changes else {
            return;
        };
        let changes = list.during(self.span_near(x));
        // Those that started last are the nearest.
        for change in &changes[changes.len().saturating_sub(MAX_LISTED)..] {
            ui.label(change.message.to_string());
        }
        count_unlisted(ui, changes.len());
    }

    /// Says what lies in Phira's band at `x`.
    fn list_differences(&self, ui: &mut Ui, session: &Session, x: f32) {
        let (Some(package), Some(findings)) = (session.document.package(), &session.findings.index)
        else {
            return;
        };
        let differences = findings.differences_during(self.span_near(x));
        for finding in differences.iter().take(MAX_LISTED) {
            let place = location(package, finding).join(" · ");
            ui.label(RichText::new(place).small().color(DIFFERENCE));
            ui.label(finding.sentence().to_string());
        }
        count_unlisted(ui, differences.len());
    }

    /// A triangle for each finding of that level, unless it would lie on the one before.
    fn markers(&self, stops: &[Stop], level: Level) {
        const MIN_GAP: f32 = 3.0;
        let mut unmarked = stops;
        while let Some(index) = unmarked.iter().position(|stop| stop.level == level) {
            let x = self.x_of_finding(unmarked[index].time);
            let rest = &unmarked[index + 1..];
            let covered = rest.partition_point(|stop| self.x_of_finding(stop.time) < x + MIN_GAP);
            unmarked = &rest[covered..];
            let corners = [vec2(-4.0, 0.0), vec2(4.0, 0.0), vec2(0.0, 7.0)];
            let triangle = corners
                .map(|corner| pos2(x, self.canvas.rect.top()) + corner)
                .to_vec();
            self.canvas.painter.add(Shape::convex_polygon(
                triangle,
                level_color(level),
                Stroke::NONE,
            ));
        }
    }
}
