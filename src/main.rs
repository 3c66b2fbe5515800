fn main() -> std::process::ExitCode {
    #[cfg(target_os = "linux")]
    skip_wayland_probe();
    phiscope::cli::run()
}

/// With no runtime folder there can be no Wayland, and Mesa's layer that picks a GPU prints errors
/// looking for it.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn skip_wayland_probe() {
    if std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: no other thread exists yet.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
}
