//! Moments as users type and read them: `83.5`, `1:23.5`, `b128`, `128:1/4` and `c500`.

use std::str::FromStr;

use crate::chart::Chart;
use crate::report::{limits, without_negative_zero};
use crate::time::{ChartTime, MusicTime};
use crate::{Message, Result, msg};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moment {
    Time(MusicTime),
    Beat(f64),
    Combo(usize),
}

impl Moment {
    pub fn music_time(self, chart: &Chart) -> Result<MusicTime> {
        match self {
            Self::Time(time) => Ok(time),
            _ => Ok(chart.offset.music_time(self.chart_time(chart)?)),
        }
    }

    /// A beat or a combo gives exactly its notes' time, which a trip through music time would not.
    pub fn chart_time(self, chart: &Chart) -> Result<ChartTime> {
        match self {
            Self::Time(time) => Ok(chart.offset.chart_time(time)),
            Self::Beat(beat) => Ok(ChartTime(chart.tempo.seconds(beat))),
            Self::Combo(0) => Ok(chart.offset.music_start()),
            Self::Combo(combo) => match chart.hits.time_of_combo(combo) {
                Some(seconds) => Ok(ChartTime(seconds)),
                None => Err(msg!(
                    "combo-too-high",
                    combo = combo,
                    full = chart.hits.full_combo()
                )),
            },
        }
    }
}

impl FromStr for Moment {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self> {
        // A Chinese input method types a full-width colon and slash.
        let normalised = text.trim().replace('：', ":").replace('／', "/");
        let normalised = normalised.to_ascii_lowercase();
        parse(&normalised).ok_or_else(|| msg!("bad-time", text = text))
    }
}

fn parse(text: &str) -> Option<Moment> {
    if let Some(combo) = text.strip_prefix('c') {
        return Some(Moment::Combo(combo.parse().ok()?));
    }
    if let Some(beat) = text.strip_prefix('b') {
        return Some(Moment::Beat(parse_beat(beat)?));
    }
    // Only a beat has a fraction, so RPE's own spelling needs no letter.
    if text.contains('/') {
        return Some(Moment::Beat(parse_beat(text)?));
    }
    let seconds = match text.strip_prefix('-') {
        Some(digits) => -parse_clock(digits)?,
        None => parse_clock(text)?,
    };
    Some(Moment::Time(MusicTime(seconds)))
}

/// Reads `128` or `128:1/4`.
fn parse_beat(text: &str) -> Option<f64> {
    let (whole, fraction) = text.split_once(':').unwrap_or((text, "0/1"));
    let (numerator, denominator) = fraction.split_once('/')?;
    let denominator = parse_unsigned(denominator)?;
    if denominator < 1.0 {
        return None;
    }
    Some(parse_signed(whole)? + parse_unsigned(numerator)? / denominator)
}

/// Reads seconds, with minutes and hours before them if there are any.
fn parse_clock(text: &str) -> Option<f64> {
    let mut seconds = 0.0;
    for part in text.splitn(3, ':') {
        seconds = seconds * 60.0 + parse_unsigned(part)?;
    }
    Some(seconds)
}

fn parse_signed(text: &str) -> Option<f64> {
    let number: f64 = text.parse().ok()?;
    if number.abs() <= limits::MAGNITUDE {
        Some(number)
    } else {
        None
    }
}

fn parse_unsigned(text: &str) -> Option<f64> {
    if text.starts_with('-') {
        return None;
    }
    parse_signed(text)
}

/// Writes a time as `1:23.500`.
pub fn clock(time: MusicTime) -> String {
    let total_ms = (time.seconds().abs() * 1e3).round() as u64;
    let is_negative = time.seconds() < 0.0 && total_ms > 0;
    let sign = if is_negative { "-" } else { "" };
    let minutes = total_ms / 60_000;
    let seconds = total_ms / 1000 % 60;
    let milliseconds = total_ms % 1000;
    format!("{sign}{minutes}:{seconds:02}.{milliseconds:03}")
}

/// Like [`clock`], but never later than `time`, since rounding up could
/// step past a note's last instant.
pub fn clock_not_after(time: MusicTime) -> String {
    let seconds = time.seconds();
    let nearest = (seconds * 1e3).round() / 1e3;
    if (nearest - seconds).abs() < 1e-9 {
        clock(MusicTime(nearest))
    } else {
        clock(MusicTime((seconds * 1e3).floor() / 1e3))
    }
}

/// How far a beat can be from the file's own after its trip to seconds and back.
fn round_trip_error(beat: f64) -> f64 {
    2e-11 + beat.abs() * 4e-15
}

/// Writes a beat as `100:13/36`, in lowest terms, if it is a fraction that a file could hold.
pub fn exact_beat(beat: f64) -> Option<String> {
    /// Almost any number is close to a fraction with a larger denominator.
    const MAX_DENOMINATOR: f64 = 20_000.0;
    /// Converters write up to six decimal places as a fraction. These divisors of a million are the
    /// larger denominators that this gives.
    const DECIMAL_DENOMINATORS: [f64; 11] = [
        25e3, 31_250.0, 40e3, 50e3, 62_500.0, 100e3, 125e3, 200e3, 250e3, 500e3, 1e6,
    ];
    let fits = |denominator: f64| distance_to_grid(beat, denominator) <= round_trip_error(beat);
    // A small denominator that fits is that of one of the continued fraction's convergents.
    let mut previous_denominator = 0.0;
    let mut denominator = 1.0;
    let mut remainder = beat - beat.floor();
    while denominator <= MAX_DENOMINATOR {
        if fits(denominator) {
            return Some(fraction(beat, denominator));
        }
        let inverse = remainder.recip();
        let next_denominator = inverse.floor() * denominator + previous_denominator;
        previous_denominator = denominator;
        denominator = next_denominator;
        remainder = inverse.fract();
    }
    for denominator in DECIMAL_DENOMINATORS {
        if fits(denominator) {
            return Some(fraction(beat, denominator));
        }
    }
    None
}

/// Writes a beat as `100.361`, if it has at most six decimal places.
pub fn exact_decimal_beat(beat: f64) -> Option<String> {
    let rounded = (beat * 1e6).round() / 1e6;
    if (rounded - beat).abs() <= round_trip_error(beat) {
        Some(without_negative_zero(rounded).to_string())
    } else {
        None
    }
}

/// Writes a beat as RPE shows it, such as `128:1/4`. A beat that is on none of RPE's usual grids is
/// rounded down to a 1/32, which keeps the readout of a moving playhead steady.
pub fn beat(beat: f64) -> String {
    if !beat.is_finite() {
        return beat.to_string();
    }
    if let Some(denominator) = usual_grid(beat) {
        return fraction(beat, denominator);
    }
    let rounded = (beat * 32.0).floor() / 32.0;
    fraction(rounded, usual_grid(rounded).unwrap_or(32.0))
}

/// The denominator of the coarsest of RPE's usual grids that the beat lies on.
fn usual_grid(beat: f64) -> Option<f64> {
    const DENOMINATORS: [f64; 14] = [
        1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 12.0, 16.0, 24.0, 32.0, 48.0, 64.0,
    ];
    const TOLERANCE_BEATS: f64 = 2e-4;
    DENOMINATORS
        .into_iter()
        .find(|&denominator| distance_to_grid(beat, denominator) < TOLERANCE_BEATS)
}

/// How far the beat is from the nearest fraction with that denominator.
fn distance_to_grid(beat: f64, denominator: f64) -> f64 {
    ((beat * denominator).round() / denominator - beat).abs()
}

/// Writes the fraction with that denominator that is nearest to the beat.
fn fraction(beat: f64, denominator: f64) -> String {
    let steps = (beat * denominator).round();
    let whole = without_negative_zero(steps.div_euclid(denominator));
    let numerator = without_negative_zero(steps.rem_euclid(denominator));
    format!("{whole}:{numerator}/{denominator}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chart::{Tempo, TempoChange};

    #[test]
    fn every_spelling_of_a_moment_parses() {
        assert_eq!("83.5".parse(), Ok(Moment::Time(MusicTime(83.5))));
        assert_eq!("1:23.5".parse(), Ok(Moment::Time(MusicTime(83.5))));
        assert_eq!("1：23.5".parse(), Ok(Moment::Time(MusicTime(83.5))));
        assert_eq!("-0:01.5".parse(), Ok(Moment::Time(MusicTime(-1.5))));
        assert_eq!("b128".parse(), Ok(Moment::Beat(128.0)));
        assert_eq!("B128:1/4".parse(), Ok(Moment::Beat(128.25)));
        assert_eq!("128:1/4".parse(), Ok(Moment::Beat(128.25)));
        assert_eq!("128：1／4".parse(), Ok(Moment::Beat(128.25)));
        assert_eq!("-1:3/4".parse(), Ok(Moment::Beat(-0.25)));
        assert_eq!("c500".parse(), Ok(Moment::Combo(500)));
    }

    #[test]
    fn nonsense_is_refused() {
        for text in [
            "", "nan", "inf", "1e400", "1:-2", "b1:1/0", "b1:2", "c-1", "c1.5", "1:2:3:4", "soon",
            "1/4", "1:1/0", "1:2:3/4",
        ] {
            assert!(text.parse::<Moment>().is_err(), "{text}");
        }
    }

    #[test]
    fn times_and_beats_print_as_in_rpe() {
        assert_eq!(clock(MusicTime(83.5)), "1:23.500");
        assert_eq!(clock(MusicTime(59.9996)), "1:00.000");
        assert_eq!(clock(MusicTime(-0.25)), "-0:00.250");
        assert_eq!(clock_not_after(MusicTime(2.0 / 3.0)), "0:00.666");
        assert_eq!(clock_not_after(MusicTime(0.1 + 0.7)), "0:00.800");
        assert_eq!(beat(128.25), "128:1/4");
        assert_eq!(beat(2.0 - 1e-9), "2:0/1");
        assert_eq!(beat(-0.25), "-1:3/4");
        assert_eq!(beat(1.11), "1:3/32");
    }

    #[test]
    fn a_beat_survives_its_trip_through_seconds() {
        let mut random = fastrand::Rng::with_seed(11);
        for _ in 0..20_000 {
            let changes = (0..4).map(|index| TempoChange {
                beat: f64::from(index) * 150.5,
                bpm: 40.0 + random.f64() * 900.0,
            });
            let tempo = Tempo::new(changes.collect()).unwrap();
            let factor = 0.25 + random.f64() * 3.0;
            let whole = random.i32(-8..2000);
            let (part, parts) = match random.u32(0..4) {
                0 => (0, 1),
                1 => (random.u32(0..100_000) * 10 + 3, 1_000_000),
                2 => (random.u32(1..19_997), 19_997),
                _ => {
                    let parts = random.u32(2..200);
                    (parts - 1, parts)
                }
            };
            let written = f64::from(whole) + f64::from(part) / f64::from(parts);
            let back = tempo.beat(tempo.seconds(written) * factor / factor);
            assert_eq!(exact_beat(back), Some(format!("{whole}:{part}/{parts}")));
        }
    }

    #[test]
    fn a_computed_beat_is_not_passed_off_as_exact() {
        for beat in [std::f64::consts::E, f64::NAN, f64::INFINITY] {
            assert_eq!(exact_beat(beat), None);
            assert_eq!(exact_decimal_beat(beat), None);
        }
        assert_eq!(exact_decimal_beat(0.1 + 0.2).as_deref(), Some("0.3"));
    }
}
