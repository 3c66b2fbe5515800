//! A point as both spellings write it.

use glam::DVec2;
use serde::Deserialize;

use crate::format::json::Number;

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct Point {
    x: Number,
    y: Number,
}

impl Point {
    pub fn or(self, default: DVec2) -> DVec2 {
        DVec2::new(self.x.or(default.x), self.y.or(default.y))
    }
}
