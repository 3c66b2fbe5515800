//! The console that Windows opens when the program is started by a double click.
//!
//! The program stays a console program, so that a shell waits for a command and gets its exit
//! status. Other systems have nothing to do here.

/// Closes the console, unless a shell shares it.
#[cfg(windows)]
#[allow(unsafe_code)]
pub fn leave_own_console() {
    use windows_sys::Win32::System::Console::{
        FreeConsole, GetConsoleMode, GetStdHandle, STD_ERROR_HANDLE, STD_INPUT_HANDLE,
        STD_OUTPUT_HANDLE, SetStdHandle,
    };
    if console_process_count() != 1 {
        return;
    }
    // FreeConsole closes the console's handles but leaves them set, so a warning could be written
    // to whichever file gets such a handle next. A stream that was redirected stays as it is.
    for stream in [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
        let mut mode = 0;
        // SAFETY: `mode` outlives the call, and a null handle is how a process has no stream.
        unsafe {
            if GetConsoleMode(GetStdHandle(stream), &mut mode) != 0 {
                SetStdHandle(stream, std::ptr::null_mut());
            }
        }
    }
    // SAFETY: FreeConsole has no preconditions.
    unsafe { FreeConsole() };
}

#[cfg(windows)]
pub fn has_console() -> bool {
    console_process_count() > 0
}

/// How many processes share this one's console, counting itself. It is 0 without a console.
#[cfg(windows)]
#[allow(unsafe_code)]
fn console_process_count() -> u32 {
    use windows_sys::Win32::System::Console::GetConsoleProcessList;
    let mut processes = [0; 2];
    // SAFETY: the buffer is as long as is stated.
    unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) }
}

#[cfg(not(windows))]
pub fn leave_own_console() {}

#[cfg(not(windows))]
pub fn has_console() -> bool {
    true
}
