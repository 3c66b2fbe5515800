//! Video backgrounds, through the real ffmpeg.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use glam::UVec2;
use phiscope::draw::{Camera, DrawOptions};
use phiscope::gpu::{Gpu, Offscreen, TEXTURE_FORMAT};
use phiscope::media::ffmpeg::Version;
use phiscope::media::{Clip, FrameLookup, MediaError, VideoPlayer};
use phiscope::package::{Cache, Loaded, Package, Source};
use phiscope::render::{Renderer, StageView, Target, VideoWait, stage_of};
use phiscope::scene::Frame;
use serde_json::json;

use crate::common::media::ffmpeg;
use crate::common::*;
use crate::pictures::{EMPTY_STAGE, assert_color, draw};

const ONE_VIDEO: &[u8] = br#"{"videos": [{"path": "v.mp4"}]}"#;
const LONG_WAIT: Duration = Duration::from_secs(90);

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

fn clip_of(bytes: &[u8]) -> Arc<Clip> {
    Arc::new(Clip::from_bytes(bytes, Version::installed().unwrap()).unwrap())
}

/// The red of the first pixel.
#[track_caller]
fn shade_at(player: &VideoPlayer, seconds: f64) -> u8 {
    match player.frame_at(seconds, LONG_WAIT) {
        FrameLookup::Ready(frame) => frame.rgba[0],
        other => panic!("{other:?} at {seconds} s"),
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs ffmpeg.exe")]
fn any_seek_gives_the_right_frame_and_need_not_wait() {
    let player = VideoPlayer::new(clip_of(&counting_video()));
    let at_once = player.frame_at(2.0, Duration::ZERO);
    assert!(matches!(at_once, FrameLookup::Pending { nearest: None }));
    for number in [20, 21, 25, 3, 39, 0, 16, 14] {
        let shade = shade_at(&player, f64::from(number) / 10.0 + 0.07);
        assert_near(shade, f64::from(6 * number), 2.0);
    }
    assert!(matches!(
        player.frame_at(4.05, LONG_WAIT),
        FrameLookup::OutOfRange
    ));
    assert_near(shade_at(&player, 3.95), 234.0, 2.0);
}

/// Encodes 60 frames at 30 a second, with B-frames and a keyframe every 12. Frame n is a grey of
/// 4n. `options` end with the file's name.
fn numbered_video(options: &str) -> Arc<Clip> {
    let frames: Vec<u8> = (0..60).flat_map(|frame| [4 * frame; 32 * 32 * 3]).collect();
    let folder = folder_of(&[("raw", &frames)]);
    let input = "-f rawvideo -pix_fmt rgb24 -s 32x32 -r 30 -i raw";
    let codec = "-pix_fmt yuv420p -g 12 -bf 2 -b_strategy 0 -sc_threshold 0 -qmin 1 -qmax 1";
    ffmpeg(folder.path(), &format!("{input} {codec} {options}"));
    let name = options.rsplit(' ').next().unwrap();
    clip_of(&std::fs::read(folder.path().join(name)).unwrap())
}

/// Plays the whole clip, and then seeks to some of its frames. Returns the number of the frame that
/// is shown at each thirtieth of a second.
fn play_and_seek(clip: &Arc<Clip>, name: &str) -> Vec<usize> {
    let number_at = |player: &VideoPlayer, step: usize| {
        (usize::from(shade_at(player, step as f64 / 30.0)) + 2) / 4
    };
    let steps = (clip.seconds * 30.0).round() as usize;
    let player = VideoPlayer::new(clip.clone());
    let played: Vec<usize> = (0..steps).map(|step| number_at(&player, step)).collect();
    let mut random = fastrand::Rng::with_seed(11);
    for step in [steps - 1, steps / 2, 24, 23, random.usize(..steps)] {
        let sought = number_at(&VideoPlayer::new(clip.clone()), step);
        assert_eq!(sought, played[step], "step {step} of {name}");
    }
    played
}

#[test]
#[cfg_attr(windows, ignore = "needs ffmpeg.exe")]
fn a_seek_shows_the_frame_that_playing_shows_in_every_container() {
    for options in [
        "v.mp4",
        "-x264-params open-gop=1 v.mkv",
        "v.ts",
        "-c:v libx264 v.ts",
        "v.avi",
        "-c:v libx264 v.avi",
        "-c:v libx264 v.flv",
        "-c:v mpeg2video v.mpg",
        "-output_ts_offset 7.3 v.mp4",
        "-output_ts_offset 7.3 v.mkv",
        "-c:v libx264 -output_ts_offset 5000 v.ts",
    ] {
        let played = play_and_seek(&numbered_video(options), options);
        assert_eq!(played, Vec::from_iter(0..60), "{options}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs ffmpeg.exe")]
fn a_frame_of_a_variable_rate_stays_until_the_next() {
    let keep_times = match Version::installed().unwrap() {
        Version::Before6 => "-vsync passthrough",
        Version::From6 => "-fps_mode passthrough",
    };
    // Frame 29 lasts three seconds longer than the others.
    let pause = "-vf setpts=PTS+90*gte(N\\,30)";
    let expected: Vec<usize> = (0..30).chain([29; 90]).chain(30..60).collect();
    for name in ["v.mp4", "v.mkv", "v.ts", "v.flv", "v.avi"] {
        let clip = numbered_video(&format!("{pause} {keep_times} -c:v libx264 {name}"));
        let played = play_and_seek(&clip, name);
        // AVI does not record when reordered frames are shown, so its pause comes a little early.
        if name != "v.avi" {
            assert_eq!(played, expected, "{name}");
        }
    }
}

fn folder_with_video(video: &[u8]) -> tempfile::TempDir {
    folder_of(&[
        ("a.json", rpe([]).to_string().as_bytes()),
        ("extra.json", ONE_VIDEO),
        ("v.mp4", video),
    ])
}

fn open(path: &Path) -> Arc<Package> {
    let source = Source {
        path: Some(path.to_owned()),
        chart: None,
    };
    Arc::new(Package::open(&source).unwrap())
}

#[test]
#[cfg_attr(windows, ignore = "needs ffmpeg.exe")]
fn a_video_on_disk_is_loaded_again_only_when_it_changes() {
    let folder = folder_with_video(&counting_video());
    let cache = Cache::default();
    let load = || {
        assets_of(&open(folder.path()), &cache).clips[0]
            .clone()
            .unwrap()
    };
    let first = load();
    assert!(Arc::ptr_eq(&first, &load()));

    ffmpeg(folder.path(), "-i v.mp4 -vf negate -crf 1 new.mp4");
    std::fs::rename(folder.path().join("new.mp4"), folder.path().join("v.mp4")).unwrap();
    assert_near(shade_at(&VideoPlayer::new(load()), 0.0), 255.0, 2.0);
    let stale = VideoPlayer::new(first).frame_at(0.0, LONG_WAIT);
    assert!(matches!(
        stale,
        FrameLookup::Failed(MediaError::VideoChanged)
    ));
}

#[test]
#[cfg(unix)]
fn only_a_video_in_a_zip_needs_the_temporary_folder_and_it_leaves_nothing_there() {
    let video = counting_video();
    let folder = folder_with_video(&video);
    let chart = rpe([]).to_string();
    let zip = media::zip(&[
        ("a.json", chart.as_bytes()),
        ("extra.json", ONE_VIDEO),
        ("v.mp4", &video),
    ]);
    std::fs::write(folder.path().join("a.zip"), zip).unwrap();
    let temporary = folder.path().join("temporary");
    let frame = |chart: &str| {
        let mut command = phiscope(folder.path());
        command.args([
            "frame", chart, "--at", "3", "-o", "f.png", "--size", "30x20",
        ]);
        let output = command.env("TMPDIR", &temporary).output().unwrap();
        Ran::from(output).assert_success().err
    };
    assert!(!frame("a.json").contains("v.mp4"));
    assert!(frame("a.zip").contains("cannot be unpacked into the temporary folder"));
    std::fs::create_dir(&temporary).unwrap();
    assert!(!frame("a.zip").contains("v.mp4"));
    assert!(names_in(&temporary).is_empty());
}

#[test]
#[cfg_attr(windows, ignore = "needs ffmpeg.exe")]
fn a_picture_is_not_captured_without_its_video_frame() {
    let folder = folder_with_video(&counting_video());
    let package = open(folder.path());
    let size = UVec2::new(30, 20);
    let options = DrawOptions::default();
    let stage = stage_of(&package, Camera::filling(size, 1.5), &options);
    let capture = |view: &mut StageView, time: f64| match view.capture(&stage, time.into(), size) {
        Ok(_) => Ok(()),
        Err(error) => Err(error.id()),
    };
    let gpu = Gpu::headless().unwrap();
    let view = &mut StageView::new(Renderer::new(&gpu, TEXTURE_FORMAT));
    assert_eq!(capture(view, 3.0), Err("video-not-ready"));

    view.load(&Loaded::whole(package.clone()));
    let offscreen = Offscreen::new(&gpu, size, TEXTURE_FORMAT).unwrap();
    let mut frame = Frame::default();
    view.evaluate(&stage, 3.0.into(), &mut frame);
    let drawn = view.draw(
        &stage,
        &frame,
        Target::cleared(&offscreen.view),
        VideoWait::Never,
    );
    assert!(drawn.is_provisional);
    let refusal = view.check_videos(&stage, &frame).unwrap_err();
    assert_eq!(refusal.id(), "video-not-ready");
    assert_eq!(capture(view, 3.0), Ok(()));

    std::fs::remove_file(folder.path().join("v.mp4")).unwrap();
    assert_eq!(capture(view, 1.0), Err("video-failed"));
    // The window is told once, and every later picture is still refused.
    assert!(view.take_video_failure().is_some());
    assert_eq!(capture(view, 1.0), Err("video-failed"));
    assert!(view.take_video_failure().is_none());
}

#[test]
#[cfg_attr(windows, ignore = "needs ffmpeg.exe")]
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
    for time in [0.9, 5.1] {
        assert_color(&draw(&package, time), (0.0, 0.0), EMPTY_STAGE);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs ffmpeg.exe")]
fn a_playlist_is_not_a_video() {
    let folder = folder_of(&[("secret.mp4", &counting_video())]);
    let secret = folder.path().join("secret.mp4");
    let playlists = [
        "ffconcat version 1.0\nfile secret.mp4\n".to_owned(),
        format!("ffconcat version 1.0\nfile '{}'\n", secret.display()),
        format!(
            "#EXTM3U\n#EXT-X-TARGETDURATION:4\n#EXTINF:4,\nfile:{}\n#EXT-X-ENDLIST\n",
            secret.display()
        ),
    ];
    std::fs::write(folder.path().join("a.json"), rpe([]).to_string()).unwrap();
    std::fs::write(folder.path().join("extra.json"), ONE_VIDEO).unwrap();
    for playlist in playlists {
        std::fs::write(folder.path().join("v.mp4"), &playlist).unwrap();
        let files = [("extra.json", ONE_VIDEO), ("v.mp4", playlist.as_bytes())];
        for package in [open(folder.path()), package(&rpe([]), &files)] {
            let findings = media_findings(&package);
            assert!(
                findings
                    .iter()
                    .any(|finding| finding.message.id() == "video-skipped")
            );
        }
    }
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
#[cfg_attr(windows, ignore = "needs ffmpeg.exe")]
fn videos_that_are_over_do_not_crowd_out_one_that_plays() {
    let starting_at = |beat: i32| json!({"path": "v.mp4", "time": [beat, 0, 1]});
    let mut videos = vec![starting_at(0)];
    videos.extend(vec![starting_at(-9); 9]);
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
