//! Opens a package: finds its chart, reads it, and settles which other files belong to it.

use std::path::Path;
use std::sync::Arc;

use foldhash::HashSet;

use super::choose_chart::{PreviousChart, choose_chart, first_named_chart, is_phira_binary};
use super::choose_media::{MediaChooser, OpenedAs, Role};
use super::error::{PackageError, Result};
use super::files::{Content, DiskView, Files, stem};
use super::locate::locate;
use super::opened::{Package, Source};
use super::side_files::{InfoFiles, ReadExtra, read_extra, why_extra_is_foreign};
use super::{fonts, tour, videos};
use crate::Message;
use crate::chart::{Chart, Extra, Rules};
use crate::format::{self, Info};
use crate::report::Finding;
use crate::time::Offset;

/// A chart's file that has been found, before anything else is settled.
struct FoundChart {
    files: Files,
    opened: OpenedAs,
    name: String,
    prefix: String,
    choices: Vec<String>,
    bytes: Vec<u8>,
    info_files: InfoFiles,
    notice: Option<Message>,
    stand_in: Option<Finding>,
}

impl Package {
    /// Reads the chart, and settles which files belong to it. An error names the file.
    pub fn open(source: &Source) -> Result<Self> {
        Self::open_with(source, &DiskView::default())
    }

    /// Like [`Self::open`], and notes in `disk` what it uses, even if it fails.
    pub fn open_with(source: &Source, disk: &DiskView) -> Result<Self> {
        Self::open_under(source, Rules::Rpe, disk)
    }

    /// Like [`Self::open_with`], by either rules.
    pub fn open_under(source: &Source, rules: Rules, disk: &DiskView) -> Result<Self> {
        Self::open_as_before(source, rules, disk, None)
    }

    /// Opens the same chart again, even if another would be chosen now.
    pub fn reopen(&self, disk: &DiskView) -> Result<Self> {
        let previous = PreviousChart {
            name: self.chart_name.clone(),
            prefix: self.prefix.clone(),
            folder: self.files.full_path().to_owned(),
            named: self.named_chart.clone(),
        };
        Self::open_as_before(&self.source, self.chart.rules, disk, Some(&previous))
    }

    /// Opens a package of files with those names and contents.
    pub fn in_memory(files: &[(&str, &[u8])]) -> Result<Self> {
        let chart = read_package(Files::in_memory(files), None, None)?;
        Self::assemble(&Source::default(), chart, Rules::Rpe)
    }

    fn open_as_before(
        source: &Source,
        rules: Rules,
        disk: &DiskView,
        previous: Option<&PreviousChart>,
    ) -> Result<Self> {
        let Some(path) = &source.path else {
            let files = Files::in_memory(tour::FILES);
            let mut chart = read_package(files, Some(tour::chart_name()), None)?;
            chart.choices.clear();
            return Self::assemble(&Source::default(), chart, rules);
        };
        read_path(path, source.chart.as_deref(), disk, previous)
            .and_then(|chart| Self::assemble(source, chart, rules))
            .map_err(|cause| cause.in_file(path.display()))
    }

    fn assemble(source: &Source, read: FoundChart, rules: Rules) -> Result<Self> {
        let FoundChart {
            files,
            opened,
            name,
            bytes,
            ..
        } = read;
        let mut findings = Vec::from_iter(read.stand_in);
        let named_chart = first_named_chart(&read.info_files.infos).cloned();
        let mut infos = read.info_files.split(&files, &name, opened, &mut findings);
        let switches = infos.own.first().map(|info| info.phira).unwrap_or_default();
        let document = format::read_under(&bytes, rules, &switches).map_err(|error| {
            let mut cause = PackageError::from(error);
            if is_phira_binary(&name, &bytes, &infos.own) {
                cause = PackageError::PhiraBinaryChart;
            }
            match opened {
                OpenedAs::Package => cause.in_file(format!("{}{name}", read.prefix)),
                OpenedAs::LooseFile => cause,
            }
        })?;
        let mut chart = document.chart;

        let foreign_extra = match opened {
            OpenedAs::LooseFile => why_extra_is_foreign(&files, &name, &infos),
            OpenedAs::Package => None,
        };
        let takes_extra = foreign_extra.is_none();
        let ReadExtra {
            mut extra,
            bytes: extra_bytes,
        } = match foreign_extra {
            Some(finding) => {
                findings.push(finding);
                ReadExtra::default()
            }
            None => read_extra(&files, &chart, &mut findings),
        };
        extra.add_effects_of_chart(document.effects);

        infos.own.push(Info {
            metadata: document.metadata,
            ..Info::default()
        });
        let chooser = MediaChooser {
            files: &files,
            opened,
            chart_name: &name,
            own_infos: &infos.own,
            other_infos: &infos.others,
            taken: &storyboard_files(&files, &chart, &extra),
        };
        let music = chooser.choose(Role::Song);
        let illustration = chooser.choose(Role::Illustration);

        let info = infos.own.into_iter().reduce(Info::or).unwrap_or_default();
        chart.offset = chart.offset + Offset::from_seconds(info.offset.unwrap_or(0.0));
        let package = Self {
            source: source.clone(),
            files,
            chart,
            format: document.format,
            info,
            named_chart,
            prefix: read.prefix,
            chart_name: name,
            chart_choices: read.choices,
            music: music.file,
            illustration: illustration.file,
            extra,
            extra_bytes,
            is_loose_file: opened == OpenedAs::LooseFile,
            info_file: infos.file_for_phira,
            takes_extra,
            chart_bytes: Arc::new(bytes),
            chart_findings: document.findings,
            findings,
            music_finding: music.finding,
            illustration_finding: illustration.finding,
            choice_notice: read.notice,
        };
        package.claim_files();
        Ok(package)
    }

    /// Claims every file that the chart names, also those that this command will not decode, so
    /// that no output replaces one.
    fn claim_files(&self) {
        for name in self.named_files() {
            // Whoever reads the file gets this outcome again, and reports it.
            self.files.claim(&name).ok();
        }
    }

    /// The song, the illustration and each file that the chart or extra.json names, once. The most
    /// needed come first.
    pub fn named_files(&self) -> Vec<String> {
        let mut names: Vec<&str> = Vec::new();
        names.extend(self.music.as_deref());
        names.extend(self.illustration.as_deref());
        for line in &self.chart.lines {
            names.extend(line.look.texture.as_deref());
            names.extend(line.hit_sounds.iter().map(String::as_str));
        }
        for effect in &self.extra.effects {
            names.extend(effect.shader.strip_prefix('/'));
        }
        let fonts = fonts::font_files(&self.files, &self.chart);
        names.extend(fonts.iter().filter_map(|font| font.file.as_deref()));
        for video in &self.extra.videos {
            names.push(videos::file_name(video));
        }
        let mut seen = HashSet::default();
        let mut distinct = Vec::new();
        for name in names {
            if seen.insert(name) {
                distinct.push(name.to_owned());
            }
        }
        distinct
    }
}

fn read_path(
    path: &Path,
    wanted: Option<&str>,
    disk: &DiskView,
    previous: Option<&PreviousChart>,
) -> Result<FoundChart> {
    if path.is_dir() {
        return read_package(Files::folder(path, disk)?, wanted, previous);
    }
    let bytes = disk.read_file(path)?;
    match Content::of_archive(&bytes) {
        Some(Content::OtherArchive(format)) => Err(PackageError::OtherArchive(format)),
        Some(_) => read_package(Files::zip(bytes, disk)?, wanted, previous),
        None => read_loose_file(path, bytes, wanted, disk),
    }
}

fn read_package(
    files: Files,
    wanted: Option<&str>,
    previous: Option<&PreviousChart>,
) -> Result<FoundChart> {
    let previous_path = previous.map(PreviousChart::full_path);
    let location = locate(files, previous_path.as_deref().or(wanted))?;
    let info_files = InfoFiles::read(&location.files);
    let choice = choose_chart(&location, &info_files.infos, wanted, previous)?;
    let bytes = location
        .files
        .read(&choice.name)
        .map_err(|cause| cause.in_file(format!("{}{}", location.prefix, choice.name)))?;
    Ok(FoundChart {
        files: location.files,
        opened: OpenedAs::Package,
        name: choice.name,
        prefix: location.prefix,
        choices: location.choices,
        bytes,
        info_files,
        notice: choice.notice,
        stand_in: choice.stand_in,
    })
}

fn read_loose_file(
    path: &Path,
    bytes: Vec<u8>,
    wanted: Option<&str>,
    disk: &DiskView,
) -> Result<FoundChart> {
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    if let Some(wanted) = wanted
        && stem(wanted) != stem(&name)
    {
        return Err(PackageError::WantedChartAbsent {
            wanted: wanted.to_owned(),
            charts: vec![name],
        });
    }
    let files = Files::folder(crate::paths::folder_of(path), disk)?;
    Ok(FoundChart {
        info_files: InfoFiles::read(&files),
        files,
        opened: OpenedAs::LooseFile,
        name,
        prefix: String::new(),
        choices: Vec::new(),
        bytes,
        notice: None,
        stand_in: None,
    })
}

/// The files that lines, notes and video backgrounds name, in the package's spelling.
fn storyboard_files(files: &Files, chart: &Chart, extra: &Extra) -> HashSet<String> {
    let mut names = HashSet::<&str>::default();
    for line in &chart.lines {
        names.extend(line.look.texture.as_deref());
        names.extend(line.hit_sounds.iter().map(String::as_str));
    }
    names.extend(extra.videos.iter().map(videos::file_name));
    names
        .into_iter()
        .filter_map(|name| files.resolve(name))
        .collect()
}
