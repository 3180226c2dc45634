//! What a sharp watcher could know of a game. There is no way from a view to the random draws still to come.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::chases::ChaseView;
use super::lanes::LANES;
use super::npc::chase_in_lane;
use super::npcs::OutsideLanes;
use super::squad::{NEVER, Squad};
use super::{Game, Tick};
use crate::game::board::{Board, Cell, MAX_SIDE, Sides};
use crate::game::rng::{Stream, Streams};
use crate::game::rules::{ChaseRule, NpcRules, Rules};
use crate::game::simd::vectorized;

/// A view radius that takes in any board.
pub const EVERYWHERE: u16 = MAX_SIDE;

impl Game {
    /// The game as the player's next action finds it, with the NPCs at most `radius` apart from the player, or
    /// with none.
    ///
    /// After a loss, the NPCs are shown as they would be at the action that the player did not live to take.
    #[inline]
    pub fn view(&mut self, radius: Option<u16>) -> View<'_> {
        self.seen.clear();
        if let Some(radius) = radius {
            self.look(radius);
        }
        View { game: self }
    }

    fn look(&mut self, radius: u16) {
        vectorized!(simd => self.npcs.look(simd, radius.min(EVERYWHERE), self.player.at, &mut self.seen));
    }
}

/// A read-only look at a game, as bots get it.
#[derive(Clone, Copy)]
pub struct View<'a> {
    game: &'a Game,
}

impl<'a> View<'a> {
    /// The rules.
    #[inline]
    pub fn rules(&self) -> &'a Rules {
        &self.game.rules
    }

    /// The board.
    #[inline]
    pub fn board(&self) -> &'a Board {
        &self.game.board
    }

    /// The player's cell.
    #[inline]
    pub fn player(&self) -> Cell {
        self.game.player()
    }

    /// The open sides of the player's cell.
    #[inline]
    pub fn open_sides(&self) -> Sides {
        self.game.player.sides
    }

    /// The hearts left.
    #[inline]
    pub fn hearts(&self) -> u8 {
        self.game.hearts()
    }

    /// The tick of the action that is to be chosen.
    #[inline]
    pub fn now(&self) -> Tick {
        self.game.now()
    }

    /// The first tick at which the player can be hit again.
    #[inline]
    pub fn safe_until(&self) -> Tick {
        self.game.safe_until()
    }

    /// The NPCs in view, in index order.
    #[inline]
    pub fn npcs(&self) -> impl ExactSizeIterator<Item = NpcView<'a>> + use<'a> {
        let view = *self;
        self.game.seen.iter().map(move |&index| view.npc(index))
    }

    #[inline(always)]
    fn npc(self, index: u16) -> NpcView<'a> {
        let Game { npcs, rules, .. } = self.game;
        NpcView {
            index,
            squad: &npcs.squads[usize::from(index) / LANES],
            outside_lanes: &npcs.outside_lanes,
            rules,
        }
    }

    /// The NPCs at most `radius` apart from the player, whether or not they are in view.
    pub(crate) fn npcs_within(self, radius: u16) -> impl Iterator<Item = NpcView<'a>> {
        let all = (0..self.game.npcs.outside_lanes.backlogs.len()).map(move |index| self.npc(index as u16));
        all.filter(move |npc| npc.at().is_within(radius, self.player()))
    }

    /// Sixteen NPCs side by side, from the index `16 × number` on, whether or not they are in view: their cells' bits, and
    /// the time to their next turns. Lanes without an NPC are far off the board.
    #[inline(always)]
    pub(crate) fn squad<S: Simd>(&self, simd: S, number: usize) -> [u32x16<S>; 2] {
        let (squad, now) = (&self.game.npcs.squads[number], self.now() - self.game.npcs.outside_lanes.epoch);
        [u32x16::load_array(simd, squad.at), squad.next_turns(simd) - now as u32]
    }

    /// A game to plan on. It has only the NPCs in view, and their wander draws come from `stream`.
    pub fn imagine(&self, stream: &mut Stream) -> Game {
        let mut imagined = Game::empty(self.game.rules.clone(), self.game.board.clone());
        self.imagine_into(&mut imagined, stream);
        imagined
    }

    /// As [`imagine`](Self::imagine), reusing another game's memory.
    pub fn imagine_into(&self, imagined: &mut Game, stream: &mut Stream) {
        let streams = Streams::of(stream.word());
        self.copy_into(imagined, |npc| self.rules().npc(npc).patrol.is_none().then(|| streams.npc(npc)));
    }

    /// As [`imagine_into`](Self::imagine_into), but with the true draws. Only for bots marked as clairvoyant.
    pub(crate) fn foresee_into(&self, foreseen: &mut Game) {
        self.copy_into(foreseen, |_| None);
    }

    fn copy_into(&self, copy: &mut Game, new_stream: impl Fn(usize) -> Option<Stream>) {
        copy.copy_all_but_npcs_from(self.game);
        copy.npcs.copy_some_from(&self.game.npcs, &self.game.seen, new_stream);
    }
}

/// One NPC, as a watcher sees it.
#[derive(Clone, Copy)]
pub struct NpcView<'a> {
    index: u16,
    squad: &'a Squad,
    outside_lanes: &'a OutsideLanes,
    rules: &'a Rules,
}

impl<'a> NpcView<'a> {
    #[inline]
    fn lane(&self) -> usize {
        usize::from(self.index) % LANES
    }

    /// Its number, as in events.
    #[inline]
    pub fn index(&self) -> u16 {
        self.index
    }

    /// Its kind, sight, speed, leash and patrol.
    #[inline]
    pub fn rules(&self) -> &'a NpcRules {
        self.rules.npc(self.outside_lanes.backlogs[usize::from(self.index)].number)
    }

    /// If it has a patrol, the index of the waypoint that it heads for, or has just reached.
    pub fn waypoint(&self) -> Option<usize> {
        let backlog = &self.outside_lanes.backlogs[usize::from(self.index)];
        self.rules().patrol.as_ref().map(|patrol| backlog.waypoint(patrol, self.squad, self.lane()))
    }

    /// Its cell.
    #[inline]
    pub fn at(&self) -> Cell {
        Cell::from_bits(self.squad.at[self.lane()])
    }

    /// The cell to which its leash is tied.
    #[inline]
    pub fn home(&self) -> Cell {
        Cell::from_bits(self.squad.home[self.lane()])
    }

    /// The time between its thoughts.
    #[inline]
    pub fn period_ms(&self) -> Tick {
        self.squad.period[self.lane()].into()
    }

    /// The tick of its next thought that is not skipped.
    #[inline]
    pub fn next_think(&self) -> Tick {
        let planned = self.outside_lanes.epoch + Tick::from(self.squad.next_think[self.lane()]);
        // The lane has skipped only the thoughts during its present leg, so a longer chase needs working out.
        if self.squad.backlog[self.lane()] != 0 && self.rules.chase == ChaseRule::Committed {
            let last_step = |chase: ChaseView| {
                chase.next_step() + (chase.cells().len() as Tick - 1) * self.rules().chase_ms
            };
            return self.chases().map(last_step).fold(planned, Tick::max).next_multiple_of(self.period_ms());
        }
        planned
    }

    /// The tick of its next thought or chase step. Until then it stays on its cell.
    #[inline]
    pub fn next_turn(&self) -> Tick {
        self.outside_lanes.epoch
            + Tick::from(self.squad.next_think[self.lane()].min(self.squad.next_step[self.lane()]))
    }

    /// Whether it has any [`chases`](Self::chases). This is much the quicker way to tell.
    #[inline]
    pub fn is_chasing(&self) -> bool {
        self.squad.next_step[self.lane()] != NEVER
    }

    /// Its running chases, in the order of their next steps.
    #[inline]
    pub fn chases(&self) -> impl Iterator<Item = ChaseView<'a>> + use<'a> {
        let OutsideLanes { backlogs, chases, epoch } = self.outside_lanes;
        let backlog = &backlogs[usize::from(self.index)];
        let first =
            Some(chase_in_lane(self.squad, self.lane(), backlog)).filter(|chase| chase.next_step != NEVER);
        first.into_iter().chain(chases.waiting(backlog.queue)).map(|chase| chases.view(chase, *epoch))
    }
}
