//! What `export` puts in each format. `outputs` has what it leaves when it fails.

mod colors;
#[cfg(unix)]
mod encoders;
mod formats;
