//! When a video's frames begin, and where decoding can start. Nothing is decoded to learn this.

use crate::media::error::{MediaError, Result};
use crate::media::ffmpeg::Packet;
use crate::report::limits;

/// This is over two hours at 120 frames a second.
const MAX_FRAMES: usize = 1_000_000;
/// The seconds allowed for error, since ffmpeg rounds times to milliseconds.
const ROUNDING: f64 = 0.002;

#[derive(Debug)]
struct Keyframe {
    /// When it is shown, in seconds into the video.
    start: f64,
    /// When it is decoded, in seconds on the container's clock.
    decoded_at: f64,
}

#[derive(Debug)]
pub struct Index {
    /// The time of the first frame's packet, in seconds on the container's clock.
    origin: f64,
    /// The starts are in seconds into the video, and are sorted.
    frame_starts: Vec<f64>,
    /// They are sorted by their starts.
    keyframes: Vec<Keyframe>,
    pub seconds: f64,
}

/// One way to reach a frame.
#[derive(Clone, Copy, Debug)]
pub struct Seek {
    /// Where ffmpeg is told to go, in seconds on the container's clock. `None` is the beginning.
    pub position: Option<f64>,
    /// Frames that start earlier are not passed on. It is in seconds into the video.
    pub keep_from: f64,
}

impl Seek {
    /// `first_start` is the start of the first frame to be passed on.
    fn new(position: Option<f64>, first_start: f64) -> Self {
        Self {
            position,
            keep_from: first_start - ROUNDING,
        }
    }
}

impl Index {
    /// `first_frame_at` is the time that the decoder gives its first frame.
    pub fn new(packets: impl Iterator<Item = Packet>, first_frame_at: f64) -> Result<Self> {
        let mut packets = packets.peekable();
        let first = *packets.peek().ok_or(MediaError::Damaged)?;
        // Where packets do not say when they are shown, the decoder's times lag behind theirs.
        let origin = match first.shown_at {
            Some(_) => first_frame_at,
            None => first.decoded_at,
        };
        let mut is_partly_timed = false;
        let mut total_duration = 0.0;
        let mut last_start = f64::NEG_INFINITY;
        let mut index = Self {
            origin,
            frame_starts: Vec::new(),
            keyframes: Vec::new(),
            seconds: 0.0,
        };
        for packet in packets {
            let start = match packet.shown_at {
                Some(shown_at) => shown_at - origin,
                None => packet.decoded_at - first.decoded_at,
            };
            index.frame_starts.push(start);
            limits::within(index.frame_starts.len(), MAX_FRAMES, "limit-video-frames")?;
            // Only the last frame's duration counts, since reordering can give a pause to another.
            if start >= last_start {
                last_start = start;
                index.seconds = start + packet.duration;
            }
            total_duration += packet.duration;
            is_partly_timed |= first.shown_at.is_some() && packet.shown_at.is_none();
            if packet.is_keyframe {
                let decoded_at = packet.decoded_at;
                index.keyframes.push(Keyframe { start, decoded_at });
            }
        }
        // An MPEG program stream times only some frames, and after a seek ffmpeg can give those
        // times to the wrong ones. So it is always decoded from its beginning.
        if is_partly_timed {
            index.keyframes.clear();
            index.seconds = index.seconds.max(total_duration);
        }
        index.frame_starts.sort_by(f64::total_cmp);
        index
            .keyframes
            .sort_by(|one, other| one.start.total_cmp(&other.start));
        Ok(index)
    }

    /// Ways to reach the frame that is shown `seconds` into the video, the quickest first. Any of
    /// them may land too late, since containers differ in how they seek.
    pub fn seeks_to(&self, seconds: f64) -> Vec<Seek> {
        /// How far the decoder's order of frames can be from the packets'.
        const MAX_REORDERED_FRAMES: usize = 16;
        let frames_begun = self.frame_starts.partition_point(|start| *start <= seconds);
        let Some(frame) = frames_begun.checked_sub(1) else {
            return Vec::new();
        };
        let start = self.frame_starts[frame];
        let earlier_start = self.frame_starts[frame.saturating_sub(MAX_REORDERED_FRAMES)];
        let keyframes_begun = self.keyframes.partition_point(|key| key.start <= start);
        // A seek gains nothing before the second keyframe.
        let keyframes = self.keyframes.get(1..keyframes_begun).unwrap_or_default();

        let mut seeks = Vec::new();
        if let [.., last] = keyframes {
            // A container with an index goes back to a keyframe by itself. MPEG-TS does not.
            seeks.push(Seek::new(Some(self.origin + start + ROUNDING), start));
            seeks.push(Seek::new(Some(last.decoded_at - ROUNDING), start));
        } else {
            seeks.push(Seek::new(None, start));
        }
        let before_last = keyframes.iter().nth_back(1);
        let earlier_position = before_last.map(|keyframe| keyframe.decoded_at - ROUNDING);
        seeks.push(Seek::new(earlier_position, earlier_start));
        seeks
    }
}
