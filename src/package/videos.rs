//! Loads the video backgrounds that extra.json names.

use std::sync::Arc;

use rayon::prelude::*;

use super::cache::Cache;
use super::error::PackageError;
use super::named_file::{DistinctFiles, refusal_by_phira};
use super::opened::Package;
use crate::chart::Video;
use crate::media::ffmpeg::{FfmpegError, Version};
use crate::media::{Clip, MediaError, VideoOnDisk};
use crate::msg;
use crate::report::{Finding, Rule};

#[derive(Clone)]
enum VideoError {
    /// The file is absent or is no video, which is the chart's fault.
    File(PackageError),
    /// ffmpeg does not run on this computer, which is not the chart's fault.
    Ffmpeg(FfmpegError),
}

impl From<MediaError> for VideoError {
    fn from(error: MediaError) -> Self {
        Self::File(error.into())
    }
}

impl VideoError {
    fn into_finding(self, name: &str) -> Finding {
        match self {
            Self::File(cause) => skipped(name, &cause),
            Self::Ffmpeg(error) => skipped(name, &MediaError::from(error).into()).as_warning(),
        }
    }
}

fn skipped(name: &str, cause: &PackageError) -> Finding {
    let message = msg!("video-skipped", file = name, cause = cause);
    Finding::new(cause.rule(), message)
}

/// A leading slash stands for the package's top level.
pub fn file_name(video: &Video) -> &str {
    video.path.trim_start_matches('/')
}

/// A file on disk is played from there, and is never read whole.
fn load_clip(package: &Package, cache: &Cache, name: &str) -> Result<Arc<Clip>, VideoError> {
    package.files.claim(name).map_err(VideoError::File)?;
    let clip = if let Some(path) = package.files.real_path(name) {
        let video = VideoOnDisk::new(path)?;
        let ffmpeg = Version::installed().map_err(VideoError::Ffmpeg)?;
        let key = video.fingerprint;
        cache
            .clips
            .get_or_make(key, || Clip::from_disk(video, ffmpeg))
    } else {
        let bytes = package.files.read(name).map_err(VideoError::File)?;
        let ffmpeg = Version::installed().map_err(VideoError::Ffmpeg)?;
        cache
            .clips
            .get_or_decode(bytes, |bytes| Clip::from_bytes(&bytes, ffmpeg))
    };
    Ok(clip?)
}

/// The clip of each video, or `None` where it cannot be played.
pub fn load_videos(
    package: &Package,
    cache: &Cache,
    findings: &mut Vec<Finding>,
) -> Vec<Option<Arc<Clip>>> {
    let mut clips = Vec::new();
    let videos = &package.extra.videos;
    let names = videos.iter().map(file_name);
    let distinct = DistinctFiles::new(&package.files, names);
    let loaded: Vec<_> = distinct
        .files
        .par_iter()
        .map(|name| load_clip(package, cache, name))
        .collect();
    let mut is_reported = vec![false; loaded.len()];
    for video in videos {
        let file = distinct.index_by_name[file_name(video)];
        clips.push(loaded[file].clone().ok());
        if is_reported[file] {
            continue;
        }
        is_reported[file] = true;
        let path = format!("extra.json: videos[{}].path", video.origin);
        let mut outcome = Ok(());
        if let Err(error) = &loaded[file] {
            findings.push(error.clone().into_finding(&video.path).at_path(&path));
            if let VideoError::File(cause) = error {
                outcome = Err(cause.clone());
            }
        }
        if let Some(refusal) = refusal_by_phira(&package.files, file_name(video), &outcome) {
            findings.push(Finding::new(Rule::PhiraRefuses, refusal).at_path(path));
        }
    }
    clips
}
