//! What the loader's threads have in common.

use std::sync::Arc;

use thread_priority::{ThreadPriority, set_current_thread_priority};

use crate::session::Input;

pub type Deliver = Arc<dyn Fn(Input) + Send + Sync>;

/// On a machine with few cores, the frame loop comes first.
pub fn lower_priority() {
    /// Out of 99. The lowest would starve loading whenever drawing keeps every core busy.
    const BELOW_NORMAL: u8 = 36;
    if let Ok(value) = BELOW_NORMAL.try_into()
        && let Err(error) = set_current_thread_priority(ThreadPriority::Crossplatform(value))
    {
        log::debug!("the thread's priority stays as it is: {error}");
    }
}

pub fn background_pool(name: &'static str) -> rayon::ThreadPoolBuilder {
    rayon::ThreadPoolBuilder::new()
        .thread_name(move |number| format!("{name} {number}"))
        .start_handler(|_| lower_priority())
}
