//! Reads the root of an RPE chart, and gathers its lines.

use super::line::read_line;
use super::record::Record;
use super::reporter::Reporter;
use super::{fathers, raw};
use crate::chart::{Chart, Rules, Tempo, TempoChange};
use crate::format::chart_file::ChartFile;
use crate::format::error::{FormatError, Result};
use crate::format::extra::{effects_in_root, read_effects_of_chart};
use crate::format::json::{ChartText, List, Text};
use crate::format::kind::Format;
use crate::format::metadata::Metadata;
use crate::format::next::PathBudget;
use crate::format::place::at_field;
use crate::msg;
use crate::report::{Finding, Rule};

pub fn read(text: &ChartText, root: &raw::Root) -> Result<ChartFile> {
    let mut reporter = Reporter::for_root();
    check_root(root, &mut reporter);
    let tempo = match read_tempo(&root.tempos, &mut reporter) {
        Ok(tempo) => tempo,
        Err(tempo_error) => {
            // If a line is broken too, that is the more useful thing to hear of.
            text.lines(|_: raw::Line, _| ())?;
            return Err(tempo_error);
        }
    };
    let version = root.meta.version.or(0.0);
    let budget = PathBudget::default();
    let unlinked_lines =
        text.lines(|raw: raw::Line, position| read_line(&raw, position, &tempo, version, &budget))?;
    budget.check()?;

    let mut findings = reporter.findings.into_findings();
    let mut lines = Vec::with_capacity(unlinked_lines.len());
    let mut father_numbers = Vec::with_capacity(unlinked_lines.len());
    let mut effects = effects_in_root(root, &mut findings);
    for unlinked in unlinked_lines {
        effects.extend(unlinked.effects);
        lines.push(unlinked.line);
        father_numbers.push(unlinked.father_number);
        findings.extend(unlinked.findings);
    }
    for bad in fathers::link_fathers(&mut lines, &father_numbers) {
        let finding = Finding::new(Rule::BadFather, bad.message);
        findings.push(at_field(
            Record::Line.locate(finding, Some(bad.line)),
            "father",
        ));
    }

    let offset_seconds = root.meta.offset.or(0.0) / 1e3;
    let chart = Chart::new(lines, tempo, offset_seconds, Rules::Rpe);
    let effects = read_effects_of_chart(effects, &chart, &mut findings)?;
    let file = ChartFile::new(chart, Format::Rpe, read_metadata(&root.meta), findings)?;
    Ok(ChartFile { effects, ..file })
}

fn check_root(root: &raw::Root, reporter: &mut Reporter) {
    reporter.enter(Record::Root);
    reporter.check_keys(
        root.key_issues
            .except(&["blockAreaList", "effects", "shaderEvents"]),
    );

    let meta = &root.meta;
    reporter.enter(Record::Meta);
    reporter.check_keys(meta.key_issues.except(&["effects"]));
    if meta.version.or(0.0).is_nan() {
        reporter.report(Rule::BadValue, "RPEVersion", msg!("bad-version"));
    }
}

fn read_tempo(entries: &List<raw::TempoEntry>, reporter: &mut Reporter) -> Result<Tempo> {
    for entry in &entries.items {
        reporter.enter(Record::Tempo { index: entry.index });
        reporter.check_keys(entry.key_issues);
        reporter.check_beat("startTime", entry.start);
        reporter.check_magnitude("bpm", entry.bpm);
    }
    Tempo::new(tempo_changes(entries)?).ok_or(FormatError::NoTempo { list: "BPMList" })
}

/// The entries of `BPMList`, in the file's order.
pub fn tempo_changes(entries: &List<raw::TempoEntry>) -> Result<Vec<TempoChange>> {
    let mut changes = Vec::with_capacity(entries.items.len());
    for entry in &entries.items {
        let bpm = entry.bpm.or(0.0);
        if bpm < Tempo::MIN_BPM {
            let path = format!("BPMList[{}].bpm", entry.index);
            return Err(FormatError::BadTempo { path, bpm });
        }
        changes.push(TempoChange {
            beat: entry.start.value,
            bpm,
        });
    }
    Ok(changes)
}

pub fn read_metadata(meta: &raw::Meta) -> Metadata {
    let owned = |text: &Text| text.name().map(str::to_owned);
    Metadata {
        name: owned(&meta.name),
        level: owned(&meta.level),
        charter: owned(&meta.charter),
        composer: owned(&meta.composer),
        illustrator: owned(&meta.illustrator),
        music: owned(&meta.song),
        illustration: owned(&meta.background),
    }
}
