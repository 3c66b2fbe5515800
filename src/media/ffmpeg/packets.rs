//! Reads ffmpeg's `framecrc` format, which lists the packets of a stream, one to a row.
//!
//! It stands in for ffprobe, which users may not have.

use std::io::{BufRead, BufReader, Lines};
use std::process::{ChildStdout, Command};

use glam::DVec2;

use super::error::FfmpegError;
use super::process::Ffmpeg;

/// Its times are in seconds, on the container's clock.
#[derive(Clone, Copy, Debug)]
pub struct Packet {
    /// The place of its stream among those that the command maps.
    pub stream: usize,
    pub decoded_at: f64,
    /// AVI has no such times, and an MPEG program stream has them for only some packets.
    pub shown_at: Option<f64>,
    pub duration: f64,
    pub is_keyframe: bool,
}

/// Iterates over the packets. What the header says is known once the first has been read.
pub struct PacketReader {
    ffmpeg: Ffmpeg,
    rows: Lines<BufReader<ChildStdout>>,
    /// The unit of each stream's timestamps.
    seconds_per_tick: Vec<f64>,
    /// The width and the height of the first stream, in pixels.
    pub dimensions: Option<DVec2>,
    /// The width of a pixel ÷ its height.
    pub pixel_aspect: Option<f64>,
}

impl PacketReader {
    /// `command` has its input, and the options that choose the streams.
    pub fn start(command: &mut Command) -> Result<Self, FfmpegError> {
        let mut ffmpeg = Ffmpeg::start(command.args(["-f", "framecrc", "pipe:1"]))?;
        Ok(Self {
            rows: ffmpeg.take_output().lines(),
            ffmpeg,
            seconds_per_tick: Vec::new(),
            dimensions: None,
            pixel_aspect: None,
        })
    }

    /// Skips the packets that are left, and says whether ffmpeg could read them all.
    pub fn finish(&mut self) -> Result<(), FfmpegError> {
        for _skipped in self.by_ref() {}
        self.ffmpeg.finish()
    }

    /// Takes a row such as `#tb 0: 1/15360`.
    fn read_header(&mut self, row: &str) {
        let Some((name, value)) = row.split_once(": ") else {
            return;
        };
        if name.starts_with("#tb ") {
            self.seconds_per_tick.push(ratio(value).unwrap_or(0.0));
        } else if name == "#dimensions 0" {
            self.dimensions = pair(value, 'x');
        } else if name == "#sar 0" {
            self.pixel_aspect = ratio(value);
        }
    }

    /// Takes a row such as `0, -512, 2048, 512, 55, 0x79b618a0, F=0x0`.
    fn read_packet(&self, row: &str) -> Option<Packet> {
        const KEYFRAME_FLAG: u32 = 1;
        let mut fields = row.split(',').map(str::trim);
        let stream: usize = fields.next()?.parse().ok()?;
        let tick = *self.seconds_per_tick.get(stream)?;
        let decoded_at = seconds(fields.next()?.parse().ok()?, tick);
        let shown_at = seconds(fields.next()?.parse().ok()?, tick);
        let duration: i64 = fields.next()?.parse().ok()?;
        // The flags are left out for a plain keyframe.
        let flags = match fields.find_map(|field| field.strip_prefix("F=0x")) {
            Some(digits) => u32::from_str_radix(digits, 16).ok()?,
            None => KEYFRAME_FLAG,
        };
        Some(Packet {
            stream,
            decoded_at: decoded_at.or(shown_at)?,
            shown_at,
            duration: duration as f64 * tick,
            is_keyframe: flags & KEYFRAME_FLAG != 0,
        })
    }
}

impl Iterator for PacketReader {
    type Item = Packet;

    fn next(&mut self) -> Option<Packet> {
        loop {
            let row = self.rows.next()?.ok()?;
            if row.starts_with('#') {
                self.read_header(&row);
            } else if let Some(packet) = self.read_packet(&row) {
                return Some(packet);
            }
        }
    }
}

/// Returns `None` for the number that ffmpeg writes where a packet has no time.
fn seconds(ticks: i64, seconds_per_tick: f64) -> Option<f64> {
    if ticks == i64::MIN {
        return None;
    }
    Some(ticks as f64 * seconds_per_tick)
}

/// Reads two numbers, such as `640x360`.
fn pair(text: &str, separator: char) -> Option<DVec2> {
    let (first, second) = text.trim().split_once(separator)?;
    Some(DVec2::new(first.parse().ok()?, second.parse().ok()?))
}

/// ffmpeg writes `0/1` for a ratio that it does not know.
fn ratio(text: &str) -> Option<f64> {
    let parts = pair(text, '/')?;
    let ratio = parts.x / parts.y;
    if ratio.is_finite() && ratio > 0.0 {
        Some(ratio)
    } else {
        None
    }
}
