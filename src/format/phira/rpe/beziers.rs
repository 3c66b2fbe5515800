//! Phira files its Béziers under their rounded points, and all that share a key get the first.

use foldhash::HashMap;

use crate::chart::Line;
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

/// A line's Béziers. Phira never meets those of speed events.
#[derive(Default)]
pub struct LineBeziers {
    /// In the order in which Phira meets them.
    pub all: Vec<Points>,
    /// Those that are evaluated while the line is read, and so cannot be replaced afterward.
    pub evaluated: Vec<Points>,
}

impl LineBeziers {
    pub fn of(line: &raw::Line) -> Self {
        let mut beziers = Self::default();
        for layer in &line.layers.items {
            for events in [&layer.alpha, &layer.x, &layer.y, &layer.rotation] {
                beziers.add(events);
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
            beziers.add(events);
        }
        let before_texts = beziers.all.len();
        beziers.add(&extended.text);
        // A text's easing is checked for a crash.
        beziers.evaluated.extend(&beziers.all[before_texts..]);
        beziers.add(&extended.color);
        beziers
    }

    fn add<V>(&mut self, events: &Events<V>) {
        for event in &events.items {
            if event.is_bezier() {
                self.all.push(event.bezier_points.values);
            }
        }
        // The first event gives the value at time 0, which is its own start only at beat 0.
        if let Some(first) = events.items.first()
            && first.is_bezier()
            && first.start.value != 0.0
        {
            self.evaluated.push(first.bezier_points.values);
        }
    }
}

/// Gives each of the line's Béziers the curve that Phira uses in its place.
pub fn share_beziers(line: &mut Line, shared: &SharedBeziers) {
    let replace = |points| shared.get(points).unwrap_or(points);
    let look = &mut line.look;
    let layered = [
        &mut line.x,
        &mut line.y,
        &mut line.rotation,
        &mut line.alpha,
    ];
    let single = [
        &mut look.scale_x,
        &mut look.scale_y,
        &mut look.gif,
        &mut look.paint,
    ];
    for track in layered.into_iter().flatten().chain(single) {
        track.replace_beziers(replace);
    }
    look.color.replace_beziers(replace);
}
