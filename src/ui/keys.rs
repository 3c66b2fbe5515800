//! The one table of keys. The help, the tooltips and the messages take their key names from it.
//!
//! The keys are physical ones, so they work under any layout and input method.

use std::sync::LazyLock;

use winit::keyboard::{KeyCode, ModifiersState};

use crate::session::TimelineAction;
use crate::session::{Action, Direction, SidePanel};
use crate::{Message, msg};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Modifier {
    None,
    Shift,
    /// On a Mac this is also Command.
    Ctrl,
}

struct Binding {
    modifier: Modifier,
    code: KeyCode,
    action: Action,
    /// Whether the help shows it. A variant that the row's text mentions is left out.
    is_listed: bool,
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
    bindings: Vec<Binding>,
}

#[derive(Clone, Copy, Debug)]
pub struct KeyPress {
    pub code: KeyCode,
    pub modifiers: ModifiersState,
    /// The key is being held down.
    pub is_repeat: bool,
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
        row(Files, msg!("key-clip"), vec![key(Key::KeyV, ExportLoop)]),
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

fn bindings() -> impl Iterator<Item = &'static Binding> {
    HELP_ROWS.iter().flat_map(|row| &row.bindings)
}

pub fn action_for_key(press: KeyPress) -> Option<Action> {
    let modifier = modifier_of(press.modifiers)?;
    let find = |modifier| {
        bindings().find(|binding| binding.code == press.code && binding.modifier == modifier)
    };
    let mut binding = find(modifier);
    // Shift makes no difference to a key that has no meaning of its own with it.
    if binding.is_none() && modifier == Modifier::Shift {
        binding = find(Modifier::None);
    }
    let action = &binding?.action;
    if press.is_repeat && !repeats_while_held(action) {
        return None;
    }
    Some(action.clone())
}

/// `None` for the combinations that belong to the system.
fn modifier_of(state: ModifiersState) -> Option<Modifier> {
    let is_command = cfg!(target_os = "macos") && state.super_key();
    if state.alt_key() {
        None
    } else if state.control_key() || is_command {
        Some(Modifier::Ctrl)
    } else if state.super_key() {
        None
    } else if state.shift_key() {
        Some(Modifier::Shift)
    } else {
        Some(Modifier::None)
    }
}

/// A step repeats, while a toggle would only flicker.
fn repeats_while_held(action: &Action) -> bool {
    matches!(
        action,
        Action::Skip(_)
            | Action::StepGrid(_)
            | Action::StepFrame(_)
            | Action::StepNote(_)
            | Action::StepFinding(_)
            | Action::StepRate(_)
            | Action::StepOffset(_)
            | Action::StepZoom(_)
            | Action::Timeline(TimelineAction::StepZoom(_))
    )
}

impl Binding {
    /// The modifier that is shown before [`Self::cap`].
    fn modifier_cap(&self) -> Option<&'static str> {
        match self.modifier {
            Modifier::None => None,
            Modifier::Shift if self.code == KeyCode::Slash => None,
            Modifier::Shift => Some("Shift"),
            Modifier::Ctrl => Some("Ctrl"),
        }
    }

    /// What is printed on the key.
    fn cap(&self) -> String {
        let symbol = match self.code {
            KeyCode::ArrowLeft => "←",
            KeyCode::ArrowRight => "→",
            KeyCode::ArrowUp => "↑",
            KeyCode::ArrowDown => "↓",
            KeyCode::BracketLeft => "[",
            KeyCode::BracketRight => "]",
            KeyCode::Comma => ",",
            KeyCode::Period => ".",
            KeyCode::Semicolon => ";",
            KeyCode::Quote => "'",
            KeyCode::Minus => "-",
            KeyCode::Equal => "=",
            KeyCode::Slash if self.modifier == Modifier::Shift => "?",
            KeyCode::PageUp => "PgUp",
            KeyCode::PageDown => "PgDn",
            KeyCode::Escape => "Esc",
            code => {
                let name = format!("{code:?}");
                return name
                    .trim_start_matches("Key")
                    .trim_start_matches("Digit")
                    .to_owned();
            }
        };
        symbol.to_owned()
    }
}

impl HelpRow {
    /// The keys as the help shows them. A modifier stands once, before its keys.
    pub fn caps(&self) -> Vec<String> {
        const MAX_CAPS: usize = 4;
        let mut caps = Vec::new();
        let mut modifier = None;
        for binding in self.bindings.iter().filter(|binding| binding.is_listed) {
            if binding.modifier_cap() != modifier {
                modifier = binding.modifier_cap();
                caps.extend(modifier.map(str::to_owned));
            }
            caps.push(binding.cap());
        }
        if caps.len() > MAX_CAPS {
            return vec![format!("{} … {}", caps[0], caps[caps.len() - 1])];
        }
        caps
    }
}

/// The name of the key that does this, such as `Ctrl+C`. It is empty if there is none.
pub fn key_name(action: &Action) -> String {
    let Some(binding) = bindings().find(|binding| binding.action == *action) else {
        return String::new();
    };
    match binding.modifier_cap() {
        Some(modifier) => format!("{modifier}+{}", binding.cap()),
        None => binding.cap(),
    }
}

pub fn help_row_of(action: &Action) -> Option<&'static HelpRow> {
    let has_action = |row: &&HelpRow| row.bindings.iter().any(|binding| binding.action == *action);
    HELP_ROWS.iter().find(has_action)
}

/// The names of the key that does this and of its fellows in the help, such as `[  ]  Backspace`.
pub fn related_key_names(action: &Action) -> String {
    match help_row_of(action) {
        Some(row) => row.caps().join("  "),
        None => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn press(code: KeyCode, modifiers: ModifiersState) -> Option<Action> {
        action_for_key(KeyPress {
            code,
            modifiers,
            is_repeat: false,
        })
    }

    #[test]
    fn no_key_has_two_meanings() {
        for (index, first) in bindings().enumerate() {
            for second in bindings().skip(index + 1) {
                assert_ne!((first.modifier, first.code), (second.modifier, second.code));
            }
        }
    }

    #[test]
    fn modifiers_choose_among_a_keys_meanings() {
        let right = |modifiers| press(KeyCode::ArrowRight, modifiers);
        assert_eq!(right(ModifiersState::empty()), Some(Action::Skip(1.0)));
        assert_eq!(right(ModifiersState::SHIFT), Some(Action::Skip(5.0)));
        assert_eq!(
            right(ModifiersState::CONTROL),
            Some(Action::StepGrid(Direction::Forward))
        );
        assert_eq!(right(ModifiersState::ALT), None);
        assert_eq!(
            press(KeyCode::KeyL, ModifiersState::SHIFT),
            Some(Action::CycleLoop)
        );
        assert_eq!(press(KeyCode::KeyL, ModifiersState::CONTROL), None);
    }

    #[test]
    fn a_held_key_steps_but_does_not_toggle() {
        let held = |code| {
            action_for_key(KeyPress {
                code,
                modifiers: ModifiersState::empty(),
                is_repeat: true,
            })
        };
        assert_eq!(
            held(KeyCode::Period),
            Some(Action::StepFrame(Direction::Forward))
        );
        assert_eq!(held(KeyCode::Space), None);
    }

    #[test]
    fn names_come_from_the_table() {
        assert_eq!(key_name(&Action::CopyCommand), "Ctrl+C");
        assert_eq!(key_name(&Action::ToggleLegend), "Shift+X");
        assert_eq!(related_key_names(&Action::ResetRate), "[  ]  Backspace");
        assert_eq!(
            related_key_names(&Action::Timeline(TimelineAction::SetDivision(3))),
            "1 … 8"
        );
        assert_eq!(
            related_key_names(&Action::StepGrid(Direction::Back)),
            "Ctrl  ←  →"
        );
        assert_eq!(related_key_names(&Action::ToggleHelp), "F1  ?");
    }

    #[test]
    fn the_manual_names_every_key() {
        let manual = include_str!("../../docs/keys.md");
        let first_cells = manual
            .lines()
            .filter_map(|row| row.strip_prefix("| ")?.split('|').next());
        let mut words = Vec::new();
        for cell in first_cells {
            for word in cell.split([' ', '+']) {
                words.extend([word, word.trim_end_matches(',')]);
            }
        }
        for binding in bindings() {
            let is_inside_range = matches!(
                binding.action,
                Action::Timeline(TimelineAction::SetDivision(2..=7))
            );
            assert!(
                is_inside_range || words.contains(&&*binding.cap()),
                "{}",
                binding.cap()
            );
        }
    }
}
