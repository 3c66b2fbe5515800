//! Zips as people really make them, and archives that are no zips.

use std::io::{Cursor, Write};

use serde_json::{Value, json};

use crate::common::media::{dot, replace_bytes, silence, zip};
use crate::common::*;

fn chart(name: &str) -> Vec<u8> {
    rpe([])
        .with(json!({"META": {"offset": 0, "name": name}}))
        .to_string()
        .into_bytes()
}

fn run_on(bytes: &[u8], arguments: &str) -> Ran {
    run(folder_of(&[("input", bytes)]).path(), arguments)
}

fn info(bytes: &[u8], options: &str) -> Value {
    run_on(bytes, &format!("info input --json {options}"))
        .assert_success()
        .json()
        .remove(0)
}

/// The rules of the findings for a chart with that texture, in a zip whose names are those bytes.
fn rules_with_names(texture: &str, chart_name: &[u8; 4], picture_name: &[u8]) -> Vec<Value> {
    let scale = json!({"scaleXEvents": steady(1), "scaleYEvents": steady(1)});
    let chart = rpe([line_with([]).with(json!({"Texture": texture, "extended": scale}))]);
    let placeholder = "%".repeat(picture_name.len());
    let archive = zip(&[
        ("@@@@.json", chart.to_string().as_bytes()),
        (&format!("{placeholder}.png"), &dot()),
    ]);
    let archive = replace_bytes(archive, b"@@@@", chart_name);
    let archive = replace_bytes(archive, placeholder.as_bytes(), picture_name);
    let findings = run_on(&archive, "check input --json").json();
    findings
        .iter()
        .map(|finding| finding["rule"].clone())
        .collect()
}

#[test]
fn an_unmarked_name_is_found_whether_it_is_gbk_or_utf8() {
    let gbk_chart = b"\xc6\xd7\xc3\xe6";
    // These GBK bytes for 图片 are also valid UTF-8.
    let gbk_picture = b"\xcd\xbc\xc6\xac";
    for chart_name in [gbk_chart, b"main"] {
        for picture_name in [gbk_picture, "图片".as_bytes()] {
            assert_eq!(
                rules_with_names("图片.png", chart_name, picture_name),
                [""; 0]
            );
        }
    }
    let rules = rules_with_names("照片.png", gbk_chart, gbk_picture);
    assert!(rules.contains(&json!("missing-file")));
}

#[test]
fn bzip2_xz_and_lzma_are_read() {
    for method in [zip::CompressionMethod::Bzip2, zip::CompressionMethod::Xz] {
        let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
        let options = zip::write::SimpleFileOptions::default().compression_method(method);
        writer.start_file("c.json", options).unwrap();
        writer.write_all(&chart("packed")).unwrap();
        assert_eq!(
            info(&writer.finish().unwrap().into_inner(), "")["name"],
            "packed"
        );
    }
    // The zip library cannot write LZMA. This one holds a PEC chart with one note.
    assert_eq!(info(include_bytes!("../fixtures/lzma.zip"), "")["notes"], 1);
}

#[test]
fn a_package_that_was_zipped_again_opens() {
    let inner = zip(&[("w/c.json", &chart("inner")), ("w/s.wav", &silence(1))]);
    let skin = zip(&[("info.yml", b"name: skin"), ("click.png", &dot())]);
    let opened = info(&zip(&[("d/song.pez", &inner), ("d/readme.txt", b"hi")]), "");
    assert_eq!(
        (&opened["chart"], &opened["music"]),
        (&json!("c.json"), &json!("s.wav"))
    );
    assert_eq!(
        info(&zip(&[("a skin.zip", &skin), ("b.pez", &inner)]), "")["name"],
        "inner"
    );

    let several = zip(&[
        ("a.pez", &inner),
        ("b.pez", &zip(&[("x.json", &chart("b"))])),
    ]);
    assert_eq!(
        info(&several, "")["charts"],
        json!(["a.pez/c.json", "b.pez"])
    );
    assert_eq!(info(&several, "--chart b.pez")["chart"], "b.pez/x.json");

    let mut deep = inner;
    for _ in 0..3 {
        deep = zip(&[("again.zip", &deep)]);
    }
    run_on(&deep, "info input").assert_refusal(&["limit of 2 zips inside one another"]);
}

#[test]
fn charts_in_sibling_folders_are_a_choice_each_with_its_own_files() {
    let archive = zip(&[
        ("song/IN/chart.json", &chart("in")),
        ("song/IN/in.wav", &silence(1)),
        ("song/AT/chart.json", &chart("at")),
        ("song/AT/at.wav", &silence(1)),
        ("song/SP/special.json", &chart("sp")),
    ]);
    let first = run_on(&archive, "info input --json");
    assert!(
        first.err.contains("so AT/chart.json was opened"),
        "{}",
        first.err
    );
    assert_eq!(
        first.json()[0]["charts"],
        json!(["AT/chart.json", "IN/chart.json", "SP/special.json"])
    );
    assert_eq!(first.json()[0]["music"], "AT/at.wav");
    for wanted in ["IN/chart.json", "in", "IN\\chart"] {
        assert_eq!(
            info(&archive, &format!("--chart {wanted}"))["music"],
            "IN/in.wav"
        );
    }
    assert_eq!(info(&archive, "--chart special")["name"], "sp");
    run_on(&archive, "info input --chart EZ")
        .assert_refusal(&["Its charts are: AT/chart.json, IN/"]);
}

#[test]
fn another_kind_of_archive_is_named_with_what_to_do() {
    let archives: [(&[u8], &str); 2] = [
        (b"7z\xbc\xaf\x27\x1c\0\x04", "7z archive"),
        (b"Rar!\x1a\x07\x01\0", "RAR archive"),
    ];
    for (bytes, name) in archives {
        run_on(bytes, "info input").assert_refusal(&[name, "Unpack it"]);
        run_on(&zip(&[("inner.bin", bytes)]), "info input").assert_refusal(&["inner.bin", name]);
    }
}

#[test]
fn a_package_with_no_readable_chart_names_the_cause() {
    let binary: &[u8] = b"\0\xff\xc8\x03";
    let refusal = |files: &[(&str, &[u8])], cause: &str| {
        run_on(&zip(files), "info input").assert_refusal(&[cause]);
    };
    refusal(
        &[("info.yml", b"chart: gone.json")],
        "names the chart gone.json",
    );
    refusal(
        &[
            ("info.yml", b"chart: c.dat\nformat: pbc"),
            ("c.dat", binary),
        ],
        "binary format",
    );
    refusal(
        &[("c.pbc", binary)],
        "c.pbc: it is in Phira's binary format",
    );
    refusal(
        &[("readme.txt", b"hello")],
        "there is no RPE, PEC or official chart",
    );
}
