//! Phira files its Béziers under their rounded points, and all that share a key get the first.

use foldhash::HashMap;

use crate::format::json::Numbers;
use crate::format::rpe::raw::{self, Events};

pub type Points = [f32; 4];

#[derive(Default)]
pub struct SharedBeziers {
    first_by_key: HashMap<[i64; 3], Points>,
}

fn key_of(points: Points) -> [i64; 3] {
    let [x1, y1, x2, y2] = points.map(|point| i64::from((point * 100.0).round() as i32));
    [100 * x1 + y1, x2, y2]
}

impl SharedBeziers {
    /// `curves` are in the order in which Phira meets them.
    pub fn new<'a>(curves: impl Iterator<Item = &'a Points>) -> Self {
        let mut shared = Self::default();
        for &points in curves {
            shared.first_by_key.entry(key_of(points)).or_insert(points);
        }
        shared
    }

    /// The curve that Phira uses in place of these points, if it has met one with their key.
    pub fn get(&self, points: Points) -> Option<Points> {
        self.first_by_key.get(&key_of(points)).copied()
    }

    pub fn in_place_of(&self, points: &Numbers) -> Points {
        self.get(points.values).unwrap_or(points.values)
    }
}

/// A line's Béziers in the order in which Phira meets them. It never meets those of speed events.
pub fn beziers_of(line: &raw::Line) -> Vec<Points> {
    let mut curves = Vec::new();
    for layer in &line.layers.items {
        for events in [&layer.alpha, &layer.x, &layer.y, &layer.rotation] {
            add_beziers(events, &mut curves);
        }
    }
    let extended = &line.extended;
    for events in [
        &extended.paint,
        &extended.scale_x,
        &extended.scale_y,
        &extended.gif,
        &extended.incline,
    ] {
        add_beziers(events, &mut curves);
    }
    add_beziers(&extended.text, &mut curves);
    add_beziers(&extended.color, &mut curves);
    curves
}

fn add_beziers<V>(events: &Events<V>, curves: &mut Vec<Points>) {
    for event in &events.items {
        if event.is_bezier() {
            curves.push(event.bezier_points.values);
        }
    }
}
