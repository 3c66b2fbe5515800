//! The session's parts, and what can be read from them together.

use std::path::PathBuf;
use std::time::Instant;

use super::action::{Action, SidePanel};
use super::arrangement::{Arrangement, StageContent};
use super::aspects::Aspects;
use super::comparison::{Autosave, Comparison};
use super::document::Document;
use super::export::{ExportChoices, ExportState};
use super::findings_list::FindingsList;
use super::input::LoadEvent;
use super::last_save::LastSave;
use super::playback::Playback;
use super::recent::RecentChart;
use super::request::{PathKind, Request};
use super::settings::Settings;
use super::toasts::{Toast, Toasts};
use super::view::{PanelLayout, View};
use crate::Message;
use crate::audio::Soundtrack;
use crate::chart::Chart;
use crate::draw::DrawOptions;
use crate::package::Source;
use crate::reopen_command::CommandWriter;
use crate::report::{Language, shortened};
use crate::time::{ChartTime, Offset};
use crate::timecode::{self, Moment};

/// How the program was started.
#[derive(Clone, Debug, Default)]
pub struct Start {
    /// Where the first chart starts.
    pub at: Option<Moment>,
    pub paused: bool,
    pub options: DrawOptions,
    pub arrangement: Arrangement,
    /// The version to compare the first chart with.
    pub against: Option<Source>,
    pub aspects: Aspects,
    /// Whether the command line gave RPE's aspect, which then beats a remembered one.
    pub names_rpe_aspect: bool,
    pub names_phira_aspect: bool,
    pub panels: PanelLayout,
    pub export: ExportChoices,
    /// Where clips go unless another folder is chosen.
    pub video_folder: PathBuf,
    /// `None` follows the system.
    pub language: Option<Language>,
    pub command_writer: CommandWriter,
}

/// Panels read the fields. Only [`Session::update`] changes them.
pub struct Session {
    pub document: Document,
    pub playback: Playback,
    pub view: View,
    pub findings: FindingsList,
    pub comparison: Option<Comparison>,
    /// As they were last listed, with the latest first.
    pub autosaves: Vec<Autosave>,
    pub toasts: Toasts,
    pub settings: Settings,
    /// `None` follows the system.
    pub language: Option<Language>,
    /// The latest comes first.
    pub recent_charts: Vec<RecentChart>,
    /// Why there is no sound.
    pub device_trouble: Option<Message>,
    /// A panic that the user has not yet dismissed.
    pub bug: Option<Message>,
    pub export: ExportState,
    pub(super) command_writer: CommandWriter,
    pub(super) last_save: LastSave,
    /// What the file dialog is asking for.
    pub(super) open_dialog: Option<PathKind>,
    /// This is kept until the first chart is there.
    pub(super) start: Option<Start>,
    /// The input that is being handled has opened a chart, which has yet to start.
    pub(super) is_just_opened: bool,
    /// What the loader has delivered that waits for its chart by Phira's rules.
    pub(super) held_events: Vec<LoadEvent>,
    /// The time of the input that is being handled.
    pub(super) now: Instant,
    /// What that input has asked for so far.
    pub(super) requests: Vec<Request>,
}

impl Session {
    pub fn new(start: Start, settings: Settings, now: Instant) -> Self {
        let mut playback = Playback::new(now);
        playback.timeline.folds = start.panels.folds;
        Self {
            document: Document::default(),
            playback,
            view: View::new(
                start.options.clone(),
                start.arrangement,
                start.aspects,
                start.panels,
            ),
            findings: FindingsList::default(),
            comparison: None,
            autosaves: Vec::new(),
            toasts: Toasts::default(),
            settings,
            language: start.language,
            recent_charts: Vec::new(),
            device_trouble: None,
            bug: None,
            export: ExportState::new(start.export.clone(), start.video_folder.clone()),
            command_writer: start.command_writer.clone(),
            last_save: LastSave::default(),
            open_dialog: None,
            start: Some(start),
            is_just_opened: false,
            held_events: Vec::new(),
            now,
            requests: Vec::new(),
        }
    }

    /// The list of changes is left out, since a comparison ends with its run.
    pub fn panel_layout(&self) -> PanelLayout {
        let view = &self.view;
        PanelLayout {
            side_panel: view.side_panel.filter(|panel| *panel != SidePanel::Changes),
            side_width: view.side_width,
            shows_legend: view.options.legend,
            folds: self.playback.timeline.folds,
        }
    }

    /// The time of the latest input.
    pub fn now(&self) -> Instant {
        self.now
    }

    /// The chart that is heard, and whose beats and notes the keys step through.
    pub fn leading_chart(&self) -> Option<&Chart> {
        let content = self.view.arrangement.leading();
        Some(&self.document.package_or_rpe(content)?.chart)
    }

    /// Where the playhead is in the leading chart.
    pub fn chart_time(&self) -> ChartTime {
        match self.leading_chart() {
            Some(chart) => self.playback.chart_time(chart),
            None => ChartTime::ZERO,
        }
    }

    /// The leading chart's offset, with the one on trial added.
    pub fn offset(&self) -> Offset {
        match self.leading_chart() {
            Some(chart) => self.playback.offset(chart),
            None => Offset::default(),
        }
    }

    /// What is heard, with the offset on trial. RPE's sound stands in until Phira's is there.
    pub fn soundtrack(&self) -> Soundtrack {
        let document = &self.document;
        let mut soundtrack = match (self.view.arrangement.leading(), &document.phira_soundtrack) {
            (StageContent::Phira, Some(phira)) => phira.clone(),
            _ => document.soundtrack.clone(),
        };
        soundtrack.offset = self.offset();
        soundtrack
    }

    /// Such as "Altale · IN 14".
    pub fn title_and_level(&self) -> Option<String> {
        let package = self.document.package()?;
        Some(match package.info.metadata.level.as_deref() {
            // RPE writes 0 until a level is typed.
            Some(level) if !matches!(level.trim(), "" | "0") => {
                format!("{} · {level}", package.title())
            }
            _ => package.title().to_owned(),
        })
    }

    /// While paused, the window's title ends with the time.
    pub fn title(&self) -> String {
        const MAX_CHARS: usize = 80;
        let Some(package) = self.document.package() else {
            return "phiscope".to_owned();
        };
        let name = shortened(package.title(), MAX_CHARS);
        if self.playback.is_playing() {
            format!("{name} - phiscope")
        } else {
            format!(
                "{name} - phiscope - {}",
                timecode::clock(self.playback.position())
            )
        }
    }

    pub(super) fn say(&mut self, message: Message) {
        self.toasts.add(Toast::new(&message, self.now));
    }

    pub(super) fn advise(&mut self, message: Message, action: Action) {
        self.toasts.add(Toast {
            advised: Some(action),
            ..Toast::new(&message, self.now)
        });
    }

    pub(super) fn warn(&mut self, message: Message) {
        self.toasts.add(Toast {
            is_warning: true,
            ..Toast::new(&message, self.now)
        });
        self.requests.push(Request::PrintWarning(message));
    }

    /// Call this after the soundtrack or the offset has changed.
    pub(super) fn send_soundtrack(&mut self) {
        self.requests
            .push(Request::SetSoundtrack(self.soundtrack()));
    }
}
