//! The illustration and the videos.

use glam::{Vec2, Vec4};

use super::lines::line_color;
use super::{Canvas, Color, Fill, Placement, Sprite, StageInfo, Style, VideoCue, WHITE};
use crate::chart::{Video, VideoFit};

const DEFAULT_DIM: f64 = 0.6;
const NO_ILLUSTRATION: Color = [17, 19, 28, 255];
/// Each playing video is an ffmpeg process.
const MAX_VIDEOS_AT_ONCE: usize = 8;

/// A whole texture, such as a video frame.
pub fn screen_sprite(size: Vec2) -> Sprite {
    Sprite {
        style: Style::new(Fill::Screen, 0),
        region: Vec4::new(0.0, 0.0, 1.0, 1.0),
        size,
    }
}

/// The middle of `sprite`, cut to the shape of `size` and scaled to it.
fn covering(sprite: Sprite, size: Vec2) -> Sprite {
    let kept = size / sprite.size / (size / sprite.size).max_element();
    let [left, top, right, bottom] = sprite.region.to_array();
    let (middle, half) = (
        Vec2::new(left + right, top + bottom) / 2.0,
        Vec2::new(right - left, bottom - top) * kept / 2.0,
    );
    Sprite {
        region: Vec4::from((middle - half, middle + half)),
        size,
        ..sprite
    }
}

fn dimmed(color: Color, dim: f32) -> Color {
    let [red, green, blue, _] =
        color.map(|channel| (f32::from(channel) * (1.0 - dim.clamp(0.0, 1.0)) + 0.5) as u8);
    [red, green, blue, color[3]]
}

impl Canvas<'_> {
    fn stage_size(&self) -> Vec2 {
        self.camera.view.half_stage().as_vec2() * 2.0
    }

    pub(super) fn backdrop(&mut self, info: &StageInfo) {
        let (at, size) = (Placement::upright(Vec2::ZERO), self.stage_size());
        let color = dimmed(WHITE, info.background_dim.unwrap_or(DEFAULT_DIM) as f32);
        self.quads.push(match self.assets.backdrop {
            Some(picture) => {
                let sprite = covering(self.atlas.sprite(picture), size);
                Sprite {
                    style: sprite.style.with_fill(Fill::Blurred),
                    ..sprite
                }
                .centred(&at, color)
            }
            None => Sprite::solid(size).centred(&at, NO_ILLUSTRATION),
        });
    }

    /// One quad for each cue.
    pub(super) fn videos(&mut self, videos: &[Video], cues: &mut Vec<VideoCue>) {
        let (time, stage) = (self.time, self.stage_size());
        // From the front, so that it is those at the back that are left out.
        let first_quad = self.quads.len();
        for (number, (video, clip)) in videos.iter().zip(&self.assets.clips).enumerate().rev() {
            let (seconds, opacity) = (time - video.start, video.alpha.value(time)[0]);
            let Some(clip) = clip
                .as_ref()
                .filter(|clip| (0.0..clip.seconds).contains(&seconds) && opacity > 0.0)
            else {
                continue;
            };
            let whole = screen_sprite(clip.size.as_vec2());
            let sprite = match video.fit {
                VideoFit::Cover => covering(whole, stage),
                VideoFit::Inside => Sprite {
                    size: whole.size * (stage / whole.size).min_element(),
                    ..whole
                },
                VideoFit::Stretch => Sprite {
                    size: stage,
                    ..whole
                },
            };
            let (mut at, mut color) = (
                Placement::upright(Vec2::ZERO),
                super::with_opacity(WHITE, opacity),
            );
            if let Some((index, line)) = video
                .line
                .and_then(|index| Some((index, self.chart.lines.get(index)?)))
            {
                at = Placement::of(&self.poses.pose(self.chart, index, time));
                if !line.look.color.is_empty() {
                    color = line_color(&line.look, time, color[3].into());
                }
            }
            self.quads
                .push(sprite.centred(&at, dimmed(color, video.dim.value(time)[0])));
            cues.push(VideoCue {
                video: number,
                seconds,
                quad: 0,
            });
            if cues.len() == MAX_VIDEOS_AT_ONCE {
                break;
            }
        }
        self.quads[first_quad..].reverse();
        cues.reverse();
        for (index, cue) in cues.iter_mut().enumerate() {
            cue.quad = (first_quad + index) as u32;
        }
    }
}
