//! Why Phira would refuse a chart file, or crash on it, as far as the file's spelling tells.

use crate::chart::Tempo;
use crate::format::chart_file::ChartFile;
use crate::format::info::PhiraSwitches;
use crate::format::json::LinePosition;
use crate::format::{official, pec, rpe};
use crate::report::Finding;

pub fn encoding(_bytes: &[u8], _file: &ChartFile, _switches: &PhiraSwitches) -> Vec<Finding> {
    Vec::new()
}

pub fn rpe_root(_root: &rpe::raw::Root) -> Vec<Finding> {
    Vec::new()
}

pub fn rpe_line(_raw: &rpe::raw::Line, _position: LinePosition, _tempo: &Tempo) -> Vec<Finding> {
    Vec::new()
}

pub fn pec(_text: &str, _commands: &pec::Commands) -> Vec<Finding> {
    Vec::new()
}

pub fn official_root(_root: &rpe::raw::Root) -> Vec<Finding> {
    Vec::new()
}

pub fn official_line(_raw: &official::raw::Line, _position: LinePosition) -> Vec<Finding> {
    Vec::new()
}
