//! What the timeline and the transport ask for.

use super::state::Session;

#[derive(Clone, Debug, PartialEq)]
pub enum TimelineAction {
    /// Sets how many lines the beat grid has in each beat.
    SetDivision(u8),
}

impl Session {
    pub(super) fn perform_on_timeline(&mut self, action: TimelineAction) {
        match action {
            TimelineAction::SetDivision(division) => self.playback.division = division.max(1),
        }
    }
}
