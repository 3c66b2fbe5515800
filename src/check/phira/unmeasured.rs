//! The differences from Phira that the positions of lines and notes do not show.
//!
//! Each is said once for the chart or for a line, and has no span.

use foldhash::{HashMap, HashSet};
use glam::Vec2;
use rayon::prelude::*;

use super::covering::lines_that_cover_notes;
use super::drawn_box::DrawnBox;
use crate::assets::Texture;
use crate::chart::{DrawnAs, Line, Note, Rgb};
use crate::check::line_checker::LineChecker;
use crate::compare::{MIN_SEEN_OPACITY, MIN_SEEN_UNITS};
use crate::format::Format;
use crate::package::Loaded;
use crate::report::{Cause, Finding, Rule};
use crate::scene::{MAX_SEARCHED_DEPTH, PoseCache};
use crate::{Message, msg};

/// What RPE writes for its own font.
const DEFAULT_FONT: &str = "cmdysj";

/// `loaded` and `phira` are one package, read by RPE's rules and by Phira's.
pub fn unmeasured_differences(loaded: &Loaded, phira: &Loaded) -> Vec<Finding> {
    let mut findings = Vec::from_iter(mp3_delay(loaded));
    let effects = &loaded.package.extra.effects;
    if let Some(effect) = effects.iter().find(|effect| effect.is_in_chart) {
        let mut finding = Finding::new(Rule::PhiraDiffers, msg!("phira-ignores-effects"));
        finding.best_time = Some(effect.start);
        findings.push(finding.at_path(&effect.path));
    }
    let chart = &loaded.package.chart;
    if let Some(area) = chart.areas.all().first() {
        let mut finding = Finding::new(Rule::PhiraDiffers, msg!("phira-ignores-areas"));
        finding.best_time = Some(area.schedule.exists.from);
        findings.push(finding.at_path("blockAreaList"));
    }
    if let Some(marker) = chart.markers.first() {
        let finding = Finding::new(Rule::PhiraDiffers, msg!("phira-ignores-markers"));
        let path = format!("judgeLineList[{}].Texture", marker.line);
        findings.push(finding.on_line(marker.line).at_path(path));
    }
    match loaded.package.format {
        Format::Rpe => findings.extend(differences_in_looks(loaded, phira)),
        Format::Pec => findings.push(pec_offset(loaded, phira)),
        Format::Official => {}
    }
    findings
}

fn mp3_delay(loaded: &Loaded) -> Option<Finding> {
    let seconds = loaded.sounds.song.as_ref()?.trimmed_seconds;
    if seconds == 0.0 {
        return None;
    }
    let message = msg!("phira-mp3-delay", ms = (seconds * 1e3).round());
    Some(Finding::new(Rule::PhiraDiffers, message).at_path(loaded.package.music.as_ref()?))
}

fn pec_offset(loaded: &Loaded, phira: &Loaded) -> Finding {
    let seconds = phira.package.chart.offset.seconds() - loaded.package.chart.offset.seconds();
    let message = msg!("phira-pec-offset", ms = seconds * 1e3, seconds = seconds);
    Finding::new(Rule::PhiraDiffers, message)
}

fn differences_in_looks(loaded: &Loaded, phira: &Loaded) -> Vec<Finding> {
    let chart = &loaded.package.chart;
    let played = loaded.played_span();
    let mut findings: Vec<Finding> = (0..chart.lines.len())
        .into_par_iter()
        // Each task makes a cache as long as the chart, so there must not be too many tasks.
        .with_min_len(chart.lines.len() / 64)
        .map_init(
            || PoseCache::new(chart, 1.0),
            |poses, index| {
                let mut comparer = LookComparer {
                    checker: LineChecker::new(&loaded.package, index),
                    loaded,
                    in_phira: &phira.package.chart.lines[index],
                    end: played.to,
                    poses,
                };
                comparer.compare();
                comparer.checker.into_findings()
            },
        )
        .flatten_iter()
        .collect();
    for covering in lines_that_cover_notes(loaded, played) {
        let z_order = f64::from(chart.lines[covering.line].look.z_order);
        let message = msg!("phira-notes-on-top", order = z_order);
        findings.push(about_field(covering.line, "zOrder", message, covering.time));
    }
    findings
}

/// A finding about one field of a line, whose effect can be seen at `time`.
fn about_field(line: usize, field: &str, message: Message, time: f64) -> Finding {
    let mut finding = Finding::new(Rule::PhiraDiffers, message);
    finding.cause = Some(Cause::of(&finding.message));
    finding.best_time = Some(time);
    finding
        .on_line(line)
        .at_path(format!("judgeLineList[{line}].{field}"))
}

/// Compares how one line looks by RPE's rules and in Phira.
struct LookComparer<'a> {
    checker: LineChecker<'a>,
    loaded: &'a Loaded,
    in_phira: &'a Line,
    /// The chart time at which playback ends.
    end: f64,
    poses: &'a mut PoseCache,
}

impl LookComparer<'_> {
    fn compare(&mut self) {
        self.compare_note_colors();
        self.compare_fake_flags();
        if self.checker.line.depth <= MAX_SEARCHED_DEPTH {
            self.compare_anchor();
            self.compare_font();
            self.compare_gif();
        }
    }

    /// The first time at which the line draws something that passes the test.
    fn first_time_when(&mut self, test: impl Fn(&DrawnBox, f64) -> bool) -> Option<f64> {
        let chart = &self.loaded.package.chart;
        let index = self.checker.index;
        for time in self.checker.sweep_until(self.end).times() {
            let pose = || self.poses.pose(chart, index, time);
            if let Some(drawn) = DrawnBox::of(self.loaded, index, time, pose)
                && test(&drawn, time)
            {
                return Some(time);
            }
        }
        None
    }

    fn report(&mut self, field: &str, message: Message, time: f64) {
        let finding = about_field(self.checker.index, field, message, time);
        self.checker.add(finding);
    }

    fn compare_anchor(&mut self) {
        let look = &self.checker.line.look;
        if look.anchor == Vec2::splat(0.5) {
            return;
        }
        let is_plain = look.is_plain();
        if let Some(time) = self.first_time_when(|drawn, _| anchor_shows(drawn, is_plain)) {
            self.report("anchor", msg!("phira-ignores-anchor"), time);
        }
    }

    fn compare_font(&mut self) {
        let text = &self.checker.line.look.text;
        let is_own = |font: &&String| *font != DEFAULT_FONT;
        let mut fonts = text.events().iter().flat_map(|event| &event.from.font);
        if !fonts.any(|font| is_own(&font)) {
            return;
        }
        let own_font_at = |time| text.in_force(time)?.from.font.as_ref().filter(is_own);
        let shows_own_font =
            |drawn: &DrawnBox, time| own_font_at(time).is_some() && drawn.part_on_stage().is_some();
        if let Some(time) = self.first_time_when(shows_own_font)
            && let Some(font) = own_font_at(time)
        {
            let message = msg!("phira-ignores-font", font = font);
            self.report("extended.textEvents", message, time);
        }
    }

    fn compare_gif(&mut self) {
        let textures = &self.loaded.assets.textures;
        let Some(Some(Texture::Loaded { animation, .. })) = textures.get(self.checker.index) else {
            return;
        };
        let moves =
            animation.frames.len() > 1 && self.checker.line.look.drawn_as() == DrawnAs::Texture;
        if moves
            && !self.in_phira.look.animates_gif
            && let Some(time) = self.first_time_when(|drawn, _| drawn.part_on_stage().is_some())
        {
            self.report("Texture", msg!("phira-still-gif"), time);
        }
    }

    /// RPE takes only an `isFake` of 1 for fake, and Phira any but 0.
    fn compare_fake_flags(&mut self) {
        let line = self.checker.line;
        let mut is_fake_here = HashSet::default();
        for note in line.notes().iter().filter(|note| note.fake) {
            is_fake_here.insert(note.index);
        }
        for note in self.in_phira.notes() {
            if note.fake && !is_fake_here.contains(&note.index) {
                let field = format!("notes[{}].isFake", note.origin);
                let message = msg!("phira-fake-above-one");
                let mut finding = about_field(self.checker.index, &field, message, note.start);
                finding.note = Some(note.index);
                self.checker.add_once(finding.as_warning());
            }
        }
    }

    /// Phira reads a note's `tint`, but not its `color`.
    fn compare_note_colors(&mut self) {
        let notes = self.checker.line.notes();
        if notes.iter().all(|note| note.tint == [255; 3]) {
            return;
        }
        let mut tints_in_phira = HashMap::default();
        for note in self.in_phira.notes() {
            tints_in_phira.insert(note.index, note.tint);
        }
        for note in notes {
            if let Some(&tint) = tints_in_phira.get(&note.index)
                && looks_different(note, tint)
            {
                let field = format!("notes[{}].color", note.origin);
                let message = msg!("phira-ignores-note-color");
                let mut finding = about_field(self.checker.index, &field, message, note.start);
                finding.note = Some(note.index);
                self.checker.add_once(finding);
            }
        }
    }
}

fn looks_different(note: &Note, other_tint: Rgb) -> bool {
    /// A tenth of a channel's range.
    const MIN_SEEN_CHANGE: u8 = 25;
    let mut channels = note.tint.into_iter().zip(other_tint);
    note.opacity >= MIN_SEEN_OPACITY
        && channels.any(|(own, other)| own.abs_diff(other) >= MIN_SEEN_CHANGE)
}

/// Whether the stage would look different if the box were centred on its line.
fn anchor_shows(drawn: &DrawnBox, is_plain: bool) -> bool {
    let shift = (0.5 - drawn.anchor) * drawn.size;
    if shift.length() < MIN_SEEN_UNITS {
        return false;
    }
    match (drawn.part_on_stage(), drawn.centred().part_on_stage()) {
        (None, None) => false,
        // A bar has one colour, so only its edges give it away.
        (Some(anchored), Some(centred)) if is_plain => {
            let moved = (anchored.min - centred.min)
                .abs()
                .max((anchored.max - centred.max).abs());
            moved.max_element() >= MIN_SEEN_UNITS
        }
        _ => true,
    }
}
