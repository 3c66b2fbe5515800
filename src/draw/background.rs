//! The illustration and the videos.

use glam::Vec2;

use super::canvas::Canvas;
use super::color::{Color, WHITE, alpha_of, dimmed, with_opacity};
use super::lines::line_color;
use super::list::VideoCue;
use super::placement::Placement;
use super::quad::Sprite;
use super::stage::StageInfo;
use crate::chart::{Video, VideoFit};

const DEFAULT_DIM: f64 = 0.6;
const NO_ILLUSTRATION_COLOR: Color = [17, 19, 28, 255];
/// Each video that is playing needs an ffmpeg process.
const MAX_VIDEOS_AT_ONCE: usize = 8;

/// The middle of `sprite`, cut to the shape of `size` and scaled to it.
fn covering(sprite: Sprite, size: Vec2) -> Sprite {
    let scale = size / sprite.size;
    Sprite {
        region: sprite.region.cropped(scale / scale.max_element()),
        size,
        ..sprite
    }
}

/// Always adds exactly one quad.
pub fn draw_backdrop(canvas: &mut Canvas, info: &StageInfo) {
    let size = canvas.camera.stage_size();
    let Some(picture) = canvas.assets.backdrop else {
        canvas.push(Sprite::solid(size).centred(&Placement::STAGE, NO_ILLUSTRATION_COLOR));
        return;
    };
    let sprite = covering(canvas.tiles[picture].sprite(), size);
    let dim = info.background_dim.unwrap_or(DEFAULT_DIM);
    canvas.push(sprite.centred(&Placement::STAGE, dimmed(WHITE, dim as f32)));
}

/// Adds one quad for each video that shows, and replaces `cues` with one for each of them.
pub fn draw_videos(canvas: &mut Canvas, videos: &[Video], cues: &mut Vec<VideoCue>) {
    let clips = &canvas.assets.clips;
    cues.clear();
    // Going from the front leaves out those at the back, if there are too many.
    for (index, video) in videos.iter().enumerate().rev() {
        let seconds = canvas.time - video.start;
        if let Some(Some(clip)) = clips.get(index)
            && (0.0..clip.seconds).contains(&seconds)
            && opacity_of(video, canvas.time) > 0.0
        {
            cues.push(VideoCue {
                video: index,
                seconds,
                quad: 0,
            });
            if cues.len() == MAX_VIDEOS_AT_ONCE {
                break;
            }
        }
    }
    cues.reverse();
    for cue in cues {
        if let Some(clip) = &clips[cue.video] {
            cue.quad = canvas.next_quad();
            draw_video(canvas, &videos[cue.video], clip.size.as_vec2());
        }
    }
}

fn opacity_of(video: &Video, time: f64) -> f32 {
    let [opacity, ..] = video.alpha.value(time);
    opacity
}

fn draw_video(canvas: &mut Canvas, video: &Video, frame_size: Vec2) {
    let time = canvas.time;
    let stage_size = canvas.camera.stage_size();
    let sprite = match video.fit {
        VideoFit::Cover => covering(Sprite::screen(frame_size), stage_size),
        VideoFit::Inside => Sprite::screen(frame_size * (stage_size / frame_size).min_element()),
        VideoFit::Stretch => Sprite::screen(stage_size),
    };
    let mut at = Placement::STAGE;
    let mut color = with_opacity(WHITE, opacity_of(video, time));
    if let Some(index) = video.line
        && let Some(line) = canvas.chart.lines.get(index)
    {
        let pose = if canvas.switches.videos_follow_fathers {
            canvas.pose(index)
        } else {
            canvas.own_pose(index)
        };
        at = Placement::of(&pose);
        if !line.look.color.is_empty() {
            color = line_color(&line.look, time, alpha_of(color).into());
        }
    }
    let [dim, ..] = video.dim.value(time);
    canvas.push(sprite.centred(&at, dimmed(color, dim)));
}
