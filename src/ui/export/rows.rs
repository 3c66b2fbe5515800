//! The export dialog's rows. Each is a name and a control in a grid.

use egui::{Align, Atom, Button, DragValue, Layout, Response, TextEdit, Ui, vec2};

use crate::draw::aspect_name;
use crate::output::{Encoder, FRAME_RATES, Quality, VideoFormat};
use crate::session::{
    Action, ExportAction, ExportChoices, ExportForm, ExportRange, Session, VIDEO_SIDES,
};
use crate::time::MusicTime;
use crate::ui::menus::{arrow, drop_down_from, menu_item};
use crate::ui::segmented::{segment, segmented};
use crate::ui::settings::{skin_choices, skin_name, volume_row};
use crate::ui::stage_controls::{rules_switch, versions_switch};
use crate::ui::widgets::{faint, number, style_menu, with_description};
use crate::{timecode, tr};

// These are in points.
pub const CONTROL_WIDTH: f32 = 280.0;
const CONTROL_HEIGHT: f32 = 26.0;
const NUMBER_WIDTH: f32 = 68.0;

fn row(ui: &mut Ui, name: String, control: impl FnOnce(&mut Ui)) {
    ui.label(name);
    let size = vec2(CONTROL_WIDTH, CONTROL_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), control);
    ui.end_row();
}

/// The width of each segment of a switch that fills a row.
fn segment_width(count: usize) -> f32 {
    /// In points.
    const FRAME: f32 = 4.0;
    (CONTROL_WIDTH - FRAME) / count as f32
}

/// A switch with a name for each value.
fn switch<T: Copy + PartialEq>(ui: &mut Ui, chosen: &mut T, values: &[(T, String)]) {
    segmented(ui, segment_width(values.len()), values.len(), |ui| {
        for (value, name) in values {
            if segment(ui, chosen == value, name.clone()).clicked() {
                *chosen = *value;
            }
        }
    });
}

fn menu(ui: &mut Ui, text: String, contents: impl FnOnce(&mut Ui)) {
    let size = vec2(CONTROL_WIDTH, CONTROL_HEIGHT);
    let button = Button::new((text, Atom::grow(), arrow())).min_size(size);
    drop_down_from(ui, button.truncate(), contents);
}

fn text_field(ui: &mut Ui, text: &mut String, hint: &str, width: f32) -> Response {
    let field = TextEdit::singleline(text)
        .hint_text(hint)
        .margin(vec2(6.0, 4.0))
        .align(egui::Align2::LEFT_CENTER);
    ui.add_sized([width, CONTROL_HEIGHT], field)
}

/// A typed time, and a button that sets it to the playhead's. Returns whether it has changed.
fn time_field(ui: &mut Ui, text: &mut String, hint: &str, playhead: MusicTime) -> bool {
    // These are in points.
    const FIELD_WIDTH: f32 = 81.0;
    const BUTTON_WIDTH: f32 = 46.0;
    let field = text_field(ui, text, hint, FIELD_WIDTH).on_hover_text(tr!("go-to-hint"));
    let button = Button::new(tr!("export-range-now"));
    let now = ui.add_sized([BUTTON_WIDTH, CONTROL_HEIGHT], button);
    if now.on_hover_text(tr!("export-range-now-tip")).clicked() {
        *text = timecode::clock(playhead);
        return true;
    }
    field.changed()
}

pub fn range(ui: &mut Ui, session: &Session, range: &mut ExportRange) {
    let [mut from, mut to] = match (&*range, session.export_span()) {
        (ExportRange::Typed { from, to }, _) => [from.clone(), to.clone()],
        (_, Ok(span)) => [span.from, span.to].map(timecode::clock),
        (_, Err(_)) => Default::default(),
    };
    let was_typed = matches!(range, ExportRange::Typed { .. });
    let has_loop = session.playback.looping().span().is_some();
    let is_loop = has_loop && *range == ExportRange::Loop;
    let mut is_now_typed = false;
    row(ui, tr!("export-range"), |ui| {
        segmented(ui, segment_width(3), 3, |ui| {
            if segment(ui, !is_loop && !was_typed, tr!("export-range-whole")).clicked() {
                *range = ExportRange::Whole;
            }
            let looped = ui.add_enabled_ui(has_loop, |ui| {
                segment(ui, is_loop, tr!("export-range-loop"))
            });
            if looped
                .inner
                .on_disabled_hover_text(tr!("export-no-loop"))
                .clicked()
            {
                *range = ExportRange::Loop;
            }
            is_now_typed = segment(ui, was_typed, tr!("export-range-typed")).clicked();
        });
    });
    row(ui, String::new(), |ui| {
        let playhead = session.playback.position();
        ui.spacing_mut().item_spacing.x = 2.0;
        is_now_typed |= time_field(ui, &mut from, &tr!("export-range-start"), playhead);
        ui.add_sized([16.0, CONTROL_HEIGHT], egui::Label::new(faint("→")));
        is_now_typed |= time_field(ui, &mut to, &tr!("export-range-end"), playhead);
    });
    if is_now_typed {
        *range = ExportRange::Typed { from, to };
    }
}

/// These are the window's own controls, since a clip shows what the window does.
pub fn look(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    row(ui, tr!("export-rules"), |ui| {
        rules_switch(ui, session, segment_width(3), actions);
    });
    if session.comparison.is_some() {
        row(ui, tr!("export-versions"), |ui| {
            versions_switch(ui, session, segment_width(3), actions);
        });
    }
    let options = &session.view.options;
    let switches = [
        (
            options.xray,
            tr!("button-xray"),
            tr!("xray-tip"),
            Action::ToggleXray,
        ),
        (
            options.hud,
            "HUD".to_owned(),
            tr!("hud-tip"),
            Action::ToggleHud,
        ),
        (
            options.shader_effects,
            tr!("key-effects"),
            tr!("effects-tip"),
            Action::ToggleEffects,
        ),
    ];
    row(ui, tr!("export-show"), |ui| {
        ui.spacing_mut().item_spacing.x = 16.0;
        for (mut is_on, name, tip, action) in switches {
            if with_description(ui.checkbox(&mut is_on, name), tip, "").clicked() {
                actions.push(action);
            }
        }
    });
    row(ui, tr!("setting-skin"), |ui| {
        menu(
            ui,
            skin_name(session).unwrap_or_else(|| tr!("skin-built-in")),
            |ui| {
                skin_choices(ui, session, actions);
            },
        );
    });
}

pub fn volumes(ui: &mut Ui, choices: &mut ExportChoices) {
    /// In points. The rest of the row is for the percentage.
    const SLIDER_WIDTH: f32 = 232.0;
    ui.spacing_mut().slider_width = SLIDER_WIDTH;
    if !choices.video.format.has_sound() {
        ui.disable();
    }
    volume_row(ui, tr!("setting-music"), &mut choices.volumes.music);
    volume_row(ui, tr!("setting-hits"), &mut choices.volumes.hits);
}

/// What a file of that format holds.
pub fn format_contents(format: VideoFormat) -> String {
    match format {
        VideoFormat::Mp4 => "H.264 + AAC".to_owned(),
        VideoFormat::WebM => "VP9 + Opus".to_owned(),
        VideoFormat::Gif => tr!("export-gif-contents"),
    }
}

pub fn video(ui: &mut Ui, session: &Session, choices: &mut ExportChoices) {
    let video = &mut choices.video;
    row(ui, tr!("export-format"), |ui| {
        let formats = [
            (VideoFormat::Mp4, "MP4".to_owned()),
            (VideoFormat::WebM, "WebM".to_owned()),
            (VideoFormat::Gif, "GIF".to_owned()),
        ];
        switch(ui, &mut video.format, &formats);
    });
    row(ui, tr!("export-size"), |ui| {
        let size = [NUMBER_WIDTH, CONTROL_HEIGHT];
        let side = |side| DragValue::new(side).range(VIDEO_SIDES).speed(2);
        ui.add_sized(size, side(&mut video.size.x));
        ui.label(faint("×"));
        ui.add_sized(size, side(&mut video.size.y));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(faint(tr!("export-rate-unit")));
            let rate = DragValue::new(&mut video.frames_per_second).range(FRAME_RATES);
            let rate = rate.custom_formatter(|rate, _| number(rate));
            ui.add_sized([56.0, CONTROL_HEIGHT], rate);
        });
    });
    row(ui, tr!("export-stage"), |ui| {
        stage_shape(ui, session, &mut choices.fills_frame);
    });
    row(ui, tr!("export-quality"), |ui| {
        let qualities = [
            (Quality::LOW, tr!("quality-low")),
            (Quality::MEDIUM, tr!("quality-medium")),
            (Quality::HIGH, tr!("quality-high")),
            (Quality::BEST, tr!("quality-best")),
        ];
        switch(ui, &mut video.quality, &qualities);
    });
    row(ui, tr!("export-encoder"), |ui| {
        if video.format.has_encoders() {
            encoder_menu(ui, &mut video.encoder);
        } else {
            ui.disable();
            menu(ui, tr!("encoder-only-mp4"), |_| {});
        }
    });
}

fn stage_shape(ui: &mut Ui, session: &Session, fills_frame: &mut bool) {
    let arrangement = session.view.arrangement;
    if arrangement.is_pair() {
        ui.label(faint(tr!("export-stages-keep-shape")));
        return;
    }
    let aspect = aspect_name(session.aspect(arrangement.adjustable()));
    let shapes = [
        (true, tr!("export-stage-fills")),
        (false, tr!("export-stage-keeps", aspect = aspect)),
    ];
    switch(ui, fills_frame, &shapes);
}

fn encoder_title(encoder: Encoder) -> String {
    match encoder {
        Encoder::X264 => tr!("encoder-x264"),
        Encoder::Auto => tr!("encoder-auto"),
        Encoder::Nvenc => "NVIDIA NVENC".to_owned(),
        Encoder::Qsv => "Intel Quick Sync".to_owned(),
        Encoder::Amf => "AMD AMF".to_owned(),
        Encoder::VideoToolbox => "Apple VideoToolbox".to_owned(),
    }
}

fn encoder_menu(ui: &mut Ui, chosen: &mut Encoder) {
    /// In points. With its margins, the menu is as wide as its button.
    const MENU_WIDTH: f32 = CONTROL_WIDTH - 14.0;
    menu(ui, encoder_title(*chosen), |ui| {
        style_menu(ui, MENU_WIDTH);
        for &encoder in [Encoder::X264, Encoder::Auto]
            .iter()
            .chain(Encoder::hardware())
        {
            if menu_item(
                ui,
                encoder == *chosen,
                encoder_title(encoder),
                String::new(),
            )
            .clicked()
            {
                *chosen = encoder;
            }
        }
    });
}

pub fn destination(
    ui: &mut Ui,
    session: &Session,
    form: &mut ExportForm,
    actions: &mut Vec<Action>,
) {
    /// In points. It is what stands after each field.
    const AFTER_WIDTH: f32 = 78.0;
    let field_width = CONTROL_WIDTH - AFTER_WIDTH - ui.spacing().item_spacing.x;
    row(ui, tr!("export-folder"), |ui| {
        let mut folder = session.export.folder().to_string_lossy().into_owned();
        if text_field(ui, &mut folder, "", field_width).changed() {
            form.choices.folder = Some(folder.into());
        }
        let browse = Button::new(tr!("export-browse"));
        if ui
            .add_sized([AFTER_WIDTH, CONTROL_HEIGHT], browse)
            .clicked()
        {
            actions.push(Action::Export(ExportAction::AskForFolder));
        }
    });
    row(ui, tr!("export-name"), |ui| {
        let from = session
            .export_span()
            .map_or(MusicTime::ZERO, |span| span.from);
        text_field(
            ui,
            &mut form.name,
            &session.suggested_clip_stem(from),
            field_width,
        );
        ui.label(faint(format!(".{}", form.choices.video.format.extension())));
    });
}
