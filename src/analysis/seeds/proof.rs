//! Finds a winning game on each layout.

use std::ops::Range;

use super::rating::count_wins;
use crate::analysis::batch::{Job, Runner};
use crate::error::Result;
use crate::game::bots::BotSpec;
use crate::game::rng::Seed;

/// A game that was played and won.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Proof {
    /// Who won it.
    pub bot: BotSpec,
    /// Which reroll it is. It is 0 wherever a win of the seed's own game was found.
    pub reroll: u64,
}

/// A proof for each layout, which is given as its seed and the first reroll that the job's bot won.
pub(super) fn find(
    job: &Job,
    layouts: &[(Seed, Option<u64>)],
    runner: &Runner,
) -> Result<Vec<Option<Proof>>> {
    let own = |reroll| Proof { bot: job.bot.clone(), reroll };
    let mut proofs: Vec<_> = layouts.iter().map(|&(_, won)| won.filter(|&won| won == 0).map(own)).collect();
    if job.rules.level().is_some_and(|level| level.board().solution().is_none()) {
        return Ok(proofs);
    }
    let search = |proofs: &mut [Option<Proof>], bot: &str, rerolls: Range<u64>| -> Result<()> {
        let searcher = Job { bot: BotSpec::parse(bot)?, ..job.clone() };
        let open: Vec<usize> = (0..proofs.len()).filter(|&place| proofs[place].is_none()).collect();
        let jobs =
            Vec::from_iter(open.iter().map(|&at| searcher.with_rerolls(layouts[at].0, rerolls.clone())));
        for (place, wins) in open.into_iter().zip(count_wins(&jobs, false, runner)?) {
            proofs[place] = wins.first.map(|reroll| Proof { bot: searcher.bot.clone(), reroll });
        }
        Ok(())
    };
    search(&mut proofs, "solver", 0..1)?;
    // It sees only the NPCs nearby, so it gets through boards that are too large for `solver`.
    search(&mut proofs, "oracle", 0..1)?;
    for (proof, &(_, won)) in proofs.iter_mut().zip(layouts) {
        *proof = proof.take().or(won.map(own));
    }
    // A short search on other draws finds more than a long one on the same.
    search(&mut proofs, "solver:nodes=50000", 1..9)?;
    Ok(proofs)
}
