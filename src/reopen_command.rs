//! A command line that reopens a moment, safe to paste into a shell whatever the file is called.

use std::path::{Path, PathBuf};

use crate::package::Source;
use crate::report::printable;
use crate::time::MusicTime;
use crate::timecode;

/// Writes commands for one kind of shell.
#[derive(Clone, Debug, PartialEq)]
pub struct CommandWriter {
    pub syntax: Syntax,
    /// How the shell finds phiscope: by its bare name, or by its path.
    pub program: PathBuf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Posix,
    PowerShell,
}

impl Default for CommandWriter {
    fn default() -> Self {
        Self {
            syntax: if cfg!(windows) {
                Syntax::PowerShell
            } else {
                Syntax::Posix
            },
            program: "phiscope".into(),
        }
    }
}

impl CommandWriter {
    /// For this system's shell. On Windows the program mostly lies where it was unpacked, so it is
    /// named by its path unless that folder is on the PATH.
    pub fn for_this_program() -> Self {
        let mut writer = Self::default();
        if cfg!(windows)
            && let Ok(own) = std::env::current_exe()
            && !is_first_on_path(&own)
        {
            writer.program = own;
        }
        writer
    }

    /// Each of `flags` is one word.
    pub fn reopen(&self, source: &Source, time: MusicTime, flags: &[String]) -> String {
        let mut words = Vec::new();
        if let Some(path) = &source.path {
            words.push(unambiguous(path).to_string_lossy().into_owned());
        }
        if let Some(chart) = &source.chart {
            words.push(format!("--chart={chart}"));
        }
        words.extend([
            "--at".to_owned(),
            timecode::clock_not_after(time),
            "--paused".to_owned(),
        ]);
        words.extend_from_slice(flags);

        let mut command = self.quote(&self.program.to_string_lossy());
        // To PowerShell, a quoted word at the start is only a string unless it is called.
        if self.syntax == Syntax::PowerShell && command.starts_with('\'') {
            command.insert_str(0, "& ");
        }
        for word in words {
            command.push(' ');
            command.push_str(&self.quote(&word));
        }
        command
    }

    fn quote(&self, word: &str) -> String {
        let word = printable(word);
        let is_flag = word.starts_with("--");
        let is_plain = |character: char| {
            character.is_alphanumeric()
                || "/:._-".contains(character)
                || (character == '=' && is_flag)
                || (character == '\\' && self.syntax == Syntax::PowerShell)
        };
        // PowerShell splits a word such as -0:01.5, which it takes for a parameter of its own.
        let is_parameter = self.syntax == Syntax::PowerShell && word.starts_with('-') && !is_flag;
        if !word.is_empty() && word.chars().all(is_plain) && !is_parameter {
            return word.into_owned();
        }
        match self.syntax {
            Syntax::Posix => shlex::try_quote(&word).map(Into::into).unwrap_or_default(),
            Syntax::PowerShell => quote_for_powershell(&word),
        }
    }
}

fn is_first_on_path(own: &Path) -> bool {
    let name = format!("phiscope{}", std::env::consts::EXE_SUFFIX);
    for folder in std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()) {
        if let Ok(found) = folder.join(&name).canonicalize() {
            return own.canonicalize().is_ok_and(|own| own == found);
        }
    }
    false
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

/// Between single quotation marks only such a mark is special, and PowerShell counts the
/// typographic ones too.
fn quote_for_powershell(word: &str) -> String {
    let mut quoted = "'".to_owned();
    // Windows PowerShell puts double quotation marks around a word for the program, and escapes
    // nothing. So a last backslash would escape them, and one inside would end them. No file on
    // Windows has that in its name.
    for character in word.trim_end_matches('\\').chars() {
        match character {
            '\'' | '‘' | '’' | '‚' | '‛' => quoted.extend([character; 2]),
            '"' => quoted.push('?'),
            _ => quoted.push(character),
        }
    }
    quoted + "'"
}

#[cfg(test)]
mod tests {
    use super::*;

    fn command(syntax: Syntax, program: &str, path: &str, seconds: f64) -> String {
        let writer = CommandWriter {
            syntax,
            program: program.into(),
        };
        writer.reopen(&path.into(), MusicTime(seconds), &[])
    }

    #[test]
    fn a_posix_shell_reads_the_name_back_as_one_word() {
        for name in [
            "a b.json",
            "$(rm x).json",
            "it's; `x`.zip",
            "谱面 \"1\".pez",
            r"a\b.json",
        ] {
            let words = shlex::split(&command(Syntax::Posix, "phiscope", name, 1.0)).unwrap();
            assert_eq!(words, ["phiscope", name, "--at", "0:01.000", "--paused"]);
        }
    }

    #[test]
    fn powershell_gets_the_name_whole_and_nothing_to_run() {
        let cases = [
            (r"D:\谱面\a.json", r"D:\谱面\a.json"),
            (r"D:\“$(calc)” & `x.pez", r"'D:\“$(calc)” & `x.pez'"),
            ("it's ‘a’.pez", "'it''s ‘‘a’’.pez'"),
            (r"D:\a b.c\", r"'D:\a b.c'"),
        ];
        for (name, quoted) in cases {
            let expected = format!("phiscope {quoted} --at 0:01.000 --paused");
            assert_eq!(command(Syntax::PowerShell, "phiscope", name, 1.0), expected);
        }
        assert_eq!(
            command(
                Syntax::PowerShell,
                r"C:\My Tools\phiscope.exe",
                "a.pez",
                -1.5
            ),
            r"& 'C:\My Tools\phiscope.exe' a.pez --at '-0:01.500' --paused"
        );
    }
}
