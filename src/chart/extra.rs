//! Shader effects and video backgrounds, timed in chart seconds.

use foldhash::HashSet;

use super::Track;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Extra {
    /// Each acts on the picture that the one before it leaves.
    pub effects: Vec<Effect>,
    pub videos: Vec<Video>,
}

impl Extra {
    /// Adds the effects of the chart's own file. An export may have copied them to extra.json, and
    /// those do not act twice.
    pub fn add_effects_of_chart(&mut self, mut effects: Vec<Effect>) {
        let key = |effect: &Effect| {
            let milliseconds = [effect.start, effect.end].map(|time| (time * 1e3).round() as i64);
            (effect.shader.clone(), milliseconds)
        };
        if !effects.is_empty() {
            let known: HashSet<_> = self.effects.iter().map(key).collect();
            effects.retain(|effect| !known.contains(&key(effect)));
            self.effects.extend(effects);
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    pub start: f64,
    /// The effect is no longer active at this time.
    pub end: f64,
    /// A built-in name, or `/path` in the package.
    pub shader: String,
    /// Whether it also acts on the HUD.
    pub global: bool,
    pub variables: Vec<Variable>,
    /// Where it is written, such as `extra.json: effects[2]`.
    pub path: String,
    /// RPE Next also keeps effects in the chart's own file, where Phira does not look.
    pub is_in_chart: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    pub name: String,
    /// The numbers as the file has them, padded with zeros. Three numbers are followed by 255, so
    /// that as a colour they are opaque.
    pub track: Track<[f32; 4]>,
    /// The first value of each different length that the file gives it.
    pub lengths: Vec<ValueLength>,
}

/// How many numbers one value of a variable has.
#[derive(Clone, Debug, PartialEq)]
pub struct ValueLength {
    pub numbers: usize,
    /// What follows the variable's name in the value's path: nothing, or something like `[2].end`.
    pub path_suffix: String,
}

/// What a uniform takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    /// Exactly that many numbers.
    Numbers(usize),
    /// Three or four numbers from 0 to 255, which the shader gets from 0 to 1.
    Color,
}

impl Variable {
    /// Its first value that a uniform of that kind cannot take.
    pub fn misfit(&self, kind: ValueKind) -> Option<&ValueLength> {
        self.lengths.iter().find(|length| match kind {
            ValueKind::Numbers(wanted) => length.numbers != wanted,
            ValueKind::Color => !matches!(length.numbers, 3 | 4),
        })
    }

    /// What a uniform of that kind gets at `time`. Returns `None` if any value does not fit.
    pub fn value(&self, kind: ValueKind, time: f64) -> Option<[f32; 4]> {
        if self.misfit(kind).is_some() {
            return None;
        }
        let numbers = self.track.value(time);
        match kind {
            ValueKind::Numbers(_) => Some(numbers),
            ValueKind::Color => Some(numbers.map(|byte| byte / 255.0)),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Video {
    pub path: String,
    pub start: f64,
    pub fit: VideoFit,
    /// The opacity, from 0 to 1, is in the first component.
    pub alpha: Track<[f32; 4]>,
    /// The brightness is 1 minus the first component.
    pub dim: Track<[f32; 4]>,
    /// A line whose position, rotation and colour it follows.
    pub line: Option<usize>,
    /// Its index in the file's list.
    pub origin: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VideoFit {
    /// It fills the stage, and what is left over is cropped.
    Cover,
    /// The whole frame is visible.
    Inside,
    /// It takes the shape of the stage.
    Stretch,
}
