//! The commands of a PEC file, in stage units but still timed in beats.

use std::cmp::Ordering;

use crate::chart::{Curve, Note, TempoChange};

#[derive(Default)]
pub struct Commands {
    pub offset_seconds: f64,
    /// The `bp` commands, in the file's order.
    pub tempos: Vec<TempoChange>,
    pub lines: Vec<LineCommands>,
}

#[derive(Default)]
pub struct LineCommands {
    pub x: Vec<Command>,
    pub y: Vec<Command>,
    pub rotation: Vec<Command>,
    pub alpha: Vec<Command>,
    pub speed: Vec<Command>,
    /// Their `start` and `end` are still in beats.
    pub notes: Vec<Note>,
}

impl LineCommands {
    pub fn tracks_mut(&mut self) -> [&mut Vec<Command>; 5] {
        [
            &mut self.x,
            &mut self.y,
            &mut self.rotation,
            &mut self.alpha,
            &mut self.speed,
        ]
    }
}

/// Moves a value to `target`, between two beats.
#[derive(Clone, Copy)]
pub struct Command {
    pub start: f64,
    pub end: f64,
    pub target: f64,
    /// The easing's number, or `None` for a command that sets the value at once.
    pub easing: Option<f64>,
    pub row: u32,
}

impl Command {
    /// Commands play by their ends, and then by their starts.
    pub fn play_order(&self, other: &Self) -> Ordering {
        let by_end = self.end.total_cmp(&other.end);
        by_end.then(self.start.total_cmp(&other.start))
    }

    /// RPE clamps an easing above 29 to the last curve. In PEC it is linear.
    pub fn curve(&self) -> Curve {
        match self.easing {
            Some(number) if number <= Curve::COUNT.into() => Curve::numbered(number),
            _ => Curve::LINEAR,
        }
    }
}
