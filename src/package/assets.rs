//! Decodes, in parallel, what a chart draws with. A file that is missing or broken gives a finding, never an error.

use std::sync::Arc;

use foldhash::HashMap;
use rayon::prelude::*;

use super::{Cache, Package, Shader};
use crate::finding::{Finding, Rule};
use crate::media::{Animation, Budget, Clip, Picture};
use crate::{Message, Result, limits, msg};

#[derive(Clone, Debug)]
pub enum Texture {
    Missing,
    /// `first` is the place of its first frame among the assets' pictures.
    Loaded {
        animation: Arc<Animation>,
        first: usize,
    },
}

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
    /// By the name that text events use.
    pub fonts: Vec<(String, Arc<Vec<u8>>)>,
    pub findings: Vec<Finding>,
}

/// Loads each distinct name once, in parallel.
pub(super) fn load_each<'a, T: Send>(
    names: impl Iterator<Item = &'a str>,
    load: impl Fn(usize, &str) -> Result<T> + Sync,
) -> HashMap<&'a str, Result<T>> {
    let mut names: Vec<&str> = names.collect();
    names.sort_unstable();
    names.dedup();
    names
        .into_par_iter()
        .enumerate()
        .with_max_len(1)
        .map(|(number, name)| (name, load(number, name)))
        .collect()
}

/// What Phira makes of a file that a line or a note names.
pub(super) fn refusal_by_phira<T>(
    package: &Package,
    name: &str,
    outcome: &Result<T>,
) -> Option<Finding> {
    let message = match (outcome, package.files.resolve(name)) {
        (Ok(_), Some(found)) if found != name.trim_start_matches("./") => {
            msg!("phira-file-spelling", file = name, found = found)
        }
        (Ok(_), _) => return None,
        (Err(_), _) => msg!("phira-missing-file", file = name),
    };
    Some(Finding::new(Rule::PhiraRefuses, message))
}

impl Assets {
    pub fn load(package: &Package, cache: &Cache) -> Self {
        let mut assets = Self::default();
        let load_backdrop = |name: &String| {
            cache
                .backdrops
                .get_or_decode(package.files.read(name)?, |bytes| Picture::backdrop(&bytes))
        };
        let (backdrop, ()) = rayon::join(
            || package.illustration.as_ref().map(load_backdrop),
            || {
                assets.load_textures(package, cache);
                assets.load_shaders(package, cache);
                assets.load_videos(package, cache);
                assets.load_fonts(package);
            },
        );
        let wanted = package
            .illustration
            .as_ref()
            .or(package.info.metadata.illustration.as_ref());
        match (
            backdrop.unwrap_or_else(|| Err(msg!("file-not-found"))),
            wanted,
        ) {
            (Ok(picture), _) => {
                assets.backdrop = Some(assets.pictures.len());
                assets.pictures.push(picture);
            }
            (Err(cause), Some(name)) => {
                assets.findings.push(
                    Finding::new(
                        Rule::MissingFile,
                        msg!("illustration-missing", file = name, cause = cause),
                    )
                    .as_warning(),
                );
            }
            (Err(_), None) => {}
        }
        assets
    }

    fn load_textures(&mut self, package: &Package, cache: &Cache) {
        let (lines, budget) = (&package.chart.lines, Budget::of_pixels());
        let loaded = load_each(
            lines.iter().filter_map(|line| line.look.texture.as_deref()),
            |_, name| {
                cache
                    .textures
                    .get_or_decode(package.files.read(name)?, |bytes| {
                        Animation::decode(&bytes, &budget)
                    })
            },
        );
        let mut placed = HashMap::<&str, Texture>::default();
        // Files with the same content share one decoded picture, and so one place.
        let mut firsts = HashMap::default();
        for (index, line) in lines.iter().enumerate() {
            let mut report = |finding: Finding| {
                self.findings.push(
                    finding
                        .on_line(index)
                        .at_path(format!("judgeLineList[{index}].Texture")),
                )
            };
            let texture = line.look.texture.as_deref().map(|name| {
                let place = || {
                    refusal_by_phira(package, name, &loaded[name])
                        .into_iter()
                        .for_each(&mut report);
                    match &loaded[name] {
                        Ok(animation) => {
                            let first =
                                *firsts.entry(Arc::as_ptr(animation)).or_insert_with(|| {
                                    self.pictures.extend(animation.frames.iter().cloned());
                                    self.pictures.len() - animation.frames.len()
                                });
                            Texture::Loaded {
                                animation: animation.clone(),
                                first,
                            }
                        }
                        Err(cause) => {
                            report(Finding::new(
                                Rule::MissingFile,
                                msg!("texture-missing", file = name, cause = cause.clone()),
                            ));
                            Texture::Missing
                        }
                    }
                };
                placed.entry(name).or_insert_with(place).clone()
            });
            match &texture {
                Some(Texture::Loaded { animation, .. })
                    if animation.is_gif() && line.look.gif.is_empty() =>
                {
                    report(Finding::new(Rule::PhiraDiffers, msg!("phira-still-gif")));
                }
                Some(Texture::Loaded { animation, .. })
                    if !animation.is_gif() && !line.look.gif.is_empty() =>
                {
                    report(Finding::new(Rule::PhiraRefuses, msg!("phira-not-a-gif")));
                }
                _ => {}
            }
            self.textures.push(texture);
        }
    }

    /// Each entry's file, with one finding for each file that failed.
    pub(super) fn keep_loaded<'a, T>(
        &mut self,
        entries: impl Iterator<Item = (&'a str, String)> + Clone,
        load: impl Fn(usize, &str) -> Result<Arc<T>> + Sync,
        describe: impl Fn(&str, Message) -> Finding,
    ) -> Vec<Option<Arc<T>>>
    where
        T: Send + Sync,
    {
        let mut loaded = load_each(entries.clone().map(|(name, _)| name), load);
        let keep = |(name, path): (&str, String)| match loaded.get(name)? {
            Ok(item) => Some(item.clone()),
            Err(cause) => {
                self.findings
                    .push(describe(name, cause.clone()).at_path(path));
                loaded.remove(name)?.ok()
            }
        };
        entries.map(keep).collect()
    }

    /// A name that is no file, such as that of RPE's own font, leaves the default font.
    fn load_fonts(&mut self, package: &Package) {
        let events = package
            .chart
            .lines
            .iter()
            .flat_map(|line| line.look.text.events());
        let find = |name: &str| {
            ["", ".ttf", ".otf", ".ttc"]
                .iter()
                .find_map(|extension| package.files.resolve(&format!("{name}{extension}")))
        };
        let loaded = load_each(
            events.filter_map(|event| event.from.font.as_deref()),
            |number, name| {
                limits::within(number + 1, limits::FONTS, "limit-fonts")?;
                package.files.read_within(
                    &find(name).ok_or_else(|| msg!("file-not-found"))?,
                    limits::FONT_BYTES,
                )
            },
        );
        let mut loaded: Vec<_> = loaded.into_iter().collect();
        loaded.sort_by_key(|(name, _)| *name);
        for (name, outcome) in loaded {
            match outcome {
                Ok(bytes) => self.fonts.push((name.to_owned(), Arc::new(bytes))),
                Err(cause) if name.contains('.') => {
                    self.findings.push(
                        Finding::new(
                            Rule::MissingFile,
                            msg!("font-missing", file = name, cause = cause),
                        )
                        .as_warning(),
                    );
                }
                Err(_) => {}
            }
        }
    }
}
