//! One NPC by itself: its spawning, and the few things that are not done in vector lanes.

use super::chases::{Chase, Chases, Queue, Rest};
use super::squad::{LaneTick, MORE_CHASES, MORE_STEPS, NEVER, Squad, Surroundings};
use crate::game::board::Cell;
use crate::game::board::Leg;
use crate::game::rng::Stream;
use crate::game::rules::{ChaseRule, Rules};

/// No period is shorter.
const BASE_PERIOD: u64 = 100;

/// What an NPC keeps outside its lane.
#[derive(Clone)]
pub(super) struct Backlog {
    pub stream: Stream,
    /// What follows the leg of the chase in its lane.
    pub rest: Rest,
    pub queue: Queue,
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
    pub fn spawn(&mut self, at: Cell, fixed_period: Option<u64>, around: Surroundings) {
        // The two halves of a word are the rules' u1 and u2, in units of 2^-32.
        let word = self.backlog.stream.word();
        let drawn = ((((word >> 32) + (word & 0xffff_ffff)) * around.rules.move_ms) >> 32) + BASE_PERIOD;
        let (squad, lane, period) = (&mut *self.squad, self.lane, fixed_period.unwrap_or(drawn) as u32);
        (squad.at[lane], squad.home[lane]) = (at.bits(), at.bits());
        (squad.period[lane], squad.next_think[lane]) = (period, period);
        self.refill_draws();
    }

    /// Refills the lane with 31 wander draws.
    #[inline(always)]
    pub fn refill_draws(&mut self) {
        let draws = self.backlog.stream.word() >> 2 | 1 << 62;
        (self.squad.draws[0][self.lane], self.squad.draws[1][self.lane]) =
            (draws as u32, (draws >> 32) as u32);
    }

    /// Starts a chase to the player, whom it has spotted at tick `t`.
    #[inline(always)]
    pub fn start_chase(&mut self, t: LaneTick, chases: &mut Chases, around: Surroundings) {
        let from = Cell::from_bits(self.squad.at[self.lane]);
        let chase = chases.plan(around.board, from, around.player, t + around.rules.chase_ms as LaneTick);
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

    /// Fetches what comes after the chase step at tick `t`: the next leg, or another chase's turn.
    pub fn continue_chases(&mut self, t: LaneTick, chases: &mut Chases, rules: &Rules) {
        let next_step = t + rules.chase_ms as LaneTick;
        let mut stepped = Chase { next_step, ..chase_in_lane(self.squad, self.lane, self.backlog) };
        if stepped.leg == Leg::EMPTY {
            chases.next_leg(&mut stepped);
        }
        let next = chases.rotate(&mut self.backlog.queue, stepped);
        self.put_in_lane(next, rules);
    }

    #[inline(always)]
    fn put_in_lane(&mut self, chase: Chase, rules: &Rules) {
        let (squad, lane) = (&mut *self.squad, self.lane);
        (squad.next_step[lane], squad.on_route[lane]) = (chase.next_step, chase.on_route.bits());
        (squad.leg[lane], self.backlog.rest) = (chase.leg.0, chase.rest);
        let more_steps = if chase.rest.is_empty() { 0 } else { MORE_STEPS };
        squad.backlog[lane] = more_steps | if self.backlog.queue.is_some() { MORE_CHASES } else { 0 };
        if rules.chase == ChaseRule::Committed {
            // A thought on the tick of the last step comes after that step, so it is not skipped.
            let last_step = chase.next_step + (chase.leg.len() - 1) * rules.chase_ms as LaneTick;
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
