//! Runs the rules that predict how Phira plays one line.

use crate::check::line_checker::LineChecker;
use crate::format::Format;

impl LineChecker<'_> {
    pub(in crate::check) fn check_differences_in_phira(&mut self) {
        if self.package.format != Format::Rpe {
            return;
        }
        self.check_bpm_factor_in_phira();
        self.check_speed_easings_in_phira();
        self.check_late_starts_in_phira();
        self.check_notes_in_phira();
        self.check_look_in_phira();
        self.check_text_in_phira();
    }
}
