//! Sound files of each kind decode whole and in time.

use std::sync::Arc;

use phiscope::media::{Sound, is_sound, sound_seconds};
use phiscope::report::limits;

use super::clicks;
use crate::common::media::{ffmpeg, replace_bytes, wav};
use crate::common::{assert_near, folder_of};

const OGG: &str = "-c:a libvorbis -f ogg";
const MP3: &str = "-f mp3";
const BARE_MP3: &str = "-write_xing 0 -id3v2_version 0 -f mp3";
const M4A: &str = "-c:a aac -f ipod";
/// The clicks in one second of the source.
const CLICKS: [f64; 2] = [0.25, 0.75];

fn encode_wav(source: &[u8], options: &str) -> Vec<u8> {
    let folder = folder_of(&[("in.wav", source)]);
    ffmpeg(folder.path(), &format!("-i in.wav {options} out"));
    std::fs::read(folder.path().join("out")).unwrap()
}

/// One second with two clicks.
fn encode(options: &str) -> Vec<u8> {
    let sample = |frame: u32| (clicks(f64::from(frame) / 44_100.0 + 0.25) * 20_000.0) as i16;
    encode_wav(&wav(44_100, (0..44_100).map(sample)), options)
}

/// Decodes a file, and checks that measuring it gives the same length.
#[track_caller]
fn decode(bytes: &[u8]) -> Sound {
    let sound = Sound::decode_song(bytes.to_vec()).unwrap();
    assert_eq!(
        sound_seconds(&Arc::new(bytes.to_vec())).unwrap(),
        sound.seconds()
    );
    sound
}

/// The time of each click's peak, in seconds.
fn click_times(sound: &Sound) -> Vec<f64> {
    let level = |index: &usize| sound.frames[*index][0];
    let loud: Vec<usize> = (0..sound.frames.len())
        .filter(|index| level(index) > 4000)
        .collect();
    let mut times = Vec::new();
    for click in loud.chunk_by(|earlier, later| later - earlier < sound.rate as usize / 20) {
        let peak = click.iter().copied().max_by_key(level).unwrap();
        times.push(peak as f64 / f64::from(sound.rate));
    }
    times
}

#[track_caller]
fn assert_sound(bytes: &[u8], seconds: f64, expected_clicks: &[f64]) {
    let sound = decode(bytes);
    let times = click_times(&sound);
    assert_eq!(times.len(), expected_clicks.len(), "{times:?}");
    for (&time, &expected) in times.iter().zip(expected_clicks) {
        assert_near(time, expected, 3e-4);
    }
    assert_near(sound.seconds(), seconds, 2e-3);
}

fn refusal(bytes: Vec<u8>) -> String {
    let message = Sound::decode_song(bytes.clone())
        .map(|sound| sound.seconds())
        .unwrap_err();
    assert_eq!(sound_seconds(&Arc::new(bytes)), Err(message.clone()));
    message.to_string()
}

#[test]
#[cfg_attr(windows, ignore = "needs ffmpeg.exe")]
fn each_container_keeps_its_length_and_its_timing() {
    for options in [
        MP3,
        "-ar 22050 -ac 2 -q:a 2 -f mp3",
        OGG,
        "-c:a flac -f ogg",
        "-f flac",
        "-c:a pcm_f32le -f wav",
        M4A,
        "-ar 96000 -c:a aac -movflags faststart -f mp4",
        "-c:a aac -f mov",
        "-c:a libmp3lame -f mp4",
    ] {
        println!("{options}");
        assert_sound(&encode(options), 1.0, &CLICKS);
    }
    // These only know their length to a whole packet.
    for options in ["-f adts", "-c:a adpcm_ms -f wav", BARE_MP3] {
        assert_near(decode(&encode(options)).seconds(), 1.03, 0.03);
    }
}

fn mp4_box(kind: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [&(body.len() as u32 + 8).to_be_bytes(), kind, body].concat()
}

/// Puts `new` in place of the box at the end of `path`, and resizes the boxes around it.
fn replace_box(parent: &[u8], path: &[&[u8; 4]], new: &[u8]) -> Vec<u8> {
    let mut start = 0;
    loop {
        let size = u32::from_be_bytes(parent[start..start + 4].try_into().unwrap());
        let end = start + size as usize;
        if &parent[start + 4..start + 8] == path[0] {
            let replacement = match &path[1..] {
                [] => new.to_vec(),
                rest => mp4_box(path[0], &replace_box(&parent[start + 8..end], rest, new)),
            };
            return [&parent[..start], &replacement, &parent[end..]].concat();
        }
        start = end;
    }
}

/// Each entry is a duration in milliseconds and a start in frames, which is -1 for silence.
fn with_edit_list(file: &[u8], version: u8, entries: &[[i64; 2]]) -> Vec<u8> {
    let mut list = vec![version, 0, 0, 0];
    list.extend((entries.len() as u32).to_be_bytes());
    for entry in entries {
        for number in entry {
            let unused_bytes = if version == 1 { 0 } else { 4 };
            list.extend(&number.to_be_bytes()[unused_bytes..]);
        }
        list.extend([0, 1, 0, 0]);
    }
    let path = [b"moov", b"trak", b"edts", b"elst"];
    replace_box(file, &path, &mp4_box(b"elst", &list))
}

#[test]
#[cfg_attr(windows, ignore = "needs ffmpeg.exe")]
fn an_edit_list_may_wait_cut_and_repeat() {
    const DELAY: i64 = 1024;
    let file = encode(M4A);
    for version in [0, 1] {
        let edited = |entries: &[[i64; 2]]| with_edit_list(&file, version, entries);
        assert_sound(&edited(&[[300, -1], [1000, DELAY]]), 1.3, &[0.55, 1.05]);
        assert_sound(
            &edited(&[[400, DELAY + 22_050], [500, DELAY]]),
            0.9,
            &[0.25, 0.65],
        );
        assert_sound(&edited(&[[0, DELAY]]), 1.0, &CLICKS);
        assert_sound(&edited(&[[9000, DELAY]]), 1.0, &CLICKS);
        assert!(refusal(edited(&[[i32::MAX.into(), -1]])).contains("3600"));
        refusal(edited(&[[1000, 1 << 30]]));
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs ffmpeg.exe")]
fn itunes_tag_trims_a_file_unless_its_edit_list_does() {
    let text = b" 00000000 00000400 000003BC 000000000000AC44 00000000";
    let tag = [
        mp4_box(b"mean", b"\0\0\0\0com.apple.iTunes"),
        mp4_box(b"name", b"\0\0\0\0iTunSMPB"),
        mp4_box(b"data", &[&b"\0\0\0\x01\0\0\0\0"[..], text].concat()),
    ];
    let list = mp4_box(b"ilst", &mp4_box(b"----", &tag.concat()));
    let meta = mp4_box(b"meta", &[&[0; 4], &list[..]].concat());
    let tagged = replace_box(&encode(M4A), &[b"moov", b"udta", b"meta"], &meta);

    assert_sound(&tagged, 1.0, &CLICKS);
    assert_sound(
        &replace_bytes(tagged.clone(), b"edts", b"free"),
        1.0,
        &CLICKS,
    );
    assert_sound(&with_edit_list(&tagged, 0, &[[1024, 0]]), 1.0, &CLICKS);
}

#[test]
#[cfg_attr(windows, ignore = "needs ffmpeg.exe")]
fn mp4_audio_of_any_brand_is_a_song_and_a_video_is_not() {
    let is_song = |file: &[u8]| is_sound(&file[..file.len().min(2048)]);
    for options in [
        "-f mp4",
        "-ac 2 -brand mp42 -f mp4",
        "-brand 3gp4 -movflags faststart -f mp4",
        "-movflags dash -f mp4",
        "-f mov",
    ] {
        assert!(is_song(&encode(options)), "{options}");
    }
    let video = "-f lavfi -i testsrc=size=64x64:duration=1";
    for options in [
        "-c:v libx264 -f mp4",
        "-c:v libx264 -f mov",
        "-c:v libx264 -bf 0 -f mov",
        "-c:v mpeg4 -f mp4",
        "-c:v mjpeg -movflags faststart -f mp4",
    ] {
        let file = encode(&format!("{video} {options}"));
        assert!(!is_song(&file), "{options}");
        // A chart can still name a video as its song.
        assert_sound(&file, 1.0, &CLICKS);
    }
    assert!(!is_song(&mp4_box(b"ftyp", b"heic\0\0\0\0mif1heic")));
}

#[test]
#[cfg_attr(windows, ignore = "needs ffmpeg.exe")]
fn a_chained_ogg_plays_every_link() {
    let first = encode(OGG);
    let low = encode(&format!("-ar 22050 -ac 2 {OGG}"));
    let high = encode(&format!("-ar 48000 {OGG}"));
    // A file joined to itself has the same serial number twice.
    assert_sound(&first.repeat(2), 2.0, &[0.25, 0.75, 1.25, 1.75]);
    let chain = [&first[..], &low, &high].concat();
    assert_sound(&chain, 3.0, &[0.25, 0.75, 1.25, 1.75, 2.25, 2.75]);
    assert_sound(&[&first, &high[..100]].concat(), 1.0, &CLICKS);
    assert!(refusal(first.repeat(limits::SOUND_PARTS + 1)).contains("256"));
}

#[test]
#[cfg_attr(windows, ignore = "needs ffmpeg.exe")]
fn a_joined_mp3_plays_every_part() {
    // The tag stands for a cover picture, whose bytes can look like packets.
    let mut tag = b"ID3\x03\0\0\0\0\x20\0".to_vec();
    tag.extend(b"\xff\xfb\x90\x00".repeat(1024));
    let first = encode(MP3);
    let bare = encode(BARE_MP3);
    let other_format = encode(&format!("-ar 48000 -ac 2 {MP3}"));
    // The gap at the join stays: the second's 1105 frames of delay replace the first's.
    let join = decode(&bare).seconds();
    for second in [
        first.clone(),
        bare.clone(),
        [tag, bare].concat(),
        other_format,
    ] {
        let times = click_times(&decode(&[&first[..], &second].concat()));
        assert_eq!(times.len(), 4, "{times:?}");
        assert_near(times[1], 0.75, 3e-4);
        assert_near(times[3], join + 0.75, 3e-3);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs ffmpeg.exe")]
fn an_mp3_with_no_header_and_a_varying_bit_rate_plays_to_its_end() {
    // Noise takes many bits and silence few, so the start suggests a much shorter file.
    let mut random = fastrand::Rng::with_seed(1);
    let mut samples: Vec<i16> = (0..44_100).map(|_| random.i16(-9000..9000)).collect();
    samples.resize(4 * 44_100, 0);
    let file = encode_wav(&wav(44_100, samples), &format!("-q:a 0 {BARE_MP3}"));
    assert_near(decode(&file).seconds(), 4.04, 0.02);
}

#[test]
#[cfg_attr(windows, ignore = "needs ffmpeg.exe")]
fn a_codec_that_cannot_be_decoded_is_named() {
    let opus = "-c:a libopus -f ogg";
    for (options, name) in [
        (opus, "Opus"),
        ("-c:a libopus -strict -2 -f mp4", "Opus"),
        ("-c:a libopus -f webm", "WebM"),
        ("-c:a alac -f ipod", "ALAC"),
        ("-c:a ac3 -f mp4", "AC-3"),
        ("-ac 6 -c:a aac -f mp4", "5.1"),
        ("-c:a wmav2 -f asf", "WMA"),
        ("-f mp2", "MP2"),
        ("-f aiff", "AIFF"),
    ] {
        let message = refusal(encode(options));
        assert!(
            message.contains(name) && message.contains("Ogg Vorbis"),
            "{options}: {message}"
        );
    }
    assert!(refusal([encode(OGG), encode(opus)].concat()).contains("Opus"));
}

#[test]
fn a_rate_past_the_limit_is_refused() {
    assert!(refusal(wav(1_000_000_007, [0; 16])).contains("768000"));
}

#[test]
#[cfg_attr(windows, ignore = "needs ffmpeg.exe")]
fn a_damaged_file_that_decodes_has_the_length_that_was_measured() {
    let mut random = fastrand::Rng::with_seed(7);
    for original in [encode(M4A), encode(MP3).repeat(2), encode(OGG).repeat(2)] {
        let mut decoded = 0;
        for _ in 0..60 {
            let mut file = original.clone();
            for _ in 0..3 {
                file[random.usize(..original.len())] = random.u8(..);
            }
            if let Ok(sound) = Sound::decode_song(file.clone()) {
                assert_eq!(sound_seconds(&Arc::new(file)), Ok(sound.seconds()));
                decoded += 1;
            }
        }
        assert!(decoded > 0);
    }
}
