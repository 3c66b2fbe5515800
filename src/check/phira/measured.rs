//! The findings of `phira-differs` that come from playing the chart under both rules.

use crate::compare::{Difference, Reason, Scope, measure};
use crate::format::{Format, PhiraSwitches};
use crate::msg;
use crate::package::{Loaded, Package};
use crate::report::{Cause, Finding, FindingCollector, Rule};

/// `loaded` and `phira` must be two readings of one package.
pub fn measured_differences(loaded: &Loaded, phira: &Package) -> Vec<Finding> {
    let rpe = &*loaded.package;
    let measurement = measure(rpe, phira, loaded.played_span(), Scope::AllLines);
    let differences = &measurement.differences;
    let mut findings = Vec::new();
    for switch in Switch::ALL {
        findings.extend(switch.advice(loaded, differences, measurement.is_coarse));
    }
    for of_line in differences.chunk_by(|a, b| a.line == b.line) {
        let mut collector = FindingCollector::sharing(rpe.chart.lines.len());
        for difference in of_line {
            let cause = Cause::of(&difference.cause.message());
            collector.add(cause, || finding_of(rpe, difference));
        }
        findings.extend(collector.into_findings());
    }
    if measurement.is_coarse {
        findings.push(Finding::new(
            Rule::CheckIncomplete,
            msg!("phira-measured-coarsely"),
        ));
    }
    findings
}

fn finding_of(package: &Package, difference: &Difference) -> Finding {
    let Difference {
        line,
        cause,
        span,
        slots,
        ..
    } = difference;
    let notes = package.chart.lines[*line].notes();
    let message = if slots.is_empty() {
        msg!("phira-line-differs", cause = cause.message())
    } else {
        msg!(
            "phira-notes-differ",
            count = slots.len(),
            cause = cause.message()
        )
    };
    let mut finding = Finding::new(Rule::PhiraDiffers, message)
        .on_line(*line)
        .during(span.from, span.to);
    finding.best_time = Some(difference.best_time);
    if let Some(&slot) = slots.first() {
        finding.note = Some(notes[slot].index);
        finding.path = Some(package.format.note_path(*line, &notes[slot]));
    }
    if let Some(event) = cause.event {
        let track = event.track;
        finding.path = Some(package.format.event_path(
            cause.line,
            track.kind,
            track.layer,
            event.origin,
        ));
        if track.kind.is_layered() && cause.line == *line {
            finding.layer = Some(track.layer);
        }
    }
    if deserves_warning(package, difference) {
        finding = finding.as_warning();
    }
    finding
}

/// It does if it touches a real note, unless the chart is the game's own.
fn deserves_warning(package: &Package, difference: &Difference) -> bool {
    if package.format == Format::Official {
        return false;
    }
    let notes = package.chart.lines[difference.line].notes();
    difference.slots.iter().any(|&slot| !notes[slot].fake)
}

/// One of info.yml's switches.
#[derive(Clone, Copy)]
enum Switch {
    EasesSpeed,
    HoldPartialCover,
    NoteUniformScale,
}

impl Switch {
    const ALL: [Self; 3] = [
        Self::EasesSpeed,
        Self::HoldPartialCover,
        Self::NoteUniformScale,
    ];

    fn key(self) -> &'static str {
        match self {
            Self::EasesSpeed => "useRpe170Speed",
            Self::HoldPartialCover => "holdPartialCover",
            Self::NoteUniformScale => "noteUniformScale",
        }
    }

    fn value_in(self, switches: &mut PhiraSwitches) -> &mut bool {
        match self {
            Self::EasesSpeed => &mut switches.eases_speed,
            Self::HoldPartialCover => &mut switches.hold_partial_cover,
            Self::NoteUniformScale => &mut switches.note_uniform_scale,
        }
    }

    /// Whether turning it over is worth trying, for a difference of that reason.
    fn may_cure(self, reason: Reason) -> bool {
        match self {
            Self::EasesSpeed => matches!(
                reason,
                Reason::SpeedEasingIgnored | Reason::SpeedEasingDiffers
            ),
            Self::HoldPartialCover => reason == Reason::HoldCover,
            Self::NoteUniformScale => matches!(reason, Reason::SizeOnlyWidth | Reason::UniformSize),
        }
    }

    /// Plays the chart with the switch turned over, and advises that if the notes then differ less. A
    /// chart that is too large to measure closely is not played again.
    fn advice(
        self,
        loaded: &Loaded,
        differences: &[Difference],
        is_coarse: bool,
    ) -> Option<Finding> {
        let rpe = &*loaded.package;
        let mut curable = differences
            .iter()
            .filter(|found| self.may_cure(found.cause.reason))
            .peekable();
        curable.peek()?;
        let is_warning = curable.any(|found| deserves_warning(rpe, found));
        let mut switches = rpe.info.phira;
        let value = self.value_in(&mut switches);
        *value = !*value;
        let row = format!("{}: {value}", self.key());
        let message = if is_coarse {
            msg!("phira-switch-may-help", row = row)
        } else {
            let turned = rpe.under_phira_with(switches).ok()?;
            let remaining =
                measure(rpe, &turned, loaded.played_span(), Scope::LinesWithNotes).differences;
            let share = 1.0 - note_seconds(&remaining) / note_seconds(differences);
            if share <= 0.0 || share.is_nan() {
                return None;
            }
            if remaining.iter().all(|found| found.slots.is_empty()) {
                msg!("phira-switch-cures", row = row)
            } else {
                let percent = (share * 100.0).round().clamp(1.0, 99.0);
                msg!("phira-switch-helps", row = row, percent = percent)
            }
        };
        let mut finding = Finding::new(Rule::PhiraDiffers, message).at_path("info.yml");
        finding.cause = Some(Cause::in_list(self.key(), &finding.message));
        Some(if is_warning {
            finding.as_warning()
        } else {
            finding
        })
    }
}

fn note_seconds(differences: &[Difference]) -> f64 {
    differences.iter().map(|found| found.note_seconds).sum()
}
