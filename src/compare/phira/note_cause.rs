//! Why a note looks different in Phira.

use super::cause::{DifferenceCause, Reason};
use super::pair::{ChartPair, LinePair, NotePair, Subject};
use super::track_cause::SAME_TIME_SECONDS;
use super::visible::{Scratch, Symptom, angle_between};
use crate::chart::{ControlKind, Controls};
use crate::format::Format;
use crate::scene::Hidden;
use crate::time::Span;

/// A part of a difference counts from this many stage units on. Two or three parts may add up.
const PART_UNITS: f64 = 3.0;

impl ChartPair<'_> {
    /// Why the line or note differs at that time. Returns `None` if it does not.
    pub fn cause_at(
        &mut self,
        index: usize,
        subject: Subject,
        time: f64,
        scratch: &mut Scratch,
    ) -> Option<DifferenceCause> {
        /// What still differs this long after beat 0 is not due to the lead-in.
        const JUST_STARTED_SECONDS: f64 = 1e-3;
        let line = self.line_at(index, time);
        let symptom = line.difference(subject, scratch)?;
        if time < 0.0 {
            let lasting = self.cause_at(index, subject, JUST_STARTED_SECONDS, scratch);
            return lasting.or(Some(DifferenceCause::new(Reason::LeadIn, index)));
        }
        Some(match subject {
            Subject::Line => self.line_cause(&line, symptom),
            Subject::Note(slot) => {
                let finder = NoteCause {
                    charts: self,
                    note: line.note(slot),
                    line: &line,
                };
                finder.find(symptom)
            }
        })
    }
}

struct NoteCause<'a> {
    charts: &'a ChartPair<'a>,
    line: &'a LinePair<'a>,
    note: NotePair<'a>,
}

impl NoteCause<'_> {
    fn find(&self, symptom: Symptom) -> DifferenceCause {
        let start = self.note.rpe.note.start;
        if (start - self.note.phira.note.start).abs() > SAME_TIME_SECONDS
            && let Some(cause) = self.charts.timing_cause(self.line.index, start)
        {
            return cause;
        }
        if !self.line.phira.pose.is_finite() {
            return self.pose_cause();
        }
        match symptom {
            Symptom::Presence => self.presence_cause(),
            Symptom::Position => self.position_cause(),
            Symptom::Rotation => self.pose_cause(),
            Symptom::Scale => self.scale_cause(),
            Symptom::Skew => self.because(Reason::Skew),
            Symptom::Opacity | Symptom::Text | Symptom::Color => self.opacity_cause(),
        }
    }

    fn because(&self, reason: Reason) -> DifferenceCause {
        DifferenceCause::new(reason, self.line.index)
    }

    /// The two units of speed differ by so little that only a great offset or a control shows it.
    fn last_resort(&self) -> DifferenceCause {
        const GREAT_OFFSET: f32 = 1000.0;
        let note = self.note.rpe.note;
        let has_controls = self.line.rpe.line.controls != Controls::default();
        if has_controls || (note.y_offset * note.speed).abs() >= GREAT_OFFSET {
            self.because(Reason::SpeedUnit)
        } else {
            self.because(Reason::Unexplained)
        }
    }

    fn pose_cause(&self) -> DifferenceCause {
        self.charts.pose_cause(self.line.index, self.line.rpe.time)
    }

    fn presence_cause(&self) -> DifferenceCause {
        let time = self.line.rpe.time;
        let NotePair { rpe, phira } = &self.note;
        if time > rpe.note.last_moment && !rpe.note.is_hold() {
            return self.because(Reason::FakeTravelsOn);
        }
        if time > rpe.note.last_moment || time > phira.note.last_moment {
            let timing = self.charts.timing_cause(self.line.index, rpe.note.end);
            return timing.unwrap_or(self.because(Reason::ReversedHold));
        }
        match phira.state.hidden.or(rpe.state.hidden) {
            Some(Hidden::Attached) => self.because(Reason::Attached),
            Some(Hidden::NegativeAlpha | Hidden::VisibleTime) => self.charts.alpha_cause(self.line),
            Some(Hidden::Culled) if phira.note.speed < 0.0 => self.because(Reason::CulledBackward),
            Some(Hidden::Culled) if !self.is_behind_cover_in_phira() => {
                let placement = self.displaced_line_cause().or(self.floor_cause());
                placement.unwrap_or(self.because(Reason::CulledFar))
            }
            Some(Hidden::Covered | Hidden::Culled) => {
                self.floor_cause().unwrap_or(self.cover_cause())
            }
            Some(Hidden::Transparent) => self.opacity_cause(),
            None if phira.is_drawn => self
                .floor_cause()
                .unwrap_or(self.because(Reason::BodilessHold)),
            None => self.position_cause(),
        }
    }

    /// A note that is both culled and covered would stay hidden if only the culling were cured.
    fn is_behind_cover_in_phira(&self) -> bool {
        let phira = &self.note.phira;
        let line = self.line.phira.line;
        let travel = phira.state.distance - f64::from(phira.note.y_offset);
        line.covers && line.controls.y.at(phira.state.distance) * travel < 0.0
    }

    fn cover_cause(&self) -> DifferenceCause {
        let phira = &self.note.phira;
        let distances = self
            .note
            .rpe
            .note
            .distances(self.line.rpe.time, self.line.rpe.floor);
        let ends_are_apart = (distances.head < 0.0) != (distances.tail < 0.0);
        if phira.is_drawn && !phira.state.has_body {
            self.because(Reason::BodilessHold)
        } else if phira.note.is_hold() && ends_are_apart {
            self.because(Reason::HoldCover)
        } else {
            self.because(Reason::CoverSide)
        }
    }

    /// Returns `None` unless the line's own place accounts for a part of the note's.
    fn displaced_line_cause(&self) -> Option<DifferenceCause> {
        let state = &self.note.rpe.state;
        let LinePair { rpe, phira, .. } = self.line;
        let units = state.head(&rpe.pose).distance(state.head(&phira.pose));
        if units >= PART_UNITS || angle_between(rpe.pose.rotation, phira.pose.rotation) >= 0.5 {
            return Some(self.pose_cause());
        }
        None
    }

    /// Returns `None` if the note has as far to travel under both rules.
    fn floor_cause(&self) -> Option<DifferenceCause> {
        let LinePair { rpe, phira, index } = self.line;
        let note = self.note.rpe.note;
        let unit_ratio = rpe.line.floor_unit() / phira.line.floor_unit();
        for until in [note.start.max(rpe.time), note.end] {
            let in_rpe = rpe.line.floor(until) - rpe.floor;
            let in_phira = (phira.line.floor(until) - phira.floor) * unit_ratio;
            let change = (in_rpe - in_phira).abs() * f64::from(note.speed.abs().max(1.0));
            if change >= PART_UNITS || change.is_nan() {
                return Some(self.charts.floor_cause(*index, Span::new(rpe.time, until)));
            }
        }
        None
    }

    fn position_cause(&self) -> DifferenceCause {
        if let Some(cause) = self.displaced_line_cause().or(self.floor_cause()) {
            return cause;
        }
        let NotePair { rpe, phira } = &self.note;
        if self.charts.format == Format::Official && rpe.note.is_hold() {
            return self.because(Reason::OfficialHold);
        }
        if (rpe.state.local.x - phira.state.local.x).abs() >= PART_UNITS {
            let is_inclined = self.line.rpe.line.incline.value(self.line.rpe.time) != 0.0
                || self.line.phira.line.incline.before != 0.0;
            let control = self.control_cause(ControlKind::Pos);
            return match control {
                Some(cause) => cause,
                None if is_inclined => self.because(Reason::Incline),
                None => self.last_resort(),
            };
        }
        if let Some(cause) = self.control_cause(ControlKind::Y) {
            cause
        } else if phira.note.is_hold() && phira.state.scale.y != 1.0 {
            self.scale_cause()
        } else if rpe.note.y_offset != 0.0 && !self.line.rpe.line.controls.y.is_always(1.0) {
            self.because(Reason::ControlSparesOffset)
        } else {
            self.last_resort()
        }
    }

    fn scale_cause(&self) -> DifferenceCause {
        let scale = self.note.phira.state.scale;
        if let Some(cause) = self.control_cause(ControlKind::Size) {
            cause
        } else if scale.y != 1.0 && self.note.phira.note.size != 1.0 {
            self.because(Reason::UniformSize)
        } else if scale.y == 1.0 && self.note.rpe.state.scale.y != 1.0 {
            self.because(Reason::SizeOnlyWidth)
        } else {
            self.floor_cause().unwrap_or(self.last_resort())
        }
    }

    fn opacity_cause(&self) -> DifferenceCause {
        let control = self.control_cause(ControlKind::Alpha);
        control.or(self.floor_cause()).unwrap_or(self.last_resort())
    }

    /// Returns `None` if the control would give the note the same value at the same distance.
    fn control_cause(&self, kind: ControlKind) -> Option<DifferenceCause> {
        let rpe = self.line.rpe.line.controls.of_kind(kind);
        let phira = self.line.phira.line.controls.of_kind(kind);
        let note = self.note.rpe.note;
        let distance = self.note.rpe.state.distance;
        // Of the controls, RPE's holds follow only the alpha's, and Phira's all but the position's.
        let is_hold = note.is_hold();
        if is_hold && kind == ControlKind::Pos {
            return None;
        }
        let in_rpe = if is_hold && kind != ControlKind::Alpha {
            1.0
        } else {
            rpe.at(distance)
        };
        let in_phira = if note.speed == 0.0 {
            phira.at(f64::INFINITY)
        } else if is_hold {
            phira.at(self.note.phira.state.distance)
        } else {
            phira.at(distance)
        };
        if (in_rpe - in_phira).abs() < 0.005 {
            return None;
        }
        let reason = if phira.is_always(1.0) {
            Reason::ControlIgnored
        } else if is_hold {
            Reason::ControlOnHold
        } else {
            Reason::ControlKeys
        };
        Some(DifferenceCause::in_list(
            reason,
            self.line.index,
            kind.list_name(),
        ))
    }
}
