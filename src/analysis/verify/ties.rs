//! Tells a breach from a tie: timers that were due in the same millisecond, and fired in another order.
//!
//! The rules fix the order within a tick, but a browser does not. If only the order of a tick's lines differs, the
//! game is followed on. If the order changed what happened, the engine cannot go that way, and the check ends there.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::analysis::sorting::sort_by_key;
use crate::game::board::Cell;
use crate::game::engine::{EVERYWHERE, Event, EventKind, Game, Observer, Outcome, Tick};
use crate::game::replay::{GameStart, Tracker};

/// A tick in which the engine and the trace have different events.
pub(super) struct Difference {
    pub t: Tick,
    pub expected: Vec<EventKind>,
    pub found: Vec<EventKind>,
    /// The engine's game before that tick.
    pub before: Game,
}

/// What an event is about. Of several that differ in a tick, the first in this order is the cause of the others.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Subject {
    Player,
    Npc(u16),
    Hit,
    End,
}

impl Subject {
    pub fn of(kind: &EventKind) -> Self {
        match *kind {
            EventKind::Move { .. } | EventKind::Bump { .. } => Self::Player,
            EventKind::Wander { npc, .. } | EventKind::Spot { npc } | EventKind::Chase { npc, .. } => {
                Self::Npc(npc)
            }
            EventKind::Hit { .. } => Self::Hit,
            EventKind::End { .. } => Self::End,
        }
    }
}

/// The events about one subject that only the engine has, and those that only the trace has.
#[derive(Default)]
pub(super) struct Unmatched<'a> {
    pub missing: Vec<&'a EventKind>,
    pub extra: Vec<&'a EventKind>,
}

impl Unmatched<'_> {
    pub fn any(&self, is: impl Fn(&EventKind) -> bool) -> bool {
        self.missing.iter().chain(&self.extra).any(|kind| is(kind))
    }
}

fn unmatched<'a>(expected: &'a [EventKind], found: &'a [EventKind]) -> BTreeMap<Subject, Unmatched<'a>> {
    let without = |events: &'a [EventKind], others: &'a [EventKind]| {
        let mut counts: HashMap<&EventKind, i64> = HashMap::new();
        others.iter().for_each(|kind| *counts.entry(kind).or_default() += 1);
        events.iter().filter(move |&kind| *counts.entry(kind).and_modify(|left| *left -= 1).or_insert(-1) < 0)
    };
    let mut all: BTreeMap<Subject, Unmatched> = BTreeMap::new();
    without(expected, found).for_each(|kind| all.entry(Subject::of(kind)).or_default().missing.push(kind));
    without(found, expected).for_each(|kind| all.entry(Subject::of(kind)).or_default().extra.push(kind));
    all
}

/// The ticks that have the engine's events in another order.
#[derive(Clone, Default)]
pub(super) struct Reorderings {
    pub first: Option<Tick>,
    /// The NPCs that such an order has sent on another route, which shows only in later ticks.
    diverted: BTreeSet<u16>,
}

impl Reorderings {
    /// Tells whether a tick's events differ only in their order.
    pub fn note(&mut self, t: Tick, expected: &[EventKind], found: &[EventKind]) -> bool {
        if !unmatched(expected, found).is_empty() {
            return false;
        }
        self.first.get_or_insert(t);
        // An NPC that spots the player before its move heads for the cell that it left.
        let spots = before_the_move(found).iter().filter(|kind| matches!(kind, EventKind::Spot { .. }));
        self.diverted.extend(spots.filter_map(EventKind::npc));
        // An NPC whose own turns change places heads off from another cell, or ends on one.
        let [expected, found] = [expected, found].map(|events| {
            let mut turns: Vec<_> = events.iter().filter(|kind| kind.npc().is_some()).collect();
            sort_by_key(&mut turns, |kind| kind.npc());
            turns
        });
        self.diverted
            .extend(expected.iter().zip(found).filter(|(a, b)| *a != b).filter_map(|(a, _)| a.npc()));
        true
    }
}

/// The events before the player's move. There are none if it does not move.
fn before_the_move(events: &[EventKind]) -> &[EventKind] {
    &events[..events.iter().position(|kind| matches!(kind, EventKind::Move { .. })).unwrap_or(0)]
}

fn ending(events: &[EventKind]) -> Option<Outcome> {
    if let [.., EventKind::End { outcome, .. }] = events { Some(*outcome) } else { None }
}

/// A differing tick, with all that is needed to ask whether another order of its timers could have given it.
pub(super) struct TickInQuestion<'a> {
    pub start: &'a GameStart,
    pub difference: &'a Difference,
    diverted: &'a BTreeSet<u16>,
    /// Where everybody stood before the tick, according to the trace.
    pub stood: &'a Tracker,
    /// For each NPC on the engine: its cell, and the ticks of its next thought and of its next turn of any kind.
    pub npcs: Vec<(Cell, Tick, Tick)>,
    /// The player's cell after its move.
    player: Cell,
}

impl<'a> TickInQuestion<'a> {
    pub fn new(
        start: &'a GameStart,
        difference: &'a Difference,
        earlier: &'a Reorderings,
        stood: &'a Tracker,
    ) -> Self {
        let mut game = difference.before.clone();
        let npcs = game
            .view(Some(EVERYWHERE))
            .npcs()
            .map(|npc| (npc.at(), npc.next_think(), npc.next_turn()))
            .collect();
        let moved_to = |kind: &EventKind| if let EventKind::Move { to } = *kind { Some(to) } else { None };
        let player = difference.found.iter().find_map(moved_to).unwrap_or(stood.player);
        Self { start, difference, diverted: &earlier.diverted, stood, npcs, player }
    }

    /// The first thing in the tick that no tie accounts for.
    pub fn breach(&self) -> Option<(Subject, Unmatched<'a>)> {
        let Difference { expected, found, .. } = self.difference;
        let all = unmatched(expected, found);
        let npc_differs = all.keys().any(|subject| matches!(subject, Subject::Npc(_)));
        let hit_differs = all.contains_key(&Subject::Hit);
        let is_hit_by_nobody = self.hit_and_contact() == (true, false);
        all.into_iter().find(|(subject, events)| match *subject {
            _ if is_hit_by_nobody => true,
            Subject::Player => true,
            Subject::Npc(npc) => !self.turn_is_tied(npc, events),
            Subject::Hit => !npc_differs && !self.hit_is_tied(events),
            Subject::End => !(hit_differs || (npc_differs && ending(expected) == ending(found))),
        })
    }

    fn turn_is_tied(&self, npc: u16, events: &Unmatched) -> bool {
        let Difference { t, expected, found, .. } = self.difference;
        let (at, _, next_turn) = self.npcs[usize::from(npc)];
        // The end of the game stops the timers that have not yet fired.
        let stopped_in_trace = events.extra.is_empty() && ending(found).is_some();
        let is_decided = matches!(ending(expected), Some(Outcome::Win | Outcome::Loss));
        let stopped_on_engine = events.missing.is_empty() && is_decided && next_turn == *t;
        if self.diverted.contains(&npc) || stopped_in_trace || stopped_on_engine {
            return true;
        }
        let is_step =
            |kind: &EventKind| matches!(*kind, EventKind::Chase { npc: chaser, .. } if chaser == npc);
        if events.any(is_step) || t % self.start.spawns[usize::from(npc)].period_ms != 0 {
            return false;
        }
        // Only its thought differs. That may have come before its own chase step, or before the player's move.
        let sees = |player: Cell| at.apart(player) <= self.start.rules.npc(npc).sight;
        let saw_the_old_cell = events.extra.contains(&&EventKind::Spot { npc }) == sees(self.stood.player);
        let came_first = events.extra.iter().all(|kind| before_the_move(found).contains(kind));
        expected.iter().any(is_step)
            || (sees(self.stood.player) != sees(self.player) && saw_the_old_cell && came_first)
    }

    fn hit_is_tied(&self, events: &Unmatched) -> bool {
        let Difference { t, expected, found, before } = self.difference;
        let is_misplaced = |&npc: &u16| self.npcs[usize::from(npc)].0 != self.stood.cell_of(Some(npc));
        let time_ran_out = *t == self.start.rules.time_limit_ms && ending(found) == Some(Outcome::Timeout);
        if *t < before.safe_until() {
            return false;
        }
        if self.diverted.iter().any(is_misplaced) || (time_ran_out && events.extra.is_empty()) {
            return true;
        }
        let npc_moves = self.moves_in_reach(expected).max(self.moves_in_reach(found));
        let player_moves = self.player != self.stood.player;
        let order_matters = npc_moves > 1
            || self.moves_in_reach(before_the_move(found)) > 0
            || (player_moves && npc_moves > 0 && ending(found).is_some())
            || (*t == before.safe_until() && (player_moves || npc_moves > 0));
        // In no order can the game go on with an NPC in contact that has done no harm.
        order_matters && (self.hit_and_contact() != (false, true) || ending(found) == Some(Outcome::Win))
    }

    /// How many of these events move an NPC into, within or out of contact, with the player before or after its move.
    fn moves_in_reach(&self, events: &[EventKind]) -> usize {
        let reach = self.start.rules.reach();
        let touches = |cell: Cell| cell.apart(self.player).min(cell.apart(self.stood.player)) <= reach;
        let mut now = self.stood.clone();
        let is_in_reach = |kind: &&EventKind| {
            let from = now.cell_of(kind.npc());
            now.event(&Event { t: self.difference.t, kind: (*kind).clone() });
            matches!(**kind, EventKind::Wander { to, .. } | EventKind::Chase { to, .. } if touches(from) || touches(to))
        };
        events.iter().filter(is_in_reach).count()
    }

    /// Whether the trace has a hit, and whether by its own lines an NPC is in contact then, or else after the tick.
    fn hit_and_contact(&self) -> (bool, bool) {
        let (Difference { t, found, .. }, mut now) = (self.difference, self.stood.clone());
        let hit = found.iter().position(|kind| Subject::of(kind) == Subject::Hit);
        found[..hit.unwrap_or(found.len())]
            .iter()
            .for_each(|kind| now.event(&Event { t: *t, kind: kind.clone() }));
        (hit.is_some(), !now.npcs_within(self.start.rules.reach()).is_empty())
    }
}
