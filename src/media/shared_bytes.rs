//! A file's bytes, shared between readers.

use std::sync::Arc;

/// Lets several cursors read one buffer.
#[derive(Clone, Debug)]
pub struct SharedBytes(pub Arc<Vec<u8>>);

impl AsRef<[u8]> for SharedBytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}
