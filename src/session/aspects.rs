//! The shape of the screen that each stage stands for. An aspect is a width ÷ a height.

use super::arrangement::StageContent;
use super::document::Document;
use crate::chart::Rules;
use crate::draw::{DEFAULT_ASPECT, PHIRA_ASPECT};

pub const PHONE_ASPECTS: [f64; 3] = [16.0 / 9.0, 19.5 / 9.0, 20.0 / 9.0];
pub const TABLET_ASPECTS: [f64; 2] = [4.0 / 3.0, 16.0 / 10.0];

/// What the user has chosen for the stages of each rules. `None` takes the package's own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aspects {
    pub rpe: Option<f64>,
    pub phira: Option<f64>,
}

impl Default for Aspects {
    fn default() -> Self {
        Self {
            rpe: Some(DEFAULT_ASPECT),
            phira: None,
        }
    }
}

impl Aspects {
    pub fn chosen(self, content: StageContent) -> Option<f64> {
        match content.rules() {
            Rules::Rpe => self.rpe,
            Rules::Phira => self.phira,
        }
    }

    pub(super) fn set(&mut self, content: StageContent, aspect: Option<f64>) {
        match content.rules() {
            Rules::Rpe => self.rpe = aspect,
            Rules::Phira => self.phira = aspect,
        }
    }

    pub(super) fn in_use(self, content: StageContent, document: &Document) -> f64 {
        self.chosen(content).unwrap_or(package_aspect(document))
    }

    /// Moves on to the next of the shapes that are usual for that stage.
    pub(super) fn cycle(&mut self, content: StageContent, document: &Document) {
        let mut candidates = Vec::new();
        match content.rules() {
            Rules::Rpe => {
                candidates.push(DEFAULT_ASPECT);
                candidates.push(package_aspect(document));
                candidates.extend([16.0 / 9.0, 4.0 / 3.0, 20.0 / 9.0]);
            }
            Rules::Phira => {
                candidates.push(package_aspect(document));
                candidates.extend(PHONE_ASPECTS);
                candidates.extend(TABLET_ASPECTS);
                candidates.push(DEFAULT_ASPECT);
            }
        }
        let mut aspects = Vec::new();
        for candidate in candidates {
            if !aspects
                .iter()
                .any(|&known| is_same_aspect(known, candidate))
            {
                aspects.push(candidate);
            }
        }

        let current = self.in_use(content, document);
        let next = match aspects
            .iter()
            .position(|&aspect| is_same_aspect(aspect, current))
        {
            Some(index) => (index + 1) % aspects.len(),
            None => 0,
        };
        // Having come full circle, Phira's stage follows the package again.
        if content.rules() == Rules::Phira && next == 0 {
            self.set(content, None);
        } else {
            self.set(content, Some(aspects[next]));
        }
    }
}

pub fn is_same_aspect(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-3
}

/// The aspect that the package asks for, or else the one that Phira takes.
pub fn package_aspect(document: &Document) -> f64 {
    let own = document
        .package()
        .and_then(|package| package.aspect_ratio());
    own.unwrap_or(PHIRA_ASPECT)
}
