//! Events that Phira times or eases differently.

use crate::chart::{Easing, Event, Line, SpeedEra, SpeedTrack, Track, TrackId, TrackKind};
use crate::check::line_checker::LineChecker;
use crate::format::track_key;
use crate::report::{Finding, Rule};
use crate::{Message, msg};

impl LineChecker<'_> {
    pub(super) fn check_bpm_factor_in_phira(&mut self) {
        let factor = self.line.bpm_factor;
        if factor == 1.0 || !depends_on_tempo(self.line) {
            return;
        }
        let message = msg!("phira-ignores-bpm-factor", factor = factor);
        let path = format!("judgeLineList[{}].bpmfactor", self.index);
        let finding = Finding::new(Rule::PhiraDiffers, message);
        self.add(finding.on_line(self.index).at_path(path));
    }

    pub(super) fn check_speed_easings_in_phira(&mut self) {
        if self.line.notes().is_empty() {
            return;
        }
        for speed in &self.line.speed {
            let track = TrackId::new(TrackKind::Speed, speed.track.layer);
            for event in speed.track.events() {
                if let Some(message) = self.speed_easing_difference(speed, event) {
                    let finding =
                        self.about_event(Rule::PhiraDiffers, message, track, event.origin);
                    self.add_once(finding.during(event.start, event.end).as_warning());
                }
            }
        }
    }

    fn speed_easing_difference(&self, speed: &SpeedTrack, event: &Event<f64>) -> Option<Message> {
        if event.end <= event.start {
            return None;
        }
        if self.package.info.phira.eases_speed {
            if speed.era == SpeedEra::Linear && speed.track.easing(event) != Easing::LINEAR {
                return Some(msg!("phira-eases-old-speed"));
            }
        } else if speed.is_eased(event) {
            return Some(msg!("phira-linear-speed"));
        }
        None
    }

    /// Before a track's first event, Phira extends that event's curve backward.
    pub(super) fn check_late_starts_in_phira(&mut self) {
        for (kind, track) in self.line.scalar_tracks() {
            if kind.is_layered() || matches!(kind, TrackKind::ScaleX | TrackKind::ScaleY) {
                self.check_late_start(kind, track);
            }
        }
    }

    fn check_late_start(&mut self, kind: TrackKind, track: &Track<f32>) {
        let Some(first) = track.events().first() else {
            return;
        };
        let is_same_anyway =
            first.from == first.to && first.from == track.before && first.end > first.start;
        if first.start <= 0.0 || is_same_anyway {
            return;
        }
        // A different alpha can make the line show where it otherwise would not.
        if kind == TrackKind::Alpha || self.may_show_before(first.start) {
            let message = msg!("phira-extrapolates", list = track_key(kind));
            let id = TrackId::new(kind, track.layer);
            let finding = self.about_event(Rule::PhiraDiffers, message, id, first.origin);
            self.add_in_list(kind, finding.during(0.0, first.start).as_warning());
        }
    }

    /// Nothing can be seen of a line that is transparent, has no notes coming and moves no other.
    fn may_show_before(&self, time: f64) -> bool {
        /// A note may be on the stage for about this long before its hit.
        const APPROACH_SECONDS: f64 = 3.0;
        const SAMPLES: u32 = 64;
        if let Some(first_note) = self.line.notes().first()
            && first_note.start < time + APPROACH_SECONDS
        {
            return true;
        }
        for sample in 0..SAMPLES {
            if self
                .line
                .alpha_at(time * f64::from(sample) / f64::from(SAMPLES))
                > 0.0
            {
                return true;
            }
        }
        self.may_be_a_father()
    }

    fn may_be_a_father(&self) -> bool {
        /// Searching all lines for each line takes too long on a chart with more than this many.
        const MAX_SEARCHED_LINES: usize = 2000;
        let lines = &self.package.chart.lines;
        lines.len() > MAX_SEARCHED_LINES || lines.iter().any(|line| line.father == Some(self.index))
    }
}

/// Whether anything on the line would happen at another time under another tempo.
fn depends_on_tempo(line: &Line) -> bool {
    let mut depends = !line.notes().is_empty();
    line.for_each_track(|_, events| {
        for event in events {
            if event.changes_value || event.start > 0.0 {
                depends = true;
            }
        }
    });
    depends
}
