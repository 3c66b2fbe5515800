//! Writes the files that users ask for, and never leaves one half written.

mod names;
mod pending_file;
mod picture;
mod video;

pub use names::{cannot_write, check_file_name, format_by_extension, suggested_stem, unused_path};
pub use pending_file::{PendingFile, write_bytes};
pub use picture::{PictureFormat, copy_gif_with_tag, is_own_picture, write_picture};
pub use video::{Encoder, FRAME_RATES, Quality, VideoFormat, VideoSettings};
