//! The ways in which a game may go on from one moment, as far as a watcher can tell.

use crate::game::board::Direction;
use crate::game::engine::{Action, Detail, EventKind, Game, Tick};
use crate::game::rng::Stream;

pub(super) struct Futures {
    pub present: Game,
    /// How far from the player NPCs are taken in.
    radius: u16,
    imagined: Game,
}

impl Futures {
    pub const COUNT: u64 = 64;
    /// A screen's worth of cells to each side. In a crowd it shrinks, until there are few enough NPCs.
    const RADIUS: u16 = 32;
    const MOST_NPCS: usize = 300;

    pub fn of(mut present: Game) -> Self {
        let mut radius = Self::RADIUS;
        while radius > 4 && present.view(Some(radius)).npcs().len() > Self::MOST_NPCS {
            radius /= 2;
        }
        Self { imagined: present.view(None).imagine(&mut Stream::new(0)), present, radius }
    }

    /// One of the futures. Among each four, every NPC's next wander goes each way once, so that chances which
    /// hang on a single wander come out exactly.
    pub fn imagine(&mut self, number: u64) -> &mut Game {
        let view = self.present.view(Some(self.radius));
        view.imagine_into(&mut self.imagined, &mut Stream::new(number));
        let mut ways = Stream::new(Self::COUNT + number / 4);
        for npc in 0..view.npcs().len() as u16 {
            self.imagined.dictate_wander(npc, Direction::from_index(ways.below(4)).turned(number as u32 % 4));
        }
        &mut self.imagined
    }

    /// The share of the futures in which these keys lead to so many hits, or to a loss, before tick `end`.
    pub fn share_with_hits(mut self, keys: &[(Tick, Direction)], end: Tick, hits: usize) -> f64 {
        self.imagined.observe(Detail::Player);
        let is_as_bad = |&number: &u64| {
            let (game, mut taken) = (self.imagine(number), 0);
            for (t, way) in keys.iter().map(|&(t, way)| (t, Some(way))).chain([(end, None)]) {
                while game.now() < t && !game.is_over() {
                    game.put_off(t - game.now());
                    taken += game.events().iter().filter(|e| matches!(e.kind, EventKind::Hit { .. })).count();
                }
                game.act_now(Action::from(way));
            }
            taken >= hits || game.hearts() == 0
        };
        (0..Self::COUNT).filter(is_as_bad).count() as f64 / Self::COUNT as f64
    }
}
