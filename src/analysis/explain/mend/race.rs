//! Finds, among many edited layouts, those whose win rates are nearest to a target. Poor ones drop out early.

use super::edit::Edit;
use crate::analysis::batch::{Job, Runner};
use crate::analysis::explain::subject::Subject;
use crate::analysis::sorting::sort_by;
use crate::error::Result;
use crate::game::bots::Seat;
use crate::game::engine::{Layout, Outcome};

/// A layout with the edits that led to it, and its games in the search.
#[derive(Clone)]
pub(super) struct Draft {
    /// Sorted.
    pub edits: Vec<Edit>,
    pub layout: Layout,
    score: Score,
}

#[derive(Clone, Copy, Default)]
struct Score {
    games: u64,
    wins: u64,
    /// The sum of the games' ease: from 0 for a loss at the start to [`EASIEST`] for a win without a hit.
    ease: u64,
}

const EASIEST: u64 = 1000;
/// The games of each heat. After each but the last, a part of the drafts drops out.
const HEATS: [u64; 3] = [80, 320, 1600];
const FINALISTS: usize = 20;
/// So many drafts of one idea may go on to the next heat.
const MOST_ALIKE: usize = 4;

impl Draft {
    pub fn new(mut edits: Vec<Edit>, layout: Layout) -> Self {
        sort_by(&mut edits, Edit::cmp);
        Self { edits, layout, score: Score::default() }
    }

    pub fn win_rate(&self) -> f64 {
        self.score.wins as f64 / self.score.games.max(1) as f64
    }

    /// Whether it clearly needs more edits, so that fine differences do not matter yet.
    pub fn is_far_from(&self, target: f64) -> bool {
        (self.win_rate() - target).abs() > 0.12
    }

    /// Its distance from the target. Where all games are lost, or all won, win rates do not tell drafts apart.
    /// So that distance is stretched by how far the games were from going the other way.
    pub fn shortfall(&self, target: f64) -> f64 {
        let ease = self.score.ease as f64 / (EASIEST * self.score.games.max(1)) as f64;
        let gap = target - self.win_rate();
        gap.abs() * if gap > 0.0 { 2.0 - ease } else { 1.0 + ease }
    }

    /// Whether each of its edits is like one of the other's.
    pub fn is_like(&self, other: &Self) -> bool {
        self.edits.iter().all(|edit| other.edits.iter().any(|&theirs| edit.is_like(theirs)))
    }
}

/// The first `count` drafts, passing over any that is like `most_alike` earlier ones.
pub(super) fn varied(drafts: impl IntoIterator<Item = Draft>, count: usize, most_alike: usize) -> Vec<Draft> {
    let mut kept: Vec<Draft> = Vec::new();
    for draft in drafts {
        if kept.len() < count && kept.iter().filter(|earlier| draft.is_like(earlier)).count() < most_alike {
            kept.push(draft);
        }
    }
    kept
}

/// The finalists, nearest first. In each heat all drafts play the same games.
pub(super) fn race(
    mut drafts: Vec<Draft>,
    target: f64,
    subject: &mut Subject,
    runner: &Runner,
) -> Result<Vec<Draft>> {
    let finalists = subject.affordable(FINALISTS as u64, 6) as usize;
    for (games, places) in HEATS.into_iter().zip([(drafts.len() / 5).max(finalists), finalists, finalists]) {
        let games = subject.fresh(games);
        let jobs = drafts.iter().map(|draft| subject.job(&draft.layout, games.clone()));
        runner.run(&jobs.collect::<Result<Vec<Job>>>()?, play, |chunk| {
            let (score, Score { games, wins, ease }) = (&mut drafts[chunk.job].score, chunk.part);
            *score = Score { games: score.games + games, wins: score.wins + wins, ease: score.ease + ease };
            chunk.error.map_or(Ok(()), Err)
        })?;
        sort_by(&mut drafts, |a, b| a.shortfall(target).total_cmp(&b.shortfall(target)));
        drafts = varied(drafts, places, MOST_ALIKE);
        if drafts.iter().all(|draft| draft.score.games > HEATS[0] && draft.is_far_from(target)) {
            break;
        }
    }
    Ok(drafts)
}

fn play(_: usize, seat: &mut Seat, game: u64, score: &mut Score) -> Result<()> {
    let result = seat.play(game)?;
    let (board, hearts) = (seat.game().board(), seat.game().rules().hearts);
    let steps_from = |cell| u64::from(board.steps_to_goal().get(cell).expect("no edit cuts off the goal"));
    let way = steps_from(board.start());
    let has_won = result.outcome == Outcome::Win;
    score.games += 1;
    score.wins += u64::from(has_won);
    score.ease += EASIEST / 2 * way.saturating_sub(steps_from(result.end)) / way;
    score.ease += EASIEST / 2 * u64::from(has_won) * u64::from(result.hearts) / u64::from(hearts);
    seat.unless_failed(())
}
