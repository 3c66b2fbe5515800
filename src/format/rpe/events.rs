//! Lists of events to tracks.

use super::LineReader;
use super::notices::{BYTE, Demand, INT32, Notices, Record};
use super::raw::{Event, Events};
use crate::chart::{Caption, Curve, Easing, NewEvent, ReachBack, Track, TrackBuilder, TrackKind};
use crate::format::json::{Form, Number, Numbers, Text};
use crate::msg;
use crate::report::Rule;

/// What an event's `start` and `end` can be.
pub trait Value<Out> {
    fn read(&self, field: &'static str, font: Option<&Text>, notices: &mut Notices) -> Out;
}

impl Value<f64> for Number {
    #[inline]
    fn read(&self, field: &'static str, _: Option<&Text>, notices: &mut Notices) -> f64 {
        notices.decimal(field, *self, Demand::Required);
        self.or(0.0)
    }
}

impl Value<f32> for Number {
    #[inline]
    fn read(&self, field: &'static str, font: Option<&Text>, notices: &mut Notices) -> f32 {
        Value::<f64>::read(self, field, font, notices) as f32
    }
}

impl Value<[f32; 3]> for Numbers {
    fn read(&self, field: &'static str, _: Option<&Text>, notices: &mut Notices) -> [f32; 3] {
        let color = self.or([255.0; 3]);
        let is_bytes = self.form == Form::Plain
            && self.count == 3
            && color.iter().all(|c| (0.0..=255.0).contains(c));
        if notices.presence(field, self.form, Demand::Required) && !is_bytes {
            notices.report_once(
                Rule::PhiraRefuses,
                field,
                msg!("phira-needs-color", field = field),
            );
        }
        color
    }
}

impl Value<Caption> for Text {
    fn read(&self, field: &'static str, font: Option<&Text>, notices: &mut Notices) -> Caption {
        notices.presence(field, self.form, Demand::Required);
        Caption::new(&self.value, font.and_then(Text::name))
    }
}

impl LineReader<'_> {
    pub fn track<V: Value<Out>, Out: Clone + PartialEq>(
        &mut self,
        events: &Events<V>,
        kind: TrackKind,
        layer: u32,
        default: Out,
    ) -> Track<Out> {
        let mut track = TrackBuilder::with_capacity(events.items.len());
        for event in &events.items {
            let span = (self.seconds(event.start), self.seconds(event.end));
            let notices = &mut self.notices;
            notices.enter(
                Record::Event {
                    kind,
                    layer,
                    index: event.index,
                },
                Some(span),
                event.oddities,
            );
            notices.beat("startTime", event.start);
            notices.beat("endTime", event.end);
            let font = event.font.as_deref();
            let (from, to) = (
                event.from.read("start", font, notices),
                event.to.read("end", font, notices),
            );
            check_easing_spelling(event, notices);
            // Constant events often carry garbage for an easing, and it changes nothing.
            let easing = if from == to {
                Easing::LINEAR
            } else {
                easing(event, kind, notices)
            };
            let (start, end) = span;
            track.push(NewEvent {
                start,
                end,
                from,
                to,
                easing,
                origin: event.index,
            });
        }
        let always_reaches_back = matches!(kind, TrackKind::ScaleX | TrackKind::ScaleY)
            || (kind.is_layered() && layer == 0);
        let reach_back = if always_reaches_back {
            ReachBack::Always
        } else {
            ReachBack::IfStartedByZero
        };
        track.finish(layer, default, reach_back)
    }
}

#[inline]
fn check_easing_spelling<V>(event: &Event<V>, notices: &mut Notices) {
    notices.integer("easingType", event.easing, INT32, Demand::NotNull);
    notices.integer("bezier", event.bezier, BYTE, Demand::NotNull);
    notices.decimal("easingLeft", event.left, Demand::NotNull);
    notices.decimal("easingRight", event.right, Demand::NotNull);
    let points = &event.bezier_points;
    if notices.presence("bezierPoints", points.form, Demand::NotNull)
        && (points.count != 4 || points.form == Form::Odd)
    {
        notices.report_once(
            Rule::PhiraRefuses,
            "bezierPoints",
            msg!("phira-needs-four-points"),
        );
    }
}

#[inline]
fn easing<V>(event: &Event<V>, kind: TrackKind, notices: &mut Notices) -> Easing {
    if event.bezier.or(0.0) != 0.0 && kind != TrackKind::Speed {
        return Easing::bezier(event.bezier_points.values.map(f64::from));
    }
    let number = event.easing.or(1.0);
    let curve = Curve::numbered(number);
    if f64::from(curve.number()) != number {
        let message = msg!("bad-easing", value = number, used = curve.name());
        notices.report(Rule::BadValue, "easingType", message);
        if number > Curve::COUNT.into() && curve != Curve::LINEAR {
            notices.report(
                Rule::PhiraDiffers,
                "easingType",
                msg!("phira-high-easing", value = number),
            );
        }
    }
    let (left, right) = (event.left.or(0.0), event.right.or(1.0));
    if (left, right) != (0.0, 1.0) {
        for (field, bound) in [("easingLeft", left), ("easingRight", right)] {
            if !(0.0..=1.0).contains(&bound) {
                notices.report(
                    Rule::BadValue,
                    field,
                    msg!(
                        "bad-bound",
                        field = field,
                        value = bound,
                        used = bound.clamp(0.0, 1.0)
                    ),
                );
            }
        }
        if left >= right && curve != Curve::LINEAR {
            notices.report(
                Rule::PhiraDiffers,
                "easingLeft",
                msg!("phira-reversed-bounds"),
            );
        }
    }
    Easing::between(curve, left, right)
}
