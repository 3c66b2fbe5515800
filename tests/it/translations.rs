//! The two languages and the code must agree on every message.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use phiscope::msg;
use phiscope::report::Language;

static ENGLISH: LazyLock<String> = LazyLock::new(|| text_of_folder("assets/locales/en"));
static CHINESE: LazyLock<String> = LazyLock::new(|| text_of_folder("assets/locales/zh-CN"));
static CODE: LazyLock<String> = LazyLock::new(|| text_of_folder("src"));

/// Joins the text of every file under a folder of the repository.
fn text_of_folder(folder: impl AsRef<Path>) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let mut text = String::new();
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            text += &text_of_folder(path);
        } else {
            text += &fs::read_to_string(path).unwrap();
        }
    }
    text
}

/// Maps each message's id to the variables that it uses.
fn catalogue(text: &str) -> BTreeMap<&str, BTreeSet<&str>> {
    let mut messages: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    let mut id = "";
    for row in text.lines() {
        if row.is_empty() || row.starts_with('#') {
            continue;
        }
        // An indented row continues the message above it.
        if !row.starts_with(' ') {
            id = row.split(" =").next().unwrap();
        }
        let variables = messages.entry(id).or_default();
        for rest in row.split("{ $").skip(1) {
            variables.insert(rest.split(' ').next().unwrap());
        }
    }
    messages
}

/// One use of `msg!` or `tr!` with a literal id.
struct MacroCall<'a> {
    id: &'a str,
    arguments: &'a str,
}

fn macro_calls(code: &str) -> Vec<MacroCall<'_>> {
    let mut calls = Vec::new();
    for opening in ["msg!(", "tr!("] {
        for (position, _) in code.match_indices(opening) {
            let is_include_str = code[..position].ends_with("include_s");
            if is_include_str {
                continue;
            }
            let inside = code[position + opening.len()..].trim_start();
            if let Some(after_quote) = inside.strip_prefix('"') {
                let (id, rest) = after_quote.split_once('"').unwrap();
                let arguments = up_to_closing_parenthesis(rest);
                calls.push(MacroCall { id, arguments });
            }
        }
    }
    calls
}

/// `text` starts inside a parenthesis.
fn up_to_closing_parenthesis(text: &str) -> &str {
    let mut depth = 1;
    for (position, character) in text.char_indices() {
        match character {
            '(' => depth += 1,
            ')' => depth -= 1,
            _ => {}
        }
        if depth == 0 {
            return &text[..position];
        }
    }
    panic!("a parenthesis is never closed");
}

#[test]
fn chinese_has_every_message_with_the_same_variables() {
    let english = catalogue(&ENGLISH);
    let chinese = catalogue(&CHINESE);
    for id in english.keys().chain(chinese.keys()) {
        assert_eq!(english.get(id), chinese.get(id), "{id}");
    }
    let untranslated: Vec<&str> = CHINESE
        .lines()
        .filter(|row| row.contains(" = ") && row.is_ascii())
        .collect();
    assert_eq!(untranslated, ["verbatim = { $text }"]);
}

#[test]
fn every_message_in_the_code_exists_and_is_given_its_variables() {
    let english = catalogue(&ENGLISH);
    let calls = macro_calls(&CODE);
    assert!(!calls.is_empty());
    for MacroCall { id, arguments } in calls {
        let Some(variables) = english.get(id) else {
            panic!("{id} is not in the catalogue");
        };
        for variable in variables {
            let is_given = arguments.contains(&format!(" {variable} ="));
            assert!(is_given, "{id} is used without {variable}");
        }
    }
}

#[test]
fn ids_that_are_passed_around_as_strings_exist() {
    let english = catalogue(&ENGLISH);
    for prefix in ["limit-", "key-"] {
        for rest in CODE.split(&format!("\"{prefix}")).skip(1) {
            let id = format!("{prefix}{}", rest.split('"').next().unwrap());
            assert!(
                english.contains_key(id.as_str()),
                "{id} is not in the catalogue"
            );
        }
    }
}

#[test]
fn every_message_in_the_catalogue_is_used() {
    for id in catalogue(&ENGLISH).keys() {
        assert!(CODE.contains(&format!("\"{id}\"")), "{id} is never used");
    }
}

#[test]
fn advice_fits_the_system() {
    for language in [Language::English, Language::Chinese] {
        let advice_for = |system: &str| {
            let messages = [
                msg!("ffmpeg-missing", system = system),
                msg!("no-adapter", system = system, detail = ""),
                msg!("no-display", system = system, detail = ""),
                msg!(
                    "no-file-dialog",
                    system = system,
                    advice = msg!("drop-file-instead")
                ),
            ];
            messages.map(|message| message.words(language)).join("\n")
        };
        assert!(advice_for("windows").contains("ffmpeg.exe"));
        for words in ["apt install", "xvfb", "zenity"] {
            assert!(advice_for("linux").contains(words));
            assert!(!advice_for("windows").contains(words) && !advice_for("macos").contains(words));
        }
    }
}
