//! The one table of keys. They are physical keys, so they work under any layout and input method.

use winit::keyboard::KeyCode::{self, *};
use winit::keyboard::ModifiersState;

use super::actions::Action::{self, *};
use super::actions::Direction::{Back, Forward};
use super::ui::Tab as Panel;

#[derive(Clone, Copy, PartialEq)]
enum Held {
    Nothing,
    Shift,
    /// Command on a Mac.
    Ctrl,
}
use Held::*;

/// One row of the help.
pub struct Binding {
    pub label: &'static str,
    /// A message id.
    pub help: &'static str,
    keys: &'static [(Held, KeyCode, Action)],
}

macro_rules! bindings {
    ($($label:literal $help:literal $keys:tt,)*) => { [$(Binding { label: $label, help: $help, keys: &$keys },)*] };
}

/// Those that move through time come first.
pub const TRANSPORT_ROWS: usize = 14;

pub static BINDINGS: [Binding; 29] = bindings! {
    "Space" "key-play" [(Nothing, Space, TogglePlay)],
    "←  →" "key-second" [(Nothing, ArrowLeft, Skip(-1.0)), (Nothing, ArrowRight, Skip(1.0)), (Shift, ArrowLeft, Skip(-5.0)), (Shift, ArrowRight, Skip(5.0))],
    "Ctrl  ←  →" "key-grid" [(Ctrl, ArrowLeft, StepGrid(Back)), (Ctrl, ArrowRight, StepGrid(Forward))],
    "1 … 8" "key-division" [
        (Nothing, Digit1, SetDivision(1)), (Nothing, Digit2, SetDivision(2)), (Nothing, Digit3, SetDivision(3)), (Nothing, Digit4, SetDivision(4)),
        (Nothing, Digit5, SetDivision(5)), (Nothing, Digit6, SetDivision(6)), (Nothing, Digit7, SetDivision(7)), (Nothing, Digit8, SetDivision(8))
    ],
    ",  ." "key-frame" [(Nothing, Comma, StepFrame(Back)), (Nothing, Period, StepFrame(Forward))],
    "↑  ↓" "key-note" [(Nothing, ArrowUp, StepNote(Back)), (Nothing, ArrowDown, StepNote(Forward))],
    "PgUp  PgDn" "key-finding" [(Nothing, PageUp, StepFinding(Back)), (Nothing, PageDown, StepFinding(Forward))],
    "Home  End" "key-ends" [(Nothing, Home, SeekToEdge(Back)), (Nothing, End, SeekToEdge(Forward))],
    "G" "key-go-to" [(Nothing, KeyG, AskForMoment)],
    "[  ]  Backspace" "key-rate" [(Nothing, BracketLeft, StepRate(Back)), (Nothing, BracketRight, StepRate(Forward)), (Nothing, Backspace, ResetRate)],
    "L" "key-loop" [(Nothing, KeyL, CycleLoop)],
    "M" "key-mute" [(Nothing, KeyM, ToggleMute)],
    ";  '" "key-offset" [(Nothing, Semicolon, StepOffset(Back)), (Nothing, Quote, StepOffset(Forward))],
    "O  R" "key-open" [(Nothing, KeyO, AskForFile), (Ctrl, KeyO, AskForFile), (Nothing, KeyR, Reload)],
    "X" "key-xray" [(Nothing, KeyX, ToggleXray), (Shift, KeyX, ToggleLegend)],
    "Tab" "key-inspector" [(Nothing, Tab, TogglePanel(Panel::Inspector))],
    "C" "key-findings" [(Nothing, KeyC, TogglePanel(Panel::Findings))],
    "-  =  0" "key-zoom" [(Nothing, Minus, StepZoom(Back)), (Nothing, Equal, StepZoom(Forward)), (Nothing, Digit0, ResetZoom)],
    "H" "key-hud" [(Nothing, KeyH, ToggleHud)],
    "E" "key-effects" [(Nothing, KeyE, ToggleEffects)],
    "A" "key-aspect" [(Nothing, KeyA, CycleAspect)],
    "Ctrl  C" "key-copy" [(Ctrl, KeyC, CopyCommand)],
    "S" "key-screenshot" [(Nothing, KeyS, Screenshot)],
    "V" "key-clip" [(Nothing, KeyV, ExportLoop)],
    "P" "key-settings" [(Nothing, KeyP, ToggleSettings)],
    "F3" "key-frame-times" [(Nothing, F3, ToggleFrameTimes)],
    "F1  ?" "key-help" [(Nothing, F1, ToggleHelp), (Shift, Slash, ToggleHelp)],
    "F  Esc" "key-fullscreen" [(Nothing, KeyF, ToggleFullscreen), (Nothing, F11, ToggleFullscreen), (Nothing, KeyCode::Escape, Action::Escape)],
    "Q" "key-quit" [(Nothing, KeyQ, Quit)],
};

/// A held key repeats if it steps through something. A toggle would only flicker.
pub fn action_for(code: KeyCode, modifiers: ModifiersState, is_repeat: bool) -> Option<Action> {
    let held = match modifiers {
        _ if modifiers.alt_key() => return None,
        _ if modifiers.control_key() || (modifiers.super_key() && cfg!(target_os = "macos")) => {
            Ctrl
        }
        _ if modifiers.super_key() => return None,
        _ if modifiers.shift_key() => Shift,
        _ => Nothing,
    };
    let find = |held| {
        BINDINGS
            .iter()
            .flat_map(|binding| binding.keys)
            .find(|key| (key.0, key.1) == (held, code))
    };
    let (.., action) = find(held).or_else(|| find(Nothing).filter(|_| held == Shift))?;
    let steps = matches!(
        action,
        Skip(_)
            | StepGrid(_)
            | StepFrame(_)
            | StepNote(_)
            | StepFinding(_)
            | StepRate(_)
            | StepOffset(_)
            | StepZoom(_)
    );
    (steps || !is_repeat).then(|| action.clone())
}
