//! Where Phira refuses a chart or plays it differently, as far as the model shows. What shows only
//! in the file's spelling is reported by the readers.

mod differences;
mod files;
mod look;
mod notes;
mod timing;

pub use files::{invalid_info, unrecognised_file};
