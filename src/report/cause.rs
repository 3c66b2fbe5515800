//! Tells which findings are repeats of one another.

use std::fmt;

use super::message::Message;

/// What makes findings repeats of one mistake. Findings are counted together only if all three
/// parts agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cause {
    /// The key that is at fault. It may be empty.
    pub field: &'static str,
    /// The list or the kind of object that has the key. It may be empty.
    pub owner: &'static str,
    /// The id of the message that says what is wrong.
    pub problem: &'static str,
}

impl Cause {
    /// The cause of a message that always speaks of the same field. If the message gives a
    /// `reason`, that is what is wrong.
    pub fn of(message: &Message) -> Self {
        Self::in_list("", message)
    }

    /// The cause of a message that names one of a line's lists.
    pub fn in_list(list: &'static str, message: &Message) -> Self {
        Self {
            field: "",
            owner: list,
            problem: message.reason().unwrap_or(message).id(),
        }
    }
}

/// Writes it as `phira-needs-integer:notes:alpha`, without the parts that are empty.
impl fmt::Display for Cause {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.problem)?;
        for part in [self.owner, self.field] {
            if !part.is_empty() {
                write!(formatter, ":{part}")?;
            }
        }
        Ok(())
    }
}
