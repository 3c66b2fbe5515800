//! Whether a player would see a difference at one moment.

use glam::{DVec2, Vec2, Vec3};

use super::pair::{LinePair, NotePair, NoteView, Subject};
use crate::chart::{DrawnAs, STAGE};
use crate::scene::{LineState, LocalBox, NoteFilter};

/// Anything fainter than this counts as unseen.
pub const MIN_SEEN_OPACITY: f32 = 0.05;
/// The least difference that counts, in stage units.
pub const MIN_SEEN_UNITS: f64 = 10.0;
const MIN_DEGREES: f64 = 2.0;
const MIN_OPACITY_CHANGE: f64 = 0.1;
const MIN_SCALE_SHARE: f32 = 0.1;
/// Of 255, in one channel.
const MIN_COLOR_CHANGE: f32 = 64.0;

/// The way in which something differs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symptom {
    /// It is drawn under only one of the rules, or as another kind of thing.
    Presence,
    Position,
    Rotation,
    Opacity,
    Scale,
    Skew,
    Text,
    Color,
}

/// Reused from sample to sample, so that a sample allocates nothing.
#[derive(Default)]
pub struct Scratch {
    texts: [String; 2],
    compared_slots: Vec<usize>,
}

impl LinePair<'_> {
    pub fn difference(&self, subject: Subject, scratch: &mut Scratch) -> Option<Symptom> {
        match subject {
            Subject::Line => self.line_difference(scratch),
            Subject::Note(slot) => self.note_difference(&self.note(slot)),
        }
    }

    /// Visits the line and each of its notes that differs. Returns how many notes it examined.
    pub fn for_each_difference(
        &self,
        scratch: &mut Scratch,
        mut visit: impl FnMut(Subject),
    ) -> usize {
        if self.line_difference(scratch).is_some() {
            visit(Subject::Line);
        }
        let filter = NoteFilter::seen_by_player();
        let compared = &mut scratch.compared_slots;
        compared.clear();
        let mut examined = 0;
        if shows_notes(&self.rpe) {
            examined += self.rpe.for_each_in_view(&filter, |slot, _, state| {
                compared.push(slot);
                if self
                    .note_difference(&self.note_given(slot, state))
                    .is_some()
                {
                    visit(Subject::Note(slot));
                }
            });
        }
        if shows_notes(&self.phira) {
            examined += self.phira.for_each_in_view(&filter, |phira_slot, note, _| {
                let slot = self.rpe.line.slot_like(phira_slot, note);
                let is_new = compared.binary_search(&slot).is_err();
                if is_new && self.note_difference(&self.note(slot)).is_some() {
                    visit(Subject::Note(slot));
                }
            });
        }
        examined
    }

    fn line_difference(&self, scratch: &mut Scratch) -> Option<Symptom> {
        let [rpe_text, phira_text] = &mut scratch.texts;
        let rpe = LineView::new(&self.rpe, rpe_text);
        let phira = LineView::new(&self.phira, phira_text);
        if rpe.opacity.max(phira.opacity) < MIN_SEEN_OPACITY.into() {
            return None;
        }
        let symptom = rpe.difference_from(&phira)?;
        if rpe.is_seen() || phira.is_seen() {
            Some(symptom)
        } else {
            None
        }
    }

    #[inline]
    pub fn note_difference(&self, pair: &NotePair) -> Option<Symptom> {
        let symptom = self.note_difference_anywhere(pair)?;
        if is_note_seen(&self.rpe, &pair.rpe) || is_note_seen(&self.phira, &pair.phira) {
            Some(symptom)
        } else {
            None
        }
    }

    /// Like [`Self::note_difference`], but the note may be off the stage or faint.
    #[inline]
    fn note_difference_anywhere(&self, pair: &NotePair) -> Option<Symptom> {
        let rpe = &pair.rpe.state;
        let phira = &pair.phira.state;
        if pair.rpe.is_drawn != pair.phira.is_drawn || rpe.has_body != phira.has_body {
            Some(Symptom::Presence)
        } else if self.has_moved(pair) {
            Some(Symptom::Position)
        } else if angle_between(self.rpe.pose.rotation, self.phira.pose.rotation) >= MIN_DEGREES {
            Some(Symptom::Rotation)
        } else if f64::from(rpe.opacity - phira.opacity).abs() >= MIN_OPACITY_CHANGE {
            Some(Symptom::Opacity)
        } else if scales_differ(rpe.scale, phira.scale) {
            Some(Symptom::Scale)
        } else if angle_between(rpe.skew.into(), phira.skew.into()) >= MIN_DEGREES {
            Some(Symptom::Skew)
        } else {
            None
        }
    }

    #[inline]
    fn has_moved(&self, pair: &NotePair) -> bool {
        let is_apart =
            |a: DVec2, b: DVec2| a.distance_squared(b) >= MIN_SEEN_UNITS * MIN_SEEN_UNITS;
        if !pair.rpe.note.is_hold() {
            let rpe = pair.rpe.state.head(&self.rpe.pose);
            return is_apart(rpe, pair.phira.state.head(&self.phira.pose));
        }
        let [rpe_head, rpe_tail] = ends_near_stage(&self.rpe, &pair.rpe);
        let [phira_head, phira_tail] = ends_near_stage(&self.phira, &pair.phira);
        is_apart(rpe_head, phira_head) || is_apart(rpe_tail, phira_tail)
    }
}

fn shows_notes(state: &LineState) -> bool {
    state.line.has_notes_left(state.time) && !state.line.hides_notes(state.alpha)
}

fn is_note_seen(line: &LineState, view: &NoteView) -> bool {
    view.is_drawn && view.state.opacity >= MIN_SEEN_OPACITY && line.shows(&view.state)
}

/// A hold's head and tail, cut off a little past the stage, since nobody sees where it ends there.
fn ends_near_stage(line: &LineState, hold: &NoteView) -> [DVec2; 2] {
    let stage = line.pose.local_bounds(STAGE / 2.0);
    let reach = stage.half.y + MIN_SEEN_UNITS;
    [hold.state.local.y, hold.state.tail_y].map(|y| {
        let y = y.max(stage.centre.y - reach).min(stage.centre.y + reach);
        line.pose.to_stage(DVec2::new(hold.state.local.x, y))
    })
}

/// In degrees, from 0 to 180.
#[inline]
pub fn angle_between(first: f64, second: f64) -> f64 {
    let apart = (first - second).abs();
    if apart <= 180.0 {
        return apart;
    }
    let within_turn = apart % 360.0;
    within_turn.min(360.0 - within_turn)
}

#[inline]
fn scales_differ(first: Vec2, second: Vec2) -> bool {
    /// Two scales that are both about 0 look the same.
    const MIN_CHANGE: Vec2 = Vec2::splat(0.01);
    let least = (first.abs().max(second.abs()) * MIN_SCALE_SHARE).max(MIN_CHANGE);
    !(first - second).abs().cmplt(least).all()
}

/// The line's scale, as far as it shows. A plain line that crosses the whole stage looks the same
/// however long it is.
pub fn seen_scale(state: &LineState) -> Vec2 {
    /// Half the length of a plain line at scale 1, which is about the same under both rules.
    const HALF_LENGTH: f64 = 2000.0;
    let look = &state.line.look;
    let mut scale = look.scale(state.time);
    if look.is_plain() && !scale.is_nan() {
        let stage = state.pose.local_bounds(STAGE / 2.0);
        let crossing_scale = (stage.centre.x.abs() + stage.half.x) / HALF_LENGTH;
        scale = scale.abs();
        scale.x = scale.x.min(crossing_scale as f32);
    }
    scale
}

/// A line under one of the rules.
struct LineView<'a> {
    state: &'a LineState<'a>,
    /// It is 0 for a line that has no place, or whose text is empty.
    opacity: f64,
    text: &'a str,
}

impl<'a> LineView<'a> {
    #[inline]
    fn new(state: &'a LineState<'a>, scratch: &'a mut String) -> Self {
        let look = &state.line.look;
        let mut view = Self {
            state,
            opacity: 0.0,
            text: "",
        };
        if state.alpha > 0.0 && state.pose.is_finite() {
            view.opacity = (state.alpha / 255.0).min(1.0);
            if look.drawn_as() == DrawnAs::Text {
                view.text = look.text.text(state.time, scratch);
            }
        }
        view
    }

    fn kind(&self) -> DrawnAs {
        match self.state.line.look.drawn_as() {
            DrawnAs::Gif => DrawnAs::Texture,
            kind => kind,
        }
    }

    fn difference_from(&self, other: &Self) -> Option<Symptom> {
        let LineState {
            pose, time, line, ..
        } = self.state;
        let other_pose = &other.state.pose;
        let other_time = other.state.time;
        let other_look = &other.state.line.look;
        if (self.opacity == 0.0) != (other.opacity == 0.0) || self.kind() != other.kind() {
            return Some(Symptom::Presence);
        }
        if pose.position.distance_squared(other_pose.position) >= MIN_SEEN_UNITS * MIN_SEEN_UNITS {
            return Some(Symptom::Position);
        }
        if angle_between(pose.rotation, other_pose.rotation) >= MIN_DEGREES {
            return Some(Symptom::Rotation);
        }
        if (self.opacity - other.opacity).abs() >= MIN_OPACITY_CHANGE {
            return Some(Symptom::Opacity);
        }
        if scales_differ(seen_scale(self.state), seen_scale(other.state)) {
            return Some(Symptom::Scale);
        }
        // Comparing two empty strings is surprisingly slow on some processors.
        if self.kind() == DrawnAs::Text && self.text != other.text {
            return Some(Symptom::Text);
        }
        let color = Vec3::from(line.look.color(*time));
        if (color - Vec3::from(other_look.color(other_time)))
            .abs()
            .max_element()
            >= MIN_COLOR_CHANGE
        {
            return Some(Symptom::Color);
        }
        None
    }

    /// Whether it is strong enough to see, and reaches the stage.
    fn is_seen(&self) -> bool {
        /// The model does not know how large a picture is, so half of it is taken to be this.
        const PICTURE_HALF_SIZE: Vec2 = Vec2::splat(100.0);
        /// Half the size of one character.
        const CHARACTER_HALF_SIZE: Vec2 = Vec2::new(15.0, 25.0);
        if self.opacity < MIN_SEEN_OPACITY.into() {
            return false;
        }
        let LineState {
            pose, time, line, ..
        } = self.state;
        let scale = line.look.scale(*time);
        let half_size = match self.kind() {
            // Its position only shifts a part of the HUD.
            DrawnAs::Ui => return true,
            DrawnAs::Line => line.look.bar_size(*time) / 2.0,
            DrawnAs::Text => {
                let characters = self.text.trim().chars().count() as f32;
                CHARACTER_HALF_SIZE * Vec2::new(characters, 1.0) * scale
            }
            DrawnAs::Paint => Vec2::splat(line.look.paint.value(*time).max(0.0) as f32),
            DrawnAs::Texture | DrawnAs::Gif => PICTURE_HALF_SIZE * scale,
        };
        let half = half_size.abs().as_dvec2();
        let stage = pose.local_bounds(STAGE / 2.0);
        let shape = LocalBox {
            centre: DVec2::ZERO,
            half,
        };
        half.min_element() > 0.0 && pose.overlaps_view(shape, STAGE / 2.0, stage)
    }
}
