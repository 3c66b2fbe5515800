//! Reads files that the user named.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use rayon::prelude::*;

use super::content::Content;
use crate::package::error::Result;
use crate::report::limits;

/// A large file is read in parts of this many bytes.
const PART_BYTES: usize = 8 << 20;

/// Reads up to `max_bytes`, with room reserved for `expected_bytes`.
pub fn read_at_most(reader: impl Read, max_bytes: u64, expected_bytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(expected_bytes.min(max_bytes) as usize + 1)?;
    reader.take(max_bytes).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn content_of(path: &Path) -> io::Result<Content> {
    Content::detect(|length| read_at_most(File::open(path)?, length as u64, 0))
}

pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    limits::within(size as usize, limits::FILE_BYTES, "limit-bytes")?;
    if size as usize > 2 * PART_BYTES {
        return Ok(read_in_parts(path, size as usize)?);
    }
    let bytes = read_at_most(file, limits::FILE_BYTES as u64 + 1, size)?;
    limits::within(bytes.len(), limits::FILE_BYTES, "limit-bytes")?;
    Ok(bytes)
}

/// Copying a huge chart out of the system's cache takes a third as long as parsing it, so the
/// cores share that work too.
fn read_in_parts(path: &Path, size: usize) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; size];
    let parts = bytes.par_chunks_mut(PART_BYTES).enumerate();
    parts.try_for_each(|(number, part)| {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start((number * PART_BYTES) as u64))?;
        file.read_exact(part)
    })?;
    Ok(bytes)
}
