//! The rules by name, and which of them a difference breaks. This only words a breach: the engine has found it.

use super::follow::way_between;
use super::ties::{Difference, Subject, TickInQuestion, Unmatched};
use crate::game::engine::{EventKind, Outcome};
use crate::game::replay::GameStart;
use crate::game::rules::KindKey;

/// A rule that a trace can break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Rule {
    /// A word or two, such as `invincibility`.
    pub name: &'static str,
    /// What it says, in a sentence without its full stop.
    pub says: &'static str,
}

impl Rule {
    /// The value of its own by which an NPC keeps this rule.
    pub(super) fn own_value(self) -> Option<KindKey> {
        match self {
            SIGHT => Some(KindKey::Sight),
            WANDERING => Some(KindKey::Leash),
            CHASE_STEPS => Some(KindKey::ChaseMs),
            _ => None,
        }
    }
}

const fn rule(name: &'static str, says: &'static str) -> Rule {
    Rule { name, says }
}

pub(super) const SCENARIO: Rule = rule("scenario", "A game has the settings and the level of its difficulty");
pub(super) const BOARD: Rule = rule("board", "The board is one that its settings can make");
pub(super) const SPAWNS: Rule =
    rule("spawns", "npc.count NPCs start on cells of their own, away from the start");
pub(super) const PERIODS: Rule =
    rule("periods", "An NPC's period comes from npc.periods, or else from npc.move_ms; a kind has its own");
pub(super) const KINDS: Rule = rule(
    "kinds",
    "The kinds follow the ordinary NPCs by name, each with the count, cells and values of its settings",
);
pub(super) const SCORE: Rule = rule("score", "The end gives the game's steps, hearts and sightings");
const PACE: Rule = rule("pace", "player.step_ms must pass after the start, and between two actions");
const WALLS: Rule =
    rule("walls", "The player steps through an open side to the next cell, and bumps into a closed one");
const THINKING: Rule =
    rule("thinking", "An NPC spots or wanders once on each multiple of its period, and never between");
const COMMITMENT: Rule =
    rule("commitment", "Under rules.chase = committed, an NPC does not think while it chases");
const SIGHT: Rule =
    rule("sight", "A thinking NPC spots the player if they are at most its sight apart, and only then");
const WANDERING: Rule = rule(
    "wandering",
    "A thinking NPC draws a side, and goes to the next cell unless that is closed or beyond its leash from its home",
);
const PATROL: Rule = rule(
    "patrols",
    "In place of a wander, an NPC on patrol takes the route's first step to its waypoint. It has no leash, and only standing on the waypoint makes it head for the next",
);
const CHASE_STEPS: Rule = rule(
    "chase steps",
    "A chase takes a step every chase_ms of its NPC, from the sighting to its route's end",
);
const ROUTE: Rule = rule("route", "A chase keeps to the A* route to where the player was spotted");
const CONTACT: Rule = rule("contact", "The player is hit as soon as NPCs are in contact, and by those only");
const INVINCIBILITY: Rule =
    rule("invincibility", "After a hit the player is safe for exactly player.invincible_ms");
const DAMAGE: Rule =
    rule("damage", "A hit takes one heart or, under rules.damage = per-npc, one for each NPC in contact");
const TIME_LIMIT: Rule = rule("time limit", "A game ends as a timeout on the tick rules.time_limit_ms");
const ENDING: Rule = rule("ending", "A game is won at once on a goal, and lost at once with the last heart");

pub(super) fn broken_rule(
    start: &GameStart,
    tick: &TickInQuestion,
    subject: Subject,
    events: &Unmatched,
) -> Rule {
    let Difference { t, before, .. } = tick.difference;
    let (missing, extra) = (events.missing.first().copied(), events.extra.first().copied());
    match (subject, missing, extra) {
        (Subject::Player, None, Some(&EventKind::Move { to }))
            if way_between(tick.stood.player, to).is_none() =>
        {
            WALLS
        }
        (Subject::Player, None, _) => PACE,
        (Subject::Player, Some(_), _) => WALLS,
        (Subject::Npc(_), Some(EventKind::Chase { .. }), Some(EventKind::Chase { .. })) => ROUTE,
        (Subject::Npc(_), ..) if events.any(|kind| matches!(kind, EventKind::Chase { .. })) => CHASE_STEPS,
        (Subject::Npc(npc), ..) if t % start.spawns[usize::from(npc)].period_ms != 0 => THINKING,
        (Subject::Npc(npc), None, _) if tick.npcs[usize::from(npc)].1 > *t => COMMITMENT,
        (Subject::Npc(_), ..) if events.any(|kind| matches!(kind, EventKind::Spot { .. })) => SIGHT,
        (Subject::Npc(npc), ..) if start.rules.npc(npc).patrol.is_some() => PATROL,
        (Subject::Npc(_), ..) => WANDERING,
        (_, Some(EventKind::Hit { hearts, .. }), Some(EventKind::Hit { hearts: left, .. }))
            if hearts != left =>
        {
            DAMAGE
        }
        (Subject::Hit, None, _) if *t < before.safe_until() => INVINCIBILITY,
        (Subject::Hit, _, None) if *t == before.safe_until() => INVINCIBILITY,
        (Subject::Hit, ..) => CONTACT,
        (_, Some(EventKind::End { outcome, .. }), Some(EventKind::End { outcome: told, .. }))
            if outcome == told =>
        {
            SCORE
        }
        _ if events.any(|kind| matches!(kind, EventKind::End { outcome: Outcome::Timeout, .. })) => {
            TIME_LIMIT
        }
        (Subject::End, ..) => ENDING,
    }
}
