//! A package's info.yml, info.txt or info.csv.

mod legacy;
mod model;
mod read;
mod yml;

pub use model::{Info, NamedFormat, PhiraSwitches};
