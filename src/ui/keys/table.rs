//! Each key, its action and its row in the help.

use std::sync::LazyLock;

use winit::keyboard::KeyCode;

use crate::session::{Action, Direction, ExportAction, SidePanel, TimelineAction};
use crate::{Message, msg};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Modifier {
    None,
    Shift,
    /// On a Mac this is also Command.
    Ctrl,
}

pub(super) struct Binding {
    pub modifier: Modifier,
    pub code: KeyCode,
    pub action: Action,
    /// Whether the help shows it. A variant that the row's text mentions is left out.
    pub is_listed: bool,
}

/// The help's sections.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Playing,
    Moving,
    Stage,
    Reviewing,
    Files,
    Window,
}

impl Group {
    pub const ALL: [Self; 6] = [
        Self::Playing,
        Self::Moving,
        Self::Stage,
        Self::Reviewing,
        Self::Files,
        Self::Window,
    ];

    pub fn title(self) -> Message {
        match self {
            Self::Playing => msg!("help-playing"),
            Self::Moving => msg!("help-moving"),
            Self::Stage => msg!("help-stage"),
            Self::Reviewing => msg!("help-reviewing"),
            Self::Files => msg!("help-files"),
            Self::Window => msg!("help-window"),
        }
    }
}

/// One row of the help.
pub struct HelpRow {
    pub group: Group,
    pub description: Message,
    pub(super) bindings: Vec<Binding>,
}

fn key(code: KeyCode, action: Action) -> Binding {
    Binding {
        modifier: Modifier::None,
        code,
        action,
        is_listed: true,
    }
}

fn shift(code: KeyCode, action: Action) -> Binding {
    Binding {
        modifier: Modifier::Shift,
        ..key(code, action)
    }
}

fn ctrl(code: KeyCode, action: Action) -> Binding {
    Binding {
        modifier: Modifier::Ctrl,
        ..key(code, action)
    }
}

impl Binding {
    fn unlisted(self) -> Self {
        Self {
            is_listed: false,
            ..self
        }
    }
}

pub static HELP_ROWS: LazyLock<Vec<HelpRow>> = LazyLock::new(table);

#[rustfmt::skip]
fn table() -> Vec<HelpRow> {
    use Action::*;
    use Direction::{Back, Forward};
    use KeyCode as Key;
    use Group::*;
    let row = |group, description, bindings| HelpRow { group, description, bindings };
    vec![
        row(Playing, msg!("key-play"), vec![key(Key::Space, TogglePlay)]),
        row(Moving, msg!("key-second"), vec![
            key(Key::ArrowLeft, Skip(-1.0)),
            key(Key::ArrowRight, Skip(1.0)),
            shift(Key::ArrowLeft, Skip(-5.0)).unlisted(),
            shift(Key::ArrowRight, Skip(5.0)).unlisted(),
        ]),
        row(Moving, msg!("key-grid"), vec![
            ctrl(Key::ArrowLeft, StepGrid(Back)),
            ctrl(Key::ArrowRight, StepGrid(Forward)),
        ]),
        row(Playing, msg!("key-division"), vec![
            key(Key::Digit1, Action::Timeline(TimelineAction::SetDivision(1))),
            key(Key::Digit2, Action::Timeline(TimelineAction::SetDivision(2))),
            key(Key::Digit3, Action::Timeline(TimelineAction::SetDivision(3))),
            key(Key::Digit4, Action::Timeline(TimelineAction::SetDivision(4))),
            key(Key::Digit5, Action::Timeline(TimelineAction::SetDivision(5))),
            key(Key::Digit6, Action::Timeline(TimelineAction::SetDivision(6))),
            key(Key::Digit7, Action::Timeline(TimelineAction::SetDivision(7))),
            key(Key::Digit8, Action::Timeline(TimelineAction::SetDivision(8))),
        ]),
        row(Moving, msg!("key-frame"), vec![
            key(Key::Comma, StepFrame(Back)),
            key(Key::Period, StepFrame(Forward)),
        ]),
        row(Moving, msg!("key-note"), vec![
            key(Key::ArrowUp, StepNote(Back)),
            key(Key::ArrowDown, StepNote(Forward)),
        ]),
        row(Reviewing, msg!("key-finding"), vec![
            key(Key::PageUp, StepFinding(Back)),
            key(Key::PageDown, StepFinding(Forward)),
        ]),
        row(Reviewing, msg!("key-saved-change"), vec![key(Key::KeyJ, GoToSavedChange)]),
        row(Moving, msg!("key-ends"), vec![
            key(Key::Home, SeekToEdge(Back)),
            key(Key::End, SeekToEdge(Forward)),
        ]),
        row(Moving, msg!("key-go-to"), vec![key(Key::KeyG, AskForMoment)]),
        row(Moving, msg!("key-timeline-zoom"), vec![
            ctrl(Key::Minus, Timeline(TimelineAction::StepZoom(Back))),
            ctrl(Key::Equal, Timeline(TimelineAction::StepZoom(Forward))),
            ctrl(Key::Digit0, Timeline(TimelineAction::ZoomToSong)),
        ]),
        row(Window, msg!("key-timeline-fold"), vec![
            key(Key::KeyZ, Timeline(TimelineAction::ToggleFold)),
        ]),
        row(Playing, msg!("key-rate"), vec![
            key(Key::BracketLeft, StepRate(Back)),
            key(Key::BracketRight, StepRate(Forward)),
            key(Key::Backspace, ResetRate),
        ]),
        row(Playing, msg!("key-loop"), vec![key(Key::KeyL, CycleLoop)]),
        row(Playing, msg!("key-metronome"), vec![
            key(Key::KeyK, Timeline(TimelineAction::ToggleMetronome)),
        ]),
        row(Playing, msg!("key-mute"), vec![key(Key::KeyM, ToggleMute)]),
        row(Playing, msg!("key-offset"), vec![
            key(Key::Semicolon, StepOffset(Back)),
            key(Key::Quote, StepOffset(Forward)),
        ]),
        row(Playing, msg!("key-offset-panel"), vec![key(Key::KeyU, TogglePanel(SidePanel::Offset))]),
        row(Files, msg!("key-open"), vec![
            key(Key::KeyO, AskForFile),
            ctrl(Key::KeyO, AskForFile).unlisted(),
            key(Key::KeyR, Reload),
        ]),
        row(Stage, msg!("key-rules"), vec![key(Key::KeyT, FlipRules)]),
        row(Stage, msg!("key-both"), vec![key(Key::KeyB, ToggleBoth)]),
        row(Reviewing, msg!("key-versions"), vec![
            key(Key::KeyN, FlipVersions),
            shift(Key::KeyN, ToggleBothVersions).unlisted(),
        ]),
        row(Stage, msg!("key-xray"), vec![key(Key::KeyX, ToggleXray)]),
        row(Stage, msg!("key-legend"), vec![shift(Key::KeyX, ToggleLegend)]),
        row(Reviewing, msg!("key-inspector"), vec![key(Key::Tab, TogglePanel(SidePanel::Inspector))]),
        row(Reviewing, msg!("key-findings"), vec![key(Key::KeyC, TogglePanel(SidePanel::Findings))]),
        row(Reviewing, msg!("key-changes"), vec![key(Key::KeyD, TogglePanel(SidePanel::Changes))]),
        row(Stage, msg!("key-zoom"), vec![
            key(Key::Minus, StepZoom(Back)),
            key(Key::Equal, StepZoom(Forward)),
            key(Key::Digit0, ResetZoom),
        ]),
        row(Stage, msg!("key-hud"), vec![key(Key::KeyH, ToggleHud)]),
        row(Stage, msg!("key-effects"), vec![key(Key::KeyE, ToggleEffects)]),
        row(Stage, msg!("key-aspect"), vec![key(Key::KeyA, CycleAspect)]),
        row(Files, msg!("key-copy"), vec![ctrl(Key::KeyC, CopyCommand)]),
        row(Files, msg!("key-screenshot"), vec![key(Key::KeyS, Screenshot)]),
        row(Files, msg!("key-copy-picture"), vec![shift(Key::KeyS, CopyPicture)]),
        row(Files, msg!("key-export"), vec![ctrl(Key::KeyE, Export(ExportAction::OpenDialog))]),
        row(Files, msg!("key-clip"), vec![key(Key::KeyV, Export(ExportAction::LoopAtOnce))]),
        row(Window, msg!("key-settings"), vec![key(Key::KeyP, ToggleSettings)]),
        row(Window, msg!("key-frame-times"), vec![key(Key::F3, ToggleFrameTimes)]),
        row(Window, msg!("key-help"), vec![key(Key::F1, ToggleHelp), shift(Key::Slash, ToggleHelp)]),
        row(Window, msg!("key-fullscreen"), vec![
            key(Key::KeyF, ToggleFullscreen),
            key(Key::F11, ToggleFullscreen).unlisted(),
        ]),
        row(Window, msg!("key-escape"), vec![key(Key::Escape, Escape)]),
        row(Window, msg!("key-quit"), vec![key(Key::KeyQ, Quit)]),
    ]
}

pub(super) fn bindings() -> impl Iterator<Item = &'static Binding> {
    HELP_ROWS.iter().flat_map(|row| &row.bindings)
}

pub fn help_row_of(action: &Action) -> Option<&'static HelpRow> {
    let has_action = |row: &&HelpRow| row.bindings.iter().any(|binding| binding.action == *action);
    HELP_ROWS.iter().find(has_action)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_has_two_meanings() {
        for (index, first) in bindings().enumerate() {
            for second in bindings().skip(index + 1) {
                assert_ne!((first.modifier, first.code), (second.modifier, second.code));
            }
        }
    }
}
