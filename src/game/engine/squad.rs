//! Sixteen NPCs side by side, who take their turns together in vector lanes.
//!
//! Which NPC is due, and whether it chases, looks or wanders, is a coin toss to a branch predictor. Here every
//! lane works out every case and keeps the one that applies, so the only branches left are on rare events.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::lanes::{Flags, LANES, Lanes, are_within, beyond, is_zero, offsets, radius_bits};
use crate::game::board::Leg;
use crate::game::board::{Board, Cell, MAX_SIDE};
use crate::game::rules::{NpcRules, Rules};

/// A tick, counted from the NPCs' epoch so that it fits a lane.
pub(super) type LaneTick = u32;
/// The tick of something that is not going to happen.
pub(super) const NEVER: LaneTick = LaneTick::MAX;

#[inline(always)]
fn load<S: Simd>(simd: S, lanes: &Lanes) -> u32x16<S> {
    u32x16::from_slice(simd, lanes)
}

/// Changes the chosen lanes to their `values`.
#[inline(always)]
fn update<S: Simd>(lanes: &mut Lanes, chosen: Flags<S>, values: u32x16<S>) {
    chosen.select(values, load(values.simd, lanes)).store_slice(lanes);
}

/// The moves that one phase of a turn has decided on.
struct Moves<S: Simd> {
    /// Who moves, and where to.
    who: Flags<S>,
    to: u32x16<S>,
    /// Whose lane must now be refilled from its backlog.
    needs_refill: Flags<S>,
}

/// What stays the same for all NPCs between two of the player's actions.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    pub rules: &'a Rules,
    pub board: &'a Board,
    pub player: Cell,
}

/// The settings that every turn needs. As a copy they can stay in registers.
#[derive(Clone, Copy)]
pub(super) struct TurnRules {
    pub reach: u16,
    pub step_ms: u64,
    pub time_limit_ms: u64,
}

impl TurnRules {
    #[inline(always)]
    pub fn of(rules: &Rules) -> Self {
        Self { reach: rules.reach(), step_ms: rules.step_ms, time_limit_ms: rules.time_limit_ms }
    }
}

/// Cells are kept as their [bits](Cell::bits).
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Squad {
    pub at: Lanes,
    /// The sides of the cell `at`, in the low four bits.
    pub sides: Lanes,
    pub home: Lanes,
    pub period: Lanes,
    /// Each NPC's own values. The first two are [radii](radius_bits).
    pub sight: Lanes,
    pub leash: Lanes,
    pub chase_ms: Lanes,
    pub next_think: Lanes,
    /// The low and high halves of the wander draws in hand: two bits each, below a set bit that marks their end.
    /// An NPC on patrol holds its next steps here instead.
    pub draws: [Lanes; 2],
    /// The chase that steps next: when, from which cell of its route, and its [`Leg`].
    pub next_step: Lanes,
    pub on_route: Lanes,
    pub leg: Lanes,
    /// What the NPC's backlog holds: [`MORE_STEPS`], [`PATROL_AFTER`] and [`MORE_CHASES`].
    pub backlog: Lanes,
}

/// The chase goes on after its leg.
pub(super) const MORE_STEPS: u32 = Leg::EMPTY.0;
/// After the leg, the way back to a patrol must be found.
pub(super) const PATROL_AFTER: u32 = 2;
/// Other chases wait, or the NPC may take a step of its patrol after any step of this one.
///
/// A step needs the backlog if the leg that is left is at most these flags, so one comparison tests them all: only
/// an empty leg is at most the other two, and every leg is at most this.
pub(super) const MORE_CHASES: u32 = !MORE_STEPS;

/// What a round of turns did, as a bit for each lane.
/// Its alignment passes to the stack frame, where spilled vectors would otherwise straddle cache lines.
#[repr(align(64))]
pub(super) struct Round {
    /// When each turn was taken.
    pub ticks: Lanes,
    pub spotted: u32,
    pub chased: u32,
    pub wandered: u32,
    pub in_contact: u32,
    /// Those that have come into contact with the player, or left it.
    pub contact_changed: u32,
    pub needs_backlog: u32,
    pub needs_draws: u32,
}

impl Squad {
    pub const EMPTY: Self = Self {
        // Farther from every board than any radius.
        at: [Cell::new(2 * MAX_SIDE + 1, 0).bits(); LANES],
        sides: [0; LANES],
        home: [0; LANES],
        period: [0; LANES],
        sight: [0; LANES],
        leash: [0; LANES],
        chase_ms: [0; LANES],
        next_think: [NEVER; LANES],
        draws: [[0; LANES]; 2],
        next_step: [NEVER; LANES],
        on_route: [0; LANES],
        leg: [0; LANES],
        backlog: [0; LANES],
    };

    /// Gives a lane an NPC's sight, leash and speed.
    #[inline(always)]
    pub fn set_rules(&mut self, lane: usize, npc: &NpcRules) {
        (self.sight[lane], self.chase_ms[lane]) = (radius_bits(npc.sight), npc.chase_ms as LaneTick);
        self.leash[lane] = radius_bits(npc.leash.filter(|_| npc.patrol.is_none()).unwrap_or(MAX_SIDE));
    }

    /// Makes a lane the same as one of another squad.
    #[inline(always)]
    pub fn copy_lane(&mut self, lane: usize, other: &Self, other_lane: usize) {
        let Self {
            at,
            sides,
            home,
            period,
            sight,
            leash,
            chase_ms,
            next_think,
            draws,
            next_step,
            on_route,
            leg,
            backlog,
        } = other;
        let copy = |to: &mut Lanes, from: &Lanes| to[lane] = from[other_lane];
        copy(&mut self.at, at);
        copy(&mut self.sides, sides);
        copy(&mut self.home, home);
        copy(&mut self.period, period);
        copy(&mut self.sight, sight);
        copy(&mut self.leash, leash);
        copy(&mut self.chase_ms, chase_ms);
        copy(&mut self.next_think, next_think);
        copy(&mut self.draws[0], &draws[0]);
        copy(&mut self.draws[1], &draws[1]);
        copy(&mut self.next_step, next_step);
        copy(&mut self.on_route, on_route);
        copy(&mut self.leg, leg);
        copy(&mut self.backlog, backlog);
    }

    /// A bit for each lane at most `radius` from a cell.
    #[inline(always)]
    pub fn within<S: Simd>(&self, simd: S, radius: u16, cell: Cell) -> u32 {
        let radii = u32x16::splat(simd, radius_bits(radius));
        are_within(radii, load(simd, &self.at), u32x16::splat(simd, cell.bits())).bits()
    }

    /// Whether some NPC has a turn before `end`.
    #[inline(always)]
    pub fn is_due<S: Simd>(&self, simd: S, end: LaneTick) -> bool {
        self.next_turns(simd).simd_lt(end).any_true()
    }

    #[inline(always)]
    pub fn next_turns<S: Simd>(&self, simd: S) -> u32x16<S> {
        load(simd, &self.next_think).min(load(simd, &self.next_step))
    }

    /// Gives one turn to every NPC that has one before `end`: a chase step, or a thought.
    /// Returns what they did, if any of it needs following up one NPC at a time, or if `report_all`.
    #[inline(always)]
    pub fn take_turn<S: Simd>(
        &mut self,
        simd: S,
        end: LaneTick,
        rules: TurnRules,
        around: Surroundings,
        report_all: bool,
    ) -> Option<Round> {
        let (ticks, at) = (self.next_turns(simd), load(simd, &self.at));
        let player = u32x16::splat(simd, around.player.bits());

        let (chases, thinks) = self.whose_turn(simd, end);
        let sees = are_within(load(simd, &self.sight), at, player);
        let spots = thinks & sees;
        let wanders = self.wander(simd, thinks & !sees);
        let steps = self.take_chase_step(simd, chases);
        self.schedule_next_thought(simd, thinks);

        let (moves, target) = (steps.who | wanders.who, steps.who.select(steps.to, wanders.to));
        self.move_to(moves, target, around.board);
        let reach = u32x16::splat(simd, radius_bits(rules.reach));
        let in_contact = are_within(reach, target, player);
        let contact_changed = moves & (in_contact ^ are_within(reach, at, player));

        // Sightings are known first, so a branch of their own is put right sooner when it was guessed wrong.
        if !spots.any() && !(steps.needs_refill | wanders.needs_refill | contact_changed).any() & !report_all
        {
            return None;
        }
        std::hint::cold_path();
        Some(Round {
            ticks: ticks.to_array(),
            spotted: spots.bits(),
            chased: steps.who.bits(),
            wandered: wanders.who.bits(),
            in_contact: in_contact.bits(),
            contact_changed: contact_changed.bits(),
            needs_backlog: steps.needs_refill.bits(),
            needs_draws: wanders.needs_refill.bits(),
        })
    }

    /// Who takes a chase step, and who thinks. A step comes before a thought of the same tick.
    #[inline(always)]
    fn whose_turn<S: Simd>(&self, simd: S, end: LaneTick) -> (Flags<S>, Flags<S>) {
        let (next_think, next_step) = (load(simd, &self.next_think), load(simd, &self.next_step));
        let chases = next_step.simd_le(next_think.min(end - 1));
        (Flags::of(chases), Flags::of(next_think.simd_lt(next_step.min(end))))
    }

    /// Each of `who` draws a direction, and goes there unless that side is closed or the leash is too short.
    #[inline(always)]
    fn wander<S: Simd>(&mut self, simd: S, who: Flags<S>) -> Moves<S> {
        let (draws, later_draws) = (load(simd, &self.draws[0]), load(simd, &self.draws[1]));
        let to = load(simd, &self.at) + offsets(draws);
        let past_leash = beyond(load(simd, &self.leash), to, load(simd, &self.home));
        let closed = !load(simd, &self.sides) & (u32x16::splat(simd, 1) << (draws & 3));

        let (draws_left, later_draws_left) = ((draws >> 2) | (later_draws << 30), later_draws >> 2);
        update(&mut self.draws[0], who, draws_left);
        update(&mut self.draws[1], who, later_draws_left);
        let only_end_mark_left = is_zero((draws_left ^ 1) | later_draws_left);
        Moves { who: who & is_zero(past_leash | closed), to, needs_refill: who & only_end_mark_left }
    }

    /// Each of `who` goes to the next cell of its route, and makes the last one its home.
    #[inline(always)]
    fn take_chase_step<S: Simd>(&mut self, simd: S, who: Flags<S>) -> Moves<S> {
        let (leg, backlog) = (load(simd, &self.leg), load(simd, &self.backlog));
        let (to, leg_left) = (load(simd, &self.on_route) + offsets(leg), leg >> 2);
        let leg_ends = Flags::of(leg_left.simd_eq(Leg::EMPTY.0));
        let later_step = leg_ends
            .select(u32x16::splat(simd, NEVER), load(simd, &self.next_step) + load(simd, &self.chase_ms));
        update(&mut self.leg, who, leg_left);
        update(&mut self.on_route, who, to);
        update(&mut self.next_step, who, later_step);
        update(&mut self.home, who & leg_ends & is_zero(backlog & MORE_STEPS), to);
        Moves { who, to, needs_refill: who & Flags::of(leg_left.simd_le(backlog)) }
    }

    #[inline(always)]
    fn schedule_next_thought<S: Simd>(&mut self, simd: S, who: Flags<S>) {
        let next = load(simd, &self.next_think) + load(simd, &self.period);
        update(&mut self.next_think, who, next);
    }

    /// The sides of every lane's target are looked up, so that the look-up need not wait to learn who moves.
    #[inline(always)]
    fn move_to<S: Simd>(&mut self, who: Flags<S>, target: u32x16<S>, board: &Board) {
        update(&mut self.at, who, target);
        update(&mut self.sides, who, board.sides_at(target));
    }
}
