//! What the viewer has chosen to see.

/// A line, or one of its notes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Selection {
    pub line: usize,
    /// The slot of one of the line's notes.
    pub note: Option<usize>,
}

/// Which lines are drawn, and what is drawn besides lines and notes.
#[derive(Clone, Debug, PartialEq)]
pub struct DrawOptions {
    pub hud: bool,
    pub hit_effects: bool,
    /// Whether the effects of extra.json are run.
    pub shader_effects: bool,
    pub xray: bool,
    /// Whether the X-ray has its legend along the bottom of the stage.
    pub legend: bool,
    pub selection: Option<Selection>,
    /// The only line to draw, even if it is among the hidden ones.
    pub solo: Option<usize>,
    pub hidden_lines: Vec<usize>,
}

impl Default for DrawOptions {
    fn default() -> Self {
        Self {
            hud: true,
            hit_effects: true,
            shader_effects: true,
            xray: false,
            legend: true,
            selection: None,
            solo: None,
            hidden_lines: Vec::new(),
        }
    }
}

impl DrawOptions {
    #[inline]
    pub fn shows_line(&self, line: usize) -> bool {
        match self.solo {
            Some(solo) => solo == line,
            None => !self.hidden_lines.contains(&line),
        }
    }
}
