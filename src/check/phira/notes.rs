//! Notes that Phira draws differently.

use crate::chart::{Note, UNITS_PER_SPEED};
use crate::check::line_checker::LineChecker;
use crate::report::Rule;
use crate::{Message, msg};

/// Past this floor, Phira's 32-bit numbers move a note in visible steps.
const MAX_SMOOTH_FLOOR: f64 = 7.4e6 * UNITS_PER_SPEED;

#[derive(Clone, Copy, PartialEq)]
enum NoteDifference {
    DropsNegativeNote,
    PopsIn,
    Judders,
    FakeTravelsOn,
    SizeControlChangesOnlyWidth,
    SizeControlChangesHolds,
    SizeChangesHeight,
    IgnoresSkew,
    HidesNotesOfHudLine,
}

impl NoteDifference {
    const ALL: [Self; 9] = [
        Self::DropsNegativeNote,
        Self::PopsIn,
        Self::Judders,
        Self::FakeTravelsOn,
        Self::SizeControlChangesOnlyWidth,
        Self::SizeControlChangesHolds,
        Self::SizeChangesHeight,
        Self::IgnoresSkew,
        Self::HidesNotesOfHudLine,
    ];

    /// Whether the checker's line has what it takes for any of its notes to differ in this way.
    fn applies_to_line(self, checker: &LineChecker) -> bool {
        let line = checker.line;
        let has_size_control = !line.controls.size.is_always(1.0);
        let scales_uniformly = checker.package.info.phira.note_uniform_scale;
        match self {
            Self::DropsNegativeNote | Self::Judders => true,
            Self::PopsIn => line.controls.y.range().min < 1.0,
            Self::FakeTravelsOn => !line.covers,
            Self::SizeControlChangesOnlyWidth => has_size_control && !scales_uniformly,
            Self::SizeControlChangesHolds => has_size_control,
            Self::SizeChangesHeight => scales_uniformly,
            Self::IgnoresSkew => !line.controls.skew.is_always(0.0),
            Self::HidesNotesOfHudLine => line.look.drives.is_some(),
        }
    }

    /// Whether a note on such a line does differ in this way.
    fn applies_to_note(self, note: &Note) -> bool {
        match self {
            Self::DropsNegativeNote => !note.fake && !note.is_hold() && note.speed < 0.0,
            Self::PopsIn => !note.fake && !note.is_hold(),
            Self::Judders => note.floor.abs() > MAX_SMOOTH_FLOOR,
            Self::FakeTravelsOn => note.fake && !note.is_hold(),
            Self::SizeControlChangesOnlyWidth => !note.is_hold(),
            Self::SizeControlChangesHolds => note.is_hold(),
            Self::SizeChangesHeight => note.size != 1.0,
            Self::IgnoresSkew => !note.is_hold() && note.x != 0.0,
            Self::HidesNotesOfHudLine => true,
        }
    }

    fn message(self) -> Message {
        match self {
            Self::DropsNegativeNote => msg!("phira-drops-negative-note"),
            Self::PopsIn => msg!("phira-pops-in"),
            Self::Judders => msg!("phira-judders"),
            Self::FakeTravelsOn => msg!("phira-fake-travels-on"),
            Self::SizeControlChangesOnlyWidth => msg!("phira-size-control-width"),
            Self::SizeControlChangesHolds => msg!("phira-size-control-holds"),
            Self::SizeChangesHeight => msg!("phira-uniform-size"),
            Self::IgnoresSkew => msg!("phira-ignores-skew"),
            Self::HidesNotesOfHudLine => msg!("phira-hides-ui-notes"),
        }
    }
}

impl LineChecker<'_> {
    pub(super) fn check_notes_in_phira(&mut self) {
        for difference in NoteDifference::ALL {
            if difference.applies_to_line(self) {
                self.report_differing_notes(difference);
            }
        }
    }

    /// Lists the first note that differs in that way, and counts the others.
    fn report_differing_notes(&mut self, difference: NoteDifference) {
        let notes = self.line.notes();
        let mut differing = notes.iter().filter(|note| difference.applies_to_note(note));
        let Some(first) = differing.next() else {
            return;
        };
        let mut finding = self.about_note(Rule::PhiraDiffers, difference.message(), first);
        finding.unlisted = differing.count();
        if difference == NoteDifference::DropsNegativeNote {
            finding = finding.as_warning();
        }
        self.add(finding);
    }
}
