//! What the keys are called, by what is printed on their caps.

use winit::keyboard::KeyCode;

use super::table::{Binding, HelpRow, Modifier, bindings, help_row_of};
use crate::session::Action;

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
    use crate::session::{Direction, TimelineAction};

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
        let manual = include_str!("../../../docs/keys.md");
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
