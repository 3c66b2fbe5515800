//! Video backgrounds, decoded by ffmpeg on a thread of their own.
//!
//! ffmpeg is given the bytes on a pipe, never a name, and may only open real video containers. So a package cannot
//! make it read a playlist, another file or the network, and no file of the user's is held open.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::time::Duration;

use glam::UVec2;

use super::ffmpeg::Ffmpeg;
use crate::{Message, Result, limits, msg};

/// Fits the smallest texture limit of any adapter.
const LARGEST_SIDE: u32 = 2048;
const FRAMES_AHEAD: usize = 4;
/// Up to this far ahead, decoding on is quicker than starting ffmpeg again.
const SKIP_SECONDS: f64 = 1.5;

#[derive(Debug)]
pub struct Clip {
    bytes: Arc<Vec<u8>>,
    /// As decoded, in pixels.
    pub size: UVec2,
    frames_per_second: f64,
    pub seconds: f64,
}

#[derive(Debug)]
pub struct VideoFrame {
    pub number: u64,
    pub rgba: Vec<u8>,
}

fn start_decoder(bytes: &Arc<Vec<u8>>, from_seconds: f64, output: &[&str]) -> Result<Ffmpeg> {
    let mut ffmpeg = Ffmpeg::start(|command| {
        // `cache:` makes the pipe seekable, which an MP4 with its index at the end needs. It spools to a nameless file.
        command.current_dir(std::env::temp_dir()).args([
            "-protocol_whitelist",
            "cache,pipe",
            "-read_ahead_limit",
            "-1",
        ]);
        command.args([
            "-format_whitelist",
            "mov,matroska,avi,flv,mpegts,mpeg,ogg,gif,asf",
        ]);
        command.args(["-max_pixels", &limits::PICTURE_PIXELS.to_string()]);
        if from_seconds > 0.0 {
            command.args(["-ss", &format!("{from_seconds:.6}")]);
        }
        command
            .args(["-i", "cache:pipe:0", "-map", "0:v:0"])
            .args(output)
            .arg("pipe:1")
    })?;
    let (bytes, input) = (bytes.clone(), ffmpeg.child.stdin.take());
    std::thread::spawn(move || input.map(|mut input| input.write_all(&bytes)));
    Ok(ffmpeg)
}

/// In seconds, from a list of the packets. Nothing is decoded for it.
fn length(bytes: &Arc<Vec<u8>>) -> Result<f64> {
    let mut ffmpeg = start_decoder(bytes, 0.0, &["-c", "copy", "-f", "framecrc"])?;
    let (mut tick, mut end) = (0.0, 0.0_f64);
    let number = |text: &str| text.trim().parse().unwrap_or(0.0);
    for row in ffmpeg.child.stdout.take().into_iter().flat_map(|output| {
        BufReader::new(output)
            .lines()
            .map_while(std::result::Result::ok)
    }) {
        if let Some((numerator, denominator)) = row
            .strip_prefix("#tb 0:")
            .and_then(|ratio| ratio.split_once('/'))
        {
            tick = number(numerator) / number(denominator);
        } else if let [_stream, _decoded_at, shown_at, duration, ..] =
            row.split(',').collect::<Vec<_>>()[..]
        {
            end = end.max(number(shown_at) + number(duration));
        }
    }
    ffmpeg.finish().map(|()| end * tick)
}

impl Clip {
    /// Learns the size and rate from the header that ffmpeg writes before a first frame.
    pub fn probe(bytes: Vec<u8>) -> Result<Self> {
        let bytes = Arc::new(bytes);
        let mut ffmpeg = start_decoder(
            &bytes,
            0.0,
            &["-frames:v", "1", "-pix_fmt", "gray", "-f", "yuv4mpegpipe"],
        )?;
        let mut header = String::new();
        if let Some(output) = ffmpeg.child.stdout.as_mut() {
            BufReader::new(output.take(200)).read_line(&mut header).ok();
        }
        let field = |letter| {
            header
                .split_whitespace()
                .skip(1)
                .find_map(|field| field.strip_prefix(letter))
        };
        let ratio = |letter| {
            let (numerator, denominator) = field(letter)?.split_once(':')?;
            Some(numerator.parse::<f64>().ok()? / denominator.parse::<f64>().ok()?)
                .filter(|ratio| ratio.is_normal())
        };
        let described = || {
            Some((
                field('W')?.parse::<f64>().ok()?,
                field('H')?.parse::<f64>().ok()?,
                ratio('F')?,
            ))
        };
        let Some((width, height, rate)) = described() else {
            return Err(ffmpeg
                .finish()
                .err()
                .unwrap_or_else(|| msg!("file-damaged")));
        };
        let shown = glam::DVec2::new(width * ratio('A').unwrap_or(1.0), height);
        let size = (shown * (f64::from(LARGEST_SIDE) / shown.max_element()).min(1.0))
            .round()
            .as_uvec2()
            .max(UVec2::ONE);
        Ok(Self {
            seconds: length(&bytes)?,
            bytes,
            size,
            frames_per_second: rate.clamp(1.0, 120.0),
        })
    }

    fn decode_from(&self, first: u64) -> Result<Ffmpeg> {
        let (rate, size) = (self.frames_per_second, self.size);
        let filter = format!("fps={rate}:start_time=0,scale={}:{}", size.x, size.y);
        // A quarter of a frame early, so that rounding cannot drop the frame that is wanted.
        start_decoder(
            &self.bytes,
            (first as f64 - 0.25) / rate,
            &["-vf", &filter, "-pix_fmt", "rgba", "-f", "rawvideo"],
        )
    }
}

#[derive(Default)]
struct State {
    wanted: u64,
    /// Consecutive frames, from the wanted one on once the decoder has caught up.
    ready: VecDeque<Arc<VideoFrame>>,
    /// The video has no frame with this number or a higher one.
    end: Option<u64>,
    failure: Option<Message>,
    closed: bool,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        crate::locked(&self.state)
    }
}

impl State {
    fn has_answer(&self) -> bool {
        self.is_past_end() || self.ready.iter().any(|frame| frame.number == self.wanted)
    }

    fn is_past_end(&self) -> bool {
        self.end.is_some_and(|end| self.wanted >= end)
    }
}

pub struct VideoPlayer {
    pub clip: Arc<Clip>,
    shared: Arc<Shared>,
}

impl VideoPlayer {
    pub fn new(clip: Arc<Clip>) -> Self {
        let shared = Arc::<Shared>::default();
        let (for_thread, clip_for_thread) = (shared.clone(), clip.clone());
        std::thread::spawn(move || keep_decoding(&clip_for_thread, &for_thread));
        Self { clip, shared }
    }

    /// Why the video ended early, once.
    pub fn take_failure(&self) -> Option<Message> {
        self.shared.lock().failure.take()
    }

    /// The frame `seconds` into the video, or `None` past its end, and whether that answer is final. Unless told to
    /// `wait` it returns at once, with the nearest frame that it has.
    pub fn frame_at(&self, seconds: f64, wait: bool) -> (Option<Arc<VideoFrame>>, bool) {
        const PATIENCE: Duration = Duration::from_secs(60);
        let mut state = self.shared.lock();
        state.wanted = (seconds * self.clip.frames_per_second + 1e-6) as u64;
        self.shared.changed.notify_all();
        if wait {
            let waited = self
                .shared
                .changed
                .wait_timeout_while(state, PATIENCE, |state| !state.has_answer());
            state = waited.unwrap_or_else(|poisoned| poisoned.into_inner()).0;
        }
        let nearest = state
            .ready
            .iter()
            .min_by_key(|frame| frame.number.abs_diff(state.wanted));
        (
            nearest.filter(|_| !state.is_past_end()).cloned(),
            state.has_answer(),
        )
    }
}

impl Drop for VideoPlayer {
    fn drop(&mut self) {
        self.shared.lock().closed = true;
        self.shared.changed.notify_all();
    }
}

fn keep_decoding(clip: &Clip, shared: &Shared) {
    let (mut decoder, mut next) = (None::<Ffmpeg>, 0_u64);
    loop {
        let is_idle = |state: &mut State| {
            let is_full = next > state.wanted + FRAMES_AHEAD as u64
                || state.end.is_some_and(|end| next >= end);
            !state.closed && (state.is_past_end() || (state.has_answer() && is_full))
        };
        let state = shared
            .changed
            .wait_while(shared.lock(), is_idle)
            .unwrap_or_else(|poisoned| poisoned.into_inner());
        let (wanted, has_answer) = (state.wanted, state.has_answer());
        if state.closed {
            return;
        }
        drop(state);
        let is_within_reach =
            wanted >= next && (wanted - next) as f64 <= SKIP_SECONDS * clip.frames_per_second;
        if !has_answer && (decoder.is_none() || !is_within_reach) {
            (decoder, next) = (
                clip.decode_from(wanted)
                    .map_err(|error| shared.lock().failure = Some(error))
                    .ok(),
                wanted,
            );
        }
        let mut rgba = vec![0; 4 * clip.size.element_product() as usize];
        let output = decoder
            .as_mut()
            .and_then(|decoder| decoder.child.stdout.as_mut());
        let has_frame = output.is_some_and(|output| output.read_exact(&mut rgba).is_ok());

        let failure = decoder
            .take_if(|_| !has_frame)
            .and_then(|ended| ended.finish().err());
        let mut state = shared.lock();
        if has_frame {
            if state
                .ready
                .back()
                .is_some_and(|last| last.number + 1 != next)
            {
                state.ready.clear();
            }
            state
                .ready
                .push_back(Arc::new(VideoFrame { number: next, rgba }));
            while state.ready.len() > FRAMES_AHEAD + 2 {
                state.ready.pop_front();
            }
            next += 1;
        } else {
            (state.end, state.failure) = (Some(next), failure.or(state.failure.take()));
        }
        shared.changed.notify_all();
    }
}
