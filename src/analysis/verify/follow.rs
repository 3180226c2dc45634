//! Plays a trace's keys and wanders on the engine, until the two tell different events.

use super::ties::{Difference, Reorderings};
use crate::game::board::{Cell, Direction};
use crate::game::engine::{Action, Detail, Event, EventKind, Game, Observer, Outcome, Tick};
use crate::game::replay::{GameStart, Tracker};

/// The further directions to try for an NPC whose wander the trace does not show.
const OTHER_DIRECTIONS: u8 = 3;

/// The first tick whose events differ by more than their order, and the ticks before it that differ only so.
pub(super) fn follow(start: &GameStart, events: &[Event]) -> (Option<Difference>, Reorderings) {
    let mut following = Following::new(start, events);
    (following.compare_until(Tick::MAX), following.reorderings)
}

/// A trace's game on the engine, followed as far as has been asked for.
#[derive(Clone)]
pub(crate) struct Following<'a> {
    follower: Follower<'a>,
    rest: &'a [Event],
    reorderings: Reorderings,
}

impl<'a> Following<'a> {
    /// The game must be one that [can be followed](super::can_follow).
    pub fn new(start: &'a GameStart, events: &'a [Event]) -> Self {
        Self { follower: Follower::new(start), rest: events, reorderings: Reorderings::default() }
    }

    /// The engine's game. All before its [`now`](Game::now) has happened.
    pub fn game(&mut self) -> &mut Game {
        &mut self.follower.game
    }

    /// Plays the ticks before `t`, and tells whether they were the trace's. If not, it must not be asked again.
    pub fn reaches(&mut self, t: Tick) -> bool {
        self.compare_until(t).is_none()
    }

    fn compare_until(&mut self, limit: Tick) -> Option<Difference> {
        let Self { follower, rest, reorderings } = self;
        while !rest.is_empty() && follower.game.now() < limit {
            let end = limit.min(follower.game.now() + follower.stretch_ms);
            let found;
            (found, *rest) = split_before(rest, end);
            follower.take_choices(found);
            follower.play_until(end);
            if let Some((t, expected, found)) = first_difference(&follower.told, found, reorderings) {
                follower.play_again_until(t);
                return Some(Difference { t, expected, found, before: follower.game.clone() });
            }
        }
        None
    }
}

/// The work of following a game of this length, in NPCs' turns. A game without any still costs some.
pub(super) fn work(start: &GameStart, events: &[Event]) -> u64 {
    let ticks = events.last().map_or(0, |last| last.t.min(start.rules.time_limit_ms));
    (ticks / stretch_ms(start) + 1) * (start.spawns.len() as u64 + 16)
}

/// The game is followed in stretches so short that no NPC thinks twice in one. So one draw for each will do.
fn stretch_ms(start: &GameStart) -> Tick {
    start.spawns.iter().map(|spawn| spawn.period_ms.max(1)).fold(Game::LONGEST_PUT_OFF, Tick::min)
}

pub(super) fn split_before(events: &[Event], t: Tick) -> (&[Event], &[Event]) {
    events.split_at(events.partition_point(|event| event.t < t))
}

pub(crate) fn way_between(from: Cell, to: Cell) -> Option<Direction> {
    from.toward(to).first().filter(|_| from.manhattan(to) == 1)
}

#[derive(Clone)]
struct Follower<'a> {
    start: &'a GameStart,
    stretch_ms: Tick,
    game: Game,
    /// The game as it was before the present stretch.
    saved: Game,
    /// Where everybody stands according to the trace.
    trace: Tracker,
    last_action: Tick,
    /// The player's actions in the present stretch.
    actions: Vec<(Tick, Direction)>,
    /// Each NPC's draw for the present stretch, and how many others are left to try.
    draws: Vec<(Direction, u8)>,
    /// The engine's events in the present stretch.
    told: Vec<Event>,
}

impl<'a> Follower<'a> {
    fn new(start: &'a GameStart) -> Self {
        let npcs: Vec<_> = start.spawns.iter().map(|spawn| (spawn.at, spawn.period_ms)).collect();
        let mut game = Game::from_layout(start.rules.clone(), start.board.clone(), &npcs);
        game.observe(Detail::Everything);
        let (saved, trace, draws) = (game.clone(), start.tracker(), vec![(Direction::Up, 0); npcs.len()]);
        let (last_action, actions, told) = Default::default();
        Self { start, stretch_ms: stretch_ms(start), game, saved, trace, last_action, actions, draws, told }
    }

    /// Takes what is up to the player and to chance from the trace. What cannot be played is left out, and so
    /// shows as a difference.
    fn take_choices(&mut self, found: &[Event]) {
        self.actions.clear();
        self.draws.iter_mut().for_each(|(_, tries)| *tries = OTHER_DIRECTIONS);
        for event in found {
            let from = self.trace.cell_of(event.kind.npc());
            let key = match event.kind {
                EventKind::Move { to } => way_between(from, to),
                EventKind::Bump { direction } => Some(direction),
                EventKind::Wander { npc, to } => {
                    let is_on_time = event.t % self.start.spawns[usize::from(npc)].period_ms == 0;
                    if let Some(way) = way_between(from, to).filter(|_| is_on_time) {
                        self.draws[usize::from(npc)] = (way, 0);
                    }
                    None
                }
                _ => None,
            };
            if let Some(way) = key.filter(|_| event.t - self.last_action >= self.start.rules.step_ms) {
                self.actions.push((event.t, way));
                self.last_action = event.t;
            }
            self.trace.event(event);
        }
    }

    /// A trace has no line for an NPC that stays. So the engine is given one direction after another for it, until
    /// one keeps it in place. If none does, the NPC had to wander, and that is left to show as a difference.
    fn play_until(&mut self, end: Tick) {
        self.saved.clone_from(&self.game);
        self.play(end);
        while self.redraw_wanderers() {
            self.play_again_until(end);
        }
    }

    /// Tells whether any NPC that should have stayed has a direction left to try.
    fn redraw_wanderers(&mut self) -> bool {
        let mut has_redrawn = false;
        for event in &self.told {
            if let EventKind::Wander { npc, .. } = event.kind
                && let (way, tries @ 1..) = &mut self.draws[usize::from(npc)]
            {
                (*way, *tries, has_redrawn) = (way.turned(1), *tries - 1, true);
            }
        }
        has_redrawn
    }

    fn play_again_until(&mut self, end: Tick) {
        self.game.clone_from(&self.saved);
        self.play(end);
    }

    fn play(&mut self, end: Tick) {
        let Self { game, told, .. } = self;
        told.clear();
        (0..).zip(&self.draws).for_each(|(npc, &(way, _))| game.dictate_wander(npc, way));
        let actions = self.actions.iter().filter(|&&(t, _)| t < end).map(|&(t, way)| (t, Some(way)));
        for (t, way) in actions.chain([(end, None)]) {
            if t > game.now() {
                game.put_off(t - game.now());
                told.extend_from_slice(game.events());
            }
            game.act_now(Action::from(way));
            told.extend_from_slice(game.events());
        }
    }
}

/// Compares a stretch tick by tick. Gives the tick that differs, with the engine's events and the trace's.
fn first_difference(
    mut expected: &[Event],
    mut found: &[Event],
    reorderings: &mut Reorderings,
) -> Option<(Tick, Vec<EventKind>, Vec<EventKind>)> {
    while expected != found {
        let t = expected.iter().take(1).chain(found.first()).map(|event| event.t).min()?;
        let take_tick = |events: &mut &[Event]| {
            let tick = events.iter().take_while(|event| event.t == t).map(|event| event.kind.clone());
            let tick: Vec<EventKind> = tick.collect();
            *events = &events[tick.len()..];
            tick
        };
        let (mut wanted, given) = (take_tick(&mut expected), take_tick(&mut found));
        leave_out_what_the_trace_may(&mut wanted, &given);
        if is_left_midway(&wanted, &given) {
            return None;
        }
        if wanted != given && !reorderings.note(t, &wanted, &given) {
            return Some((t, wanted, given));
        }
    }
    None
}

/// A trace need not name the NPCs of a hit.
fn leave_out_what_the_trace_may(expected: &mut [EventKind], found: &[EventKind]) {
    if found.iter().any(|kind| matches!(kind, EventKind::Hit { npcs, .. } if npcs.is_empty())) {
        for kind in expected {
            if let EventKind::Hit { npcs, .. } = kind {
                *npcs = Box::default();
            }
        }
    }
}

/// A person may leave, and a bot fail, at any point of a tick, unless the game has just been won or lost.
fn is_left_midway(expected: &[EventKind], found: &[EventKind]) -> bool {
    let [done @ .., EventKind::End { outcome: Outcome::Abandoned | Outcome::Error, .. }] = found else {
        return false;
    };
    expected
        .strip_prefix(done)
        .is_some_and(|rest| !matches!(rest, [EventKind::End { outcome: Outcome::Win | Outcome::Loss, .. }]))
}
