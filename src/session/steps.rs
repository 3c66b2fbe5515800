//! Where a step through a chart, or through a list of values, lands.

use super::action::Direction;
use crate::chart::Tempo;
use crate::time::ChartTime;

/// Times this close are the same moment, since they are shown and typed in milliseconds.
const SAME_MOMENT_SECONDS: f64 = 1e-3;

/// The next line of a beat grid that has `division` lines in each beat.
pub fn next_grid_line(
    tempo: &Tempo,
    time: ChartTime,
    division: u8,
    direction: Direction,
) -> ChartTime {
    let division = f64::from(division);
    let lines_before = |time: ChartTime| tempo.beat(time.seconds()) * division;
    let line = match direction {
        Direction::Forward => lines_before(time + SAME_MOMENT_SECONDS).floor() + 1.0,
        Direction::Back => lines_before(time - SAME_MOMENT_SECONDS).ceil() - 1.0,
    };
    // This is summed as a file's [a, b, c] is, so that it is exactly the time of a note there.
    let beat = line.div_euclid(division) + line.rem_euclid(division) / division;
    ChartTime(tempo.seconds(beat))
}

/// The beat of the last grid line that is not after `time`.
pub fn grid_line_up_to(tempo: &Tempo, time: ChartTime, division: u8) -> f64 {
    let division = f64::from(division);
    (tempo.beat(time.seconds() + SAME_MOMENT_SECONDS) * division).floor() / division
}

/// The next item in that direction, among items sorted by `key`. Of several with one key, it is
/// the first.
pub fn next_item<T>(
    items: &[T],
    key: impl Fn(&T) -> f64,
    current: f64,
    direction: Direction,
) -> Option<&T> {
    let count_below = |bound: f64| items.partition_point(|item| key(item) < bound);
    match direction {
        Direction::Forward => items.get(count_below(current + SAME_MOMENT_SECONDS)),
        Direction::Back => {
            let previous = items[..count_below(current - SAME_MOMENT_SECONDS)].last()?;
            items.get(count_below(key(previous)))
        }
    }
}

/// The next of some sorted values, or `current` if there is none in that direction.
pub fn next_value(values: &[f64], current: f64, direction: Direction) -> f64 {
    *next_item(values, |value| *value, current, direction).unwrap_or(&current)
}
