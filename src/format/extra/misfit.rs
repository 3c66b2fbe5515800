//! Reports a variable that has the wrong count of numbers for its use.

use crate::chart::{ValueKind, Variable};
use crate::msg;
use crate::report::{Finding, Rule};

/// Returns a finding if a value of `variable`, which is at `path`, is not of that kind.
pub fn misfit_finding(variable: &Variable, kind: ValueKind, path: &str) -> Option<Finding> {
    let misfit = variable.misfit(kind)?;
    let name = &variable.name;
    let count = misfit.numbers;
    let message = match kind {
        ValueKind::Numbers(wanted) => msg!(
            "extra-wrong-length",
            name = name,
            wanted = wanted,
            count = count
        ),
        ValueKind::Color => msg!("extra-not-a-colour", name = name, count = count),
    };
    let value_path = format!("{path}{}", misfit.path_suffix);
    Some(Finding::new(Rule::BadValue, message).at_path(value_path))
}
