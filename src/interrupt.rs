//! Lets the program clear up when it is told to end: by Ctrl+C, SIGTERM or SIGHUP, or by its
//! console being closed.

use std::time::Duration;

use crate::{Message, Result};

/// A program that has not ended this long after an interruption is stuck, and is ended by force.
const MAX_CLEAR_UP: Duration = Duration::from_secs(30);
/// What a shell reports for a program that Ctrl+C ended.
const INTERRUPTED_STATUS: i32 = 130;

/// `stop` is called on another thread, and must make the program end soon. Call this only once.
pub fn on_interrupt(stop: impl Fn() + Send + Sync + 'static) -> Result<()> {
    set_handler(move || {
        stop();
        std::thread::sleep(MAX_CLEAR_UP);
        std::process::exit(INTERRUPTED_STATUS);
    })
}

#[cfg(not(windows))]
fn set_handler(handler: impl Fn() + Send + 'static) -> Result<()> {
    ctrlc::set_handler(handler).map_err(Message::quoting)
}

/// When the console is closed, Windows ends the program as soon as its handler returns, or else
/// after five seconds. The ctrlc crate's handler returns at once, which leaves no time to clear up.
#[cfg(windows)]
#[allow(unsafe_code)]
fn set_handler(handler: impl Fn() + Send + Sync + 'static) -> Result<()> {
    use std::sync::OnceLock;
    use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;

    const TRUE: i32 = 1;
    static HANDLER: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

    extern "system" fn on_console_event(_event: u32) -> i32 {
        if let Some(handler) = HANDLER.get() {
            handler();
        }
        TRUE
    }

    HANDLER.get_or_init(|| Box::new(handler));
    // SAFETY: the function has the signature that Windows calls, and may run on any thread.
    if unsafe { SetConsoleCtrlHandler(Some(on_console_event), TRUE) } == 0 {
        return Err(Message::quoting(std::io::Error::last_os_error()));
    }
    Ok(())
}
