//! Links each line to its father, unless that line does not exist or the chain never ends.

use crate::chart::Line;
use crate::{Message, msg};

const NO_FATHER: f64 = -1.0;

/// What is known about the chain of fathers that starts at a line.
#[derive(Clone, Copy, PartialEq)]
enum Chain {
    Unknown,
    BeingWalked,
    Ends,
    Endless,
}

/// A line that is left without the father that it names.
pub struct BadFather {
    pub line: usize,
    pub message: Message,
}

/// `father_numbers` has each line's `father` as the file gives it.
pub fn link_fathers(lines: &mut [Line], father_numbers: &[f64]) -> Vec<BadFather> {
    let mut bad_fathers = Vec::new();
    for (index, &father) in father_numbers.iter().enumerate() {
        let exists = father >= 0.0 && father.fract() == 0.0 && (father as usize) < lines.len();
        if exists {
            lines[index].father = Some(father as usize);
        } else if father != NO_FATHER {
            let message = msg!("father-missing", father = father, last = lines.len() - 1);
            bad_fathers.push(BadFather {
                line: index,
                message,
            });
        }
    }
    set_depths_and_cut_cycles(lines, &mut bad_fathers);
    bad_fathers
}

/// A line that is in a cycle, or descends from one, loses its father. Each line is walked once.
fn set_depths_and_cut_cycles(lines: &mut [Line], bad_fathers: &mut Vec<BadFather>) {
    let mut chains = vec![Chain::Unknown; lines.len()];
    let mut walked = Vec::new();
    for first in 0..lines.len() {
        let mut next = Some(first);
        while let Some(line) = next
            && chains[line] == Chain::Unknown
        {
            chains[line] = Chain::BeingWalked;
            walked.push(line);
            next = lines[line].father;
        }
        let ends = next.is_none_or(|line| chains[line] == Chain::Ends);

        // On the way back, each father comes before its child.
        while let Some(line) = walked.pop() {
            chains[line] = if ends { Chain::Ends } else { Chain::Endless };
            let Some(father) = lines[line].father else {
                continue;
            };
            if ends {
                lines[line].depth = lines[father].depth + 1;
                lines[line].trajectory_cost += lines[father].trajectory_cost;
            } else {
                lines[line].father = None;
                let message = msg!("father-cycle", father = father);
                bad_fathers.push(BadFather { line, message });
            }
        }
    }
}
