//! Video backgrounds and export, through the real ffmpeg.

use std::sync::Arc;

use phiscope::check::MediaFacts;
use phiscope::media::{Clip, VideoPlayer};
use serde_json::json;

use crate::common::media::{ffmpeg, mean_difference, wav};
use crate::common::*;
use crate::pictures::{EMPTY_STAGE, assert_color, draw};

/// Four seconds at 10 frames a second, square, with its index at the end. Frame n is a grey of 6n.
fn counting_video() -> Vec<u8> {
    let frames: Vec<u8> = (0..40).flat_map(|frame| [6 * frame; 64 * 64 * 3]).collect();
    let folder = folder_of(&[("raw", &frames)]);
    ffmpeg(
        folder.path(),
        "-f rawvideo -pix_fmt rgb24 -s 64x64 -r 10 -i raw -pix_fmt yuv420p -crf 1 -g 15 v.mp4",
    );
    std::fs::read(folder.path().join("v.mp4")).unwrap()
}

#[test]
fn any_seek_gives_the_right_frame_and_need_not_wait() {
    let player = VideoPlayer::new(Arc::new(Clip::probe(counting_video()).unwrap()));
    assert!(
        !player.frame_at(2.0, false).1,
        "nothing can have been decoded yet"
    );
    for number in [20, 21, 25, 3, 39, 0, 16, 14] {
        let frame = player
            .frame_at(f64::from(number) / 10.0 + 0.07, true)
            .0
            .unwrap();
        assert_near(frame.rgba[0], f64::from(6 * number), 2.0);
    }
    assert!(player.frame_at(4.05, true).0.is_none());
    assert!(player.frame_at(3.95, true).0.is_some());
}

#[test]
fn a_video_shows_from_its_time_with_its_fit_and_dim() {
    let extra =
        json!({"videos": [{"path": "-i v.mp4", "time": [1, 0, 1], "scale": "inside", "dim": 0.5}]})
            .to_string();
    let package = package(
        &rpe([]),
        &[
            ("extra.json", extra.as_bytes()),
            ("-i v.mp4", &counting_video()),
        ],
    );
    let picture = draw(&package, 4.0);
    assert_color(&picture, (440.0, 0.0), [90; 3]);
    assert_color(&picture, (460.0, 0.0), EMPTY_STAGE);
    [0.9, 5.1]
        .into_iter()
        .for_each(|time| assert_color(&draw(&package, time), (0.0, 0.0), EMPTY_STAGE));
}

#[test]
fn a_playlist_is_not_a_video() {
    let folder = folder_of(&[("secret.mp4", &counting_video())]);
    let secret = folder.path().join("secret.mp4");
    let playlists = [
        format!("ffconcat version 1.0\nfile '{}'\n", secret.display()),
        format!(
            "#EXTM3U\n#EXT-X-TARGETDURATION:4\n#EXTINF:4,\nfile:{}\n#EXT-X-ENDLIST\n",
            secret.display()
        ),
    ];
    for playlist in playlists {
        let package = package(
            &rpe([]),
            &[
                ("extra.json", br#"{"videos": [{"path": "v.mp4"}]}"#),
                ("v.mp4", playlist.as_bytes()),
            ],
        );
        assert_eq!(
            MediaFacts::gather(&package).findings[0].message.id(),
            "video-skipped"
        );
    }
}

fn chart_folder() -> tempfile::TempDir {
    let chart = rpe([line(
        json!({"speedEvents": steady(5), "moveYEvents": steady(-300)}),
        [tap(1.0), tap_at(1.5, 300.0), hold(9.0, 600.0)],
    )]);
    // One click, 2.1 s into the song.
    let song = wav(
        48_000,
        (0..144_000).map(|frame| {
            if (100_800..100_900).contains(&frame) {
                20_000
            } else {
                0
            }
        }),
    );
    folder_of(&[
        (
            "a.json",
            chart
                .with(json!({"META": {"offset": 200}}))
                .to_string()
                .as_bytes(),
        ),
        ("a.wav", &song),
    ])
}

#[test]
fn an_export_has_frames_pictures_and_sounds_on_time() {
    let folder = chart_folder();
    let folder = folder.path();
    run(
        folder,
        "export a.json --output=-pipe:1.mp4 --from 0.8 --to 2.3 --size 360x240 --fps 20 --xray",
    )
    .assert_success();
    let video = ffmpeg(
        folder,
        "-i file:-pipe:1.mp4 -vf scale=in_color_matrix=bt709 -f rawvideo -pix_fmt rgba -",
    );
    let frames: Vec<&[u8]> = video.chunks(360 * 240 * 4).collect();
    assert_eq!(frames.len(), 30);
    for number in [1, 10, 19] {
        run(
            folder,
            &format!(
                "frame a.json --at {} --size 360x240 --xray -o f.png",
                0.8 + number as f64 / 20.0
            ),
        )
        .assert_success();
        let still = image::open(folder.join("f.png")).unwrap().into_rgba8();
        let [before, same, after] =
            [number - 1, number, number + 1].map(|number| mean_difference(frames[number], &still));
        assert!(
            same < 2.0 && same < before && same < after,
            "frame {number}: {before}, {same}, {after}"
        );
    }
    let sound = ffmpeg(folder, "-i file:-pipe:1.mp4 -f s16le -ac 1 -ar 48000 -");
    let loud: Vec<usize> = sound
        .as_chunks()
        .0
        .iter()
        .enumerate()
        .filter(|(_, bytes)| i16::from_le_bytes(**bytes).abs() > 2500)
        .map(|(at, _)| at)
        .collect();
    let onsets: Vec<f64> = loud
        .chunk_by(|a, b| b - a < 4800)
        .map(|run| run[0] as f64 / 48_000.0 + 0.8)
        .collect();
    assert_eq!(onsets.len(), 3, "{onsets:?}");
    onsets
        .into_iter()
        .zip([1.2, 1.7, 2.1])
        .for_each(|(onset, expected)| assert_near(onset, expected, 0.004));
}

#[test]
fn a_failed_export_leaves_the_old_file_and_nothing_else() {
    let folder = chart_folder();
    std::fs::write(folder.path().join("out.mp4"), "old").unwrap();
    let export = || {
        let mut command = phiscope(folder.path());
        command.args(["export", "a.json", "-o", "out.mp4", "--size", "321x201"]);
        command
    };
    Ran::from(
        export()
            .args(["--to", "1"])
            .env("PATH", "")
            .output()
            .unwrap(),
    )
    .assert_refusal(&["ffmpeg was not found", "winget install"]);
    Ran::from(
        export()
            .args(["--from", "2", "--to", "1"])
            .output()
            .unwrap(),
    )
    .assert_refusal(&["nothing to export"]);
    if cfg!(unix) {
        let running = export()
            .stderr(std::process::Stdio::piped())
            .spawn()
            .unwrap();
        let has_begun = || {
            folder.path().read_dir().unwrap().flatten().any(|file| {
                file.path().extension().is_some_and(|e| e == "part")
                    && file.metadata().unwrap().len() > 0
            })
        };
        wait_until("the export to begin", has_begun);
        assert!(
            std::process::Command::new("sh")
                .args(["-c", &format!("kill -INT {}", running.id())])
                .status()
                .unwrap()
                .success()
        );
        Ran::from(running.wait_with_output().unwrap()).assert_refusal(&["cancelled"]);
    }
    assert_eq!(names_in(folder.path()), ["a.json", "a.wav", "out.mp4"]);
    assert_eq!(
        std::fs::read(folder.path().join("out.mp4")).unwrap(),
        b"old"
    );
    Ran::from(export().args(["--to", "0.1"]).output().unwrap()).assert_success();
    assert_eq!(
        ffmpeg(folder.path(), "-i out.mp4 -f rawvideo -pix_fmt gray -").len(),
        6 * 321 * 201
    );
}

#[test]
fn without_ffmpeg_a_chart_with_a_video_still_draws() {
    let folder = folder_of(&[
        ("a.json", rpe([]).to_string().as_bytes()),
        ("extra.json", br#"{"videos": [{"path": "v.mp4"}]}"#),
        ("v.mp4", b"anything"),
    ]);
    let ran = Ran::from(
        phiscope(folder.path())
            .args(["frame", ".", "--at", "1", "-o", "f.png"])
            .env("PATH", "")
            .output()
            .unwrap(),
    )
    .assert_success();
    assert!(
        ran.err
            .contains("Video v.mp4 is skipped: ffmpeg was not found")
    );
}

#[test]
fn videos_that_are_over_do_not_crowd_out_one_that_plays() {
    let videos: Vec<_> = [0]
        .into_iter()
        .chain([-9; 9])
        .map(|beat| json!({"path": "v.mp4", "time": [beat, 0, 1]}))
        .collect();
    let package = package(
        &rpe([]),
        &[
            (
                "extra.json",
                json!({"videos": videos}).to_string().as_bytes(),
            ),
            ("v.mp4", &counting_video()),
        ],
    );
    assert_color(&draw(&package, 3.95), (0.0, 0.0), [234; 3]);
}
