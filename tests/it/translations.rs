use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::LazyLock;

/// Each id with the variables that it uses.
fn catalogue(source: &str) -> BTreeMap<&str, BTreeSet<&str>> {
    let (mut entries, mut id) = (BTreeMap::<&str, BTreeSet<&str>>::new(), "");
    for row in source
        .lines()
        .filter(|row| !row.starts_with('#') && !row.is_empty())
    {
        if !row.starts_with(' ') {
            id = row.split_once(" =").unwrap().0;
        }
        entries.entry(id).or_default().extend(
            row.split("{ $")
                .skip(1)
                .map(|rest| rest.split(' ').next().unwrap()),
        );
    }
    entries
}

fn sources(folder: &Path) -> String {
    let read = |entry: std::fs::DirEntry| {
        if entry.path().is_dir() {
            sources(&entry.path())
        } else {
            std::fs::read_to_string(entry.path()).unwrap()
        }
    };
    folder.read_dir().unwrap().flatten().map(read).collect()
}

fn locale(language: &str) -> String {
    sources(
        &Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("assets/locales")
            .join(language),
    )
}

static ENGLISH: LazyLock<String> = LazyLock::new(|| locale("en"));
static CHINESE: LazyLock<String> = LazyLock::new(|| locale("zh-CN"));

#[test]
fn chinese_has_every_message_with_the_same_variables() {
    let (english, chinese) = (catalogue(&ENGLISH), catalogue(&CHINESE));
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
fn the_code_and_the_catalogue_name_the_same_messages() {
    let (code, english) = (
        sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src")),
        catalogue(&ENGLISH),
    );
    let calls = ["msg!(", "tr!("]
        .into_iter()
        .flat_map(|name| code.match_indices(name))
        .filter(|(at, _)| !code[..*at].ends_with("include_s"));
    for (id, rest) in calls.filter_map(|(at, name)| {
        code[at + name.len()..]
            .trim_start()
            .strip_prefix('"')?
            .split_once('"')
    }) {
        let mut depth = 1;
        let closes = |c: char| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            depth == 0
        };
        let arguments = &rest[..rest.find(closes).unwrap()];
        for variable in english
            .get(id)
            .unwrap_or_else(|| panic!("{id} is not in the catalogue"))
        {
            assert!(
                arguments.contains(&format!(" {variable} =")),
                "{id} is used without {variable}"
            );
        }
    }
    for prefix in ["limit-", "key-"] {
        for rest in code.split(&format!("\"{prefix}")).skip(1) {
            assert!(
                english.contains_key(&*format!("{prefix}{}", rest.split('"').next().unwrap())),
                "{prefix}{rest:.30}"
            );
        }
    }
    english
        .keys()
        .for_each(|id| assert!(code.contains(&format!("\"{id}\"")), "{id} is never used"));
}
