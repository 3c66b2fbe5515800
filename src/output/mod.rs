//! Writes the files that users ask for, and never leaves one half written.

mod names;
mod pending_file;
mod picture;

pub use names::{cannot_write, format_by_extension, unused_path};
pub use pending_file::{PendingFile, write_bytes};
pub use picture::{PictureFormat, is_own_picture, write_picture};
