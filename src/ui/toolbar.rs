//! The bar above the stage. What it has no room for goes into a menu at its end.

use egui::{Align, Button, Color32, Direction, Label, Layout, RichText, TextStyle, Ui, vec2};

use super::keys::key_name;
use super::menus::{ARROW_WIDTH, drop_down};
use super::stage_controls::{RULES_SEGMENT_WIDTH, RULES_SWITCH_WIDTH, aspect_menu, rules_switch};
use super::theme::{ACCENT, INSET, level_color};
use super::widgets::{ActionButton, describe_menu, faint, style_menu, with_description};
use super::{compare_menu, export_menu, open_menu, view_menu};
use crate::report::{Level, printable};
use crate::session::{Action, Session, SidePanel};
use crate::tr;

// These are in points.
const GAP: f32 = 5.0;
/// What a gap between two groups of controls adds.
const GROUP_GAP: f32 = 10.0;
/// The aspect's button keeps one width, so that the switch beside it stays under the mouse.
const ASPECT_WIDTH: f32 = 76.0;

/// What stands to the right of the title.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Control {
    Rules,
    Aspect,
    Xray,
    View,
    Compare,
    Export,
    Offset,
    Findings,
    Inspector,
    Help,
}

impl Control {
    const LEFT_TO_RIGHT: [Self; 10] = [
        Self::Rules,
        Self::Aspect,
        Self::Xray,
        Self::View,
        Self::Compare,
        Self::Export,
        Self::Offset,
        Self::Findings,
        Self::Inspector,
        Self::Help,
    ];
    /// The order in which they leave a bar that gets narrower.
    const FIRST_TO_FOLD: [Self; 10] = [
        Self::Help,
        Self::Offset,
        Self::Compare,
        Self::Export,
        Self::Aspect,
        Self::View,
        Self::Inspector,
        Self::Findings,
        Self::Xray,
        Self::Rules,
    ];

    fn gap_before(self) -> f32 {
        match self {
            Self::Rules | Self::Compare | Self::Findings | Self::Help => GROUP_GAP,
            _ => 0.0,
        }
    }

    /// `None` for a menu or a switch.
    fn button(self, session: &Session) -> Option<ActionButton> {
        let view = &session.view;
        let panel_button = |text: RichText, panel| {
            ActionButton::new(text, Action::TogglePanel(panel)).on(view.side_panel == Some(panel))
        };
        Some(match self {
            Self::Xray => ActionButton::new(tr!("button-xray"), Action::ToggleXray)
                .on(view.options.xray)
                .tip(tr!("xray-tip")),
            Self::Offset => panel_button(tr!("button-offset").into(), SidePanel::Offset)
                .tip(tr!("button-offset-tip")),
            Self::Findings => panel_button(findings_label(session), SidePanel::Findings)
                .tip(tr!("button-findings-tip")),
            Self::Inspector => panel_button(tr!("button-inspector").into(), SidePanel::Inspector)
                .tip(tr!("button-inspector-tip")),
            Self::Help => ActionButton::new(tr!("button-help"), Action::ToggleHelp)
                .on(view.shows_help)
                .tip(tr!("help-tip")),
            Self::Rules | Self::Aspect | Self::View | Self::Compare | Self::Export => return None,
        })
    }

    /// With the gap before it.
    fn width(self, ui: &Ui, session: &Session) -> f32 {
        let own = match self {
            Self::Rules => RULES_SWITCH_WIDTH,
            Self::Aspect => ASPECT_WIDTH,
            Self::View => menu_width(ui, &tr!("menu-view")),
            Self::Compare => menu_width(ui, &tr!("menu-compare")),
            Self::Export => menu_width(ui, &tr!("menu-export")),
            _ => self
                .button(session)
                .map_or(0.0, |button| button_width(ui, button.text())),
        };
        GAP + self.gap_before() + own
    }

    fn show(self, ui: &mut Ui, session: &Session, is_folded: bool, actions: &mut Vec<Action>) {
        let adjustable = session.view.arrangement.adjustable();
        let has_chart = session.document.loaded.is_some();
        match (self, self.button(session)) {
            (_, Some(button)) if is_folded => button.show_in_menu(ui, actions),
            (_, Some(button)) => button.show(ui, actions),
            (Self::Rules, _) => rules_switch(ui, session, RULES_SEGMENT_WIDTH, actions),
            (Self::Aspect, _) if is_folded => aspect_menu(ui, session, adjustable, actions),
            (Self::Aspect, _) => {
                let layout = Layout::centered_and_justified(Direction::LeftToRight);
                ui.allocate_ui_with_layout(vec2(ASPECT_WIDTH, 24.0), layout, |ui| {
                    aspect_menu(ui, session, adjustable, actions);
                });
            }
            (Self::View, _) => {
                let menu = drop_down(ui, tr!("menu-view"), |ui| {
                    view_menu::show(ui, session, actions)
                });
                describe_menu(menu, tr!("menu-view-tip"));
            }
            (Self::Compare, _) => {
                ui.add_enabled_ui(has_chart, |ui| compare_menu::show(ui, session, actions));
            }
            _ => {
                ui.add_enabled_ui(has_chart, |ui| {
                    let menu =
                        drop_down(ui, tr!("menu-export"), |ui| export_menu::show(ui, actions));
                    describe_menu(menu, tr!("menu-export-tip"));
                });
            }
        }
    }
}

pub fn show(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    ui.horizontal_centered(|ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        let menu = drop_down(ui, tr!("menu-open"), |ui| {
            open_menu::show(ui, session, actions)
        });
        describe_menu(menu, tr!("menu-open-tip"));
        let folded = folded_controls(ui, session);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if !folded.is_empty() {
                more_menu(ui, session, &folded, actions);
            }
            for control in Control::LEFT_TO_RIGHT.into_iter().rev() {
                if !folded.contains(&control) {
                    ui.push_id(control as u8, |ui| {
                        control.show(ui, session, false, actions)
                    });
                    ui.add_space(control.gap_before());
                }
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                title(ui, session, actions)
            });
        });
    });
}

/// The controls for which the rest of the bar has no room.
fn folded_controls(ui: &Ui, session: &Session) -> Vec<Control> {
    /// The title keeps this share of the room, up to that many points.
    const TITLE_SHARE: f32 = 0.18;
    const MAX_KEPT_FOR_TITLE: f32 = 140.0;
    let mut room = ui.available_width();
    room -= (room * TITLE_SHARE).min(MAX_KEPT_FOR_TITLE);
    let widths = Control::FIRST_TO_FOLD.map(|control| control.width(ui, session));
    let mut needed: f32 = widths.iter().sum();
    let mut folded = Vec::new();
    if needed > room {
        needed += GAP + menu_width(ui, &tr!("menu-more"));
    }
    for (control, width) in Control::FIRST_TO_FOLD.into_iter().zip(widths) {
        if needed <= room {
            break;
        }
        folded.push(control);
        needed -= width;
    }
    folded
}

fn more_menu(ui: &mut Ui, session: &Session, folded: &[Control], actions: &mut Vec<Action>) {
    let menu = drop_down(ui, tr!("menu-more"), |ui| {
        style_menu(ui, 180.0);
        for control in Control::LEFT_TO_RIGHT {
            if folded.contains(&control) {
                control.show(ui, session, true, actions);
            }
        }
    });
    describe_menu(menu, tr!("menu-more-tip"));
}

fn button_width(ui: &Ui, text: &str) -> f32 {
    let font = TextStyle::Button.resolve(ui.style());
    let galley = ui
        .painter()
        .layout_no_wrap(text.to_owned(), font, Color32::PLACEHOLDER);
    galley.size().x + 2.0 * ui.spacing().button_padding.x
}

fn menu_width(ui: &Ui, text: &str) -> f32 {
    button_width(ui, text) + ui.spacing().icon_spacing + ARROW_WIDTH
}

/// It counts the causes of errors and warnings, in the colour of the worst.
fn findings_label(session: &Session) -> RichText {
    let name = tr!("button-findings");
    let Some(index) = &session.findings.index else {
        return RichText::new(name);
    };
    let count = index.serious_causes;
    if count == 0 {
        return RichText::new(name);
    }
    let worst = if index.count(Level::Error) > 0 {
        Level::Error
    } else {
        Level::Warning
    };
    RichText::new(format!("{name} {count}")).color(level_color(worst))
}

/// Until one of the user's own charts is open, it says how to open one.
fn title(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    /// With less room than this, in points, there would only be an ellipsis.
    const MIN_WIDTH: f32 = 40.0;
    match session.title_and_level() {
        Some(title) if !session.document.is_tour() => {
            if ui.available_width() >= MIN_WIDTH {
                ui.add_space(4.0);
                ui.add(Label::new(printable(&title)).truncate());
            }
        }
        None if session.document.loading.is_some() => {}
        _ => invitation(ui, actions),
    }
}

/// Each part is left out if it does not fit whole.
fn invitation(ui: &mut Ui, actions: &mut Vec<Action>) {
    let text = tr!("open-invitation");
    if button_width(ui, &text) > ui.available_width() {
        return;
    }
    let response = ui.add(Button::new(RichText::new(text).color(INSET)).fill(ACCENT));
    if with_description(
        response,
        tr!("menu-file-tip"),
        &key_name(&Action::AskForFile),
    )
    .clicked()
    {
        actions.push(Action::AskForFile);
    }
    let hint = tr!("how-to-open");
    if button_width(ui, &hint) <= ui.available_width() {
        ui.label(faint(hint));
    }
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use super::*;
    use crate::package::{Loaded, Package, Source};
    use crate::session::{Input, LoadEvent, Settings, Start};
    use crate::ui::new_context;

    #[test]
    fn at_any_width_the_controls_stay_inside_the_bar_and_apart() {
        let now = Instant::now();
        let mut session = Session::new(Start::default(), Settings::default(), now);
        let tour = Loaded::new(Package::open(&Source::default()).unwrap());
        session.update(Input::Load(LoadEvent::Opened(tour)), now);
        let context = new_context();
        for width in (296..1400).step_by(12) {
            let bar = egui::Rect::from_min_size(egui::Pos2::ZERO, vec2(width as f32, 28.0));
            let input = egui::RawInput {
                screen_rect: Some(bar),
                ..Default::default()
            };
            let mut buttons = Vec::new();
            let mut output = context.run_ui(input, |ui| {
                show(ui, &session, &mut Vec::new());
                buttons = context.viewport(|viewport| {
                    let widgets = viewport.this_pass.widgets.get_layer(ui.layer_id());
                    let clickable = widgets.filter(|widget| widget.sense.senses_click());
                    clickable.map(|widget| widget.rect).collect()
                });
            });
            output.textures_delta.clear();
            buttons.sort_by(|a: &egui::Rect, b| a.left().total_cmp(&b.left()));
            assert!(buttons.len() >= 2, "{width}");
            assert!(
                buttons[0].left() >= 0.0 && buttons[buttons.len() - 1].right() <= bar.right() + 0.5,
                "{width}"
            );
            for pair in buttons.windows(2) {
                assert!(pair[0].right() <= pair[1].left() + 0.5, "{width}: {pair:?}");
            }
            // Open, the invitation, three parts of the switch and nine other controls.
            assert!(width < 1180 || buttons.len() == 14, "{width}");
        }
    }
}
