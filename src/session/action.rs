//! Everything that a key, a button or a drop can ask for.

use super::arrangement::{Arrangement, StageContent, VersionsShown};
use super::export::ExportForm;
use super::settings::Settings;
use super::timeline_view::Lane;
use crate::draw::Selection;
use crate::package::Source;
use crate::report::{Language, Level};
use crate::time::{ChartTime, MusicTime, Span};
use crate::timecode::Moment;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Back,
    Forward,
}

impl Direction {
    /// -1 or 1.
    pub fn sign(self) -> i32 {
        match self {
            Self::Back => -1,
            Self::Forward => 1,
        }
    }
}

/// What the panel beside the stage can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SidePanel {
    Inspector,
    Findings,
    Changes,
    Offset,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    // Moving through time.
    TogglePlay,
    /// Moves by that many seconds of music.
    Skip(f64),
    GoTo(Moment),
    /// Goes to that time in the inspected stage's chart.
    GoToChartTime(ChartTime),
    /// The mouse holds the playhead there.
    Scrub(MusicTime),
    EndScrub,
    SeekToEdge(Direction),
    StepGrid(Direction),
    Timeline(TimelineAction),
    StepFrame(Direction),
    StepNote(Direction),
    /// While versions are compared it steps through the changes, unless the findings are open.
    StepFinding(Direction),
    /// Goes to the next of the changes that the last save made.
    GoToSavedChange,

    // How it plays and sounds.
    StepRate(Direction),
    ResetRate,
    CycleLoop,
    StepOffset(Direction),
    /// Plays with that many milliseconds added to the chart's offset.
    TryOffset(i32),
    ToggleMute,
    ChangeSettings(Settings),

    // What the stages show.
    Arrange(Arrangement),
    /// Plays by Phira's rules alone, or by RPE's if that is how it was.
    FlipRules,
    /// Shows RPE beside Phira, or goes back to what was shown before.
    ToggleBoth,
    ToggleXray,
    ToggleLegend,
    ToggleHud,
    ToggleEffects,
    CycleAspect,
    /// Sets a stage's width ÷ height. `None` takes the package's own.
    SetAspect(StageContent, Option<f64>),
    StepZoom(Direction),
    ResetZoom,
    /// This and the next take the number of a line on the inspected stage.
    ToggleSolo(usize),
    ToggleHidden(usize),
    ShowAllLines,
    /// Makes the inspectors speak of that stage, if it is shown.
    InspectStage(StageContent),
    /// Selects a line or a note of the inspected stage and opens the inspector, or clears the
    /// selection.
    Inspect(Option<Selection>),

    // Comparing versions.
    CompareWith(Baseline),
    AskForOldVersion,
    /// Looks again for the autosaves beside the chart.
    ListAutosaves,
    StopComparing,
    ShowVersions(VersionsShown),
    /// Shows the old version alone, or the new one if that is how it was.
    FlipVersions,
    /// Shows the versions side by side, or the new one alone if that is how it was.
    ToggleBothVersions,
    /// Goes to the change with that index in the comparison.
    ShowChange(usize),

    // Panels.
    TogglePanel(SidePanel),
    /// The side panel has been dragged to that width, in points.
    ResizeSidePanel(f32),
    /// Goes to the finding with that index in the report.
    ShowFinding(usize),
    /// Opens the findings at the first reason why Phira would refuse the chart.
    ShowRefusals,
    Review(ReviewAction),
    ToggleHelp,
    ToggleSettings,
    ToggleFrameTimes,
    AskForMoment,
    CloseGoTo,
    /// Closes the card of a bug, or else that of a chart that cannot be read.
    CloseError,
    /// Closes whatever is in front, or else leaves full screen.
    Escape,

    // Files and the window.
    AskForFile,
    AskForFolder,
    /// Opens a chart or a skin.
    Open(Source),
    AskForSkin,
    UseBuiltInSkin,
    /// `None` follows the system.
    SetLanguage(Option<Language>),
    Reload,
    CopyCommand,
    Screenshot,
    CopyPicture,
    Export(ExportAction),
    ToggleFullscreen,
    Quit,
}

/// What the timeline and the transport ask for.
#[derive(Clone, Debug, PartialEq)]
pub enum TimelineAction {
    /// Sets how many lines the beat grid has in each beat.
    SetDivision(u8),
    SetRate(f64),
    ToggleMetronome,
    /// Goes there, and sounds a grain if paused.
    Listen(MusicTime),

    SetLoop(Span<MusicTime>),
    /// Loops that many beats from the grid line at or before the playhead, and zooms to them.
    LoopBeats(u32),
    ClearLoop,

    /// Shows `factor` times as many seconds, while `pivot` stays in its place.
    Zoom {
        factor: f64,
        pivot: MusicTime,
    },
    /// Forward is closer.
    StepZoom(Direction),
    ZoomToSong,
    ZoomToLoop,
    /// Shows what lies that many seconds later.
    Scroll(f64),
    CentreOn(MusicTime),
    /// Folds away all that is under the overview, or brings it back.
    ToggleFold,
    ToggleLane(Lane),
}

/// What the findings and the inspector ask for.
#[derive(Clone, Debug, PartialEq)]
pub enum ReviewAction {
    SearchFindings(String),
    ToggleLevel(Level),
    /// Goes to the finding with that index, and lists the other places of its cause.
    OpenCause(usize),
    CloseCause,
    /// Goes to the finding with that index, and opens the inspector on what it is about.
    InspectFinding(usize),
    /// Copies what is listed as plain text.
    CopyReview,
    /// Zooms out until the selection is in view.
    BringIntoView,
}

/// What the export dialog and an export's notice ask for.
#[derive(Clone, Debug, PartialEq)]
pub enum ExportAction {
    OpenDialog,
    CloseDialog,
    Edit(ExportForm),
    AskForFolder,
    FindFfmpeg,
    /// Exports what the dialog has.
    Start(IfTaken),
    /// Exports the loop as an MP4 of the usual size, with no questions.
    LoopAtOnce,
    Cancel,
    ShowInFolder,
    /// Puts away what is said of the last export.
    Dismiss,
}

/// What an export does if there is a file with its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IfTaken {
    Ask,
    /// It adds a number to its own name.
    KeepBoth,
    Replace,
}

/// Which version is the old one.
#[derive(Clone, Debug, PartialEq)]
pub enum Baseline {
    /// The chart as it was first opened.
    First,
    /// The chart before the last save that changed how it plays. It moves on with each such save.
    Previous,
    /// Another file, or an autosave, as it was when it was chosen.
    File(Source),
}
