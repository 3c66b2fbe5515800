//! What can be chosen about a video, and what each format makes of it.

use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;

use glam::UVec2;

use super::names::format_by_extension;
use crate::report::Argument;
use crate::{Message, Result, msg};

/// In frames a second.
pub const FRAME_RATES: RangeInclusive<f64> = 1.0..=480.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum VideoFormat {
    /// H.264 and AAC.
    #[default]
    Mp4,
    /// VP9 and Opus.
    WebM,
    Gif,
}

impl VideoFormat {
    pub const ALL: [Self; 3] = [Self::Mp4, Self::WebM, Self::Gif];

    pub fn of(path: &Path) -> Result<Self> {
        format_by_extension(path, &Self::ALL.map(|format| (format.extension(), format)))
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Mp4 => "mp4",
            Self::WebM => "webm",
            Self::Gif => "gif",
        }
    }

    pub fn has_sound(self) -> bool {
        self != Self::Gif
    }

    /// Only H.264 has a choice of encoders.
    pub fn has_encoders(self) -> bool {
        self == Self::Mp4
    }

    /// Players and sites want 4:2:0, which needs even sides.
    pub fn nearest_size(self, size: UVec2) -> UVec2 {
        match self {
            Self::Mp4 | Self::WebM => size.saturating_add(size % 2),
            Self::Gif => size,
        }
    }

    /// A GIF shows each frame for whole hundredths of a second.
    pub fn nearest_rate(self, frames_per_second: f64) -> f64 {
        /// Browsers stretch a frame of one hundredth to ten.
        const MIN_HUNDREDTHS: f64 = 2.0;
        match self {
            Self::Mp4 | Self::WebM => frames_per_second,
            Self::Gif => 100.0 / (100.0 / frames_per_second).round().max(MIN_HUNDREDTHS),
        }
    }
}

/// It is on the scale of x264's constant rate factor, where less is better and larger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quality(u8);

impl Quality {
    pub const LOW: Self = Self(28);
    pub const MEDIUM: Self = Self(23);
    pub const HIGH: Self = Self(18);
    pub const BEST: Self = Self(13);
    /// At 0, x264 would take a profile that players refuse.
    const RATE_FACTORS: RangeInclusive<u8> = 1..=51;

    pub fn rate_factor(self) -> u8 {
        self.0
    }
}

impl FromStr for Quality {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self> {
        match text.to_ascii_lowercase().as_str() {
            "low" => Ok(Self::LOW),
            "medium" => Ok(Self::MEDIUM),
            "high" => Ok(Self::HIGH),
            "best" => Ok(Self::BEST),
            number => match number.parse() {
                Ok(factor) if Self::RATE_FACTORS.contains(&factor) => Ok(Self(factor)),
                _ => Err(msg!("bad-quality")),
            },
        }
    }
}

/// What encodes H.264.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoder {
    #[default]
    X264,
    /// The first of the hardware encoders that works.
    Auto,
    Nvenc,
    Qsv,
    Amf,
    VideoToolbox,
}

impl Encoder {
    pub const ALL: [Self; 6] = [
        Self::X264,
        Self::Auto,
        Self::Nvenc,
        Self::Qsv,
        Self::Amf,
        Self::VideoToolbox,
    ];

    /// What `--encoder` and the preferences call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::X264 => "x264",
            Self::Auto => "auto",
            Self::Nvenc => "nvenc",
            Self::Qsv => "qsv",
            Self::Amf => "amf",
            Self::VideoToolbox => "videotoolbox",
        }
    }

    /// The hardware encoders that can exist on this system, with those of graphics cards first.
    pub fn hardware() -> &'static [Self] {
        if cfg!(target_os = "macos") {
            &[Self::VideoToolbox]
        } else {
            &[Self::Nvenc, Self::Amf, Self::Qsv]
        }
    }
}

impl FromStr for Encoder {
    type Err = Message;

    /// It takes ffmpeg's names too, such as `h264_nvenc` and `libx264`.
    fn from_str(text: &str) -> Result<Self> {
        let text = text.to_ascii_lowercase();
        let name = text.trim_start_matches("h264_").trim_start_matches("lib");
        let known = Self::ALL.into_iter().find(|known| known.name() == name);
        known.ok_or_else(|| {
            let names = Argument::list(Self::ALL.map(Self::name));
            msg!("bad-encoder", names = names)
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct VideoSettings {
    pub format: VideoFormat,
    pub size: UVec2,
    pub frames_per_second: f64,
    pub quality: Quality,
    pub encoder: Encoder,
}

impl VideoSettings {
    /// What a video gets unless it is told otherwise. A GIF is smaller than `size`, and slower.
    pub fn usual(format: VideoFormat, size: UVec2) -> Self {
        const RATE: f64 = 60.0;
        const GIF_RATE: f64 = 25.0;
        const GIF_SCALE: f64 = 0.4;
        let mut settings = Self {
            format,
            size: format.nearest_size(size),
            frames_per_second: RATE,
            quality: Quality::HIGH,
            encoder: Encoder::default(),
        };
        if format == VideoFormat::Gif {
            settings.size = (size.as_dvec2() * GIF_SCALE).round().as_uvec2();
            settings.frames_per_second = GIF_RATE;
        }
        settings
    }

    /// The nearest settings that the format can hold.
    pub fn fitted(self) -> Self {
        let mut fitted = Self {
            size: self.format.nearest_size(self.size),
            frames_per_second: self.format.nearest_rate(self.frames_per_second),
            ..self
        };
        if !self.format.has_encoders() {
            fitted.encoder = Encoder::default();
        }
        fitted
    }

    /// Says what [`Self::fitted`] changes.
    pub fn misfits(self) -> Vec<Message> {
        /// In frames a second. 33.3 stands for a third of 100.
        const RATE_TOLERANCE: f64 = 0.05;
        let fitted = self.fitted();
        let mut misfits = Vec::new();
        if fitted.size != self.size {
            let size = format!("{}x{}", fitted.size.x, fitted.size.y);
            misfits.push(msg!("export-size-made-even", size = size));
        }
        if (fitted.frames_per_second - self.frames_per_second).abs() > RATE_TOLERANCE {
            let rate = (fitted.frames_per_second * 100.0).round() / 100.0;
            misfits.push(msg!("export-gif-rate", rate = rate));
        }
        if fitted.encoder != self.encoder {
            misfits.push(msg!("export-encoder-unused"));
        }
        misfits
    }

    /// How many frames it takes to cover that time.
    pub fn frame_count(self, seconds: f64) -> u64 {
        /// In frames. A rounding error in the length must not add a frame.
        const TOLERANCE: f64 = 1e-6;
        (seconds * self.frames_per_second - TOLERANCE).ceil() as u64
    }
}
