//! The controls that choose what the stages show: which rules, version and shape of screen.

use egui::Ui;
use egui::containers::menu::is_in_menu;

use super::keys::key_name;
use super::menus::{drop_down, menu_item};
use super::segmented::{segment, segmented};
use super::widgets::{style_menu, with_description};
use crate::chart::Rules;
use crate::draw::{DEFAULT_ASPECT, aspect_name};
use crate::session::{
    Action, Arrangement, PHONE_ASPECTS, Session, StageContent, TABLET_ASPECTS, VersionsShown,
    is_same_aspect, package_aspect,
};
use crate::tr;

// These are in points.
pub const RULES_SEGMENT_WIDTH: f32 = 54.0;
/// With its frame.
pub const RULES_SWITCH_WIDTH: f32 = 3.0 * RULES_SEGMENT_WIDTH + 4.0;

/// RPE, Phira or Both.
pub fn rules_switch(ui: &mut Ui, session: &Session, segment_width: f32, actions: &mut Vec<Action>) {
    let view = &session.view;
    let choices = [Some(Rules::Rpe), Some(Rules::Phira), None];
    segmented(ui, segment_width, choices.len(), |ui| {
        for rules in choices {
            let arrangement =
                rules.map_or(Arrangement::BOTH, |rules| view.arrangement_under(rules));
            let (text, key_action) = match rules {
                Some(_) => (
                    arrangement.leading().rules_name().to_owned(),
                    Action::FlipRules,
                ),
                None => (tr!("rules-both"), Action::ToggleBoth),
            };
            let description = match rules {
                Some(Rules::Rpe) => tr!("rules-rpe-tip"),
                Some(Rules::Phira) => tr!("rules-phira-tip"),
                None => tr!("rules-both-tip"),
            };
            let response = segment(ui, view.arrangement == arrangement, text);
            if with_description(response, description, &key_name(&key_action)).clicked() {
                actions.push(Action::Arrange(arrangement));
            }
        }
    });
}

/// Old, New or Side by side.
pub fn versions_switch(
    ui: &mut Ui,
    session: &Session,
    segment_width: f32,
    actions: &mut Vec<Action>,
) {
    let choices = [VersionsShown::Old, VersionsShown::New, VersionsShown::Both];
    let is_shown = session.shown_comparison().is_some();
    segmented(ui, segment_width, choices.len(), |ui| {
        for shown in choices {
            let (text, description) = match shown {
                VersionsShown::Old => (tr!("version-old"), tr!("version-old-tip")),
                VersionsShown::New => (tr!("version-new"), tr!("version-new-tip")),
                VersionsShown::Both => (tr!("version-both"), tr!("version-both-tip")),
            };
            let key_action = match shown {
                VersionsShown::Old | VersionsShown::New => Action::FlipVersions,
                VersionsShown::Both => Action::ToggleBothVersions,
            };
            let is_on = is_shown && session.view.arrangement.versions() == shown;
            let response = segment(ui, is_on, text);
            if with_description(response, description, &key_name(&key_action)).clicked() {
                actions.push(Action::ShowVersions(shown));
            }
        }
    });
}

/// Which of two stages the inspectors speak of.
pub fn inspected_switch(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    let Arrangement::Pair(contents) = session.view.arrangement else {
        return;
    };
    segmented(ui, 48.0, contents.len(), |ui| {
        for content in contents {
            let name = session.stage_name(content).to_string();
            let response = segment(ui, session.view.inspected == content, name.clone());
            if response
                .on_hover_text(tr!("inspect-stage-tip", stage = name))
                .clicked()
            {
                actions.push(Action::InspectStage(content));
            }
        }
    });
}

/// A button that names a stage's aspect ratio, and opens the choices.
pub fn aspect_menu(
    ui: &mut Ui,
    session: &Session,
    content: StageContent,
    actions: &mut Vec<Action>,
) {
    let mut name = aspect_name(session.aspect(content));
    if is_in_menu(ui) {
        name = tr!("key-aspect");
    }
    let menu = drop_down(ui, name, |ui| aspect_choices(ui, session, content, actions));
    if menu.inner.is_some() {
        return;
    }
    let mut key = String::new();
    if content == session.view.arrangement.adjustable() {
        key = key_name(&Action::CycleAspect);
    }
    with_description(
        menu.response,
        tr!("aspect-tip", stage = content.rules_name()),
        &key,
    );
}

fn aspect_choices(
    ui: &mut Ui,
    session: &Session,
    content: StageContent,
    actions: &mut Vec<Action>,
) {
    style_menu(ui, 190.0);
    let chosen = session.view.aspects.chosen(content);
    let mut choice = |ui: &mut Ui, aspect: Option<f64>, remark: String| {
        let is_on = match (chosen, aspect) {
            (Some(chosen), Some(aspect)) => is_same_aspect(chosen, aspect),
            _ => chosen == aspect,
        };
        let name = aspect_name(aspect.unwrap_or(package_aspect(&session.document)));
        if menu_item(ui, is_on, name, remark).clicked() {
            actions.push(Action::SetAspect(content, aspect));
        }
    };

    let package = session.document.package();
    if package.is_some_and(|package| package.aspect_ratio().is_some()) {
        choice(ui, None, tr!("aspect-of-package"));
    } else {
        choice(ui, None, tr!("aspect-of-phira"));
    }
    choice(ui, Some(DEFAULT_ASPECT), tr!("aspect-of-rpe"));
    ui.separator();
    for aspect in PHONE_ASPECTS {
        choice(ui, Some(aspect), tr!("aspect-phone"));
    }
    ui.separator();
    for aspect in TABLET_ASPECTS {
        choice(ui, Some(aspect), tr!("aspect-tablet"));
    }
}
