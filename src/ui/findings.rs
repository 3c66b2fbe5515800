//! The findings: their filter, and a card for each cause or the places of one.

use egui::{
    Align, Button, Checkbox, CursorIcon, Label, Layout, RichText, ScrollArea, Sense, TextEdit, Ui,
    UiBuilder,
};

use super::described::{Described, described};
use super::finding_places::PlacesTable;
use super::theme::{BORDER, FAINT, level_color};
use super::widgets::{card, faint, file_place, make_room_for_scroll_bars};
use crate::check::location;
use crate::package::Package;
use crate::report::{Finding, Level, printable};
use crate::session::{Action, Direction, FindingsList, ListedCause, ReviewAction, Session};
use crate::{msg, tr};

#[derive(Default)]
pub struct FindingsPanel {
    /// The finding that was current in the frame before.
    previous: Option<usize>,
    places: PlacesTable,
}

/// One cause, in the words of one of its findings.
struct CauseCard<'a> {
    package: &'a Package,
    cause: &'a ListedCause,
    /// The current finding if it has this cause, and otherwise the cause's example.
    index: usize,
    finding: &'a Finding,
    is_current: bool,
    is_opened: bool,
}

impl FindingsPanel {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        package: &Package,
        actions: &mut Vec<Action>,
    ) {
        make_room_for_scroll_bars(ui);
        let list = &session.findings;
        let Some(findings) = &list.index else {
            ui.label(faint(tr!("findings-pending")));
            return;
        };
        let opened = list.opened();
        let card_of = |cause| {
            let current = list.current_in(cause);
            let index = current.unwrap_or(cause.example);
            CauseCard {
                package,
                cause,
                index,
                finding: &findings.all[index],
                is_current: current.is_some(),
                is_opened: opened.is_some(),
            }
        };
        let has_moved = list.current != self.previous;
        self.previous = list.current;

        if let Some(cause) = opened {
            ui.horizontal(|ui| {
                let back = Button::new(format!("‹ {}", tr!("all-causes")));
                let close = Action::Review(ReviewAction::CloseCause);
                described(close, msg!("tip-all-causes")).show(ui, back, actions);
                copy_and_step_buttons(ui, list, actions);
            });
            // A sentence can quote a long text, which must leave room for the places.
            ScrollArea::vertical()
                .id_salt("opened cause")
                .max_height(ui.available_height() * 0.7)
                .show(ui, |ui| card_of(cause).show(ui, actions));
            self.places.show(ui, package, list, cause, actions);
            return;
        }

        search_field(ui, list, actions);
        ui.horizontal_wrapped(|ui| level_boxes(ui, list, actions));
        if list.causes.is_empty() {
            let why = if findings.all.is_empty() {
                tr!("findings-none")
            } else {
                tr!("findings-none-match")
            };
            ui.label(faint(why));
            return;
        }
        ui.horizontal(|ui| {
            ui.label(faint(tr!("cause-count", count = list.causes.len())));
            copy_and_step_buttons(ui, list, actions);
        });
        // Each chart has its own place in its list, which a reload keeps.
        let chart_id = (&package.source.path, &package.source.chart);
        let scroll = ScrollArea::vertical().id_salt(chart_id).auto_shrink(false);
        scroll.show(ui, |ui| {
            for cause in &list.causes {
                let card = card_of(cause);
                let response = card.show(ui, actions);
                if has_moved && card.is_current {
                    response.scroll_to_me(None);
                }
            }
        });
    }
}

fn search_field(ui: &mut Ui, list: &FindingsList, actions: &mut Vec<Action>) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let mut search = list.filter.search.clone();
            if !search.is_empty() {
                let clear = Action::Review(ReviewAction::SearchFindings(String::new()));
                described(clear, msg!("tip-clear-search")).show(ui, Button::new("×"), actions);
            }
            // Its id must not depend on the button beside it, or typing would lose the focus.
            let field = TextEdit::singleline(&mut search)
                .id(egui::Id::unique("findings search"))
                .hint_text(tr!("findings-search"))
                .desired_width(f32::INFINITY);
            if ui
                .add(field)
                .on_hover_text(tr!("tip-findings-search"))
                .changed()
            {
                actions.push(Action::Review(ReviewAction::SearchFindings(search)));
            }
        });
    });
}

fn level_boxes(ui: &mut Ui, list: &FindingsList, actions: &mut Vec<Action>) {
    for level in Level::MOST_SEVERE_FIRST {
        // Beside a number, "note" would read as a count of the chart's notes.
        let name = match level {
            Level::Note => msg!("level-filter-note"),
            Level::Warning | Level::Error => level.label(),
        };
        let text = RichText::new(format!("{name} {}", list.count(level)));
        let mut is_shown = list.filter.shows_level(level);
        let checkbox = Checkbox::new(&mut is_shown, text.color(level_color(level)));
        let description = match level {
            Level::Error => msg!("tip-level-error"),
            Level::Warning => msg!("tip-level-warning"),
            Level::Note => msg!("tip-level-note"),
        };
        let toggle = Action::Review(ReviewAction::ToggleLevel(level));
        described(toggle, description).show(ui, checkbox, actions);
    }
}

fn copy_and_step_buttons(ui: &mut Ui, list: &FindingsList, actions: &mut Vec<Action>) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let steps = [
            ("›", Direction::Forward, msg!("tip-next-finding")),
            ("‹", Direction::Back, msg!("tip-previous-finding")),
        ];
        for (arrow, direction, description) in steps {
            let step = described(Action::StepFinding(direction), description);
            step.show(ui, Button::new(arrow), actions);
        }
        let description = if list.opened().is_some() {
            msg!("tip-copy-cause")
        } else {
            msg!("tip-copy-review")
        };
        let button = Button::new(tr!("copy-review"));
        let response = ui.add_enabled(!list.causes_to_review().is_empty(), button);
        described(Action::Review(ReviewAction::CopyReview), description).attach(response, actions);
    });
}

impl CauseCard<'_> {
    fn show(&self, ui: &mut Ui, actions: &mut Vec<Action>) -> egui::Response {
        let color = level_color(self.finding.level);
        let sense = if self.is_opened {
            Sense::hover()
        } else {
            Sense::CLICK
        };
        let id = (self.cause.id.rule, &self.cause.id.name);
        let scope = ui.scope_builder(UiBuilder::new().id_salt(id).sense(sense), |ui| {
            let outline = if self.is_current {
                color
            } else if !self.is_opened && ui.response().hovered() {
                FAINT
            } else {
                BORDER
            };
            card(outline).show(ui, |ui| self.contents(ui, actions));
        });
        let response = scope.response;
        if !self.is_opened {
            let card = response.clone().on_hover_cursor(CursorIcon::PointingHand);
            self.on_click().attach(card, actions);
        }
        response
    }

    fn on_click(&self) -> Described {
        if self.cause.places.len() > 1 {
            let open = Action::Review(ReviewAction::OpenCause(self.index));
            described(open, msg!("tip-open-cause"))
        } else {
            described(Action::ShowFinding(self.index), msg!("tip-show-finding"))
        }
    }

    fn contents(&self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let finding = self.finding;
        ui.take_available_width();
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.count(ui, actions);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| self.titles(ui));
            });
        });
        ui.label(finding.sentence().to_string());
        let mut place = location(self.package, finding).join(" · ");
        if !place.is_empty() && !self.is_opened {
            if self.cause.places.len() > 1 && !self.is_current {
                place = tr!("for-example", place = place);
            }
            ui.label(faint(place).small());
        }
        if !self.is_current {
            return;
        }
        if let Some(path) = &finding.path {
            file_place(ui, printable(path));
        }
        if finding.line.is_some() {
            let inspect = Action::Review(ReviewAction::InspectFinding(self.index));
            let button = Button::new(tr!("inspect-finding"));
            described(inspect, msg!("tip-inspect-finding")).show(ui, button, actions);
        }
    }

    fn titles(&self, ui: &mut Ui) {
        let Finding { rule, level, .. } = *self.finding;
        let title = RichText::new(rule.title().to_string()).size(14.5);
        let names = format!("{} · {}", level.label(), rule.name());
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.add(Label::new(title.color(level_color(level))).wrap());
            ui.add(Label::new(faint(names).small()).wrap());
        });
    }

    fn count(&self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let count = self.cause.places.len();
        let text = tr!("place-count", count = count);
        if self.is_opened {
            ui.label(faint(text));
        } else if count > 1 {
            self.on_click()
                .show(ui, Button::new(format!("{text} ›")), actions);
        }
    }
}
