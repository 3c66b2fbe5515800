//! Decodes a chart's song and its notes' own hit sounds.

use std::sync::Arc;

use rayon::prelude::*;

use super::cache::Cache;
use super::choose_media::Role;
use super::error::Result;
use super::named_file::{DistinctFiles, refusal_by_phira};
use super::opened::Package;
use crate::chart::{Note, NoteKind};
use crate::media::{Budget, Sound, is_mp4};
use crate::report::{Finding, Rule, limits};
use crate::{Message, msg};

#[derive(Debug, Default)]
pub struct Sounds {
    pub song: Option<Arc<Sound>>,
    /// Why there is no song, or that it stands in for the named one.
    pub song_finding: Option<Finding>,
    /// Why Phira cannot play a song that we can.
    pub song_refusal: Option<Finding>,
    pub hit_sounds: HitSounds,
}

impl Sounds {
    pub(super) fn load(package: &Package, cache: &Cache) -> Self {
        let mut sounds = Self {
            song: None,
            song_finding: package.music_finding.clone(),
            song_refusal: None,
            hit_sounds: HitSounds::load(package, cache),
        };
        if let Some(name) = &package.music {
            match load_song(package, name, cache) {
                Ok(song) => {
                    if let Some(message) = song.refusal(name) {
                        let refusal = Finding::new(Rule::PhiraRefuses, message);
                        sounds.song_refusal = Some(refusal.at_path(name));
                    }
                    sounds.song = Some(song.sound);
                }
                Err(cause) => sounds.song_finding = Some(Role::Song.failure(name, &cause)),
            }
        }
        sounds
    }
}

#[derive(Clone, Debug)]
struct SoundFile {
    sound: Arc<Sound>,
    is_mp4: bool,
}

impl SoundFile {
    /// Phira decodes what we do, except that it has no reader for MP4.
    fn refusal(&self, name: &str) -> Option<Message> {
        if !self.is_mp4 {
            return None;
        }
        Some(msg!("phira-sound-in-mp4", file = name))
    }
}

fn load_song(package: &Package, name: &str, cache: &Cache) -> Result<SoundFile> {
    let bytes = package.files.read(name)?;
    Ok(SoundFile {
        is_mp4: is_mp4(&bytes),
        sound: cache.songs.get_or_decode(bytes, Sound::decode_song)?,
    })
}

/// What is played for a name that a note gives as its hit sound.
#[derive(Clone, Debug)]
enum Choice {
    Own(SoundFile),
    /// The skin's sound for that kind of note.
    OfKind(NoteKind),
    Missing,
}

#[derive(Debug, Default)]
pub struct HitSounds {
    /// For each line, the choice for each of its `hit_sounds`.
    choices: Vec<Vec<Choice>>,
    pub findings: Vec<Finding>,
}

impl HitSounds {
    fn load(package: &Package, cache: &Cache) -> Self {
        let lines = &package.chart.lines;
        let names = lines.iter().flat_map(|line| &line.hit_sounds);
        let distinct = DistinctFiles::new(&package.files, names.map(String::as_str));
        let decoded = decode_all(package, &distinct.files, cache);
        let outcome_of = |name: &str| &decoded[distinct.index_by_name[name]];

        let mut sounds = Self::default();
        let mut reported = foldhash::HashSet::default();
        for (index, line) in lines.iter().enumerate() {
            let mut choices = Vec::new();
            for name in &line.hit_sounds {
                choices.push(outcome_of(name).clone().unwrap_or(Choice::Missing));
            }
            sounds.choices.push(choices);
            for note in line.notes() {
                let Some(sound) = note.hit_sound else {
                    continue;
                };
                let name = &line.hit_sounds[usize::from(sound)];
                if !reported.contains(name) {
                    reported.insert(name);
                    sounds.report(package, index, note, name, outcome_of(name));
                }
            }
        }
        sounds
    }

    fn report(
        &mut self,
        package: &Package,
        line: usize,
        note: &Note,
        name: &str,
        outcome: &Result<Choice>,
    ) {
        let format = package.format;
        if let Err(cause) = outcome {
            let message = if cause.is_our_limit() {
                msg!("hit-sound-left-out", file = name, cause = cause)
            } else {
                msg!("hit-sound-missing", file = name, cause = cause)
            };
            let rule = cause.rule();
            self.findings
                .push(format.about_note(rule, message, line, note));
        }
        // Phira has these three built in, and never looks for them in the package.
        if kind_of_rpe_sound(name).is_some() || note.is_sound_unknown_to_phira {
            return;
        }
        let mut refusals = Vec::from_iter(refusal_by_phira(&package.files, name, outcome));
        if let Ok(Choice::Own(file)) = outcome {
            refusals.extend(file.refusal(name));
        }
        for refusal in refusals {
            self.findings
                .push(format.about_note(Rule::PhiraRefuses, refusal, line, note));
        }
    }

    /// What a note of `line` sounds like. `by_kind` has the skin's sounds, indexed by [`NoteKind`].
    pub fn of<'a>(
        &'a self,
        line: usize,
        note: &Note,
        by_kind: &'a [Arc<Sound>; 4],
    ) -> &'a Arc<Sound> {
        match self.choice_of(line, note) {
            Some(Choice::Own(file)) => &file.sound,
            Some(Choice::OfKind(kind)) => &by_kind[*kind as usize],
            Some(Choice::Missing) | None => &by_kind[note.kind as usize],
        }
    }

    fn choice_of(&self, line: usize, note: &Note) -> Option<&Choice> {
        self.choices.get(line)?.get(usize::from(note.hit_sound?))
    }
}

/// Sounds count against the limit in order, and once it is passed all later ones are left out. So
/// the outcome is the same whichever thread is quicker and whatever the cache holds.
fn decode_all(package: &Package, names: &[&str], cache: &Cache) -> Vec<Result<Choice>> {
    /// This many are decoded side by side, which bounds how far memory can pass the limit.
    const BATCH: usize = 16;
    let mut total_frames = 0;
    let mut outcomes = Vec::new();
    for batch in names.chunks(BATCH) {
        let room = check_total_frames(total_frames);
        let decode = |name: &&str| decode_one(package, name, cache, &room);
        for mut outcome in batch.par_iter().map(decode).collect::<Vec<_>>() {
            if let Ok(Choice::Own(file)) = &outcome {
                total_frames += file.sound.frames.len();
                if let Err(limit) = check_total_frames(total_frames) {
                    outcome = Err(limit);
                }
            }
            outcomes.push(outcome);
        }
    }
    outcomes
}

fn check_total_frames(frames: usize) -> Result<()> {
    Ok(limits::within(
        frames,
        limits::HIT_SOUND_FRAMES,
        "limit-samples",
    )?)
}

/// `room` is an error once the chart's hit sounds are past their limit.
fn decode_one(package: &Package, name: &str, cache: &Cache, room: &Result<()>) -> Result<Choice> {
    if let Some(kind) = kind_of_rpe_sound(name)
        && package.files.resolve(name).is_none()
    {
        return Ok(Choice::OfKind(kind));
    }
    package.files.claim(name)?;
    room.clone()?;
    let decode = |bytes| Sound::decode_hit_sound(bytes, &Budget::of_one_hit_sound());
    let bytes = package.files.read(name)?;
    Ok(Choice::Own(SoundFile {
        is_mp4: is_mp4(&bytes),
        sound: cache.hit_sounds.get_or_decode(bytes, decode)?,
    }))
}

/// RPE has three sounds of its own, which a chart names without shipping them.
fn kind_of_rpe_sound(name: &str) -> Option<NoteKind> {
    match name {
        "tap.mp3" => Some(NoteKind::Tap),
        "drag.mp3" => Some(NoteKind::Drag),
        "flick.mp3" => Some(NoteKind::Flick),
        _ => None,
    }
}
