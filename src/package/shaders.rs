//! Loads the shader of each effect.

use std::sync::Arc;

use super::{Assets, BUILT_IN_EFFECTS, Cache, Package, Shader};
use crate::chart::Effect;
use crate::finding::{Finding, Rule};
use crate::media::glsl;
use crate::{format, limits, msg};

impl Assets {
    pub(super) fn load_shaders(&mut self, package: &Package, cache: &Cache) {
        let entries = package.extra.effects.iter().map(|e| {
            (
                e.shader.as_str(),
                format!("extra.json: effects[{}].shader", e.origin),
            )
        });
        let load = |number, name: &str| {
            if let Some(built_in) = BUILT_IN_EFFECTS
                .iter()
                .find(|effect| effect.name.eq_ignore_ascii_case(name))
            {
                return Ok(Arc::new(Shader::BuiltIn(built_in)));
            }
            limits::within(number + 1, limits::SHADERS, "limit-shaders")?;
            let path = name
                .strip_prefix('/')
                .ok_or_else(|| msg!("shader-unknown"))?;
            let translate = |bytes: Vec<u8>| {
                Ok(Shader::Custom(Box::new(glsl::translate(&format::decode(
                    &bytes,
                ))?)))
            };
            cache.shaders.get_or_decode(
                package.files.read_within(path, limits::SHADER_BYTES)?,
                translate,
            )
        };
        let describe = |name: &str, cause| {
            Finding::new(
                Rule::MissingFile,
                msg!("shader-skipped", file = name, cause = cause),
            )
        };
        self.shaders = self.keep_loaded(entries, load, describe);
        let refusal = |(shader, effect): (&Option<Arc<Shader>>, &Effect)| {
            let Shader::Custom(shader) = &**shader.as_ref()? else {
                return None;
            };
            let uniform = shader
                .parameters
                .iter()
                .find(|parameter| parameter.is_refused_by_phira)?;
            Some(
                Finding::new(
                    Rule::PhiraRefuses,
                    msg!("phira-uniform-default", name = &uniform.name),
                )
                .at_path(&effect.shader),
            )
        };
        self.findings.extend(
            self.shaders
                .iter()
                .zip(&package.extra.effects)
                .find_map(refusal),
        );
    }
}
