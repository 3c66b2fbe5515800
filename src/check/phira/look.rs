//! Lines, pictures and texts that Phira draws differently, or fails to draw.

use glam::Vec2;

use crate::chart::{Caption, Easing, Event, Line, Look, TrackId, TrackKind};
use crate::check::line_checker::LineChecker;
use crate::format::track_key;
use crate::report::{Finding, Rule};
use crate::{Message, msg};

impl LineChecker<'_> {
    pub(super) fn check_look_in_phira(&mut self) {
        let look = &self.line.look;
        if !ever_shows(self.line) || look.drives.is_some() {
            return;
        }
        if look.texture.is_some() {
            if look.scale_x.is_empty() {
                self.report_huge_texture(TrackKind::ScaleX);
            }
            if look.scale_y.is_empty() {
                self.report_huge_texture(TrackKind::ScaleY);
            }
            if !look.text.is_empty() {
                self.add(self.difference_at("extended.textEvents", msg!("phira-ignores-text")));
            }
        }
        if look.is_plain() && is_ever_short(look) {
            self.add(self.difference_at("extended.scaleXEvents", msg!("phira-half-length")));
        }
        if look.anchor != Vec2::splat(0.5) {
            self.add(self.difference_at("anchor", msg!("phira-ignores-anchor")));
        }
    }

    fn report_huge_texture(&mut self, missing: TrackKind) {
        let message = msg!("phira-huge-texture", list = track_key(missing));
        let finding = self.difference_at("Texture", message);
        self.add_in_list(missing, finding.as_warning());
    }

    /// A finding about one field of the line.
    fn difference_at(&self, field: &str, message: Message) -> Finding {
        Finding::new(Rule::PhiraDiffers, message)
            .on_line(self.index)
            .at_path(format!("judgeLineList[{}].{field}", self.index))
    }

    pub(super) fn check_text_in_phira(&mut self) {
        /// What RPE writes for its own font.
        const DEFAULT_FONT: &str = "cmdysj";
        let track = &self.line.look.text;
        for event in track.events() {
            let easing = track.easing(event);
            if event.end > event.start && types_past_the_end(event, easing) {
                let message = msg!("phira-text-overshoot", easing = easing.name());
                self.add(self.about_text(Rule::PhiraRefuses, message, event));
            }
            if event.from.is_false_counter && event.to.is_false_counter {
                let message = msg!("phira-false-counter");
                self.add_once(self.about_text(Rule::PhiraDiffers, message, event));
            }
            if let Some(font) = &event.from.font
                && font != DEFAULT_FONT
            {
                let message = msg!("phira-ignores-font", font = font);
                self.add_once(self.about_text(Rule::PhiraDiffers, message, event));
            }
        }
    }

    fn about_text(&self, rule: Rule, message: Message, event: &Event<Caption>) -> Finding {
        let track = TrackId::new(TrackKind::Text, 0);
        let finding = self.about_event(rule, message, track, event.origin);
        finding.during(event.start, event.end.max(event.start))
    }
}

fn ever_shows(line: &Line) -> bool {
    let mut events = line.alpha.iter().flat_map(|track| track.events());
    events.any(|event| event.from.max(event.to) > 0.0)
}

/// Whether the ends of the line could come onto the stage if it were half as long.
fn is_ever_short(look: &Look) -> bool {
    const SHORT_SCALE: f32 = 0.4;
    let mut events = look.scale_x.events().iter();
    events.any(|event| event.from.abs().min(event.to.abs()) < SHORT_SCALE)
}

/// Whether the easing overshoots so far that it asks for more characters than the text has.
fn types_past_the_end(event: &Event<Caption>, easing: Easing) -> bool {
    let progress = easing.range();
    let when_typing = event.from.text.is_empty() && exceeds(&event.to.text, progress.max);
    let when_erasing = event.to.text.is_empty() && exceeds(&event.from.text, 1.0 - progress.min);
    when_typing || when_erasing
}

/// Whether that fraction of the text, in whole characters, is more than all of it.
fn exceeds(text: &str, fraction: f64) -> bool {
    let length = text.chars().count() as f64;
    (fraction * length).round() > length
}
