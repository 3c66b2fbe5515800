//! Picks out of a package what `draw` needs, since that knows nothing of packages.

use crate::draw::{Camera, DrawOptions, Stage, StageInfo};
use crate::package::Package;

pub fn stage_of<'a>(package: &'a Package, camera: Camera, options: &'a DrawOptions) -> Stage<'a> {
    Stage {
        chart: &package.chart,
        extra: &package.extra,
        info: stage_info_of(package),
        camera,
        options,
        marks: &[],
        caption: None,
    }
}

pub fn stage_info_of(package: &Package) -> StageInfo<'_> {
    StageInfo {
        title: package.title(),
        level: package.info.metadata.level.as_deref().unwrap_or(""),
        background_dim: package.info.background_dim,
    }
}
