//! The commands of a PEC file, in stage units but still timed in beats.

use crate::chart::{Curve, Note};

#[derive(Default)]
pub struct Commands {
    pub offset_seconds: f64,
    pub tempos: Vec<TempoCommand>,
    pub lines: Vec<LineCommands>,
}

/// A `bp` command.
pub struct TempoCommand {
    pub beat: f64,
    pub bpm: f64,
    pub row: u32,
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
    /// RPE clamps an easing above 29 to the last curve. In PEC it is linear.
    pub fn curve(&self) -> Curve {
        match self.easing {
            Some(number) if number <= Curve::COUNT.into() => Curve::numbered(number),
            _ => Curve::LINEAR,
        }
    }
}
