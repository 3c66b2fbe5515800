//! The conversion to YUV, and the tags that tell a player how to undo it.

use glam::UVec2;
use image::{Rgba, RgbaImage};
use phiscope::gpu::{Gpu, Offscreen, TEXTURE_FORMAT, YuvConverter};
use serde_json::json;

use crate::common::media::{encode, ffmpeg, quarters};
use crate::common::*;

fn nv12_by_gpu(gpu: &Gpu, picture: &RgbaImage) -> Vec<u8> {
    let size = UVec2::from(picture.dimensions());
    let mut source = Offscreen::new(gpu, size, TEXTURE_FORMAT).unwrap();
    // A target cannot be written to, so the picture's own texture stands in for it.
    let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: source.view.texture().size(),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: TEXTURE_FORMAT,
        usage: wgpu::TextureUsages::COPY_DST | wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    });
    let layout = wgpu::TexelCopyBufferLayout {
        bytes_per_row: Some(4 * size.x),
        ..Default::default()
    };
    gpu.queue
        .write_texture(texture.as_image_copy(), picture, layout, texture.size());
    source.view = texture.create_view(&Default::default());
    let readback = YuvConverter::new(gpu, &source).start_readback(gpu);
    readback.finish(gpu).unwrap()
}

/// ffmpeg's bilinear filter has our weights across. Its box filter has them downwards.
fn nv12_by_ffmpeg(picture: &RgbaImage) -> Vec<u8> {
    let folder = folder_of(&[("p.png", &encode(picture, image::ImageFormat::Png))]);
    let exact = "accurate_rnd+full_chroma_inp";
    let filters = format!(
        "scale=out_color_matrix=bt709:out_range=tv:flags={exact},format=yuv444p16le,\
        scale=flags=bilinear+{exact}:in_h_chr_pos=0:out_h_chr_pos=0,format=yuv422p16le,\
        scale=flags=area+{exact}:in_h_chr_pos=0:out_h_chr_pos=0,format=nv12"
    );
    ffmpeg(
        folder.path(),
        &format!("-i p.png -vf {filters} -f rawvideo -"),
    )
}

#[test]
#[cfg_attr(windows, ignore = "needs ffmpeg.exe")]
fn the_gpu_converts_noise_as_ffmpeg_does() {
    let gpu = Gpu::headless().unwrap();
    let mut random = fastrand::Rng::with_seed(709);
    // The widths end inside a texel of the planes, at its end, and past a padded row.
    for (width, height) in [(30, 20), (64, 18), (262, 22)] {
        let picture = RgbaImage::from_fn(width, height, |_, _| {
            let mut channel = || [0, 255, random.u8(..)][random.usize(..3)];
            Rgba([channel(), channel(), channel(), 255])
        });
        let ours = nv12_by_gpu(&gpu, &picture);
        let theirs = nv12_by_ffmpeg(&picture);
        assert_eq!(ours.len(), theirs.len());
        for (at, (ours, theirs)) in ours.iter().zip(theirs).enumerate() {
            let difference = ours.abs_diff(theirs);
            assert!(
                difference <= 1,
                "byte {at} of {width}x{height}: {ours}, {theirs}"
            );
        }
    }
}

#[test]
fn the_colour_bars_have_the_values_of_the_standard() {
    let gpu = Gpu::headless().unwrap();
    for ([red, green, blue], [y, cb, cr]) in [
        ([0, 0, 0], [16, 128, 128]),
        ([255, 255, 255], [235, 128, 128]),
        ([255, 0, 0], [63, 102, 240]),
        ([0, 255, 0], [173, 42, 26]),
        ([0, 0, 255], [32, 240, 118]),
    ] {
        let picture = RgbaImage::from_pixel(2, 2, Rgba([red, green, blue, 255]));
        assert_eq!(nv12_by_gpu(&gpu, &picture), [y, y, y, y, cb, cr]);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs ffmpeg.exe")]
fn a_player_that_follows_the_tags_shows_the_colours_that_were_drawn() {
    let picture = quarters(1350, 900);
    let chart = rpe([line_with([]).with(json!({"Texture": "q.png"}))]).to_string();
    let texture = encode(&picture, image::ImageFormat::Png);
    let folder = folder_of(&[("a.json", chart.as_bytes()), ("q.png", &texture)]);
    let folder = folder.path();
    for name in ["o.mp4", "o.webm", "o.gif"] {
        let export = format!("export a.json -o {name} --to 0.1 --size 96x64 --no-hud");
        run(folder, &export).assert_success();
        let exact = "-sws_flags accurate_rnd+full_chroma_int";
        let decode = format!("-i {name} -frames:v 1 {exact} -f rawvideo -pix_fmt rgba -");
        let shown = RgbaImage::from_raw(96, 64, ffmpeg(folder, &decode)).unwrap();
        for (x, y) in [(24, 16), (72, 16), (24, 48), (72, 48)] {
            let drawn = picture[(x * 14, y * 14)];
            let mut channels = shown[(x, y)].0.into_iter().zip(drawn.0);
            let is_near = channels.all(|(shown, drawn)| shown.abs_diff(drawn) <= 3);
            assert!(is_near, "{name}: {:?} for {drawn:?}", shown[(x, y)]);
        }
        if name != "o.gif" {
            let mut probe = std::process::Command::new("ffprobe");
            probe.args("-v error -select_streams v -show_streams".split(' '));
            let report = Ran::from(probe.arg(folder.join(name)).output().unwrap()).out;
            for tag in [
                "pix_fmt=yuv420p\n",
                "color_range=tv",
                "color_space=bt709",
                "color_transfer=bt709",
                "color_primaries=bt709",
                "chroma_location=left",
            ] {
                assert!(report.contains(tag), "{name} lacks {tag}: {report}");
            }
        }
    }
}
