//! The chart that plays when none is given.

use crate::report::Language;

macro_rules! embed {
    ($($name:literal),*) => { &[$(($name, include_bytes!(concat!("../../examples/tour/", $name)))),*] };
}

pub const FILES: &[(&str, &[u8])] = embed!(
    "chart.json",
    "chart.zh-CN.json",
    "extra.json",
    "background.png",
    "ring.png",
    "music.ogg"
);

/// The chart whose captions are in the user's language.
pub fn chart_name() -> &'static str {
    match Language::current() {
        Language::English => "chart.json",
        Language::Chinese => "chart.zh-CN.json",
    }
}
