//! Why a line looks different in Phira.

use glam::Vec2;

use super::cause::{DifferenceCause, Reason};
use super::pair::{ChartPair, LinePair};
use super::visible::{Symptom, angle_between, seen_scale};
use crate::chart::{DrawnAs, TrackKind, sum};
use crate::format::Format;

impl ChartPair<'_> {
    pub fn line_cause(&self, pair: &LinePair, symptom: Symptom) -> DifferenceCause {
        let line = pair.index;
        let time = pair.rpe.time;
        let rpe = &pair.rpe.line.look;
        let phira = &pair.phira.line.look;
        match symptom {
            Symptom::Presence if !pair.phira.pose.is_finite() => self.pose_cause(line, time),
            Symptom::Presence if (pair.rpe.alpha > 0.0) == (pair.phira.alpha > 0.0) => {
                DifferenceCause::new(Reason::DrawnAsOther, line)
            }
            Symptom::Presence | Symptom::Opacity => self.alpha_cause(pair),
            Symptom::Position | Symptom::Rotation | Symptom::Skew => self.pose_cause(line, time),
            Symptom::Scale => self.scale_cause(pair),
            Symptom::Text => self.text_cause(pair),
            Symptom::Color => {
                self.track_cause(line, TrackKind::Color, [&rpe.color, &phira.color], time)
            }
        }
    }

    pub fn alpha_cause(&self, pair: &LinePair) -> DifferenceCause {
        let layers = [&pair.rpe.line.alpha[..], &pair.phira.line.alpha];
        let mut cause = self.layers_cause(pair.index, TrackKind::Alpha, layers, pair.rpe.time);
        let is_negative = pair.phira.alpha < 0.0;
        if is_negative && self.format == Format::Official {
            cause.reason = Reason::OfficialNegativeAlpha;
        } else if is_negative && (pair.rpe.alpha - pair.phira.alpha).abs() < 0.01 {
            cause.reason = Reason::TinyNegativeAlpha;
        }
        cause
    }

    /// Blames whatever moves the line most, among its own events and those of its fathers.
    pub fn pose_cause(&self, index: usize, time: f64) -> DifferenceCause {
        /// One degree moves a point at the edge of the stage by about this many units.
        const UNITS_PER_DEGREE: f64 = 12.0;
        let mut greatest = -1.0;
        let mut cause = DifferenceCause::new(Reason::FatherRotation, index);
        let mut next = Some(index);
        while let Some(line) = next {
            let rpe = &self.rpe.lines[line];
            let phira = &self.phira.lines[line];
            for (kind, layers) in [
                (TrackKind::X, [&rpe.x[..], &phira.x]),
                (TrackKind::Y, [&rpe.y[..], &phira.y]),
                (TrackKind::Rotation, [&rpe.rotation[..], &phira.rotation]),
            ] {
                let [in_rpe, in_phira] = layers.map(|layers| sum(layers, time));
                let units = if !in_phira.is_finite() {
                    f64::INFINITY
                } else if kind == TrackKind::Rotation {
                    angle_between(in_rpe, in_phira) * UNITS_PER_DEGREE
                } else {
                    (in_rpe - in_phira).abs()
                };
                if units > greatest {
                    greatest = units;
                    cause = self.layers_cause(line, kind, layers, time);
                }
            }
            let units = self.lost_rotation(line, time) * UNITS_PER_DEGREE;
            if units > greatest {
                greatest = units;
                cause = DifferenceCause::new(Reason::FatherRotation, line);
            }
            next = rpe.father;
        }
        cause
    }

    /// The degrees by which the line turns with its fathers in RPE, but not in Phira.
    fn lost_rotation(&self, index: usize, time: f64) -> f64 {
        if self.phira.lines[index].rotates_with_father {
            return 0.0;
        }
        let mut degrees = 0.0;
        let mut line = &self.rpe.lines[index];
        while let Some(father) = line.father
            && line.rotates_with_father
        {
            line = &self.rpe.lines[father];
            degrees += sum(&line.rotation, time);
        }
        angle_between(degrees, 0.0)
    }

    fn scale_cause(&self, pair: &LinePair) -> DifferenceCause {
        let time = pair.rpe.time;
        let rpe = &pair.rpe.line.look;
        let phira = &pair.phira.line.look;
        let [in_rpe, in_phira] = [&pair.rpe, &pair.phira].map(seen_scale);
        let change =
            (in_rpe - in_phira).abs() / in_rpe.abs().max(in_phira.abs()).max(Vec2::splat(0.01));
        let (kind, tracks) = if change.x >= change.y || change.x.is_nan() {
            (TrackKind::ScaleX, [&rpe.scale_x, &phira.scale_x])
        } else {
            (TrackKind::ScaleY, [&rpe.scale_y, &phira.scale_y])
        };
        if tracks[0].is_empty() && phira.drawn_as() != DrawnAs::Line {
            let list = self.format.track_name(kind);
            return DifferenceCause::in_list(Reason::HugeTexture, pair.index, list);
        }
        self.track_cause(pair.index, kind, tracks, time)
    }

    fn text_cause(&self, pair: &LinePair) -> DifferenceCause {
        let time = pair.rpe.time;
        let rpe = &pair.rpe.line.look.text;
        let phira = &pair.phira.line.look.text;
        let mut cause = self.track_cause(pair.index, TrackKind::Text, [rpe, phira], time);
        if let Some(event) = rpe.in_force(time)
            && cause.reason == Reason::Unexplained
        {
            let has_mark = phira.text(time, &mut String::new()).contains("%P%");
            cause.reason = if event.to.is_false_counter || has_mark {
                Reason::TextMark
            } else {
                Reason::TextSteps
            };
        }
        cause
    }
}
