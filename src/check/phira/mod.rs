//! Where Phira refuses a chart or plays it differently.

mod refused;

pub use refused::refusals;
