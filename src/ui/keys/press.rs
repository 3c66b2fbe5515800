//! Finds what a press of a key asks for.

use winit::keyboard::{KeyCode, ModifiersState};

use super::table::{Modifier, bindings};
use crate::session::{Action, TimelineAction};

#[derive(Clone, Copy, Debug)]
pub struct KeyPress {
    pub code: KeyCode,
    pub modifiers: ModifiersState,
    /// The key is being held down.
    pub is_repeat: bool,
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::Direction;

    fn press(code: KeyCode, modifiers: ModifiersState) -> Option<Action> {
        action_for_key(KeyPress {
            code,
            modifiers,
            is_repeat: false,
        })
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
}
