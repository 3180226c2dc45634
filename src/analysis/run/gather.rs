//! What the workers keep of each game.

use crate::analysis::batch::Job;
use crate::analysis::closeup::Study;
use crate::analysis::hits::{HitRows, play_for_hits};
use crate::analysis::ranking::Score;
use crate::analysis::stats::Tally;
use crate::analysis::stopping::StopRule;
use crate::error::{Error, Result};
use crate::formats::output::csv::GameRows;
use crate::game::bots::Seat;
use crate::game::engine::Outcome;
use crate::game::rng::Seed;

/// A broken bot fails thousands of times in the same few ways.
pub const CAUSES_SHOWN: usize = 3;

/// What an analysis needs beyond the tallies.
#[derive(Clone, Copy, Default)]
pub struct Extras {
    /// With one, the games are played in stages.
    pub stop_rule: Option<StopRule>,
    /// For a ranking.
    pub scores: bool,
    /// For a report.
    pub studies: bool,
    /// Whether games with kinds of NPC are watched as for a report, even without one.
    pub hits_by_kind: bool,
    /// Whether the other groups go on when one has no playable board.
    pub skips_unplayable: bool,
    /// Whether bots' failures, which name their seeds, are told only after the last game.
    pub has_secret_seeds: bool,
}

/// What is gathered from a stretch of seeds.
#[derive(Default)]
pub struct Part {
    pub tally: Tally,
    pub boards_drawn: u64,
    pub score: Score,
    pub study: Study,
    pub rows: Vec<u8>,
    pub hit_rows: Vec<u8>,
    pub failures: Vec<Error>,
}

pub struct Gatherer {
    extras: Extras,
    /// One for each job, or none if no rows are written.
    writers: Vec<GameRows>,
    /// The same for the rows of hits.
    hit_writers: Vec<HitRows>,
    /// The seed from which games are no longer watched for a report's map of hits.
    unwatched_from: Seed,
}

impl Gatherer {
    pub fn new(jobs: &[Job], extras: Extras, writers: Vec<GameRows>, hit_writers: Vec<HitRows>) -> Self {
        let (first, games) = (jobs[0].seeds.start, jobs[0].games());
        // Watching is slower, so a long run watches a small share, and a ranking times the other games.
        // Games with kinds are watched even without a page, so fewer of them are.
        let has_kinds = jobs.iter().any(|job| job.rules.has_kinds());
        let most = if has_kinds { 10_000 } else { 100_000 };
        let affordable = (games / 10).max(60_000 / jobs.len() as u64).min(most);
        let watched = affordable.min(if extras.scores { games / 2 } else { games });
        Self {
            extras,
            writers,
            hit_writers,
            unwatched_from: if extras.studies || (extras.hits_by_kind && has_kinds) {
                first + watched
            } else {
                0
            },
        }
    }

    #[inline]
    pub fn play(&self, job: usize, seat: &mut Seat, seed: Seed, part: &mut Part) -> Result<()> {
        let shortest_steps = |seat: &Seat| seat.game().board().solution().map(<[_]>::len);
        let (result, hits);
        if seed < self.unwatched_from {
            (result, hits) = part.study.watch(seat, seed)?;
            if self.extras.scores {
                part.score.add(seed, &result, shortest_steps(seat).map(|steps| steps as u64));
            }
        } else {
            (result, hits) = match self.hit_writers.is_empty() {
                _ if self.extras.scores => (part.score.play(seat, seed)?, Vec::new()),
                true => (seat.play(seed)?, Vec::new()),
                false => play_for_hits(seat, seed, drop)?,
            };
            if self.extras.studies {
                part.study.add(seat, seed, result);
            }
        }
        part.tally.add(&result);
        part.boards_drawn += u64::from(seat.game().boards_drawn());
        if let Some(writer) = self.writers.get(job) {
            writer.append(&mut part.rows, seed, &result, shortest_steps(seat));
        }
        if let Some(writer) = self.hit_writers.get(job) {
            writer.append(&mut part.hit_rows, seed, &hits, seat.game().rules());
        }
        if result.outcome == Outcome::Error && part.failures.len() < CAUSES_SHOWN {
            part.failures.extend(seat.failure().cloned());
        }
        Ok(())
    }
}
