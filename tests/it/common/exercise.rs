//! Takes files through every stage that needs no device. The fuzzers and the tests of hostile input
//! share it.

use std::sync::Arc;

use glam::{UVec2, Vec2};
use phiscope::audio::{Cue, Mixer, Soundtrack};
use phiscope::chart::Rules;
use phiscope::check::{check, location};
use phiscope::draw::{Camera, DEFAULT_ASPECT, DrawOptions, Painter, Selection, Stage, StageInfo};
use phiscope::package::{Loaded, Package};
use phiscope::report::{Language, is_control};
use phiscope::scene::{Frame, explain};
use phiscope::{Message, timecode};

/// A chart to go with files that are no chart themselves.
pub const SMALL_CHART: &[u8] =
    br#"{"BPMList":[{"bpm":120}],"judgeLineList":[{"notes":[{"startTime":[2,0,1]}]}]}"#;

fn assert_printable(message: &Message) {
    for language in [Language::English, Language::Chinese] {
        let words = message.words(language);
        assert!(
            !words.contains(is_control),
            "a control character would reach the terminal: {words:?}"
        );
    }
}

/// The fuzzers are built without the renderer, which would otherwise make this.
fn stage_of<'a>(package: &'a Package, camera: Camera, options: &'a DrawOptions) -> Stage<'a> {
    Stage {
        chart: &package.chart,
        extra: &package.extra,
        info: StageInfo {
            title: package.title(),
            ..StageInfo::default()
        },
        camera,
        options,
        marks: &[],
        caption: None,
    }
}

/// Panics on a fault. An error is the package's refusal.
pub fn exercise(files: &[(&str, &[u8])]) -> Result<(), Message> {
    let package = Package::in_memory(files)
        .map_err(Message::from)
        .inspect_err(assert_printable)?;
    let loaded = Loaded::whole(package);
    let package = &*loaded.package;
    let chart = &package.chart;
    let assets = &loaded.assets;
    let report = check(&loaded);
    for finding in report.findings.iter().take(40) {
        assert_printable(&finding.sentence());
        assert!(!location(package, finding).concat().contains(is_control));
        assert!(
            finding
                .span
                .is_none_or(|span| span.from.is_finite() && span.to.is_finite()),
            "{finding:?}"
        );
    }

    let selection = chart
        .lines
        .iter()
        .position(|line| !line.notes().is_empty())
        .map(|line| Selection {
            line,
            note: Some(0),
        });
    let mut painter = Painter::new(assets.clone(), None, 2048);
    let camera = Camera::filling(
        UVec2::new(300, 200),
        package.aspect_ratio().unwrap_or(DEFAULT_ASPECT),
    );
    let phira = package.under(Rules::Phira);
    let last_hit = chart.hits.all().last().map_or(0.0, |hit| hit.time);
    for (time, xray) in [
        (-1.0, false),
        (0.7, true),
        (last_hit, false),
        (last_hit + 0.2, true),
        (chart.end / 2.0, true),
    ] {
        let options = DrawOptions {
            xray,
            selection: selection.filter(|_| xray),
            ..DrawOptions::default()
        };
        let mut frame = Frame::default();
        // Phira's rules can give values that are not finite, so they only must not panic.
        if let Ok(phira) = &phira {
            let stage = stage_of(phira, camera, &options);
            painter.evaluate(&stage, time.into(), &mut frame);
            painter.paint(&stage, &frame);
        }
        let stage = stage_of(package, camera, &options);
        painter.evaluate(&stage, time.into(), &mut frame);
        painter.paint(&stage, &frame);
        for line in &frame.lines {
            assert!(
                line.pose.position.is_finite()
                    && line.pose.rotation.is_finite()
                    && line.alpha.is_finite(),
                "{line:?}"
            );
            assert!(chart.lines[line.index].floor(time).is_finite());
        }
        timecode::beat(chart.tempo.beat(time));
        for (effect, shader) in package.extra.effects.iter().zip(&assets.shaders) {
            shader
                .iter()
                .for_each(|shader| shader.write_values(effect, time, &mut [[0.0; 4]; 63]));
        }
    }
    selection.into_iter().for_each(|Selection { line, .. }| {
        assert_printable(&explain(
            chart,
            line,
            0,
            chart.lines[line].notes()[0].start - 0.5,
        ))
    });

    let beep = Arc::new(phiscope::media::Sound::new(8000, vec![[9000; 2]; 16]));
    let mut mixer = Mixer::new(8000);
    mixer.set_soundtrack(Soundtrack::new(
        chart,
        &loaded.sounds.hit_sounds,
        &std::array::from_fn(|_| beep.clone()),
        None,
    ));
    mixer.set_cue(Cue {
        position: chart.offset.music_time(last_hit),
        is_playing: true,
        ..Cue::default()
    });
    mixer.render(&mut [Vec2::ZERO; 64]);
    Ok(())
}
