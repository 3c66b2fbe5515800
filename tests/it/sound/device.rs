//! When the sound device is opened and closed, tested with no device and no waiting.

use std::time::{Duration, Instant};

use cpal::ErrorKind;
use phiscope::audio::DeviceEvent::{
    self, Closed, FailedToOpen, Lost, Opened, Paused, Played, StillDefault,
};
use phiscope::audio::{DevicePolicy, DeviceStep, StreamTrouble};

struct Simulation {
    policy: DevicePolicy,
    now: Instant,
}

impl Simulation {
    fn after(events: &[DeviceEvent]) -> Self {
        let mut simulation = Self {
            policy: DevicePolicy::default(),
            now: Instant::now(),
        };
        for &event in events {
            simulation.handle(event);
        }
        simulation
    }

    fn handle(&mut self, event: DeviceEvent) {
        self.policy.handle(event, self.now);
    }

    fn step(&mut self) -> DeviceStep {
        self.policy.next_step(self.now)
    }

    /// Waits for as long as the policy asks, and returns the milliseconds until `expected`.
    #[track_caller]
    fn wait_for(&mut self, expected: DeviceStep) -> u128 {
        let start = self.now;
        while let DeviceStep::WaitUntil(time) = self.step() {
            assert!(time > self.now, "the thread would spin");
            self.now = time;
        }
        assert_eq!(self.step(), expected);
        (self.now - start).as_millis()
    }
}

#[test]
fn the_device_opens_to_play_and_closes_after_thirty_seconds_of_pause() {
    let mut device = Simulation::after(&[Paused]);
    assert_eq!(device.step(), DeviceStep::Wait);
    device.handle(Played);
    assert_eq!(device.step(), DeviceStep::Open);
    device.handle(Opened);
    device.handle(Paused);
    device.now += Duration::from_secs(29);
    device.handle(Played);
    device.handle(StillDefault);
    assert_eq!(device.step(), DeviceStep::Wait);

    device.handle(Paused);
    device.now += Duration::from_secs(10);
    // Seeking while paused does not start the wait again.
    device.handle(Paused);
    assert_eq!(device.wait_for(DeviceStep::Close), 20_000);
    device.handle(Closed);
    assert_eq!(device.step(), DeviceStep::Wait);
}

#[test]
fn a_lost_device_reopens_at_once_and_quietly() {
    for demand in [Played, Paused] {
        let mut device = Simulation::after(&[Played, Opened, demand]);
        for _ in 0..12 {
            // A busy sound server can fail several times in a row.
            for _ in 0..3 {
                device.handle(Lost);
                assert_eq!(device.step(), DeviceStep::Open);
                assert!(!device.policy.is_failing());
                device.handle(Opened);
            }
            device.now += Duration::from_secs(2);
        }
    }
}

#[test]
fn a_device_that_does_not_reopen_is_reported_and_tried_less_often() {
    let mut device = Simulation::after(&[Played, Opened, Lost]);
    for wait in [100, 200, 400, 800, 1500, 1500] {
        device.handle(FailedToOpen);
        assert_eq!(device.policy.is_failing(), wait >= 800);
        assert_eq!(device.wait_for(DeviceStep::Open), wait);
    }
    device.handle(FailedToOpen);
    device.handle(Paused);
    device.handle(Played);
    assert_eq!(device.step(), DeviceStep::Open);
    device.handle(Opened);
    assert!(!device.policy.is_failing());

    device.wait_for(DeviceStep::Wait);
    device.handle(Lost);
    device.handle(FailedToOpen);
    assert_eq!(device.wait_for(DeviceStep::Open), 100);
}

#[test]
fn a_device_that_fails_whenever_it_opens_is_reported_once_and_does_not_spin() {
    let mut device = Simulation::after(&[Played]);
    let mut waits = Vec::new();
    let mut failing_states = Vec::new();
    for _ in 0..12 {
        for event in [Opened, Lost] {
            device.handle(event);
            failing_states.push(device.policy.is_failing());
        }
        waits.push(device.wait_for(DeviceStep::Open));
    }
    assert_eq!(waits, [0, 0, 0, 0, 0, 0, 0, 0, 100, 200, 400, 800]);
    failing_states.dedup();
    assert_eq!(failing_states, [false, true]);

    device.handle(Opened);
    device.wait_for(DeviceStep::Wait);
    assert!(!device.policy.is_failing());
}

#[test]
fn a_device_that_was_never_there_is_looked_for_only_after_a_cue() {
    let mut device = Simulation::after(&[Played, FailedToOpen]);
    assert!(device.policy.is_failing());
    assert_eq!(device.step(), DeviceStep::Wait);
    device.handle(Played);
    assert_eq!(device.wait_for(DeviceStep::Open), 100);
}

#[test]
fn only_an_error_that_ends_the_stream_reopens_it_and_none_gives_a_message() {
    let refusal = cpal::Error::with_message(
        ErrorKind::BackendError,
        "Failed to promote audio thread to real-time priority: Access is denied.",
    );
    let cases = [
        // WASAPI sends this when another device becomes the default.
        (ErrorKind::StreamInvalidated.into(), DeviceStep::Open),
        // It sends this when the device is unplugged.
        (ErrorKind::DeviceNotAvailable.into(), DeviceStep::Open),
        (ErrorKind::HostUnavailable.into(), DeviceStep::Open),
        (ErrorKind::BackendError.into(), DeviceStep::Open),
        (ErrorKind::DeviceChanged.into(), DeviceStep::Wait),
        (ErrorKind::Xrun.into(), DeviceStep::Wait),
        (ErrorKind::RealtimeDenied.into(), DeviceStep::Wait),
        (refusal, DeviceStep::Wait),
    ];
    for (error, expected) in cases {
        let mut device = Simulation::after(&[Played, Opened]);
        device.wait_for(DeviceStep::Wait);
        if StreamTrouble::of(&error).ends_stream() {
            device.handle(Lost);
        }
        assert_eq!(device.step(), expected, "{error}");
        assert!(!device.policy.is_failing(), "{error}");
    }
}

#[test]
fn a_new_device_that_needs_a_moment_gives_no_message() {
    let mut device = Simulation::after(&[Played, Opened]);
    for _ in 0..3 {
        device.wait_for(DeviceStep::Wait);
        for event in [Lost, FailedToOpen, FailedToOpen, FailedToOpen] {
            device.handle(event);
            assert!(!device.policy.is_failing());
            device.wait_for(DeviceStep::Open);
        }
        device.handle(Opened);
    }
}

#[test]
fn playing_after_a_pause_looks_for_a_new_default_device_but_seeking_does_not() {
    let mut device = Simulation::after(&[Played, Opened, Played]);
    device.wait_for(DeviceStep::Wait);
    for (answer, expected) in [(StillDefault, DeviceStep::Wait), (Lost, DeviceStep::Open)] {
        device.handle(Paused);
        device.handle(Played);
        assert_eq!(device.step(), DeviceStep::CheckDefault);
        device.handle(answer);
        assert_eq!(device.step(), expected);
    }
    device.handle(Opened);
    device.wait_for(DeviceStep::Wait);
    assert!(!device.policy.is_failing());
}
