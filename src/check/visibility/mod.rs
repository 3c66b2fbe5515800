//! The rules that watch the stage over time.

mod never_visible;
mod shown_by_tail;
mod sweep;
