//! The shaders that an effect can name.

use crate::chart::Effect;
use crate::media::glsl::Translated;

#[derive(Debug)]
pub struct BuiltInEffect {
    pub name: &'static str,
    /// Defines `fn effect(uv: vec2f) -> vec3f` for shaders/effects/common.wgsl.
    pub wgsl: &'static str,
    /// With their defaults, in the order in which the shader numbers them.
    pub parameters: &'static [(&'static str, [f32; 4])],
}

macro_rules! built_in {
    ($name:literal, $file:literal, $($parameter:literal = $default:expr),*) => {
        BuiltInEffect {
            name: $name,
            wgsl: include_str!(concat!("../../shaders/effects/", $file, ".wgsl")),
            parameters: &[$(($parameter, [$default, 0.0, 0.0, 1.0])),*],
        }
    };
}

pub static BUILT_IN_EFFECTS: [BuiltInEffect; 10] = [
    built_in!(
        "chromatic",
        "chromatic",
        "sampleCount" = 3.0,
        "power" = 0.01
    ),
    built_in!("circleBlur", "circle_blur", "size" = 10.0),
    built_in!("fisheye", "fisheye", "power" = -0.1),
    built_in!(
        "glitch",
        "glitch",
        "power" = 0.03,
        "rate" = 0.6,
        "speed" = 5.0,
        "blockCount" = 30.5,
        "colorRate" = 0.01
    ),
    built_in!("grayscale", "grayscale", "factor" = 1.0),
    built_in!("noise", "noise", "seed" = 81.0, "power" = 0.03),
    built_in!("pixel", "pixel", "size" = 10.0),
    built_in!(
        "radialBlur",
        "radial_blur",
        "centerX" = 0.5,
        "centerY" = 0.5,
        "power" = 0.01,
        "sampleCount" = 6.0
    ),
    built_in!(
        "shockwave",
        "shockwave",
        "progress" = 0.2,
        "centerX" = 0.5,
        "centerY" = 0.5,
        "width" = 0.1,
        "distortion" = 0.8,
        "expand" = 10.0
    ),
    built_in!(
        "vignette",
        "vignette",
        "color" = 0.0,
        "extend" = 0.25,
        "radius" = 15.0
    ),
];

#[derive(Debug)]
pub enum Shader {
    BuiltIn(&'static BuiltInEffect),
    Custom(Box<Translated>),
}

impl Shader {
    /// Writes each parameter's value at `time`: the effect's own, or the default.
    pub fn write_values(&self, effect: &Effect, time: f64, values: &mut [[f32; 4]]) {
        let value = |name: &str, default| {
            effect
                .variables
                .iter()
                .find(|v| v.name == name)
                .map_or(default, |v| v.track.value(time))
        };
        match self {
            Self::BuiltIn(shader) => values
                .iter_mut()
                .zip(shader.parameters)
                .for_each(|(slot, p)| *slot = value(p.0, p.1)),
            Self::Custom(shader) => values
                .iter_mut()
                .zip(&shader.parameters)
                .for_each(|(slot, p)| *slot = value(&p.name, p.default)),
        }
    }
}
