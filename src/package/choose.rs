//! Picks the chart, the song and the illustration among a package's files.

use std::cell::OnceCell;

use super::Files;
use super::files::{fold, stem};
use crate::{format, media, output};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Chart,
    Sound,
    Picture,
}

pub struct Chooser<'a> {
    files: &'a Files,
    /// The top level, each file with its content once that was needed.
    names: Vec<(String, OnceCell<Option<Content>>)>,
}

impl<'a> Chooser<'a> {
    pub fn new(files: &'a Files) -> Self {
        // RPE keeps its autosaves, and a blurred copy of the illustration, beside the chart.
        let is_by_product = |name: &String| {
            ["autosave", "blur_"]
                .iter()
                .any(|prefix| fold(name).starts_with(prefix))
        };
        Self {
            files,
            names: files
                .top_level()
                .into_iter()
                .filter(|name| !is_by_product(name))
                .map(|name| (name, OnceCell::new()))
                .collect(),
        }
    }

    fn content(&self, name: &str) -> Option<Content> {
        const GLANCE_BYTES: usize = 2048;
        const LONG_LOOK_BYTES: usize = 1 << 20;
        let beginning = self.files.beginning(name, GLANCE_BYTES);
        if media::is_picture(&beginning) {
            (!output::is_own_picture(&beginning)).then_some(Content::Picture)
        } else if media::is_sound(&beginning) {
            Some(Content::Sound)
        } else {
            let is_chart = format::looks_like_chart(&beginning)
                .or_else(|| format::looks_like_chart(&self.files.beginning(name, LONG_LOOK_BYTES)));
            (is_chart == Some(true)).then_some(Content::Chart)
        }
    }

    /// The files with that content among those that `accept`, in order of name.
    pub fn candidates(
        &self,
        content: Content,
        accept: impl Fn(&str) -> bool,
    ) -> impl Iterator<Item = &str> {
        let matches = move |(name, known): &&(String, OnceCell<_>)| {
            accept(name) && *known.get_or_init(|| self.content(name)) == Some(content)
        };
        self.names
            .iter()
            .filter(matches)
            .map(|(name, _)| name.as_str())
    }

    /// The file of that name in any letter case, unless it is empty, or else one with the same stem.
    pub fn named(
        &self,
        name: &str,
        content: Content,
        accept: impl Fn(&str) -> bool,
    ) -> Option<String> {
        let exact = self.files.resolve(name).filter(|name| self.files.has(name));
        exact.or_else(|| self.with_stem_of(name, content, accept))
    }

    pub fn with_stem_of(
        &self,
        name: &str,
        content: Content,
        accept: impl Fn(&str) -> bool,
    ) -> Option<String> {
        let wanted = stem(name);
        self.candidates(content, |other| stem(other) == wanted && accept(other))
            .next()
            .map(str::to_owned)
    }

    pub fn only(&self, content: Content, accept: impl Fn(&str) -> bool) -> Option<String> {
        let mut candidates = self.candidates(content, accept);
        candidates
            .next()
            .filter(|_| candidates.next().is_none())
            .map(str::to_owned)
    }
}
