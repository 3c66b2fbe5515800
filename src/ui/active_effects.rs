//! The shader effects that act at the playhead, with their variables.

use egui::{Label, Ui};

use super::widgets::{faint, file_place, section};
use crate::chart::{Effect, Variable};
use crate::report::{limits, short_number, shortened};
use crate::session::ShownStage;
use crate::{timecode, tr};

const MAX_NAME_CHARS: usize = 40;
const MAX_VARIABLES: usize = 12;

/// It shows nothing for a chart that has no effects.
pub fn show(ui: &mut Ui, stage: &ShownStage) {
    if !stage.loaded.package.extra.effects.is_empty() {
        section(ui, tr!("section-effects"));
        list(ui, stage);
    }
}

/// The effects that act now, each with its index, in the order in which they are run.
pub fn active(stage: &ShownStage) -> impl Iterator<Item = (usize, &Effect)> {
    let time = stage.shown_seconds();
    let effects = stage.loaded.package.extra.effects.iter().enumerate();
    effects
        .filter(move |(_, effect)| (effect.start..effect.end).contains(&time))
        .take(limits::EFFECTS_AT_ONCE)
}

pub fn list(ui: &mut Ui, stage: &ShownStage) {
    if active(stage).next().is_none() {
        ui.label(faint(tr!("effects-none-now")));
    } else if !stage.options.shader_effects {
        ui.label(faint(tr!("effects-switched-off")));
    }
    for (index, effect) in active(stage) {
        let is_skipped = matches!(stage.loaded.assets.shaders.get(index), Some(None));
        ui.vertical(|ui| row(ui, stage, effect, is_skipped));
    }
}

fn row(ui: &mut Ui, stage: &ShownStage, effect: &Effect, is_skipped: bool) {
    let clock = |time| timecode::clock(stage.offset.music_time(time));
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.horizontal_wrapped(|ui| {
        ui.label(shortened(&effect.shader, MAX_NAME_CHARS));
        ui.label(faint(format!("{}–{}", clock(effect.start), clock(effect.end))).small());
        if effect.global {
            ui.label(faint(tr!("effect-is-global")).small());
        }
        if is_skipped {
            ui.label(faint(tr!("effect-is-skipped")).small());
        }
    });
    let mut values = Vec::new();
    for variable in effect.variables.iter().take(MAX_VARIABLES) {
        values.push(variable_text(variable, stage.shown_seconds()));
    }
    if !values.is_empty() {
        ui.add(Label::new(egui::RichText::new(values.join("   ")).size(12.5)).wrap());
    }
    file_place(ui, &effect.path);
}

/// Its name and as many numbers as the file gives it.
fn variable_text(variable: &Variable, time: f64) -> String {
    let length = variable.lengths.first().map_or(1, |length| length.numbers);
    let numbers = variable.track.value(time).into_iter().take(length);
    let numbers: Vec<String> = numbers.map(|number| short_number(number.into())).collect();
    let name = shortened(&variable.name, MAX_NAME_CHARS);
    format!("{name} = {}", numbers.join(", "))
}
