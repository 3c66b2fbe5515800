//! The files that a version plays with, and how they changed.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::change::{Change, ChangeKind, Changed};
use super::fields::{ChangedFields, or_none, yes_or_no};
use crate::chart::{Effect, Extra};
use crate::msg;
use crate::package::Package;

/// A chart, and what its files held when it was read.
#[derive(Clone, Debug)]
pub struct Version {
    pub package: Arc<Package>,
    /// The digest of each file that the chart names. It is `None` for one that is missing.
    digests: BTreeMap<String, Option<u64>>,
}

impl Version {
    /// This reads the package's files, so it must be called before they change again.
    pub fn of(package: Arc<Package>) -> Self {
        let digests = package
            .named_files()
            .into_par_iter()
            .map(|name| {
                let digest = package.digest_of(&name);
                (name, digest)
            })
            .collect();
        Self { package, digests }
    }

    fn digest(&self, name: Option<&String>) -> Option<u64> {
        *self.digests.get(name?)?
    }
}

/// One file in both versions.
struct FilePair<'a> {
    names: [Option<&'a String>; 2],
    digests: [Option<u64>; 2],
}

pub fn file_changes(old: &Version, new: &Version) -> Vec<Change> {
    let packages = [&old.package, &new.package];
    // The song and the illustration are known by their roles, so a new name alone is no change.
    let mut named = vec![
        packages.map(|package| package.music.as_ref()),
        packages.map(|package| package.illustration.as_ref()),
    ];
    // A file that only one version names comes with the line or the effect that names it.
    for name in new.digests.keys() {
        let has_role = named[..2]
            .iter()
            .flatten()
            .any(|other| *other == Some(name));
        if old.digests.contains_key(name) && !has_role {
            named.push([Some(name); 2]);
        }
    }
    let mut changes = Vec::new();
    for names in named {
        let digests = [old.digest(names[0]), new.digest(names[1])];
        changes.extend(FilePair { names, digests }.change());
    }
    let [old_extra, new_extra] = packages.map(|package| ExtraByFile::of(&package.extra));
    changes.extend(extra_change(&old_extra.side_file, &new_extra.side_file));
    if old_extra.in_chart != new_extra.in_chart {
        changes.push(Change::of_package(
            ChangeKind::Changed,
            Changed::File,
            msg!("change-effects"),
        ));
    }
    // A loose chart file has often been copied without the files around it.
    changes.retain(|change| match change.kind {
        ChangeKind::Added => !old.package.is_loose_file,
        ChangeKind::Removed => !new.package.is_loose_file,
        ChangeKind::Moved | ChangeKind::Changed => true,
    });
    changes.extend(info_change(&old.package, &new.package));
    changes
}

impl FilePair<'_> {
    fn change(&self) -> Option<Change> {
        let kind = match self.digests {
            [old, new] if old == new => return None,
            [None, _] => ChangeKind::Added,
            [_, None] => ChangeKind::Removed,
            _ => ChangeKind::Changed,
        };
        Some(file_change(kind, self.names[1].or(self.names[0])?))
    }
}

fn file_change(kind: ChangeKind, file: &str) -> Change {
    let message = match kind {
        ChangeKind::Added => msg!("change-file-added", file = file),
        ChangeKind::Removed => msg!("change-file-removed", file = file),
        ChangeKind::Moved | ChangeKind::Changed => msg!("change-file-changed", file = file),
    };
    Change::of_package(kind, Changed::File, message)
}

struct ExtraByFile {
    side_file: Extra,
    in_chart: Vec<Effect>,
}

impl ExtraByFile {
    fn of(extra: &Extra) -> Self {
        let mut side_file = extra.clone();
        let in_chart = side_file
            .effects
            .extract_if(.., |effect| effect.is_in_chart)
            .collect();
        Self {
            side_file,
            in_chart,
        }
    }
}

fn extra_change(old: &Extra, new: &Extra) -> Option<Change> {
    let kind = if old == new {
        return None;
    } else if *old == Extra::default() {
        ChangeKind::Added
    } else if *new == Extra::default() {
        ChangeKind::Removed
    } else {
        ChangeKind::Changed
    };
    Some(file_change(kind, "extra.json"))
}

/// Its offset is part of the chart's, and its words change nothing that plays.
fn info_change(old: &Package, new: &Package) -> Option<Change> {
    let is_left_behind = |package: &Package| package.is_loose_file && package.info_file.is_none();
    if is_left_behind(old) || is_left_behind(new) {
        return None;
    }
    let infos = [&old.info, &new.info];
    let switches = infos.map(|info| info.phira);
    let mut fields = ChangedFields::default();
    fields.compare("aspectRatio", infos.map(|info| info.aspect_ratio), or_none);
    fields.compare(
        "backgroundDim",
        infos.map(|info| info.background_dim),
        or_none,
    );
    fields.compare(
        "lineLength",
        switches.map(|switches| switches.line_length),
        or_none,
    );
    fields.compare(
        "useRpe170Speed",
        switches.map(|switches| switches.eases_speed),
        yes_or_no,
    );
    fields.compare(
        "holdPartialCover",
        switches.map(|switches| switches.hold_partial_cover),
        yes_or_no,
    );
    fields.compare(
        "noteUniformScale",
        switches.map(|switches| switches.note_uniform_scale),
        yes_or_no,
    );
    if fields.entries.is_empty() {
        return None;
    }
    let file = new.info_file.or(old.info_file)?;
    let message = msg!("change-info", file = file, fields = fields.into_list());
    Some(Change::of_package(
        ChangeKind::Changed,
        Changed::File,
        message,
    ))
}
