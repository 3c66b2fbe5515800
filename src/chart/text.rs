//! Text events: they count, type or stand still.

use std::fmt::Write;

use super::Track;

/// Marks a text as a number to be animated. It is never shown.
const COUNTER_MARK: &str = "%P%";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Caption {
    pub text: String,
    /// The name of a font file in the package.
    pub font: Option<String>,
    /// Its value, if the text was marked as a counter and is a number.
    number: Option<f64>,
    /// It was marked as a counter, but is no number.
    pub is_false_counter: bool,
}

impl Caption {
    pub fn new(source: &str, font: Option<&str>) -> Self {
        let text = source.replace(COUNTER_MARK, "");
        let is_marked = text.len() != source.len();
        let number = text
            .trim()
            .parse()
            .ok()
            .filter(|number: &f64| is_marked && number.is_finite());
        Self {
            text,
            font: font.map(str::to_owned),
            number,
            is_false_counter: is_marked && number.is_none(),
        }
    }
}

impl Track<Caption> {
    /// The text shown at `time`. A counter's digits are written to `scratch`.
    pub fn text<'a>(&'a self, time: f64, scratch: &'a mut String) -> &'a str {
        let Some(event) = self.in_force(time) else {
            return "";
        };
        let (from, to) = (&event.from, &event.to);
        let Some(progress) = self.progress(event, time) else {
            return &to.text;
        };
        if let (Some(first), Some(last)) = (from.number, to.number) {
            let number = first + (last - first) * progress;
            let is_whole = first.fract() == 0.0 && last.fract() == 0.0;
            let (number, decimals) = if is_whole {
                (number.trunc() + 0.0, 0)
            } else {
                (number, 3)
            };
            scratch.clear();
            write!(scratch, "{number:.decimals$}").expect("writing to a String cannot fail");
            scratch
        } else if to.text.starts_with(&from.text) {
            typed(&to.text, from.text.len(), progress)
        } else if from.text.starts_with(&to.text) {
            typed(&from.text, to.text.len(), 1.0 - progress)
        } else {
            &from.text
        }
    }
}

/// The first `fixed` bytes of `text`, and `share` of the characters after them.
fn typed(text: &str, fixed: usize, share: f64) -> &str {
    let rest = &text[fixed..];
    let shown = (share.clamp(0.0, 1.0) * rest.chars().count() as f64) as usize;
    rest.char_indices()
        .nth(shown)
        .map_or(text, |(cut, _)| &text[..fixed + cut])
}
