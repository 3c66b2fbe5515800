//! Keeps the frames around the wanted one decoded, on a thread.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use super::clip::{Clip, VideoFrame};
use super::decoder::Decoder;
use crate::media::error::{MediaError, Result};
use crate::threads::{self, locked};

const FRAMES_AHEAD: usize = 4;
const MAX_FRAMES_KEPT: usize = FRAMES_AHEAD + 2;
/// Up to this far ahead, decoding on is quicker than starting ffmpeg again.
const MAX_SKIP_SECONDS: f64 = 1.5;
/// A frame is shown this many seconds early, since its start is rounded to a millisecond.
const ROUNDING: f64 = 0.001;
/// After a pause this long, a file that the author could not replace is closed.
const MAX_IDLE: Duration = Duration::from_secs(2);

#[derive(Clone, Debug)]
pub enum FrameLookup {
    Ready(Arc<VideoFrame>),
    /// It is still being decoded. `nearest` can stand in for it meanwhile.
    Pending {
        nearest: Option<Arc<VideoFrame>>,
    },
    /// The time is before the video or after it.
    OutOfRange,
    Failed(MediaError),
}

struct Failure {
    /// Nothing from this many seconds into the video can be decoded.
    from: f64,
    cause: MediaError,
}

#[derive(Default)]
struct State {
    /// The time that was last asked for, in seconds into the video.
    wanted: Option<f64>,
    /// These frames follow each other without a gap.
    frames: VecDeque<Arc<VideoFrame>>,
    /// The newest of `frames` is the video's last.
    has_last_frame: bool,
    /// The time that the latest seek was for.
    sought: f64,
    failure: Option<Failure>,
    is_closed: bool,
}

enum Step {
    Seek(f64),
    ReadFrame,
    CloseFile,
    Stop,
}

impl State {
    fn frames_begun(&self, seconds: f64) -> usize {
        self.frames.partition_point(|frame| frame.start <= seconds)
    }

    fn look_up(&self, seconds: f64) -> FrameLookup {
        let begun = self.frames_begun(seconds);
        // A frame is known to be the right one only when the next is known to start later.
        if begun > 0 && (begun < self.frames.len() || self.has_last_frame) {
            return FrameLookup::Ready(self.frames[begun - 1].clone());
        }
        match &self.failure {
            Some(failure) if seconds >= failure.from => FrameLookup::Failed(failure.cause.clone()),
            _ => FrameLookup::Pending {
                nearest: self.frames.get(begun.saturating_sub(1)).cloned(),
            },
        }
    }

    fn is_just_ahead(&self, seconds: f64) -> bool {
        self.frames.back().is_some_and(|newest| {
            seconds >= newest.start && seconds - newest.start.max(self.sought) <= MAX_SKIP_SECONDS
        })
    }

    /// Returns `None` when there is nothing to do.
    fn next_step(&self, decoder: Option<&Decoder>) -> Option<Step> {
        if self.is_closed {
            return Some(Step::Stop);
        }
        let wanted = self.wanted?;
        let frames_ahead = self.frames.len() - self.frames_begun(wanted);
        match self.look_up(wanted) {
            FrameLookup::Ready(_) if decoder.is_some() && frames_ahead < FRAMES_AHEAD => {
                Some(Step::ReadFrame)
            }
            FrameLookup::Pending { .. } if decoder.is_some() && self.is_just_ahead(wanted) => {
                Some(Step::ReadFrame)
            }
            FrameLookup::Pending { .. } => Some(Step::Seek(wanted)),
            _ => None,
        }
    }

    fn restart(&mut self, sought: f64, first: VideoFrame) {
        self.frames = VecDeque::from([Arc::new(first)]);
        self.has_last_frame = false;
        self.sought = sought;
        self.failure = None;
    }

    fn receive(&mut self, outcome: Result<Option<VideoFrame>>) {
        match outcome {
            Ok(Some(frame)) => {
                if self.frames.len() == MAX_FRAMES_KEPT {
                    self.frames.pop_front();
                }
                self.frames.push_back(Arc::new(frame));
            }
            Ok(None) => self.has_last_frame = true,
            Err(cause) => {
                let from = self.frames.back().map_or(0.0, |newest| newest.start);
                self.failure = Some(Failure { from, cause });
            }
        }
    }
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

pub struct VideoPlayer {
    pub clip: Arc<Clip>,
    shared: Arc<Shared>,
}

impl VideoPlayer {
    pub fn new(clip: Arc<Clip>) -> Self {
        let shared = Arc::<Shared>::default();
        let player = Self {
            clip: clip.clone(),
            shared: shared.clone(),
        };
        threads::spawn("video decoder", move || keep_decoding(&clip, &shared));
        player
    }

    /// The frame that is shown `seconds` into the video. It waits no longer than `timeout`.
    pub fn frame_at(&self, seconds: f64, timeout: Duration) -> FrameLookup {
        if !(0.0..self.clip.seconds).contains(&seconds) {
            return FrameLookup::OutOfRange;
        }
        let wanted = seconds + ROUNDING;
        let mut state = locked(&self.shared.state);
        state.wanted = Some(wanted);
        self.shared.changed.notify_all();
        let is_pending =
            |state: &mut State| matches!(state.look_up(wanted), FrameLookup::Pending { .. });
        let waited = self
            .shared
            .changed
            .wait_timeout_while(state, timeout, is_pending);
        let (state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        state.look_up(wanted)
    }
}

impl Drop for VideoPlayer {
    fn drop(&mut self) {
        locked(&self.shared.state).is_closed = true;
        self.shared.changed.notify_all();
    }
}

fn keep_decoding(clip: &Clip, shared: &Shared) {
    let mut decoder: Option<Decoder> = None;
    loop {
        match wait_for_step(clip, shared, decoder.as_ref()) {
            Step::Seek(seconds) => {
                // The old ffmpeg ends before the new one starts.
                decoder = None;
                match Decoder::seek(clip, seconds) {
                    Ok((started, first)) => {
                        decoder = Some(started);
                        locked(&shared.state).restart(seconds, first);
                    }
                    Err(cause) => {
                        let from = seconds;
                        locked(&shared.state).failure = Some(Failure { from, cause });
                    }
                }
            }
            Step::ReadFrame => {
                let running = decoder
                    .as_mut()
                    .expect("frames are read only from a decoder");
                let outcome = running.next_frame();
                if !matches!(outcome, Ok(Some(_))) {
                    decoder = None;
                }
                locked(&shared.state).receive(outcome);
            }
            Step::CloseFile => decoder = None,
            Step::Stop => return,
        }
        shared.changed.notify_all();
    }
}

fn wait_for_step(clip: &Clip, shared: &Shared, decoder: Option<&Decoder>) -> Step {
    let state = locked(&shared.state);
    let is_idle = |state: &mut State| state.next_step(decoder).is_none();
    let state = if decoder.is_some() && clip.file.is_in_the_way_while_open() {
        let waited = shared.changed.wait_timeout_while(state, MAX_IDLE, is_idle);
        let (state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        state
    } else {
        let waited = shared.changed.wait_while(state, is_idle);
        waited.unwrap_or_else(PoisonError::into_inner)
    };
    state.next_step(decoder).unwrap_or(Step::CloseFile)
}
