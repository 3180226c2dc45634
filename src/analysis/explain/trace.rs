//! `explain TRACE`: a verdict on each hit of each game in a file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::hindsight::{HitReview, HitVerdict, check_reaction, review_hits};
use crate::analysis::context::Context;
use crate::analysis::verify::can_follow;
use crate::error::Result;
use crate::formats::trace::TraceReader;
use crate::game::engine::Tick;
use crate::game::replay::Recording;
use crate::game::rng::Seed;
use crate::game::rules::NpcKind;

/// The result of `mazesim explain TRACE`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TraceReview {
    /// The file.
    pub path: PathBuf,
    /// The reaction time that the verdicts hold for.
    pub reaction_ms: Tick,
    /// Its games, in order.
    pub games: Vec<ReviewedGame>,
}

/// One game of a trace.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReviewedGame {
    /// Its place in the file, from 1.
    pub number: u64,
    /// The seed that it names.
    pub seed: Seed,
    /// The player that it names.
    pub player: Option<String>,
    /// Its hits, oldest first.
    pub hits: Vec<HitReview>,
    /// The kind of each NPC that hits, unless it is ordinary. There is no such map for a game without kinds.
    pub kinds: Option<BTreeMap<u16, NpcKind>>,
    /// Kept for the games of the first [`SHOWN`](TraceReview::SHOWN) hits.
    pub(crate) recording: Option<Recording>,
}

impl ReviewedGame {
    /// The kind of an NPC that hits, unless it is ordinary.
    pub fn kind_of(&self, npc: u16) -> Option<NpcKind> {
        self.kinds.as_ref()?.get(&npc).copied()
    }
}

impl TraceReview {
    /// So many hits are shown one by one.
    pub(crate) const SHOWN: usize = 30;
    /// Games are read and reviewed in batches of about this many events and cells.
    const BATCH_SIZE: u64 = 200_000;

    /// Reviews every hit in a trace file, or in standard input for `-`.
    pub fn play(path: &Path, reaction_ms: Tick, context: &mut Context) -> Result<Self> {
        check_reaction(reaction_ms)?;
        let review = move |game: Recording, count_game: &mut dyn FnMut() -> Result<()>| {
            let (start, events) = (game.start(), game.events());
            let can_be_followed = !game.hits().is_empty() && can_follow(start, events);
            let hits = review_hits(start, events, can_be_followed, reaction_ms, count_game)?;
            Ok((game, hits))
        };
        let (mut reader, mut games, mut hits_so_far) = (TraceReader::open(path)?, Vec::new(), 0);
        loop {
            let batch = next_batch(&mut reader)?;
            if batch.is_empty() {
                return Ok(Self { path: path.to_owned(), reaction_ms, games });
            }
            for (game, hits) in context.runner.each(batch, review)? {
                let is_shown = hits_so_far < Self::SHOWN && !hits.is_empty();
                hits_so_far += hits.len();
                let (number, seed, player) =
                    (games.len() as u64 + 1, game.seed(), game.start().player.clone());
                let hitters = hits.iter().flat_map(|review| &review.hit.npcs);
                let mut kinds = BTreeMap::new();
                kinds.extend(hitters.filter_map(|&npc| Some((npc, game.rules().npc(npc).kind?))));
                let kinds = game.rules().has_kinds().then_some(kinds);
                let recording = is_shown.then_some(game);
                games.push(ReviewedGame { number, seed, player, hits, kinds, recording });
            }
        }
    }

    /// Every hit, with its game.
    pub fn hits(&self) -> impl Iterator<Item = (&ReviewedGame, &HitReview)> {
        self.games.iter().flat_map(|game| game.hits.iter().map(move |hit| (game, hit)))
    }

    /// The number of hits with this verdict.
    pub fn count(&self, verdict: HitVerdict) -> u64 {
        self.hits().filter(|(_, hit)| hit.verdict == verdict).count() as u64
    }
}

fn next_batch(reader: &mut TraceReader) -> Result<Vec<Recording>> {
    let (mut batch, mut size) = (Vec::new(), 0);
    while size < TraceReview::BATCH_SIZE
        && let Some(game) = reader.next().transpose()?
    {
        size += game.events().len() as u64 + game.rules().cell_count();
        batch.push(game);
    }
    Ok(batch)
}
