//! What `frame` and `export` write, and what they leave when they fail.

use std::path::Path;

use image::ImageFormat;
use phiscope::output::PendingFile;
use serde_json::json;

use crate::common::media::{ffmpeg, mean_difference, wav};
use crate::common::*;

pub fn chart_folder() -> tempfile::TempDir {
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
#[cfg_attr(windows, ignore = "needs ffmpeg.exe")]
fn a_failed_export_leaves_the_old_file_and_nothing_else() {
    let folder = chart_folder();
    std::fs::write(folder.path().join("out.mp4"), "old").unwrap();
    let export = || {
        let mut command = phiscope(folder.path());
        command.args(["export", "a.json", "-o", "out.mp4", "--size", "320x200"]);
        command
    };
    Ran::from(
        export()
            .args(["--to", "1"])
            .env("PATH", "")
            .output()
            .unwrap(),
    )
    .assert_refusal(&["ffmpeg was not found", "install ffmpeg"]);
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
                file.path()
                    .extension()
                    .is_some_and(|extension| extension == "part")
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
        6 * 320 * 200
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs ffmpeg.exe")]
fn frame_writes_the_format_that_its_extension_names() {
    let chart = rpe([line_with([tap(1.5)])]).to_string();
    let mut png = None;
    for (name, format, tolerance) in [
        ("a.png", ImageFormat::Png, 0.0),
        ("a.PNG", ImageFormat::Png, 0.0),
        ("a.jpg", ImageFormat::Jpeg, 1.5),
        ("a.JPeg", ImageFormat::Jpeg, 1.5),
        ("a.WebP", ImageFormat::WebP, 0.0),
    ] {
        let folder = folder_of(&[("a.json", chart.as_bytes())]);
        let folder = folder.path();
        run(folder, &format!("frame a.json --at 1 --xray -o {name}")).assert_success();
        let bytes = std::fs::read(folder.join(name)).unwrap();
        assert_eq!(image::guess_format(&bytes).unwrap(), format);
        let picture = image::load_from_memory(&bytes).unwrap().into_rgba8();
        let expected = png.get_or_insert_with(|| picture.clone());
        assert!(mean_difference(&picture, expected) <= tolerance, "{name}");
        let by_ffmpeg = ffmpeg(folder, &format!("-i {name} -f rawvideo -pix_fmt rgba -"));
        assert!(mean_difference(&by_ffmpeg, expected) <= tolerance, "{name}");

        assert!(
            bytes.len() > 4096,
            "the tag of a small {name} is found wherever it is"
        );
        let info = run(folder, "info a.json --json").json();
        assert!(info[0]["illustration"].is_null(), "{name}");
    }
}

#[test]
fn another_extension_is_refused_before_the_chart_is_read() {
    let folder = folder_of(&[]);
    for name in ["f.gif", "f", "png", "f.mp4", "f.png.txt"] {
        run(
            folder.path(),
            &format!("frame absent.json --at 1 -o {name}"),
        )
        .assert_refusal(&[name, ".png, .jpg, .jpeg, .webp"]);
    }
    for name in ["f.mkv", "f", "f.mov", "f.png"] {
        run(folder.path(), &format!("export absent.json -o {name}"))
            .assert_refusal(&[name, ".mp4, .webm, .gif"]);
    }
    assert!(names_in(folder.path()).is_empty());
}

/// Returns the error of finishing a file that holds "new", after `obstruct` has run.
fn finish_obstructed(target: &Path, obstruct: impl FnOnce()) -> String {
    let file = PendingFile::new(target).unwrap();
    std::fs::write(file.temporary_path(), "new").unwrap();
    obstruct();
    file.finish().unwrap_err().to_string()
}

#[test]
fn a_file_that_cannot_take_its_name_is_kept_under_another() {
    let folder = folder_of(&[("out-2.mp4", b"old")]);
    let content = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    let target = folder.path().join("out.mp4");
    let error = finish_obstructed(&target, || std::fs::create_dir(&target).unwrap());
    assert!(error.contains("out-3.mp4"), "{error}");
    assert_eq!(content("out-2.mp4"), "old");
    assert_eq!(content("out-3.mp4"), "new");

    let too_long = folder.path().join("n".repeat(300) + ".mp4");
    let error = finish_obstructed(&too_long, || {});
    assert!(error.contains("phiscope.mp4"), "{error}");
    assert_eq!(content("phiscope.mp4"), "new");
    assert_eq!(names_in(folder.path()).len(), 4);
}

/// Exports a second with those further arguments. The ffmpeg that encodes it is the shell code
/// `encoder`, in which `real` is the installed ffmpeg and `$out` is the file that it writes.
#[cfg(unix)]
pub fn export_through(folder: &Path, arguments: &str, encoder: &str) -> Ran {
    use std::os::unix::fs::PermissionsExt;
    let path = std::env::var("PATH").unwrap();
    let script = format!(
        r#"#!/bin/sh
        real() {{ PATH="$REAL_PATH" ffmpeg "$@"; }}
        for out; do :; done
        out=${{out#file:}}
        case $out in
        -encoders) real "$@"; echo h264_nvenc h264_qsv h264_amf ;;
        *.part) {encoder} ;;
        *) real "$@" ;;
        esac
        "#
    );
    let tools = folder_of(&[("ffmpeg", script.as_bytes())]);
    let executable = std::fs::Permissions::from_mode(0o755);
    std::fs::set_permissions(tools.path().join("ffmpeg"), executable).unwrap();
    let mut command = phiscope(folder);
    command.args("export a.json --from 1 --to 2 --size 90x60 --fps 20".split(' '));
    command.args(arguments.split(' '));
    command.env("PATH", format!("{}:{path}", tools.path().display()));
    command.env("REAL_PATH", path).output().unwrap().into()
}

#[test]
#[cfg(unix)]
fn a_video_that_is_not_whole_never_replaces_a_good_one() {
    for name in ["out.mp4", "out.webm", "out.gif"] {
        assert_only_a_whole_video_replaces(name);
    }
}

#[cfg(unix)]
fn assert_only_a_whole_video_replaces(name: &str) {
    const ULIMIT_BLOCK_BYTES: usize = 512;
    let folder = chart_folder();
    let folder = folder.path();
    let arguments = format!("-o {name}");
    export_through(folder, &arguments, r#"real "$@""#).assert_success();
    let good = std::fs::read(folder.join(name)).unwrap();

    let mut encoders = Vec::new();
    for missing in [1, 1000, good.len() / 2] {
        let size = good.len() - missing;
        // With the signal ignored, a write past the limit fails as one to a full disk does.
        let blocks = size / ULIMIT_BLOCK_BYTES;
        encoders.push(format!(r#"trap '' XFSZ; ulimit -f {blocks}; real "$@""#));
        // This ffmpeg loses the end of the file, and says nothing.
        encoders.push(format!(
            r#"real "$@"; dd if=/dev/null of="$out" bs=1 seek={size}"#
        ));
    }
    // This one takes every frame, but writes a playable video of only the first few.
    encoders.push(r#"head -c 100000 | real "$@"; cat >/dev/null"#.to_owned());
    for encoder in encoders {
        let ran = export_through(folder, &arguments, &encoder);
        assert_eq!(ran.status, Some(2), "{name}: {encoder}");
        ran.assert_refusal(&[&format!("cannot write {name}")]);
        assert_eq!(names_in(folder), ["a.json", "a.wav", name]);
        assert!(
            std::fs::read(folder.join(name)).unwrap() == good,
            "{name}: {encoder}"
        );
    }
}

#[test]
fn an_ffmpeg_beside_the_program_is_used() {
    let own = std::path::Path::new(env!("CARGO_BIN_EXE_phiscope"));
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let copy = folder.path().join(own.file_name().unwrap());
    std::fs::hard_link(own, &copy).unwrap();
    let export = || {
        let mut command = std::process::Command::new(&copy);
        command.current_dir(folder.path()).env("PATH", "");
        command.args([
            "--lang", "en", "export", "--to", "0.1", "--size", "32x32", "-o", "a.mp4",
        ]);
        Ran::from(command.arg(example("easings.json")).output().unwrap())
    };
    export().assert_refusal(&["ffmpeg was not found"]);
    // Any program will do to show that it is started: this one writes no video.
    let ffmpeg = copy.with_file_name(format!("ffmpeg{}", std::env::consts::EXE_SUFFIX));
    std::fs::hard_link(own, ffmpeg).unwrap();
    export().assert_refusal(&["ffmpeg left the video incomplete"]);
}
