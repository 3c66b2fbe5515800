//! What one chart draws with.

use std::sync::Arc;

use super::shader::Shader;
use crate::media::{Animation, Clip, Picture};
use crate::report::Finding;

/// The default has nothing, and suits any chart whose assets are still on their way.
#[derive(Debug, Default)]
pub struct Assets {
    pub pictures: Vec<Arc<Picture>>,
    /// The index of the blurred illustration in `pictures`.
    pub backdrop: Option<usize>,
    /// There is an entry for each line, which is `None` if the line names no texture.
    pub textures: Vec<Option<Texture>>,
    /// There is an entry for each effect, which is `None` if its shader cannot be used.
    pub shaders: Vec<Option<Arc<Shader>>>,
    /// There is an entry for each video, which is `None` if it cannot be played.
    pub clips: Vec<Option<Arc<Clip>>>,
    pub fonts: Vec<Font>,
    /// The song's length, which the HUD's bar follows. Measuring it needs no decoding.
    pub song_seconds: Option<Arc<f64>>,
    pub findings: Vec<Finding>,
}

#[derive(Clone, Debug)]
pub enum Texture {
    Missing,
    Loaded {
        animation: Arc<Animation>,
        /// The index of its first frame among the assets' pictures.
        first: usize,
    },
}

/// A font of the package.
#[derive(Clone, Debug, PartialEq)]
pub struct Font {
    /// What text events call it.
    pub name: String,
    pub bytes: Arc<Vec<u8>>,
}

impl Assets {
    /// A line's picture, or the first frame of its GIF, if it has been loaded.
    pub fn first_picture(&self, line: usize) -> Option<&Picture> {
        match self.textures.get(line)? {
            Some(Texture::Loaded { first, .. }) => Some(&self.pictures[*first]),
            Some(Texture::Missing) | None => None,
        }
    }

    /// The size of that picture, in pixels.
    pub fn picture_size(&self, line: usize) -> Option<glam::Vec2> {
        Some(self.first_picture(line)?.size())
    }
}
