//! The shaders that an effect can name.

use crate::chart::{Effect, ValueKind};
use crate::media::glsl::Translated;

#[derive(Debug)]
pub struct BuiltInEffect {
    pub name: &'static str,
    /// Defines `fn effect(uv: vec2f, parameters: Parameters) -> vec3f`.
    wgsl: &'static str,
    pub parameters: &'static [BuiltInParameter],
}

#[derive(Debug)]
pub struct BuiltInParameter {
    /// Its name in `vars`, and in the shader's `Parameters`.
    pub name: &'static str,
    pub kind: ValueKind,
    pub default: [f32; 4],
}

impl BuiltInEffect {
    /// The whole fragment shader, with a `struct Parameters` that has a member for each parameter.
    pub fn source(&self) -> String {
        let mut members = String::new();
        let mut values = String::new();
        for (slot, parameter) in self.parameters.iter().enumerate() {
            let (type_name, components) = match parameter.kind {
                ValueKind::Color => ("vec4f", "xyzw"),
                ValueKind::Numbers(_) => ("f32", "x"),
            };
            members.push_str(&format!("{}: {type_name}, ", parameter.name));
            values.push_str(&format!("uniforms.values[{slot}].{components}, "));
        }
        let common = include_str!("../../shaders/effects/common.wgsl");
        let effect = self.wgsl;
        format!(
            "{common}{effect}\
            struct Parameters {{ {members}}}\n\
            fn read_parameters() -> Parameters {{ return Parameters({values}); }}\n"
        )
    }
}

const fn number(name: &'static str, default: f32) -> BuiltInParameter {
    BuiltInParameter {
        name,
        kind: ValueKind::Numbers(1),
        default: [default, 0.0, 0.0, 0.0],
    }
}

const fn color(name: &'static str, default: [f32; 4]) -> BuiltInParameter {
    BuiltInParameter {
        name,
        kind: ValueKind::Color,
        default,
    }
}

pub static BUILT_IN_EFFECTS: [BuiltInEffect; 10] = [
    BuiltInEffect {
        name: "chromatic",
        wgsl: include_str!("../../shaders/effects/chromatic.wgsl"),
        parameters: &[number("sampleCount", 3.0), number("power", 0.01)],
    },
    BuiltInEffect {
        name: "circleBlur",
        wgsl: include_str!("../../shaders/effects/circle_blur.wgsl"),
        parameters: &[number("size", 10.0)],
    },
    BuiltInEffect {
        name: "fisheye",
        wgsl: include_str!("../../shaders/effects/fisheye.wgsl"),
        parameters: &[number("power", -0.1)],
    },
    BuiltInEffect {
        name: "glitch",
        wgsl: include_str!("../../shaders/effects/glitch.wgsl"),
        parameters: &[
            number("power", 0.03),
            number("rate", 0.6),
            number("speed", 5.0),
            number("blockCount", 30.5),
            number("colorRate", 0.01),
        ],
    },
    BuiltInEffect {
        name: "grayscale",
        wgsl: include_str!("../../shaders/effects/grayscale.wgsl"),
        parameters: &[number("factor", 1.0)],
    },
    BuiltInEffect {
        name: "noise",
        wgsl: include_str!("../../shaders/effects/noise.wgsl"),
        parameters: &[number("seed", 81.0), number("power", 0.03)],
    },
    BuiltInEffect {
        name: "pixel",
        wgsl: include_str!("../../shaders/effects/pixel.wgsl"),
        parameters: &[number("size", 10.0)],
    },
    BuiltInEffect {
        name: "radialBlur",
        wgsl: include_str!("../../shaders/effects/radial_blur.wgsl"),
        parameters: &[
            number("centerX", 0.5),
            number("centerY", 0.5),
            number("power", 0.01),
            number("sampleCount", 6.0),
        ],
    },
    BuiltInEffect {
        name: "shockwave",
        wgsl: include_str!("../../shaders/effects/shockwave.wgsl"),
        parameters: &[
            number("progress", 0.2),
            number("centerX", 0.5),
            number("centerY", 0.5),
            number("width", 0.1),
            number("distortion", 0.8),
            number("expand", 10.0),
        ],
    },
    BuiltInEffect {
        name: "vignette",
        wgsl: include_str!("../../shaders/effects/vignette.wgsl"),
        parameters: &[
            color("color", [0.0, 0.0, 0.0, 1.0]),
            number("extend", 0.25),
            number("radius", 15.0),
        ],
    },
];

#[derive(Debug)]
pub enum Shader {
    BuiltIn(&'static BuiltInEffect),
    Custom(Box<Translated>),
}

impl Shader {
    /// What the parameter of that name takes, if the shader has one.
    pub fn kind_of(&self, name: &str) -> Option<ValueKind> {
        match self {
            Self::BuiltIn(shader) => {
                let mut parameters = shader.parameters.iter();
                Some(parameters.find(|parameter| parameter.name == name)?.kind)
            }
            Self::Custom(shader) => {
                let mut parameters = shader.parameters.iter();
                Some(parameters.find(|parameter| parameter.name == name)?.kind)
            }
        }
    }

    /// Writes each parameter's value at `time`: the effect's own if it fits, or the default.
    pub fn write_values(&self, effect: &Effect, time: f64, values: &mut [[f32; 4]]) {
        match self {
            Self::BuiltIn(shader) => {
                for (value, parameter) in values.iter_mut().zip(shader.parameters) {
                    let given = value_of(effect, parameter.name, parameter.kind, time);
                    *value = given.unwrap_or(parameter.default);
                }
            }
            Self::Custom(shader) => {
                for (value, parameter) in values.iter_mut().zip(&shader.parameters) {
                    let given = value_of(effect, &parameter.name, parameter.kind, time);
                    *value = given.unwrap_or(parameter.default);
                }
            }
        }
    }
}

fn value_of(effect: &Effect, name: &str, kind: ValueKind, time: f64) -> Option<[f32; 4]> {
    let mut variables = effect.variables.iter();
    let variable = variables.find(|variable| variable.name == name)?;
    variable.value(kind, time)
}
