//! Tells what a file holds from its first bytes.

use super::names::fold;
use crate::{format, media, output};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Content {
    Chart,
    /// A sound that is not an MP4.
    Sound,
    /// An MP4 whose beginning shows no video. It may still turn out to be one.
    Mp4Sound,
    Picture,
    Zip,
    /// An archive that we do not open, with the name of its format.
    OtherArchive(&'static str),
    Unknown,
}

/// How much of a file tells its content, unless it is JSON.
const SHORT_LOOK_BYTES: usize = 2048;
/// A chart's own keys may come after a long `META` or a list of effects.
const LONG_LOOK_BYTES: usize = 1 << 20;

impl Content {
    /// `read_beginning` gives up to that many bytes from the start of the file.
    pub fn detect<E>(read_beginning: impl Fn(usize) -> Result<Vec<u8>, E>) -> Result<Self, E> {
        let beginning = read_beginning(SHORT_LOOK_BYTES)?;
        if let Some(archive) = Self::of_archive(&beginning) {
            return Ok(archive);
        }
        if media::is_picture(&beginning) {
            // One of our own frames that was saved beside a chart is not its illustration.
            let is_ours = output::is_own_picture(&beginning);
            return Ok(if is_ours {
                Self::Unknown
            } else {
                Self::Picture
            });
        }
        if media::is_sound(&beginning) {
            let is_mp4 = media::is_mp4(&beginning);
            return Ok(if is_mp4 { Self::Mp4Sound } else { Self::Sound });
        }
        let mut is_chart = format::looks_like_chart(&beginning);
        if is_chart.is_none() && beginning.len() == SHORT_LOOK_BYTES {
            is_chart = format::looks_like_chart(&read_beginning(LONG_LOOK_BYTES)?);
        }
        Ok(if is_chart == Some(true) {
            Self::Chart
        } else {
            Self::Unknown
        })
    }

    /// The contents that a search for this one accepts, with the preferred one first.
    pub fn with_fallback(self) -> impl Iterator<Item = Self> {
        let fallback = match self {
            Self::Sound => Some(Self::Mp4Sound),
            _ => None,
        };
        std::iter::once(self).chain(fallback)
    }

    /// Whether RPE made a file of this content and name by itself. Such a file is an autosave, or
    /// a blurred copy of the illustration.
    pub fn is_editor_by_product(self, name: &str) -> bool {
        let name = fold(name);
        name.starts_with("autosave") || (self == Self::Picture && name.starts_with("blur_"))
    }

    /// The kind of archive that starts with these bytes, if any does.
    pub fn of_archive(beginning: &[u8]) -> Option<Self> {
        const SIGNATURES: [(&[u8], Content); 7] = [
            (b"PK\x03\x04", Content::Zip),
            (b"PK\x05\x06", Content::Zip),
            (b"7z\xbc\xaf\x27\x1c", Content::OtherArchive("7z")),
            (b"Rar!\x1a\x07", Content::OtherArchive("RAR")),
            (b"\x1f\x8b\x08", Content::OtherArchive("gzip")),
            (b"\xfd7zXZ\0", Content::OtherArchive("xz")),
            (b"\x28\xb5\x2f\xfd", Content::OtherArchive("Zstandard")),
        ];
        for (signature, content) in SIGNATURES {
            if beginning.starts_with(signature) {
                return Some(content);
            }
        }
        let is_tar = beginning.get(257..262) == Some(b"ustar") && beginning[..100].contains(&0);
        is_tar.then_some(Self::OtherArchive("tar"))
    }
}
