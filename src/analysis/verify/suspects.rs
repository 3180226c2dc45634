//! Looks for the one changed setting under which a game would keep the rules.

use std::fmt;
use std::sync::Arc;

use super::finding::{Finding, judge};
use crate::game::engine::{Event, EventKind, Observer, Tick};
use crate::game::replay::GameStart;
use crate::game::rules::{Domain, Key, Rules, Value};
use crate::text::grouped;

/// A setting that seems to have another value than the trace says. It displays as a sentence that says so.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suspect {
    /// The setting.
    pub key: Key,
    /// Its value in the trace's first line.
    pub stated: Value,
    /// The least value that explains the game.
    pub least: Value,
    /// The greatest. For a setting that is no number, the two are the same.
    pub most: Value,
}

/// The settings that are tried, each with the words for its value and unit.
const TRIED: [(Key, &str, &str); 14] = [
    (Key::Obstacles, "the obstacle draws seem to be", ""),
    (Key::Hearts, "the player's hearts seem to be", ""),
    (Key::StepMs, "the time between actions seems to be", " ms"),
    (Key::InvincibleMs, "invincibility seems to last", " ms"),
    (Key::NpcCount, "the number of NPCs seems to be", ""),
    (Key::MoveMs, "the periods seem to be drawn from", " ms"),
    (Key::ChaseMs, "a chase step seems to take", " ms"),
    (Key::Sight, "the NPCs' sight seems to be", ""),
    (Key::Leash, "the leash seems to be", ""),
    (Key::ClearGoal, "keeping NPCs clear of the goal seems to be", ""),
    (Key::Chase, "chases seem to be", ""),
    (Key::Contact, "contact seems to be by", ""),
    (Key::Damage, "damage seems to be", ""),
    (Key::TimeLimitMs, "the time limit seems to be", " ms"),
];

/// Each setting whose change alone mends a game that has a breach at tick `t`.
pub(super) fn suspects(start: &GameStart, events: &[Event], t: Tick) -> Vec<Suspect> {
    let suspect = |key: Key| {
        let stated = start.rules.settings().get(key)?.clone();
        let explains = |value: &Value| *value != stated && explains(start, events, t, key, value);
        let guess = guesses(start, events, key).into_iter().find(explains)?;
        let (least, most) = match (guess.as_number(), bounds(key)) {
            (Some(guess), Some((least, most))) => {
                let edge =
                    |bound| Value::Number(farthest(guess, bound, |number| explains(&Value::Number(number))));
                (edge(least), edge(most))
            }
            _ => (guess.clone(), guess),
        };
        Some(Suspect { key, stated, least, most })
    };
    TRIED.iter().filter_map(|&(key, ..)| suspect(key)).collect()
}

fn explains(start: &GameStart, events: &[Event], t: Tick, key: Key, value: &Value) -> bool {
    let mut settings = start.rules.settings().clone();
    let changed = settings.set(key, &value.to_string(), None);
    changed.and_then(|()| Rules::new(&settings, start.rules.level().cloned())).is_ok_and(|rules| match judge(
        &GameStart { rules: Arc::new(rules), ..start.clone() },
        events,
    ) {
        Finding::Sound => true,
        Finding::Tie { checked_until, .. } => checked_until.is_none_or(|until| until > t),
        Finding::Breach(_) => false,
    })
}

fn bounds(key: Key) -> Option<(u64, u64)> {
    match key.domain() {
        Domain::Number(least, most) => Some((least, most)),
        Domain::NumberOrNone(most) => Some((0, most)),
        _ => None,
    }
}

/// The number nearest to `bound` that `holds`, by bisection from one that does.
fn farthest(mut good: u64, mut bound: u64, holds: impl Fn(u64) -> bool) -> u64 {
    if holds(bound) {
        return bound;
    }
    while good.abs_diff(bound) > 1 {
        let middle = good.midpoint(bound);
        *if holds(middle) { &mut good } else { &mut bound } = middle;
    }
    good
}

/// The values that the trace itself suggests. If any value explains the game, one of these does.
fn guesses(start: &GameStart, events: &[Event], key: Key) -> Vec<Value> {
    const LEASHES_TRIED: u64 = 32;
    let ticks =
        |is: fn(&EventKind) -> bool| events.iter().filter(move |event| is(&event.kind)).map(|event| event.t);
    let least_gap = |ticks: Vec<Tick>| ticks.windows(2).map(|pair| pair[1] - pair[0]).min();
    let largest = bounds(key).map_or(0, |(_, most)| most);
    let numbers: Vec<u64> = match (key, key.domain()) {
        (_, Domain::Choice(words)) => return words.iter().map(|word| Value::Word(word)).collect(),
        (_, Domain::Flag) => return vec![Value::Flag(false), Value::Flag(true)],
        (Key::Obstacles, _) => vec![start.rules.cell_count()],
        (Key::NpcCount, _) => vec![start.spawns.len() as u64],
        (Key::MoveMs, _) => vec![largest],
        (Key::StepMs, _) => vec![1],
        (Key::Leash, _) => (0..=LEASHES_TRIED).chain([largest]).collect(),
        (Key::TimeLimitMs, _) => Vec::from_iter(events.last().map(|end| end.t)),
        (Key::InvincibleMs, _) => {
            let gap = least_gap(ticks(|kind| matches!(kind, EventKind::Hit { .. })).collect());
            vec![gap.unwrap_or(largest).min(largest)]
        }
        (Key::Hearts, _) => first_hearts(events),
        (Key::ChaseMs, _) => first_chase_steps(events),
        _ => vec![farthest_sighting(start, events)],
    };
    numbers.into_iter().map(Value::Number).collect()
}

/// What the first hit left, and what it may have taken. Without a hit, the end tells.
fn first_hearts(events: &[Event]) -> Vec<u64> {
    let hearts = events.iter().find_map(|event| match event.kind {
        EventKind::Hit { hearts, .. } | EventKind::End { hearts, .. } => Some(u64::from(hearts)),
        _ => None,
    });
    hearts.into_iter().flat_map(|left| left..=left + 4).collect()
}

/// The time to the first chase step from that NPC's latest sightings.
fn first_chase_steps(events: &[Event]) -> Vec<u64> {
    let first = events.iter().position(|event| matches!(event.kind, EventKind::Chase { .. }));
    let Some((step, earlier)) = first.map(|first| (&events[first], &events[..first])) else {
        return Vec::from_iter(bounds(Key::ChaseMs).map(|(_, most)| most));
    };
    let is_its_spot =
        |event: &&Event| matches!(event.kind, EventKind::Spot { npc } if Some(npc) == step.kind.npc());
    earlier.iter().rev().filter(is_its_spot).take(8).map(|spot| step.t - spot.t).collect()
}

fn farthest_sighting(start: &GameStart, events: &[Event]) -> u64 {
    let (mut now, mut farthest) = (start.tracker(), 0);
    for event in events {
        now.event(event);
        if let EventKind::Spot { npc } = event.kind {
            farthest = now.cell_of(Some(npc)).apart(now.player).max(farthest);
        }
    }
    farthest.into()
}

impl Suspect {
    /// The values that explain both this game and another, if there are any.
    pub(super) fn narrowed_by(&self, other: &Self) -> Option<Self> {
        if (self.key, &self.stated) != (other.key, &other.stated) {
            return None;
        }
        let range = |suspect: &Self| suspect.least.as_number().zip(suspect.most.as_number());
        let Some((a, b)) = range(self).zip(range(other)) else {
            return (self == other).then(|| self.clone());
        };
        let (least, most) = (a.0.max(b.0), a.1.min(b.1));
        (least <= most).then(|| Self {
            least: Value::Number(least),
            most: Value::Number(most),
            ..self.clone()
        })
    }
}

impl fmt::Display for Suspect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { key, stated, least, most } = self;
        let (_, seems, unit) =
            TRIED.iter().find(|(tried, ..)| tried == key).expect("a suspect has been tried");
        let shown = |value: &Value| value.as_number().map_or_else(|| value.to_string(), grouped);
        let (lowest, highest) = bounds(*key).unzip();
        let value = match (shown(least), shown(most)) {
            (least, most) if least == most => least + unit,
            (least, _) if most.as_number() == highest && *key == Key::Leash => {
                format!("{least} or more, or none")
            }
            (least, _) if most.as_number() == highest => format!("{least}{unit} or more"),
            (_, most) if least.as_number() == lowest => format!("{most}{unit} or less"),
            (least, most) => format!("{least} to {most}{unit}"),
        };
        write!(f, "{seems} {value}, not {} ({key})", shown(stated))
    }
}
