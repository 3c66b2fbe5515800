//! The rules that watch the stage over time.

mod hard_to_read;
mod never_visible;
mod shown_by_tail;
mod sweep;
