//! Keeps a texture up to date for each video that is playing.

use std::sync::Arc;
use std::time::Duration;

use foldhash::HashMap;

use super::Shot;
use crate::draw::VideoCue;
use crate::gpu::{Gpu, QuadPipeline, ScreenTexture, TEXTURE_FORMAT};
use crate::media::{Clip, FrameLookup, VideoPlayer};
use crate::{Message, Result, msg};

/// How long a shot that waits for its videos gives each of them.
const MAX_WAIT: Duration = Duration::from_secs(60);

#[derive(Clone, PartialEq)]
enum Status {
    Ready,
    Decoding,
    Failed(Message),
}

struct PlayingVideo {
    player: VideoPlayer,
    texture: ScreenTexture,
    /// The start of the frame in the texture, while the video has one to show.
    shown: Option<f64>,
    status: Status,
}

impl PlayingVideo {
    fn show(&mut self, gpu: &Gpu, lookup: FrameLookup) {
        let (frame, status) = match lookup {
            FrameLookup::Ready(frame) => (Some(frame), Status::Ready),
            FrameLookup::Pending { nearest } => (nearest, Status::Decoding),
            FrameLookup::OutOfRange => (None, Status::Ready),
            FrameLookup::Failed(cause) => (None, Status::Failed(cause.into())),
        };
        if let Some(frame) = &frame
            && self.shown != Some(frame.start)
        {
            self.texture.write(gpu, &frame.rgba);
        }
        self.shown = frame.map(|frame| frame.start);
        self.status = status;
    }
}

#[derive(Default)]
pub struct Videos {
    /// By their places in the package's videos.
    playing: HashMap<usize, PlayingVideo>,
    /// A failure that began since this was last taken.
    pub new_failure: Option<Message>,
}

impl Videos {
    /// Stops each video whose clip is not the one that `clips` has in its place.
    pub fn stop_replaced(&mut self, clips: &[Option<Arc<Clip>>]) {
        self.playing
            .retain(|number, video| match clips.get(*number) {
                Some(Some(clip)) => Arc::ptr_eq(clip, &video.player.clip),
                _ => false,
            });
    }

    /// Brings each cued video's texture up to date, and stops the others.
    pub fn advance(
        &mut self,
        gpu: &Gpu,
        quads: &QuadPipeline,
        clips: &[Option<Arc<Clip>>],
        cues: &[VideoCue],
        shot: &Shot,
    ) {
        self.playing
            .retain(|number, _| cues.iter().any(|cue| cue.video == *number));
        let timeout = if shot.waits_for_video {
            MAX_WAIT
        } else {
            Duration::ZERO
        };
        for cue in cues {
            let Some(clip) = &clips[cue.video] else {
                continue;
            };
            let video = self
                .playing
                .entry(cue.video)
                .or_insert_with(|| PlayingVideo {
                    player: VideoPlayer::new(clip.clone()),
                    texture: ScreenTexture::new(gpu, quads, clip.size, TEXTURE_FORMAT),
                    shown: None,
                    status: Status::Decoding,
                });
            let had_failed = matches!(video.status, Status::Failed(_));
            video.show(gpu, video.player.frame_at(cue.seconds, timeout));
            if let Status::Failed(cause) = &video.status
                && !had_failed
            {
                let name = &shot.package.extra.videos[cue.video].path;
                self.new_failure = Some(failure(name, cause));
            }
        }
    }

    /// Returns `None` while the video has nothing to show.
    pub fn texture(&self, number: usize) -> Option<&ScreenTexture> {
        let video = self.playing.get(&number)?;
        video.shown.is_some().then_some(&video.texture)
    }

    pub fn is_decoding(&self) -> bool {
        self.playing
            .values()
            .any(|video| video.status == Status::Decoding)
    }

    /// Fails unless every video showed its right frame in `shot`, which was the last to be drawn.
    pub fn check_ready(&self, clips: &[Option<Arc<Clip>>], shot: &Shot) -> Result<()> {
        for (number, video) in shot.package.extra.videos.iter().enumerate() {
            // The window shows a chart before its assets have loaded.
            let is_loading = number >= clips.len() && video.start <= shot.time.seconds();
            let status = self.playing.get(&number).map(|playing| &playing.status);
            if is_loading || status == Some(&Status::Decoding) {
                return Err(msg!("video-not-ready", file = &video.path));
            }
            if let Some(Status::Failed(cause)) = status {
                return Err(failure(&video.path, cause));
            }
        }
        Ok(())
    }
}

fn failure(name: &str, cause: &Message) -> Message {
    msg!("video-failed", file = name, cause = cause.clone())
}
