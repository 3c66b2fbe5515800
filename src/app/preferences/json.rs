//! What the preferences hold, and how the file spells it.
//!
//! Each value that is missing or of the wrong type takes its default. Version 2 only adds keys to
//! version 1, so programs of either version can share the file.

use std::path::PathBuf;

use serde_json::{Map, Value, json};

use crate::audio::Volumes;
use crate::output::{FRAME_RATES, VideoFormat};
use crate::report::{Language, limits};
use crate::session::{
    Aspects, ExportChoices, MAX_RECENT, PanelLayout, RecentChart, SIDE_WIDTHS, Settings, SidePanel,
    VIDEO_SIDES,
};
use crate::time::MusicTime;

const VERSION: u64 = 2;

pub type Object = Map<String, Value>;

/// All that is remembered but the recent charts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choices {
    pub settings: Settings,
    /// `None` follows the system.
    pub language: Option<Language>,
    /// `None` is the built-in skin.
    pub skin: Option<PathBuf>,
    pub window: WindowSize,
    pub panels: PanelLayout,
    pub export: ExportChoices,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WindowSize {
    /// The width and the height while it is not maximised, in points. `None` suits the screen.
    pub restored: Option<[u32; 2]>,
    pub is_maximized: bool,
}

impl Choices {
    pub fn read(stored: &Value) -> Self {
        Self {
            settings: read_settings(stored),
            language: stored["language"].as_str().and_then(Language::from_tag),
            skin: stored["skin"].as_str().map(PathBuf::from),
            window: WindowSize {
                restored: serde_json::from_value(stored["window"]["size"].clone()).ok(),
                is_maximized: stored["window"]["maximized"] == true,
            },
            panels: read_panels(&stored["panels"]),
            export: read_export(&stored["export"]),
        }
    }

    pub fn to_json(&self) -> Value {
        let Settings {
            volumes,
            muted,
            latency_ms,
        } = self.settings;
        let side_panel = match self.panels.side_panel {
            Some(SidePanel::Inspector) => Some("inspector"),
            Some(SidePanel::Findings) => Some("findings"),
            Some(SidePanel::Offset) => Some("offset"),
            Some(SidePanel::Changes) | None => None,
        };
        json!({
            "volumes": volumes_to_json(volumes),
            "muted": muted,
            "latency_ms": latency_ms,
            "language": self.language.map(Language::tag),
            // JSON cannot hold a path that is not Unicode.
            "skin": self.skin.as_ref().and_then(|path| path.to_str()),
            "window": {"size": self.window.restored, "maximized": self.window.is_maximized},
            "panels": {
                "side": side_panel,
                "side_width": self.panels.side_width.round(),
                "legend": self.panels.shows_legend,
                "timeline_folded": self.panels.folds.timeline,
                "lanes_folded": self.panels.folds.lanes,
            },
            "export": export_to_json(&self.export),
        })
    }
}

/// Rounds, so that 0.6 is not written as 0.6000000238418579.
fn widen(volume: f32) -> f64 {
    (f64::from(volume) * 1e6).round() / 1e6
}

fn volumes_to_json(volumes: Volumes) -> Value {
    json!({"music": widen(volumes.music), "hits": widen(volumes.hits)})
}

fn read_volumes(stored: &Value) -> Volumes {
    let volume = |key: &str| Some(stored[key].as_f64()?.clamp(0.0, 1.0) as f32);
    let usual = Volumes::default();
    Volumes {
        music: volume("music").unwrap_or(usual.music),
        hits: volume("hits").unwrap_or(usual.hits),
    }
}

fn export_to_json(export: &ExportChoices) -> Value {
    let video = export.video;
    json!({
        "format": video.format.extension(),
        "size": video.size.to_array(),
        "fps": video.frames_per_second,
        "quality": video.quality.rate_factor(),
        "encoder": video.encoder.name(),
        "fills_frame": export.fills_frame,
        "volumes": volumes_to_json(export.volumes),
        "folder": export.folder.as_ref().and_then(|folder| folder.to_str()),
    })
}

fn read_export(stored: &Value) -> ExportChoices {
    let mut export = ExportChoices {
        fills_frame: stored["fills_frame"] != false,
        volumes: read_volumes(&stored["volumes"]),
        folder: stored["folder"].as_str().map(PathBuf::from),
        ..ExportChoices::default()
    };
    let video = &mut export.video;
    for format in VideoFormat::ALL {
        if stored["format"] == format.extension() {
            video.format = format;
        }
    }
    if let Ok(sides) = serde_json::from_value::<[u32; 2]>(stored["size"].clone())
        && sides.iter().all(|side| VIDEO_SIDES.contains(side))
    {
        video.size = sides.into();
    }
    if let Some(rate) = stored["fps"].as_f64()
        && FRAME_RATES.contains(&rate)
    {
        video.frames_per_second = rate;
    }
    if let Ok(quality) = stored["quality"].to_string().parse() {
        video.quality = quality;
    }
    if let Some(Ok(encoder)) = stored["encoder"].as_str().map(str::parse) {
        video.encoder = encoder;
    }
    export
}

fn read_settings(stored: &Value) -> Settings {
    let mut settings = Settings {
        volumes: read_volumes(&stored["volumes"]),
        ..Settings::default()
    };
    if let Some(muted) = stored["muted"].as_bool() {
        settings.muted = muted;
    }
    if let Some(latency) = stored["latency_ms"].as_f64() {
        settings.latency_ms = latency.round() as i32;
    }
    settings.clamped()
}

fn read_panels(stored: &Value) -> PanelLayout {
    let mut panels = PanelLayout {
        side_panel: match stored["side"].as_str() {
            Some("inspector") => Some(SidePanel::Inspector),
            Some("offset") => Some(SidePanel::Offset),
            Some("findings") => Some(SidePanel::Findings),
            _ => None,
        },
        ..PanelLayout::default()
    };
    if let Some(width) = stored["side_width"].as_f64() {
        panels.side_width = (width as f32).clamp(*SIDE_WIDTHS.start(), *SIDE_WIDTHS.end());
    }
    if let Some(shows_legend) = stored["legend"].as_bool() {
        panels.shows_legend = shows_legend;
    }
    panels.folds.timeline = stored["timeline_folded"] == true;
    for (lane, is_folded) in panels.folds.lanes.iter_mut().enumerate() {
        *is_folded = stored["lanes_folded"][lane] == true;
    }
    panels
}

/// `recent` lists the paths, and `charts` says more of each.
pub fn read_recent(stored: &Value) -> Vec<RecentChart> {
    let items = stored["recent"].as_array().into_iter().flatten();
    let mut recent = Vec::new();
    for path in items.filter_map(Value::as_str).take(MAX_RECENT) {
        let details = &stored["charts"][path];
        let seconds = details["position"].as_f64().unwrap_or(0.0);
        recent.push(RecentChart {
            path: path.into(),
            chart: details["chart"].as_str().map(str::to_owned),
            title: details["title"].as_str().map(str::to_owned),
            position: MusicTime(seconds.clamp(0.0, limits::SONG_SECONDS as f64)),
            aspects: read_aspects(&details["aspects"]),
        });
    }
    recent
}

fn read_aspects(stored: &Value) -> Option<Aspects> {
    // Null stands for the package's own.
    let aspect = |key: &str, default: Option<f64>| match stored.get(key) {
        Some(Value::Null) => None,
        value => value
            .and_then(Value::as_f64)
            .filter(|aspect| limits::ASPECTS.contains(aspect))
            .or(default),
    };
    let default = Aspects::default();
    stored.is_object().then(|| Aspects {
        rpe: aspect("rpe", default.rpe),
        phira: aspect("phira", default.phira),
    })
}

pub fn write_recent(stored: &mut Object, recent: &[RecentChart]) {
    let mut paths = Vec::new();
    let mut charts = Object::new();
    for chart in recent {
        let Some(path) = chart.path.to_str() else {
            continue;
        };
        let aspects = chart
            .aspects
            .map(|own| json!({"rpe": own.rpe, "phira": own.phira}));
        let details = json!({
            "chart": chart.chart,
            "title": chart.title,
            "position": chart.position.seconds(),
            "aspects": aspects,
        });
        paths.push(path);
        charts.insert(path.to_owned(), details);
    }
    stored.insert("recent".to_owned(), json!(paths));
    stored.insert("charts".to_owned(), Value::Object(charts));
}

/// A later version's number stays.
pub fn write_version(stored: &mut Object) {
    let version = stored.get("version").and_then(Value::as_u64).unwrap_or(0);
    stored.insert("version".to_owned(), json!(version.max(VERSION)));
}
