//! Works out which clip the dialog's choices make, or what is wrong with them.

use std::path::PathBuf;

use super::choices::ExportRange;
use crate::chart::Rules;
use crate::output::{self, VideoFormat, VideoSettings};
use crate::session::state::Session;
use crate::time::{MusicTime, Span};
use crate::timecode::Moment;
use crate::{Result, msg};

#[derive(Clone, Debug, PartialEq)]
pub struct ExportPlan {
    pub span: Span<MusicTime>,
    /// They are fitted to the format.
    pub video: VideoSettings,
    pub path: PathBuf,
}

impl Session {
    /// The error is what keeps the dialog from exporting now.
    pub fn export_plan(&self) -> Result<ExportPlan> {
        if let Some(trouble) = &self.export.ffmpeg_trouble {
            return Err(trouble.clone());
        }
        self.check_ready_to_export()?;
        let span = self.export_span()?;
        let video = self.export.form.choices.video.fitted();
        if video.frame_count(span.seconds()) == 0 {
            return Err(msg!("export-range-backwards"));
        }
        let folder = self.export.folder();
        if !folder.is_absolute() {
            return Err(msg!("export-folder-not-whole"));
        }
        let name = self.export_file_name(span.from, video.format)?;
        Ok(ExportPlan {
            span,
            video,
            path: folder.join(name),
        })
    }

    /// A clip that was made sooner would lack the song, the pictures or the marks.
    pub(super) fn check_ready_to_export(&self) -> Result<()> {
        let lacks_phira_sound = self.view.arrangement.leading().rules() == Rules::Phira
            && self.document.phira_soundtrack.is_none();
        if self.document.loading.is_some() || self.is_waiting_for_phira() {
            Err(msg!("export-needs-media"))
        } else if self.shown_comparison().is_some() && self.changes().is_none() {
            Err(msg!("changes-pending"))
        } else if self.stages().is_empty() {
            Err(msg!("export-no-stage"))
        } else if lacks_phira_sound {
            Err(msg!("export-needs-media"))
        } else {
            Ok(())
        }
    }

    pub fn export_span(&self) -> Result<Span<MusicTime>> {
        let whole = Span::new(MusicTime::ZERO, self.document.end());
        Ok(match &self.export.form.range {
            ExportRange::Whole => whole,
            ExportRange::Loop => self.playback.looping().span().unwrap_or(whole),
            ExportRange::Typed { from, to } => Span::new(
                self.typed_position(from)?.unwrap_or(whole.from),
                self.typed_position(to)?.unwrap_or(whole.to),
            ),
        })
    }

    /// `None` if nothing is typed.
    fn typed_position(&self, text: &str) -> Result<Option<MusicTime>> {
        let Some(chart) = self.leading_chart() else {
            return Ok(None);
        };
        if text.trim().is_empty() {
            return Ok(None);
        }
        let position = match text.parse()? {
            Moment::Time(position) => position,
            moment => self.offset().music_time(moment.chart_time(chart)?),
        };
        match self.past_the_end(position) {
            Some(trouble) => Err(trouble),
            None => Ok(Some(position)),
        }
    }

    /// The name, without an extension, that a clip from there gets unless one is typed.
    pub fn suggested_clip_stem(&self, from: MusicTime) -> String {
        let title = self.document.package().map(|package| package.title());
        output::suggested_stem(title.unwrap_or_default(), from)
    }

    fn export_file_name(&self, from: MusicTime, format: VideoFormat) -> Result<String> {
        let mut stem = self.export.form.name.trim().to_owned();
        // The format decides the extension, even if another was typed.
        if VideoFormat::of(stem.as_ref()).is_ok()
            && let Some(dot) = stem.rfind('.')
        {
            stem.truncate(dot);
        }
        if stem.is_empty() {
            stem = self.suggested_clip_stem(from);
        }
        output::check_file_name(&stem)?;
        Ok(format!("{stem}.{}", format.extension()))
    }
}
