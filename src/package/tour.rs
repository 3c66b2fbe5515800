//! The chart that plays when none is given.

use crate::report::Language;

/// Pairs the name of a file in examples/tour with its bytes, which are built into the program.
macro_rules! embedded {
    ($name:literal) => {
        (
            $name,
            include_bytes!(concat!("../../examples/tour/", $name)),
        )
    };
}

pub const FILES: &[(&str, &[u8])] = &[
    embedded!("chart.json"),
    embedded!("chart.zh-CN.json"),
    embedded!("extra.json"),
    embedded!("background.png"),
    embedded!("ring.png"),
    embedded!("music.ogg"),
];

/// The chart whose captions are in the user's language.
pub fn chart_name() -> &'static str {
    match Language::current() {
        Language::English => "chart.json",
        Language::Chinese => "chart.zh-CN.json",
    }
}
