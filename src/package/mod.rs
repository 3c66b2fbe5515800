//! A folder, a zip or a loose file to a chart and its assets.

mod assets;
mod cache;
mod choose;
mod effects;
mod files;
mod skin;
mod sounds;
mod tour;

use std::path::{Path, PathBuf};

pub use assets::{Assets, Texture};
pub use cache::Cache;
use choose::{Chooser, Content};
pub use effects::{BUILT_IN_EFFECTS, BuiltInEffect, Shader};
pub use files::Files;
use foldhash::HashSet;
pub use skin::{HoldPictures, SkinOptions, SkinPack};
pub use sounds::{HitSounds, load_song};

use crate::chart::{Chart, Extra};
use crate::finding::{Finding, Rule};
use crate::format::{self, Document, Format, Info, Metadata};
use crate::media::Sound;
use crate::message::Argument;
use crate::{Message, Result, limits, msg};

const MOST_WRAPPING_FOLDERS: usize = 3;
const EXTRA_NAME: &str = "extra.json";

/// What to open.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Source {
    /// A chart file, a folder or a zip. `None` is the built-in tour.
    pub path: Option<PathBuf>,
    /// Which chart, where a package has several.
    pub chart: Option<String>,
}

impl<P: AsRef<Path>> From<P> for Source {
    fn from(path: P) -> Self {
        Self { path: Some(path.as_ref().to_owned()), chart: None }
    }
}

/// A playable chart with the names of its files. Pictures and sound are decoded later, and only when needed.
#[derive(Debug)]
pub struct Package {
    pub source: Source,
    pub files: Files,
    /// Its offset includes info.yml's.
    pub chart: Chart,
    pub format: Format,
    /// The info files, then the chart's own `META`. File names are as they were asked for.
    pub info: Info,
    pub chart_name: String,
    /// All the charts of a folder or a zip.
    pub chart_names: Vec<String>,
    pub music: Option<String>,
    pub illustration: Option<String>,
    pub extra: Extra,
    pub is_bare_utf8: bool,
    /// What the readers noticed.
    pub findings: Vec<Finding>,
    /// Said when several charts made a choice uncertain.
    pub choice_notice: Option<Message>,
}

impl Package {
    /// An error names the file.
    pub fn open(source: &Source) -> Result<Self> {
        let Some(path) = &source.path else {
            let tour = Self::from_files(&tour::source(), Files::in_memory(tour::FILES), None)?;
            return Ok(Self { source: Source::default(), chart_names: Vec::new(), ..tour });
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
            let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            if let Some(wanted) = source.chart.as_ref().filter(|wanted| files::stem(wanted) != files::stem(&name)) {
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
        Self::open(&Source { chart: Some(self.chart_name.clone()), ..self.source.clone() })
    }

    /// A package of those names and contents.
    pub fn in_memory(files: &[(&str, &[u8])]) -> Result<Self> {
        Self::from_files(&Source::default(), Files::in_memory(files), None)
    }

    /// `loose` is a chart that was opened by its own name. Its folder may be Downloads, so little is guessed.
    fn from_files(source: &Source, mut files: Files, loose: Option<(String, Document)>) -> Result<Self> {
        let is_loose = loose.is_some();
        let has_charts = |files: &Files| {
            Info::FILE_NAMES.iter().any(|name| files.has(name))
                || Chooser::new(files).candidates(Content::Chart, |_| true).next().is_some()
        };
        let mut wrappers = 0..MOST_WRAPPING_FOLDERS;
        while !is_loose && wrappers.next().is_some() && !has_charts(&files) && files.enter_wrapping_folder() {}
        let chooser = Chooser::new(&files);
        let mut findings = Vec::new();
        let infos = read_infos(&files, &mut findings);
        let chart_of = |info: &Info| chooser.named(info.chart.as_deref()?, Content::Chart, |_| true);

        let mut chart_names = Vec::new();
        let mut choice_notice = None;
        let (chart_name, document) = match loose {
            Some(loose) => loose,
            None => {
                chart_names.extend(chooser.candidates(Content::Chart, |_| true).map(str::to_owned));
                let described = infos.iter().find_map(chart_of);
                let absent = infos
                    .iter()
                    .find_map(|info| info.chart.as_ref())
                    .filter(|_| described.is_none() && source.chart.is_none());
                let name = pick_chart(source, &chooser, described, &chart_names, &mut choice_notice)
                    .map_err(|lack| files.first_unreadable().unwrap_or(lack))?;
                if let (Some(absent), None) = (absent, &choice_notice) {
                    choice_notice = Some(msg!("named-chart-absent", absent = absent, name = &name));
                }
                let document =
                    files.read(&name).and_then(|bytes| format::read(&bytes)).map_err(|cause| cause.in_file(&name))?;
                (name, document)
            }
        };
        let Document { mut chart, format, metadata, findings: noticed, is_bare_utf8 } = document;
        findings.extend(noticed);

        let may_guess = || !is_loose || chooser.candidates(Content::Chart, |name| name != chart_name).next().is_none();
        let describes_this = |info: &Info| match chart_of(info) {
            Some(name) => files::fold(&name) == files::fold(&chart_name),
            None => may_guess(),
        };
        let (mut own, others): (Vec<Info>, Vec<Info>) = infos.into_iter().partition(describes_this);
        if own.is_empty() && others.iter().any(|info| info.chart.is_none()) {
            choice_notice = Some(msg!("info-not-applied", name = &chart_name));
        }
        own.push(Info { metadata, ..Info::default() });

        // A line's texture is never the illustration, nor a note's sound the song.
        let in_use = chart.lines.iter().flat_map(|line| line.look.texture.iter().chain(&line.hit_sounds));
        let in_use: HashSet<&String> = in_use.collect();
        let in_use: HashSet<String> = in_use.into_iter().filter_map(|name| files.resolve(name)).collect();
        let is_free = |name: &str| !in_use.contains(name);
        let pick = |content, name_in: fn(&Metadata) -> Option<&String>| {
            let named_by = |infos: &[Info]| {
                infos.iter().find_map(|info| chooser.named(name_in(&info.metadata)?, content, is_free))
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

    /// The chart's own name, or else its file's.
    pub fn title(&self) -> &str {
        self.info.metadata.name.as_deref().unwrap_or(&self.chart_name)
    }

    /// The music time at which the chart ends.
    pub fn duration(&self) -> f64 {
        (self.chart.end + self.chart.offset).max(0.0)
    }

    /// The music time at which playback ends: with the song, unless notes come after it.
    pub fn playing_time(&self, song: Option<&Sound>) -> f64 {
        /// Lets the last hit effect fade.
        const TAIL_SECONDS: f64 = 1.0;
        let last_note =
            self.chart.hits.time_of_combo(self.chart.hits.full_combo()).map(|time| time + self.chart.offset);
        match song.map(Sound::seconds) {
            Some(length) if last_note.is_some_and(|last| last <= length) => length,
            length => length.unwrap_or(0.0).max(self.duration() + TAIL_SECONDS),
        }
    }

    /// Whether the chart is made of the file at that path, whose links are resolved.
    pub fn uses_file(&self, real_path: &Path) -> bool {
        let textures = self.chart.lines.iter().flat_map(|line| line.look.texture.iter().chain(&line.hit_sounds));
        let media = [&self.music, &self.illustration]
            .into_iter()
            .flatten()
            .chain(self.extra.videos.iter().map(|video| &video.path));
        let names = textures.chain(media).chain([&self.chart_name]).chain(&self.chart_names).map(String::as_str);
        names
            .chain(Info::FILE_NAMES)
            .chain([EXTRA_NAME])
            .any(|name| self.files.real_path(name.trim_start_matches('/')).is_some_and(|path| path == real_path))
    }

    /// The width ÷ height that the info files ask for, if it is a sensible one.
    pub fn aspect_ratio(&self) -> Option<f64> {
        self.info.aspect_ratio.filter(|aspect| crate::scene::View::ASPECTS.contains(aspect))
    }

    /// What makes the preview differ from what the author meant, and so is said without being asked for.
    pub fn warnings(&self) -> Vec<Message> {
        self.choice_notice.iter().cloned().chain(urgent(&self.findings)).collect()
    }
}

/// The first few distinct messages among `findings` about what is missing from the preview.
pub fn urgent(findings: &[Finding]) -> Vec<Message> {
    const MOST_SAID: usize = 4;
    let mut messages: Vec<Message> = Vec::new();
    let mut rest = findings.iter().filter(|finding| matches!(finding.rule, Rule::Unsupported | Rule::MissingFile));
    while let Some(finding) = rest.next() {
        if messages.len() == MOST_SAID {
            messages.push(msg!("more-warnings", count = rest.count() + 1));
            break;
        } else if !messages.contains(&finding.message) {
            messages.push(finding.message.clone());
        }
    }
    messages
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
    described.or_else(|| all.first().cloned()).ok_or_else(|| msg!("no-chart-in-package"))
}

fn unreadable(name: &str, cause: Message) -> Finding {
    Finding::new(Rule::MissingFile, msg!("file-ignored", file = name, cause = cause)).at_path(name)
}

fn read_infos(files: &Files, findings: &mut Vec<Finding>) -> Vec<Info> {
    let present = Info::FILE_NAMES.into_iter().filter(|name| files.has(name));
    let read = |name| {
        let infos = files.read_within(name, limits::INFO_BYTES).and_then(|bytes| Info::read(name, &bytes));
        let infos = infos.map_err(|cause| findings.push(unreadable(name, cause))).unwrap_or_default();
        let ignored = |cause: &Message| {
            Finding::new(Rule::Unsupported, msg!("value-ignored", file = name, cause = cause.clone())).at_path(name)
        };
        findings.extend(infos.iter().flat_map(|info| &info.complaints).take(8).map(ignored));
        infos
    };
    // Each is matched against the package's files, so their number is bounded.
    present.flat_map(read).take(64).collect()
}

fn read_extra(files: &Files, chart: &Chart, findings: &mut Vec<Finding>) -> Extra {
    if !files.has(EXTRA_NAME) {
        return Extra::default();
    }
    let read =
        files.read_within(EXTRA_NAME, limits::EXTRA_BYTES).and_then(|bytes| format::read_extra(&bytes, &chart.tempo));
    let (extra, noticed) = read.unwrap_or_else(|cause| (Extra::default(), vec![unreadable(EXTRA_NAME, cause)]));
    findings.extend(noticed);
    extra
}
