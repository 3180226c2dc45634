//! All the NPCs of a game, and their turns between two of the player's actions.
//!
//! The time between two actions is a *gap*. The player stands still in it, and NPCs do not affect each other. So
//! each NPC plays all its turns of the gap by itself, and the hits are worked out afterwards.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::chases::Chases;
use super::journal::{Journal, Touch};
use super::lanes::{LANES, each_lane};
use super::npc::{Backlog, Npc};
use super::squad::{LaneTick, NEVER, Round, Squad, Surroundings, TurnRules};
use super::{Detail, Tick};
use crate::game::board::Cell;
use crate::game::rng::{Stream, Streams};

#[derive(Default)]
pub(super) struct Npcs {
    pub squads: Vec<Squad>,
    pub outside_lanes: OutsideLanes,
}

/// What the NPCs keep outside their lanes.
#[derive(Default)]
pub(super) struct OutsideLanes {
    pub backlogs: Vec<Backlog>,
    pub chases: Chases,
    /// The tick from which the lanes count.
    pub epoch: Tick,
}

impl Npcs {
    /// Lanes hold ticks in 32 bits, so after this long they count from a later tick. Once in days would do, but
    /// doing it often costs nothing, and lets ordinary games test it.
    const LONGEST_EPOCH: Tick = 1 << 14;

    /// Makes room for `count` NPCs in place of the present ones.
    #[inline(always)]
    fn clear(&mut self, count: usize, epoch: Tick) {
        self.squads.clear();
        self.squads.extend((0..count.div_ceil(LANES)).map(|_| Squad::EMPTY));
        self.outside_lanes.backlogs.clear();
        self.outside_lanes.chases.clear();
        self.outside_lanes.epoch = epoch;
    }

    #[inline(always)]
    fn npc(&mut self, index: usize) -> Npc<'_> {
        Npc {
            squad: &mut self.squads[index / LANES],
            lane: index % LANES,
            backlog: &mut self.outside_lanes.backlogs[index],
        }
    }

    /// A new game's NPCs. Their wander draws come from `luck`, if that is given.
    #[inline(always)]
    pub fn spawn<S: Simd>(
        &mut self,
        simd: S,
        spawns: &[Cell],
        layout: Streams,
        luck: Option<Streams>,
        around: Surroundings,
    ) {
        // Most games have only ordinary NPCs with drawn periods, so all begin as such, in a loop that asks no questions.
        self.spawn_ordinary(simd, spawns, layout, around);
        let rules = around.rules;
        let are_alike = !rules.has_kinds() && rules.periods.is_empty();
        if luck.is_some() || !are_alike || rules.level().is_some_and(|level| level.assigns_streams()) {
            self.personalize(spawns, layout, luck.unwrap_or(layout), around);
        }
    }

    #[inline(always)]
    fn spawn_ordinary<S: Simd>(&mut self, simd: S, spawns: &[Cell], streams: Streams, around: Surroundings) {
        self.clear(spawns.len(), 0);
        let ordinary = around.rules.ordinary_npc();
        for ((squad, spawns), first) in
            self.squads.iter_mut().zip(spawns.chunks(LANES)).zip((0..).step_by(LANES))
        {
            (0..LANES).for_each(|lane| squad.set_rules(lane, ordinary));
            let (backlogs, move_ms) = (&mut self.outside_lanes.backlogs, ordinary.move_ms);
            backlogs.extend(spawns.iter().enumerate().map(|(lane, &at)| {
                let mut backlog = Backlog::new(first + lane, streams.npc(first + lane));
                Npc { squad, lane: lane % LANES, backlog: &mut backlog }.spawn(at, move_ms, None);
                backlog
            }));
            around.board.sides_at(u32x16::from_slice(simd, &squad.at)).store_slice(&mut squad.sides);
        }
    }

    /// Gives newly spawned NPCs their own values, their periods from `layout` and their wander draws from `luck`, each
    /// from the stream that the level assigns to it.
    #[inline(never)]
    fn personalize(&mut self, spawns: &[Cell], layout: Streams, luck: Streams, around: Surroundings) {
        for (index, &at) in spawns.iter().enumerate() {
            let stream = around.rules.level().map_or(index, |level| level.stream_of(index as u16).into());
            let (mut npc, own) = (self.npc(index), around.rules.npc(index));
            npc.backlog.stream = layout.npc(stream).into();
            npc.squad.set_rules(npc.lane, own);
            npc.spawn(at, own.move_ms, around.rules.fixed_period(index));
            npc.backlog.stream = luck.npc(stream).into();
            // A stream's first word is for a period.
            npc.backlog.stream.word();
            npc.draw_wanders();
        }
    }

    /// Gives the newly spawned NPCs that patrol their first steps.
    pub fn begin_patrols(&mut self, around: Surroundings) {
        let OutsideLanes { backlogs, chases, .. } = &mut self.outside_lanes;
        for (index, backlog) in backlogs.iter_mut().enumerate() {
            if let Some(patrol) = &around.rules.npc(index).patrol {
                let mut npc = Npc { squad: &mut self.squads[index / LANES], lane: index % LANES, backlog };
                npc.plan_patrol(patrol, around.board, chases);
            }
        }
    }

    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        self.squads.clone_from(&other.squads);
        self.outside_lanes.backlogs.clone_from(&other.outside_lanes.backlogs);
        self.outside_lanes.chases.copy_from(&other.outside_lanes.chases);
        self.outside_lanes.epoch = other.outside_lanes.epoch;
    }

    /// Becomes some of another crowd's NPCs. Those for whose number `new_stream` gives one forget their own draws.
    pub fn copy_some_from(
        &mut self,
        other: &Self,
        chosen: &[u16],
        new_stream: impl Fn(usize) -> Option<Stream>,
    ) {
        self.clear(chosen.len(), other.outside_lanes.epoch);
        for (index, source) in chosen.iter().map(|&source| usize::from(source)).enumerate() {
            let (squad, source_squad) = (&mut self.squads[index / LANES], &other.squads[source / LANES]);
            squad.copy_lane(index % LANES, source_squad, source % LANES);
            let mut backlog = other.outside_lanes.backlogs[source];
            self.outside_lanes.chases.adopt(
                &other.outside_lanes.chases,
                &mut backlog.rest,
                &mut backlog.queue,
            );
            let stream = new_stream(backlog.number.into());
            self.outside_lanes.backlogs.push(backlog);
            if let Some(stream) = stream {
                let mut npc = self.npc(index);
                npc.backlog.stream = stream.into();
                npc.draw_wanders();
            }
        }
    }

    /// Plays the NPCs' turns before tick `end`. Returns how many were in contact with the player to begin with.
    #[inline(always)]
    pub fn advance<S: Simd>(
        &mut self,
        simd: S,
        end: Tick,
        turn_rules: TurnRules,
        around: Surroundings,
        journal: &mut Journal,
    ) -> u32 {
        let lane_end = (end - self.outside_lanes.epoch) as LaneTick;
        let (mut in_contact, report_all) = (0, journal.detail == Detail::Everything);
        for (number, squad) in self.squads.iter_mut().enumerate() {
            in_contact += squad.within(simd, turn_rules.reach, around.player).count_ones();
            while squad.is_due(simd, lane_end) {
                if let Some(round) = squad.take_turn(simd, lane_end, turn_rules, around, report_all) {
                    self.outside_lanes.follow_up(squad, number * LANES, &round, around, journal);
                    if report_all {
                        journal.report(simd, &round, &squad.at, number * LANES, self.outside_lanes.epoch);
                    }
                }
            }
        }
        if Tick::from(lane_end) > Self::LONGEST_EPOCH {
            self.shift_epoch(lane_end);
        }
        in_contact
    }

    #[cold]
    fn shift_epoch(&mut self, by: LaneTick) {
        let ticks =
            self.squads.iter_mut().flat_map(|squad| squad.next_think.iter_mut().chain(&mut squad.next_step));
        ticks.filter(|tick| **tick != NEVER).for_each(|tick| *tick -= by);
        self.outside_lanes.chases.shift_epoch(by);
        self.outside_lanes.epoch += Tick::from(by);
    }

    /// Lists the NPCs within `radius` of a cell.
    #[inline(always)]
    pub fn look<S: Simd>(&self, simd: S, radius: u16, cell: Cell, seen: &mut Vec<u16>) {
        for (number, squad) in self.squads.iter().enumerate() {
            seen.extend(
                each_lane(squad.within(simd, radius, cell)).map(|lane| (number * LANES + lane) as u16),
            );
        }
    }
}

impl OutsideLanes {
    /// Does what a round of turns left to be done one NPC at a time. `first` is the index of the squad's first.
    #[inline(never)]
    fn follow_up(
        &mut self,
        squad: &mut Squad,
        first: usize,
        round: &Round,
        around: Surroundings,
        journal: &mut Journal,
    ) {
        let epoch = self.epoch;
        let tick = |lane: usize| epoch + Tick::from(round.ticks[lane]);
        for lane in each_lane(round.spotted) {
            let mut npc = Npc { squad, lane, backlog: &mut self.backlogs[first + lane] };
            npc.start_chase(round.ticks[lane], &mut self.chases, around);
            journal.spots.push(tick(lane));
        }
        for lane in each_lane(round.contact_changed) {
            let (npc, begins) = ((first + lane) as u16, round.in_contact >> lane & 1 != 0);
            journal.touches.push(Touch { t: tick(lane), npc, begins });
        }
        if round.needs_backlog | round.needs_draws != 0 {
            self.restock(squad, first, round, around);
        }
    }

    /// Refills the lanes that have run out of draws or of steps.
    fn restock(&mut self, squad: &mut Squad, first: usize, round: &Round, around: Surroundings) {
        for lane in each_lane(round.needs_draws) {
            let mut npc = Npc { squad, lane, backlog: &mut self.backlogs[first + lane] };
            match &around.rules.npc(npc.backlog.number).patrol {
                Some(patrol) => npc.plan_patrol(patrol, around.board, &mut self.chases),
                None => npc.draw_wanders(),
            }
        }
        for lane in each_lane(round.needs_backlog) {
            let mut npc = Npc { squad, lane, backlog: &mut self.backlogs[first + lane] };
            npc.continue_chases(round.ticks[lane], &mut self.chases, around);
        }
        if self.chases.needs_compacting(self.backlogs.len()) {
            self.chases
                .compact(self.backlogs.iter_mut().map(|backlog| (&mut backlog.rest, &mut backlog.queue)));
        }
    }
}
