//! How much input we take. Anything larger is refused with a message. docs/limits.md lists these
//! limits for users.

use std::fmt;

use super::message::Message;
use crate::msg;

const MIB: usize = 1 << 20;

/// The size of one file, on disk or once unzipped.
pub const FILE_BYTES: usize = 512 * MIB;
/// The total size of what is read from one package.
pub const PACKAGE_BYTES: usize = 1024 * MIB;
pub const PACKAGE_FILES: usize = 50_000;
/// The number of parts in one path, with the file's own name.
pub const PATH_DEPTH: usize = 16;
/// How many folders deep a chart is looked for.
pub const WRAPPING_FOLDERS: usize = 3;
/// How many folders in all are searched for a chart.
pub const SEARCHED_FOLDERS: usize = 1_000;
/// How many zips deep we go inside the zip or folder that was opened.
pub const NESTED_ZIPS: usize = 2;
/// The total size of what is read to tell charts, songs and pictures from other files.
pub const SEARCH_BYTES: usize = 256 * MIB;
/// The size of info.yml, info.txt or info.csv.
pub const INFO_BYTES: usize = MIB;
pub const EXTRA_BYTES: usize = 32 * MIB;
pub const FONT_BYTES: usize = 64 * MIB;
pub const FONTS: usize = 32;

pub const LINES: usize = 100_000;
pub const LAYERS: usize = 64;
pub const NOTES: usize = 1_000_000;
/// The events in one list.
pub const EVENTS: usize = 2_000_000;
pub const AREAS: usize = 100_000;
/// The layers of areas that are masked apart. Further ones join the first.
pub const AREA_LAYERS: usize = 16;
pub const CONTROL_KEYS: usize = 10_000;
/// The operations that it takes to check and tabulate all trajectories of one chart.
pub const TRAJECTORY_STEPS: usize = 400_000_000;
/// The JSON objects or PEC commands in one chart.
pub const RECORDS: usize = 4_000_000;
/// The characters in one text event, name or path.
pub const TEXT_CHARS: usize = 10_000;
/// Larger magnitudes are clamped, so that no sum or product of chart values overflows an f64.
pub const MAGNITUDE: f64 = 1e15;
/// The screen shapes, as width ÷ height, that can be previewed.
pub const ASPECTS: std::ops::RangeInclusive<f64> = 0.25..=8.0;

/// The pixels in one picture, or in all frames of one GIF.
pub const PICTURE_PIXELS: usize = 64 * MIB;
/// The pixels in all pictures of one chart or skin.
pub const TOTAL_PIXELS: usize = 192 * MIB;
pub const GIF_FRAMES: usize = 2_000;

pub const SONG_SECONDS: usize = 3_600;
/// The sample frames in a song, which is an hour at 48 kHz.
pub const SONG_FRAMES: usize = 3_600 * 48_000;
pub const HIT_SOUND_SECONDS: usize = 30;
/// The sample frames in all hit sounds of one chart, which is twenty minutes at 48 kHz.
pub const HIT_SOUND_FRAMES: usize = 1_200 * 48_000;
/// In sample frames a second.
pub const SAMPLE_RATE: usize = 768_000;
/// The links of a chained Ogg, or the changes of format in a joined MP3.
pub const SOUND_PARTS: usize = 256;

pub const SHADER_BYTES: usize = 64 * 1024;
pub const SHADERS: usize = 256;
pub const EFFECTS: usize = 100_000;
/// When more effects than this are active together, the later ones are left out.
pub const EFFECTS_AT_ONCE: usize = 32;
pub const VIDEOS: usize = 256;

/// Input that is past one of these limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OverLimit {
    pub limit: usize,
    /// The id of the message that names what is counted.
    pub unit: &'static str,
}

/// Refuses an `amount` that is above `limit`. `unit` is as in [`OverLimit`].
pub fn within(amount: usize, limit: usize, unit: &'static str) -> Result<(), OverLimit> {
    if amount <= limit {
        Ok(())
    } else {
        Err(OverLimit { limit, unit })
    }
}

/// Keeps a number from a file within [`MAGNITUDE`].
#[inline]
pub fn clamp_magnitude(number: f64) -> f64 {
    number.clamp(-MAGNITUDE, MAGNITUDE)
}

impl From<OverLimit> for Message {
    fn from(over: OverLimit) -> Self {
        msg!(
            "over-limit",
            what = Message::new(over.unit, Vec::new()),
            limit = over.limit
        )
    }
}

impl fmt::Display for OverLimit {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        Message::from(*self).fmt(formatter)
    }
}

impl std::error::Error for OverLimit {}
