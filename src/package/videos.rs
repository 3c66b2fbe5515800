//! Loads the video backgrounds that extra.json names.

use super::{Assets, Cache, Package};
use crate::finding::{Finding, Rule};
use crate::media::Clip;
use crate::{Message, msg};

impl Assets {
    pub(super) fn load_videos(&mut self, package: &Package, cache: &Cache) {
        let entries = package.extra.videos.iter().map(|v| {
            (
                v.path.as_str(),
                format!("extra.json: videos[{}].path", v.origin),
            )
        });
        let load = |_, name: &str| {
            cache.clips.get_or_decode(
                package.files.read(name.trim_start_matches('/'))?,
                Clip::probe,
            )
        };
        let describe = |name: &str, cause: Message| {
            let is_our_lack = cause.id() == "ffmpeg-missing";
            let finding = Finding::new(
                Rule::MissingFile,
                msg!("video-skipped", file = name, cause = cause),
            );
            if is_our_lack {
                finding.as_warning()
            } else {
                finding
            }
        };
        self.clips = self.keep_loaded(entries, load, describe);
    }
}
