//! Tells sound files by their content, and names the kinds that cannot be decoded.

use symphonia::core::codecs::audio::{AudioCodecId, well_known as codecs};

use super::mp4;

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
        || mp4::is_audio(beginning)
}

/// The name of a file's format, if it is a known one that symphonia cannot open.
pub fn unsupported_format(bytes: &[u8]) -> Option<&'static str> {
    /// Each row is an offset, the bytes there, and the name.
    const FORMATS: [(usize, &[u8], &str); 17] = [
        (0, b"\x30\x26\xb2\x75\x8e\x66\xcf\x11", "WMA"),
        (0, b"\x1a\x45\xdf\xa3", "WebM/Matroska"),
        (0, b"\x0b\x77", "AC-3"),
        (0, b"\xff\xfc", "MP2"),
        (0, b"\xff\xfd", "MP2"),
        (0, b"#!AMR", "AMR"),
        (0, b"caff", "CAF"),
        (0, b"CTENFDAM", "NCM"),
        (0, b"DSD ", "DSD"),
        (0, b"MAC ", "APE"),
        (0, b"MPCK", "Musepack"),
        (0, b"MThd", "MIDI"),
        (0, b"TTA1", "TTA"),
        (0, b"wvpk", "WavPack"),
        (8, b"AIFF", "AIFF"),
        (8, b"AIFC", "AIFF"),
        (28, b"Speex   ", "Speex"),
    ];
    for (offset, mark, name) in FORMATS {
        if has_mark(bytes, offset, mark) {
            return Some(name);
        }
    }
    None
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
