//! The side panel in which the offset is measured and tried.

use egui::{DragValue, RichText, ScrollArea, Ui};

use super::offset_plot::OffsetPlot;
use super::theme::{ACCENT, level_color};
use super::widgets::{ActionButton, card, faint, section, with_description};
use crate::package::{Loaded, Package};
use crate::report::Level;
use crate::session::{Action, MAX_OFFSET_TRIAL_MS, Session};
use crate::sync::{PRECISION_MS, SongSync, mp3_warning};
use crate::{Message, tr};

pub fn show(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    let Some(loaded) = &session.document.loaded else {
        return;
    };
    let trial_ms = session.playback.offset_trial_ms();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        section(ui, tr!("offset-title"));
        offset_field(ui, &loaded.package, trial_ms, actions);
        value_to_keep(ui, &loaded.package, trial_ms);
        section(ui, tr!("offset-measured"));
        let Some(index) = &session.findings.index else {
            ui.label(faint(tr!("offset-measuring")));
            return;
        };
        if let Some(sync) = &index.sync {
            measurement(ui, loaded, sync, trial_ms, actions);
        } else {
            ui.label(faint(tr!("offset-no-song")));
        }
    });
}

/// It shows the chart's own offset with the one on trial, which is what RPE would show.
fn offset_field(ui: &mut Ui, package: &Package, trial_ms: i32, actions: &mut Vec<Action>) {
    let own_ms = package.offset_trial(0.0).own_ms().round();
    ui.horizontal(|ui| {
        let step = |text: &str, change_ms: i32| {
            ActionButton::new(text, Action::TryOffset(trial_ms + change_ms))
        };
        step("−1", -1)
            .tip(tr!("offset-earlier-tip"))
            .show(ui, actions);
        let mut value = own_ms + f64::from(trial_ms);
        let reach = f64::from(MAX_OFFSET_TRIAL_MS);
        let field = DragValue::new(&mut value)
            .range(own_ms - reach..=own_ms + reach)
            .speed(0.25)
            .fixed_decimals(0)
            .suffix(format!(" {}", tr!("offset-unit")));
        ui.spacing_mut().interact_size.x = 96.0;
        let response = ui.add(field);
        if with_description(response, tr!("offset-field-tip"), "; '").changed() {
            actions.push(Action::TryOffset((value - own_ms).round() as i32));
        }
        step("+1", 1).tip(tr!("offset-later-tip")).show(ui, actions);
        if trial_ms != 0 {
            let reset = ActionButton::new(tr!("offset-reset"), Action::TryOffset(0));
            reset.tip(tr!("offset-reset-tip")).show(ui, actions);
        }
    });
}

fn value_to_keep(ui: &mut Ui, package: &Package, trial_ms: i32) {
    let trial = package.offset_trial(trial_ms.into());
    if trial_ms == 0 {
        ui.label(faint(tr!("offset-is-own")));
    } else {
        card(ACCENT).show(ui, |ui| {
            ui.take_available_width();
            ui.label(tr!("keep-offset", advice = trial.advice(package.format)));
        });
    }
    if trial.info_ms != 0.0 {
        ui.label(faint(tr!("offset-info-adds", ms = trial.info_ms)));
    }
}

fn measurement(
    ui: &mut Ui,
    loaded: &Loaded,
    sync: &SongSync,
    trial_ms: i32,
    actions: &mut Vec<Action>,
) {
    let package = &loaded.package;
    ui.label(sync.verdict_with(trial_ms.into()).to_string());
    let shift_ms = sync.shift_ms as i32;
    if sync.is_confident() && sync.shift_ms.abs() > PRECISION_MS {
        let value = package.offset_trial(shift_ms.into()).own_ms().round();
        ActionButton::new(
            tr!("offset-try", value = value),
            Action::TryOffset(shift_ms),
        )
        .on(trial_ms == shift_ms)
        .tip(tr!("offset-try-tip"))
        .show(ui, actions);
    }
    ui.add_space(6.0);
    let plot = OffsetPlot { sync, trial_ms };
    if let Some(clicked_ms) = plot.show(ui) {
        actions.push(Action::TryOffset(clicked_ms));
    }
    let mut warnings: Vec<Message> = Vec::new();
    warnings.extend(sync.drift().map(|drift| drift.message(&package.chart)));
    warnings.extend(sync.rivals_warning());
    warnings.extend(loaded.sounds.song.as_deref().and_then(mp3_warning));
    for warning in warnings {
        ui.add_space(4.0);
        ui.label(RichText::new(warning.to_string()).color(level_color(Level::Warning)));
    }
}
