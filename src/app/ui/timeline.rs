//! The bar under the stage: the transport, and the whole chart at a glance.

use egui::{
    Align, Align2, Color32, FontId, Label, Layout, Painter, Rangef, Rect, RichText, Sense, Shape,
    Stroke, Ui, pos2, vec2,
};

use super::theme::{
    ACCENT, FAINT, NEGATIVE_ALPHA, NEGATIVE_SPEED, RULE, TEXT, WELL, faint, level_color,
};
use super::toolbar::key_button;
use crate::app::actions::{Action, Direction};
use crate::app::player::{Looping, Player};
use crate::app::survey::Survey;
use crate::chart::Chart;
use crate::report::{Level, short_number};
use crate::{timecode, tr};

const BAND_HEIGHT: f32 = 12.0;
const COLUMN: f32 = 2.0;
/// To the right of the strip, for the length and the bands' names.
const GUTTER: f32 = 86.0;

pub fn show(ui: &mut Ui, player: &Player, actions: &mut Vec<Action>) {
    let Some(package) = player.package() else {
        return;
    };
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 24.0),
        Layout::left_to_right(Align::Center),
        |ui| {
            transport(ui, player, &package.chart, actions);
        },
    );
    let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
    let rect = response.rect.with_max_x(response.rect.right() - GUTTER);
    let strip = Strip {
        painter,
        rect,
        duration: player.duration().max(1e-3),
        offset: player.offset(),
    };
    strip.paint(player, &package.chart);

    if let Some(pointer) = response.interact_pointer_pos() {
        let target = strip.music_time(pointer.x);
        if (target - player.transport.position()).abs() > 1e-9 {
            actions.push(Action::Scrub(Some(target)));
        }
    }
    if !response.is_pointer_button_down_on()
        && (player.resumes_after_scrub.is_some() || response.clicked())
    {
        actions.push(Action::Scrub(None));
    } else if let Some(pointer) = response.hover_pos() {
        let time = strip.music_time(pointer.x);
        let beat = tr!(
            "at-beat",
            beat = timecode::beat(package.chart.tempo.beat(time - strip.offset))
        );
        strip.painter.vline(
            strip.x_of(time),
            strip.rect.y_range(),
            Stroke::new(1.0, FAINT),
        );
        response.on_hover_text_at_pointer(format!("{}   {beat}", timecode::clock(time)));
    }
}

fn play_button(ui: &mut Ui, is_playing: bool, actions: &mut Vec<Action>) {
    let (rect, response) = ui.allocate_exact_size(vec2(28.0, 24.0), Sense::CLICK);
    let centre = rect.center();
    ui.painter()
        .rect_filled(rect, 6, ui.style().interact(&response).bg_fill);
    if is_playing {
        for side in [-3.0, 3.0] {
            ui.painter().rect_filled(
                Rect::from_center_size(centre + vec2(side, 0.0), vec2(3.5, 12.0)),
                1,
                TEXT,
            );
        }
    } else {
        let corners =
            [vec2(-4.0, -6.5), vec2(6.5, 0.0), vec2(-4.0, 6.5)].map(|corner| centre + corner);
        ui.painter()
            .add(Shape::convex_polygon(corners.to_vec(), TEXT, Stroke::NONE));
    }
    actions.extend(
        response
            .on_hover_text(tr!("key-is", key = "Space"))
            .clicked()
            .then_some(Action::TogglePlay),
    );
}

/// In a slot of fixed width, so that its neighbours stand still.
fn readout(ui: &mut Ui, width: f32, text: RichText) {
    ui.allocate_ui_with_layout(
        vec2(width, 24.0),
        Layout::left_to_right(Align::Center),
        |ui| {
            ui.set_min_width(width);
            ui.add(Label::new(text).extend());
        },
    );
}

fn transport(ui: &mut Ui, player: &Player, chart: &Chart, actions: &mut Vec<Action>) {
    let (time, rate) = (player.chart_time(), player.transport.cue().rate);
    play_button(ui, player.is_playing(), actions);
    readout(
        ui,
        76.0,
        RichText::new(timecode::clock(player.transport.position()))
            .monospace()
            .size(15.0)
            .color(Color32::WHITE),
    );
    readout(
        ui,
        108.0,
        RichText::new(tr!(
            "at-beat",
            beat = timecode::beat(chart.tempo.beat(time))
        )),
    );
    if ui.available_width() < 380.0 {
        return;
    }
    readout(
        ui,
        68.0,
        faint(format!(
            "{} BPM",
            short_number((chart.tempo.bpm(time) * 10.0).round() / 10.0)
        )),
    );
    ui.spacing_mut().item_spacing.x = 2.0;
    key_button(
        ui,
        tr!("grid-division", division = u32::from(player.division)),
        false,
        "1 … 8",
        Action::SetDivision(player.division % 8 + 1),
        actions,
    );
    let next_rate = if rate == 1.0 {
        Action::StepRate(Direction::Back)
    } else {
        Action::ResetRate
    };
    key_button(
        ui,
        format!("{rate}×"),
        rate != 1.0,
        "[  ]  Backspace",
        next_rate,
        actions,
    );
    let looping = match player.looping {
        Looping::Off => tr!("loop-off"),
        Looping::Started(_) => tr!("loop-started"),
        Looping::On(..) => tr!("loop-on"),
    };
    key_button(
        ui,
        looping,
        player.looping != Looping::Off,
        "L",
        Action::CycleLoop,
        actions,
    );
    if player.looping.range().is_some() {
        key_button(
            ui,
            tr!("button-clip"),
            false,
            "V",
            Action::ExportLoop,
            actions,
        );
    }
    if player.zoom != 1.0 {
        key_button(
            ui,
            tr!("zoom-level", percent = player.zoom * 100.0),
            true,
            "-  =  0",
            Action::ResetZoom,
            actions,
        );
    }
    if player.offset_trial_ms != 0 {
        let undo = if player.offset_trial_ms > 0 {
            Direction::Back
        } else {
            Direction::Forward
        };
        key_button(
            ui,
            tr!(
                "offset-chip",
                change = format!("{:+}", player.offset_trial_ms)
            ),
            true,
            ";  '",
            Action::StepOffset(undo),
            actions,
        );
    }
    if player.layers.solo.is_some() || !player.layers.hidden_lines.is_empty() {
        actions.extend(
            ui.selectable_label(true, tr!("show-all-lines"))
                .clicked()
                .then_some(Action::ShowAllLines),
        );
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        key_button(
            ui,
            tr!("button-mute"),
            player.preferences.muted,
            "M",
            Action::ToggleMute,
            actions,
        );
        let troubles: Vec<String> = player
            .song_trouble
            .iter()
            .chain(&player.sound_trouble)
            .map(ToString::to_string)
            .collect();
        ui.add(
            Label::new(
                RichText::new(troubles.join("  "))
                    .small()
                    .color(level_color(Level::Warning)),
            )
            .truncate(),
        );
    });
}

struct Strip {
    painter: Painter,
    rect: Rect,
    /// Music seconds.
    duration: f64,
    offset: f64,
}

impl Strip {
    fn x_of(&self, music_time: f64) -> f32 {
        self.rect.left() + self.rect.width() * (music_time / self.duration).clamp(0.0, 1.0) as f32
    }

    fn music_time(&self, x: f32) -> f64 {
        self.duration
            * f64::from((x - self.rect.left()) / self.rect.width().max(1.0)).clamp(0.0, 1.0)
    }

    fn fill(&self, across: impl Into<Rangef>, down: impl Into<Rangef>, color: Color32) {
        self.painter.add(
            egui::epaint::RectShape::filled(Rect::from_x_y_ranges(across, down), 0, color)
                .with_round_to_pixels(true),
        );
    }

    fn paint(&self, player: &Player, chart: &Chart) {
        let rect = self.rect;
        let bands_top = rect.bottom() - 2.0 * BAND_HEIGHT;
        self.painter.rect_filled(rect, 5, WELL);
        self.overview(
            player,
            chart,
            Rangef::new(rect.top() + 3.0, bands_top - 1.0),
        );
        self.caption(
            rect.top().midpoint(bands_top),
            timecode::clock(self.duration),
            FAINT,
        );
        let survey = player.survey.as_deref();
        let lanes = [
            (
                survey.map(|s| &s.alpha_band),
                NEGATIVE_ALPHA,
                tr!("band-alpha"),
            ),
            (
                survey.map(|s| &s.speed_band),
                NEGATIVE_SPEED,
                tr!("band-speed"),
            ),
        ];
        for ((band, color, name), top) in
            lanes.into_iter().zip([bands_top, bands_top + BAND_HEIGHT])
        {
            self.band(band.map_or(&[], Vec::as_slice), top, color, name);
        }
        survey.into_iter().for_each(|survey| self.marks(survey));
        if let Looping::Started(from) | Looping::On(from, _) = player.looping {
            let to = player.looping.range().map_or(from, |range| range.1);
            self.fill(
                self.x_of(from)..=self.x_of(to),
                rect.y_range(),
                ACCENT.gamma_multiply(0.2),
            );
            for edge in [from, to] {
                self.painter
                    .vline(self.x_of(edge), rect.y_range(), Stroke::new(1.5, ACCENT));
            }
        }
        let playhead = self.x_of(player.transport.position()).clamp(
            rect.left() + 1.0,
            (rect.right() - 1.0).max(rect.left() + 1.0),
        );
        self.painter
            .vline(playhead, rect.y_range(), Stroke::new(2.0, Color32::WHITE));
    }

    /// The song's loudness, with the density of notes in front of it.
    fn overview(&self, player: &Player, chart: &Chart, lane: Rangef) {
        let columns = |width: f32| {
            (0..(self.rect.width() / width) as usize)
                .map(move |column| self.rect.left() + column as f32 * width)
        };
        if let Some(song) = &player.program.song {
            for left in columns(COLUMN) {
                let place = |x| {
                    (self.music_time(x) / song.seconds() * player.waveform.len() as f64) as usize
                };
                let levels = player
                    .waveform
                    .iter()
                    .skip(place(left))
                    .take((place(left + COLUMN) - place(left)).max(1));
                let half = levels.copied().fold(0.0, f32::max) * lane.span() / 2.0;
                self.fill(
                    left..=left + COLUMN,
                    lane.center() - half..=lane.center() + half,
                    Color32::from_rgb(58, 64, 86),
                );
            }
        }
        let count = |left: f32| {
            chart
                .hits
                .between(
                    self.music_time(left) - self.offset,
                    self.music_time(left + 2.0 * COLUMN) - self.offset,
                )
                .len()
        };
        let densest = columns(2.0 * COLUMN).map(count).max().unwrap_or(0).max(4);
        for (left, notes) in columns(2.0 * COLUMN)
            .map(|left| (left, count(left)))
            .filter(|&(_, notes)| notes > 0)
        {
            let height = (notes as f32 / densest as f32).sqrt() * lane.span() * 0.62;
            self.fill(
                left..=left + 2.0 * COLUMN - 1.0,
                lane.max - height..=lane.max,
                ACCENT.gamma_multiply(0.75),
            );
        }
    }

    fn band(&self, spans: &[(f64, f64)], top: f32, color: Color32, name: String) {
        self.painter
            .hline(self.rect.x_range(), top, Stroke::new(1.0, RULE));
        let mut painted_until = f32::NEG_INFINITY;
        for (from, to) in spans
            .iter()
            .map(|&(from, to)| (self.x_of(from + self.offset), self.x_of(to + self.offset)))
        {
            if to > painted_until {
                painted_until = to.max(from + 2.0);
                self.fill(
                    from..=painted_until,
                    top + 2.0..=top + BAND_HEIGHT - 1.0,
                    color,
                );
            }
        }
        self.caption(
            top + BAND_HEIGHT / 2.0,
            name,
            if spans.is_empty() { FAINT } else { color },
        );
    }

    fn caption(&self, middle: f32, text: String, color: Color32) {
        self.painter.text(
            pos2(self.rect.right() + 8.0, middle),
            Align2::LEFT_CENTER,
            text,
            FontId::proportional(10.5),
            color,
        );
    }

    /// A triangle for each error and warning.
    fn marks(&self, survey: &Survey) {
        for level in [Level::Warning, Level::Error] {
            let mut last_x = f32::NEG_INFINITY;
            for x in survey
                .stops
                .iter()
                .filter(|stop| stop.level == level)
                .map(|stop| self.x_of(stop.time + self.offset))
            {
                if x >= last_x + 3.0 {
                    let corners = [vec2(-4.0, 0.0), vec2(4.0, 0.0), vec2(0.0, 7.0)]
                        .map(|corner| pos2(x, self.rect.top()) + corner);
                    self.painter.add(Shape::convex_polygon(
                        corners.to_vec(),
                        level_color(level),
                        Stroke::NONE,
                    ));
                    last_x = x;
                }
            }
        }
    }
}
