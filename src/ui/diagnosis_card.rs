//! The card that the inspector leads with: what is the matter, and which event to edit.

use egui::{Label, RichText, Ui};

use super::line_events::{event_row, negative_color};
use super::theme::{BORDER, FAINT, TEXT};
use super::widgets::{card, faint};
use crate::session::{Action, Diagnosis};

/// Any of its parts may be missing.
#[derive(Default)]
pub struct DiagnosisCard<'a> {
    /// The stage that it speaks of, where two stages disagree.
    pub stage_name: Option<String>,
    pub diagnosis: Option<&'a Diagnosis>,
    pub sentence: Option<&'a str>,
}

impl DiagnosisCard<'_> {
    pub fn show(self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let negative = self.diagnosis.and_then(|diagnosis| diagnosis.negative);
        let outline = match (negative, self.diagnosis) {
            (Some(kind), _) => negative_color(kind),
            (None, Some(_)) => FAINT,
            (None, None) => BORDER,
        };
        card(outline).show(ui, |ui| {
            ui.take_available_width();
            if let Some(name) = self.stage_name {
                ui.label(faint(name).small());
            }
            if let Some(diagnosis) = self.diagnosis {
                let headline = RichText::new(diagnosis.headline.to_string()).size(15.0);
                ui.label(headline.color(negative.map_or(TEXT, negative_color)));
                for event in &diagnosis.culprits {
                    event_row(ui, event, actions);
                }
                if !diagnosis.culprits.is_empty() && self.sentence.is_some() {
                    ui.separator();
                }
            }
            if let Some(sentence) = self.sentence {
                ui.add(Label::new(sentence).selectable(true));
            }
            if let Some(advice) = self
                .diagnosis
                .and_then(|diagnosis| diagnosis.advice.as_ref())
            {
                ui.label(faint(advice.to_string()));
            }
        });
    }
}
