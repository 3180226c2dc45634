//! One environment: game after game, with rewards.

use mazesim::{Action, Game, GameResult, SEED_LIMIT, Seed, Stream};

use crate::camera::Camera;
use crate::player::Player;
use crate::reward::Reward;

/// Where an environment's games come from.
#[derive(Clone)]
pub struct Seeds {
    pub first: Seed,
    later: Stream,
}

impl Seeds {
    /// The seeds of the environment at `index` among those reset with `seed`.
    ///
    /// The later ones depend on both numbers and not on their sum. Otherwise two experiments seeded 0 and 1
    /// would share nearly all their games.
    pub fn new(seed: Seed, index: u64) -> Self {
        Self { first: seed + index, later: Stream::new(seed.wrapping_add(index.wrapping_mul(SEED_LIMIT))) }
    }

    fn draw(&mut self) -> Seed {
        self.later.word() % SEED_LIMIT
    }
}

/// A game as Gymnasium sees it. One that is over before the first action ends with the first step.
#[derive(Clone)]
pub struct Episode {
    pub player: Player,
    seeds: Seeds,
    /// The hearts at the last reward.
    hearts: u8,
    /// Whether a step has told of the game's end.
    pub has_ended: bool,
}

impl Episode {
    /// `player` is at the start of the game of the first seed.
    pub fn new(player: Player, seeds: Seeds) -> Self {
        Self { hearts: player.game.rules().hearts, player, seeds, has_ended: false }
    }

    /// The seeds of the games after this one.
    pub fn later_seeds(&self) -> Seeds {
        let mut seeds = self.seeds.clone();
        seeds.first = seeds.draw();
        seeds
    }

    /// Begins the first game of new `seeds`, or the next game of the old ones.
    pub fn restart(&mut self, camera: &Camera, seeds: Option<Seeds>) -> mazesim::Result<()> {
        let seed = seeds.as_ref().map_or_else(|| self.seeds.draw(), |seeds| seeds.first);
        if let Some(seeds) = seeds {
            self.seeds = seeds;
        }
        (self.hearts, self.has_ended) = (self.player.game.rules().hearts, false);
        self.player.restart(camera, seed)
    }

    /// Plays an action, and returns its reward and the result if the game is over.
    #[inline]
    pub fn step(&mut self, action: Action, reward: &Reward) -> (f64, Option<GameResult>) {
        let game = &mut self.player.game;
        let distance = |game: &Game| {
            let steps = reward.pays_progress().then(|| game.board().steps_to_goal().get(game.player()));
            steps.flatten().map_or(0.0, f64::from)
        };
        let before = distance(game);
        game.step(action);
        let (result, hearts_lost) = (game.result(), self.hearts - game.hearts());
        (self.hearts, self.has_ended) = (game.hearts(), result.is_some());
        (reward.of(result.map(|result| result.outcome), hearts_lost, before - distance(game)), result)
    }
}
