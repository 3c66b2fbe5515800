//! Decodes the lines' textures.

use std::sync::Arc;

use foldhash::HashMap;
use rayon::prelude::*;

use super::cache::{Cache, content_key};
use super::error::Result;
use super::named_file::{DistinctFiles, refusal_by_phira};
use super::opened::Package;
use crate::assets::Texture;
use crate::media::{Animation, Budget, Picture};
use crate::msg;
use crate::report::{Finding, Rule};

#[derive(Default)]
pub struct Textures {
    /// Every frame of every texture, once.
    pub pictures: Vec<Arc<Picture>>,
    pub by_line: Vec<Option<Texture>>,
    pub findings: Vec<Finding>,
}

/// A file that has been read but not decoded.
struct Measured {
    bytes: Vec<u8>,
    key: u64,
    pixels: usize,
}

impl Textures {
    pub fn load(package: &Package, cache: &Cache) -> Self {
        let lines = &package.chart.lines;
        let names = lines.iter().filter_map(|line| line.look.texture.as_deref());
        let distinct = DistinctFiles::new(&package.files, names);
        let decoded = decode_all(package, &distinct.files, cache);

        let mut textures = Self::default();
        let mut first_frames = HashMap::default();
        let mut reported = foldhash::HashSet::default();
        for (index, line) in lines.iter().enumerate() {
            let Some(name) = line.look.texture.as_deref() else {
                textures.by_line.push(None);
                continue;
            };
            let outcome = &decoded[distinct.index_by_name[name]];
            if !reported.contains(name) {
                reported.insert(name);
                textures.report_file(package, index, name, outcome);
            }
            let Ok(animation) = outcome else {
                textures.by_line.push(Some(Texture::Missing));
                continue;
            };
            let next = textures.pictures.len();
            let first = *first_frames.entry(Arc::as_ptr(animation)).or_insert(next);
            if first == next {
                textures.pictures.extend(animation.frames.iter().cloned());
            }
            let animation = animation.clone();
            textures
                .by_line
                .push(Some(Texture::Loaded { animation, first }));
        }
        textures
    }

    fn report(&mut self, line: usize, finding: Finding) {
        let path = format!("judgeLineList[{line}].Texture");
        self.findings.push(finding.on_line(line).at_path(path));
    }

    fn report_file(
        &mut self,
        package: &Package,
        line: usize,
        name: &str,
        outcome: &Result<Arc<Animation>>,
    ) {
        if let Some(refusal) = refusal_by_phira(&package.files, name, outcome) {
            self.report(line, Finding::new(Rule::PhiraRefuses, refusal));
        }
        if let Err(cause) = outcome {
            let message = if cause.is_our_limit() {
                msg!("texture-left-out", file = name, cause = cause)
            } else {
                msg!("texture-missing", file = name, cause = cause)
            };
            self.report(line, Finding::new(cause.rule(), message));
        }
    }
}

/// Files are measured by their headers and admitted in order before any is decoded. So the same
/// ones fall past the limit every time, whichever thread is quicker and whatever the cache holds.
fn decode_all(package: &Package, names: &[&str], cache: &Cache) -> Vec<Result<Arc<Animation>>> {
    let measure = |name: &&str| -> Result<Measured> {
        let bytes = package.files.read(name)?;
        Ok(Measured {
            key: content_key(&bytes),
            pixels: Animation::measure(&bytes)?,
            bytes,
        })
    };
    let measured: Vec<_> = names.par_iter().map(measure).collect();

    // Files with the same content are one picture.
    let budget = Budget::of_pixels();
    let mut admitted = Vec::new();
    let mut index_by_key = HashMap::<u64, usize>::default();
    let mut admit = |file: Measured| -> Result<usize> {
        if let Some(&index) = index_by_key.get(&file.key) {
            return Ok(index);
        }
        budget.spend(file.pixels)?;
        index_by_key.insert(file.key, admitted.len());
        admitted.push(file);
        Ok(admitted.len() - 1)
    };
    let indices: Vec<_> = measured.into_iter().map(|file| admit(file?)).collect();

    let decode = |file: Measured| {
        cache
            .textures
            .get_or_make(file.key, || Ok(Animation::decode(&file.bytes)?))
    };
    let decoded: Vec<_> = admitted
        .into_par_iter()
        .with_max_len(1)
        .map(decode)
        .collect();
    indices
        .into_iter()
        .map(|index| decoded[index?].clone())
        .collect()
}
