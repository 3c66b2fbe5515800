//! Frames, sound, sizes and rates.

use std::path::Path;

use crate::common::media::{ffmpeg, mean_difference};
use crate::common::*;
use crate::outputs::chart_folder;

/// The start of each loud passage, in seconds.
fn onsets(folder: &Path, input: &str) -> Vec<f64> {
    let sound = ffmpeg(folder, &format!("-i {input} -f s16le -ac 1 -ar 48000 -"));
    let mut loud = Vec::new();
    for (number, bytes) in sound.as_chunks().0.iter().enumerate() {
        if i16::from_le_bytes(*bytes).unsigned_abs() > 2500 {
            loud.push(number);
        }
    }
    let passages = loud.chunk_by(|earlier, later| later - earlier < 4800);
    passages.map(|run| run[0] as f64 / 48_000.0).collect()
}

fn position_of(bytes: &[u8], part: &[u8]) -> usize {
    memchr::memmem::find(bytes, part).unwrap()
}

#[test]
#[cfg_attr(windows, ignore = "needs ffmpeg.exe")]
fn each_format_has_its_frames_and_sounds_on_time() {
    let folder = chart_folder();
    let folder = folder.path();
    let look = "--size 360x240 --xray";
    let stills = [1, 10, 19].map(|number| {
        let time = 0.8 + number as f64 / 20.0;
        run(folder, &format!("frame a.json --at {time} {look} -o f.png")).assert_success();
        let still = image::open(folder.join("f.png")).unwrap().into_rgba8();
        (number, still)
    });
    for extension in ["mp4", "webm", "gif"] {
        let name = format!("-pipe:1.{extension}");
        let export = format!("export a.json --output={name} --from 0.8 --to 2.3 --fps 20 {look}");
        let ran = run(folder, &export).assert_success();
        assert_eq!(ran.err, "");
        let input = format!("file:{name}");
        let video = ffmpeg(folder, &format!("-i {input} -f rawvideo -pix_fmt rgba -"));
        let frames: Vec<&[u8]> = video.chunks(360 * 240 * 4).collect();
        assert_eq!(frames.len(), 30, "{name}");
        for (number, still) in &stills {
            let [before, same, after] =
                [number - 1, *number, number + 1].map(|at| mean_difference(frames[at], still));
            assert!(
                same < 2.0 && same < before && same < after,
                "frame {number} of {name}: {before}, {same}, {after}"
            );
        }
        if extension != "gif" {
            let onsets = onsets(folder, &input);
            assert_eq!(onsets.len(), 3, "{name}: {onsets:?}");
            for (onset, expected) in onsets.into_iter().zip([1.2, 1.7, 2.1]) {
                assert_near(onset + 0.8, expected, 0.004);
            }
        }
    }

    // The index comes before the frames, so that a video plays while it downloads.
    let mp4 = std::fs::read(folder.join("-pipe:1.mp4")).unwrap();
    assert!(position_of(&mp4, b"moov") < position_of(&mp4, b"mdat"));
    let webm = std::fs::read(folder.join("-pipe:1.webm")).unwrap();
    let last_cues = memchr::memmem::rfind(&webm, b"\x1C\x53\xBB\x6B").unwrap();
    assert!(last_cues < position_of(&webm, b"\x1F\x43\xB6\x75"));
}

#[test]
#[cfg_attr(windows, ignore = "needs ffmpeg.exe")]
fn every_frame_rate_gives_each_frame_once() {
    let folder = chart_folder();
    for name in ["out.MP4", "out.WebM"] {
        for (rate, frames) in [("1", 2), ("29.97", 60), ("59.5", 119), ("480", 960)] {
            let command = format!("export a.json -o {name} --to 2 --size 30x20 --fps {rate}");
            run(folder.path(), &command).assert_success();
            let decode = format!("-i {name} -f framecrc -map 0:v -c copy -");
            let rows = String::from_utf8(ffmpeg(folder.path(), &decode)).unwrap();
            let packets = rows.lines().filter(|row| !row.starts_with('#'));
            assert_eq!(packets.count(), frames, "{name} at {rate}");
        }
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs ffmpeg.exe")]
fn a_gif_loops_and_keeps_time_with_delays_that_browsers_honour() {
    let folder = chart_folder();
    for (flags, hundredths, warning) in [
        ("", 4, None),
        ("--fps 60 --size 31x21", 2, Some("50 frames")),
        ("--fps 30 --size 31x21", 3, Some("33.33 frames")),
        ("--fps 33.3 --size 31x21", 3, None),
        ("--fps 1 --size 31x21", 100, None),
        // That is more frames than its colours are chosen from.
        ("--fps 50 --size 31x21 --from=-2", 2, None),
    ] {
        let command = format!("export a.json -o out.gif --to 1.2 {flags}");
        let ran = run(folder.path(), &command).assert_success();
        match warning {
            Some(words) => assert!(ran.err.contains(words), "{}", ran.err),
            None => assert_eq!(ran.err, ""),
        }
        let file = std::fs::File::open(folder.path().join("out.gif")).unwrap();
        let mut decoder = gif::Decoder::new(file).unwrap();
        let size = [decoder.width(), decoder.height()];
        assert_eq!(
            size,
            if flags.is_empty() {
                [540, 360]
            } else {
                [31, 21]
            }
        );
        let mut delays = Vec::new();
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            delays.push(frame.delay);
        }
        assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
        let length: u16 = if flags.contains("--from") { 320 } else { 120 };
        let count = usize::from(length.div_ceil(hundredths));
        assert_eq!(delays, vec![hundredths; count], "{flags}");
    }
    // It is not taken for the illustration of the chart beside it.
    let info = run(folder.path(), "info . --json").json();
    assert!(info[0]["illustration"].is_null());
}

#[test]
#[cfg_attr(windows, ignore = "needs ffmpeg.exe")]
fn odd_sides_are_made_even_with_a_warning() {
    let folder = chart_folder();
    for (name, asked, [width, height]) in [("o.mp4", "1x1", [2, 2]), ("o.webm", "33x20", [34, 20])]
    {
        let command = format!("export a.json -o {name} --to 0.1 --size {asked}");
        let ran = run(folder.path(), &command).assert_success();
        assert!(
            ran.err.contains(&format!("{width}x{height}")),
            "{}",
            ran.err
        );
        let decode = format!("-i {name} -frames:v 1 -f rawvideo -pix_fmt gray -");
        assert_eq!(ffmpeg(folder.path(), &decode).len(), width * height);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs ffmpeg.exe")]
fn a_better_quality_makes_a_larger_file() {
    let folder = chart_folder();
    for name in ["o.mp4", "o.webm", "o.gif"] {
        let sizes = ["low", "13"].map(|quality| {
            let flags = "--from 0.8 --to 1.4 --fps 20 --size 300x200 --xray";
            let command = format!("export a.json -o {name} {flags} --quality {quality}");
            run(folder.path(), &command).assert_success();
            folder.path().join(name).metadata().unwrap().len()
        });
        assert!(sizes[0] < sizes[1], "{name}: {sizes:?}");
    }
}

#[test]
fn a_quality_or_an_encoder_that_is_not_known_is_refused_with_the_choices() {
    let folder = folder_of(&[]);
    let export = |flags: &str| {
        run(
            folder.path(),
            &format!("export absent.json -o o.mp4 {flags}"),
        )
    };
    for quality in ["0", "52", "18.5", "fine"] {
        export(&format!("--quality {quality}")).assert_refusal(&["low, medium, high, best"]);
    }
    export("--encoder vaapi").assert_refusal(&["x264, auto, nvenc, qsv, amf, videotoolbox"]);
}
