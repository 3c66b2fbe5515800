//! Chooses the reader for an info file by its name.

use super::model::Info;
use super::{legacy, yml};
use crate::format::error::Result;
use crate::format::text::decode;
use crate::report::limits;

impl Info {
    /// Where these files disagree, the earlier one wins.
    pub const FILE_NAMES: [&str; 3] = ["info.yml", "info.txt", "info.csv"];

    /// Returns one `Info` for each chart that the file describes. `name` is one of
    /// [`Self::FILE_NAMES`].
    pub fn read(name: &str, bytes: &[u8]) -> Result<Vec<Self>> {
        limits::within(bytes.len(), limits::INFO_BYTES, "limit-bytes")?;
        let text = decode(bytes);
        match name {
            "info.yml" => Ok(vec![yml::read(&text)?]),
            "info.txt" => Ok(legacy::read_txt(&text)),
            _ => legacy::read_csv(&text),
        }
    }
}
