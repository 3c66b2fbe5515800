//! The lines of the beat grid that are in view. They thin out where they would crowd.

use egui::Color32;

use super::canvas::{Canvas, Scale};
use crate::chart::Tempo;
use crate::time::MusicTime;

/// In points. Lines are never closer than this.
const MIN_GAP: f32 = 7.0;
/// In points. Numbered lines are never closer than this.
pub const MIN_NUMBER_GAP: f32 = 44.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    /// It lies between two beats.
    Fraction,
    Beat,
    /// A beat that has its number on the ruler.
    Numbered,
}

#[derive(Clone, Copy, Debug)]
pub struct GridLine {
    pub beat: f64,
    pub time: MusicTime,
    pub x: f32,
    pub weight: Weight,
}

/// It is sorted from left to right.
pub struct Grid(pub Vec<GridLine>);

/// The least power of two, from 1 up, that is at least `beats`.
fn whole_step(beats: f64) -> f64 {
    beats.max(1.0).log2().ceil().exp2()
}

/// The most parts of a beat that lie on the grid and last at least `min_beats` each.
fn parts_of_beat(division: u8, min_beats: f64) -> f64 {
    let fits = |&parts: &u8| division.is_multiple_of(parts) && f64::from(parts) * min_beats <= 1.0;
    (1..=division).rev().find(fits).unwrap_or(1).into()
}

impl Grid {
    /// It looks for one line in each narrow column, so no tempo makes it cost more.
    pub fn new(tempo: &Tempo, division: u8, scale: &Scale) -> Self {
        /// A line exactly at the edge of a column must not be lost to rounding.
        const MARGIN_SECONDS: f64 = 1e-7;
        let mut lines = Vec::new();
        for left in scale.columns(MIN_GAP) {
            let from = scale.chart_seconds_at(left) - MARGIN_SECONDS;
            let to = scale.chart_seconds_at(left + MIN_GAP) - MARGIN_SECONDS;
            let bpm = tempo.bpm(from).max(tempo.bpm(to));
            let beats_per_point = scale.seconds_per_point() * bpm / 60.0;
            let min_beats = beats_per_point * f64::from(MIN_GAP);
            let parts = parts_of_beat(division, min_beats) / whole_step(min_beats);
            let beat = (tempo.beat(from) * parts).ceil() / parts;
            let seconds = tempo.seconds(beat);
            if !(from..to).contains(&seconds) {
                continue;
            }
            let weight = if beat % whole_step(beats_per_point * f64::from(MIN_NUMBER_GAP)) == 0.0 {
                Weight::Numbered
            } else if beat.fract() == 0.0 {
                Weight::Beat
            } else {
                Weight::Fraction
            };
            lines.push(GridLine {
                beat,
                time: scale.offset.music_time(seconds),
                x: scale.x_of_chart(seconds),
                weight,
            });
        }
        Self(lines)
    }

    /// The time of the line that is nearest to `x`, unless that is far away.
    pub fn snap(&self, x: f32) -> Option<MusicTime> {
        const REACH: f32 = 60.0;
        let distance = |line: &GridLine| (line.x - x).abs();
        let near = self.0.iter().filter(|line| distance(line) <= REACH);
        let nearest = near.min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        Some(nearest.time)
    }

    /// Paints it behind a lane.
    pub fn paint(&self, canvas: &Canvas) {
        let mut bars = canvas.bars();
        for line in &self.0 {
            let opacity = match line.weight {
                Weight::Fraction => 0.06,
                Weight::Beat => 0.09,
                Weight::Numbered => 0.17,
            };
            let color = Color32::WHITE.gamma_multiply(opacity);
            bars.upright(line.x, 1.0, canvas.rect.y_range(), color);
        }
        canvas.paint(bars);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chart::TempoChange;
    use crate::time::{Offset, Span};

    fn grid(tempo: &Tempo, division: u8, from: f64, to: f64) -> Grid {
        let scale = Scale {
            across: egui::Rangef::new(100.0, 1100.0),
            span: Span::new(MusicTime(from), MusicTime(to)),
            offset: Offset::from_seconds(0.25),
        };
        Grid::new(tempo, division, &scale)
    }

    #[test]
    fn every_line_that_has_room_is_there_once() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..300 {
            let changes = [0.0, 9.5].map(|beat| TempoChange {
                beat,
                bpm: 60.0 + random.f64() * 60.0,
            });
            let tempo = Tempo::new(changes.to_vec()).unwrap();
            let division = random.choice([1, 3, 7, 12, 24, 32]).unwrap();
            let from = random.f64() * 10.0;
            let lines = grid(&tempo, division, from, from + 2.0).0;
            let line_at = |time: f64| (tempo.beat(time - 0.25) * f64::from(division)).ceil();
            assert!(lines.len() as f64 >= line_at(from + 2.0) - line_at(from));
            for (index, line) in lines.iter().enumerate() {
                let expected = (line_at(from) + index as f64) / f64::from(division);
                assert_eq!(line.beat, expected);
            }
        }
    }

    #[test]
    fn crowded_lines_thin_out_to_a_coarser_part_of_the_same_grid() {
        let tempo = Tempo::constant(120.0).unwrap();
        let step = |division, seconds| {
            let lines = grid(&tempo, division, 0.25, seconds).0;
            lines[1].beat - lines[0].beat
        };
        assert_eq!(step(24, 10.0), 1.0 / 6.0);
        assert_eq!(step(7, 20.0), 1.0);
        assert_eq!(step(32, 3600.0), 64.0);
        assert!(grid(&Tempo::constant(1e30).unwrap(), 32, 0.0, 1.0).0.len() < 150);
    }
}
