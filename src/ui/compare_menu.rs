//! The versions that the chart can be compared with.

use std::time::Duration;

use egui::{ScrollArea, Ui};

use super::menus::{drop_down, menu_item, menu_label};
use super::widgets::{ActionButton, describe_menu, faint, style_menu};
use crate::session::{Action, Autosave, Baseline, Session, SidePanel};
use crate::tr;

/// The button that opens the choices.
pub fn show(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    let menu = drop_down(ui, tr!("menu-compare"), |ui| choices(ui, session, actions));
    // The autosaves are looked for whenever the menu opens, which in another menu takes no click.
    let was_open_id = menu.response.id.with("was open");
    let is_open = menu.inner.is_some();
    let was_open = ui.data(|data| data.get_temp(was_open_id)) == Some(true);
    ui.data_mut(|data| data.insert_temp(was_open_id, is_open));
    if is_open && !was_open {
        actions.push(Action::ListAutosaves);
    }
    describe_menu(menu, tr!("menu-compare-tip"));
}

fn choices(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    style_menu(ui, 320.0);
    let chosen = session.comparison.as_ref().map(|own| &own.baseline);
    menu_label(ui, faint(tr!("compare-heading")).small());
    for (text, baseline) in [
        (tr!("compare-previous"), Baseline::Previous),
        (tr!("compare-first"), Baseline::First),
    ] {
        let is_on = chosen == Some(&baseline);
        ActionButton::new(text, Action::CompareWith(baseline))
            .on(is_on)
            .tip(tr!("compare-choice-tip"))
            .show_in_menu(ui, actions);
    }
    ActionButton::new(tr!("compare-file"), Action::AskForOldVersion)
        .tip(tr!("compare-choice-tip"))
        .show_in_menu(ui, actions);

    ui.separator();
    autosaves(ui, &session.autosaves, chosen, actions);

    ui.separator();
    ActionButton::new(tr!("key-saved-change"), Action::GoToSavedChange).show_in_menu(ui, actions);
    if chosen.is_some() {
        ActionButton::new(tr!("key-changes"), Action::TogglePanel(SidePanel::Changes))
            .on(session.view.side_panel == Some(SidePanel::Changes))
            .show_in_menu(ui, actions);
        ActionButton::new(tr!("compare-stop"), Action::StopComparing).show_in_menu(ui, actions);
    }
}

fn autosaves(
    ui: &mut Ui,
    autosaves: &[Autosave],
    chosen: Option<&Baseline>,
    actions: &mut Vec<Action>,
) {
    const MAX_LISTED: usize = 100;
    /// In points. A longer list scrolls.
    const MAX_HEIGHT: f32 = 240.0;
    if autosaves.is_empty() {
        menu_label(ui, faint(tr!("compare-no-autosaves")).small());
        return;
    }
    menu_label(ui, faint(tr!("compare-autosaves")).small());
    let list = ScrollArea::vertical()
        .max_height(MAX_HEIGHT)
        .min_scrolled_height(MAX_HEIGHT);
    list.show(ui, |ui| {
        for autosave in autosaves.iter().take(MAX_LISTED) {
            let baseline = Baseline::File(autosave.path.as_path().into());
            let age = autosave.age.map(age_in_words).unwrap_or_default();
            let is_on = chosen == Some(&baseline);
            if menu_item(ui, is_on, baseline.name().to_string(), age).clicked() {
                actions.push(Action::CompareWith(baseline));
            }
        }
    });
}

fn age_in_words(age: Duration) -> String {
    let minutes = age.as_secs() as usize / 60;
    let hours = minutes / 60;
    match (hours, minutes) {
        (0, 0) => tr!("age-now"),
        (0, _) => tr!("age-minutes", minutes = minutes),
        (1..48, _) => tr!("age-hours", hours = hours, minutes = minutes % 60),
        _ => tr!("age-days", days = hours / 24),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_age_is_told_to_the_minute_for_two_days() {
        let words = [59, 60, 3599, 3600 + 300, 48 * 3600].map(Duration::from_secs);
        let expected = [
            tr!("age-now"),
            tr!("age-minutes", minutes = 1_usize),
            tr!("age-minutes", minutes = 59_usize),
            tr!("age-hours", hours = 1_usize, minutes = 5_usize),
            tr!("age-days", days = 2_usize),
        ];
        assert_eq!(words.map(age_in_words), expected);
    }
}
