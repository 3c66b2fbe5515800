//! Finds where each judge line starts and ends, so that serde_json can read them in parallel.
//!
//! The scan only counts braces, and so is fooled by a brace inside a string. That is safe: a cut is
//! trusted only once serde_json has read every piece as a whole value. Otherwise the file is read
//! in one go.

use std::ops::Range;

use rayon::prelude::*;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::field::Field;
use super::list::{List, ListItem};
use super::object::object;
use super::parse::parse;
use crate::format::error::Result;
use crate::report::limits;

object! {
    /// A chart's root, with only its list of lines.
    struct LinesOnly<L> {
        "judgeLineList" => lines: L,
    }
}

/// The text of a JSON chart.
pub struct ChartText<'a> {
    text: &'a str,
    pieces: Option<Pieces>,
}

/// A chart's text, cut up.
struct Pieces {
    /// The text with an empty list of lines.
    without_lines: String,
    /// Where each line is in the full text.
    lines: Vec<Range<usize>>,
    /// The number of objects in the full text.
    object_count: usize,
}

/// Which of a chart's lines is being read.
#[derive(Clone, Copy)]
pub struct LinePosition {
    pub index: usize,
    pub line_count: usize,
}

impl<'a> ChartText<'a> {
    pub fn new(text: &'a str) -> Result<Self> {
        let pieces = cut_into_pieces(text);
        let object_count = match &pieces {
            Some(pieces) => pieces.object_count,
            None => count_objects(text),
        };
        limits::within(object_count, limits::RECORDS, "limit-records")?;
        Ok(Self { text, pieces })
    }

    /// Reads what surrounds the lines.
    pub fn root<R: DeserializeOwned>(&self) -> Result<R> {
        if let Some(pieces) = &self.pieces
            && let Ok(root) = serde_json::from_str(&pieces.without_lines)
        {
            return Ok(root);
        }
        parse(self.text)
    }

    /// Reads each line and passes it to `convert`. A null is a line with no fields.
    pub fn lines<L, T>(&self, convert: impl Fn(L, LinePosition) -> T + Sync) -> Result<Vec<T>>
    where
        L: DeserializeOwned + for<'de> Field<'de> + ListItem + Send,
        T: Send,
    {
        match self.lines_from_pieces(&convert) {
            Some(lines) => Ok(lines),
            None => self.lines_in_one_go(&convert),
        }
    }

    /// Returns `None` if the text was not cut, or if any piece fails to parse.
    fn lines_from_pieces<L, T>(
        &self,
        convert: &(impl Fn(L, LinePosition) -> T + Sync),
    ) -> Option<Vec<T>>
    where
        L: DeserializeOwned,
        T: Send,
    {
        let ranges = &self.pieces.as_ref()?.lines;
        let line_count = ranges.len();
        // Lines differ greatly in size, so each one is a task of its own.
        let tasks = ranges.par_iter().enumerate().with_max_len(1);
        tasks
            .map(|(index, range)| {
                let line = serde_json::from_str(&self.text[range.clone()]).ok()?;
                Some(convert(line, LinePosition { index, line_count }))
            })
            .collect()
    }

    fn lines_in_one_go<L, T>(
        &self,
        convert: &(impl Fn(L, LinePosition) -> T + Sync),
    ) -> Result<Vec<T>>
    where
        L: DeserializeOwned + for<'de> Field<'de> + ListItem + Send,
        T: Send,
    {
        let list = parse::<LinesOnly<List<L>>>(self.text)?.lines;
        let line_count = list.length;
        let mut lines = Vec::new();
        lines.resize_with(line_count, L::default);
        for line in list.items {
            let index = line.index();
            lines[index] = line;
        }
        Ok(lines
            .into_par_iter()
            .enumerate()
            .map(|(index, line)| convert(line, LinePosition { index, line_count }))
            .collect())
    }
}

fn count_objects(text: &str) -> usize {
    memchr::memchr_iter(b'{', text.as_bytes()).count()
}

fn cut_into_pieces(text: &str) -> Option<Pieces> {
    const KEY: &[u8] = b"\"judgeLineList\"";
    let bytes = text.as_bytes();
    let after_key = memchr::memmem::find(bytes, KEY)? + KEY.len();
    let colon = find_next(bytes, after_key, b':')?;
    let opening_bracket = find_next(bytes, colon + 1, b'[')?;

    let mut lines = Vec::new();
    let mut objects_in_lines = 0;
    let mut position = opening_bracket + 1;
    let closing_bracket = loop {
        if lines.len() == limits::LINES {
            return None;
        }
        let start = find_next(bytes, position, b'{')?;
        let line = measure_object(&bytes[start..])?;
        let end = start + line.length;
        lines.push(start..end);
        objects_in_lines += line.object_count;
        match find_next(bytes, end, b',') {
            Some(comma) => position = comma + 1,
            None => break find_next(bytes, end, b']')?,
        }
    };

    let without_lines = [&text[..=opening_bracket], &text[closing_bracket..]].concat();
    if !is_the_list_of_lines(&without_lines, opening_bracket) {
        return None;
    }
    Some(Pieces {
        object_count: count_objects(&without_lines) + objects_in_lines,
        without_lines,
        lines,
    })
}

/// The position of `wanted`, if only whitespace lies between `from` and it.
fn find_next(bytes: &[u8], from: usize, wanted: u8) -> Option<usize> {
    let mut position = from;
    while b" \t\r\n".contains(bytes.get(position)?) {
        position += 1;
    }
    if bytes[position] == wanted {
        Some(position)
    } else {
        None
    }
}

struct ObjectSize {
    /// In bytes, with both braces.
    length: usize,
    /// The object itself and all those inside it.
    object_count: usize,
}

/// Measures the object that `bytes` start with. Returns `None` if it never closes.
fn measure_object(bytes: &[u8]) -> Option<ObjectSize> {
    let mut opened = 0;
    let mut closed = 0;
    for position in memchr::memchr2_iter(b'{', b'}', bytes) {
        if bytes[position] == b'{' {
            opened += 1;
        } else {
            closed += 1;
        }
        if closed == opened {
            return Some(ObjectSize {
                length: position + 1,
                object_count: opened,
            });
        }
    }
    None
}

/// Whether the list that opens at `bracket` is the root's own `judgeLineList`, and the last of that
/// name.
fn is_the_list_of_lines(text: &str, bracket: usize) -> bool {
    let mut deserializer = serde_json::Deserializer::from_str(text);
    let Ok(root) = LinesOnly::<Option<&RawValue>>::deserialize(&mut deserializer) else {
        return false;
    };
    root.lines
        .is_some_and(|list| list.get().as_ptr() == text[bracket..].as_ptr())
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use serde::de::IgnoredAny;

    use super::*;
    use crate::format::json::Text;

    object! {
        struct NamedLine {
            "Name" => name: Text,
        }
    }

    impl ListItem for NamedLine {
        const MAX_COUNT: usize = 100;
        const UNIT: &str = "limit-lines";
    }

    /// Picks the first choice `extra_weight` times more than each of the others.
    fn pick(random: &mut Rng, choices: &[&'static str], extra_weight: usize) -> &'static str {
        let ticket = random.usize(..choices.len() + extra_weight);
        choices[ticket.saturating_sub(extra_weight)]
    }

    /// A chart whose strings and unknown keys imitate the structure that the scan looks for.
    fn tricky_chart(random: &mut Rng) -> String {
        let names = [
            "a",
            "{",
            "}",
            "},{",
            "}]",
            r#"\"},{\"Name\":\"x"#,
            r#"\"judgeLineList\":[{}]"#,
            r"\\",
            "线",
        ];
        let decoys = [
            "",
            r#""a":{"judgeLineList":[{"Name":"decoy"}]},"#,
            r#""judgeLineList":[{"Name":"early"}],"#,
        ];
        let endings = [
            "]}",
            r#"],"judgeLineList":[{"Name":"late"}]}"#,
            "]",
            "]} x",
            ",]}",
        ];

        let decoy = pick(random, &decoys, 6);
        let blanks = pick(random, &["", " \r\n"], 0);
        let mut text = format!(r#"{{{decoy}"judgeLineList"{blanks}:["#);
        for _ in 0..4 {
            let name = pick(random, &names, 40);
            let nested = pick(random, &names, 40);
            text += pick(random, &["", "null,", "\n "], 10);
            text += &format!(r#"{{"Name":"{name}","deep":[{{"x":"{nested}"}}]}}"#);
            text += pick(random, &[",", " ,\t", ",,", ""], 40);
        }
        text += "{}";
        text += pick(random, &endings, 12);
        text
    }

    /// Each line's index and name, or `None` if the chart is refused.
    fn describe_lines(chart: &ChartText) -> Option<Vec<String>> {
        chart.root::<LinesOnly<IgnoredAny>>().ok()?;
        let lines = chart
            .lines(|line: NamedLine, position| format!("{} {}", position.index, line.name.value));
        lines.ok()
    }

    #[test]
    fn reading_in_pieces_equals_the_plain_parse() {
        let mut random = Rng::with_seed(7);
        let mut cut_count = 0;
        let mut refused_count = 0;
        for _ in 0..5000 {
            let text = tricky_chart(&mut random);
            let chart = ChartText::new(&text).unwrap();
            let expected = describe_lines(&ChartText {
                text: &text,
                pieces: None,
            });
            assert_eq!(describe_lines(&chart), expected, "{text}");
            if chart.pieces.is_some() {
                cut_count += 1;
            }
            if expected.is_none() {
                refused_count += 1;
            }
        }
        assert!(
            cut_count > 500 && refused_count > 500,
            "both paths must be exercised: {cut_count} cut, {refused_count} refused"
        );
    }
}
