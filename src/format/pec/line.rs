//! Builds one judge line from its commands.

use super::checks::LineChecker;
use super::commands::{Command, LineCommands};
use crate::chart::{
    Blend, Easing, Line, NewEvent, ReachBack, SpeedEra, SpeedTrack, Tempo, Track, TrackBuilder,
};
use crate::format::kind::Format;
use crate::format::note_faults::WrittenNote;
use crate::report::{Finding, FindingCollector};

/// Unlike other negative alphas, this one hides the line but not its notes.
const ALPHA_THAT_KEEPS_NOTES: f64 = -2.0;

pub struct BuiltLine {
    pub line: Line,
    pub findings: Vec<Finding>,
}

pub fn build_line(
    mut commands: LineCommands,
    tempo: &Tempo,
    index: usize,
    line_count: usize,
) -> BuiltLine {
    let mut findings = FindingCollector::sharing(line_count);
    let mut checker = LineChecker {
        findings: &mut findings,
        tempo,
        line: index,
    };
    for track in commands.tracks_mut() {
        track.sort_by(Command::play_order);
    }
    checker.check_gradual_commands("cm", &[&commands.x, &commands.y]);
    checker.check_gradual_commands("cr", &[&commands.rotation]);
    checker.check_gradual_commands("cf", &[&commands.alpha]);

    let mut line = Line::plain();
    line.x = build_layer(&mut commands.x, tempo, |x| x as f32);
    line.y = build_layer(&mut commands.y, tempo, |y| y as f32);
    line.rotation = build_layer(&mut commands.rotation, tempo, |degrees| degrees as f32);
    line.alpha = build_layer(&mut commands.alpha, tempo, line_alpha);
    if let Some(track) = build_layer(&mut commands.speed, tempo, |speed| speed).pop() {
        line.speed = vec![SpeedTrack::new(track, SpeedEra::Linear)];
    }

    for note in &mut commands.notes {
        let beat = note.start;
        let written_end = tempo.seconds(note.end);
        note.start = tempo.seconds(beat);
        note.end = written_end.max(note.start);
        if let Some(beats) = visible_beats_at(&commands.alpha, beat) {
            note.visible_time = (note.start - tempo.seconds(beat - beats)) as f32;
        }
        let written = WrittenNote {
            format: Format::Pec,
            line: index,
            note,
            end: written_end,
            unknown_type: None,
        };
        written.report_faults(&mut findings);
    }
    line.set_notes(commands.notes);
    BuiltLine {
        line,
        findings: findings.into_findings(),
    }
}

/// Builds layer 0 from sorted commands, or no layer if there are none. It also trims the commands'
/// starts, so that none begins before the previous one ends.
fn build_layer<V: Blend + Copy + Default>(
    commands: &mut [Command],
    tempo: &Tempo,
    convert: impl Fn(f64) -> V,
) -> Vec<Track<V>> {
    if commands.is_empty() {
        return Vec::new();
    }
    let mut track = TrackBuilder::with_capacity(commands.len());
    let mut previous_end = f64::NEG_INFINITY;
    let mut previous_value = V::default();
    for command in commands {
        command.start = command.start.max(previous_end).min(command.end);
        let start = tempo.seconds(command.start);
        let end = tempo.seconds(command.end);
        let to = convert(command.target);
        let is_gradual = command.easing.is_some();
        let from = if is_gradual { previous_value } else { to };
        let easing = Easing::Whole(command.curve());
        track.push(NewEvent {
            start,
            end,
            from,
            to,
            easing,
            origin: command.row,
        });
        previous_end = command.end;
        previous_value = to;
    }
    vec![track.finish(0, V::default(), ReachBack::Always)]
}

/// The alphas that hide only the line become 0, because a negative alpha would hide its notes too.
fn line_alpha(alpha: f64) -> f32 {
    if alpha == ALPHA_THAT_KEEPS_NOTES || visible_beats(alpha).is_some() {
        0.0
    } else {
        alpha as f32
    }
}

/// An alpha of -100 to -999 hides the line, and shows its notes this many beats before their hit.
fn visible_beats(alpha: f64) -> Option<f64> {
    if -1000.0 < alpha && alpha <= -100.0 {
        Some((-alpha - 100.0) / 10.0)
    } else {
        None
    }
}

/// [`visible_beats`] for the alpha command that is in force at `beat`.
fn visible_beats_at(alpha_commands: &[Command], beat: f64) -> Option<f64> {
    let started_count = alpha_commands.partition_point(|command| command.start <= beat);
    let in_force = alpha_commands[..started_count].last()?;
    visible_beats(in_force.target)
}
