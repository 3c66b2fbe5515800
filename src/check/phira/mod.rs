//! Where Phira refuses a chart or plays it differently.

mod covering;
mod drawn_box;
mod measured;
mod refused;
mod unmeasured;

pub use measured::measured_differences;
pub use refused::refusals;
pub use unmeasured::unmeasured_differences;
