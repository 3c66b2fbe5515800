//! Links each line to its father, unless that one does not exist or the chain never ends.

use crate::chart::Line;
use crate::msg;
use crate::report::{Finding, Rule};

#[derive(Clone, Copy, PartialEq)]
enum Chain {
    Unknown,
    BeingWalked,
    Ends,
    Endless,
}

/// `named` has each line's `father` as the file gives it.
pub fn link(lines: &mut [Line], named: &[f64], findings: &mut Vec<Finding>) {
    let mut report = |line: usize, message| {
        let path = format!("judgeLineList[{line}].father");
        findings.push(
            Finding::new(Rule::BadFather, message)
                .on_line(line)
                .at_path(&path),
        );
        findings.push(
            Finding::new(Rule::PhiraRefuses, msg!("phira-bad-father"))
                .on_line(line)
                .at_path(path),
        );
    };
    for (index, (line, &father)) in lines.iter_mut().zip(named).enumerate() {
        if father >= 0.0 && father.fract() == 0.0 && (father as usize) < named.len() {
            line.father = Some(father as usize);
        } else if father != -1.0 {
            report(
                index,
                msg!("father-missing", father = father, last = named.len() - 1),
            );
        }
    }

    let mut chains = vec![Chain::Unknown; lines.len()];
    let mut walked = Vec::new();
    for first in 0..lines.len() {
        let mut next = Some(first);
        while let Some(line) = next.filter(|&line| chains[line] == Chain::Unknown) {
            chains[line] = Chain::BeingWalked;
            walked.push(line);
            next = lines[line].father;
        }
        let ends = next.is_none_or(|line| chains[line] == Chain::Ends);
        for line in walked.drain(..).rev() {
            chains[line] = if ends { Chain::Ends } else { Chain::Endless };
            match lines[line].father {
                Some(father) if ends => lines[line].depth = lines[father].depth + 1,
                Some(father) => {
                    report(line, msg!("father-cycle", father = father));
                    lines[line].father = None;
                }
                None => {}
            }
        }
    }
}
