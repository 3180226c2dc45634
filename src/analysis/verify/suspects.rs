//! Looks for the one changed setting under which a game would keep the rules.

use std::fmt;
use std::sync::Arc;

use super::finding::{Breach, Finding, judge};
use super::npcs::value_of;
use crate::error::Result;
use crate::game::board::Level;
use crate::game::engine::{Event, EventKind, Observer, Tick};
use crate::game::replay::GameStart;
use crate::game::rules::{Domain, Key, KindKey, NpcKind, NpcRules, Rules, Settings, Value};
use crate::text::grouped;

/// A setting that seems to have another value than the trace says. It displays as a sentence that says so.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suspect {
    /// The setting.
    pub key: Key,
    /// Its value in the trace's first line. For a kind, that is the value of the NPC that breaks the rule.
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

/// Each setting whose change alone mends a game that has this breach. Of the kinds, only its own is tried.
pub(super) fn suspects(start: &GameStart, events: &[Event], breach: &Breach) -> Vec<Suspect> {
    let trial = Trial::new(start, events, breach.tick);
    let suspect = |key: Key| {
        // The game is played by the NPC's own values, whatever the settings say.
        let own = match (key, breach.npc) {
            (Key::OfKind(_, key @ (KindKey::ChaseMs | KindKey::Sight | KindKey::Leash)), npc) => {
                Some(value_of(start.rules.npc(npc?), key))
            }
            _ => None,
        };
        let stated = own.or_else(|| start.rules.settings().get(key).cloned())?;
        let explains = |value: &Value| *value != stated && trial.explains(key, &stated, value);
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
    let of_kind = breach.kind.into_iter().flat_map(NpcKind::keys).filter(|&key| words(key).is_some());
    TRIED.iter().map(|&(key, ..)| key).chain(of_kind).filter_map(suspect).collect()
}

/// The words for a setting's value and its unit, if it is one that is tried.
fn words(key: Key) -> Option<(&'static str, &'static str)> {
    TRIED.iter().find(|(tried, ..)| *tried == key.ordinary()).map(|&(_, seems, unit)| (seems, unit))
}

/// A game with a breach at tick `t`, to be judged under other settings.
struct Trial<'a> {
    start: &'a GameStart,
    events: &'a [Event],
    t: Tick,
    /// Its settings and level without the kinds, whose patrols need not be worked out again for each try.
    settings: Settings,
    level: Option<Arc<Level>>,
}

impl<'a> Trial<'a> {
    fn new(start: &'a GameStart, events: &'a [Event], t: Tick) -> Self {
        let bare = |level: &Arc<Level>| Arc::new(Level::new((*start.board).clone(), level.spawns().to_vec()));
        let mut settings = start.rules.settings().clone();
        settings.kinds().into_iter().flat_map(NpcKind::keys).for_each(|key| settings.remove(key));
        Self { start, events, t, settings, level: start.rules.level().map(bare) }
    }

    fn explains(&self, key: Key, stated: &Value, value: &Value) -> bool {
        self.rules_with(key, stated, value).is_ok_and(|rules| {
            match judge(&GameStart { rules: Arc::new(rules), ..self.start.clone() }, self.events) {
                Finding::Sound => true,
                Finding::Tie { checked_until, .. } => checked_until.is_none_or(|until| until > self.t),
                Finding::Breach(_) => false,
            }
        })
    }

    /// A kind's key changes for those of its NPCs that have the `stated` value, and not for any with their own.
    fn rules_with(&self, key: Key, stated: &Value, value: &Value) -> Result<Rules> {
        let (traced, mut change) = (&self.start.rules, Settings::default());
        change.set(key, &value.to_string(), None)?;
        let ordinary = if key.kind().is_some() { self.settings.clone() } else { self.settings.with(&change) };
        let rules = Rules::new(&ordinary, self.level.clone())?;
        if !traced.has_kinds() {
            return Ok(rules);
        }
        let npc = |npc: &NpcRules| match (npc.kind, key) {
            (None, _) => Ok(rules.ordinary_npc().clone()),
            (Some(own), Key::OfKind(kind, key)) if own == kind && value_of(npc, key) == *stated => {
                npc.clone().with(&change, None)
            }
            _ => Ok(npc.clone()),
        };
        let npcs = traced.npcs().map(npc).collect::<Result<Vec<_>>>()?;
        Ok(rules.with_npcs(npcs.into_iter(), &traced.settings().with(&change)))
    }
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
    let is_its_npc = |npc: u16| start.rules.npc(npc).kind == key.kind();
    let numbers: Vec<u64> = match (key.ordinary(), key.domain()) {
        (_, Domain::Choice(words)) => return words.iter().map(|word| Value::Word(word)).collect(),
        (_, Domain::Flag) => return vec![Value::Flag(false), Value::Flag(true)],
        (Key::Obstacles, _) => vec![start.rules.cell_count()],
        (Key::NpcCount, _) => {
            vec![(0..start.spawns.len() as u16).filter(|&npc| is_its_npc(npc)).count() as u64]
        }
        (Key::MoveMs, _) => vec![largest],
        (Key::StepMs, _) => vec![1],
        (Key::Leash, _) => (0..=LEASHES_TRIED).chain([largest]).collect(),
        (Key::TimeLimitMs, _) => Vec::from_iter(events.last().map(|end| end.t)),
        (Key::InvincibleMs, _) => {
            let gap = least_gap(ticks(|kind| matches!(kind, EventKind::Hit { .. })).collect());
            vec![gap.unwrap_or(largest).min(largest)]
        }
        (Key::Hearts, _) => first_hearts(events),
        (Key::ChaseMs, _) => first_chase_steps(events, is_its_npc),
        _ => vec![farthest_sighting(start, events, is_its_npc)],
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

/// The time to the first chase step of an NPC that `counts`, from its latest sightings.
fn first_chase_steps(events: &[Event], counts: impl Fn(u16) -> bool) -> Vec<u64> {
    let first =
        events.iter().position(|event| matches!(event.kind, EventKind::Chase { npc, .. } if counts(npc)));
    let Some((step, earlier)) = first.map(|first| (&events[first], &events[..first])) else {
        return Vec::from_iter(bounds(Key::ChaseMs).map(|(_, most)| most));
    };
    let is_its_spot =
        |event: &&Event| matches!(event.kind, EventKind::Spot { npc } if Some(npc) == step.kind.npc());
    earlier.iter().rev().filter(is_its_spot).take(8).map(|spot| step.t - spot.t).collect()
}

fn farthest_sighting(start: &GameStart, events: &[Event], counts: impl Fn(u16) -> bool) -> u64 {
    let (mut now, mut farthest) = (start.tracker(), 0);
    for event in events {
        now.event(event);
        if let EventKind::Spot { npc } = event.kind
            && counts(npc)
        {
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
        let (seems, unit) = words(*key).expect("a suspect has been tried");
        let shown = |value: &Value| value.as_number().map_or_else(|| value.to_string(), grouped);
        let (lowest, highest) = bounds(*key).unzip();
        let value = match (shown(least), shown(most)) {
            (least, most) if least == most => least + unit,
            (least, _) if most.as_number() == highest && key.ordinary() == Key::Leash => {
                format!("{least} or more, or none")
            }
            (least, _) if most.as_number() == highest => format!("{least}{unit} or more"),
            (_, most) if least.as_number() == lowest => format!("{most}{unit} or less"),
            (least, most) => format!("{least} to {most}{unit}"),
        };
        key.kind().map_or(Ok(()), |kind| write!(f, "for the kind {kind}, "))?;
        write!(f, "{seems} {value}, not {} ({key})", shown(stated))
    }
}
