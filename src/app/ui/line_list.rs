//! The inspector's searchable list of lines.

use egui::{Button, RichText, ScrollArea, TextEdit, Ui, vec2};

use super::theme::{FAINT, NEGATIVE_ALPHA, NEGATIVE_SPEED, TEXT, faint};
use crate::app::actions::Action;
use crate::chart::Chart;
use crate::check::line_title;
use crate::draw::Selection;
use crate::scene::NEGATIVE;
use crate::tr;

#[derive(Default)]
pub struct LineList {
    search: String,
}

impl LineList {
    pub fn show(&mut self, ui: &mut Ui, chart: &Chart, time: f64, actions: &mut Vec<Action>) {
        const ROW_HEIGHT: f32 = 24.0;
        ui.label(faint(tr!("inspector-hint")));
        let field = ui.add(
            TextEdit::singleline(&mut self.search)
                .hint_text(tr!("lines-search"))
                .desired_width(f32::INFINITY),
        );
        let search = self.search.trim().to_lowercase();
        let has = |text: &str| text.to_lowercase().contains(&search);
        let matches = |&index: &usize| {
            let line = &chart.lines[index];
            search.is_empty()
                || search.parse() == Ok(index)
                || has(&line.name)
                || line.look.texture.as_deref().is_some_and(has)
        };
        let listed: Vec<usize> = (0..chart.lines.len()).filter(matches).collect();
        let inspect = |line| Action::Inspect(Some(Selection { line, note: None }));
        if field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
            actions.extend(
                listed
                    .iter()
                    .find(|&&index| search.parse() == Ok(index))
                    .or(listed.first())
                    .copied()
                    .map(inspect),
            );
        }
        ui.spacing_mut().item_spacing.y = 1.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            ROW_HEIGHT,
            listed.len(),
            |ui, rows| {
                for &index in &listed[rows] {
                    let line = &chart.lines[index];
                    let alpha = line.alpha_at(time);
                    let remark = match line.notes().len() {
                        _ if alpha < NEGATIVE => {
                            RichText::new(tr!("band-alpha")).color(NEGATIVE_ALPHA)
                        }
                        _ if line.speed_at(time) < NEGATIVE => {
                            RichText::new(tr!("band-speed")).color(NEGATIVE_SPEED)
                        }
                        0 => RichText::default(),
                        count => faint(tr!("note-count", count = count)),
                    };
                    let title = RichText::new(line_title(chart, index)).color(if alpha > 0.0 {
                        TEXT
                    } else {
                        FAINT
                    });
                    let button = Button::selectable(false, title)
                        .right_text(remark.small())
                        .truncate()
                        .min_size(vec2(ui.available_width(), ROW_HEIGHT));
                    actions.extend(ui.add(button).clicked().then(|| inspect(index)));
                }
            },
        );
    }
}
