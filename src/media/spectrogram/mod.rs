//! A picture of a song by time and pitch, in which attacks stand out.
//!
//! It is made in tiles, at the scale at which it is looked at. So its cost depends on what is shown,
//! and not on the song's length.

mod bands;
mod tile;

pub use bands::ROWS;
pub use tile::{COLUMNS, Tile, TileKey, analyse};
