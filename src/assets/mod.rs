//! Decoded pictures, shaders, fonts and skins, ready to draw with. `package` loads them.

mod chart_assets;
mod shader;
mod skin;

pub use chart_assets::{Assets, Font, Texture};
pub use shader::{BUILT_IN_EFFECTS, BuiltInEffect, Shader};
pub use skin::{HOLD_BODY_WIDTHS, HoldPictures, NotePictures, SkinOptions, SkinPack};
