//! The menu of ways to pass a moment on.

use egui::Ui;

use super::widgets::{ActionButton, style_menu};
use crate::session::{Action, ExportAction};
use crate::tr;

pub fn show(ui: &mut Ui, actions: &mut Vec<Action>) {
    style_menu(ui, 240.0);
    ActionButton::new(
        tr!("menu-export-video"),
        Action::Export(ExportAction::OpenDialog),
    )
    .tip(tr!("menu-export-video-tip"))
    .show_in_menu(ui, actions);
    ui.separator();
    let items = [
        ActionButton::new(tr!("key-screenshot"), Action::Screenshot).tip(tr!("screenshot-tip")),
        ActionButton::new(tr!("key-copy-picture"), Action::CopyPicture)
            .tip(tr!("copy-picture-tip")),
        ActionButton::new(tr!("key-copy"), Action::CopyCommand).tip(tr!("copy-command-tip")),
    ];
    for item in items {
        item.show_in_menu(ui, actions);
    }
}
