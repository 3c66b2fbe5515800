//! RPE's stage, Phira's, or both.

use std::sync::Arc;

use phiscope::chart::Rules;
use phiscope::draw::Selection;
use phiscope::package::{Loaded, Package};
use phiscope::session::Direction::Forward;
use phiscope::session::StageContent::{Phira, Rpe};
use phiscope::session::{
    Action, Arrangement, ExportAction, ExportOutcome, Input, LoadEvent, Loop, PhiraReady, Request,
    Start,
};
use phiscope::time::ChartTime;
use phiscope::{Message, msg};
use serde_json::json;

use super::driver::{Driver, findings_of, load, phira_of, pictures_of, sound_of, two_lines};
use crate::common::*;

fn named(name: &str) -> Loaded {
    load(&two_lines().with(json!({"META": {"name": name}})), &[])
}

/// Its one note is at 2 s of the chart. The offset is 825 ms by RPE's rules and 850 by Phira's.
fn pec() -> Loaded {
    let text = "1000\nbp 0 60\ncv 0 0 5\nca 0 0 255\nn1 0 2 0 1 0\n# 1\n& 1\n";
    let folder = folder_of(&[("a.pec", text.as_bytes())]);
    Loaded::whole(Package::open(&folder.path().join("a.pec").into()).unwrap())
}

fn showing(arrangement: Arrangement, loaded: &Loaded) -> Driver {
    let mut driver = Driver::paused(loaded);
    driver.act(Action::Arrange(arrangement));
    driver
}

fn rules_shown(driver: &Driver) -> Vec<Rules> {
    let stages = driver.session.stages();
    stages.iter().map(|stage| stage.chart().rules).collect()
}

fn titles_shown(driver: &Driver) -> Vec<String> {
    let stages = driver.session.stages();
    stages
        .iter()
        .map(|stage| stage.loaded.package.title().to_owned())
        .collect()
}

fn deliver_phira(driver: &mut Driver, loaded: &Loaded) -> Vec<Request> {
    driver.receive(LoadEvent::Phira(phira_of(loaded)))
}

/// The offset of the soundtrack that the mixer was last sent.
fn offset_heard(requests: &[Request]) -> Option<f64> {
    requests.iter().rev().find_map(|request| match request {
        Request::SetSoundtrack(soundtrack) => Some(soundtrack.offset.seconds()),
        _ => None,
    })
}

fn copied_flags(driver: &mut Driver) -> String {
    let requests = driver.act(Action::CopyCommand);
    let [Request::Copy(command)] = &requests[..] else {
        panic!("nothing was copied");
    };
    command.split_once("--paused").unwrap().1.trim().to_owned()
}

#[test]
fn one_key_flips_the_rules_and_another_shows_both_and_goes_back() {
    let mut driver = Driver::paused_at(0.0);
    assert_eq!(rules_shown(&driver), [Rules::Rpe]);
    let both = [Rules::Rpe, Rules::Phira];
    for (action, expected) in [
        (Action::ToggleBoth, &both[..]),
        (Action::ToggleBoth, &[Rules::Rpe]),
        (Action::FlipRules, &[Rules::Phira]),
        (Action::ToggleBoth, &both),
        (Action::ToggleBoth, &[Rules::Phira]),
        (Action::FlipRules, &[Rules::Rpe]),
    ] {
        driver.act(action);
        assert_eq!(rules_shown(&driver), expected);
    }
}

#[test]
fn switching_keeps_the_moment_the_playback_and_the_selection_and_reads_nothing() {
    let mut driver = Driver::paused_at(2.0);
    let selection = Some(Selection {
        line: 0,
        note: Some(1),
    });
    for action in [
        Action::CycleLoop,
        Action::Skip(4.0),
        Action::CycleLoop,
        Action::StepOffset(Forward),
        Action::Inspect(selection),
        Action::TogglePlay,
    ] {
        driver.act(action);
    }
    driver.wait(1.0);
    let cue = driver.session.playback.cue();
    for arrangement in [Arrangement::PHIRA, Arrangement::BOTH, Arrangement::RPE] {
        let requests = driver.act(Action::Arrange(arrangement));
        assert!(
            requests
                .iter()
                .all(|request| matches!(request, Request::SetSoundtrack(_)))
        );
        assert_eq!(driver.session.playback.cue(), cue);
        assert!(matches!(driver.session.playback.looping(), Loop::On(_)));
        assert_eq!(driver.session.stages().len(), arrangement.contents().len());
        for stage in driver.session.stages() {
            assert_close(stage.time.seconds(), 2.995);
            assert_eq!(stage.options.selection, selection);
        }
    }
}

#[test]
fn both_stages_share_the_music_time_and_phira_is_heard_only_alone() {
    let mut driver = Driver::paused(&pec());
    let offset_of =
        |driver: &Driver, content| driver.session.stage(content).unwrap().offset.seconds();
    let rpe_offset = offset_of(&driver, Rpe);
    assert_close(offset_of(&driver, Phira), 0.85);
    assert_close(rpe_offset, 0.825);

    assert_eq!(offset_heard(&driver.act(Action::ToggleBoth)), None);
    driver.expect(Action::StepNote(Forward), 2.825);
    let stages = driver.session.stages();
    assert_eq!(stages[0].time, ChartTime(2.0));
    assert_close(stages[1].time.seconds(), 1.975);

    assert_close(offset_heard(&driver.act(Action::FlipRules)).unwrap(), 0.85);
    driver.expect(Action::StepNote(Forward), 2.85);
    assert_eq!(driver.session.chart_time(), ChartTime(2.0));
    assert_close(
        offset_heard(&driver.act(Action::StepOffset(Forward))).unwrap(),
        0.855,
    );
    assert_close(offset_heard(&driver.act(Action::FlipRules)).unwrap(), 0.83);
}

#[test]
fn phira_alone_plays_its_own_soundtrack_once_that_is_there() {
    let loaded = named("first");
    let mut driver = Driver::empty(Start {
        arrangement: Arrangement::PHIRA,
        ..Start::default()
    });
    driver.receive(LoadEvent::Opened(loaded.clone()));
    driver.receive(LoadEvent::Phira(PhiraReady {
        soundtrack: None,
        ..phira_of(&loaded)
    }));
    driver.receive(sound_of(&loaded));

    // Only Phira's soundtrack has a song, which tells the two apart.
    let with_song = load(&two_lines(), &[("chart.wav", &media::silence(1))]);
    let requests = driver.receive(LoadEvent::Phira(PhiraReady {
        soundtrack: phira_of(&with_song).soundtrack,
        ..phira_of(&loaded)
    }));
    assert!(matches!(&requests[..], [Request::SetSoundtrack(heard), ..] if heard.song.is_some()));
    let requests = driver.act(Action::ToggleBoth);
    assert!(matches!(&requests[..], [Request::SetSoundtrack(heard)] if heard.song.is_none()));
}

#[test]
fn a_chart_that_opens_under_phira_starts_by_its_beats_and_never_shows_rpe() {
    let loaded = pec();
    let mut driver = Driver::empty(Start {
        at: Some("b2".parse().unwrap()),
        paused: true,
        arrangement: Arrangement::PHIRA,
        ..Start::default()
    });
    driver.receive(LoadEvent::Opened(loaded.clone()));
    driver.receive(pictures_of(&loaded));
    assert_eq!(rules_shown(&driver), []);
    deliver_phira(&mut driver, &loaded);
    assert_eq!(rules_shown(&driver), [Rules::Phira]);
    assert_close(driver.position(), 2.85);
}

#[test]
fn a_save_reaches_rpes_stage_at_once_and_phiras_old_chart_is_never_shown_with_it() {
    let mut driver = Driver::paused(&named("first"));
    let second = named("second");
    driver.receive(pictures_of(&second));
    assert_eq!(titles_shown(&driver), ["second"]);

    driver.act(Action::ToggleBoth);
    assert_eq!(titles_shown(&driver), ["second"]);
    assert!(driver.session.is_waiting_for_phira());
    assert!(driver.act(Action::Screenshot).is_empty());
    deliver_phira(&mut driver, &second);
    assert_eq!(titles_shown(&driver), ["second", "second"]);
}

#[test]
fn while_phira_is_on_show_the_stages_go_from_one_whole_save_to_the_next() {
    let mut driver = showing(Arrangement::BOTH, &named("first"));
    let [second, third, fourth] = ["second", "third", "fourth"].map(named);
    for loaded in [&second, &third, &fourth] {
        driver.receive(pictures_of(loaded));
        driver.receive(sound_of(loaded));
        assert_eq!(titles_shown(&driver), ["first", "first"]);
    }
    driver.receive(LoadEvent::Failed(msg!("file-empty")));

    // The second was overtaken, and is never read by Phira's rules.
    deliver_phira(&mut driver, &third);
    assert_eq!(titles_shown(&driver), ["third", "third"]);
    deliver_phira(&mut driver, &second);
    assert_eq!(titles_shown(&driver), ["third", "third"]);
    deliver_phira(&mut driver, &fourth);
    driver.receive(findings_of(&fourth));
    assert_eq!(titles_shown(&driver), ["fourth", "fourth"]);
    assert!(driver.session.findings.index.is_some());
    assert!(
        driver.session.document.error.is_some(),
        "the failure came last"
    );
}

#[test]
fn a_held_save_is_shown_when_phiras_stage_goes_or_a_thread_panics() {
    let bug = Input::Bug(Message::quoting("a bug"));
    for input in [Input::Action(Action::ToggleBoth), bug] {
        let mut driver = showing(Arrangement::BOTH, &named("first"));
        driver.receive(pictures_of(&named("second")));
        driver.input(input);
        assert_eq!(titles_shown(&driver), ["second"]);
    }
}

#[test]
fn pictures_that_come_later_reach_phiras_stage_too() {
    let loaded = named("first");
    let mut driver = showing(Arrangement::PHIRA, &loaded);
    let with_others = Loaded {
        assets: Arc::default(),
        ..loaded
    };
    driver.receive(pictures_of(&with_others));
    assert!(Arc::ptr_eq(
        &driver.session.stages()[0].loaded.assets,
        &with_others.assets
    ));
}

#[test]
fn a_chart_that_phiras_rules_cannot_read_leaves_that_stage_empty_and_the_clock_going() {
    let mut driver = showing(Arrangement::PHIRA, &named("first"));
    let second = named("second");
    driver.receive(pictures_of(&second));
    driver.receive(LoadEvent::Phira(PhiraReady {
        beside: second.package.clone(),
        package: Err(msg!("file-empty")),
        refusals: Vec::new(),
        soundtrack: None,
    }));
    assert_eq!(rules_shown(&driver), []);
    assert!(!driver.session.is_waiting_for_phira());
    driver.expect(Action::StepNote(Forward), 2.5);
    assert!(driver.act(Action::Screenshot).is_empty());
    driver.act(Action::ToggleBoth);
    assert_eq!(titles_shown(&driver), ["second"]);
}

#[test]
fn a_selected_note_is_the_same_note_on_both_stages_whatever_its_slots() {
    let loaded = load(&rpe([line_with([tap(1.0), tap(2.0), tap(3.0)])]), &[]);
    // This stands for rules that put the file's first note last.
    let reordered = load(&rpe([line_with([tap(9.0), tap(2.0), tap(3.0)])]), &[]);
    let mut driver = showing(Arrangement::BOTH, &loaded);
    driver.receive(LoadEvent::Phira(PhiraReady {
        beside: loaded.package.clone(),
        ..phira_of(&reordered)
    }));
    let slots = |driver: &Driver| {
        let stages = driver.session.stages();
        [0, 1].map(|side| stages[side].options.selection.unwrap().note.unwrap())
    };
    let inspect_slot_2 = Action::Inspect(Some(Selection {
        line: 0,
        note: Some(2),
    }));

    driver.act(inspect_slot_2.clone());
    assert_eq!(slots(&driver), [2, 1]);
    driver.act(Action::InspectStage(Phira));
    driver.act(inspect_slot_2);
    assert_eq!(slots(&driver), [0, 2]);
}

#[test]
fn the_inspectors_speak_of_the_clicked_stage_or_else_of_the_one_that_is_shown() {
    let mut driver = Driver::paused(&pec());
    let inspected = |driver: &Driver| driver.session.inspected_stage().unwrap().chart().rules;
    driver.act(Action::InspectStage(Phira));
    assert_eq!(inspected(&driver), Rules::Rpe);
    driver.act(Action::FlipRules);
    assert_eq!(inspected(&driver), Rules::Phira);

    driver.act(Action::ToggleBoth);
    driver.expect(Action::GoToChartTime(ChartTime(2.0)), 2.85);
    driver.act(Action::InspectStage(Rpe));
    assert_eq!(inspected(&driver), Rules::Rpe);
    driver.expect(Action::GoToChartTime(ChartTime(2.0)), 2.825);
}

#[test]
fn phiras_stage_has_the_packages_aspect_and_the_key_cycles_it_through_the_devices() {
    let aspects = |driver: &Driver| [Rpe, Phira].map(|content| driver.session.aspect(content));
    let wide = load(&two_lines(), &[("info.yml", b"aspectRatio: 2")]);
    let mut driver = showing(Arrangement::BOTH, &wide);
    assert_eq!(aspects(&driver), [1.5, 2.0]);
    for expected in [16.0 / 9.0, 19.5 / 9.0, 20.0 / 9.0, 4.0 / 3.0, 1.6, 1.5, 2.0] {
        driver.act(Action::CycleAspect);
        assert_eq!(aspects(&driver), [1.5, expected]);
    }
    driver.open(&named("plain"));
    assert_eq!(aspects(&driver), [1.5, 16.0 / 9.0]);

    driver.act(Action::SetAspect(Phira, Some(4.0 / 3.0)));
    driver.act(Action::ToggleBoth);
    driver.act(Action::CycleAspect);
    assert_eq!(aspects(&driver), [16.0 / 9.0, 4.0 / 3.0]);
}

#[test]
fn the_copied_command_names_the_rules_and_each_stages_aspect() {
    let mut driver = showing(Arrangement::PHIRA, &named("first"));
    assert_eq!(copied_flags(&mut driver), "--rules phira");
    driver.act(Action::SetAspect(Rpe, Some(4.0 / 3.0)));
    assert_eq!(copied_flags(&mut driver), "--rules phira");
    driver.act(Action::ToggleBoth);
    assert_eq!(
        copied_flags(&mut driver),
        "--rules both --aspect 4:3 --phira-aspect 16:9"
    );
    driver.act(Action::SetAspect(Rpe, Some(1.5)));
    driver.act(Action::SetAspect(Phira, Some(19.5 / 9.0)));
    assert_eq!(
        copied_flags(&mut driver),
        "--rules both --phira-aspect 19.5:9"
    );
    driver.act(Action::Arrange(Arrangement::RPE));
    assert_eq!(copied_flags(&mut driver), "");
}

#[test]
fn a_screenshot_and_a_clip_have_the_stages_that_are_shown() {
    let mut driver = Driver::paused(&pec());
    for action in [Action::CycleLoop, Action::Skip(1.0), Action::CycleLoop] {
        driver.act(action);
    }
    for (arrangement, offset) in [(Arrangement::PHIRA, 0.85), (Arrangement::BOTH, 0.825)] {
        driver.act(Action::Arrange(arrangement));
        let mut requests = driver.act(Action::Screenshot);
        requests.extend(driver.act(Action::Export(ExportAction::LoopAtOnce)));
        let [Request::SaveScreenshot(capture), Request::ExportClip(job)] = &requests[..] else {
            panic!("a screenshot and a clip must be asked for");
        };
        for stages in [&capture.stages, &job.stages] {
            let contents = Vec::from_iter(stages.iter().map(|stage| stage.content));
            assert_eq!(contents, arrangement.contents());
        }
        assert_close(job.soundtrack.offset.seconds(), offset);
        driver.end_export(ExportOutcome::Cancelled);
    }
}
