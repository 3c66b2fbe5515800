//! Picks the song and the illustration, and says where that is not what the chart named.

use foldhash::HashSet;

use super::error::PackageError;
use super::files::{Content, Files, split_path};
use super::search::Search;
use crate::format::Info;
use crate::msg;
use crate::report::{Finding, Rule};

/// How a chart was opened, which decides whose files lie around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpenedAs {
    /// It came in a folder or a zip, whose files all belong together.
    Package,
    /// The user named its own file. Its folder may be Downloads, so nothing is guessed.
    LooseFile,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Song,
    Illustration,
}

#[derive(Default)]
pub struct MediaChoice {
    pub file: Option<String>,
    /// Why `file` is `None`, or that it stands in for the named file.
    pub finding: Option<Finding>,
}

pub struct MediaChooser<'a> {
    pub files: &'a Files,
    pub opened: OpenedAs,
    pub chart_name: &'a str,
    /// What describes this chart, in order of precedence.
    pub own_infos: &'a [Info],
    /// What describes the package's other charts, which usually share the song.
    pub other_infos: &'a [Info],
    /// The textures, hit sounds and video backgrounds, which are never taken by a guess.
    pub taken: &'a HashSet<String>,
}

/// Whether two names differ at most in their slashes.
pub fn is_same_path(named: &str, found: &str) -> bool {
    split_path(named) == split_path(found)
}

impl Role {
    fn content(self) -> Content {
        match self {
            Self::Song => Content::Sound,
            Self::Illustration => Content::Picture,
        }
    }

    fn name_in(self, info: &Info) -> Option<&String> {
        match self {
            Self::Song => info.metadata.music.as_ref(),
            Self::Illustration => info.metadata.illustration.as_ref(),
        }
    }

    /// What to say when its file cannot be used.
    pub fn failure(self, file: &str, cause: &PackageError) -> Finding {
        let rule = cause.rule();
        let message = match self {
            Self::Song => msg!("song-missing", file = file, cause = cause),
            Self::Illustration => msg!("illustration-missing", file = file, cause = cause),
        };
        Finding::new(rule, message).as_warning()
    }
}

impl MediaChooser<'_> {
    pub fn choose(&self, role: Role) -> MediaChoice {
        let search = Search::new(self.files, role.content()).excluding(self.taken);
        let named = self.own_infos.iter().find_map(|info| role.name_in(info));
        let mut file = named_by(self.own_infos, role, &search);
        if file.is_none() {
            file = search.with_stem_of(self.chart_name);
        }
        if file.is_none() && self.opened == OpenedAs::Package {
            file = named_by(self.other_infos, role, &search).or_else(|| search.only());
        }
        let finding = match &file {
            Some(file) => stand_in(role, named, file),
            None => self.absence(role, named, &search),
        };
        MediaChoice { file, finding }
    }

    fn absence(&self, role: Role, named: Option<&String>, search: &Search) -> Option<Finding> {
        let guess = self.guess_of_folder(role, search);
        let Some(named) = named else {
            let message = match role {
                Role::Song => msg!("song-not-guessed", guess = guess?),
                Role::Illustration => msg!("illustration-not-guessed", guess = guess?),
            };
            return Some(Finding::new(Rule::MissingFile, message).as_warning());
        };
        let cause = match self.files.claim(named) {
            Ok(_) => PackageError::Empty,
            Err(cause) => cause,
        };
        let mut finding = role.failure(named, &cause);
        if let Some(guess) = guess {
            finding.message = msg!(
                "folder-would-guess",
                finding = finding.message,
                guess = guess
            );
        }
        Some(finding)
    }

    /// What a loose chart would have got, had its folder been opened.
    fn guess_of_folder(&self, role: Role, search: &Search) -> Option<String> {
        /// A larger folder is no package, and looking into all its files would be slow.
        const MAX_FILES: usize = 200;
        if self.opened == OpenedAs::Package || self.files.top_level().files().len() > MAX_FILES {
            return None;
        }
        for info in self.other_infos {
            if let Some(name) = role.name_in(info)
                && self.files.has(name)
            {
                return Some(name.clone());
            }
        }
        let mut found = search.first(2);
        if found.len() == 1 { found.pop() } else { None }
    }
}

fn named_by(infos: &[Info], role: Role, search: &Search) -> Option<String> {
    infos
        .iter()
        .find_map(|info| search.named(role.name_in(info)?))
}

/// What to say if `file` is not the one that the chart names.
fn stand_in(role: Role, named: Option<&String>, file: &str) -> Option<Finding> {
    let named = named?;
    if is_same_path(named, file) {
        return None;
    }
    let message = match role {
        Role::Song => msg!("song-stands-in", named = named, file = file),
        Role::Illustration => msg!("illustration-stands-in", named = named, file = file),
    };
    Some(Finding::new(Rule::MissingFile, message).as_warning())
}
