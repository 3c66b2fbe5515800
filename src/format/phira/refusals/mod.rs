//! Why Phira would refuse a file, or crash on it, as far as the file's own text tells.

mod encoding;
mod extra;
mod fields;
mod legacy_info;
mod official;
mod pec;
mod rpe;
mod shader;
mod yml_info;

pub use encoding::of_encoding;
pub use extra::of_extra;
pub use legacy_info::{of_info_csv, of_info_txt};
pub(super) use official::{of_official_line, of_official_root};
pub(super) use pec::{of_pec_lines, of_pec_rows};
pub(super) use rpe::{of_bad_father, of_rpe_line, of_rpe_root};
pub use shader::of_shader;
pub use yml_info::of_info_yml;
