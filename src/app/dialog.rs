//! The system's file dialog and file manager.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use winit::window::Window;

use super::events::EventSender;
use crate::session::{Input, PathKind};
use crate::{msg, threads, tr};

/// The dialog runs on a thread of its own, so that the picture goes on.
pub fn ask_for_path(
    kind: PathKind,
    start_in: Option<PathBuf>,
    window: &Window,
    events: EventSender,
) {
    /// Nobody cancels this fast, so an answer this soon means that there was no dialog to show.
    const TOO_QUICK: Duration = Duration::from_millis(300);
    let title = match kind {
        PathKind::File | PathKind::Folder => tr!("open-title"),
        PathKind::OldVersion => tr!("compare-title"),
        PathKind::Skin => tr!("skin-title"),
        PathKind::ExportFolder => tr!("export-folder-title"),
    };
    let mut dialog = rfd::FileDialog::new().set_title(title).set_parent(window);
    if let Some(folder) = start_in {
        dialog = dialog.set_directory(folder);
    }
    threads::spawn("file dialog", move || {
        let asked = Instant::now();
        let path = threads::survive_panic(|| pick(dialog, kind)).flatten();
        if path.is_none() && asked.elapsed() < TOO_QUICK {
            let advice = match kind {
                PathKind::ExportFolder => msg!("type-folder-instead"),
                _ => msg!("drop-file-instead"),
            };
            let system = std::env::consts::OS;
            events.input(Input::Warning(msg!(
                "no-file-dialog",
                system = system,
                advice = advice
            )));
        }
        events.input(Input::PathChosen(path));
    });
}

fn pick(dialog: rfd::FileDialog, kind: PathKind) -> Option<PathBuf> {
    match kind {
        PathKind::Folder | PathKind::ExportFolder => dialog.pick_folder(),
        PathKind::Skin => dialog.add_filter(tr!("skin-filter"), &["zip"]).pick_file(),
        PathKind::File | PathKind::OldVersion => dialog
            .add_filter(tr!("open-filter"), &["pez", "zip", "json", "pec"])
            .add_filter(tr!("open-filter-all"), &["*"])
            .pick_file(),
    }
}

/// `file` is absolute, so no program takes it for an option or an address.
pub fn show_in_folder(file: PathBuf, events: EventSender) {
    threads::spawn("file manager", move || {
        if let Err(error) = reveal(&file) {
            log::warn!("the file manager could not be opened: {error}");
            let folder = crate::paths::folder_of(&file);
            events.input(Input::Warning(msg!("no-file-manager", folder = folder)));
        }
    });
}

#[cfg(any(windows, target_os = "macos"))]
fn reveal(file: &Path) -> Result<(), opener::OpenError> {
    opener::reveal(file)
}

#[cfg(not(any(windows, target_os = "macos")))]
fn reveal(file: &Path) -> std::io::Result<()> {
    open::that_detached(crate::paths::folder_of(file))
}
