//! Where the players of one layout go, and where and by whom they are hit.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::analysis::batch::{Job, Runner};
use crate::analysis::hits::play_for_hits;
use crate::analysis::sorting::sort_by_key;
use crate::analysis::stats::Tally;
use crate::error::Result;
use crate::game::board::Cell;
use crate::game::bots::Seat;
use crate::game::engine::Outcome;

#[derive(Default)]
pub(super) struct Survey {
    pub tally: Tally,
    pub hearts_lost: BTreeMap<Cell, u64>,
    /// Each NPC's hits, in parts of [`WHOLE_HIT`](Self::WHOLE_HIT). NPCs that hit together share the hit.
    pub blame: BTreeMap<u16, u64>,
    /// Of the first games.
    pub walks: Vec<Walk>,
}

/// One player's way.
pub(super) struct Walk {
    /// Each cell that they stood on, once.
    pub visited: Vec<Cell>,
    /// From the start to where they ended, without loops or anything that they turned back from.
    pub course: Vec<Cell>,
    pub has_won: bool,
}

impl Survey {
    /// Whole numbers add up alike in any order, and up to ten NPCs divide this one.
    const WHOLE_HIT: u64 = 2520;
    const MOST_WALKS: u64 = 4000;

    pub fn of(job: Job, runner: &Runner) -> Result<Self> {
        let walks_end = job.seeds.start + Self::MOST_WALKS;
        let play = move |_, seat: &mut Seat, game, part: &mut Self| {
            let mut path = vec![seat.game().rules().start];
            let (result, hits) =
                play_for_hits(seat, game, |to| path.extend((game < walks_end).then_some(to)))?;
            seat.unless_failed(())?;
            part.tally.add(&result);
            for hit in hits {
                *part.hearts_lost.entry(hit.at).or_default() += u64::from(hit.hearts_lost);
                for &npc in &hit.npcs {
                    *part.blame.entry(npc).or_default() += Self::WHOLE_HIT / hit.npcs.len() as u64;
                }
            }
            part.walks.extend((game < walks_end).then(|| Walk::new(&path, result.outcome == Outcome::Win)));
            Ok(())
        };
        let mut whole = Self::default();
        runner.run(&[job], play, |chunk| {
            let Self { tally, hearts_lost, blame, walks } = chunk.part;
            whole.tally.merge(&tally);
            hearts_lost.into_iter().for_each(|(at, lost)| *whole.hearts_lost.entry(at).or_default() += lost);
            blame.into_iter().for_each(|(npc, hits)| *whole.blame.entry(npc).or_default() += hits);
            whole.walks.extend(walks);
            chunk.error.map_or(Ok(()), Err)
        })?;
        Ok(whole)
    }

    /// The share of the hits that these NPCs have together.
    pub fn hit_share(&self, npcs: &[usize]) -> f64 {
        match npcs.iter().filter_map(|&npc| self.blame.get(&(npc as u16))).sum::<u64>() {
            0 => 0.0,
            own => own as f64 / self.blame.values().sum::<u64>() as f64,
        }
    }

    /// The indexes of so many NPCs, with those first that hit most.
    pub fn npcs_by_hits(&self, count: usize) -> Vec<u16> {
        let mut npcs: Vec<u16> = (0..count as u16).collect();
        sort_by_key(&mut npcs, |npc| std::cmp::Reverse(self.blame.get(npc)));
        npcs
    }
}

impl Walk {
    pub fn new(path: &[Cell], has_won: bool) -> Self {
        let last_visits: FxHashMap<Cell, usize> = path.iter().copied().zip(0..).collect();
        let onward = |at: &Cell| path.get(last_visits[at] + 1).copied();
        let course = std::iter::successors(Some(path[0]), onward).collect();
        let mut visited: Vec<Cell> = last_visits.into_keys().collect();
        visited.sort_unstable();
        Self { visited, course, has_won }
    }
}
