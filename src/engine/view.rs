//! What a sharp watcher could know of a game. There is no way from a view to the random draws still to come.

use fearless_simd::{Level, dispatch};

use super::chases::{ChaseView, Chases};
use super::crowd::Scene;
use super::npc::{Dice, Npc};
use super::{Game, Tick};
use crate::board::{Board, Cell, MAX_SIDE};
use crate::rng::{Stream, Streams};
use crate::rules::Rules;

/// A view radius that takes in any board.
pub const EVERYWHERE: u16 = MAX_SIDE;

impl Game {
    /// The game as the player's next action finds it, with the NPCs at most `radius` apart from the player, or
    /// with none. The smaller the radius, the less work: NPCs that nobody watches need not move yet.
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
        let scene = Scene { rules: &self.rules, board: &self.board, player: self.player.at };
        dispatch!(Level::new(), simd => self.crowd.look(simd, self.player.now, radius, &scene, &mut self.seen));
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
        let crowd = &self.game.crowd;
        let npc =
            |&index: &u16| NpcView { index, npc: &crowd.npcs[usize::from(index)], chases: &crowd.chases };
        self.game.seen.iter().map(npc)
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
        self.copy_into(imagined, |npc| Dice::new(streams.npc(npc.index.into())));
    }

    /// As [`imagine_into`](Self::imagine_into), but with the true draws. Only for bots marked as clairvoyant.
    pub(crate) fn foresee_into(&self, foreseen: &mut Game) {
        self.copy_into(foreseen, |npc| npc.npc.dice.clone());
    }

    fn copy_into(&self, copy: &mut Game, dice: impl Fn(&NpcView) -> Dice) {
        copy.copy_stage_from(self.game);
        let mut chases = std::mem::take(&mut copy.crowd.chases);
        chases.clear();
        let npcs = self.npcs().map(|seen| {
            let chases = chases.adopt(seen.chases, seen.npc.chases);
            Npc { chases, dice: dice(&seen), ..*seen.npc }
        });
        copy.crowd
            .replace_npcs(npcs, &Scene { rules: self.rules(), board: self.board(), player: self.player() });
        copy.crowd.chases = chases;
    }
}

/// One NPC, as a watcher sees it.
#[derive(Clone, Copy)]
pub struct NpcView<'a> {
    index: u16,
    npc: &'a Npc,
    chases: &'a Chases,
}

impl<'a> NpcView<'a> {
    /// Its number, as in events.
    #[inline]
    pub fn index(&self) -> u16 {
        self.index
    }

    /// Its cell.
    #[inline]
    pub fn at(&self) -> Cell {
        self.npc.at
    }

    /// The cell to which its leash is tied.
    #[inline]
    pub fn home(&self) -> Cell {
        self.npc.home
    }

    /// The time between its thoughts.
    #[inline]
    pub fn period_ms(&self) -> Tick {
        self.npc.period.into()
    }

    /// The tick of its next thought that is not skipped.
    #[inline]
    pub fn next_think(&self) -> Tick {
        self.npc.next_think
    }

    /// The tick of its next thought or chase step. Until then it stays on its cell.
    #[inline]
    pub fn next_turn(&self) -> Tick {
        self.npc.next_turn()
    }

    /// Its running chases, in the order of their next steps.
    #[inline]
    pub fn chases(&self) -> impl Iterator<Item = ChaseView<'a>> + use<'a> {
        self.chases.iter(self.npc.chases)
    }
}
