//! Draws a video's frames, while the ones before are on their way back from the GPU.

use std::collections::VecDeque;

use image::RgbImage;
use image::buffer::ConvertBuffer;

use super::matroska::Pixels;
use crate::Result;
use crate::gpu::{Gpu, Offscreen, Readback, YuvConverter, YuvReadback};
use crate::output::VideoSettings;
use crate::render::composition::Composition;
use crate::render::stage_view::StageView;
use crate::scene::Frame;
use crate::time::MusicTime;

/// How many frames may be on their way back from the GPU.
const FRAMES_IN_FLIGHT: usize = 3;

pub struct FrameDrawer<'a> {
    composition: &'a Composition<'a>,
    views: &'a mut [StageView],
    target: Offscreen,
    /// `None` if the frames stay RGB.
    converter: Option<YuvConverter>,
    frame: Frame,
}

enum InFlight {
    Yuv(YuvReadback),
    Rgb(Readback),
}

impl InFlight {
    fn finish(self, gpu: &Gpu) -> Result<Vec<u8>> {
        match self {
            Self::Yuv(readback) => readback.finish(gpu),
            Self::Rgb(readback) => {
                let opaque: RgbImage = readback.finish(gpu)?.convert();
                Ok(opaque.into_raw())
            }
        }
    }
}

impl<'a> FrameDrawer<'a> {
    pub fn new(
        composition: &'a Composition<'a>,
        views: &'a mut [StageView],
        settings: VideoSettings,
    ) -> Result<Self> {
        let target = views[0].new_offscreen(settings.size)?;
        let converter = match Pixels::of(settings.format) {
            Pixels::Nv12 => Some(YuvConverter::new(views[0].gpu(), &target)),
            Pixels::Rgb => None,
        };
        Ok(Self {
            composition,
            views,
            target,
            converter,
            frame: Frame::default(),
        })
    }

    /// Gives the pixels of the frame at each of the positions.
    pub fn pictures(
        &mut self,
        mut positions: impl Iterator<Item = MusicTime>,
    ) -> impl Iterator<Item = Result<Vec<u8>>> {
        let mut in_flight = VecDeque::new();
        std::iter::from_fn(move || {
            for position in positions.by_ref().take(FRAMES_IN_FLIGHT - in_flight.len()) {
                match self.draw(position) {
                    Ok(frame) => in_flight.push_back(frame),
                    Err(cause) => return Some(Err(cause)),
                }
            }
            Some(in_flight.pop_front()?.finish(self.views[0].gpu()))
        })
    }

    fn draw(&mut self, position: MusicTime) -> Result<InFlight> {
        let time = self.composition.offset().chart_time(position);
        self.composition
            .draw(self.views, time, &self.target, &mut self.frame)?;
        let gpu = self.views[0].gpu();
        Ok(match &self.converter {
            Some(converter) => InFlight::Yuv(converter.start_readback(gpu)),
            None => InFlight::Rgb(self.target.start_readback(gpu)),
        })
    }
}
