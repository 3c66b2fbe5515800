//! The menu of ways to pass a moment on.

use egui::Ui;

use super::widgets::{ActionButton, style_menu};
use crate::session::{Action, Session};
use crate::tr;

pub fn show(ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
    style_menu(ui, 240.0);
    let items = [
        ActionButton::new(tr!("key-screenshot"), Action::Screenshot).tip(tr!("screenshot-tip")),
        ActionButton::new(tr!("key-copy-picture"), Action::CopyPicture)
            .tip(tr!("copy-picture-tip")),
        ActionButton::new(tr!("key-copy"), Action::CopyCommand).tip(tr!("copy-command-tip")),
    ];
    for item in items {
        item.show_in_menu(ui, actions);
    }
    ui.separator();
    ui.add_enabled_ui(session.export_progress.is_none(), |ui| {
        ActionButton::new(tr!("key-clip"), Action::ExportLoop)
            .tip(tr!("export-loop-tip"))
            .show_in_menu(ui, actions);
        ActionButton::new(tr!("export-song"), Action::ExportSong)
            .tip(tr!("export-song-tip"))
            .show_in_menu(ui, actions);
    });
}
