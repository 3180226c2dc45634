//! One NPC by itself: its spawning, and the few things that are not done in vector lanes.

use super::chases::{Chase, Chases, Queue, Rest};
use super::squad::{LaneTick, MORE_CHASES, MORE_STEPS, NEVER, PATROL_AFTER, Squad, Surroundings};
use crate::game::board::{Board, Cell, Leg, Patrol, Stretch};
use crate::game::rng::{Bookmark, Stream};
use crate::game::rules::{ChaseRule, Rules};

/// What an NPC keeps outside its lane.
#[derive(Clone, Copy)]
pub(super) struct Backlog {
    pub stream: Bookmark,
    /// What follows the leg of the chase in its lane.
    pub rest: Rest,
    pub queue: Queue,
    /// Its index in the rules. In a game that was imagined from a view, its place is another.
    pub number: u16,
    /// On patrol: the waypoint that it headed for when its lane was filled, and the [`Stretch::turns`] after that.
    waypoint: u16,
    turns: u32,
}

impl Backlog {
    #[inline(always)]
    pub fn new(number: usize, stream: Stream) -> Self {
        Self {
            stream: stream.into(),
            rest: Rest::default(),
            queue: None,
            number: number as u16,
            waypoint: 0,
            turns: 0,
        }
    }

    /// The index of the waypoint that it heads for, with its lane as it is.
    #[inline]
    pub fn waypoint(&self, patrol: &Patrol, squad: &Squad, lane: usize) -> usize {
        let steps_left =
            (u64::from(squad.draws[1][lane]) << 32 | u64::from(squad.draws[0][lane])).ilog2() / 2;
        let turns_taken = (self.turns << 1 << steps_left).count_ones();
        (usize::from(self.waypoint) + turns_taken as usize) % patrol.waypoints().len()
    }
}

/// An NPC's lane and its backlog.
pub(super) struct Npc<'a> {
    pub squad: &'a mut Squad,
    pub lane: usize,
    pub backlog: &'a mut Backlog,
}

impl Npc<'_> {
    /// Fills an empty lane. The period is drawn even when it is fixed, so that fixing it changes no wander draw.
    #[inline(always)]
    pub fn spawn(&mut self, at: Cell, move_ms: u64, fixed_period: Option<u64>) {
        // The two halves of a word are the rules' u1 and u2, in units of 2^-32.
        let word = self.backlog.stream.word();
        let drawn = ((((word >> 32) + (word & 0xffff_ffff)) * move_ms) >> 32) + Rules::BASE_PERIOD;
        let (squad, lane, period) = (&mut *self.squad, self.lane, fixed_period.unwrap_or(drawn) as u32);
        (squad.at[lane], squad.home[lane]) = (at.bits(), at.bits());
        (squad.period[lane], squad.next_think[lane]) = (period, period);
        self.draw_wanders();
    }

    /// Refills the lane with 31 wander draws.
    #[inline(always)]
    pub fn draw_wanders(&mut self) {
        let draws = self.backlog.stream.word() >> 2;
        self.hold(draws);
    }

    /// Refills the lane with the next 31 steps of its patrol, from where it stands.
    pub fn plan_patrol(&mut self, patrol: &Patrol, board: &Board, chases: &mut Chases) {
        let waypoint = self.backlog.waypoint(patrol, self.squad, self.lane);
        let at = Cell::from_bits(self.squad.at[self.lane]);
        let Stretch { ways, turns } = patrol.stretch(board, at, waypoint, chases.spare_steps());
        (self.backlog.waypoint, self.backlog.turns) = (waypoint as u16, turns);
        self.hold(ways & (u64::MAX >> 2));
    }

    #[inline(always)]
    fn hold(&mut self, ways: u64) {
        let draws = ways | 1 << 62;
        (self.squad.draws[0][self.lane], self.squad.draws[1][self.lane]) =
            (draws as u32, (draws >> 32) as u32);
    }

    /// Starts a chase to the player, whom it has spotted at tick `t`.
    #[inline(always)]
    pub fn start_chase(&mut self, t: LaneTick, chases: &mut Chases, around: Surroundings) {
        let from = Cell::from_bits(self.squad.at[self.lane]);
        let chase = chases.plan(around.board, from, around.player, t + self.squad.chase_ms[self.lane]);
        if chase.leg == Leg::EMPTY {
            return;
        }
        if self.squad.next_step[self.lane] == NEVER {
            self.put_in_lane(chase, around.rules);
        } else {
            chases.push_back(&mut self.backlog.queue, chase);
            self.squad.backlog[self.lane] |= MORE_CHASES;
        }
    }

    /// Fetches what comes after the chase step at tick `t`: the next leg, another chase's turn, or its patrol.
    pub fn continue_chases(&mut self, t: LaneTick, chases: &mut Chases, around: Surroundings) {
        let next_step = t + self.squad.chase_ms[self.lane];
        let mut stepped = Chase { next_step, ..chase_in_lane(self.squad, self.lane, self.backlog) };
        if stepped.leg == Leg::EMPTY {
            chases.next_leg(&mut stepped);
        }
        match chases.rotate(&mut self.backlog.queue, stepped) {
            next if next.leg == Leg::EMPTY => self.squad.backlog[self.lane] = 0,
            next => self.put_in_lane(next, around.rules),
        }
        if let Some(patrol) = &around.rules.npc(self.backlog.number).patrol
            && self.squad.next_think[self.lane] < self.squad.next_step[self.lane]
        {
            self.plan_patrol(patrol, around.board, chases);
        }
    }

    #[inline(always)]
    fn put_in_lane(&mut self, chase: Chase, rules: &Rules) {
        let (squad, lane) = (&mut *self.squad, self.lane);
        (squad.next_step[lane], squad.on_route[lane]) = (chase.next_step, chase.on_route.bits());
        (squad.leg[lane], self.backlog.rest) = (chase.leg.0, chase.rest);
        let more_steps = if chase.rest.is_empty() { 0 } else { MORE_STEPS };
        squad.backlog[lane] = more_steps | if self.backlog.queue.is_some() { MORE_CHASES } else { 0 };
        if rules.npc(self.backlog.number).patrol.is_some() {
            squad.backlog[lane] |=
                if rules.chase == ChaseRule::Committed { PATROL_AFTER } else { MORE_CHASES };
        }
        if rules.chase == ChaseRule::Committed {
            // A thought on the tick of the last step comes after that step, so it is not skipped.
            let last_step = chase.next_step + (chase.leg.len() - 1) * squad.chase_ms[lane];
            squad.next_think[lane] +=
                last_step.saturating_sub(squad.next_think[lane]).next_multiple_of(squad.period[lane]);
        }
    }
}

/// The chase that steps next. If there is none, its `next_step` is `NEVER`.
#[inline(always)]
pub(super) fn chase_in_lane(squad: &Squad, lane: usize, backlog: &Backlog) -> Chase {
    let (on_route, leg) = (Cell::from_bits(squad.on_route[lane]), Leg(squad.leg[lane]));
    Chase { next_step: squad.next_step[lane], on_route, leg, rest: backlog.rest }
}
