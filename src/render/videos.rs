//! Keeps a texture up to date for each video that is playing.

use std::sync::Arc;
use std::time::Duration;

use foldhash::HashMap;

use super::renderer::Renderer;
use crate::chart::Video;
use crate::draw::VideoCue;
use crate::gpu::{Gpu, ScreenTexture, TEXTURE_FORMAT};
use crate::media::{Clip, FrameLookup, VideoPlayer};
use crate::{Message, Result, msg};

/// What drawing does about a video frame that has not been decoded yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VideoWait {
    /// It shows the nearest frame that there is, as the window must.
    Never,
    /// It blocks, for up to a minute for each video.
    UntilReady,
}

impl VideoWait {
    fn timeout(self) -> Duration {
        match self {
            Self::Never => Duration::ZERO,
            Self::UntilReady => Duration::from_secs(60),
        }
    }
}

enum Status {
    Ready,
    Decoding,
    Failed(Message),
}

struct PlayingVideo {
    player: VideoPlayer,
    texture: ScreenTexture,
    /// When the frame in the texture starts, in seconds. It is `None` while there is none to show.
    shown_start: Option<f64>,
    status: Status,
}

impl PlayingVideo {
    fn new(renderer: &Renderer, clip: &Arc<Clip>) -> Self {
        let gpu = &renderer.gpu;
        let layouts = &renderer.quads.layouts;
        Self {
            player: VideoPlayer::new(clip.clone()),
            texture: ScreenTexture::new(gpu, layouts, "video frame", clip.size, TEXTURE_FORMAT),
            shown_start: None,
            status: Status::Decoding,
        }
    }

    fn show(&mut self, gpu: &Gpu, seconds: f64, wait: VideoWait) {
        let (frame, status) = match self.player.frame_at(seconds, wait.timeout()) {
            FrameLookup::Ready(frame) => (Some(frame), Status::Ready),
            FrameLookup::Pending { nearest } => (nearest, Status::Decoding),
            FrameLookup::OutOfRange => (None, Status::Ready),
            FrameLookup::Failed(cause) => (None, Status::Failed(cause.into())),
        };
        if let Some(frame) = &frame
            && self.shown_start != Some(frame.start)
        {
            self.texture.write(gpu, &frame.rgba);
        }
        self.shown_start = frame.map(|frame| frame.start);
        self.status = status;
    }
}

/// One stage's videos. Each is known by its index among the chart's videos.
#[derive(Default)]
pub struct Videos {
    clips: Vec<Option<Arc<Clip>>>,
    playing: HashMap<usize, PlayingVideo>,
    new_failure: Option<Message>,
}

impl Videos {
    /// Takes other clips. A video whose clip is the same as before plays on.
    pub fn load(&mut self, clips: &[Option<Arc<Clip>>]) {
        self.playing.retain(|index, video| match clips.get(*index) {
            Some(Some(clip)) => Arc::ptr_eq(clip, &video.player.clip),
            _ => false,
        });
        self.clips = clips.to_vec();
    }

    /// Brings each cued video's texture up to date, and stops the others.
    pub fn advance(
        &mut self,
        renderer: &Renderer,
        videos: &[Video],
        cues: &[VideoCue],
        wait: VideoWait,
    ) {
        self.playing
            .retain(|index, _| cues.iter().any(|cue| cue.video == *index));
        for cue in cues {
            let Some(clip) = &self.clips[cue.video] else {
                continue;
            };
            let entry = self.playing.entry(cue.video);
            let playing = entry.or_insert_with(|| PlayingVideo::new(renderer, clip));
            let had_failed = matches!(playing.status, Status::Failed(_));
            playing.show(&renderer.gpu, cue.seconds, wait);
            if let Status::Failed(cause) = &playing.status
                && !had_failed
            {
                self.new_failure = Some(failure(&videos[cue.video], cause));
            }
        }
    }

    /// Returns `None` while the video has nothing to show.
    pub fn texture(&self, index: usize) -> Option<&ScreenTexture> {
        match self.playing.get(&index) {
            Some(playing) if playing.shown_start.is_some() => Some(&playing.texture),
            _ => None,
        }
    }

    pub fn is_decoding(&self) -> bool {
        let mut playing = self.playing.values();
        playing.any(|video| matches!(video.status, Status::Decoding))
    }

    /// A failure that has begun since the last call.
    pub fn take_new_failure(&mut self) -> Option<Message> {
        self.new_failure.take()
    }

    /// Fails unless each video has its right frame for `time`, which was the last to be drawn.
    pub fn check_ready(&self, videos: &[Video], time: f64) -> Result<()> {
        for (index, video) in videos.iter().enumerate() {
            // The window shows a chart before its assets have loaded.
            let is_loading = index >= self.clips.len() && video.start <= time;
            let status = self.playing.get(&index).map(|playing| &playing.status);
            if is_loading || matches!(status, Some(Status::Decoding)) {
                return Err(msg!("video-not-ready", file = &video.path));
            }
            if let Some(Status::Failed(cause)) = status {
                return Err(failure(video, cause));
            }
        }
        Ok(())
    }
}

fn failure(video: &Video, cause: &Message) -> Message {
    msg!("video-failed", file = &video.path, cause = cause.clone())
}
