//! When to open and close the sound device. It knows no device and no clock.

use std::time::{Duration, Instant};

/// A paused device stays open this long, as Bluetooth swallows the first sound after opening.
const KEEP_OPEN: Duration = Duration::from_secs(30);
/// A device that stays open this long is taken to work.
const SETTLING: Duration = Duration::from_secs(1);
/// A device that is lost before it settles is reopened at once up to this many times in a row.
const MAX_QUICK_REOPENINGS: u32 = 8;
/// The wait after a failure doubles from the first of these to the second.
const MIN_BACKOFF: Duration = Duration::from_millis(100);
const MAX_BACKOFF: Duration = Duration::from_millis(1500);
/// The device that takes over from a lost one may need a moment, so nothing is said about it
/// until the wait grows beyond this.
const MAX_QUIET_BACKOFF: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeviceEvent {
    /// The window gave a cue that plays.
    Played,
    /// The window gave a cue that does not play.
    Paused,
    Opened,
    FailedToOpen,
    /// The open device failed or is no longer the default, and has been closed.
    Lost,
    /// The open device was checked, and is still the default.
    StillDefault,
    Closed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeviceStep {
    Open,
    /// See whether the open device is still the default, since not every system says so itself.
    CheckDefault,
    Close,
    /// There is nothing to do before this time, unless an event comes.
    WaitUntil(Instant),
    /// There is nothing to do until an event comes.
    Wait,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Demand {
    #[default]
    NotYetPlayed,
    Playing,
    PausedSince(Instant),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Device {
    #[default]
    Closed,
    /// It failed, and is left alone until this time.
    BackingOffUntil(Instant),
    SettlingUntil(Instant),
    Settled,
}

#[derive(Debug, Default)]
pub struct DevicePolicy {
    demand: Demand,
    device: Device,
    /// The latest wait, or zero if nothing has failed since the device last settled.
    backoff: Duration,
    /// How often the device has been lost since it last settled.
    losses: u32,
    was_ever_open: bool,
    /// Playback has resumed since the device was opened or last checked.
    is_check_due: bool,
    is_cued_since_failure: bool,
    is_failing: bool,
}

impl DevicePolicy {
    /// Whether the user should be told that there is no sound.
    pub fn is_failing(&self) -> bool {
        self.is_failing
    }

    pub fn handle(&mut self, event: DeviceEvent, now: Instant) {
        self.settle(now);
        match event {
            DeviceEvent::Played => {
                let is_backing_off = matches!(self.device, Device::BackingOffUntil(_));
                // Someone who presses Play may just have plugged the device in.
                if is_backing_off && self.demand != Demand::Playing {
                    self.device = Device::Closed;
                }
                if self.demand != Demand::Playing {
                    self.is_check_due = true;
                }
                self.demand = Demand::Playing;
                self.is_cued_since_failure = true;
            }
            DeviceEvent::Paused => {
                if self.demand == Demand::Playing {
                    self.demand = Demand::PausedSince(now);
                }
            }
            DeviceEvent::Opened => {
                self.device = Device::SettlingUntil(now + SETTLING);
                self.was_ever_open = true;
                self.is_check_due = false;
                // A device that opens only to fail again must not make the message flicker.
                if self.losses <= MAX_QUICK_REOPENINGS {
                    self.is_failing = false;
                }
            }
            DeviceEvent::FailedToOpen => {
                self.back_off(now);
                let is_changing_over = self.losses > 0 && self.backoff <= MAX_QUIET_BACKOFF;
                if !is_changing_over {
                    self.is_failing = true;
                }
            }
            DeviceEvent::Lost => {
                self.losses = self.losses.saturating_add(1);
                if self.losses <= MAX_QUICK_REOPENINGS {
                    self.device = Device::Closed;
                } else {
                    self.back_off(now);
                    self.is_failing = true;
                }
            }
            DeviceEvent::StillDefault => self.is_check_due = false,
            DeviceEvent::Closed => self.device = Device::Closed,
        }
    }

    pub fn next_step(&mut self, now: Instant) -> DeviceStep {
        self.settle(now);
        let is_wanted = match self.demand {
            Demand::NotYetPlayed => false,
            Demand::Playing => true,
            Demand::PausedSince(start) => now < start + KEEP_OPEN,
        };
        // A device that was never there is looked for again only when the user does something.
        let may_retry = self.was_ever_open || self.is_cued_since_failure;
        match self.device {
            Device::Closed if is_wanted => DeviceStep::Open,
            Device::BackingOffUntil(end) if is_wanted && may_retry => {
                if now < end {
                    DeviceStep::WaitUntil(end)
                } else {
                    DeviceStep::Open
                }
            }
            Device::Closed | Device::BackingOffUntil(_) => DeviceStep::Wait,
            Device::SettlingUntil(_) | Device::Settled if !is_wanted => DeviceStep::Close,
            Device::SettlingUntil(_) | Device::Settled if self.is_check_due => {
                DeviceStep::CheckDefault
            }
            Device::SettlingUntil(end) => DeviceStep::WaitUntil(end),
            Device::Settled => match self.demand {
                Demand::PausedSince(start) => DeviceStep::WaitUntil(start + KEEP_OPEN),
                Demand::NotYetPlayed | Demand::Playing => DeviceStep::Wait,
            },
        }
    }

    fn settle(&mut self, now: Instant) {
        if let Device::SettlingUntil(end) = self.device
            && now >= end
        {
            self.device = Device::Settled;
            self.backoff = Duration::ZERO;
            self.losses = 0;
            self.is_failing = false;
        }
    }

    fn back_off(&mut self, now: Instant) {
        self.backoff = (2 * self.backoff).clamp(MIN_BACKOFF, MAX_BACKOFF);
        self.device = Device::BackingOffUntil(now + self.backoff);
        self.is_cued_since_failure = false;
    }
}
