//! The chart that plays when none is given.

use super::Source;
use crate::message::Language;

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

/// Its captions are in the user's language.
pub fn source() -> Source {
    let chart = if Language::current() == Language::Chinese {
        "chart.zh-CN.json"
    } else {
        "chart.json"
    };
    Source {
        path: None,
        chart: Some(chart.to_owned()),
    }
}
