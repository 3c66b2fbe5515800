//! Moments as users type and read them: `83.5`, `1:23.5`, `b128:1/4` and `c500`.

use std::str::FromStr;

use crate::chart::Chart;
use crate::report::limits;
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
    Some(Moment::Time(MusicTime(sign * seconds)))
}

/// `1:23.500`
pub fn clock(time: MusicTime) -> String {
    let seconds = time.seconds();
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

/// `100:13/36`, in lowest terms, if the beat is a fraction that a file could hold.
pub fn exact_beat(beat: f64) -> Option<String> {
    /// Almost any number is close to a fraction with a larger denominator.
    const MAX_DENOMINATOR: f64 = 20_000.0;
    /// Converters write up to six decimal places as a fraction. These divisors of a million are the
    /// larger denominators that this gives.
    const DECIMAL_DENOMINATORS: [f64; 11] = [
        25e3, 31_250.0, 40e3, 50e3, 62_500.0, 100e3, 125e3, 200e3, 250e3, 500e3, 1e6,
    ];
    let fits = |parts: f64| ((beat * parts).round() / parts - beat).abs() <= round_trip_error(beat);
    // A small denominator that fits is that of one of the continued fraction's convergents.
    let mut previous = 0.0;
    let mut parts = 1.0;
    let mut rest = beat - beat.floor();
    while parts <= MAX_DENOMINATOR {
        if fits(parts) {
            return Some(fraction(beat, parts));
        }
        let inverse = rest.recip();
        let next = inverse.floor() * parts + previous;
        previous = parts;
        parts = next;
        rest = inverse.fract();
    }
    let parts = DECIMAL_DENOMINATORS
        .into_iter()
        .find(|&parts| fits(parts))?;
    Some(fraction(beat, parts))
}

/// `100.361`, if the beat has at most six decimal places.
pub fn exact_decimal_beat(beat: f64) -> Option<String> {
    let rounded = (beat * 1e6).round() / 1e6 + 0.0;
    ((rounded - beat).abs() <= round_trip_error(beat)).then(|| rounded.to_string())
}

/// `128:1/4`, as RPE shows beats: on its usual grids if the beat lies on one, else the 1/32 at or
/// before it. This keeps the readout of a moving playhead steady.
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
    fraction(beat, parts)
}

/// The nearest beat on a grid with that many `parts` to a beat.
fn fraction(beat: f64, parts: f64) -> String {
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
        assert_eq!("83.5".parse(), Ok(Moment::Time(MusicTime(83.5))));
        assert_eq!("1:23.5".parse(), Ok(Moment::Time(MusicTime(83.5))));
        assert_eq!("1：23.5".parse(), Ok(Moment::Time(MusicTime(83.5))));
        assert_eq!("-0:01.5".parse(), Ok(Moment::Time(MusicTime(-1.5))));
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
            let changes = (0..4).map(|n| crate::chart::TempoChange {
                beat: f64::from(n) * 150.5,
                bpm: 40.0 + random.f64() * 900.0,
            });
            let tempo = crate::chart::Tempo::new(changes.collect()).unwrap();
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
