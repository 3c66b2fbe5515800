//! Which chart and which song are taken when several files could be meant.

use std::path::Path;

use phiscope::package::{DiskView, Package, PackageError, Source};
use serde_json::json;

use crate::common::media::{dot, silence, zip};
use crate::common::*;

/// The beginning of an MP4 whose list of tracks is at its end, so it may be a song or a video.
const MP4: &[u8] = b"\0\0\0\x10ftypisom\0\0\0\0\0\0\0\x0cmdat\xde\x02\0L";

fn chart(name: &str) -> Vec<u8> {
    let meta = json!({"offset": 0, "name": name});
    rpe([]).with(json!({"META": meta})).to_string().into_bytes()
}

/// The song that is taken for mine.json among those files.
fn song_among(files: &[(&str, &[u8])]) -> Option<String> {
    let chart = chart("mine");
    let files = [&[("mine.json", chart.as_slice())], files].concat();
    Package::in_memory(&files).unwrap().music
}

fn open(folder: &Path, wanted: Option<&str>) -> Result<Package, PackageError> {
    Package::open(&Source {
        path: Some(folder.to_owned()),
        chart: wanted.map(str::to_owned),
    })
}

#[test]
fn an_mp4_is_guessed_to_be_the_song_only_if_no_other_sound_could_be() {
    let wav = silence(1);
    assert_eq!(song_among(&[("a.mp4", MP4)]).unwrap(), "a.mp4");
    assert_eq!(
        song_among(&[("a.mp4", MP4), ("b.wav", &wav)]).unwrap(),
        "b.wav"
    );
    assert_eq!(
        song_among(&[("mine.mp4", MP4), ("mine.wav", &wav)]).unwrap(),
        "mine.wav"
    );
    assert_eq!(
        song_among(&[("a.mp4", MP4), ("b.wav", &wav), ("c.wav", &wav)]),
        None
    );

    let named = [
        ("info.yml", b"music: a.ogg".as_slice()),
        ("a.mp4", MP4),
        ("a.wav", &wav),
    ];
    assert_eq!(song_among(&named).unwrap(), "a.wav");
}

#[test]
fn a_video_background_is_the_song_only_if_the_chart_says_so() {
    let extra = br#"{"bpm": 60, "videos": [{"path": "/MINE.mp4"}]}"#.as_slice();
    let files = [("extra.json", extra), ("mine.mp4", MP4)];
    assert_eq!(song_among(&files), None);
    let with_song = [&files[..], &[("song.m4a", MP4)]].concat();
    assert_eq!(song_among(&with_song).unwrap(), "song.m4a");
    let with_info = [&files[..], &[("info.yml", b"music: mine.mp4")]].concat();
    assert_eq!(song_among(&with_info).unwrap(), "mine.mp4");
}

#[test]
fn an_mp4_that_would_be_the_song_is_noticed_when_it_appears() {
    let folder = folder_of(&[("mine.json", &chart("mine"))]);
    let disk = DiskView::default();
    Package::open_with(&folder.path().into(), &disk).unwrap();
    let song = folder.path().canonicalize().unwrap().join("song.m4a");
    std::fs::write(&song, MP4).unwrap();
    assert!(disk.used.is_affected_by(&song).unwrap());
}

#[test]
fn only_a_picture_can_be_one_of_rpes_blurred_copies() {
    let package = Package::in_memory(&[
        ("Blur_IN.json", &chart("blur")),
        ("Blur_song.wav", &silence(1)),
        ("blur_art.png", &dot()),
    ]);
    let package = package.unwrap();
    assert_eq!(package.music.as_deref(), Some("Blur_song.wav"));
    assert_eq!(package.illustration, None);
}

#[test]
fn a_chart_is_never_taken_from_another_folder_than_the_one_asked_for() {
    let folder = folder_of(&[
        ("song/AT/chart.json", &chart("at")),
        ("song/IN/chart.json", &chart("in")),
    ]);
    for wanted in [
        "IN/chart.json",
        "song/IN/chart.json",
        "./in/chart",
        "x/song/IN/chart.json",
    ] {
        assert_eq!(
            open(folder.path(), Some(wanted)).unwrap().title(),
            "in",
            "{wanted}"
        );
    }
    let error = open(folder.path(), Some("EZ/chart.json")).unwrap_err();
    assert!(matches!(
        error.root_cause(),
        PackageError::WantedChartAbsent { .. }
    ));

    // An editor empties the file before it writes it.
    std::fs::write(folder.path().join("song/IN/chart.json"), "").unwrap();
    assert!(open(folder.path(), Some("IN/chart.json")).is_err());
}

#[test]
fn a_reload_keeps_to_its_chart_when_sibling_folders_come_and_go() {
    let folder = folder_of(&[("IN/chart.json", &chart("in"))]);
    let sibling = folder.path().join("AT");
    let alone = open(folder.path(), None).unwrap();

    std::fs::create_dir(&sibling).unwrap();
    std::fs::write(sibling.join("chart.json"), chart("at")).unwrap();
    let with_sibling = alone.reopen(&DiskView::default()).unwrap();
    assert_eq!(with_sibling.title(), "in");

    std::fs::remove_dir_all(&sibling).unwrap();
    let alone_again = with_sibling.reopen(&DiskView::default()).unwrap();
    assert_eq!(alone_again.title(), "in");

    // Another folder's chart does not take its place while it is being written.
    std::fs::create_dir(&sibling).unwrap();
    std::fs::write(sibling.join("chart.json"), chart("at")).unwrap();
    std::fs::write(folder.path().join("IN/chart.json"), "").unwrap();
    assert!(with_sibling.reopen(&DiskView::default()).is_err());
}

#[test]
fn an_unpacked_skin_does_not_hide_a_zipped_chart() {
    let zipped = zip(&[("a.json", &chart("zipped"))]);
    let folder = folder_of(&[("skin/info.yml", b"name: skin"), ("song.pez", &zipped)]);
    let package = open(folder.path(), None).unwrap();
    assert_eq!(package.title(), "zipped");
}
