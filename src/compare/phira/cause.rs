//! The causes of a difference, each with a sentence that says what to change.

use crate::chart::TrackId;
use crate::{Message, msg};

/// The messages say what each one is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    LeadIn,
    BpmFactor,
    TempoList,
    FatherRotation,
    LateStart,
    LateColor,
    EmptyFirstLayer,
    EventOrder,
    SharedBezier,
    InOutEasing,
    OddEasing,
    PecAlpha,
    OfficialEvents,
    OfficialVersionOne,
    OfficialNegativeAlpha,
    TinyNegativeAlpha,
    TextSteps,
    TextMark,
    DrawnAsOther,
    HugeTexture,
    Attached,
    CulledBackward,
    CulledFar,
    FakeTravelsOn,
    ReversedHold,
    HoldCover,
    BodilessHold,
    CoverSide,
    SpeedEasingIgnored,
    SpeedEasingDiffers,
    SpeedLateStart,
    FloorEnds,
    SpeedUnit,
    OfficialHold,
    Incline,
    ControlIgnored,
    ControlOnHold,
    ControlKeys,
    ControlSparesOffset,
    SizeOnlyWidth,
    UniformSize,
    Skew,
    OnlyInNext,
    /// None of the known causes fits.
    Unexplained,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DifferenceCause {
    pub reason: Reason,
    /// The line to edit. It may be a father of the one that differs.
    pub line: usize,
    /// The list of events or the control to edit, as the file names it. It may be empty.
    pub list: &'static str,
    /// The event to edit.
    pub event: Option<EventPlace>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EventPlace {
    pub track: TrackId,
    /// Where the file has it.
    pub origin: u32,
}

impl DifferenceCause {
    pub(super) fn new(reason: Reason, line: usize) -> Self {
        Self::in_list(reason, line, "")
    }

    pub(super) fn in_list(reason: Reason, line: usize, list: &'static str) -> Self {
        Self {
            reason,
            line,
            list,
            event: None,
        }
    }

    /// Causes with the same key are one mistake, though they may point at different events.
    pub(super) fn key(&self) -> (Reason, usize, Option<&'static str>) {
        // Comparing two empty strings is surprisingly slow on some processors.
        let list = if self.list.is_empty() {
            None
        } else {
            Some(self.list)
        };
        (self.reason, self.line, list)
    }

    pub fn message(&self) -> Message {
        let Self { line, list, .. } = *self;
        match self.reason {
            Reason::LeadIn => msg!("differs-lead-in"),
            Reason::BpmFactor => msg!("differs-bpm-factor", line = line),
            Reason::TempoList => msg!("differs-tempo-list"),
            Reason::FatherRotation => msg!("differs-father-rotation", line = line),
            Reason::LateStart => msg!("differs-late-start", line = line, list = list),
            Reason::EmptyFirstLayer => msg!("differs-empty-first-layer", line = line, list = list),
            Reason::EventOrder => msg!("differs-event-order", line = line, list = list),
            Reason::SharedBezier => msg!("differs-shared-bezier", line = line, list = list),
            Reason::InOutEasing => msg!("differs-in-out-easing", line = line, list = list),
            Reason::OddEasing => msg!("differs-odd-easing", line = line, list = list),
            Reason::PecAlpha => msg!("differs-pec-alpha", line = line),
            Reason::OfficialEvents => msg!("differs-official-events", line = line, list = list),
            Reason::OfficialNegativeAlpha => msg!("differs-official-negative-alpha", line = line),
            Reason::TinyNegativeAlpha => msg!("differs-tiny-negative-alpha", line = line),
            Reason::TextSteps => msg!("differs-text-steps", line = line),
            Reason::TextMark => msg!("differs-text-mark", line = line),
            Reason::DrawnAsOther => msg!("differs-drawn-as-other", line = line),
            Reason::HugeTexture => msg!("differs-huge-texture", line = line, list = list),
            Reason::Attached => msg!("differs-attached", line = line),
            Reason::CulledBackward => msg!("differs-culled-backward"),
            Reason::CulledFar => msg!("differs-culled-far"),
            Reason::FakeTravelsOn => msg!("differs-fake-travels-on", line = line),
            Reason::ReversedHold => msg!("differs-reversed-hold"),
            Reason::HoldCover => msg!("differs-hold-cover"),
            Reason::BodilessHold => msg!("differs-bodiless-hold"),
            Reason::CoverSide => msg!("differs-cover-side"),
            Reason::SpeedEasingIgnored => msg!("differs-speed-easing-ignored", line = line),
            Reason::SpeedEasingDiffers => msg!("differs-speed-easing-differs", line = line),
            Reason::SpeedLateStart => msg!("differs-speed-late-start", line = line),
            Reason::FloorEnds => msg!("differs-floor-ends", line = line),
            Reason::SpeedUnit => msg!("differs-speed-unit"),
            Reason::OfficialHold => msg!("differs-official-hold"),
            Reason::Incline => msg!("differs-incline", line = line),
            Reason::ControlIgnored => msg!("differs-control-ignored", line = line, list = list),
            Reason::ControlOnHold => msg!("differs-control-on-hold", line = line, list = list),
            Reason::ControlKeys => msg!("differs-control-keys", line = line, list = list),
            Reason::ControlSparesOffset => msg!("differs-control-spares-offset", line = line),
            Reason::SizeOnlyWidth => msg!("differs-size-only-width", line = line),
            Reason::UniformSize => msg!("differs-uniform-size"),
            Reason::OfficialVersionOne => msg!("differs-official-version-one", line = line),
            Reason::Unexplained => msg!("differs-unexplained", line = line),
            Reason::LateColor => msg!("differs-late-color", line = line),
            Reason::OnlyInNext => msg!("differs-only-in-next", line = line, list = list),
            Reason::Skew => msg!("differs-skew", line = line),
        }
    }
}
