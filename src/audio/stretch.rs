//! Changes the rate of sound and keeps its pitch.

use glam::Vec2;

pub struct Stretcher {
    engine: ssstretch::Stretch,
    /// The next frame of the source to feed.
    fed: i64,
    input: [Vec<f32>; 2],
    output: [Vec<f32>; 2],
}

// SAFETY: the engine is a C++ object that only owns its buffers. It has no ties to the thread that made it.
#[allow(unsafe_code)]
unsafe impl Send for Stretcher {}

impl Stretcher {
    pub fn new(output_rate: u32) -> Self {
        let mut engine = ssstretch::Stretch::with_seed(1);
        // Shorter blocks than the library's default, which keeps the beat crisp.
        engine.configure(
            2,
            (output_rate as f32 * 0.06) as i32,
            (output_rate as f32 * 0.01) as i32,
        );
        Self {
            engine,
            fed: 0,
            input: Default::default(),
            output: Default::default(),
        }
    }

    fn read_until(&mut self, source: impl Fn(i64) -> Vec2, end: i64) -> i32 {
        self.input.iter_mut().for_each(Vec::clear);
        for sample in (self.fed..end).map(source) {
            self.input[0].push(sample.x);
            self.input[1].push(sample.y);
        }
        self.fed = end;
        self.input[0].len() as i32
    }

    /// The engine answers late, so it is fed from ahead by just as much.
    pub fn render(
        &mut self,
        source: impl Fn(i64) -> Vec2 + Copy,
        rate: f64,
        first_frame: u64,
        is_continuation: bool,
        out: &mut [Vec2],
    ) {
        /// The engine spreads a call's input evenly over its output, so rounding matters less in short calls.
        const FRAMES_PER_CALL: usize = 256;
        let (input_latency, output_latency) = (
            i64::from(self.engine.input_latency()),
            i64::from(self.engine.output_latency()),
        );
        let needed_for =
            |frame: i64| ((frame + output_latency) as f64 * rate).round() as i64 + input_latency;
        let mut frame = first_frame as i64;
        if !is_continuation {
            // Run up to the start from a block before it, and throw that output away.
            let run_up = self.engine.block_samples();
            let start = needed_for(frame - i64::from(run_up));
            self.engine.reset();
            self.fed = start - i64::from(run_up + self.engine.interval_samples());
            let length = self.read_until(source, start);
            self.engine.seek_vec(&self.input, length, rate);
            let length = self.read_until(source, needed_for(frame));
            self.engine
                .process_vec(&self.input, length, &mut self.output, run_up);
        }
        for part in out.chunks_mut(FRAMES_PER_CALL) {
            frame += part.len() as i64;
            let length = self.read_until(source, needed_for(frame));
            self.engine
                .process_vec(&self.input, length, &mut self.output, part.len() as i32);
            for (sample, (&left, &right)) in part
                .iter_mut()
                .zip(self.output[0].iter().zip(&self.output[1]))
            {
                *sample = Vec2::new(left, right);
            }
        }
    }
}
