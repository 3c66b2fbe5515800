use phiscope::media::spectrogram::{COLUMNS, ROWS, Tile, TileKey, analyse};

use super::*;

fn tile_at(sound: &Sound, seconds: f64, level: u8) -> Tile {
    let keys: Vec<_> = TileKey::covering(Span::new(seconds, seconds + 1e-9), level).collect();
    analyse(sound, &keys).remove(0)
}

fn column_brightness(tile: &Tile, column: usize) -> u32 {
    let points = tile.brightness.iter().skip(column).step_by(COLUMNS);
    points.map(|&point| u32::from(point)).sum()
}

#[test]
fn an_attack_lights_up_where_it_is_at_each_zoom_and_rate() {
    let mut random = fastrand::Rng::with_seed(2);
    for (rate, level) in [(44_100, 0), (48_000, 1), (96_000, 2), (22_050, 3)] {
        let attack = 0.3 + random.f64() * 0.15;
        let noise: Vec<f64> = (0..rate).map(|_| random.f64() - 0.5).collect();
        // A drum over a quiet hiss.
        let sound = song(rate, 1.0, |time| {
            let drum = if time < attack {
                0.0
            } else {
                ((attack - time) / 0.03).exp()
            };
            noise[(time * f64::from(rate)) as usize] * (0.05 + drum)
        });
        let tile = tile_at(&sound, attack, level);
        let span = tile.key.span();
        let column_seconds = span.seconds() / COLUMNS as f64;
        let columns: Vec<u32> = (0..COLUMNS)
            .map(|at| column_brightness(&tile, at))
            .collect();
        let brightest = columns.iter().max().unwrap();
        let edge = columns
            .iter()
            .position(|sum| sum * 4 > brightest * 3)
            .unwrap();
        let seen = span.from + (edge as f64 + 0.5) * column_seconds;
        assert_near(seen, attack, column_seconds.max(0.002));
    }
}

#[test]
fn a_higher_tone_is_higher_up() {
    let row_of = |hertz: f64| {
        let tile = tile_at(
            &song(RATE, 0.3, |time| (time * hertz * TAU).sin() * 0.02),
            0.0,
            0,
        );
        (0..ROWS)
            .max_by_key(|row| tile.brightness[row * COLUMNS + 200])
            .unwrap()
    };
    let rows = [200.0, 1000.0, 8000.0].map(row_of);
    assert!(
        rows[0] > 54 && (38..50).contains(&rows[1]) && rows[2] < 16,
        "{rows:?}"
    );
}

#[test]
fn silence_and_what_lies_past_the_end_are_black_at_any_rate() {
    let is_black = |tile: Tile| tile.brightness.iter().all(|&point| point == 0);
    assert!(is_black(tile_at(&Sound::new(1, Vec::new()), 0.0, 0)));
    assert!(is_black(tile_at(&song(100, 1.0, |_| 0.0), 0.0, 24)));
    assert!(is_black(tile_at(&song(8000, 0.1, |_| 1.0), 3600.0, 0)));
}

#[test]
fn a_view_of_any_length_takes_a_few_tiles() {
    for seconds in [1.0, 8.0, 150.0, 3600.0, 86_400.0] {
        let level = TileKey::level_for(seconds, 2048.0);
        let count = TileKey::covering(Span::new(0.3, 0.3 + seconds), level).count();
        assert!((4..=9).contains(&count), "{seconds}: {count}");
    }
}
