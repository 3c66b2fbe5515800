//! What Phira refuses in info.yml, info.txt and info.csv.

use super::*;

#[test]
fn the_values_of_info_yml() {
    for [key, trigger, near_miss] in [
        ["difficulty", "hard", "15.5"],
        ["offset", "'0.1'", "-1e-1"],
        ["lineLength", "1e39", "6"],
        ["previewStart", "null", "0"],
        ["previewEnd", "end", "null"],
        ["id", "1.5", "~"],
        ["holdPartialCover", "yes", "True"],
        ["forceAspectRatio", "", "false"],
        ["useAttachUiFix", "1", ""],
        ["name", "[SP]", "007"],
        ["intro", "{a: b}", "null"],
        ["format", "RPE", "'rpe'"],
        ["tags", "regular", "[regular, 1]"],
        ["tags", "[[a]]", ""],
        ["tags", "null", "\n  - a"],
        ["created", "2025-01-31", "2025-01-31T12:00:00.123Z"],
        [
            "updated",
            "2025-01-31T12:00:00",
            "'2025-01-31 12:00:00+08:00'",
        ],
    ] {
        println!("{key}: {trigger}");
        let with_value = |value| of_info_yml(&format!("unknown: [[]]\n{key}: {value}\n"));
        assert_refuses("phira-info-row", [trigger, near_miss].map(with_value));
        let words = refusals_of(&with_value(trigger))[0].message.to_string();
        assert!(
            words.starts_with("Line 2 ") && words.contains(key),
            "{words}"
        );
    }
}

#[test]
fn the_syntax_of_info_files() {
    for [name, id, trigger, near_miss] in [
        [
            "info.yml",
            "phira-invalid-yaml-value",
            "name: Re: Zero",
            "name: 'Re: Zero'",
        ],
        [
            "info.yml",
            "phira-invalid-yaml",
            "just words",
            "# just words",
        ],
        [
            "info.yml",
            "phira-info-row",
            "name: a\nname: b",
            "mine: a\nmine: b",
        ],
        [
            "info.yml",
            "phira-second-yaml-document",
            "name: a\n---\ntip: b",
            "---\nname: a",
        ],
        [
            "info.yml",
            "phira-trailing-bytes",
            "name: a\n\0",
            "\u{feff}name: a\n",
        ],
        [
            "info.txt",
            "phira-txt-first-row",
            "Name: a",
            "\u{feff}#\r\nName: a",
        ],
        ["info.txt", "phira-txt-row", "#\nName:a", "\n#\n\nName: "],
        [
            "info.txt",
            "phira-info-number",
            "#\nAspectRatio: 16:9",
            "#\nAspectRatio: 1.5",
        ],
        [
            "info.csv",
            "phira-csv-no-rows",
            "Chart\n",
            "Chart\nchart.json",
        ],
        [
            "info.csv",
            "phira-info-number",
            "Chart,BackgroundDim\n,a",
            "Chart,BackgroundDim\n,a\n,",
        ],
    ] {
        println!("{trigger:?}");
        assert_refuses(
            id,
            [trigger, near_miss].map(|text| of_side_file(name, text)),
        );
    }
    let broken = of_side_file("info.txt", "Name: a");
    let superseded = adding(broken.clone(), "info.yml", "name: a");
    assert_refuses("phira-txt-first-row", [broken, superseded]);
}
