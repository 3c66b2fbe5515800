//! `phiscope [CHART]`

use std::path::PathBuf;
use std::process::ExitCode;

use super::arguments::{Appearance, Aspect};
use super::terminal;
use crate::app::{self, Options};
use crate::draw::DEFAULT_ASPECT;
use crate::package::Source;
use crate::timecode::Moment;
use crate::{Result, tr};

#[derive(clap::Args, Default, PartialEq)]
pub struct Arguments {
    #[arg(value_name = "CHART", help = tr!("cli-window-chart"))]
    path: Option<PathBuf>,
    #[arg(long, value_name = "TIME", allow_hyphen_values = true, help = tr!("cli-at"))]
    at: Option<Moment>,
    #[arg(long, help = tr!("cli-paused"))]
    paused: bool,
    #[command(flatten)]
    appearance: Appearance,
    #[arg(long, help = tr!("cli-log-frames"))]
    log_frames: bool,
}

pub fn run(arguments: Arguments, chart: Option<String>) -> Result<ExitCode> {
    let has_console = leave_own_console();
    let outcome = app::run(Options {
        source: Source {
            path: arguments.path,
            chart,
        },
        at: arguments.at,
        paused: arguments.paused,
        layers: arguments.appearance.layers(),
        aspect: match arguments.appearance.aspect {
            Some(Aspect::OfPackage) => None,
            Some(Aspect::Ratio(ratio)) => Some(ratio),
            None => Some(DEFAULT_ASPECT),
        },
        skin: arguments.appearance.skin,
        log_frames: arguments.log_frames,
        on_warning: terminal::warning,
        on_error: terminal::error,
    });
    if let (Err(error), false) = (&outcome, has_console) {
        rfd::MessageDialog::new()
            .set_level(rfd::MessageLevel::Error)
            .set_title("phiscope")
            .set_description(error.to_string())
            .show();
    }
    Ok(if outcome? {
        ExitCode::SUCCESS
    } else {
        super::FAILURE.into()
    })
}

/// Closes the console that Windows opens for a double click, and says whether there still is one. The program stays a
/// console program, so that a shell waits for a command and gets its exit status.
#[cfg(windows)]
#[allow(unsafe_code)]
fn leave_own_console() -> bool {
    use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
    let mut processes = [0; 2];
    // SAFETY: the buffer is as long as is stated, and FreeConsole has no preconditions.
    unsafe {
        let is_shared = GetConsoleProcessList(processes.as_mut_ptr(), 2) > 1;
        if !is_shared {
            FreeConsole();
        }
        is_shared
    }
}

#[cfg(not(windows))]
fn leave_own_console() -> bool {
    true
}
