//! What a picture or a video shows: one stage, or two side by side on one clock.

use glam::UVec2;
use image::RgbaImage;

use super::from_package::stage_of;
use super::stage_view::{StageView, Target};
use super::videos::VideoWait;
use crate::compare::{Age, Change};
use crate::draw::{
    Camera, DrawOptions, Marked, Rect, Spacing, Stage, StageCaption, default_size, side_by_side,
    side_by_side_size,
};
use crate::gpu::Offscreen;
use crate::package::Package;
use crate::scene::Frame;
use crate::time::{ChartTime, Offset};
use crate::{Result, compare, tr};

/// A lone stage's caption takes one part in this many of the picture's height.
const PARTS_PER_CAPTION: u32 = 16;

/// A chart, and the screen that it plays on.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub package: &'a Package,
    /// This is the chart's own, unless the user is trying another.
    pub offset: Offset,
    /// Width ÷ height.
    pub aspect: f64,
}

impl<'a> Side<'a> {
    pub fn new(package: &'a Package, aspect: f64) -> Self {
        Self {
            package,
            offset: package.chart.offset,
            aspect,
        }
    }

    /// This side's chart time at the moment of the music when `other` is at `time`.
    pub fn time_beside(&self, other: &Side, time: ChartTime) -> ChartTime {
        // A trip through music time could round a note's own time to just before it.
        if self.offset == other.offset {
            return time;
        }
        self.offset.chart_time(other.offset.music_time(time))
    }
}

/// Says what to mark on each of two stages, given the chart time of each.
pub type FindMarks<'a> = Box<dyn Fn([ChartTime; 2]) -> [Vec<Marked>; 2] + Sync + 'a>;

pub enum Stages<'a> {
    One(Side<'a>),
    /// One of two versions alone, with what changed marked on it.
    Version {
        side: Side<'a>,
        caption: String,
        age: Age,
        changes: &'a [Change],
    },
    Two {
        sides: [Side<'a>; 2],
        captions: [String; 2],
        find_marks: FindMarks<'a>,
    },
}

fn changed_at(changes: &[Change], age: Age, time: ChartTime) -> Vec<Marked> {
    let mut marks = Vec::new();
    for mark in compare::change_marks(changes, age, time) {
        marks.push(Marked {
            line: mark.line,
            note: mark.note,
        });
    }
    marks
}

impl<'a> Stages<'a> {
    /// Two versions of a chart under the names of their files, with what changed marked on each.
    pub fn old_beside_new(old: Side<'a>, new: Side<'a>, changes: &'a [Change]) -> Self {
        let captions = [
            tr!("caption-old", name = old.package.source_name()),
            tr!("caption-new", name = new.package.source_name()),
        ];
        Self::captioned_versions([old, new], captions, changes)
    }

    /// Like [`Self::old_beside_new`], with other captions. The old version comes first.
    pub fn captioned_versions(
        sides: [Side<'a>; 2],
        captions: [String; 2],
        changes: &'a [Change],
    ) -> Self {
        let find_marks = move |[old_time, new_time]: [ChartTime; 2]| {
            [
                changed_at(changes, Age::Old, old_time),
                changed_at(changes, Age::New, new_time),
            ]
        };
        Self::Two {
            sides,
            captions,
            find_marks: Box::new(find_marks),
        }
    }

    /// One chart under both rules, with what differs marked on both stages.
    pub fn rpe_beside_phira(rpe: Side<'a>, phira: Side<'a>) -> Self {
        let find_marks = move |[time, _]: [ChartTime; 2]| {
            let mut marks = Vec::new();
            for mark in compare::marks(rpe.package, phira.package, time) {
                marks.push(Marked {
                    line: mark.line,
                    note: mark.note,
                });
            }
            [marks.clone(), marks]
        };
        Self::Two {
            sides: [rpe, phira],
            captions: ["RPE", "Phira"].map(str::to_owned),
            find_marks: Box::new(find_marks),
        }
    }
}

/// It draws with a [`StageView`] for each stage, in order. They share one renderer, and each has
/// loaded its own stage's assets.
pub struct Composition<'a> {
    pub stages: Stages<'a>,
    pub options: DrawOptions,
    /// The second stage's own, if its chart numbers its lines differently.
    pub second_options: Option<DrawOptions>,
    /// See [`Camera::new`].
    pub zoom: f64,
}

impl<'a> Composition<'a> {
    pub fn new(stages: Stages<'a>, options: DrawOptions) -> Self {
        Self {
            stages,
            options,
            second_options: None,
            zoom: 1.0,
        }
    }

    /// The size of the whole picture when none is asked for.
    pub fn default_size(&self) -> UVec2 {
        match &self.stages {
            Stages::One(side) => default_size(side.aspect),
            Stages::Version { side, .. } => {
                let stage = default_size(side.aspect);
                stage + UVec2::new(0, stage.y / (PARTS_PER_CAPTION - 1))
            }
            Stages::Two { sides, .. } => side_by_side_size(sides.map(|side| side.aspect)),
        }
    }

    /// The offset that turns music time into the first stage's chart time.
    pub fn offset(&self) -> Offset {
        match &self.stages {
            Stages::One(side) | Stages::Version { side, .. } => side.offset,
            Stages::Two { sides, .. } => sides[0].offset,
        }
    }

    /// Draws a picture of that size, and reads it back. `time` is the first stage's, and a second
    /// stage shows the same moment of the music.
    pub fn capture(
        &self,
        views: &mut [StageView],
        time: ChartTime,
        size: UVec2,
    ) -> Result<RgbaImage> {
        let target = views[0].new_offscreen(size)?;
        self.draw(views, time, &target, &mut Frame::default())?;
        let gpu = views[0].gpu();
        target.start_readback(gpu).finish(gpu)
    }

    /// Fills the target, and fails unless each video showed its right frame. `frame` is only room.
    pub(super) fn draw(
        &self,
        views: &mut [StageView],
        time: ChartTime,
        target: &Offscreen,
        frame: &mut Frame,
    ) -> Result<()> {
        let area = Rect::of_size(target.size);
        let mut next_target = Target::cleared(&target.view);
        let mut draw_stage = |view: &mut StageView, stage: &Stage, time: ChartTime| {
            view.evaluate(stage, time, frame);
            view.draw(stage, frame, next_target, VideoWait::UntilReady);
            next_target = Target::kept(&target.view);
            view.check_videos(stage, frame)
        };
        match &self.stages {
            Stages::One(side) => {
                let camera = Camera::new(area, side.aspect, self.zoom);
                let stage = stage_of(side.package, camera, &self.options);
                draw_stage(&mut views[0], &stage, time)
            }
            Stages::Version {
                side,
                caption,
                age,
                changes,
            } => {
                let strip = Rect::of_size(target.size.with_y(target.size.y / PARTS_PER_CAPTION));
                let below = Rect {
                    corner: strip.size.with_x(0),
                    size: target.size - strip.size.with_x(0),
                };
                let camera = Camera::new(below, side.aspect, self.zoom);
                let stage = Stage {
                    marks: &changed_at(changes, *age, time),
                    caption: Some(StageCaption {
                        text: caption,
                        rect: strip,
                    }),
                    ..stage_of(side.package, camera, &self.options)
                };
                draw_stage(&mut views[0], &stage, time)
            }
            Stages::Two {
                sides,
                captions,
                find_marks,
            } => {
                let aspects = sides.map(|side| side.aspect);
                let spacing = Spacing::for_picture(target.size, aspects);
                let panes = side_by_side(area, aspects, self.zoom, spacing);
                let times = [time, sides[1].time_beside(&sides[0], time)];
                let marks = find_marks(times);
                let second_options = self.second_options.as_ref().unwrap_or(&self.options);
                let options = [&self.options, second_options];
                for (index, side) in sides.iter().enumerate() {
                    let stage = Stage {
                        marks: &marks[index],
                        caption: Some(StageCaption {
                            text: &captions[index],
                            rect: panes[index].caption,
                        }),
                        ..stage_of(side.package, panes[index].camera, options[index])
                    };
                    draw_stage(&mut views[index], &stage, times[index])?;
                }
                Ok(())
            }
        }
    }
}
