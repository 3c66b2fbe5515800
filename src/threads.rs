//! Named threads, locks, and panics that must not spread.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;

thread_local! {
    static IS_CONTAINED: Cell<bool> = const { Cell::new(false) };
}

/// Starts a thread whose name shows in the log, and in a profiler.
pub fn spawn<T: Send + 'static>(
    name: &str,
    work: impl FnOnce() -> T + Send + 'static,
) -> JoinHandle<T> {
    let builder = std::thread::Builder::new().name(name.to_owned());
    builder.spawn(work).expect("the system can start a thread")
}

/// Locks a mutex whose data stays valid even if another thread panicked while it held the lock.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs a library on a stranger's file or on a device, and gives `None` if the library panics. Such
/// a panic says that the file or the device is at fault, so it is logged but not reported as a bug.
pub fn contain_panic<T>(work: impl FnOnce() -> T) -> Option<T> {
    let was_contained = IS_CONTAINED.replace(true);
    let outcome = catch_unwind(AssertUnwindSafe(work));
    IS_CONTAINED.set(was_contained);
    outcome.ok()
}

/// Whether this thread is inside [`contain_panic`].
pub fn is_panic_contained() -> bool {
    IS_CONTAINED.get()
}

/// Runs one of a worker's jobs, and gives `None` if it panics. The panic is reported as a bug, and
/// the worker lives on for its next job.
pub fn survive_panic<T>(job: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(job)).ok()
}
