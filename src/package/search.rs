//! Searches the top level of a package for files by what they hold.

use super::files::{Content, Files};

/// The files that hold one kind of content. RPE's autosaves and blurred copies never count.
pub struct Search<'a> {
    files: &'a Files,
    content: Content,
    /// Names that are taken for something else, such as a line's texture.
    excluded: Option<&'a foldhash::HashSet<String>>,
}

impl<'a> Search<'a> {
    pub fn new(files: &'a Files, content: Content) -> Self {
        Self {
            files,
            content,
            excluded: None,
        }
    }

    pub fn excluding(self, names: &'a foldhash::HashSet<String>) -> Self {
        Self {
            excluded: Some(names),
            ..self
        }
    }

    /// The first matches among the top level's files with those indices. Files with the fallback
    /// content count only if none has the preferred one.
    fn among(&self, indices: impl Iterator<Item = usize> + Clone, max_count: usize) -> Vec<String> {
        for content in self.content.with_fallback() {
            let found = self.holding(content, indices.clone(), max_count);
            if !found.is_empty() {
                return found;
            }
        }
        Vec::new()
    }

    fn holding(
        &self,
        content: Content,
        indices: impl Iterator<Item = usize>,
        max_count: usize,
    ) -> Vec<String> {
        let listing = self.files.top_level();
        let mut found = Vec::new();
        for index in indices {
            if found.len() == max_count {
                break;
            }
            let name = &listing.files()[index];
            let is_excluded = self.excluded.is_some_and(|names| names.contains(name));
            if !is_excluded
                && !content.is_editor_by_product(name)
                && self.files.content(index) == Ok(content)
            {
                found.push(name.clone());
            }
        }
        found
    }

    /// Up to `max_count` matches, in order of name.
    pub fn first(&self, max_count: usize) -> Vec<String> {
        self.among(0..self.files.top_level().files().len(), max_count)
    }

    pub fn all(&self) -> Vec<String> {
        self.first(usize::MAX)
    }

    /// The match, if there is exactly one.
    pub fn only(&self) -> Option<String> {
        self.files.want(self.content, None);
        let mut found = self.first(2);
        for name in &found {
            // Removing one of two rivals settles the choice, so both are worth watching.
            self.files.resolve(name);
        }
        if found.len() == 1 { found.pop() } else { None }
    }

    pub fn with_stem_of(&self, name: &str) -> Option<String> {
        self.files.want(self.content, Some(name));
        let listing = self.files.top_level();
        self.among(listing.files_with_stem_of(name).iter().copied(), 1)
            .pop()
    }

    /// The file of that name in any letter case, whatever it holds, unless it is empty. Failing
    /// that, a match with the same stem.
    pub fn named(&self, name: &str) -> Option<String> {
        if self.files.has(name) {
            self.files.resolve(name)
        } else {
            self.with_stem_of(name)
        }
    }
}
