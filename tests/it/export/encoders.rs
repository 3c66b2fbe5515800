//! Hardware encoders, which a shell script plays.

use std::path::Path;

use crate::common::media::ffmpeg;
use crate::common::*;
use crate::outputs::{chart_folder, export_through};

struct Exported {
    warnings: String,
    /// The arguments of each ffmpeg that was to encode.
    commands: Vec<String>,
}

/// `hardware` is the shell code that runs in place of a hardware encoder. In it, `works` encodes.
fn export_with(folder: &Path, encoder: &str, hardware: &str) -> Exported {
    let script = format!(
        r#"echo "$*" >>commands.txt
        works() {{ real -v error -i pipe:0 -r 20 -f mp4 -y "$out"; }}
        case "$*" in *libx264*) real "$@" ;; *) {hardware} ;; esac"#
    );
    let arguments = format!("-o out.mp4 --quality 21 --encoder {encoder}");
    let ran = export_through(folder, &arguments, &script).assert_success();
    let decoded = ffmpeg(folder, "-i out.mp4 -f rawvideo -pix_fmt gray -");
    assert_eq!(decoded.len(), 20 * 90 * 60);
    let log = std::fs::read_to_string(folder.join("commands.txt")).unwrap();
    std::fs::remove_file(folder.join("commands.txt")).unwrap();
    assert_eq!(names_in(folder), ["a.json", "a.wav", "out.mp4"]);
    Exported {
        warnings: ran.err,
        commands: log.lines().map(str::to_owned).collect(),
    }
}

#[test]
fn an_encoder_that_passes_its_trial_gets_the_same_command_again() {
    let folder = chart_folder();
    for (name, options) in [
        ("nvenc", "h264_nvenc -profile:v high -rc vbr -cq 21 -b:v 0"),
        ("h264_qsv", "h264_qsv -profile:v high -global_quality:v 21"),
        ("AMF", "h264_amf -profile:v high -rc cqp -qp_i 21 -qp_p 21"),
        ("videotoolbox", "h264_videotoolbox -profile:v high -b:v "),
    ] {
        let exported = export_with(folder.path(), name, "works");
        assert_eq!(exported.warnings, "");
        let [trial, export] = &exported.commands[..] else {
            panic!("{:?}", exported.commands);
        };
        assert_eq!(trial, export);
        assert!(export.contains(options), "{export}");
    }
}

#[test]
fn an_encoder_that_fails_writes_nothing_or_hangs_gives_way_to_x264() {
    let folder = chart_folder();
    for (hardware, cause) in [
        ("echo No capable devices >&2; exit 1", "No capable devices"),
        ("cat >/dev/null", "it wrote no frame"),
        ("exec sleep 600", "it took too long"),
    ] {
        let exported = export_with(folder.path(), "nvenc", hardware);
        for words in ["nvenc does not work here, so x264 is used", cause] {
            assert!(exported.warnings.contains(words), "{}", exported.warnings);
        }
        assert_eq!(exported.commands.len(), 2);
        assert!(exported.commands[1].contains("libx264 -preset veryfast -crf 21"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn auto_takes_the_first_encoder_that_works() {
    let folder = chart_folder();
    let only_intel = r#"case "$*" in *h264_qsv*) works ;; *) exit 1 ;; esac"#;
    let exported = export_with(folder.path(), "auto", only_intel);
    assert_eq!(exported.warnings, "");
    assert!(exported.commands.last().unwrap().contains("h264_qsv"));

    let exported = export_with(folder.path(), "auto", "exit 1");
    assert!(exported.warnings.contains("No hardware encoder works"));
    assert!(exported.commands.last().unwrap().contains("libx264"));
}

#[test]
fn another_format_says_that_it_has_no_choice_of_encoders() {
    let folder = chart_folder();
    let script = r#"case "$*" in *nvenc*) exit 1 ;; *) real "$@" ;; esac"#;
    let ran = export_through(folder.path(), "-o out.webm --encoder nvenc", script);
    assert!(ran.assert_success().err.contains("Only an MP4"));
}

#[test]
fn an_ffmpeg_that_was_built_without_vp9_is_named_as_the_cause() {
    use std::os::unix::fs::PermissionsExt;
    let script = br#"#!/bin/sh
        case "$*" in *-encoders) echo " V..... libx264  H.264" ;; *-version) ;; *) exit 1 ;; esac"#;
    let tools = folder_of(&[("ffmpeg", script)]);
    let executable = std::fs::Permissions::from_mode(0o755);
    std::fs::set_permissions(tools.path().join("ffmpeg"), executable).unwrap();
    let folder = chart_folder();
    for (name, words) in [
        ("o.webm", "built without libvpx-vp9"),
        ("o.mp4", "ffmpeg failed"),
    ] {
        let mut command = phiscope(folder.path());
        command.args(["export", "a.json", "--size", "32x32", "-o", name]);
        Ran::from(command.env("PATH", tools.path()).output().unwrap()).assert_refusal(&[words]);
    }
}
