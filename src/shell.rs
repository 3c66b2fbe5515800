//! A command line that reopens a moment, safe to paste into a shell whatever the file is called.

use std::path::{Path, PathBuf};

use crate::package::Source;
use crate::report::printable;
use crate::time::MusicTime;
use crate::timecode;

pub fn reopen_command(source: &Source, time: MusicTime, flags: &[String]) -> String {
    let mut words = vec!["phiscope".to_owned()];
    if let Some(path) = &source.path {
        words.push(quote(&unambiguous(path).to_string_lossy()));
    }
    if let Some(chart) = &source.chart {
        words.push(format!("--chart={}", quote(chart)));
    }
    words.push(format!("--at {}", timecode::clock_not_after(time)));
    words.push("--paused".to_owned());
    words.extend_from_slice(flags);
    words.join(" ")
}

/// Puts `./` before a path that could be taken for an option or a command.
fn unambiguous(path: &Path) -> PathBuf {
    let looks_like_option = path.to_string_lossy().starts_with('-');
    let looks_like_command = path.extension().is_none() && path.components().count() == 1;
    if looks_like_option || looks_like_command {
        Path::new(".").join(path)
    } else {
        path.to_owned()
    }
}

/// Quotes one word for the shells of this system.
pub fn quote(word: &str) -> String {
    if cfg!(windows) {
        quote_for_windows(&printable(word))
    } else {
        quote_for_posix(&printable(word))
    }
}

fn quote_for_posix(word: &str) -> String {
    shlex::try_quote(word).map(Into::into).unwrap_or_default()
}

/// Quotes for both cmd and PowerShell. No quoting keeps a `$` or a quotation mark inert in both, so
/// those become `?`.
fn quote_for_windows(word: &str) -> String {
    let is_safe = |character: char| character.is_alphanumeric() || r"\/:._-".contains(character);
    if word.chars().all(is_safe) {
        return word.to_owned();
    }
    // A backslash at the end would escape the closing quotation mark.
    let inert = word
        .trim_end_matches('\\')
        .replace(['$', '`', '"', '“', '”', '„'], "?");
    format!("\"{inert}\"")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_posix_shell_reads_the_name_back_as_one_word() {
        for name in ["a b.json", "$(rm x).json", "it's; `x`", "谱面 \"1\".pez"] {
            assert_eq!(
                shlex::split(&quote_for_posix(name)),
                Some(vec![name.to_owned()])
            );
        }
    }

    #[test]
    fn windows_shells_get_nothing_to_run() {
        assert_eq!(quote_for_windows(r"D:\谱面\a.json"), r"D:\谱面\a.json");
        assert_eq!(quote_for_windows(r"D:\a & b\"), r#""D:\a & b""#);
        assert_eq!(quote_for_windows("$(calc)\" & x"), r#""?(calc)? & x""#);
    }
}
