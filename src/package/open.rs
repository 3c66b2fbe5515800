//! Opens a package: finds its chart, reads it, and settles which other files belong to it.

use std::path::Path;

use foldhash::HashSet;

use super::choose_chart::{PreviousChart, choose_chart, first_named_chart, is_phira_binary};
use super::choose_media::{MediaChooser, OpenedAs, Role};
use super::error::{PackageError, Result};
use super::files::{Content, DiskView, Files, stem};
use super::locate::locate;
use super::opened::{Package, Source};
use super::side_files::{InfoFiles, read_extra, why_extra_is_foreign};
use super::{fonts, tour, videos};
use crate::Message;
use crate::chart::{Chart, Extra};
use crate::format::{self, ChartFile, Info};
use crate::report::Finding;
use crate::time::Offset;

/// A chart that has been read, before anything else is settled.
struct ReadChart {
    files: Files,
    opened: OpenedAs,
    name: String,
    prefix: String,
    choices: Vec<String>,
    document: ChartFile,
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
        Self::open_as_before(source, disk, None)
    }

    /// Opens the same chart again, even if another would be chosen now.
    pub fn reopen(&self, disk: &DiskView) -> Result<Self> {
        let previous = PreviousChart {
            name: self.chart_name.clone(),
            prefix: self.prefix.clone(),
            folder: self.files.full_path().to_owned(),
            named: self.named_chart.clone(),
        };
        Self::open_as_before(&self.source, disk, Some(&previous))
    }

    /// Opens a package of files with those names and contents.
    pub fn in_memory(files: &[(&str, &[u8])]) -> Result<Self> {
        let chart = read_package(Files::in_memory(files), None, None)?;
        Ok(Self::assemble(&Source::default(), chart))
    }

    fn open_as_before(
        source: &Source,
        disk: &DiskView,
        previous: Option<&PreviousChart>,
    ) -> Result<Self> {
        let Some(path) = &source.path else {
            let files = Files::in_memory(tour::FILES);
            let mut chart = read_package(files, Some(tour::chart_name()), None)?;
            chart.choices.clear();
            return Ok(Self::assemble(&Source::default(), chart));
        };
        match read_path(path, source.chart.as_deref(), disk, previous) {
            Ok(chart) => Ok(Self::assemble(source, chart)),
            Err(cause) => Err(cause.in_file(path.display())),
        }
    }

    fn assemble(source: &Source, read: ReadChart) -> Self {
        let ReadChart {
            files,
            opened,
            name,
            document,
            ..
        } = read;
        let mut chart = document.chart;
        let mut findings = Vec::from_iter(read.stand_in);
        let named_chart = first_named_chart(&read.info_files.infos).cloned();
        let mut infos = read.info_files.split(&files, &name, opened, &mut findings);
        findings.extend(document.findings);

        let foreign_extra = match opened {
            OpenedAs::LooseFile => why_extra_is_foreign(&files, &name, &infos),
            OpenedAs::Package => None,
        };
        let extra = match foreign_extra {
            Some(finding) => {
                findings.push(finding);
                Extra::default()
            }
            None => read_extra(&files, &chart, &mut findings),
        };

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
            is_bare_utf8: document.is_bare_utf8,
            findings,
            music_finding: music.finding,
            illustration_finding: illustration.finding,
            choice_notice: read.notice,
        };
        package.claim_files();
        package
    }

    /// Claims every file that the chart names, also those that this command will not decode, so
    /// that no output replaces one. The order is fixed, with the most needed first.
    fn claim_files(&self) {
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
        let mut claimed = HashSet::default();
        for name in names {
            if claimed.contains(name) {
                continue;
            }
            claimed.insert(name);
            // Whoever reads the file gets this outcome again, and reports it.
            self.files.claim(name).ok();
        }
    }
}

fn read_path(
    path: &Path,
    wanted: Option<&str>,
    disk: &DiskView,
    previous: Option<&PreviousChart>,
) -> Result<ReadChart> {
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
) -> Result<ReadChart> {
    let previous_path = previous.map(PreviousChart::full_path);
    let location = locate(files, previous_path.as_deref().or(wanted))?;
    let info_files = InfoFiles::read(&location.files);
    let choice = choose_chart(&location, &info_files.infos, wanted, previous)?;
    let bytes = location.files.read(&choice.name);
    let document = bytes
        .and_then(|bytes| read_chart(&choice.name, bytes, &info_files.infos))
        .map_err(|cause| cause.in_file(format!("{}{}", location.prefix, choice.name)))?;
    Ok(ReadChart {
        files: location.files,
        opened: OpenedAs::Package,
        name: choice.name,
        prefix: location.prefix,
        choices: location.choices,
        document,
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
) -> Result<ReadChart> {
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    let document = read_chart(&name, bytes, &[])?;
    if let Some(wanted) = wanted
        && stem(wanted) != stem(&name)
    {
        return Err(PackageError::WantedChartAbsent {
            wanted: wanted.to_owned(),
            charts: vec![name],
        });
    }
    let files = Files::folder(crate::paths::folder_of(path), disk)?;
    Ok(ReadChart {
        info_files: InfoFiles::read(&files),
        files,
        opened: OpenedAs::LooseFile,
        name,
        prefix: String::new(),
        choices: Vec::new(),
        document,
        notice: None,
        stand_in: None,
    })
}

fn read_chart(name: &str, bytes: Vec<u8>, infos: &[Info]) -> Result<ChartFile> {
    /// Giving a buffer this large back to the system takes long enough to notice.
    const LARGE_BYTES: usize = 16 << 20;
    let outcome = format::read(&bytes);
    if outcome.is_err() && is_phira_binary(name, &bytes, infos) {
        return Err(PackageError::PhiraBinaryChart);
    }
    if bytes.len() > LARGE_BYTES {
        rayon::spawn(move || drop(bytes));
    }
    Ok(outcome?)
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
