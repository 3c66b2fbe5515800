//! The ffmpeg commands that encode each format. Each reads a Matroska stream on its standard input.

use std::io;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::media::ffmpeg;
use crate::output::{Encoder, Quality, VideoFormat, VideoSettings};

/// In seconds. A player can seek to a keyframe only.
const KEYFRAME_INTERVAL: f64 = 4.0;

/// ffmpeg's name for what encodes the pictures.
pub fn encoder_name(settings: VideoSettings) -> &'static str {
    match (settings.format, settings.encoder) {
        (VideoFormat::Mp4, Encoder::X264 | Encoder::Auto) => "libx264",
        (VideoFormat::Mp4, Encoder::Nvenc) => "h264_nvenc",
        (VideoFormat::Mp4, Encoder::Qsv) => "h264_qsv",
        (VideoFormat::Mp4, Encoder::Amf) => "h264_amf",
        (VideoFormat::Mp4, Encoder::VideoToolbox) => "h264_videotoolbox",
        (VideoFormat::WebM, _) => "libvpx-vp9",
        (VideoFormat::Gif, _) => "gif",
    }
}

/// Options for ffmpeg, parted by spaces. Only our own words and numbers may be among them.
fn add_options(command: &mut Command, options: &str) {
    command.args(options.split_whitespace());
}

fn reading_stream() -> Command {
    let mut command = ffmpeg::command();
    command.stdin(Stdio::piped());
    // Without `-xerror`, ffmpeg reports success when the disk fills as it finishes the file.
    add_options(&mut command, "-xerror -f matroska -i pipe:0");
    command
}

fn writing_to(mut command: Command, path: &Path) -> io::Result<Command> {
    add_options(&mut command, "-map_metadata -1 -y");
    command.arg(ffmpeg::file_argument(path)?);
    Ok(command)
}

fn keyframe_distance(settings: VideoSettings) -> u64 {
    settings.frame_count(KEYFRAME_INTERVAL)
}

/// What MP4 and WebM share.
fn reading_yuv(settings: VideoSettings) -> Command {
    // An old ffmpeg takes the tags from these options, and a new one from the stream.
    const COLOR_TAGS: &str = "-colorspace bt709 -color_primaries bt709 -color_trc bt709 \
        -color_range tv -chroma_sample_location left";
    let mut command = reading_stream();
    let rate = settings.frames_per_second;
    let distance = keyframe_distance(settings);
    add_options(&mut command, &format!("-r {rate} -g {distance}"));
    add_options(&mut command, COLOR_TAGS);
    command.args(["-c:v", encoder_name(settings)]);
    command
}

pub fn mp4(settings: VideoSettings, path: &Path) -> io::Result<Command> {
    let mut command = reading_yuv(settings);
    add_options(&mut command, &h264_options(settings));
    add_options(&mut command, "-pix_fmt nv12 -c:a aac -b:a 192k");
    add_options(&mut command, "-movflags +faststart -f mp4");
    writing_to(command, path)
}

/// These are the options that ffmpeg 4.2 has too. The quantisers have x264's scale.
fn h264_options(settings: VideoSettings) -> String {
    let factor = settings.quality.rate_factor();
    match settings.encoder {
        Encoder::X264 | Encoder::Auto => format!("-preset veryfast -crf {factor}"),
        Encoder::Nvenc => format!("-profile:v high -rc vbr -cq {factor} -b:v 0"),
        Encoder::Qsv => format!("-profile:v high -global_quality:v {factor}"),
        Encoder::Amf => {
            format!("-profile:v high -rc cqp -qp_i {factor} -qp_p {factor} -qp_b {factor}")
        }
        // It has a constant quality only on Apple's own chips.
        Encoder::VideoToolbox => {
            let bit_rate = bits_per_second(settings);
            format!("-profile:v high -b:v {bit_rate}")
        }
    }
}

fn bits_per_second(settings: VideoSettings) -> u64 {
    const BITS_PER_PIXEL_AT_HIGH: f64 = 0.1;
    const STEPS_PER_DOUBLING: f64 = 6.0;
    const MIN_RATE: f64 = 1e5;
    /// The most that level 5.1 of H.264 allows.
    const MAX_RATE: f64 = 2.4e8;
    let steps = f64::from(Quality::HIGH.rate_factor()) - f64::from(settings.quality.rate_factor());
    let bits_per_pixel = BITS_PER_PIXEL_AT_HIGH * (steps / STEPS_PER_DOUBLING).exp2();
    let pixel_rate = settings.size.as_dvec2().element_product() * settings.frames_per_second;
    (bits_per_pixel * pixel_rate).clamp(MIN_RATE, MAX_RATE) as u64
}

pub fn webm(settings: VideoSettings, frame_count: u64, path: &Path) -> io::Result<Command> {
    const MAX_VP9_FACTOR: u32 = 63;
    /// Twice what an entry of the index can need.
    const INDEX_BYTES_PER_KEYFRAME: u64 = 64;
    const SPARE_INDEX_BYTES: u64 = 256;
    let factor = (u32::from(settings.quality.rate_factor()) * 3 / 2).min(MAX_VP9_FACTOR);
    let distance = keyframe_distance(settings);
    // With the index in front, it plays and seeks while it downloads. The keyframes are evenly
    // spaced, so that the room for it is known.
    let index_bytes = INDEX_BYTES_PER_KEYFRAME * frame_count.div_ceil(distance) + SPARE_INDEX_BYTES;
    let mut command = reading_yuv(settings);
    // The sound is Opus by default. Without libopus, ffmpeg has only its experimental encoder.
    let options = format!(
        "-pix_fmt yuv420p -crf {factor} -b:v 0 -keyint_min {distance} \
        -deadline realtime -cpu-used 7 -row-mt 1 -strict experimental -b:a 160k \
        -reserve_index_space {index_bytes} -f webm"
    );
    add_options(&mut command, &options);
    writing_to(command, path)
}

/// Writes the colours that suit the stream's pictures best, as a PNG.
pub fn gif_palette(quality: Quality, path: &Path) -> io::Result<Command> {
    let colors = if quality.rate_factor() > Quality::MEDIUM.rate_factor() {
        96
    } else {
        256
    };
    let mut command = reading_stream();
    let options = format!("-vf palettegen=max_colors={colors} -c:v png -f image2pipe");
    add_options(&mut command, &options);
    writing_to(command, path)
}

pub fn gif(settings: VideoSettings, palette: &Path, path: &Path) -> io::Result<Command> {
    // An ordered dither stays still where the picture does, so frames store only what has moved.
    let factor = settings.quality.rate_factor();
    let dither = if factor <= Quality::BEST.rate_factor() {
        "bayer:bayer_scale=3"
    } else if factor <= Quality::HIGH.rate_factor() {
        "bayer:bayer_scale=4"
    } else {
        "none"
    };
    let mut command = reading_stream();
    add_options(&mut command, "-f png_pipe -i");
    command.arg(ffmpeg::file_argument(palette)?);
    let rate = settings.frames_per_second;
    let options = format!(
        "-filter_complex [0:v][1:v]paletteuse=dither={dither}:diff_mode=rectangle \
        -r {rate} -loop 0 -f gif"
    );
    add_options(&mut command, &options);
    writing_to(command, path)
}
