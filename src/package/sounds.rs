//! Decodes a chart's song and its notes' own hit sounds.

use std::sync::Arc;

use super::assets::{load_each, refusal_by_phira};
use super::{Cache, Package};
use crate::chart::NoteKind;
use crate::finding::{Finding, Rule};
use crate::media::{Budget, Sound};
use crate::msg;

/// `Ok(None)` if the chart names no song and has none.
pub fn load_song(package: &Package, cache: &Cache) -> Result<Option<Arc<Sound>>, Box<Finding>> {
    let Some(name) = package
        .music
        .as_ref()
        .or(package.info.metadata.music.as_ref())
    else {
        return Ok(None);
    };
    let song = package
        .files
        .read(name)
        .and_then(|bytes| cache.songs.get_or_decode(bytes, Sound::decode_song));
    song.map(Some).map_err(|cause| {
        Finding::new(
            Rule::MissingFile,
            msg!("song-missing", file = name, cause = cause),
        )
        .as_warning()
        .into()
    })
}

#[derive(Clone, Debug)]
enum Choice {
    Own(Arc<Sound>),
    /// The skin's sound for that kind of note.
    OfKind(NoteKind),
    Missing,
}

#[derive(Debug, Default)]
pub struct HitSounds {
    /// For each line, for each of its `hit_sounds`.
    choices: Vec<Vec<Choice>>,
    pub findings: Vec<Finding>,
}

impl HitSounds {
    pub fn load(package: &Package, cache: &Cache) -> Self {
        let (lines, budget) = (&package.chart.lines, Budget::of_hit_sounds());
        let loaded = load_each(
            lines
                .iter()
                .flat_map(|line| &line.hit_sounds)
                .map(String::as_str),
            |_, name| {
                let rpe_own = [
                    ("tap.mp3", NoteKind::Tap),
                    ("drag.mp3", NoteKind::Drag),
                    ("flick.mp3", NoteKind::Flick),
                ];
                match rpe_own
                    .into_iter()
                    .find(|(own, _)| *own == name && package.files.resolve(name).is_none())
                {
                    Some((_, kind)) => Ok(Choice::OfKind(kind)),
                    None => cache
                        .hit_sounds
                        .get_or_decode(package.files.read(name)?, |bytes| {
                            Sound::decode_hit_sound(bytes, &budget)
                        })
                        .map(Choice::Own),
                }
            },
        );
        let (mut sounds, mut reported) = (Self::default(), foldhash::HashSet::default());
        for (index, line) in lines.iter().enumerate() {
            for note in line.notes() {
                let Some(name) = note
                    .hit_sound
                    .map(|sound| &*line.hit_sounds[usize::from(sound)])
                    .filter(|name| reported.insert(*name))
                else {
                    continue;
                };
                let missing = loaded[name].as_ref().err().map(|cause| {
                    (
                        Rule::MissingFile,
                        msg!("hit-sound-missing", file = name, cause = cause.clone()),
                    )
                });
                let refused = refusal_by_phira(package, name, &loaded[name])
                    .map(|finding| (finding.rule, finding.message));
                sounds.findings.extend(
                    missing.into_iter().chain(refused).map(|(rule, message)| {
                        package.format.about_note(rule, message, index, note)
                    }),
                );
            }
            let choice = |name: &String| loaded[name.as_str()].clone().unwrap_or(Choice::Missing);
            sounds
                .choices
                .push(line.hit_sounds.iter().map(choice).collect());
        }
        sounds
    }

    /// What a note of `line` sounds like. `by_kind` has the skin's sounds, indexed by [`NoteKind`].
    pub fn of<'a>(
        &'a self,
        line: usize,
        note: &crate::chart::Note,
        by_kind: &'a [Arc<Sound>; 4],
    ) -> &'a Arc<Sound> {
        match note
            .hit_sound
            .and_then(|sound| self.choices.get(line)?.get(usize::from(sound)))
        {
            Some(Choice::Own(sound)) => sound,
            Some(Choice::OfKind(kind)) => &by_kind[*kind as usize],
            Some(Choice::Missing) | None => &by_kind[note.kind as usize],
        }
    }
}
