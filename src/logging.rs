//! The log that goes with a bug report, and what happens when a thread panics.
//!
//! The window always writes its log to a file. A command keeps it in memory, and writes it only if
//! it panics. `PHISCOPE_LOG` chooses what is logged, and also sends it to standard error.

use std::backtrace::Backtrace;
use std::fs::{self, File};
use std::io::{self, Write};
use std::panic::PanicHookInfo;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Instant, SystemTime, UNIX_EPOCH};

use crate::report::printable;
use crate::threads::{is_panic_contained, locked};
use crate::{Message, msg};

const FILTER_VARIABLE: &str = "PHISCOPE_LOG";
const DEFAULT_FILTER: &str = "warn,phiscope=info";
/// A driver can repeat a warning in every frame. Past this size, only panics are added.
const MAX_LOG_BYTES: usize = 4 << 20;
const KEPT_LOG_FILES: usize = 10;

type PanicListener = Arc<dyn Fn(&Message) + Send + Sync>;

struct Log {
    /// What was logged before there was a file.
    backlog: Vec<u8>,
    file: Option<LogFile>,
    bytes_logged: usize,
}

struct LogFile {
    path: PathBuf,
    file: File,
}

static LOG: Mutex<Log> = Mutex::new(Log {
    backlog: Vec::new(),
    file: None,
    bytes_logged: 0,
});
static PANIC_LISTENERS: Mutex<Vec<PanicListener>> = Mutex::new(Vec::new());

impl Log {
    fn append(&mut self, bytes: &[u8]) {
        self.bytes_logged += bytes.len();
        match &mut self.file {
            // There is nowhere to report that the log cannot be written.
            Some(log_file) => drop(log_file.file.write_all(bytes)),
            None => self.backlog.extend_from_slice(bytes),
        }
    }
}

struct LogWriter {
    echoes_to_stderr: bool,
}

impl Write for LogWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut log = locked(&LOG);
        if log.bytes_logged < MAX_LOG_BYTES {
            log.append(bytes);
        }
        if self.echoes_to_stderr {
            io::stderr().write_all(bytes)?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn thread_name() -> String {
    std::thread::current()
        .name()
        .unwrap_or("unnamed")
        .to_owned()
}

/// Starts the log and takes over the reporting of panics. Call it once, before any other thread.
pub fn start() {
    let started = Instant::now();
    let filter = std::env::var(FILTER_VARIABLE).ok();
    let writer = LogWriter {
        echoes_to_stderr: filter.is_some(),
    };
    env_logger::Builder::new()
        .parse_filters(filter.as_deref().unwrap_or(DEFAULT_FILTER))
        .target(env_logger::Target::Pipe(Box::new(writer)))
        .format(move |out, record| {
            let seconds = started.elapsed().as_secs_f64();
            // A record may quote a chart, and the log is read in a terminal.
            let text = record.args().to_string();
            let source = format!("[{}] {}", thread_name(), record.target());
            writeln!(
                out,
                "{seconds:8.3} {:5} {source}: {}",
                record.level(),
                printable(&text)
            )
        })
        .try_init()
        .ok();
    std::panic::set_hook(Box::new(report_panic));
    log::info!(
        "phiscope {} on {} {}, started with {:?}",
        env!("CARGO_PKG_VERSION"),
        std::env::consts::OS,
        std::env::consts::ARCH,
        Vec::from_iter(std::env::args_os().skip(1)),
    );
}

/// Writes the log to a file from now on, and returns its path. `None` if no file can be made.
pub fn open_file() -> Option<PathBuf> {
    let mut log = locked(&LOG);
    if log.file.is_none() {
        let own_folder = dirs::data_local_dir().map(|folder| folder.join("phiscope").join("logs"));
        let mut log_file = create_log_file(&own_folder?).ok()?;
        log_file
            .file
            .write_all(&std::mem::take(&mut log.backlog))
            .ok();
        log.file = Some(log_file);
    }
    log.file.as_ref().map(|log_file| log_file.path.clone())
}

fn create_log_file(folder: &Path) -> io::Result<LogFile> {
    fs::create_dir_all(folder)?;
    remove_old_logs(folder)?;
    let since_1970 = SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .unwrap_or_default();
    let path = folder.join(format!(
        "phiscope-{}-{}.log",
        since_1970.as_secs(),
        std::process::id()
    ));
    Ok(LogFile {
        file: File::create(&path)?,
        path,
    })
}

/// Their names sort by age.
fn remove_old_logs(folder: &Path) -> io::Result<()> {
    let mut logs = Vec::new();
    for entry in folder.read_dir()?.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with("phiscope-") && name.ends_with(".log") {
            logs.push(entry.path());
        }
    }
    logs.sort();
    for old in logs.iter().rev().skip(KEPT_LOG_FILES - 1) {
        // Another window may still have it open.
        fs::remove_file(old).ok();
    }
    Ok(())
}

/// `listener` is given a sentence for the user after each panic, on the thread that panicked.
pub fn on_panic(listener: impl Fn(&Message) + Send + Sync + 'static) {
    locked(&PANIC_LISTENERS).push(Arc::new(listener));
}

fn report_panic(panic: &PanicHookInfo) {
    let mut detail = panic.payload_as_str().unwrap_or("?").to_owned();
    if let Some(location) = panic.location() {
        detail += &format!(", at {location}");
    }
    if is_panic_contained() {
        log::warn!("a library panicked on a damaged file or device: {detail}");
        return;
    }
    let thread = thread_name();
    let entry = format!(
        "PANIC [{thread}] {}\n{}\n",
        printable(&detail),
        Backtrace::force_capture()
    );
    locked(&LOG).append(entry.as_bytes());
    let message = match open_file() {
        Some(path) => msg!("bug-with-log", detail = detail, file = path.as_path()),
        None => msg!("bug-without-log", detail = detail),
    };
    let listeners = locked(&PANIC_LISTENERS).clone();
    for listener in listeners {
        listener(&message);
    }
}
