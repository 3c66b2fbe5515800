//! The window's loader with real files and the system's watcher, but no display.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use phiscope::app::loader::Loader;
use phiscope::chart::Rules;
use phiscope::package::{Loaded, Source};
use phiscope::session::{Baseline, Compared, Input, LoadEvent, SaveCompared};
use serde_json::json;

use crate::common::media::{dot, silence};
use crate::common::*;

/// As long as a slow, busy machine could need.
const PATIENCE: Duration = Duration::from_secs(90);

struct Watched {
    loader: Loader,
    events: Receiver<LoadEvent>,
    home: tempfile::TempDir,
    /// Setting this makes the next delivery of a chart panic, on the reader's thread.
    panics_once: Arc<AtomicBool>,
}

fn chart(name: &str) -> String {
    chart_with_notes(name, &[])
}

fn chart_with_notes(name: &str, times: &[f64]) -> String {
    let notes = times.iter().map(|&time| tap(time));
    let textured = line_with(notes).with(json!({"Texture": "art/a.png"}));
    rpe([textured])
        .with(json!({"META": {"name": name}}))
        .to_string()
}

impl Watched {
    /// Opens `opened`, which is `song` or `song/a.json`, and waits for the first load to end.
    fn open(opened: &str) -> Self {
        let home = folder_of(&[("song/a.json", chart("first").as_bytes())]);
        let (sender, events) = mpsc::channel();
        let panics_once = Arc::<AtomicBool>::default();
        let should_panic = panics_once.clone();
        let loader = Loader::start(move |input| {
            let Input::Load(event) = input else {
                return;
            };
            let is_chart = matches!(event, LoadEvent::Updated { .. });
            sender.send(event).ok();
            assert!(
                !is_chart || !should_panic.swap(false, Ordering::Relaxed),
                "on purpose"
            );
        });
        loader.open(home.path().join(opened).into());
        let watched = Self {
            loader,
            events,
            home,
            panics_once,
        };
        while !matches!(watched.next_event(), LoadEvent::Checked { .. }) {}
        watched
    }

    fn path(&self, name: &str) -> PathBuf {
        self.home.path().join("song").join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    fn next_event(&self) -> LoadEvent {
        self.events
            .recv_timeout(PATIENCE)
            .expect("the loader fell silent")
    }

    fn next_load(&self) -> Loaded {
        loop {
            if let LoadEvent::Updated { loaded, .. } = self.next_event() {
                return loaded;
            }
        }
    }

    fn wait_for(&self, is_wanted: impl Fn(&Loaded) -> bool) {
        while !is_wanted(&self.next_load()) {}
    }

    fn wait_for_title(&self, title: &str) {
        self.wait_for(|loaded| loaded.package.title() == title);
    }

    /// Saves the chart in one step.
    fn save(&self, text: &str) {
        self.write("a.tmp", text);
        fs::rename(self.path("a.tmp"), self.path("a.json")).unwrap();
    }

    /// Saves a chart of that name with notes at those times, and waits for what that changed.
    fn save_notes(&self, name: &str, times: &[f64]) -> SaveCompared {
        self.save(&chart_with_notes(name, times));
        self.wait_for_title(name);
        loop {
            if let LoadEvent::SaveCompared(save) = self.next_event() {
                return save;
            }
        }
    }

    fn next_comparison(&self) -> Compared {
        loop {
            if let LoadEvent::Compared(compared) = self.next_event() {
                return compared;
            }
        }
    }

    fn wait_for_failure(&self) {
        while !matches!(self.next_event(), LoadEvent::Failed(_)) {}
    }
}

/// Writes to the file every few milliseconds for as long as `during` runs.
fn keep_writing(path: &Path, bytes: &[u8], during: impl FnOnce()) {
    let is_done = AtomicBool::new(false);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let start = std::time::Instant::now();
            while !is_done.load(Ordering::Relaxed) && start.elapsed() < 2 * PATIENCE {
                fs::write(path, bytes).ok();
                std::thread::sleep(Duration::from_millis(5));
            }
        });
        during();
        is_done.store(true, Ordering::Relaxed);
    });
}

#[test]
fn files_that_the_chart_does_not_use_never_reload_it() {
    for opened in ["song", "song/a.json"] {
        let watched = Watched::open(opened);
        for name in ["a.log", "info.bak", "notes.txt", "a", "../song.txt"] {
            watched.write(name, "saved");
        }
        watched.write("AutoSave_a.json", chart("autosave"));
        watched.write("blur_a.png", dot());
        std::thread::sleep(Duration::from_millis(700));
        watched.write("a.tmp", chart("second"));
        fs::rename(watched.path("a.tmp"), watched.path("a.json")).unwrap();
        assert_eq!(watched.next_load().package.title(), "second");
    }
}

#[test]
fn a_busy_neighbour_or_a_busy_texture_does_not_hold_a_save_back() {
    for (busy, bytes) in [("a.log", b"busy".to_vec()), ("art/a.png", dot())] {
        let watched = Watched::open("song/a.json");
        fs::create_dir(watched.path("art")).unwrap();
        keep_writing(&watched.path(busy), &bytes, || {
            watched.write("a.json", chart("second"));
            watched.wait_for_title("second");
        });
    }
}

#[test]
fn each_save_is_read_by_phiras_rules_after_it_is_delivered_and_before_it_is_checked() {
    let watched = Watched::open("song/a.json");
    watched.write("a.tmp", chart("second"));
    fs::rename(watched.path("a.tmp"), watched.path("a.json")).unwrap();
    let loaded = watched.next_load();

    let mut has_sound = Vec::new();
    loop {
        match watched.next_event() {
            LoadEvent::Phira(phira) => {
                assert!(Arc::ptr_eq(&phira.beside, &loaded.package));
                assert_eq!(phira.package.unwrap().chart.rules, Rules::Phira);
                let mut reasons = phira.refusals.iter().map(|refusal| refusal.sentence());
                assert!(reasons.any(|reason| reason.to_string().contains("art/a.png")));
                has_sound.push(phira.soundtrack.is_some());
            }
            LoadEvent::Checked { .. } => break,
            _ => {}
        }
    }
    assert_eq!(has_sound, [false, true]);
}

#[test]
fn a_song_and_a_texture_are_taken_when_they_appear() {
    for (opened, song) in [("song", "any name.wav"), ("song/a.json", "a.wav")] {
        let watched = Watched::open(opened);
        watched.write(song, silence(1));
        watched.wait_for(|loaded| loaded.package.music.as_deref() == Some(song));
        fs::create_dir(watched.path("art")).unwrap();
        watched.next_load();
        watched.write("art/a.png", dot());
        watched.wait_for(|loaded| loaded.assets.pictures.len() == 1);
    }
}

#[test]
fn a_folder_that_is_removed_and_made_again_is_followed() {
    for opened in ["song", "song/a.json"] {
        let watched = Watched::open(opened);
        fs::remove_dir_all(watched.path("")).unwrap();
        watched.wait_for_failure();
        // Windows keeps a removed folder's name until the watch on it has ended.
        wait_until("the folder", || fs::create_dir(watched.path("")).is_ok());
        watched.write("a.json", chart("second"));
        watched.wait_for_title("second");
        watched.write("a.json", chart("third"));
        watched.wait_for_title("third");
    }
}

/// A write through a link in another folder makes no event where the chart is, just as the end of
/// a slow save may make none on Windows.
#[test]
fn a_save_that_ends_without_an_event_is_still_read() {
    let watched = Watched::open("song/a.json");
    let elsewhere = tempfile::tempdir().unwrap();
    let link = elsewhere.path().join("link");
    fs::hard_link(watched.path("a.json"), &link).unwrap();
    watched.write("a.json", &chart("second")[..40]);
    watched.wait_for_failure();
    fs::write(&link, chart("second")).unwrap();
    watched.wait_for_title("second");
}

#[test]
#[cfg(windows)]
fn a_save_that_holds_the_file_locked_is_read_once_it_lets_go() {
    use std::io::Write;
    use std::os::windows::fs::OpenOptionsExt;
    let watched = Watched::open("song/a.json");
    let mut options = fs::File::options();
    options.write(true).truncate(true).share_mode(0);
    let mut file = options.open(watched.path("a.json")).unwrap();
    file.write_all(chart("second").as_bytes()).unwrap();
    watched.wait_for_failure();
    drop(file);
    watched.wait_for_title("second");
}

#[test]
fn a_chart_that_cannot_be_opened_leaves_the_open_one_followed() {
    let watched = Watched::open("song/a.json");
    watched.loader.open(watched.path("absent.json").into());
    watched.wait_for_failure();
    watched.write("a.json", chart("second"));
    watched.wait_for_title("second");
}

#[test]
fn a_panic_on_the_readers_thread_does_not_end_reloading() {
    let watched = Watched::open("song/a.json");
    watched.panics_once.store(true, Ordering::Relaxed);
    watched.loader.reload();
    wait_until("the panic", || !watched.panics_once.load(Ordering::Relaxed));
    watched.write("a.json", chart("second"));
    watched.wait_for_title("second");
}

#[test]
fn each_save_is_compared_with_the_last_one_that_played_differently() {
    let watched = Watched::open("song/a.json");
    watched.loader.compare_with(Some(Baseline::Previous));
    assert!(watched.next_comparison().changes.all.is_empty());
    for (name, times, has_changed, count, old_name) in [
        ("second", &[1.0, 2.0][..], true, 2, "first"),
        ("reordered", &[2.0, 1.0], false, 2, "first"),
        ("third", &[2.0, 1.0, 9.0], true, 1, "reordered"),
    ] {
        let save = watched.save_notes(name, times);
        assert_eq!(save.package.title(), name);
        assert_eq!(save.has_changed, has_changed);
        assert_eq!(save.changes.all.len(), count);
        let compared = watched.next_comparison();
        assert_eq!(compared.old.loaded.package.title(), old_name);
        assert!(Arc::ptr_eq(&compared.changes, &save.changes));
    }
}

#[test]
fn only_the_first_and_the_previous_version_are_kept_and_another_chart_frees_them() {
    let watched = Watched::open("song/a.json");
    let mut saves = Vec::new();
    for time in [10.0, 20.0, 30.0, 40.0] {
        let save = watched.save_notes(&time.to_string(), &[time]);
        saves.push(Arc::downgrade(&save.package));
    }
    watched.loader.compare_with(Some(Baseline::First));
    let first = Arc::downgrade(&watched.next_comparison().old.loaded.package);
    let are_kept = |expected: [bool; 4]| {
        // Events that nobody has taken hold their charts too.
        watched.events.try_iter().for_each(drop);
        let kept = saves.iter().map(|save| save.strong_count() > 0);
        kept.eq(expected)
    };
    wait_until("two to be freed", || are_kept([false, false, true, true]));
    assert_eq!(first.upgrade().unwrap().title(), "first");

    watched.write("b.json", chart("other"));
    watched.loader.open(watched.path("b.json").into());
    wait_until("all to be freed", || {
        are_kept([false; 4]) && first.strong_count() == 0
    });
}

#[test]
fn a_chosen_file_is_read_once_and_compared_with_each_save() {
    let watched = Watched::open("song");
    watched.write("AutoSave_1.json", chart_with_notes("autosave", &[1.0]));
    let source = Source {
        chart: Some("a.json".to_owned()),
        ..watched.path("AutoSave_1.json").into()
    };
    watched.loader.compare_with(Some(Baseline::File(source)));
    let compared = watched.next_comparison();
    assert_eq!(compared.changes.all.len(), 1);
    assert_eq!(compared.old.phira.unwrap().chart.rules, Rules::Phira);

    fs::remove_file(watched.path("AutoSave_1.json")).unwrap();
    watched.save_notes("second", &[1.0]);
    assert!(watched.next_comparison().changes.all.is_empty());
}

#[test]
fn an_old_version_that_cannot_be_read_is_reported_and_saves_are_still_compared() {
    let watched = Watched::open("song/a.json");
    watched.write("../broken.json", "{");
    let baseline = Baseline::File(watched.path("../broken.json").into());
    watched.loader.compare_with(Some(baseline));
    loop {
        if let LoadEvent::CannotCompare { cause, .. } = watched.next_event() {
            assert!(cause.to_string().contains("broken.json"), "{cause}");
            break;
        }
    }
    assert!(watched.save_notes("second", &[1.0]).has_changed);
}

#[test]
fn a_save_does_not_wait_for_the_comparison_of_the_one_before() {
    let home = folder_of(&[("a.json", chart("first").as_bytes())]);
    let (sender, events) = mpsc::channel();
    let (release, held) = mpsc::channel::<()>();
    let held = Mutex::new(held);
    let loader = Loader::start(move |input| match input {
        Input::Load(LoadEvent::Updated { .. }) => drop(sender.send("picture")),
        Input::Load(LoadEvent::SaveCompared(_)) => {
            sender.send("comparison").ok();
            held.lock().unwrap().recv().ok();
        }
        _ => {}
    });
    let next = || events.recv_timeout(PATIENCE).unwrap();
    loader.open(home.path().join("a.json").into());
    assert_eq!(next(), "picture");
    loader.reload();
    assert_eq!([next(), next()], ["picture", "comparison"]);
    loader.reload();
    assert_eq!(next(), "picture");
    drop(release);
    assert_eq!(next(), "comparison");
}
