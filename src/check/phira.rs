//! Where Phira refuses a chart or plays it otherwise, as far as the model shows. The RPE reader reports what only the
//! file's spelling shows.

use glam::Vec2;

use super::LineChecker;
use crate::chart::{Easing, Note, SpeedEra, TrackKind, UNITS_PER_SPEED};
use crate::format::{Format, track_key};
use crate::package::Package;
use crate::report::{Finding, Rule};
use crate::{Message, msg};

pub fn unrecognised_file(package: &Package) -> Option<Finding> {
    let is_mistaken = !package.is_bare_utf8 && !package.info.phira.names_format;
    is_mistaken.then(|| Finding::new(Rule::PhiraRefuses, msg!("phira-not-bare-utf8")))
}

pub fn invalid_info(package: &Package) -> Vec<Finding> {
    /// A file with more is better typed anew than mended.
    const MAX_LISTED: usize = 20;
    let mut findings = Vec::new();
    for invalid in package.info.invalid_rows.iter().take(MAX_LISTED) {
        let message = match &invalid.key {
            Some(key) => msg!("phira-invalid-yaml-value", row = invalid.row, key = key),
            None => msg!("phira-invalid-yaml", row = invalid.row),
        };
        findings.push(Finding::new(Rule::PhiraRefuses, message).at_path("info.yml"));
    }
    findings
}

impl LineChecker<'_> {
    pub(super) fn differences_in_phira(&mut self) {
        if self.package.format == Format::Rpe {
            self.timing_in_phira();
            self.late_starts_in_phira();
            self.notes_in_phira();
            self.look_in_phira();
            self.text_in_phira();
        }
    }

    fn differs(&self, field: &str, message: Message) -> Finding {
        Finding::new(Rule::PhiraDiffers, message)
            .on_line(self.index)
            .at_path(format!("judgeLineList[{}].{field}", self.index))
    }

    fn timing_in_phira(&mut self) {
        let line = self.line;
        let mut is_timed = !line.notes().is_empty();
        if line.bpm_factor != 1.0 {
            line.for_each_track(|_, _, events| {
                is_timed |= events
                    .filter(|event| event.changes || event.start > 0.0)
                    .count()
                    > 0
            });
            if is_timed {
                self.add(self.differs(
                    "bpmfactor",
                    msg!("phira-ignores-bpm-factor", factor = line.bpm_factor),
                ));
            }
        }
        let eases_speed = self.package.info.phira.eases_speed;
        for speed in line.speed.iter().filter(|_| !line.notes().is_empty()) {
            for event in speed
                .track
                .events()
                .iter()
                .filter(|event| event.end > event.start)
            {
                let message = match speed.era {
                    SpeedEra::Linear
                        if eases_speed && speed.track.easing(event) != Easing::LINEAR =>
                    {
                        msg!("phira-eases-old-speed")
                    }
                    _ if !eases_speed && speed.is_eased(event) => msg!("phira-linear-speed"),
                    _ => continue,
                };
                let finding = self.about_event(
                    Rule::PhiraDiffers,
                    message,
                    (TrackKind::Speed, speed.track.layer),
                    event.origin,
                );
                self.add_once(finding.during(event.start, event.end).as_warning());
            }
        }
    }

    fn late_starts_in_phira(&mut self) {
        let line = self.line;
        let is_affected = |kind: TrackKind| {
            kind.is_layered() || matches!(kind, TrackKind::ScaleX | TrackKind::ScaleY)
        };
        for (kind, track) in line.scalar_tracks().filter(|(kind, _)| is_affected(*kind)) {
            let Some(first) = track.events().first().filter(|first| first.start > 0.0) else {
                continue;
            };
            let is_same_anyway =
                first.from == first.to && first.from == track.before && first.end > first.start;
            // Nothing can be seen of a line that is transparent and has no notes coming.
            let may_show = || {
                let has_notes_soon = line
                    .notes()
                    .first()
                    .is_some_and(|note| note.start < first.start + 3.0);
                let is_father = || {
                    self.package.chart.lines.len() > 2000
                        || self
                            .package
                            .chart
                            .lines
                            .iter()
                            .any(|other| other.father == Some(self.index))
                };
                kind == TrackKind::Alpha
                    || has_notes_soon
                    || (0..64).any(|step| line.alpha_at(first.start * f64::from(step) / 64.0) > 0.0)
                    || is_father()
            };
            if !is_same_anyway && may_show() {
                let message = msg!("phira-extrapolates", list = track_key(kind));
                self.add_in_list(
                    kind,
                    self.about_event(
                        Rule::PhiraDiffers,
                        message,
                        (kind, track.layer),
                        first.origin,
                    )
                    .during(0.0, first.start)
                    .as_warning(),
                );
            }
        }
    }

    fn notes_in_phira(&mut self) {
        /// Past this, in speed × seconds, Phira's 32-bit floor moves in visible steps.
        const JUDDER_FLOOR: f64 = 7.4e6;
        let (line, is_uniform) = (self.line, self.package.info.phira.note_uniform_scale);
        let controls = &line.controls;
        let is_resized = !controls.size.is_always(1.0);
        /// Which notes it applies to, what to say, and whether that is a warning.
        type Difference<'a> = (&'a dyn Fn(&Note) -> bool, fn() -> Message, bool);
        let rules: [Difference; 9] = [
            (
                &|note| !note.fake && !note.is_hold() && note.speed < 0.0,
                || msg!("phira-drops-negative-note"),
                true,
            ),
            (
                &|note| !note.fake && !note.is_hold() && controls.y.range().0 < 1.0,
                || msg!("phira-pops-in"),
                false,
            ),
            (
                &|note| note.floor.abs() > JUDDER_FLOOR * UNITS_PER_SPEED,
                || msg!("phira-judders"),
                false,
            ),
            (
                &|note| note.fake && !note.is_hold() && !line.covers,
                || msg!("phira-fake-travels-on"),
                false,
            ),
            (
                &|note| is_resized && !is_uniform && !note.is_hold(),
                || msg!("phira-size-control-width"),
                false,
            ),
            (
                &|note| is_resized && note.is_hold(),
                || msg!("phira-size-control-holds"),
                false,
            ),
            (
                &|note| is_uniform && note.size != 1.0,
                || msg!("phira-uniform-size"),
                false,
            ),
            (
                &|note| !controls.skew.is_always(0.0) && !note.is_hold() && note.x != 0.0,
                || msg!("phira-ignores-skew"),
                false,
            ),
            (
                &|_| line.look.drives.is_some(),
                || msg!("phira-hides-ui-notes"),
                false,
            ),
        ];
        for (applies, message, is_warning) in rules {
            let mut notes = line.notes().iter().filter(|note| applies(note));
            if let Some(first) = notes.next() {
                let finding = Finding {
                    unlisted: notes.count(),
                    ..self.about_note(Rule::PhiraDiffers, message(), first)
                };
                self.add(if is_warning {
                    finding.as_warning()
                } else {
                    finding
                });
            }
        }
    }

    fn look_in_phira(&mut self) {
        /// Below this scale, the ends of a line of half the length can come onto the stage.
        const SHORT_LINE: f32 = 0.4;
        let look = &self.line.look;
        let ever_shows = self
            .line
            .alpha
            .iter()
            .flat_map(|track| track.events())
            .any(|event| event.from.max(event.to) > 0.0);
        if !ever_shows || look.drives.is_some() {
            return;
        }
        if look.texture.is_some() {
            for (kind, _) in [
                (TrackKind::ScaleX, &look.scale_x),
                (TrackKind::ScaleY, &look.scale_y),
            ]
            .iter()
            .filter(|(_, track)| track.is_empty())
            {
                self.add_in_list(
                    *kind,
                    self.differs(
                        "Texture",
                        msg!("phira-huge-texture", list = track_key(*kind)),
                    )
                    .as_warning(),
                );
            }
            if !look.text.is_empty() {
                self.add(self.differs("extended.textEvents", msg!("phira-ignores-text")));
            }
        }
        if look.is_plain()
            && look
                .scale_x
                .events()
                .iter()
                .any(|event| event.from.abs().min(event.to.abs()) < SHORT_LINE)
        {
            self.add(self.differs("extended.scaleXEvents", msg!("phira-half-length")));
        }
        if look.anchor != Vec2::splat(0.5) {
            self.add(self.differs("anchor", msg!("phira-ignores-anchor")));
        }
    }

    fn text_in_phira(&mut self) {
        /// What RPE writes for its own font.
        const DEFAULT_FONT: &str = "cmdysj";
        let track = &self.line.look.text;
        for event in track.events() {
            let (from, to) = (&event.from, &event.to);
            let (least, greatest) = track.easing(event).range();
            let overruns = |text: &str, share: f64| {
                (share * text.chars().count() as f64).round() > text.chars().count() as f64
            };
            let crashes = (from.text.is_empty() && overruns(&to.text, greatest))
                || (to.text.is_empty() && overruns(&from.text, 1.0 - least));
            let findings = [
                (crashes && event.end > event.start).then(|| {
                    (
                        Rule::PhiraRefuses,
                        msg!("phira-text-overshoot", easing = track.easing(event).name()),
                    )
                }),
                (from.is_false_counter && to.is_false_counter)
                    .then(|| (Rule::PhiraDiffers, msg!("phira-false-counter"))),
                from.font
                    .as_ref()
                    .filter(|font| *font != DEFAULT_FONT)
                    .map(|font| (Rule::PhiraDiffers, msg!("phira-ignores-font", font = font))),
            ];
            for (rule, message) in findings.into_iter().flatten() {
                let finding = self
                    .about_event(rule, message, (TrackKind::Text, 0), event.origin)
                    .during(event.start, event.end.max(event.start));
                if rule == Rule::PhiraRefuses {
                    self.add(finding)
                } else {
                    self.add_once(finding)
                }
            }
        }
    }
}
