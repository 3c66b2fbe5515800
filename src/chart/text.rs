//! Text events, which count from one number to another, type a text out, or stay as they are.

use std::fmt::Write;

use super::phira::{COUNTER_MARK, write_text};
use super::{Blend, Event, Track};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Caption {
    pub text: String,
    /// The name of a font file in the package.
    pub font: Option<String>,
    /// Its value, if the text was marked as a counter and is a number.
    number: Option<f64>,
    /// Whether it was marked as a counter but is not a number.
    pub is_false_counter: bool,
    /// Whether it changes by Phira's rules. `text` then keeps any mark.
    is_phiras: bool,
}

impl Caption {
    pub fn new(source: &str, font: Option<&str>) -> Self {
        let text = source.replace(COUNTER_MARK, "");
        let is_marked = text.len() != source.len();
        let number = if is_marked {
            finite_number(&text)
        } else {
            None
        };
        Self {
            text,
            font: font.map(str::to_owned),
            number,
            is_false_counter: is_marked && number.is_none(),
            is_phiras: false,
        }
    }

    pub fn is_counter(&self) -> bool {
        self.number.is_some()
    }

    pub fn in_phira(source: &str) -> Self {
        Self {
            text: source.to_owned(),
            is_phiras: true,
            ..Self::default()
        }
    }

    /// What Phira shows at `progress` on the way to the next text.
    pub fn toward_in_phira(&self, next: &Self, progress: f64) -> Self {
        let mut shown = Self::in_phira("");
        write_text(&mut shown.text, &self.text, &next.text, progress);
        shown
    }
}

impl Track<Caption> {
    /// The text shown at `time`. A counter's digits are written to `scratch`.
    pub fn text<'a>(&'a self, time: f64, scratch: &'a mut String) -> &'a str {
        let Some(event) = self.in_force(time) else {
            return if self.before.is_phiras {
                &self.before.text
            } else {
                ""
            };
        };
        let Event { from, to, .. } = event;
        let Some(progress) = self.progress(event, time) else {
            return &to.text;
        };
        if from.is_phiras {
            write_text(scratch, &from.text, &to.text, progress);
            scratch
        } else if let Some(first) = from.number
            && let Some(last) = to.number
        {
            write_counter(scratch, first, last, progress);
            scratch
        } else if to.text.starts_with(&from.text) {
            typed_so_far(&to.text, from.text.len(), progress)
        } else if from.text.starts_with(&to.text) {
            typed_so_far(&from.text, to.text.len(), 1.0 - progress)
        } else {
            &from.text
        }
    }
}

fn finite_number(text: &str) -> Option<f64> {
    let number: f64 = text.trim().parse().ok()?;
    if number.is_finite() {
        Some(number)
    } else {
        None
    }
}

/// A counter between two whole numbers shows whole numbers. Any other shows three decimals.
fn write_counter(text: &mut String, first: f64, last: f64, progress: f64) {
    let number = first + (last - first) * progress;
    text.clear();
    let written = if first.fract() == 0.0 && last.fract() == 0.0 {
        // Adding 0 turns -0 into 0.
        write!(text, "{:.0}", number.trunc() + 0.0)
    } else {
        write!(text, "{number:.3}")
    };
    written.expect("writing to a String cannot fail");
}

/// The first `fixed_bytes` of `text`, and that `fraction` of the characters after them.
fn typed_so_far(text: &str, fixed_bytes: usize, fraction: f64) -> &str {
    let rest = &text[fixed_bytes..];
    let shown = (fraction.clamp(0.0, 1.0) * rest.chars().count() as f64) as usize;
    match rest.char_indices().nth(shown) {
        Some((end, _)) => &text[..fixed_bytes + end],
        None => text,
    }
}

/// A text is worked out only when it is shown, so the nearer end stands in for it.
impl Blend for Caption {
    fn blend(&self, to: &Self, progress: f64) -> Self {
        if progress < 0.5 {
            self.clone()
        } else {
            to.clone()
        }
    }
}
