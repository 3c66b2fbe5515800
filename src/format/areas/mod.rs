//! `blockAreaList`, as RPE Next spells it and as the game does.

mod list;
mod next;
mod official;
mod point;

pub use list::read_areas;
