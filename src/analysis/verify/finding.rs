//! The verdict on one game.

use super::follow::{follow, split_before};
use super::layout::check_layout;
use super::npcs::value_of;
use super::rule::{Rule, SCORE, broken_rule};
use super::suspects::Suspect;
use super::ties::{Difference, Subject, TickInQuestion, Unmatched};
use crate::analysis::regression::InWords;
use crate::game::board::Cell;
use crate::game::engine::{EVERYWHERE, Event, EventKind, Observer, Tick};
use crate::game::replay::{GameStart, Tracker};
use crate::game::rules::NpcKind;
use crate::text::counted;

/// Whether a game keeps the rules.
#[derive(Clone, Debug)]
pub enum Finding {
    /// It is the engine's game, event for event.
    Sound,
    /// It differs only because timers that were due in the same millisecond fired in another order.
    Tie {
        /// The first tick at which they did.
        tick: Tick,
        /// The tick at which such an order changed the game, if one did. Nothing after it could be checked.
        checked_until: Option<Tick>,
    },
    /// It breaks a rule.
    Breach(Box<Breach>),
}

/// A game's first breach of the rules.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Breach {
    /// The rule.
    pub rule: Rule,
    /// When. It is 0 for the set-up.
    pub tick: Tick,
    /// The line of the file that breaks it, or before which one is missing.
    pub line: usize,
    /// What the rules give.
    pub expected: String,
    /// What the trace has.
    pub found: String,
    /// The lines of a picture of the board before that tick. Only a file's first breaches have one.
    pub board: Vec<String>,
    /// Each setting with whose change alone the game keeps the rules. Only a file's first breaches are tried.
    pub suspects: Vec<Suspect>,
    /// Whether the game's times waver as those of real timers do.
    pub has_real_timers: bool,
    /// The index of the event at [`line`](Self::line), unless that is the `start`.
    pub(super) event: Option<usize>,
    /// The NPC that it is about.
    pub(super) npc: Option<u16>,
    /// The kind that it is about.
    pub(super) kind: Option<NpcKind>,
}

impl Breach {
    pub(super) fn new(rule: Rule, tick: Tick, expected: String, found: String) -> Self {
        let (line, board, suspects, has_real_timers, event, npc, kind) = Default::default();
        Self { rule, tick, line, expected, found, board, suspects, has_real_timers, event, npc, kind }
    }
}

/// Judges a whole game, whose last event is its end.
pub(super) fn judge(start: &GameStart, events: &[Event]) -> Finding {
    if let Err(breach) = check_layout(start) {
        return Finding::Breach(breach);
    }
    let (difference, reorderings) = follow(start, events);
    if let Some(difference) = &difference {
        let stood = standing_before(start, events, difference.t);
        let tick = TickInQuestion::new(start, difference, &reorderings, &stood);
        if let Some((subject, unmatched)) = tick.breach() {
            let rule = broken_rule(start, &tick, subject, &unmatched);
            return Finding::Breach(Box::new(describe(rule, &tick, subject, &unmatched, events)));
        }
    }
    let checked_until = difference.map(|difference| difference.t);
    match (miscounted_end(start, events), reorderings.first.or(checked_until)) {
        (Some(breach), _) => Finding::Breach(Box::new(breach)),
        (None, Some(tick)) => Finding::Tie { tick, checked_until },
        (None, None) => Finding::Sound,
    }
}

pub(super) fn standing_before(start: &GameStart, events: &[Event], t: Tick) -> Tracker {
    let mut stood = start.tracker();
    split_before(events, t).0.iter().for_each(|event| stood.event(event));
    stood
}

/// Holds the end to the trace's own events, for the games whose end the engine does not reach.
fn miscounted_end(start: &GameStart, events: &[Event]) -> Option<Breach> {
    let &Event { t, kind: ref end @ EventKind::End { outcome, .. } } = events.last()? else { return None };
    let (mut steps, mut hearts, mut chases) = (0, start.rules.hearts, 0);
    for event in events {
        match event.kind {
            EventKind::Move { .. } => steps += 1,
            EventKind::Spot { .. } => chases += 1,
            EventKind::Hit { hearts: left, .. } => hearts = left,
            _ => {}
        }
    }
    let counted = EventKind::End { outcome, steps, hearts, chases };
    let event = Some(events.len() - 1);
    (counted != *end)
        .then(|| Breach { event, ..Breach::new(SCORE, t, in_words(t, &counted), in_words(t, end)) })
}

fn describe(
    rule: Rule,
    tick: &TickInQuestion,
    subject: Subject,
    unmatched: &Unmatched,
    events: &[Event],
) -> Breach {
    let t = tick.difference.t;
    let (earlier, later) = split_before(events, t);
    let npc = if let Subject::Npc(npc) = subject { Some(npc) } else { None };
    let is_about_it = |event: &&Event| Subject::of(&event.kind) == subject;
    let at: Cell = tick.stood.cell_of(npc);
    let expected = match (unmatched.missing.first(), subject) {
        // The direction of a wander is only the last that was tried.
        (Some(&&EventKind::Wander { npc, to }), _) => patrol_step(tick, npc, to)
            .unwrap_or_else(|| format!("{t} ms: NPC {npc} wanders to a cell next to {at}")),
        (Some(kind), _) => in_words(t, kind),
        (None, Subject::Player) => format!("no such action of the player from {at}"),
        (None, Subject::Npc(npc)) => format!("no such turn of NPC {npc} from {at}"),
        (None, Subject::Hit) => "no hit".to_owned(),
        (None, Subject::End) => "the game goes on".to_owned(),
    };
    let beside = |words: &str, event: Option<&Event>| {
        event.map(|event| format!("; {words} {}", in_words(event.t, &event.kind))).unwrap_or_default()
    };
    let (expected, found) = match (unmatched.missing.is_empty(), unmatched.extra.first()) {
        (true, Some(kind)) => {
            (expected + &beside("the last was at", earlier.iter().rfind(is_about_it)), in_words(t, kind))
        }
        (false, Some(kind)) => (expected, in_words(t, kind)),
        (_, None) => {
            let next = later.iter().filter(|event| event.t > t).find(is_about_it);
            (expected, "no such line".to_owned() + &beside("the next is at", next))
        }
    };
    let place = unmatched.extra.first().and_then(|&kind| later.iter().position(|event| event.kind == *kind));
    let own = npc.map(|npc| tick.start.rules.npc(npc));
    let kind = own.and_then(|own| own.kind);
    let about_it = own.zip(kind).map_or(String::new(), |(own, kind)| {
        let value = rule.own_value().map(|key| format!(", with {} = {}", key.name(), value_of(own, key)));
        format!("; it is of the kind {kind}{}", value.unwrap_or_default())
    });
    let event = Some(earlier.len() + place.unwrap_or(0));
    Breach { event, npc, kind, ..Breach::new(rule, t, expected + &about_it, found) }
}

/// A step that the engine takes in this tick, with the waypoint that it heads for, if the NPC is on patrol.
fn patrol_step(tick: &TickInQuestion, npc: u16, to: Cell) -> Option<String> {
    let Difference { t, expected, before, .. } = tick.difference;
    let waypoints = tick.start.rules.npc(npc).patrol.as_ref()?.waypoints();
    let earlier = before.clone().view(Some(EVERYWHERE)).npcs().nth(npc.into())?.waypoint()?;
    let chased_to = expected.iter().rev().find_map(|kind| match *kind {
        EventKind::Chase { npc: chaser, to } if chaser == npc => Some(to),
        _ => None,
    });
    let from = chased_to.unwrap_or(tick.npcs[usize::from(npc)].0);
    let index = (earlier + usize::from(from == waypoints[earlier])) % waypoints.len();
    let (place, count, waypoint) = (index + 1, waypoints.len(), waypoints[index]);
    Some(format!(
        "{t} ms: NPC {npc} steps from {from} to {to}, toward {waypoint}, waypoint {place} of {count}"
    ))
}

fn in_words(t: Tick, kind: &EventKind) -> String {
    let details = match *kind {
        EventKind::Hit { ref npcs, .. } if (1..=8).contains(&npcs.len()) => format!(" (NPCs {npcs:?})"),
        EventKind::End { steps, hearts, chases, .. } => {
            format!(
                " with {}, {} and {}",
                counted(steps, "step"),
                counted(hearts.into(), "heart"),
                counted(chases, "chase")
            )
        }
        _ => String::new(),
    };
    format!("{}{details}", InWords(&Event { t, kind: kind.clone() }))
}
