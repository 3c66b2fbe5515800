//! Finds where each judge line starts and ends, so that serde_json can read them in parallel.
//!
//! The scan only counts braces, and so is fooled by a brace inside a string. That is safe: a cut is trusted only
//! once serde_json has read every piece as a whole value. Otherwise the file is read in one go.

use std::ops::Range;

use rayon::prelude::*;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::{Field, List, Object, object, parse};
use crate::format::error::Result;
use crate::report::limits;

object! {
    Lines<L>, at most 1, "limit-lines";
    "judgeLineList" => lines: L,
}

/// The text of a JSON chart.
pub struct ChartText<'a> {
    text: &'a str,
    /// The text with an empty list of lines, and where each line is in the full text.
    cut: Option<(String, Vec<Range<usize>>)>,
}

impl<'a> ChartText<'a> {
    pub fn new(text: &'a str) -> Result<Self> {
        let cut = find_lines(text.as_bytes()).and_then(|(inside, lines, objects)| {
            let rest = [&text[..inside.start], &text[inside.end..]].concat();
            is_the_list_of_lines(&rest, inside.start - 1).then_some((rest, lines, objects))
        });
        let count = |text: &str| memchr::memchr_iter(b'{', text.as_bytes()).count();
        let objects = cut
            .as_ref()
            .map_or_else(|| count(text), |(rest, _, objects)| count(rest) + objects);
        limits::within(objects, limits::RECORDS, "limit-records")?;
        Ok(Self {
            text,
            cut: cut.map(|(rest, lines, _)| (rest, lines)),
        })
    }

    /// Reads what surrounds the lines.
    pub fn root<R: DeserializeOwned>(&self) -> Result<R> {
        let quick = self
            .cut
            .as_ref()
            .and_then(|(rest, _)| serde_json::from_str(rest).ok());
        quick.map_or_else(|| parse(self.text), Ok)
    }

    /// Reads each line and passes it, with the number of lines, to `convert`. A null is a line with no fields.
    pub fn lines<L, T>(&self, convert: impl Fn(L, usize, usize) -> T + Sync) -> Result<Vec<T>>
    where
        L: DeserializeOwned + for<'de> Field<'de> + Object + Send,
        T: Send,
    {
        let quick = self.cut.as_ref().and_then(|(_, lines)| {
            let read = |(index, range): (usize, &Range<usize>)| {
                Some(convert(
                    serde_json::from_str(&self.text[range.clone()]).ok()?,
                    index,
                    lines.len(),
                ))
            };
            lines
                .par_iter()
                .enumerate()
                .with_max_len(1)
                .map(read)
                .collect()
        });
        quick.map_or_else(|| self.lines_in_one_go(convert), Ok)
    }

    fn lines_in_one_go<L, T>(&self, convert: impl Fn(L, usize, usize) -> T + Sync) -> Result<Vec<T>>
    where
        L: DeserializeOwned + for<'de> Field<'de> + Object + Send,
        T: Send,
    {
        let List { items, length, .. } = parse::<Lines<List<L>>>(self.text)?.lines;
        let mut lines: Vec<L> = std::iter::repeat_with(L::default).take(length).collect();
        for line in items {
            let index = line.index();
            lines[index] = line;
        }
        Ok(lines
            .into_par_iter()
            .enumerate()
            .map(|(index, line)| convert(line, index, length))
            .collect())
    }
}

/// Whether the list that opens at `bracket` is the root's own `judgeLineList`, and the last of that name.
fn is_the_list_of_lines(text: &str, bracket: usize) -> bool {
    let Ok(root) =
        Lines::<Option<&RawValue>>::deserialize(&mut serde_json::Deserializer::from_str(text))
    else {
        return false;
    };
    root.lines
        .is_some_and(|list| list.get().as_ptr() == text[bracket..].as_ptr())
}

/// What lies between the list's brackets, each line, and the number of objects in them.
fn find_lines(bytes: &[u8]) -> Option<(Range<usize>, Vec<Range<usize>>, usize)> {
    const KEY: &[u8] = b"\"judgeLineList\"";
    let skip_blanks = |from: usize| {
        from + bytes[from..]
            .iter()
            .take_while(|b| b" \t\r\n".contains(b))
            .count()
    };
    let expect =
        |byte: u8, from: usize| Some(skip_blanks(from)).filter(|&at| bytes.get(at) == Some(&byte));

    let colon = expect(b':', memchr::memmem::find(bytes, KEY)? + KEY.len())?;
    let inside = expect(b'[', colon + 1)? + 1;
    let (mut lines, mut objects, mut next) = (Vec::new(), 0, inside);
    while lines.len() < limits::LINES {
        let start = expect(b'{', next)?;
        let mut depth = 0_usize;
        let closes_the_line = |&offset: &usize| {
            let opens = usize::from(bytes[start + offset] == b'{');
            (depth, objects) = (depth + 2 * opens - 1, objects + opens);
            depth == 0
        };
        let end =
            start + memchr::memchr2_iter(b'{', b'}', &bytes[start..]).find(closes_the_line)? + 1;
        lines.push(start..end);
        match expect(b',', end) {
            Some(comma) => next = comma + 1,
            None => return Some((inside..expect(b']', end)?, lines, objects)),
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::json::Text;

    object! {
        Named, at most 100, "limit-lines";
        "Name" => name: Text,
    }

    /// Charts whose strings and unknown keys imitate the structure that the scan looks for.
    fn tricky_chart(random: &mut fastrand::Rng) -> String {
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
        let mut pick = |choices: &[&'static str], plain: usize| {
            choices[random.usize(..choices.len() + plain).saturating_sub(plain)]
        };
        let decoys = [
            "",
            r#""a":{"judgeLineList":[{"Name":"decoy"}]},"#,
            r#""judgeLineList":[{"Name":"early"}],"#,
        ];
        let mut text = format!(
            r#"{{{}"judgeLineList"{}:["#,
            pick(&decoys, 6),
            pick(&["", " \r\n"], 0)
        );
        for _ in 0..4 {
            let line = format!(
                r#"{{"Name":"{}","deep":[{{"x":"{}"}}]}}"#,
                pick(&names, 40),
                pick(&names, 40)
            );
            text += &format!("{}{}", pick(&["", "null,", "\n "], 10), line);
            text += pick(&[",", " ,\t", ",,", ""], 40);
        }
        text + "{}"
            + pick(
                &[
                    "]}",
                    r#"],"judgeLineList":[{"Name":"late"}]}"#,
                    "]",
                    "]} x",
                    ",]}",
                ],
                12,
            )
    }

    #[test]
    fn reading_in_pieces_equals_the_plain_parse() {
        let mut random = fastrand::Rng::with_seed(7);
        let (mut cut, mut refused) = (0, 0);
        for _ in 0..5000 {
            let text = tricky_chart(&mut random);
            let names = |chart: &ChartText| {
                let root = chart.root::<Lines<serde::de::IgnoredAny>>();
                root.and_then(|_| chart.lines(|line: Named, index, _| (index, line.name.value)))
                    .ok()
            };
            let pieces = ChartText::new(&text).unwrap();
            let plain = names(&ChartText {
                text: &text,
                cut: None,
            });
            assert_eq!(names(&pieces), plain, "{text}");
            cut += usize::from(pieces.cut.is_some());
            refused += usize::from(plain.is_none());
        }
        assert!(
            cut > 500 && refused > 500,
            "both paths must be exercised: {cut} cut, {refused} refused"
        );
    }
}
