//! Reads an RPE chart as Phira does.

mod beziers;
mod chart;
mod crashes;
mod events;
mod line;
mod speed;

pub use chart::read;
