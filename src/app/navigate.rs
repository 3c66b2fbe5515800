//! Where each step through a chart lands, in chart seconds.

use super::actions::Direction;
use crate::chart::Chart;

/// Times this close are the same moment. Times are shown, and typed back, in milliseconds.
const SAME_MOMENT: f64 = 1e-3;

/// The next line of the beat grid with `division` lines to the beat.
pub fn grid_line(chart: &Chart, time: f64, division: u8, direction: Direction) -> f64 {
    let lines_at = |time: f64| chart.tempo.beat(time) * f64::from(division);
    let line = match direction {
        Direction::Forward => lines_at(time + SAME_MOMENT).floor() + 1.0,
        Direction::Back => lines_at(time - SAME_MOMENT).ceil() - 1.0,
    };
    // Summed as a file's [a, b, c] is, so that it is exactly the time of a note on that line.
    let division = f64::from(division);
    chart
        .tempo
        .seconds(line.div_euclid(division) + line.rem_euclid(division) / division)
}

/// The first of the next items, which are sorted by their times.
pub fn neighbour<T>(
    items: &[T],
    time_of: impl Fn(&T) -> f64,
    time: f64,
    direction: Direction,
) -> Option<&T> {
    let before = |time: f64| items.partition_point(|item| time_of(item) < time);
    match direction {
        Direction::Forward => items.get(before(time + SAME_MOMENT)),
        Direction::Back => items.get(before(time_of(items[..before(time - SAME_MOMENT)].last()?))),
    }
}

/// The next of some sorted values, or the last one that way.
pub fn step_through(values: &[f64], current: f64, direction: Direction) -> f64 {
    neighbour(values, |value| *value, current, direction)
        .copied()
        .unwrap_or(current)
}
