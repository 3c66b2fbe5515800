//! JSON as editors write it: null and `[]` for a default, numbers in quotes, repeated keys.
//!
//! Each value remembers how it was written, because Phira refuses some spellings that we take.

mod field;
mod key_issues;
mod list;
mod numbers;
mod object;
mod parse;
mod rare_values;
mod split;
mod text;
mod unused_number;

pub use field::{Field, Form, InPlace, Nullable};
pub(crate) use field::{impl_field, visit_empty_list, visit_null};
pub use key_issues::KeyIssues;
pub use list::{List, ListItem};
pub use numbers::{Beat, LenientNumber, Number, Numbers};
pub(crate) use object::object;
pub use object::{Key, Object};
pub use parse::parse;
pub use rare_values::{RareValues, parse_part};
pub use split::{ChartText, LinePosition};
pub use text::Text;
pub use unused_number::UnusedNumber;
