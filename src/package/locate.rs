//! Finds the folder that holds the chart, through wrapping folders, sibling folders and zips
//! inside zips.

use super::error::{PackageError, Result};
use super::files::{Content, Files, fold};
use super::search::Search;
use crate::format::Info;
use crate::report::limits;

/// The folder of a package in which its chart, info files and media lie.
pub struct Location {
    pub files: Files,
    /// The start of the paths in `choices` that lie in this folder: empty, or ending in a slash.
    pub prefix: String,
    /// The charts in this folder.
    pub charts: Vec<String>,
    /// Every chart of the package as a user names it. A zip that was not opened stands for its own.
    pub choices: Vec<String>,
}

/// A folder with charts, or a zip that may have some.
struct Candidate {
    /// The folder, or the one that the zip is in.
    files: Files,
    /// The path from where the search began. It ends in a slash unless it is empty.
    path: String,
    charts: Vec<String>,
    zip: Option<String>,
}

impl Candidate {
    /// Unlike `path`, it keeps the folders that wrap every candidate.
    fn full_path(&self) -> String {
        let folder = self.files.full_path();
        match &self.zip {
            Some(zip) => format!("{folder}{zip}/"),
            None => folder.to_owned(),
        }
    }
}

/// What a walk through the folders has found.
#[derive(Default)]
struct FolderWalk {
    with_charts: Vec<Candidate>,
    /// An info file may name a chart in a subfolder, or one that is gone.
    with_info_only: Vec<Candidate>,
    zips: Vec<Candidate>,
    /// The first thing seen that would explain why there is no chart.
    obstacle: Option<PackageError>,
    folders_seen: usize,
}

/// `wanted` is a chart as the user named it: one of the `choices`, or a part of one.
pub fn locate(files: Files, wanted: Option<&str>) -> Result<Location> {
    locate_within(files, wanted, 0)
}

/// `zip_depth` is the number of inner zips that have been entered on the way to `files`.
fn locate_within(files: Files, wanted: Option<&str>, zip_depth: usize) -> Result<Location> {
    let mut walk = FolderWalk::default();
    walk.visit(files, String::new(), limits::WRAPPING_FOLDERS);
    let mut candidates = walk.with_charts;
    if candidates.is_empty() {
        // A folder with only an info file may be a skin, so it does not rule the zips out.
        candidates = walk.with_info_only;
        candidates.append(&mut walk.zips);
    }
    drop_common_folders(&mut candidates);

    let mut failure = walk.obstacle;
    let mut without_charts = None;
    for index in order_of_trial(&candidates, wanted) {
        match enter(&candidates[index], wanted, zip_depth) {
            Ok(mut location) => {
                location.choices = all_choices(&candidates, index, &location.choices);
                if !location.charts.is_empty() {
                    return Ok(location);
                }
                without_charts.get_or_insert(location);
            }
            Err(cause) => {
                failure.get_or_insert(cause);
            }
        }
    }
    without_charts.ok_or(failure.unwrap_or(PackageError::NoChart))
}

impl FolderWalk {
    fn visit(&mut self, files: Files, path: String, depth_left: usize) {
        self.folders_seen += 1;
        let unit = "limit-searched-folders";
        if let Err(limit) = limits::within(self.folders_seen, limits::SEARCHED_FOLDERS, unit) {
            self.obstacle.get_or_insert(limit.into());
            return;
        }
        let charts = Search::new(&files, Content::Chart).all();
        if !charts.is_empty() {
            self.with_charts.push(Candidate {
                files,
                path,
                charts,
                zip: None,
            });
            return;
        }
        files.want(Content::Chart, None);
        if Info::FILE_NAMES.iter().any(|name| files.has(name)) {
            self.with_info_only.push(Candidate {
                files,
                path,
                charts,
                zip: None,
            });
            return;
        }
        files.want(Content::Zip, None);
        for zip in Search::new(&files, Content::Zip).all() {
            self.zips.push(Candidate {
                files: files.clone(),
                path: format!("{path}{zip}/"),
                charts: Vec::new(),
                zip: Some(zip),
            });
        }
        if self.obstacle.is_none() {
            self.obstacle = obstacle(&files);
        }
        if depth_left == 0 {
            return;
        }
        for folder in files.top_level().folders() {
            if !folder.starts_with('.') {
                let inner = files.enter_folder(folder);
                self.visit(inner, format!("{path}{folder}/"), depth_left - 1);
            }
        }
    }
}

/// Why a chart at the top level would have been missed, as in a zip with a password.
pub fn obstacle(files: &Files) -> Option<PackageError> {
    for (index, name) in files.top_level().files().iter().enumerate() {
        let cause = match files.content(index) {
            Err(cause) => cause,
            Ok(Content::OtherArchive(format)) => PackageError::OtherArchive(format),
            Ok(_) if has_phira_binary_extension(name) => PackageError::PhiraBinaryChart,
            Ok(_) => continue,
        };
        return Some(cause.in_file(name));
    }
    None
}

pub fn has_phira_binary_extension(name: &str) -> bool {
    fold(name).ends_with(".pbc")
}

/// Folders that wrap every candidate tell none apart, so users need not name them.
fn drop_common_folders(candidates: &mut [Candidate]) {
    while let Some(first) = candidates.first()
        && let Some(slash) = first.path.find('/')
    {
        let folder = first.path[..=slash].to_owned();
        if !candidates
            .iter()
            .all(|candidate| candidate.path.starts_with(&folder))
        {
            return;
        }
        for candidate in candidates.iter_mut() {
            candidate.path.drain(..folder.len());
        }
    }
}

/// What is left of `wanted` inside the folder `prefix`, if it lies there or is that folder.
pub fn inside<'a>(wanted: &'a str, prefix: &str) -> Option<&'a str> {
    let mut rest = wanted;
    for folder in prefix.split_terminator('/') {
        let (first, after) = rest.split_once(['/', '\\']).unwrap_or((rest, ""));
        if fold(first) != fold(folder) {
            return None;
        }
        rest = after;
    }
    Some(rest)
}

/// The chart among `files` that a user means by `wanted`. Sibling folders often have charts of one
/// name, so a path that goes through another folder does not match by its last part alone.
pub fn wanted_chart(files: &Files, wanted: &str) -> Option<String> {
    let parts = wanted.rsplit(['/', '\\']);
    let wanted_folder = parts.skip(1).find(|part| !matches!(*part, "" | "."));
    if let Some(wanted_folder) = wanted_folder
        && !files.full_path().is_empty()
        && !files.has(wanted)
    {
        let mut entered = files.full_path().split('/');
        if !entered.any(|folder| fold(folder) == fold(wanted_folder)) {
            return None;
        }
    }
    Search::new(files, Content::Chart).named(wanted)
}

/// The indices of the candidates to try. Only a zip can fail, as when it holds a skin.
fn order_of_trial(candidates: &[Candidate], wanted: Option<&str>) -> Vec<usize> {
    /// Each zip that is tried is read whole.
    const MAX_TRIED: usize = 8;
    if let Some(wanted) = wanted {
        let is_in = |candidate: &Candidate| {
            inside(wanted, &candidate.path).is_some()
                || inside(wanted, &candidate.full_path()).is_some()
        };
        let has_it = |candidate: &Candidate| {
            candidate.zip.is_none() && wanted_chart(&candidate.files, wanted).is_some()
        };
        let by_path = candidates.iter().position(is_in);
        if let Some(index) = by_path.or_else(|| candidates.iter().position(has_it)) {
            return vec![index];
        }
    }
    (0..candidates.len().min(MAX_TRIED)).collect()
}

/// The location's `choices` are only the candidate's own.
fn enter(candidate: &Candidate, wanted: Option<&str>, zip_depth: usize) -> Result<Location> {
    let Some(zip) = &candidate.zip else {
        return Ok(Location {
            files: candidate.files.clone(),
            prefix: candidate.path.clone(),
            charts: candidate.charts.clone(),
            choices: candidate.charts.clone(),
        });
    };
    limits::within(zip_depth + 1, limits::NESTED_ZIPS, "limit-nested-zips")
        .map_err(|limit| PackageError::from(limit).in_file(zip))?;
    let wanted = wanted.map(|wanted| inside(wanted, &candidate.path).unwrap_or(wanted));
    let inner = candidate.files.enter_zip(zip);
    let located = inner.and_then(|files| locate_within(files, wanted, zip_depth + 1));
    let mut location = located.map_err(|cause| cause.in_file(zip))?;
    location.prefix.insert_str(0, &candidate.path);
    Ok(location)
}

fn all_choices(candidates: &[Candidate], entered: usize, its_choices: &[String]) -> Vec<String> {
    let mut choices = Vec::new();
    for (index, candidate) in candidates.iter().enumerate() {
        let names = if index == entered {
            its_choices
        } else {
            &candidate.charts
        };
        for name in names {
            choices.push(format!("{}{name}", candidate.path));
        }
        if index != entered && candidate.zip.is_some() {
            choices.push(candidate.path.trim_end_matches('/').to_owned());
        }
    }
    choices
}
