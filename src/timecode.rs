//! Moments as users type and read them: `83.5`, `1:23.5`, `b128:1/4` and `c500`.

use std::str::FromStr;

use crate::chart::Chart;
use crate::{Message, Result, limits, msg};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moment {
    /// Music time.
    Seconds(f64),
    Beat(f64),
    Combo(usize),
}

impl Moment {
    pub fn music_time(self, chart: &Chart) -> Result<f64> {
        match self {
            Self::Seconds(seconds) => Ok(seconds),
            _ => Ok(self.chart_time(chart)? + chart.offset),
        }
    }

    /// A beat or a combo gives exactly its notes' time, which adding and subtracting the offset would not.
    pub fn chart_time(self, chart: &Chart) -> Result<f64> {
        match self {
            Self::Seconds(seconds) => Ok(seconds - chart.offset),
            Self::Beat(beat) => Ok(chart.tempo.seconds(beat)),
            Self::Combo(0) => Ok(-chart.offset),
            Self::Combo(combo) => {
                let full = chart.hits.full_combo();
                chart
                    .hits
                    .time_of_combo(combo)
                    .ok_or_else(|| msg!("combo-too-high", combo = combo, full = full))
            }
        }
    }
}

impl FromStr for Moment {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self> {
        // A Chinese input method types a full-width colon.
        parse(&text.trim().replace('：', ":").to_ascii_lowercase())
            .ok_or_else(|| msg!("bad-time", text = text))
    }
}

fn parse(text: &str) -> Option<Moment> {
    let number = |text: &str| {
        text.parse()
            .ok()
            .filter(|number: &f64| number.abs() <= limits::MAGNITUDE)
    };
    let unsigned = |text: &str| number(text).filter(|number| number.is_sign_positive());
    if let Some(combo) = text.strip_prefix('c') {
        return combo.parse().ok().map(Moment::Combo);
    }
    if let Some(beat) = text.strip_prefix('b') {
        let (whole, fraction) = beat.split_once(':').unwrap_or((beat, "0/1"));
        let (numerator, denominator) = fraction.split_once('/')?;
        let denominator = unsigned(denominator).filter(|&denominator| denominator >= 1.0)?;
        return Some(Moment::Beat(
            number(whole)? + unsigned(numerator)? / denominator,
        ));
    }
    let (sign, digits) = text
        .strip_prefix('-')
        .map_or((1.0, text), |digits| (-1.0, digits));
    let seconds = digits
        .splitn(3, ':')
        .try_fold(0.0, |sum, part| Some(sum * 60.0 + unsigned(part)?))?;
    Some(Moment::Seconds(sign * seconds))
}

/// `1:23.500`
pub fn clock(seconds: f64) -> String {
    let milliseconds = (seconds.abs() * 1e3).round() as u64;
    let sign = if seconds < 0.0 && milliseconds > 0 {
        "-"
    } else {
        ""
    };
    format!(
        "{sign}{}:{:02}.{:03}",
        milliseconds / 60_000,
        milliseconds / 1000 % 60,
        milliseconds % 1000
    )
}

/// Like [`clock`], but never later than `seconds`: rounding up
/// could step past a note's last instant.
pub fn clock_not_after(seconds: f64) -> String {
    let nearest = (seconds * 1e3).round() / 1e3;
    if (nearest - seconds).abs() < 1e-9 {
        clock(nearest)
    } else {
        clock((seconds * 1e3).floor() / 1e3)
    }
}

/// `128:1/4`, as RPE shows beats: on its usual grids if the beat lies on one, else the 1/32 at or before it.
pub fn beat(beat: f64) -> String {
    const ON_GRID: f64 = 2e-4;
    let on_grid = |parts: &f64| {
        beat.fract() == 0.0 || ((beat * parts).round() / parts - beat).abs() < ON_GRID
    };
    let grids = [
        1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 12.0, 16.0, 24.0, 32.0, 48.0, 64.0,
    ];
    let Some(parts) = grids.into_iter().find(on_grid) else {
        return if beat.is_finite() {
            self::beat((beat * 32.0).floor() / 32.0)
        } else {
            beat.to_string()
        };
    };
    let steps = (beat * parts).round();
    format!(
        "{}:{}/{parts}",
        steps.div_euclid(parts) + 0.0,
        steps.rem_euclid(parts) + 0.0
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_moment_parses() {
        assert_eq!("83.5".parse(), Ok(Moment::Seconds(83.5)));
        assert_eq!("1:23.5".parse(), Ok(Moment::Seconds(83.5)));
        assert_eq!("1：23.5".parse(), Ok(Moment::Seconds(83.5)));
        assert_eq!("-0:01.5".parse(), Ok(Moment::Seconds(-1.5)));
        assert_eq!("b128".parse(), Ok(Moment::Beat(128.0)));
        assert_eq!("B128:1/4".parse(), Ok(Moment::Beat(128.25)));
        assert_eq!("c500".parse(), Ok(Moment::Combo(500)));
    }

    #[test]
    fn nonsense_is_refused() {
        for text in [
            "", "nan", "inf", "1e400", "1:-2", "b1:1/0", "b1:2", "c-1", "c1.5", "1:2:3:4", "soon",
        ] {
            assert!(text.parse::<Moment>().is_err(), "{text}");
        }
    }

    #[test]
    fn times_and_beats_print_as_in_rpe() {
        assert_eq!(clock(83.5), "1:23.500");
        assert_eq!(clock(59.9996), "1:00.000");
        assert_eq!(clock(-0.25), "-0:00.250");
        assert_eq!(clock_not_after(2.0 / 3.0), "0:00.666");
        assert_eq!(clock_not_after(0.1 + 0.7), "0:00.800");
        assert_eq!(beat(128.25), "128:1/4");
        assert_eq!(beat(2.0 - 1e-9), "2:0/1");
        assert_eq!(beat(-0.25), "-1:3/4");
        assert_eq!(beat(1.11), "1:3/32");
    }
}
