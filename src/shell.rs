//! A command line that reopens a moment, safe to paste into a shell whatever the file is called.

use std::path::Path;

use crate::package::Source;
use crate::report::printable;
use crate::time::MusicTime;
use crate::timecode;

pub fn reopen_command(source: &Source, time: MusicTime, flags: &[String]) -> String {
    let mut words = vec!["phiscope".to_owned()];
    if let Some(path) = &source.path {
        // A bare name could be taken for an option or a command.
        let is_ambiguous = path.to_string_lossy().starts_with('-')
            || (path.extension().is_none() && path.components().count() == 1);
        words.push(quote(
            &if is_ambiguous {
                Path::new(".").join(path)
            } else {
                path.clone()
            }
            .to_string_lossy(),
        ));
    }
    words.extend(
        source
            .chart
            .as_ref()
            .map(|name| format!("--chart={}", quote(name))),
    );
    words.extend([
        "--at".to_owned(),
        timecode::clock_not_after(time),
        "--paused".to_owned(),
    ]);
    words.extend_from_slice(flags);
    words.join(" ")
}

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

/// For both cmd and PowerShell. No quoting keeps a `$` or a quotation mark inert in both, so those become `?`.
fn quote_for_windows(word: &str) -> String {
    if word
        .chars()
        .all(|c| c.is_alphanumeric() || r"\/:._-".contains(c))
    {
        return word.to_owned();
    }
    format!(
        "\"{}\"",
        word.trim_end_matches('\\')
            .replace(['$', '`', '"', '“', '”', '„'], "?")
    )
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
