//! What the user chooses in the export dialog. The rules, the X-ray, the HUD and the skin are not
//! among it, since a clip shows what the window does.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use glam::UVec2;

use crate::audio::Volumes;
use crate::output::{Encoder, Quality, VideoFormat, VideoSettings};

/// In pixels.
pub const VIDEO_SIDES: RangeInclusive<u32> = 16..=8192;

/// What the next run takes over.
#[derive(Clone, Debug, PartialEq)]
pub struct ExportChoices {
    pub video: VideoSettings,
    /// Whether a lone stage takes the video's shape, in place of the one that it has in the window.
    pub fills_frame: bool,
    /// They have nothing to do with the ones that the user listens at.
    pub volumes: Volumes,
    /// `None` is the user's folder for videos.
    pub folder: Option<PathBuf>,
}

impl Default for ExportChoices {
    fn default() -> Self {
        Self {
            video: Preset::FullHd.video(Encoder::default()),
            fills_frame: true,
            volumes: Volumes::default(),
            folder: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    FullHd,
    UltraHd,
    ChatGif,
}

impl Preset {
    pub const ALL: [Self; 3] = [Self::FullHd, Self::UltraHd, Self::ChatGif];

    /// The encoder is a matter of the machine, so no preset has one of its own.
    pub fn video(self, encoder: Encoder) -> VideoSettings {
        let full_hd = VideoSettings {
            format: VideoFormat::Mp4,
            size: UVec2::new(1920, 1080),
            frames_per_second: 60.0,
            quality: Quality::HIGH,
            encoder,
        };
        match self {
            Self::FullHd => full_hd,
            Self::UltraHd => VideoSettings {
                size: UVec2::new(3840, 2160),
                ..full_hd
            },
            Self::ChatGif => VideoSettings {
                format: VideoFormat::Gif,
                size: UVec2::new(480, 270),
                frames_per_second: 25.0,
                quality: Quality::MEDIUM,
                encoder,
            },
        }
    }
}

impl ExportChoices {
    pub fn apply(&mut self, preset: Preset) {
        self.video = preset.video(self.video.encoder);
        self.fills_frame = true;
    }

    pub fn follows(&self, preset: Preset) -> bool {
        self.fills_frame && self.video == preset.video(self.video.encoder)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum ExportRange {
    #[default]
    Whole,
    /// While there is no loop, it is the whole chart.
    Loop,
    /// Each is a time, a beat or a combo, as far as it has been typed.
    Typed { from: String, to: String },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ExportForm {
    pub choices: ExportChoices,
    pub range: ExportRange,
    /// While it is empty, the file is named after the chart.
    pub name: String,
}
