//! Snapshots on whatever adapter there is. `UPDATE_SNAPSHOTS=1` writes them anew. Look at them
//! before you commit them.

use std::path::Path;
use std::sync::{Arc, LazyLock, Mutex};

use glam::UVec2;
use image::{ImageFormat, RgbaImage};
use phiscope::assets::{BUILT_IN_EFFECTS, SkinPack};
use phiscope::draw::{Camera, DrawOptions, Rect, Selection, missing_characters};
use phiscope::gpu::{Gpu, Offscreen, TEXTURE_FORMAT};
use phiscope::package::{Cache, Loaded, Package};
use phiscope::render::{Drawn, Renderer, StageView, Target, VideoWait, stage_info_of, stage_of};
use phiscope::scene::Frame;
use phiscope::threads::locked;
use serde_json::{Value, json};
use wgpu::DeviceType;

use crate::common::media::{encode, gif, mean_difference, png, quarters, zip};
use crate::common::*;

pub const SIZE: UVec2 = UVec2::new(540, 360);

pub static GPU: LazyLock<Mutex<Gpu>> = LazyLock::new(|| {
    Mutex::new(Gpu::headless().expect("the tests need an adapter; a software one will do"))
});

/// How a test draws its chart.
pub struct Setup {
    pub options: DrawOptions,
    pub camera: Camera,
    pub skin: Option<Arc<SkinPack>>,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            options: DrawOptions {
                hud: false,
                ..DrawOptions::default()
            },
            camera: Camera::filling(SIZE, 1.5),
            skin: None,
        }
    }
}

impl Setup {
    fn with(options: DrawOptions) -> Self {
        Self {
            options,
            ..Self::default()
        }
    }

    fn view_of(&self, renderer: &Arc<Renderer>, package: &Arc<Package>) -> StageView {
        let loaded = Loaded::new(package.clone())
            .with_skin(self.skin.clone())
            .with_assets(&Cache::default());
        let mut view = StageView::new(renderer.clone());
        assert_eq!(view.load(&loaded), []);
        view
    }

    fn draw_to(&self, target: Target, view: &mut StageView, package: &Package, time: f64) -> Drawn {
        let stage = stage_of(package, self.camera, &self.options);
        let mut frame = Frame::default();
        view.evaluate(&stage, time.into(), &mut frame);
        view.draw(&stage, &frame, target, VideoWait::UntilReady)
    }

    /// Draws as on that kind of adapter, whatever the real one is.
    pub fn draw_as(
        &self,
        device_type: DeviceType,
        package: &Arc<Package>,
        time: f64,
    ) -> (RgbaImage, Drawn) {
        let shared = locked(&GPU);
        let gpu = shared.clone().treated_as(device_type);
        let mut view = self.view_of(&Renderer::new(&gpu, TEXTURE_FORMAT), package);
        let offscreen = Offscreen::new(&gpu, SIZE, TEXTURE_FORMAT).unwrap();
        let drawn = self.draw_to(Target::cleared(&offscreen.view), &mut view, package, time);
        (offscreen.start_readback(&gpu).finish(&gpu).unwrap(), drawn)
    }

    /// A software adapter gets specialised shaders and a real GPU the whole one, so every picture
    /// is drawn both ways. This returns what a real GPU draws.
    #[track_caller]
    pub fn draw(&self, package: &Arc<Package>, time: f64) -> RgbaImage {
        let (specialised, _) = self.draw_as(DeviceType::Cpu, package, time);
        let (whole, _) = self.draw_as(DeviceType::DiscreteGpu, package, time);
        let differences = whole
            .iter()
            .zip(specialised.iter())
            .map(|(a, b)| a.abs_diff(*b));
        let largest = differences.max().unwrap();
        assert!(largest <= 1, "the two shaders differ by up to {largest}");
        whole
    }
}

pub fn draw(package: &Arc<Package>, time: f64) -> RgbaImage {
    Setup::default().draw(package, time)
}

/// Checks the colour at a point that is given in stage units.
#[track_caller]
pub fn assert_color(picture: &RgbaImage, (x, y): (f64, f64), expected: [u8; 3]) {
    let got = picture
        .get_pixel(((x + 675.0) * 0.4) as u32, ((450.0 - y) * 0.4) as u32)
        .0;
    assert!(
        got.iter()
            .zip(expected)
            .all(|(got, expected)| got.abs_diff(expected) <= 6),
        "{got:?} at ({x}, {y}), expected {expected:?}"
    );
}

pub const EMPTY_STAGE: [u8; 3] = [17, 19, 28];

#[track_caller]
pub fn assert_snapshot(name: &str, picture: &RgbaImage) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/snapshots/{name}.png"));
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        image::DynamicImage::from(picture.clone())
            .into_rgb8()
            .save(&path)
            .unwrap();
    }
    let expected = image::open(&path).unwrap().into_rgba8();
    // Drivers round and filter a little differently. One note is about 500 pixels.
    let changed = picture
        .pixels()
        .zip(expected.pixels())
        .filter(|(a, b)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > 40))
        .count();
    if changed > 60 || mean_difference(picture, &expected) > 0.7 {
        let actual = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
        picture.save(&actual).unwrap();
        panic!(
            "{name} differs from its snapshot in {changed} pixels; see {}",
            actual.display()
        );
    }
}

fn open(name: &str) -> Arc<Package> {
    Arc::new(Package::open(&example(name).into()).unwrap())
}

fn at(x: i32, y: i32, layer: Value) -> Value {
    line(
        json!({"moveXEvents": steady(x), "moveYEvents": steady(y)}).with(layer),
        [],
    )
}

pub fn textured(x: i32, y: i32, name: &str) -> Value {
    at(x, y, json!({})).with(json!({"Texture": name}))
}

/// Every kind of note on both sides, alone and together, with a tint, a fake hold, and holds
/// that are on their way, held and reversed.
fn notes_chart() -> Value {
    let of_kind = |kind: i32, time: f64, x: f64| tap_at(time, x).with(json!({"type": kind}));
    let held = |start, end, x: i32, fields: Value| {
        hold(start, end).with(json!({"positionX": x})).with(fields)
    };
    let mut notes = vec![
        held(0.2, 3.0, 60, json!({"tintHitEffects": [90, 255, 140]})),
        held(1.5, 3.5, 280, json!({})),
        held(
            0.8,
            2.5,
            500,
            json!({"isFake": 1, "alpha": 128, "size": 0.6}),
        ),
        held(1.7, 3.0, 280, json!({"speed": -1})),
        of_kind(1, 0.85, -400.0),
        of_kind(3, 2.2, -200.0).with(json!({"above": 2})),
        of_kind(1, 2.3, -450.0).with(json!({"above": 2, "tint": [255, 120, 255], "size": 1.6})),
    ];
    for (kind, time) in [(1, 2.5), (3, 3.3), (4, 4.0)] {
        notes.extend([
            of_kind(kind, time, -560.0),
            of_kind(kind, time, -350.0),
            of_kind(kind, time + 0.1, -140.0),
        ]);
    }
    rpe([line(
        json!({"moveYEvents": steady(-60), "rotateEvents": steady(2)}),
        notes,
    )])
}

#[test]
fn notes_holds_and_hit_effects() {
    let package = package(&notes_chart(), &[]);
    assert_snapshot("notes", &draw(&package, 1.0));
    let (_, drawn) = Setup::default().draw_as(DeviceType::DiscreteGpu, &package, 1.0);
    assert_eq!(drawn.draw_calls, 1);
}

#[test]
fn examples_with_and_without_xray() {
    let xray = Setup::with(DrawOptions {
        xray: true,
        ..DrawOptions::default()
    });
    for (name, time) in [("negative-alpha", 3.1), ("negative-speed", 1.8)] {
        assert_snapshot(name, &draw(&open(&format!("{name}.json")), time));
        assert_snapshot(
            &format!("{name}-xray"),
            &xray.draw(&open(&format!("{name}.json")), time),
        );
    }
    assert_snapshot("skew", &draw(&open("control-skew.json"), 3.3));
    assert_snapshot(
        "tour",
        &Setup::with(DrawOptions::default()).draw(&open("tour"), 42.65),
    );
}

#[test]
fn every_xray_mark_zoomed_out_with_a_selection() {
    let notes = [
        tap_at(2.0, 0.0).with(json!({"visibleTime": 0.1})),
        tap_at(2.5, 200.0).with(json!({"alpha": 0})),
        tap_at(3.0, 400.0).with(json!({"isFake": 1})),
        tap_at(6.0, 900.0),
    ];
    let lines = [
        line(
            json!({"alphaEvents": steady(0), "moveYEvents": steady(-100)}),
            notes,
        ),
        line(
            json!({
                "speedEvents": [event(0.0, 2.0, -1, -1), event(2.0, 3.0, 1, 1)],
                "moveYEvents": steady(-300),
            }),
            [hold(2.0, 4.0).with(json!({"positionX": -300})), tap(2.0)],
        ),
        line(
            json!({
                "alphaEvents": steady(-7),
                "rotateEvents": steady(-70),
                "moveXEvents": steady(700),
            }),
            [tap(1.5)],
        ),
    ];
    let options = DrawOptions {
        xray: true,
        hud: false,
        selection: Some(Selection {
            line: 0,
            note: Some(2),
        }),
        ..DrawOptions::default()
    };
    let camera = Camera::new(Rect::of_size(SIZE), 1.5, 0.7);
    assert_snapshot(
        "xray-marks",
        &Setup {
            options,
            camera,
            ..Setup::default()
        }
        .draw(&package(&rpe(lines), &[]), 1.0),
    );
}

#[test]
fn textures_scale_colour_anchor_and_order() {
    let image = quarters(160, 120);
    let files = [
        ("png", encode(&image, ImageFormat::Png)),
        ("jpeg.png", encode(&image, ImageFormat::Jpeg)),
        ("webp.jpg", encode(&image, ImageFormat::WebP)),
    ];
    let mirrored = json!({"scaleXEvents": steady(-1), "scaleYEvents": steady(2)});
    let yellow = json!({"colorEvents": steady([255, 255, 0])});
    let turned_and_faint = json!({"rotateEvents": steady(30), "alphaEvents": steady(128)});
    let short_and_cyan = json!({
        "scaleXEvents": steady(0.3),
        "scaleYEvents": steady(2),
        "colorEvents": steady([0, 255, 255]),
    });
    let notes = [
        tap_at(0.4, -190.0),
        tap_at(0.41, 190.0),
        hold(0.1, 2.0).with(json!({"positionX": 60, "size": 0.5})),
    ];
    let lines = [
        textured(-480, 280, "png"),
        textured(-240, 280, "jpeg.png").with(json!({"extended": mirrored})),
        textured(0, 280, "webp.jpg").with(json!({"anchor": [0, 0], "extended": yellow})),
        at(400, 250, turned_and_faint).with(json!({"Texture": "png"})),
        textured(-480, -60, "absent.png"),
        textured(-150, -180, "png").with(json!({"zOrder": 1001})),
        textured(150, -180, "png").with(json!({"zOrder": 1000})),
        textured(450, -180, "png").with(json!({"zOrder": -1})),
        line(json!({"moveYEvents": steady(-200)}), notes).with(json!({"extended": short_and_cyan})),
    ];
    let picture = draw(
        &package(
            &rpe(lines),
            &files.each_ref().map(|(name, bytes)| (*name, &bytes[..])),
        ),
        0.0,
    );
    assert_color(&picture, (-520.0, 310.0), [230, 50, 50]);
    assert_color(&picture, (-200.0, 340.0), [230, 50, 50]);
    assert_color(&picture, (40.0, 310.0), [60, 90, 0]);
    assert_snapshot("textures", &picture);
}

#[test]
fn an_oversized_texture_keeps_its_size_and_edges_have_no_dark_fringe() {
    let wide = png(20_000, 4, |x, _| if x < 10_000 { [255; 4] } else { [0; 4] });
    let scale = json!({"scaleXEvents": steady(0.05), "scaleYEvents": steady(50)});
    let lines = [
        textured(0, 0, "white.png")
            .with(json!({"extended": {"scaleXEvents": steady(1350), "scaleYEvents": steady(100)}})),
        textured(0, 0, "wide.png").with(json!({"extended": scale})),
    ];
    let picture = draw(
        &package(
            &rpe(lines),
            &[("wide.png", &wide), ("white.png", &media::dot())],
        ),
        0.0,
    );
    assert_color(&picture, (-490.0, 80.0), [255; 3]);
    assert_color(&picture, (-510.0, 80.0), EMPTY_STAGE);
    assert!((0..SIZE.x).all(|x| picture.get_pixel(x, SIZE.y / 2).0[0] >= 253));
}

#[test]
fn a_gif_loops_unless_an_event_picks_its_frame_and_a_brush_leaves_a_trail() {
    let red = [255, 0, 0];
    let green = [0, 255, 0];
    let blue = [0, 0, 255];
    let path = json!({
        "moveXEvents": [event(0.0, 3.0, -500, 500)],
        "moveYEvents": [eased(0.0, 3.0, -150, -400, 26)],
    });
    let radii = [
        event(0.0, 0.5, 9, 9),
        event(0.5, 1.0, 0, 0),
        event(1.0, 3.0, 4, 20),
    ];
    let brush = line(path, []).with(json!({"extended": {"paintEvents": radii}}));
    let animated = textured(0, 100, "a.gif")
        .with(json!({"extended": {"gifEvents": [event(2.0, 3.0, 0.9, 0.9)]}}));
    let package = package(
        &rpe([animated, brush]),
        &[(
            "a.gif",
            &gif(100, [red, green, blue].map(|[r, g, b]| [r, g, b, 255])),
        )],
    );
    for (time, color) in [(0.05, red), (0.45, green), (2.45, blue), (3.05, red)] {
        assert_color(&draw(&package, time), (0.0, 100.0), color);
    }
    assert_snapshot("gif-and-paint", &draw(&package, 2.9));
}

fn caption(x: i32, y: i32, rotation: i32, scale: f64, text: Value) -> Value {
    let extended = json!({
        "textEvents": [text],
        "scaleXEvents": steady(scale),
        "scaleYEvents": steady(scale),
    });
    at(x, y, json!({"rotateEvents": steady(rotation)})).with(json!({"extended": extended}))
}

#[test]
fn text_types_counts_breaks_and_stays_sharp() {
    let lines = [
        caption(-400, 330, 0, 1.0, event(0.0, 2.0, "", "Typing along")),
        caption(-400, 230, 0, 1.0, event(0.0, 2.0, "0%P%", "2.5%P%")),
        caption(-640, 100, 0, 1.0, event(0.0, 2.0, "Two rows,\nleft", "x"))
            .with(json!({"anchor": [0, 1], "Texture": "unused.png"})),
        caption(200, -50, 20, 14.0, event(0.0, 2.0, "Rg", "Rg")),
    ];
    assert_snapshot("text", &draw(&package(&rpe(lines), &[]), 1.0));
}

#[test]
fn system_and_package_fonts_are_used_and_a_lack_is_told() {
    let written = |text: &str, font: &str, files: &[(&str, &[u8])]| {
        package(
            &rpe([caption(
                0,
                0,
                0,
                4.0,
                event(0.0, 1.0, text, text).with(json!({"font": font})),
            )]),
            files,
        )
    };
    let lack = |package: &Arc<Package>| {
        let assets = assets_of(package, &Cache::default());
        missing_characters(&package.chart, &stage_info_of(package), &assets)
            .map(|message| message.to_string())
    };
    assert_eq!(
        lack(&written("判定線のテスト", "", &[])),
        None,
        "the tests need a CJK font"
    );
    assert_ne!(
        draw(&written("判", "", &[]), 0.5),
        draw(&written("定", "", &[]), 0.5)
    );
    assert!(
        lack(&written("a\u{10fffd}", "", &[]))
            .unwrap()
            .contains("No font on this computer has")
    );

    let fonts = egui::FontDefinitions::default().font_data;
    let monospace = [("mine.ttf", fonts["Hack"].bytes())];
    assert_ne!(
        draw(&written("ill", "mine.ttf", &monospace), 0.5),
        draw(&written("ill", "cmdysj", &monospace), 0.5)
    );
}

#[test]
fn the_hud_follows_attached_lines_and_other_screens() {
    let attached = |name, x, y, layer: Value| at(x, y, layer).with(json!({"attachUI": name}));
    let lines = [
        line(
            json!({"moveYEvents": steady(-300)}),
            [0.1, 0.2, 0.3, 2.5, 4.0].map(|time| tap_at(time, 300.0)),
        ),
        attached("score", 0, 0, json!({"alphaEvents": steady(0)})),
        attached("score", -200, -200, json!({"rotateEvents": steady(15)})).with(
            json!({"extended": {"scaleYEvents": steady(2), "colorEvents": steady([255, 90, 90])}}),
        ),
        attached("pause", 0, 0, json!({"alphaEvents": steady(80)})),
    ];
    let files = [
        (
            "info.yml",
            &b"name: A song\nlevel: IN Lv.15\nbackgroundDim: 0.5"[..],
        ),
        ("art.png", &encode(&quarters(400, 400), ImageFormat::Png)),
    ];
    let package = package(&rpe(lines), &files);
    assert_snapshot(
        "hud",
        &Setup::with(DrawOptions::default()).draw(&package, 1.0),
    );
    assert_snapshot(
        "hud-20-9",
        &Setup {
            camera: Camera::filling(SIZE, 20.0 / 9.0),
            ..Setup::with(DrawOptions::default())
        }
        .draw(&package, 1.0),
    );
}

#[test]
fn skins_from_a_zip_and_a_folder_with_their_hold_options() {
    let bar = |width, color: [u8; 3]| {
        png(width, 14, move |x, y| {
            if y < 4 || x < 9 {
                [255; 4]
            } else {
                [color[0], color[1], color[2], 255]
            }
        })
    };
    // A green tail, a striped body and a red head.
    let hold = png(100, 70, |_, y| {
        [
            [0, 220, 0, 255],
            [200, 200, 255, 255],
            [70, 70, 200, 255],
            [230, 0, 0, 255],
        ][[10, 25, 60].partition_point(|&edge| edge <= y)]
    });
    let sheet = png(120, 60, |x, y| {
        if (x % 60).abs_diff(30) + y.abs_diff(30) < 15 + 12 * (x / 60) {
            [255, 255, 255, 200]
        } else {
            [0; 4]
        }
    });
    let [tap, drag, flick, wide] = [
        bar(100, [0, 120, 255]),
        bar(100, [200, 200, 0]),
        bar(100, [255, 0, 90]),
        bar(115, [255, 160, 0]),
    ];
    let base = "name: test\nauthor: us\nhitFx: [2, 1]\nholdAtlas: [10, 10]\n\
        holdAtlasMH: [10, 10]\ncolorPerfect: 0xff80ffff\n";
    let options = format!(
        "{base}holdRepeat: true\nholdCompact: true\nholdKeepHead: true\n\
        hideParticles: true\nhitFxTinted: false\nhitFxScale: 0.6\nhitFxRotate: true"
    );
    let sound = media::silence(1);
    let files = |info| -> [(&str, &[u8]); 11] {
        [
            ("r/info.yml", info),
            ("r/click.png", &tap),
            ("r/drag.png", &drag),
            ("r/flick.png", &flick),
            ("r/click_mh.png", &wide),
            ("r/drag_mh.png", &wide),
            ("r/flick_mh.png", &wide),
            ("r/hold.png", &hold),
            ("r/hold_mh.png", &hold),
            ("r/hit_fx.png", &sheet),
            ("r/drag.wav", &sound),
        ]
    };
    let zipped = folder_of(&[("pack.zip", &zip(&files(base.as_bytes())))]);
    let folder = folder_of(&files(options.as_bytes()));
    for (name, path) in [
        ("skin", zipped.path().join("pack.zip")),
        ("skin-options", folder.path().to_owned()),
    ] {
        let pack = phiscope::package::open_skin(&path, &Default::default()).unwrap();
        assert_eq!(
            SkinPack::sounds_of(Some(&pack)).map(|sound| sound.rate),
            [48_000, 8000, 48_000, 48_000]
        );
        assert_snapshot(
            name,
            &Setup {
                skin: Some(Arc::new(pack)),
                ..Setup::default()
            }
            .draw(&package(&notes_chart(), &[]), 1.0),
        );
    }
    std::fs::remove_file(folder.path().join("r/hold.png")).unwrap();
    assert!(
        phiscope::package::open_skin(folder.path(), &Default::default())
            .unwrap_err()
            .to_string()
            .ends_with("hold.png: there is no such file")
    );
}

pub fn with_effects(
    chart: &Value,
    effects: impl IntoIterator<Item = Value>,
    files: &[(&str, &[u8])],
) -> Arc<Package> {
    let effects: Vec<Value> = effects
        .into_iter()
        .map(|effect| json!({"start": [0, 0, 1], "end": [2, 0, 1]}).with(effect))
        .collect();
    package(
        chart,
        &[
            &[(
                "extra.json",
                json!({"bpm": 60, "effects": effects})
                    .to_string()
                    .as_bytes(),
            )],
            files,
        ]
        .concat(),
    )
}

#[test]
fn each_built_in_effect() {
    let vars = |name| match name {
        "chromatic" | "radialBlur" => json!({"power": [event(0.0, 2.0, 0, 0.06)]}),
        "glitch" => json!({"rate": 1, "power": 0.08}),
        "circleBlur" => json!({"size": 6}),
        "noise" => json!({"power": 0.015}),
        "vignette" => json!({"color": [120, 0, 60, 255], "extend": 0.5}),
        _ => json!({}),
    };
    for effect in &BUILT_IN_EFFECTS {
        let package = with_effects(
            &notes_chart(),
            [json!({"shader": effect.name, "vars": vars(effect.name)})],
            &[],
        );
        let picture = draw(&package, 1.0);
        assert!(
            mean_difference(&picture, &draw(&with_effects(&notes_chart(), [], &[]), 1.0)) > 0.5,
            "{} does nothing",
            effect.name
        );
        assert_snapshot(&format!("effect-{}", effect.name), &picture);
    }
}

#[test]
fn local_effects_spare_the_hud_and_none_touches_the_xray() {
    let chart = rpe([line(json!({"alphaEvents": steady(-1)}), [tap(2.0)])]);
    let blackout = |global| {
        with_effects(
            &chart,
            [json!({"shader": "vignette", "global": global, "vars": {"radius": 0, "extend": 1}})],
            &[],
        )
    };
    let both = Setup::with(DrawOptions {
        xray: true,
        ..DrawOptions::default()
    });
    let pause_button = (-630.0, 400.0);
    assert_color(&both.draw(&blackout(false), 1.0), pause_button, [255; 3]);
    let global = both.draw(&blackout(true), 1.0);
    assert_color(&global, pause_button, [0; 3]);
    assert!(
        global
            .pixels()
            .filter(|pixel| pixel.0 == [255, 110, 220, 255])
            .count()
            > 300
    );
    assert_color(
        &Setup::with(DrawOptions {
            shader_effects: false,
            ..DrawOptions::default()
        })
        .draw(&blackout(true), 1.0),
        (0.0, -200.0),
        EMPTY_STAGE,
    );
    let calls = |time| {
        Setup::default()
            .draw_as(DeviceType::DiscreteGpu, &blackout(true), time)
            .1
            .draw_calls
    };
    assert_eq!(
        [calls(1.9), calls(2.0)],
        [3, 1],
        "an effect that is over costs no pass"
    );
}

#[test]
fn many_textures_and_texts_draw_in_few_calls() {
    let pictures: Vec<_> = (0..60)
        .map(|number| {
            (
                format!("{number}.png"),
                png(300, 200 + number, |_, _| [number as u8, 0, 0, 255]),
            )
        })
        .collect();
    let lines = pictures.iter().flat_map(|(name, _)| {
        [
            textured(0, 0, name),
            line_with([tap(0.9), hold(0.1, 3.0)]),
            caption(0, 0, 0, 1.0, event(0.0, 1.0, "a", "a")),
        ]
    });
    let package = package(
        &rpe(lines),
        &pictures
            .iter()
            .map(|(name, bytes)| (name.as_str(), &bytes[..]))
            .collect::<Vec<_>>(),
    );
    let setup = Setup::with(DrawOptions::default());
    let (_, drawn) = setup.draw_as(DeviceType::Cpu, &package, 0.11);
    let picture = setup.draw(&package, 0.11);
    assert!(drawn.draw_calls <= 8, "{drawn:?}");
    assert!(
        picture.pixels().any(|pixel| pixel.0 == [59, 0, 0, 255]),
        "the last texture is in front"
    );
}

/// A chart with a picture, a caption and an effect of its own, besides one that all of them share.
fn storyboard(color: [u8; 4], words: &str, effect: Value) -> Arc<Package> {
    let lines = [
        textured(0, 150, "own.png"),
        caption(0, -300, 0, 3.0, event(0.0, 2.0, words, words)),
        line_with([tap_at(1.5, f64::from(color[0])), hold(0.9, 3.0)]),
    ];
    let dimming = f64::from(color[0]) / 500.0;
    let shared = json!({"shader": "grayscale", "vars": {"factor": dimming}});
    let picture = png(400, 200, |_, _| color);
    with_effects(&rpe(lines), [effect, shared], &[("own.png", &picture)])
}

#[test]
fn two_charts_in_one_target_equal_the_two_drawn_alone() {
    let half = UVec2::new(SIZE.x / 2, SIZE.y);
    let setup_at = |left: u32, aspect: f64, zoom: f64| {
        let area = Rect {
            corner: UVec2::new(left, 0),
            size: half,
        };
        Setup {
            camera: Camera::new(area, aspect, zoom),
            ..Setup::with(DrawOptions::default())
        }
    };
    let left = setup_at(0, 1.5, 1.0);
    let right = setup_at(half.x, 16.0 / 9.0, 0.8);
    let red = storyboard(
        [250, 0, 0, 255],
        "Left",
        json!({"shader": "pixel", "vars": {"size": 3}}),
    );
    let blue = storyboard(
        [0, 0, 250, 255],
        "Right",
        json!({"shader": "vignette", "global": true}),
    );

    let gpu = Gpu::headless().unwrap().treated_as(DeviceType::DiscreteGpu);
    let renderer = Renderer::new(&gpu, TEXTURE_FORMAT);
    let mut left_view = left.view_of(&renderer, &red);
    let mut right_view = right.view_of(&renderer, &blue);
    let offscreen = Offscreen::new(&gpu, SIZE, TEXTURE_FORMAT).unwrap();
    // The effects are over at the second time.
    for time in [1.0, 2.5, 0.5] {
        left.draw_to(Target::cleared(&offscreen.view), &mut left_view, &red, time);
        right.draw_to(Target::kept(&offscreen.view), &mut right_view, &blue, time);
        let together = offscreen.start_readback(&gpu).finish(&gpu).unwrap();

        let left_alone = left.draw(&red, time);
        let right_alone = right.draw(&blue, time);
        for (x, y, pixel) in together.enumerate_pixels() {
            let alone = if x < half.x {
                &left_alone
            } else {
                &right_alone
            };
            assert_eq!(pixel, alone.get_pixel(x, y), "({x}, {y}) at {time} s");
        }
        let shows_channel = |channel: usize| {
            together
                .pixels()
                .any(|pixel| pixel.0[channel] > pixel.0[1].saturating_add(100))
        };
        assert!(shows_channel(0) && shows_channel(2), "a picture is missing");
    }
}
