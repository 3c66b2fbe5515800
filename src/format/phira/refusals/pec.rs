//! What Phira refuses in a PEC chart that we can read.

use std::str::SplitWhitespace;

use crate::format::pec::{Command, Commands, LineCommands};
use crate::format::place::pec_path;
use crate::format::text::is_past_f32;
use crate::report::{Argument, Cause, Finding, FindingCollector, Rule};
use crate::{Message, msg};

/// What Phira takes for one of a command's numbers.
#[derive(Clone, Copy)]
enum Parameter {
    Decimal,
    /// A judge line or a side.
    Whole,
    FakeFlag,
    Easing,
}

/// What Phira refuses in how the rows are written.
pub fn of_pec_rows(text: &str) -> Vec<Finding> {
    let mut checker = Checker::new();
    checker.check_rows(text);
    checker.findings.into_findings()
}

/// What Phira refuses in the commands that each line has or lacks.
pub fn of_pec_lines(commands: &Commands) -> Vec<Finding> {
    let mut checker = Checker::new();
    for (index, line) in commands.lines.iter().enumerate() {
        checker.check_line(index, line);
    }
    checker.findings.into_findings()
}

fn parameters_of(command: &str) -> &'static [Parameter] {
    use Parameter::{Decimal, Easing, FakeFlag, Whole};
    match command {
        "bp" => &[Decimal, Decimal],
        "#" | "&" => &[Decimal],
        "n1" | "n3" | "n4" => &[Whole, Decimal, Decimal, Whole, FakeFlag],
        "n2" => &[Whole, Decimal, Decimal, Decimal, Whole, FakeFlag],
        "cv" | "cd" | "ca" => &[Whole, Decimal, Decimal],
        "cp" | "cf" => &[Whole, Decimal, Decimal, Decimal],
        "cm" => &[Whole, Decimal, Decimal, Decimal, Decimal, Easing],
        "cr" => &[Whole, Decimal, Decimal, Decimal, Easing],
        _ => &[],
    }
}

impl Parameter {
    /// Why Phira refuses `word` in this place, if it does.
    fn fault(self, word: &str) -> Option<Message> {
        match self {
            Self::Decimal if is_past_f32(word) => {
                Some(msg!("phira-number-too-large", field = word))
            }
            Self::Whole if word.parse::<usize>().is_err() => {
                Some(msg!("phira-pec-needs-whole", word = word))
            }
            Self::FakeFlag if !matches!(word.parse::<usize>(), Ok(0 | 1)) => {
                Some(msg!("phira-pec-fake-flag", word = word))
            }
            Self::Easing if word.parse::<u8>().is_err() => {
                Some(msg!("phira-pec-easing", word = word))
            }
            _ => None,
        }
    }
}

/// Whether Phira accepts these words after a note, in the note's own row.
fn may_follow_note(words: SplitWhitespace) -> bool {
    let words: Vec<&str> = words.take(5).collect();
    matches!(words[..], [] | ["#" | "&", _] | ["#", _, "&", _])
}

struct Checker {
    findings: FindingCollector,
    /// Whether a note or an event has come, after which Phira takes no more tempos.
    has_used_tempo: bool,
}

impl Checker {
    fn new() -> Self {
        Self {
            findings: FindingCollector::sharing(1),
            has_used_tempo: false,
        }
    }

    fn add(&mut self, finding: Finding) {
        self.findings.add(Cause::of(&finding.message), || finding);
    }

    #[cold]
    fn refuse_row(&mut self, row: u32, message: Message) {
        self.add(Finding::new(Rule::PhiraRefuses, message).at_path(pec_path(row)));
    }

    fn check_rows(&mut self, text: &str) {
        // Unlike us, Phira does not end a row at a lone CR.
        let mut rows = text.lines().zip(1..);
        if let Some((first_row, row)) = rows.next()
            && first_row.split_whitespace().count() != 1
        {
            self.refuse_row(row, msg!("phira-pec-first-row"));
        }
        for (row_text, row) in rows {
            self.check_row(row_text.split_whitespace(), row);
        }
    }

    fn check_row(&mut self, mut words: SplitWhitespace, row: u32) {
        let Some(command) = words.next() else {
            return;
        };
        if command == "bp" && self.has_used_tempo {
            self.refuse_row(row, msg!("phira-pec-late-tempo"));
        }
        if command.starts_with(['n', 'c']) {
            self.has_used_tempo = true;
        }
        for (parameter, word) in parameters_of(command).iter().zip(&mut words) {
            if let Some(message) = parameter.fault(word) {
                self.refuse_row(row, message);
            }
        }
        let ends_well = if command.starts_with('n') {
            may_follow_note(words)
        } else {
            words.next().is_none()
        };
        if !ends_well {
            self.refuse_row(row, msg!("phira-pec-crowded-row"));
        }
    }

    fn check_line(&mut self, index: usize, line: &LineCommands) {
        // Each track is named by the command that sets its value at once.
        let tracks = [
            ("cv", &line.speed),
            ("cp", &line.x),
            ("cd", &line.rotation),
            ("ca", &line.alpha),
        ];
        let mut missing = Vec::new();
        for (name, commands) in tracks {
            let Some(first) = commands.iter().min_by(|a, b| Command::play_order(a, b)) else {
                missing.push(name);
                continue;
            };
            if first.start != first.end {
                let message = msg!("phira-pec-eases-first", command = name);
                let finding = Finding::new(Rule::PhiraRefuses, message);
                self.add(finding.on_line(index).at_path(pec_path(first.row)));
            }
        }
        if !missing.is_empty() {
            let message = msg!(
                "phira-pec-lacks-commands",
                commands = Argument::list(missing)
            );
            self.add(Finding::new(Rule::PhiraRefuses, message).on_line(index));
        }
    }
}
