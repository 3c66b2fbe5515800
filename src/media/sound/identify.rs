//! Tells sound files by their content, and names the kinds that cannot be decoded.

use symphonia::core::codecs::audio::{AudioCodecId, well_known as codecs};

use super::mp4_boxes::{children, find};

fn has_mark(bytes: &[u8], offset: usize, mark: &[u8]) -> bool {
    bytes.get(offset..offset + mark.len()) == Some(mark)
}

/// Whether a file that starts with these bytes may be taken for a song.
pub fn is_sound(beginning: &[u8]) -> bool {
    // 0xff 0xfe is left out: it is UTF-16's byte order mark, and in MPEG only the unused Layer I.
    let is_mpeg_frame = matches!(beginning, [0xff, 0xe0..=0xfd, ..]);
    is_mpeg_frame
        || has_mark(beginning, 0, b"ID3")
        || has_mark(beginning, 0, b"OggS")
        || has_mark(beginning, 0, b"fLaC")
        || has_mark(beginning, 8, b"WAVE")
        || is_mp4_audio(beginning)
}

/// Whether a file that starts with these bytes is an MP4, whatever it holds.
pub fn is_mp4(beginning: &[u8]) -> bool {
    has_mark(beginning, 4, b"ftyp")
}

/// Whether a file is an MP4 of any brand, unless its `beginning` shows a video or a picture.
fn is_mp4_audio(beginning: &[u8]) -> bool {
    const AUDIO_BRANDS: [&[u8; 4]; 3] = [b"M4A ", b"M4B ", b"F4A "];
    const VISUAL_BRANDS: [&[u8; 4]; 10] = [
        b"avc1", b"av01", b"hvc1", b"M4V ", b"avif", b"avis", b"heic", b"mif1", b"msf1", b"crx ",
    ];
    if !is_mp4(beginning) {
        return false;
    }
    let Some(file_type) = find(beginning, &[b"ftyp"]) else {
        return false;
    };
    let (brands, _) = file_type.as_chunks::<4>();

    let movie = find(beginning, &[b"moov"]).unwrap_or_default();
    for track in children(movie, b"trak") {
        let handler = find(track, &[b"mdia", b"hdlr"]).unwrap_or_default();
        if handler.get(8..12) == Some(b"vide") {
            return false;
        }
    }
    if brands
        .first()
        .is_some_and(|main| AUDIO_BRANDS.contains(&main))
    {
        return true;
    }
    // The list of tracks is often at the file's end, and then only these hints are left.
    let has_visual_brand = brands.iter().any(|brand| VISUAL_BRANDS.contains(&brand));
    !has_visual_brand && !find(beginning, &[b"mdat"]).is_some_and(looks_like_video)
}

fn looks_like_video(samples: &[u8]) -> bool {
    /// A picture of MPEG-4 Part 2, and the signatures of two encoders. Sound may come before them.
    const MARKS: [&[u8]; 3] = [b"\0\0\x01\xb6", b"x264 - core", b"x265 (build"];
    // H.264 and H.265 open with a small 32-bit length, and VP9 with its sync code.
    matches!(samples, [0, 0..16, ..] | [_, 0x49, 0x83, 0x42, ..])
        || MARKS
            .iter()
            .any(|mark| memchr::memmem::find(samples, mark).is_some())
}

/// The name of a file's format, if it is a known one that symphonia cannot open.
pub fn unsupported_format(bytes: &[u8]) -> Option<&'static str> {
    let name = match bytes {
        [0x30, 0x26, 0xb2, 0x75, 0x8e, 0x66, 0xcf, 0x11, ..] => "WMA",
        [0x1a, 0x45, 0xdf, 0xa3, ..] => "WebM/Matroska",
        [0x0b, 0x77, ..] => "AC-3",
        [0xff, 0xfc | 0xfd, ..] => "MP2",
        _ if bytes.starts_with(b"#!AMR") => "AMR",
        _ if bytes.starts_with(b"caff") => "CAF",
        _ if bytes.starts_with(b"CTENFDAM") => "NCM",
        _ if bytes.starts_with(b"DSD ") => "DSD",
        _ if bytes.starts_with(b"MAC ") => "APE",
        _ if bytes.starts_with(b"MPCK") => "Musepack",
        _ if bytes.starts_with(b"MThd") => "MIDI",
        _ if bytes.starts_with(b"TTA1") => "TTA",
        _ if bytes.starts_with(b"wvpk") => "WavPack",
        _ if has_mark(bytes, 8, b"AIFF") || has_mark(bytes, 8, b"AIFC") => "AIFF",
        _ if has_mark(bytes, 28, b"Speex   ") => "Speex",
        _ => return None,
    };
    Some(name)
}

/// The name to give when symphonia finds this codec in a container but has no decoder for it.
pub fn codec_name(codec: AudioCodecId) -> Option<&'static str> {
    match codec {
        codecs::CODEC_ID_OPUS => Some("Opus"),
        codecs::CODEC_ID_ALAC => Some("ALAC"),
        codecs::CODEC_ID_AC3 => Some("AC-3"),
        codecs::CODEC_ID_EAC3 => Some("E-AC-3"),
        codecs::CODEC_ID_DCA => Some("DTS"),
        // Only the common profile, AAC-LC, is decoded, and in at most two channels.
        codecs::CODEC_ID_AAC => Some("HE-AAC / 5.1 AAC"),
        _ => None,
    }
}
