//! Keeps track of which parts of the view are still free for labels.

use std::ops::RangeInclusive;

use glam::{UVec2, Vec2};

const COLUMNS: u32 = u128::BITS;
const ROWS: u32 = 192;

/// An upright box on the stage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub centre: Vec2,
    pub half: Vec2,
}

impl Area {
    /// How far its edge is from its centre in that direction, which is a unit vector.
    pub fn reach_along(&self, direction: Vec2) -> f32 {
        (self.half / direction.abs()).min_element()
    }
}

/// A grid over the view, with a bit for each cell that is taken.
#[derive(Clone)]
pub struct Room {
    rows: [u128; ROWS as usize],
    half_view: Vec2,
}

impl Default for Room {
    fn default() -> Self {
        Self::empty(Vec2::ONE)
    }
}

impl Room {
    pub fn empty(half_view: Vec2) -> Self {
        Self {
            rows: [0; ROWS as usize],
            half_view,
        }
    }

    pub fn cell_size(&self) -> Vec2 {
        2.0 * self.half_view / UVec2::new(COLUMNS, ROWS).as_vec2()
    }

    pub fn take(&mut self, area: Area) {
        let (rows, columns) = self.cells_under(area);
        for row in &mut self.rows[rows] {
            *row |= columns;
        }
    }

    pub fn is_free(&self, area: Area) -> bool {
        let (rows, columns) = self.cells_under(area);
        self.rows[rows].iter().all(|row| row & columns == 0)
    }

    /// The rows that an area touches, and a bit for each such column.
    fn cells_under(&self, area: Area) -> (RangeInclusive<usize>, u128) {
        let grid = UVec2::new(COLUMNS, ROWS);
        let cell_at = |point: Vec2| {
            let across_view = (point / self.half_view + 1.0) / 2.0;
            (across_view * grid.as_vec2()).as_uvec2().min(grid - 1)
        };
        let first = cell_at(area.centre - area.half);
        let last = cell_at(area.centre + area.half).max(first);
        let columns = (u128::MAX << first.x) & (u128::MAX >> (COLUMNS - 1 - last.x));
        (first.y as usize..=last.y as usize, columns)
    }
}
