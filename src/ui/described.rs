//! The controls of the findings and the inspector, each with a tooltip that says what it does.

use egui::{Response, Ui, Widget};

use super::keys::key_name;
use super::widgets::with_description;
use crate::Message;
use crate::session::Action;

/// What a click does, and the words for that.
pub struct Described {
    pub action: Action,
    pub description: Message,
}

pub fn described(action: Action, description: Message) -> Described {
    Described {
        action,
        description,
    }
}

impl Described {
    pub fn show(self, ui: &mut Ui, widget: impl Widget, actions: &mut Vec<Action>) {
        self.attach(ui.add(widget), actions);
    }

    /// The tooltip names the action's key, if it has one.
    pub fn attach(self, mut response: Response, actions: &mut Vec<Action>) {
        if response.hovered() {
            let key = key_name(&self.action);
            response = with_description(response, self.description.to_string(), &key);
        }
        if response.clicked() {
            actions.push(self.action);
        }
    }
}
