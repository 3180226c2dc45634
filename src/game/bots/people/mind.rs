//! Where a person means to go. They know the board, and of the NPCs only the cells that a screen shows.

use fearless_simd::Simd;

use super::lookout::Lookout;
use super::steering::Threats;
use super::wrong_turns::WrongTurns;
use super::{Person, Turning, reputation};
use crate::game::board::{Cell, CostMap, Direction, Sides};
use crate::game::bots::eyes::Eyes;
use crate::game::bots::patience::Patience;
use crate::game::engine::{Tick, View};
use crate::game::rng::Stream;

/// One person's mind in one game. Its memory is reused for the next.
#[derive(Default)]
pub(super) struct Mind {
    person: Person,
    eyes: Eyes,
    /// How far their eyes must look while they run.
    view_radius: u16,
    /// Their route from every cell, as they last thought it out.
    map: CostMap,
    rethink: Rethink,
    /// The NPCs on the whole screen with their weights, when they last looked it over.
    overview: Vec<(Cell, u16)>,
    /// How often they have changed their mind. Each time they mind NPCs less, so that they settle on a way.
    changes_of_mind: u32,
    /// The fewest steps from the goal at which they have changed it, on a board that is larger than the screen.
    nearest_rethink: u32,
    decisions_since_rethink: u32,
    patience: Patience,
    /// For how many more decisions they mean to stand and watch.
    watching: u32,
    wrong_turns: WrongTurns,
    lookout: Lookout,
    /// Their cells at the latest three decisions, the newest first.
    trail: [Cell; 3],
}

/// The stages of thinking the route over.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Rethink {
    /// They have no route yet. They think it out in their first pause.
    #[default]
    First,
    /// They look the screen over at their next decision.
    Wanted,
    /// They have looked, and will have taken it in at this tick.
    ReadyAt(Tick),
    Done,
}

impl Mind {
    /// How often they keep their heading where another way is just as good. Measured.
    const KEEP_STRAIGHT_PERCENT: u32 = 85;
    /// They rethink a blocked route after this many decisions without progress, but not more often than this.
    const STUCK: u32 = 3;
    const DECISIONS_BETWEEN_RETHINKS: u32 = 8;
    /// How fast NPCs that hold them up wear their patience down: from full to none in 16 decisions.
    const ANNOYANCE: u32 = 4;
    /// Having backed away from an NPC, they stand and watch it for this many decisions.
    const WATCHING: u32 = 3;
    /// After so many changes of mind they take the shortest way.
    const MOST_CHANGES_OF_MIND: u32 = 8;

    /// Begins a game.
    pub fn begin(&mut self, view: &View, person: &Person) {
        self.person = *person;
        self.eyes.open(view, person.reaction_ms, reputation::too_near);
        self.lookout.begin(view);
        (self.patience, self.wrong_turns) = (Patience::default(), WrongTurns::new(person.glance_steps));
        (self.changes_of_mind, self.nearest_rethink) = (0, u32::MAX);
        (self.watching, self.trail) = (0, [view.player(); 3]);
        // What they notice now was seen from where they stood a reaction time ago.
        let steps_since = (person.reaction_ms / person.pace_ms.max(view.rules().step_ms) + 1).min(10) as u16;
        (self.view_radius, self.rethink) = (person.attention_cells + steps_since, Rethink::First);
    }

    /// Looks the whole screen over. A guard counts along its round, since it will not stay where it is.
    fn look_around(&mut self, view: &View) {
        self.overview.clear();
        for npc in view.npcs_within(CostMap::SCREEN) {
            let weight = reputation::weight(npc.rules());
            match self.lookout.round_of(&npc, view) {
                Some(round) => self.overview.extend(round.map(|cell| (cell, weight / round.len() as u16))),
                None => self.overview.push((npc.at(), weight)),
            }
        }
    }

    /// Takes the rethinking of the route a stage further. They also rethink when the screen must move.
    #[inline(always)]
    fn keep_route_current(&mut self, view: &View) {
        let was = self.rethink;
        if matches!(was, Rethink::First | Rethink::Wanted) {
            self.look_around(view);
            self.rethink = Rethink::ReadyAt(if was == Rethink::First {
                0
            } else {
                view.now() + self.person.reaction_ms
            });
        }
        let room = if was == Rethink::First { 0 } else { self.map.room_around(view.board(), view.player()) };
        match self.rethink {
            Rethink::ReadyAt(t) if t <= view.now() || room <= 2 => self.think_route_over(view),
            Rethink::Done if room <= 8 => self.rethink = Rethink::Wanted,
            _ => self.decisions_since_rethink += 1,
        }
    }

    fn think_route_over(&mut self, view: &View) {
        if !self.map.shows_all_of(view.board()) {
            let steps = view.board().steps_to_goal().get(view.player()).unwrap_or(u32::MAX);
            if steps < self.nearest_rethink {
                (self.changes_of_mind, self.nearest_rethink) = (0, steps);
            }
        }
        let changes_left = Self::MOST_CHANGES_OF_MIND.saturating_sub(self.changes_of_mind);
        let npc_price = self.person.caution_steps * changes_left / Self::MOST_CHANGES_OF_MIND;
        self.map.plan(view.board(), view.player(), &self.overview, npc_price);
        self.patience.forget_record();
        (self.rethink, self.decisions_since_rethink) = (Rethink::Done, 0);
        self.changes_of_mind += 1;
    }

    /// The step that they mean to take, or `None` to stand still. `heading` is their latest key.
    #[inline(always)]
    pub fn decide<S: Simd>(
        &mut self,
        simd: S,
        view: &View,
        heading: Option<Direction>,
        stream: &mut Stream,
    ) -> Option<Direction> {
        let (board, at) = (view.board(), view.player());
        let looks_around = matches!(self.rethink, Rethink::First | Rethink::Wanted);
        self.keep_route_current(view);
        self.trail = [at, self.trail[0], self.trail[1]];
        let mut threats = Threats::new(view.rules().reach() > 0);
        self.eyes.look(
            simd,
            view,
            if looks_around { CostMap::SCREEN } else { self.view_radius },
            #[inline(always)]
            |picture| {
                threats.notice(&picture, view, self.person.attention_cells, self.trail);
            },
        );

        let cost = self.map.search_to(at)?;
        // Only a cell that is new to them has untried sides, so no fork fools them twice.
        let untried = if self.patience.is_record(cost) { !at.toward(self.trail[1]) } else { Sides::NONE };
        let caution = self.patience.note_progress(cost, if threats.is_empty { 0 } else { Self::ANNOYANCE });
        if threats.is_hunted {
            self.wrong_turns.give_up();
            self.lookout.give_up();
        } else if let Some(way) = self.wrong_turns.step(board, &mut self.map, at, untried, stream) {
            return Some(way);
        }
        let meant = self.step_along_route(at, heading, stream);
        let is_invincible = view.now() + self.person.pace_ms < view.safe_until();
        if is_invincible {
            return Some(meant);
        }
        if !threats.is_hunted && self.lookout.waits(view, &self.map, meant, &self.person) {
            return None;
        }
        let course = threats.steer(&self.map, at, meant, heading, caution);
        let is_stuck = threats.is_hunted && caution + Self::STUCK * Self::ANNOYANCE <= Patience::FULL;
        let may_rethink = self.rethink == Rethink::Done
            && self.decisions_since_rethink >= Self::DECISIONS_BETWEEN_RETHINKS
            && self.changes_of_mind <= Self::MOST_CHANGES_OF_MIND;
        if (course.is_blocked || is_stuck) && may_rethink {
            self.rethink = Rethink::Wanted;
        }
        self.watching = match course.way {
            Some(way) if way == meant.opposite() && heading == Some(meant) => Self::WATCHING,
            _ if self.watching > 0 && !threats.is_near => {
                self.watching -= 1;
                return None;
            }
            Some(way) if way == meant => 0,
            _ => self.watching,
        };
        course.way
    }

    #[inline(always)]
    fn step_along_route(&self, at: Cell, heading: Option<Direction>, stream: &mut Stream) -> Direction {
        let ways = self.map.cheapest_ways(at);
        let others = heading.map_or(ways, |heading| ways & !Sides::from(heading));
        let draw = stream.below(100 * 12);
        match heading.filter(|&heading| ways.has(heading)) {
            Some(heading) if others == Sides::NONE || draw / 12 < Self::KEEP_STRAIGHT_PERCENT => heading,
            _ => others.pick(draw % 12),
        }
    }

    /// What kind of turn it is to go the way that was just decided on, after `heading`.
    #[inline(always)]
    pub fn turning(&self, view: &View, heading: Option<Direction>, meant: Direction) -> Turning {
        let at = view.player();
        match heading.filter(|&heading| heading != meant) {
            None => Turning::No,
            Some(ahead) if !self.map.sides(at).has(ahead) => Turning::AtAWall,
            Some(ahead) if self.map.cheapest_ways(at).has(ahead) => Turning::Plainly,
            Some(ahead) if self.map.cheapest_ways(at.beside(ahead)) == ahead.opposite().into() => {
                Turning::Plainly
            }
            Some(_) => Turning::Narrowly,
        }
    }
}
