//! What differs at one moment, for the two stages to mark.

use super::pair::{ChartPair, Subject};
use super::runs::Run;
use super::visible::Scratch;
use crate::Message;
use crate::package::Package;
use crate::scene::MAX_SEARCHED_DEPTH;
use crate::time::ChartTime;

/// More marks than this would only hide the stage.
const MAX_MARKS: usize = 400;
/// This bounds a frame's work where thousands of notes differ for only an instant.
const MAX_TRIED: usize = 2000;

/// A line or a note that looks different under the two rules.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub line: usize,
    /// The note's place in the file's list for its line. `None` is the line itself.
    pub note: Option<u32>,
    pub cause: Message,
}

/// Like a finding, a mark needs a difference that lasts. `rpe` and `phira` must be two
/// readings of one package.
pub fn marks(rpe: &Package, phira: &Package, time: impl Into<ChartTime>) -> Vec<Mark> {
    let time = time.into().seconds();
    let mut charts = ChartPair::new(rpe, phira);
    let mut scratch = Scratch::default();
    let mut subjects = Vec::new();
    let mut marks = Vec::new();
    let mut tried = 0;
    for (index, line) in rpe.chart.lines.iter().enumerate() {
        if line.depth > MAX_SEARCHED_DEPTH || !charts.may_show_anything(index, time) {
            continue;
        }
        let pair = charts.line_at(index, time);
        pair.for_each_difference(&mut scratch, |subject| subjects.push(subject));
        for subject in subjects.drain(..) {
            tried += 1;
            if marks.len() == MAX_MARKS || tried > MAX_TRIED {
                return marks;
            }
            let mut differs = |time| {
                charts
                    .line_at(index, time)
                    .difference(subject, &mut scratch)
                    .is_some()
            };
            // At the very moment of its hit, every note is still there in RPE and gone in Phira.
            if Run::at(subject, time)
                .lasting_moment(&mut differs)
                .is_none()
            {
                continue;
            }
            if let Some(cause) = charts.cause_at(index, subject, time, &mut scratch) {
                marks.push(Mark {
                    line: index,
                    note: match subject {
                        Subject::Line => None,
                        Subject::Note(slot) => Some(line.notes()[slot].index),
                    },
                    cause: cause.message(),
                });
            }
        }
    }
    marks
}
