//! How high each row of the timeline is. All sizes are in points.

use egui::Rangef;

use crate::session::{Lane, TimelineView};

const OVERVIEW: f32 = 56.0;
const SCROLL_BAR: f32 = 13.0;
const LOOP_STRIP: f32 = 15.0;
const RULER: f32 = 18.0;
const ABOVE_LANES: f32 = OVERVIEW + SCROLL_BAR + LOOP_STRIP + RULER;
/// A folded lane has only its name.
pub const FOLDED_LANE: f32 = 17.0;
const GAP: f32 = 1.0;
/// What the three lanes may have together.
const LANES: Rangef = Rangef {
    min: 108.0,
    max: 270.0,
};

/// Where each row lies, from top to bottom.
pub struct Rows {
    pub overview: Rangef,
    pub scroll_bar: Rangef,
    pub loop_strip: Rangef,
    pub ruler: Rangef,
    /// Indexed by [`Lane`].
    pub lanes: [Rangef; 3],
}

/// How the open lanes share their room.
fn weight(lane: Lane) -> f32 {
    match lane {
        Lane::Sound => 0.3,
        Lane::Notes => 0.22,
        Lane::Line => 0.48,
    }
}

/// How much of `room` the timeline takes. What a folded lane gives up goes to the stage. With too
/// little room there is only the overview.
pub fn height(view: &TimelineView, room: f32) -> f32 {
    const MIN_ROOM: f32 = 120.0;
    if view.folds.timeline || room < MIN_ROOM {
        return OVERVIEW;
    }
    let all_lanes = LANES.clamp(room - ABOVE_LANES);
    let mut height = ABOVE_LANES;
    for lane in Lane::ALL {
        height += if view.is_open(lane) {
            all_lanes * weight(lane)
        } else {
            FOLDED_LANE
        };
    }
    height.round()
}

impl Rows {
    /// Whether there is more than the overview in that much height.
    pub fn has_lanes(down: Rangef) -> bool {
        down.span() > ABOVE_LANES
    }

    /// A lane in `empty` leaves its room to the others. So selecting a line never moves the stage.
    pub fn new(down: Rangef, view: &TimelineView, empty: &[Lane]) -> Self {
        let has_content = |lane| view.is_open(lane) && !empty.contains(&lane);
        let can_give_way = Lane::ALL.into_iter().any(has_content);
        let is_tall = |lane| has_content(lane) || (view.is_open(lane) && !can_give_way);
        let mut room = down.span() - ABOVE_LANES;
        let mut weights = 0.0;
        for lane in Lane::ALL {
            if is_tall(lane) {
                weights += weight(lane);
            } else {
                room -= FOLDED_LANE;
            }
        }

        let mut top = down.min;
        let mut next = |height: f32| {
            top += height;
            Rangef::new((top - height).round(), top.round())
        };
        Self {
            overview: next(OVERVIEW),
            scroll_bar: next(SCROLL_BAR),
            loop_strip: next(LOOP_STRIP),
            ruler: next(RULER),
            lanes: Lane::ALL.map(|lane| {
                next(GAP);
                if is_tall(lane) {
                    next(room * weight(lane) / weights - GAP)
                } else {
                    next(FOLDED_LANE - GAP)
                }
            }),
        }
    }
}
