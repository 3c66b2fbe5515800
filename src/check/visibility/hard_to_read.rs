//! The rule `hard-to-read`.

use crate::chart::Note;
use crate::check::line_checker::LineChecker;
use crate::msg;
use crate::report::Rule;
use crate::scene::{PoseCache, SearchBudget};

/// A note must be shown for this long before its hit, and at some time be more opaque than this.
const MIN_SECONDS: f64 = 0.3;
const MIN_OPACITY: f32 = 0.1;
/// How many seconds before the hit each stretch of the search reaches, and its step.
const STRETCHES: [Stretch; 2] = [
    Stretch {
        until: 0.6,
        step: 0.01,
    },
    Stretch {
        until: 6.0,
        step: 0.05,
    },
];
/// One sample costs about as much as examining this many notes.
const NOTES_PER_SAMPLE: usize = 16;

struct Stretch {
    until: f64,
    step: f64,
}

/// What a player has seen of a note.
#[derive(Default)]
struct Glimpse {
    seconds: f64,
    max_opacity: f32,
}

impl Glimpse {
    fn is_enough(&self) -> bool {
        // The sum of the steps is not exact.
        self.seconds >= MIN_SECONDS - 1e-6 && self.max_opacity > MIN_OPACITY
    }
}

impl LineChecker<'_> {
    /// `is_unseen` is set at the slots of the notes that never show, which have their own rule.
    pub(super) fn check_hard_to_read_notes(&mut self, is_unseen: &[bool], poses: &mut PoseCache) {
        let mut budget = SearchBudget::for_line(&self.package.chart, self.line);
        for (slot, note) in self.line.notes().iter().enumerate() {
            if note.fake || is_unseen[slot] || self.is_plainly_readable(note, poses) {
                continue;
            }
            if budget.is_spent() {
                self.report_sweep_stopped(note.start);
                return;
            }
            let glimpse = self.glimpse_of(note, poses, &mut budget);
            if glimpse.is_enough() {
                continue;
            }
            let message = if glimpse.seconds > 0.0 && glimpse.max_opacity <= MIN_OPACITY {
                msg!("hard-to-read-faint", opacity = glimpse.max_opacity)
            } else {
                msg!(
                    "hard-to-read-brief",
                    ms = (glimpse.seconds * 1e3).round().max(10.0)
                )
            };
            let finding = self.about_note(Rule::HardToRead, message, note);
            self.add(finding.during(note.start, note.start));
        }
    }

    /// The opacity with which a player sees the note, that many seconds before its hit.
    fn opacity_before_hit(&self, note: &Note, seconds: f64, poses: &mut PoseCache) -> f32 {
        let time = note.start - seconds;
        let line_state = self.line_state(time, poses);
        let state = line_state.place(note);
        let has_song_begun = time >= self.package.chart.offset.music_start().seconds();
        if has_song_begun && line_state.shows(&state) {
            state.opacity
        } else {
            0.0
        }
    }

    /// Most notes are in plain sight all through their last moments.
    fn is_plainly_readable(&self, note: &Note, poses: &mut PoseCache) -> bool {
        for seconds in [MIN_SECONDS - 1e-3, 0.22, 0.15, 0.08, 0.01] {
            if self.opacity_before_hit(note, seconds, poses) <= MIN_OPACITY {
                return false;
            }
        }
        true
    }

    /// Goes back from the hit until the note has been seen enough.
    fn glimpse_of(&self, note: &Note, poses: &mut PoseCache, budget: &mut SearchBudget) -> Glimpse {
        let mut glimpse = Glimpse::default();
        let mut seconds = 0.0;
        for Stretch { until, step } in STRETCHES {
            while seconds + step / 2.0 < until && !glimpse.is_enough() {
                let opacity = self.opacity_before_hit(note, seconds + step / 2.0, poses);
                if opacity > 0.0 {
                    glimpse.seconds += step;
                    glimpse.max_opacity = glimpse.max_opacity.max(opacity);
                }
                seconds += step;
                budget.spend(NOTES_PER_SAMPLE * self.line.pose_cost());
            }
        }
        glimpse
    }
}
