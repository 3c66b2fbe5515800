//! The menu of what can be opened.

use std::path::Path;

use egui::Ui;

use super::menus::{menu_item, menu_label};
use super::widgets::{ActionButton, faint, style_menu, with_description};
use crate::package::{Package, Source};
use crate::report::{printable, shortened};
use crate::session::{Action, RecentChart, Session};
use crate::time::MusicTime;
use crate::{timecode, tr};

pub fn show(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    style_menu(ui, 240.0);
    let items = [
        ActionButton::new(tr!("menu-file"), Action::AskForFile).tip(tr!("menu-file-tip")),
        ActionButton::new(tr!("menu-folder"), Action::AskForFolder).tip(tr!("menu-folder-tip")),
        ActionButton::new(tr!("menu-reload"), Action::Reload).tip(tr!("menu-reload-tip")),
        ActionButton::new(tr!("menu-tour"), Action::Open(Source::default()))
            .tip(tr!("menu-tour-tip")),
    ];
    for item in items {
        item.show_in_menu(ui, actions);
    }
    if let Some(package) = session.document.package()
        && package.chart_choices.len() > 1
    {
        ui.separator();
        menu_label(ui, faint(tr!("menu-charts")).small());
        charts_of_package(ui, package, actions);
    }
    if !session.recent_charts.is_empty() {
        ui.separator();
        menu_label(ui, faint(tr!("menu-recent")).small());
    }
    for recent in &session.recent_charts {
        recent_item(ui, recent, actions);
    }
    ui.separator();
    ActionButton::new(tr!("key-quit"), Action::Quit).show_in_menu(ui, actions);
}

fn charts_of_package(ui: &mut Ui, package: &Package, actions: &mut Vec<Action>) {
    const MAX_CHOICES: usize = 24;
    let open_chart = package.path_of(&package.chart_name);
    for choice in package.chart_choices.iter().take(MAX_CHOICES) {
        if menu_item(
            ui,
            *choice == open_chart,
            &*printable(choice),
            String::new(),
        )
        .clicked()
        {
            actions.push(Action::Open(Source {
                chart: Some(choice.clone()),
                ..package.source.clone()
            }));
        }
    }
}

/// Its title, beside the file's name. Where no title is known, that name beside the folder's.
fn recent_item(ui: &mut Ui, recent: &RecentChart, actions: &mut Vec<Action>) {
    const MAX_REMARK_CHARS: usize = 28;
    let (text, remark) = match &recent.title {
        Some(title) => (printable(title).into_owned(), file_name(&recent.path)),
        None => (
            file_name(&recent.path),
            recent.path.parent().map(file_name).unwrap_or_default(),
        ),
    };
    let file = recent.path.as_path();
    let tip = if recent.position > MusicTime::ZERO {
        tr!(
            "recent-tip-at",
            file = file,
            time = timecode::clock(recent.position)
        )
    } else {
        tr!("recent-tip", file = file)
    };
    let response = menu_item(ui, false, text, shortened(&remark, MAX_REMARK_CHARS));
    if with_description(response, tip, "").clicked() {
        actions.push(Action::Open(recent.source()));
    }
}

fn file_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or_default().to_string_lossy()).into_owned()
}
