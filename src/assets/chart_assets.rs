//! What one chart draws with.

use std::sync::Arc;

use super::shader::Shader;
use crate::media::{Animation, Clip, Picture};
use crate::report::Finding;

/// The default has nothing, and suits any chart whose assets are still on their way.
#[derive(Debug, Default)]
pub struct Assets {
    pub pictures: Vec<Arc<Picture>>,
    /// A place in `pictures`.
    pub backdrop: Option<usize>,
    /// For each line.
    pub textures: Vec<Option<Texture>>,
    /// For each effect.
    pub shaders: Vec<Option<Arc<Shader>>>,
    /// For each video.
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
