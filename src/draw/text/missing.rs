//! Finds the characters of a chart that no font has.

use std::collections::BTreeSet;

use super::shaper::Shaper;
use crate::assets::Assets;
use crate::chart::Chart;
use crate::draw::stage::StageInfo;
use crate::{Message, msg, tr};

/// Each character has to be shaped, so no more than this many are tried.
const MAX_TRIED: usize = 4096;
/// The warning names no more than this many.
const MAX_NAMED: usize = 8;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct CharacterInFont<'a> {
    character: char,
    font: Option<&'a str>,
}

/// Gives one warning about the characters that no font has. It also readies the system's fonts if
/// they are needed, so that a loader can spare the frame loop that wait.
pub fn missing_characters(chart: &Chart, info: &StageInfo, assets: &Assets) -> Option<Message> {
    let characters = characters_beyond_ascii(chart, info);
    if characters.is_empty() {
        return None;
    }
    let mut shaper = Shaper::new(&assets.fonts);
    let mut missing = Vec::new();
    for CharacterInFont { character, font } in characters.into_iter().take(MAX_TRIED) {
        if shaper
            .layout_character(character, font)
            .has_missing_glyphs()
        {
            missing.push(character);
            if missing.len() == MAX_NAMED {
                break;
            }
        }
    }
    if missing.is_empty() {
        return None;
    }
    let characters = String::from_iter(missing);
    Some(msg!("font-lacks-characters", characters = characters))
}

/// The bundled font has all of ASCII, so that needs no check.
fn characters_beyond_ascii<'a>(
    chart: &'a Chart,
    info: &StageInfo,
) -> BTreeSet<CharacterInFont<'a>> {
    let mut characters = BTreeSet::new();
    let mut add = |text: &str, font: Option<&'a str>| {
        for character in text.chars() {
            if !character.is_ascii() {
                characters.insert(CharacterInFont { character, font });
            }
        }
    };
    for line in &chart.lines {
        for event in line.look.text.events() {
            for caption in [&event.from, &event.to] {
                add(&caption.text, caption.font.as_deref());
            }
        }
    }
    add(info.title, None);
    add(info.level, None);
    // One row of the legend stands for all our own words in the user's language.
    add(&tr!("legend-covered"), None);
    characters
}
