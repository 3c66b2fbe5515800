//! Opens a package: finds its chart, reads it, and settles which info files and media belong to it.

use foldhash::HashSet;

use super::choose::{Chooser, Content};
use super::{EXTRA_NAME, Files, Package, Source, files, tour};
use crate::chart::{Chart, Extra};
use crate::finding::{Finding, Rule};
use crate::format::{self, Document, Info, Metadata};
use crate::message::Argument;
use crate::{Message, Result, limits, msg};

const MOST_WRAPPING_FOLDERS: usize = 3;

impl Package {
    /// An error names the file.
    pub fn open(source: &Source) -> Result<Self> {
        let Some(path) = &source.path else {
            let tour = Self::from_files(&tour::source(), Files::in_memory(tour::FILES), None)?;
            return Ok(Self {
                source: Source::default(),
                chart_names: Vec::new(),
                ..tour
            });
        };
        let open = || {
            if path.is_dir() {
                return Self::from_files(source, Files::folder(path)?, None);
            }
            let bytes = files::read_file(path)?;
            if files::is_zip(&bytes) {
                return Self::from_files(source, Files::zip(bytes)?, None);
            }
            let document = format::read(&bytes)?;
            // Giving hundreds of megabytes back to the system takes long enough to notice.
            rayon::spawn(move || drop(bytes));
            let folder = crate::folder_of(path);
            let name = path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned();
            if let Some(wanted) = source
                .chart
                .as_ref()
                .filter(|wanted| files::stem(wanted) != files::stem(&name))
            {
                return Err(msg!("chart-not-in-package", name = wanted, charts = name));
            }
            Self::from_files(source, Files::folder(folder)?, Some((name, document)))
        };
        open().map_err(|cause| cause.in_file(path.as_path()))
    }

    /// Opens the same chart again. While its file is being written, another chart must not take its place.
    pub fn reopen(&self) -> Result<Self> {
        let fresh = Self::open(&self.source)?;
        let was_renamed = fresh.info.chart.is_some() && fresh.info.chart != self.info.chart;
        if fresh.chart_name == self.chart_name || was_renamed {
            return Ok(fresh);
        }
        fresh
            .files
            .read(&self.chart_name)
            .and_then(|bytes| format::read(&bytes))
            .map_err(|cause| cause.in_file(&self.chart_name))?;
        Self::open(&Source {
            chart: Some(self.chart_name.clone()),
            ..self.source.clone()
        })
    }

    /// A package of those names and contents.
    pub fn in_memory(files: &[(&str, &[u8])]) -> Result<Self> {
        Self::from_files(&Source::default(), Files::in_memory(files), None)
    }

    /// `loose` is a chart that was opened by its own name. Its folder may be Downloads, so little is guessed.
    fn from_files(
        source: &Source,
        mut files: Files,
        loose: Option<(String, Document)>,
    ) -> Result<Self> {
        let is_loose = loose.is_some();
        let has_charts = |files: &Files| {
            Info::FILE_NAMES.iter().any(|name| files.has(name))
                || Chooser::new(files)
                    .candidates(Content::Chart, |_| true)
                    .next()
                    .is_some()
        };
        let mut wrappers = 0..MOST_WRAPPING_FOLDERS;
        while !is_loose
            && wrappers.next().is_some()
            && !has_charts(&files)
            && files.enter_wrapping_folder()
        {}
        let chooser = Chooser::new(&files);
        let mut findings = Vec::new();
        let infos = read_infos(&files, &mut findings);
        let chart_of =
            |info: &Info| chooser.named(info.chart.as_deref()?, Content::Chart, |_| true);

        let mut chart_names = Vec::new();
        let mut choice_notice = None;
        let (chart_name, document) = match loose {
            Some(loose) => loose,
            None => {
                chart_names.extend(
                    chooser
                        .candidates(Content::Chart, |_| true)
                        .map(str::to_owned),
                );
                let described = infos.iter().find_map(chart_of);
                let absent = infos
                    .iter()
                    .find_map(|info| info.chart.as_ref())
                    .filter(|_| described.is_none() && source.chart.is_none());
                let name = pick_chart(
                    source,
                    &chooser,
                    described,
                    &chart_names,
                    &mut choice_notice,
                )
                .map_err(|lack| files.first_unreadable().unwrap_or(lack))?;
                if let (Some(absent), None) = (absent, &choice_notice) {
                    choice_notice = Some(msg!("named-chart-absent", absent = absent, name = &name));
                }
                let document = files
                    .read(&name)
                    .and_then(|bytes| format::read(&bytes))
                    .map_err(|cause| cause.in_file(&name))?;
                (name, document)
            }
        };
        let Document {
            mut chart,
            format,
            metadata,
            findings: noticed,
            is_bare_utf8,
        } = document;
        findings.extend(noticed);

        let may_guess = || {
            !is_loose
                || chooser
                    .candidates(Content::Chart, |name| name != chart_name)
                    .next()
                    .is_none()
        };
        let describes_this = |info: &Info| match chart_of(info) {
            Some(name) => files::fold(&name) == files::fold(&chart_name),
            None => may_guess(),
        };
        let (mut own, others): (Vec<Info>, Vec<Info>) = infos.into_iter().partition(describes_this);
        if own.is_empty() && others.iter().any(|info| info.chart.is_none()) {
            choice_notice = Some(msg!("info-not-applied", name = &chart_name));
        }
        own.push(Info {
            metadata,
            ..Info::default()
        });

        // A line's texture is never the illustration, nor a note's sound the song.
        let in_use = chart
            .lines
            .iter()
            .flat_map(|line| line.look.texture.iter().chain(&line.hit_sounds));
        let in_use: HashSet<&String> = in_use.collect();
        let in_use: HashSet<String> = in_use
            .into_iter()
            .filter_map(|name| files.resolve(name))
            .collect();
        let is_free = |name: &str| !in_use.contains(name);
        let pick = |content, name_in: fn(&Metadata) -> Option<&String>| {
            let named_by = |infos: &[Info]| {
                infos
                    .iter()
                    .find_map(|info| chooser.named(name_in(&info.metadata)?, content, is_free))
            };
            let guess = || named_by(&others).or_else(|| chooser.only(content, is_free));
            named_by(&own)
                .or_else(|| chooser.with_stem_of(&chart_name, content, is_free))
                .or_else(|| may_guess().then(guess)?)
        };
        let music = pick(Content::Sound, |metadata| metadata.music.as_ref());
        let illustration = pick(Content::Picture, |metadata| metadata.illustration.as_ref());

        let info = own.into_iter().reduce(Info::or).unwrap_or_default();
        chart.offset += info.offset.unwrap_or(0.0);
        let extra = read_extra(&files, &chart, &mut findings);
        let source = source.clone();
        Ok(Self {
            source,
            files,
            chart,
            format,
            info,
            chart_name,
            chart_names,
            music,
            illustration,
            extra,
            is_bare_utf8,
            findings,
            choice_notice,
        })
    }
}

fn pick_chart(
    source: &Source,
    chooser: &Chooser,
    described: Option<String>,
    all: &[String],
    notice: &mut Option<Message>,
) -> Result<String> {
    let list = || Argument::list(all.iter().take(20));
    if let Some(wanted) = &source.chart {
        let found = chooser.named(wanted, Content::Chart, |_| true);
        return found.ok_or_else(|| msg!("chart-not-in-package", name = wanted, charts = list()));
    }
    if described.is_none() && all.len() > 1 {
        *notice = Some(msg!("several-charts", name = &all[0], charts = list()));
    }
    described
        .or_else(|| all.first().cloned())
        .ok_or_else(|| msg!("no-chart-in-package"))
}

fn unreadable(name: &str, cause: Message) -> Finding {
    Finding::new(
        Rule::MissingFile,
        msg!("file-ignored", file = name, cause = cause),
    )
    .at_path(name)
}

fn read_infos(files: &Files, findings: &mut Vec<Finding>) -> Vec<Info> {
    let present = Info::FILE_NAMES.into_iter().filter(|name| files.has(name));
    let read = |name| {
        let infos = files
            .read_within(name, limits::INFO_BYTES)
            .and_then(|bytes| Info::read(name, &bytes));
        let infos = infos
            .map_err(|cause| findings.push(unreadable(name, cause)))
            .unwrap_or_default();
        let ignored = |cause: &Message| {
            Finding::new(
                Rule::Unsupported,
                msg!("value-ignored", file = name, cause = cause.clone()),
            )
            .at_path(name)
        };
        findings.extend(
            infos
                .iter()
                .flat_map(|info| &info.complaints)
                .take(8)
                .map(ignored),
        );
        infos
    };
    // Each is matched against the package's files, so their number is bounded.
    present.flat_map(read).take(64).collect()
}

fn read_extra(files: &Files, chart: &Chart, findings: &mut Vec<Finding>) -> Extra {
    if !files.has(EXTRA_NAME) {
        return Extra::default();
    }
    let read = files
        .read_within(EXTRA_NAME, limits::EXTRA_BYTES)
        .and_then(|bytes| format::read_extra(&bytes, &chart.tempo));
    let (extra, noticed) =
        read.unwrap_or_else(|cause| (Extra::default(), vec![unreadable(EXTRA_NAME, cause)]));
    findings.extend(noticed);
    extra
}
