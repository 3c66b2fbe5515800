use std::sync::Arc;

use phiscope::assets::Texture;
use phiscope::check::check;
use phiscope::package::{Cache, Files, Loaded, Package, Source};
use phiscope::report::{Level, Rule};
use serde_json::json;

use crate::common::media::{dot, replace_bytes, silence, zip};
use crate::common::*;

fn chart(meta: serde_json::Value, texture: &str) -> Vec<u8> {
    rpe([line_with([]).with(json!({"Texture": texture}))])
        .with(json!({"META": meta}))
        .to_string()
        .into_bytes()
}

fn plain() -> Vec<u8> {
    chart(json!({}), "line.png")
}

fn open_zip(bytes: &[u8]) -> Arc<Package> {
    // The folder is gone before the package is used, so nothing can still be read from it.
    Arc::new(
        Package::open(
            &folder_of(&[("named wrongly.json", bytes)])
                .path()
                .join("named wrongly.json")
                .into(),
        )
        .unwrap(),
    )
}

#[test]
fn info_yml_comes_before_info_txt_and_meta_and_offsets_add() {
    let chart = chart(
        json!({"name": "meta", "level": "meta", "charter": "meta", "song": "c.wav", "offset": 40}),
        "line.png",
    );
    let sound = silence(1);
    let yml = b"name: yml\noffset: -0.1\nchart: b.json\n";
    let txt = b"#\nName: txt\nLevel: txt\nSong: t.wav\nChart: b.json";
    let package = Arc::new(
        Package::in_memory(&[
            ("a.json", &plain()),
            ("b.json", &chart),
            ("c.wav", &sound),
            ("t.wav", &sound),
            ("info.yml", yml),
            ("INFO.TXT", txt),
        ])
        .unwrap(),
    );
    let metadata = &package.info.metadata;
    assert_eq!(
        [&metadata.name, &metadata.level, &metadata.charter].map(|field| field.as_deref().unwrap()),
        ["yml", "txt", "meta"]
    );
    assert_eq!(package.chart_name, "b.json");
    assert_eq!(package.music.as_deref(), Some("t.wav"));
    assert_eq!(package.illustration, None);
    assert_close(package.chart.offset.seconds(), -0.06);
    assert!(package.warnings().is_empty());
}

#[test]
fn an_absent_name_falls_back_to_its_case_its_stem_then_the_only_candidate() {
    let chart = chart(
        json!({"song": "Song.mp3", "background": "cover.jpg"}),
        "Sprite.png",
    );
    let pick = |sounds: [&str; 2], picture: &str| {
        Package::in_memory(&[
            ("c.json", &chart),
            (sounds[0], &silence(1)),
            (sounds[1], &silence(1)),
            ("sprite.png", &dot()),
            (picture, &dot()),
        ])
        .unwrap()
    };
    let by_case = pick(["song.flac", "song.MP3"], "COVER.png");
    assert_eq!(by_case.music.as_deref(), Some("song.MP3"));
    assert_eq!(by_case.illustration.as_deref(), Some("COVER.png"));
    let by_stem = pick(["a.wav", "song.ogg"], "art.dat");
    assert_eq!(by_stem.music.as_deref(), Some("song.ogg"));
    assert_eq!(by_stem.illustration.as_deref(), Some("art.dat"));
    assert_eq!(pick(["a.wav", "b.wav"], "art.dat").music, None);
}

#[test]
fn a_zip_may_have_a_wrapping_folder_litter_and_gbk_names() {
    let chart = chart(json!({}), "img\\贴图.PNG");
    let files: [(&str, &[u8]); 6] = [
        ("w/@@@@.json", &chart),
        ("w/AutoSave_1.json", &chart),
        ("w/empty.json", b""),
        ("w/img/%%%%.png", &dot()),
        ("w/extra.json", b"{}"),
        ("__MACOSX/w/._a.json", &chart),
    ];
    let gbk = |text| encoding_rs::GBK.encode(text).0;
    let package = open_zip(&replace_bytes(
        replace_bytes(zip(&files), b"@@@@", &gbk("谱面")),
        b"%%%%",
        &gbk("贴图"),
    ));
    assert_eq!(package.chart_choices, ["谱面.json"]);
    assert!(matches!(
        assets_of(&package, &Cache::default()).textures[0],
        Some(Texture::Loaded { .. })
    ));
}

#[test]
fn of_several_charts_the_first_opens_and_another_can_be_chosen() {
    let folder = folder_of(&[("IN.json", &plain()), ("EZ.pec", b"175\nbp 0 60\n")]);
    let open = |chart: Option<&str>| {
        Package::open(&Source {
            path: Some(folder.path().into()),
            chart: chart.map(Into::into),
        })
    };
    assert!(
        open(None).unwrap().warnings()[0]
            .to_string()
            .contains("(EZ.pec, IN.json), so EZ.pec was opened")
    );
    assert_eq!(open(Some("in")).unwrap().chart_name, "IN.json");
    assert!(
        open(Some("AT"))
            .unwrap_err()
            .to_string()
            .contains("Its charts are: EZ.pec, IN.json")
    );
}

#[test]
fn no_path_leaves_the_package() {
    let folder = folder_of(&[
        ("secret.png", &dot()),
        ("inner/a.png", &dot()),
        ("inner/sub/b.png", &dot()),
    ]);
    let secret = folder.path().join("secret.png");
    #[cfg(unix)]
    for (target, link) in [
        (secret.as_path(), "inner/link.png"),
        (folder.path(), "inner/up"),
    ] {
        std::os::unix::fs::symlink(target, folder.path().join(link)).unwrap();
    }
    let files = Files::folder(&folder.path().join("inner"), &Default::default()).unwrap();
    assert!(files.read("sub\\..\\./A.png").is_ok());
    for name in [
        "../secret.png",
        "sub/../../secret.png",
        "..\\secret.png",
        secret.to_str().unwrap(),
        "link.png",
        "up/secret.png",
        "C:\\secret.png",
    ] {
        assert!(files.read(name).is_err(), "{name}");
    }
    assert_eq!(
        open_zip(&zip(&[
            ("../evil.json", &plain()),
            ("/root.json", &plain()),
            ("good.json", &plain())
        ]))
        .chart_choices,
        ["good.json"]
    );
}

#[test]
fn a_reload_decodes_only_what_changed() {
    let cache = Cache::default();
    let chart = chart(json!({}), "a.png");
    let load = |picture: &[u8]| {
        let song = silence(1);
        let package =
            Package::in_memory(&[("c.json", &chart), ("a.png", picture), ("s.wav", &song)]);
        Loaded::new(package.unwrap()).with_all_media(&cache)
    };
    let song = |loaded: &Loaded| loaded.sounds.song.clone().unwrap();
    let texture = |loaded: &Loaded| loaded.assets.pictures[0].clone();
    let first = load(&dot());
    let same = load(&dot());
    let changed = load(&media::png(2, 2, |_, _| [9; 4]));
    assert!(Arc::ptr_eq(&song(&first), &song(&changed)));
    assert!(Arc::ptr_eq(&texture(&first), &texture(&same)));
    assert!(!Arc::ptr_eq(&texture(&first), &texture(&changed)));
}

#[test]
fn the_tour_has_no_findings_but_notes_on_what_it_shows_off() {
    for name in ["chart.json", "chart.zh-CN.json"] {
        let source = Source {
            chart: Some(name.to_owned()),
            ..example("tour").into()
        };
        let report = check(&Loaded::whole(Package::open(&source).unwrap()));
        let found = Vec::from_iter(
            report
                .findings
                .iter()
                .map(|finding| (finding.level, finding.rule)),
        );
        // The notes that the negative alpha hides come back only just before their hits.
        let rules = [
            Rule::HardToRead,
            Rule::HardToRead,
            Rule::HardToRead,
            Rule::HardToRead,
            Rule::NegativeAlpha,
            Rule::NegativeAlpha,
            Rule::NegativeSpeed,
        ];
        assert_eq!(found, rules.map(|rule| (Level::Note, rule)), "{name}");
    }
}

#[test]
fn the_tour_is_whole() {
    let tour = Arc::new(Package::open(&Source::default()).unwrap());
    assert!(
        tour.clone().warnings().is_empty()
            && assets_of(&tour, &Cache::default()).findings.is_empty()
    );
    assert!(
        sounds_of(&tour, &Cache::default())
            .song
            .clone()
            .unwrap()
            .seconds()
            >= tour.chart_end().seconds()
    );
}

#[test]
fn reopening_keeps_to_the_same_chart() {
    let folder = folder_of(&[
        ("b.json", &plain()),
        ("c.json", &plain()),
        ("info.csv", b""),
    ]);
    let package = Arc::new(Package::open(&folder.path().into()).unwrap());
    assert_eq!(package.findings, [], "an empty info file is none");
    std::fs::write(folder.path().join("a.json"), plain()).unwrap();
    assert_eq!(
        package.reopen(&Default::default()).unwrap().chart_name,
        "b.json"
    );
    std::fs::write(folder.path().join("b.json"), "").unwrap();
    assert_eq!(
        package.reopen(&Default::default()).unwrap_err().to_string(),
        format!("{}: b.json: the file is empty", folder.path().display())
    );
}

#[test]
fn copies_of_one_picture_are_kept_once() {
    let chart = rpe(["a.png", "b.png"].map(|name| line_with([]).with(json!({"Texture": name}))));
    assert_eq!(
        assets_of(
            &package(&chart, &[("a.png", &dot()), ("b.png", &dot())]),
            &Cache::default()
        )
        .pictures
        .len(),
        1
    );
}

#[test]
fn a_file_that_stands_in_for_a_named_one_is_a_warning() {
    let named = chart(
        json!({"song": "song.mp3", "background": "art.png"}),
        "line.png",
    );
    let stand_ins = |song: &str, picture: &str, info: &[u8]| {
        let files: [(&str, &[u8]); 4] = [
            ("c.json", &named),
            (song, &silence(1)),
            (picture, &dot()),
            ("info.yml", info),
        ];
        let folder = folder_of(&files);
        let mut messages = Vec::new();
        for finding in run(folder.path(), "check . --json").json() {
            if finding["rule"] == "missing-file" {
                assert_eq!(finding["level"], "warning");
                messages.push(finding["message"].as_str().unwrap().to_owned());
            }
        }
        messages
    };
    assert!(stand_ins("song.mp3", "art.png", b"chart: ./c.json").is_empty());
    for (song, picture) in [
        ("SONG.mp3", "Art.png"),
        ("song.wav", "art.jpg"),
        ("x.wav", "y.png"),
    ] {
        let said = stand_ins(song, picture, b"chart: gone.json").join("\n");
        assert!(said.contains(&format!(
            "song.mp3, but no file has exactly that name, so {song}"
        )));
        assert!(
            said.contains(&format!("so {picture} is shown in its place")),
            "{said}"
        );
        assert!(said.contains("gone.json, but c.json was opened"), "{said}");
    }
}

#[test]
fn an_output_never_replaces_a_file_that_the_load_used() {
    let note = tap(1.0).with(json!({"hitsound": "sounds/hit.png"}));
    let text = event(0.0, 1.0, "a", "a").with(json!({"font": "font.png"}));
    let chart = rpe([
        line_with([note]).with(json!({"Texture": "texture.png"})),
        line_with([]).with(json!({"extended": {"textEvents": [text]}})),
    ])
    .with(json!({"META": {"song": "song.png", "background": "art.png"}}));
    let extra = json!({"bpm": 60,
        "effects": [{"start": [0, 0, 1], "end": [1, 0, 1], "shader": "/shader.png"}],
        "videos": [{"path": "video.png"}]});
    let used = [
        "sounds/hit.png",
        "font.png",
        "texture.png",
        "song.png",
        "art.png",
        "shader.png",
        "video.png",
    ];
    let chart = chart.to_string();
    let extra = extra.to_string();
    let mut files = vec![
        ("chart.png", chart.as_bytes()),
        ("extra.json", extra.as_bytes()),
    ];
    files.extend(used.map(|name| (name, b"precious".as_slice())));
    files.push(("unused.png", b"old"));
    let folder = folder_of(&files);
    for name in used.into_iter().chain(["chart.png", "sounds/../art.png"]) {
        run(
            folder.path(),
            &format!("frame . --at 0 --size 3x2 -o {name}"),
        )
        .assert_refusal(&["the chart's own files"]);
    }
    for name in used {
        assert_eq!(
            std::fs::read(folder.path().join(name)).unwrap(),
            b"precious"
        );
    }
    run(folder.path(), "frame . --at 0 --size 3x2 -o unused.png").assert_success();
}

#[test]
fn an_output_never_replaces_the_skin_or_the_zip() {
    let files = media::plain_skin();
    let skin = Vec::from_iter(files.iter().map(|(name, bytes)| (&**name, &**bytes)));
    let skin_folder = folder_of(&skin);
    let folder = folder_of(&[
        ("skin.png", &zip(&skin)),
        ("chart.png", &zip(&[("c.json", &plain())])),
    ]);
    for output in ["skin.png", "chart.png"] {
        run(
            folder.path(),
            &format!("frame chart.png --at 0 --skin skin.png -o {output}"),
        )
        .assert_refusal(&["the skin's"]);
    }
    let ran = phiscope(skin_folder.path())
        .args(["frame", "--at", "0", "--skin", ".", "-o", "hold_mh.png"])
        .arg(folder.path().join("chart.png"))
        .output();
    Ran::from(ran.unwrap()).assert_refusal(&["the skin's"]);
}
