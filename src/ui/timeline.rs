//! The whole chart at a glance, which the mouse scrubs.

use egui::epaint::RectShape;
use egui::{
    Align2, Color32, FontId, Painter, Rangef, Rect, RichText, Sense, Shape, Stroke, Ui, pos2, vec2,
};

use super::theme::{
    ACCENT, BORDER, DIFFERENCE, FAINT, INSET, NEGATIVE_ALPHA, NEGATIVE_SPEED, level_color,
};
use super::widgets::{TOOLTIP_WIDTH, faint};
use crate::chart::Chart;
use crate::check::location;
use crate::report::Level;
use crate::session::{Action, Comparison, Document, Loop, Session, Stop};
use crate::time::{ChartTime, MusicTime, Offset, Span};
use crate::{timecode, tr};

// These are in points.
const BAND_HEIGHT: f32 = 12.0;
const WAVEFORM_COLUMN: f32 = 2.0;
const DENSITY_COLUMN: f32 = 4.0;
/// The room on the right for the length and the bands' names.
const CAPTION_WIDTH: f32 = 86.0;

/// A tooltip says this much of what lies in a band.
const MAX_LISTED: usize = 3;

const WAVEFORM_COLOR: Color32 = Color32::from_rgb(58, 64, 86);

pub fn show(ui: &mut Ui, session: &Session, chart: &Chart, actions: &mut Vec<Action>) {
    let Some(rpe_chart) = session.document.chart() else {
        return;
    };
    let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
    let timeline = Timeline {
        painter,
        rect: response
            .rect
            .with_max_x(response.rect.right() - CAPTION_WIDTH),
        end: session.document.end().max(MusicTime(1e-3)),
        offset: session.offset(),
        findings_offset: session.playback.offset(rpe_chart),
    };
    timeline.paint(session, chart);

    if let Some(pointer) = response.interact_pointer_pos() {
        let target = timeline.time_at(pointer.x);
        if (target - session.playback.position()).abs() > 1e-9 {
            actions.push(Action::Scrub(target));
        }
    }
    let was_held = session.playback.is_scrubbing() || response.clicked();
    if was_held && !response.is_pointer_button_down_on() {
        actions.push(Action::EndScrub);
    } else if let Some(pointer) = response.hover_pos() {
        let time = timeline.time_at(pointer.x);
        timeline.cursor(time, Stroke::new(1.0, FAINT));
        let beat = chart.tempo.beat(timeline.offset.chart_time(time).seconds());
        let beat = tr!("at-beat", beat = timecode::beat(beat));
        response.on_hover_ui_at_pointer(|ui| {
            ui.set_max_width(TOOLTIP_WIDTH);
            ui.label(format!("{}   {beat}", timecode::clock(time)));
            if pointer.y < timeline.rect.bottom() - BAND_HEIGHT {
                return;
            }
            match session.shown_comparison() {
                Some(comparison) => timeline.list_changes(ui, comparison, pointer.x),
                None => timeline.list_differences(ui, session, pointer.x),
            }
        });
    }
}

fn count_unlisted(ui: &mut Ui, total: usize) {
    if total > MAX_LISTED {
        ui.label(faint(tr!("marks-more", count = total - MAX_LISTED)));
    }
}

struct Timeline {
    painter: Painter,
    rect: Rect,
    end: MusicTime,
    offset: Offset,
    /// The findings and the changes are timed by RPE's chart, whatever is shown.
    findings_offset: Offset,
}

impl Timeline {
    fn x_of(&self, time: MusicTime) -> f32 {
        let share = (time.seconds() / self.end.seconds()).clamp(0.0, 1.0);
        self.rect.left() + self.rect.width() * share as f32
    }

    fn x_of_finding(&self, time: ChartTime) -> f32 {
        self.x_of(self.findings_offset.music_time(time))
    }

    fn time_at(&self, x: f32) -> MusicTime {
        let share = f64::from((x - self.rect.left()) / self.rect.width().max(1.0));
        MusicTime(self.end.seconds() * share.clamp(0.0, 1.0))
    }

    /// The left edges of the columns of that width that fit.
    fn columns(&self, width: f32) -> impl Iterator<Item = f32> {
        let count = (self.rect.width() / width) as usize;
        (0..count).map(move |column| self.rect.left() + column as f32 * width)
    }

    fn fill(&self, across: impl Into<Rangef>, down: impl Into<Rangef>, color: Color32) {
        let shape = RectShape::filled(Rect::from_x_y_ranges(across, down), 0, color);
        self.painter.add(shape.with_round_to_pixels(true));
    }

    fn cursor(&self, time: MusicTime, stroke: Stroke) {
        self.painter
            .vline(self.x_of(time), self.rect.y_range(), stroke);
    }

    fn paint(&self, session: &Session, chart: &Chart) {
        let rect = self.rect;
        let bands_top = rect.bottom() - 3.0 * BAND_HEIGHT;
        self.painter.rect_filled(rect, 5, INSET);
        let overview = Rangef::new(rect.top() + 3.0, bands_top - 1.0);
        self.waveform(&session.document, overview);
        self.density(chart, overview);
        self.caption(
            rect.top().midpoint(bands_top),
            timecode::clock(self.end),
            FAINT,
        );

        let findings = session.findings.index.as_deref();
        let alpha = findings.map_or(&[][..], |findings| &findings.alpha_band);
        let speed = findings.map_or(&[][..], |findings| &findings.speed_band);
        let phira = findings.map_or(&[][..], |findings| &findings.phira_band);
        self.band(alpha, bands_top, NEGATIVE_ALPHA, tr!("band-alpha"));
        self.band(
            speed,
            bands_top + BAND_HEIGHT,
            NEGATIVE_SPEED,
            tr!("band-speed"),
        );
        // The last band has the colour of the marks, and is about whatever they are.
        let last_top = bands_top + 2.0 * BAND_HEIGHT;
        match session.shown_comparison() {
            Some(comparison) => self.changes_band(comparison, last_top),
            None => self.band(phira, last_top, DIFFERENCE, tr!("band-phira")),
        }
        if let Some(findings) = findings {
            self.markers(&findings.stops, Level::Warning);
            self.markers(&findings.stops, Level::Error);
        }

        match session.playback.looping() {
            Loop::Off => {}
            Loop::Started(start) => self.loop_region(Span::new(start, start)),
            Loop::On(span) => self.loop_region(span),
        }
        // The playhead stays whole at either end.
        let leftmost = rect.left() + 1.0;
        let rightmost = (rect.right() - 1.0).max(leftmost);
        let playhead = self
            .x_of(session.playback.position())
            .clamp(leftmost, rightmost);
        self.painter
            .vline(playhead, rect.y_range(), Stroke::new(2.0, Color32::WHITE));
    }

    fn waveform(&self, document: &Document, lane: Rangef) {
        let Some(song) = &document.soundtrack.song else {
            return;
        };
        let levels = &document.waveform;
        let index_at =
            |x| (self.time_at(x).seconds() / song.seconds() * levels.len() as f64) as usize;
        for left in self.columns(WAVEFORM_COLUMN) {
            let first = index_at(left);
            let count = (index_at(left + WAVEFORM_COLUMN) - first).max(1);
            let loudest = levels
                .iter()
                .skip(first)
                .take(count)
                .copied()
                .fold(0.0, f32::max);
            let half = loudest * lane.span() / 2.0;
            let down = lane.center() - half..=lane.center() + half;
            self.fill(left..=left + WAVEFORM_COLUMN, down, WAVEFORM_COLOR);
        }
    }

    /// A bar for the number of notes in each column.
    fn density(&self, chart: &Chart, lane: Rangef) {
        /// The share of the lane that the densest column takes.
        const TALLEST: f32 = 0.62;
        let chart_seconds_at = |x| self.offset.chart_time(self.time_at(x)).seconds();
        let mut counts = Vec::new();
        for left in self.columns(DENSITY_COLUMN) {
            let from = chart_seconds_at(left);
            counts.push(
                chart
                    .hits
                    .between(from, chart_seconds_at(left + DENSITY_COLUMN))
                    .len(),
            );
        }
        let densest = counts.iter().copied().max().unwrap_or(0).max(4);
        for (left, count) in self.columns(DENSITY_COLUMN).zip(counts) {
            if count > 0 {
                let height = (count as f32 / densest as f32).sqrt() * lane.span() * TALLEST;
                let across = left..=left + DENSITY_COLUMN - 1.0;
                self.fill(
                    across,
                    lane.max - height..=lane.max,
                    ACCENT.gamma_multiply(0.75),
                );
            }
        }
    }

    fn band(&self, spans: &[Span<ChartTime>], top: f32, color: Color32, name: String) {
        self.painter
            .hline(self.rect.x_range(), top, Stroke::new(1.0, BORDER));
        self.fill_spans(spans, top, color);
        let caption_color = if spans.is_empty() { FAINT } else { color };
        self.caption(top + BAND_HEIGHT / 2.0, name, caption_color);
    }

    /// It is bright where a change starts, and dim while one lasts.
    fn changes_band(&self, comparison: &Comparison, top: f32) {
        let mut starts = &[][..];
        if let Some(changes) = &comparison.changes {
            self.fill_spans(&changes.band, top, DIFFERENCE.gamma_multiply(0.3));
            starts = &changes.starts;
        }
        self.band(starts, top, DIFFERENCE, tr!("band-changes"));
    }

    /// Spans that fall on what is painted already are skipped, so thousands cost no more than few.
    fn fill_spans(&self, spans: &[Span<ChartTime>], top: f32, color: Color32) {
        const MIN_WIDTH: f32 = 2.0;
        let mut unpainted = spans;
        while let Some((span, rest)) = unpainted.split_first() {
            let left = self.x_of_finding(span.from);
            let right = self.x_of_finding(span.to).max(left + MIN_WIDTH);
            self.fill(left..=right, top + 2.0..=top + BAND_HEIGHT - 1.0, color);
            let covered = rest.partition_point(|span| self.x_of_finding(span.to) <= right);
            unpainted = &rest[covered..];
        }
    }

    /// The times that count as being under the mouse at `x`.
    fn span_near(&self, x: f32) -> Span<ChartTime> {
        /// In points. A short span is a mere sliver.
        const REACH: f32 = 3.0;
        let time_at = |x| self.findings_offset.chart_time(self.time_at(x));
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

    fn caption(&self, middle: f32, text: String, color: Color32) {
        let position = pos2(self.rect.right() + 8.0, middle);
        self.painter.text(
            position,
            Align2::LEFT_CENTER,
            text,
            FontId::proportional(10.5),
            color,
        );
    }

    /// A triangle for each finding of that level, unless it would lie on the one before.
    fn markers(&self, stops: &[Stop], level: Level) {
        const MIN_GAP: f32 = 3.0;
        let mut previous_x = f32::NEG_INFINITY;
        for stop in stops {
            let x = self.x_of_finding(stop.time);
            if stop.level != level || x < previous_x + MIN_GAP {
                continue;
            }
            let corners = [vec2(-4.0, 0.0), vec2(4.0, 0.0), vec2(0.0, 7.0)];
            let triangle = corners
                .map(|corner| pos2(x, self.rect.top()) + corner)
                .to_vec();
            self.painter.add(Shape::convex_polygon(
                triangle,
                level_color(level),
                Stroke::NONE,
            ));
            previous_x = x;
        }
    }

    fn loop_region(&self, span: Span<MusicTime>) {
        let across = self.x_of(span.from)..=self.x_of(span.to);
        self.fill(across, self.rect.y_range(), ACCENT.gamma_multiply(0.2));
        self.cursor(span.from, Stroke::new(1.5, ACCENT));
        self.cursor(span.to, Stroke::new(1.5, ACCENT));
    }
}
