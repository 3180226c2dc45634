//! Bots ranked on the same seeds, with tests of whether each really beats the next.

mod bench;
mod default_bots;
mod score;
mod significance;

use std::cmp::Reverse;
use std::time::Duration;

pub use bench::Bench;
use default_bots::suitable_bots;
pub use score::Score;

use crate::analysis::plan::is_fair;
use crate::analysis::sorting::sort_by_key;
use crate::analysis::stats::{CONFIDENCE, Estimate};
use crate::analysis::stopping::StopRule;
use crate::game::engine::Outcome;

/// The bots in order, at each difficulty and over all.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ranking {
    /// A table for each difficulty.
    pub tables: Vec<League>,
    /// One over all difficulties, if there are several and every bot played them all.
    pub overall: Option<League>,
}

/// One table of a ranking.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct League {
    /// The difficulty, or `overall`.
    pub name: String,
    /// By wins, then by the shorter way, then by hearts. Bots with error games come last.
    pub standings: Vec<Standing>,
    /// The best fair bot's lead over the next fair one. A clairvoyant bot may stand between them.
    pub fair_lead: Option<Lead>,
    /// Under a stop rule, the bots whose lead over a neighbour is neither real nor negligible, with that neighbour.
    pub unsettled: Vec<[String; 2]>,
}

/// One bot's row of a table.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// From 1, and shared by bots that nothing tells apart. A bot with error games has none.
    pub rank: Option<usize>,
    /// The bot's name.
    pub bot: String,
    /// The games in which it failed.
    pub errors: u64,
    /// Its share of wins, with a 95% interval.
    pub win_rate: Estimate,
    /// The mean hearts left, over all games.
    pub mean_hearts: f64,
    /// The steps of its wins, as a multiple of their shortest routes.
    pub steps_ratio: Option<f64>,
    /// The time of its games, the engine's share included, for each action. Unknown for games read from a file.
    pub time_per_move: Option<Duration>,
    /// How it compares with the next ranked bot.
    pub lead: Option<Lead>,
}

/// One bot's lead over the next.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lead {
    /// The difference of their win rates.
    pub win_rate: f64,
    /// The paired test's p-value, corrected by Holm's method for all pairs of bots in the table.
    pub p_value: f64,
}

impl Lead {
    /// Whether it is significant at 5%.
    pub fn is_real(&self) -> bool {
        self.p_value < 1.0 - CONFIDENCE
    }
}

impl Ranking {
    /// Ranks scores, each given with its difficulty and its bot. All must be of the same seeds.
    pub fn new<'a>(scores: impl IntoIterator<Item = (&'a str, &'a str, &'a Score)>) -> Self {
        Self::under(None, scores)
    }

    /// The same, with tests that allow for a stop rule, if there is one.
    pub fn under<'a>(
        rule: Option<StopRule>,
        scores: impl IntoIterator<Item = (&'a str, &'a str, &'a Score)>,
    ) -> Self {
        Self::of_list(rule, &Vec::from_iter(scores))
    }

    fn of_list(rule: Option<StopRule>, scores: &[(&str, &str, &Score)]) -> Self {
        let by_difficulty =
            grouped(scores.iter().map(|&(difficulty, bot, score)| (difficulty, (bot, vec![score]))));
        let by_bot = grouped(scores.iter().map(|&(_, bot, score)| (bot, score)));
        let difficulties = by_difficulty.len();
        let has_overall = difficulties > 1 && by_bot.iter().all(|(_, scores)| scores.len() == difficulties);
        Self {
            tables: by_difficulty.into_iter().map(|(name, bots)| League::new(name, bots, rule)).collect(),
            overall: has_overall.then(|| League::new("overall", by_bot, rule)),
        }
    }

    /// Whether a stop rule needs no more games.
    pub fn is_settled(&self) -> bool {
        self.main_table().unsettled.is_empty()
    }

    /// The table that decides: the one over all difficulties, or else the first.
    pub(crate) fn main_table(&self) -> &League {
        self.overall.as_ref().unwrap_or(&self.tables[0])
    }

    /// The bots that have a rank in the main table, best first.
    pub(crate) fn ranked(&self) -> impl Iterator<Item = &Standing> {
        self.main_table().standings.iter().filter(|row| row.rank.is_some())
    }
}

/// The items under each name, in the order in which the names first come.
fn grouped<'a, T>(items: impl Iterator<Item = (&'a str, T)>) -> Vec<(&'a str, Vec<T>)> {
    let (mut places, mut groups) = (rustc_hash::FxHashMap::default(), Vec::new());
    for (name, item) in items {
        let place = *places.entry(name).or_insert_with(|| {
            groups.push((name, Vec::new()));
            groups.len() - 1
        });
        groups[place].1.push(item);
    }
    groups
}

impl League {
    /// Each bot comes with a score for each difficulty that the table covers.
    fn new(name: &str, bots: Vec<(&str, Vec<&Score>)>, rule: Option<StopRule>) -> Self {
        let mut rows: Vec<_> =
            bots.into_iter().map(|(bot, scores)| (Standing::new(bot, &scores), scores)).collect();
        sort_by_key(&mut rows, |(standing, _)| standing.sort_key());
        let (mut standings, scores): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
        let ranked = standings.iter().take_while(|standing| standing.errors == 0).count();
        let p_values = significance::between_pairs(&scores[..ranked], rule);
        let rates: Vec<f64> = standings.iter().map(|standing| standing.win_rate.value).collect();
        let lead = |upper: usize, lower: usize| {
            p_values
                .get(&(upper, lower))
                .map(|&p_value| Lead { win_rate: rates[upper] - rates[lower], p_value })
        };
        for place in 0..ranked {
            let equal = place
                .checked_sub(1)
                .filter(|&above| standings[above].sort_key() == standings[place].sort_key());
            standings[place].rank = equal.map_or(Some(place + 1), |above| standings[above].rank);
            standings[place].lead = lead(place, place + 1);
        }
        let mut fair = (0..ranked).filter(|&place| standings[place].is_fair());
        let fair_pair = fair.next().zip(fair.next());
        let fair_lead = fair_pair.and_then(|(best, next)| lead(best, next));
        let neighbours = (1..ranked).map(|place| (place - 1, place));
        let pairs = neighbours.chain(fair_pair.filter(|(best, next)| best + 1 < *next));
        let is_open = |&(upper, lower): &(usize, usize)| {
            let difference = || significance::difference(&scores[upper], &scores[lower], p_values.len());
            let is_real = lead(upper, lower).is_some_and(|lead| lead.is_real());
            rule.is_some_and(|rule| !is_real && !rule.is_negligible(difference()))
        };
        let names = |(upper, lower): (usize, usize)| [upper, lower].map(|place| standings[place].bot.clone());
        let unsettled = pairs.filter(is_open).map(names).collect();
        Self { name: name.to_owned(), standings, fair_lead, unsettled }
    }
}

impl Standing {
    fn new(bot: &str, scores: &[&Score]) -> Self {
        let mut total = score::Sums::default();
        scores.iter().for_each(|score| total.merge(&score.sums));
        Self {
            rank: None,
            bot: bot.to_owned(),
            errors: total.tally.count(Outcome::Error),
            win_rate: significance::win_rate(scores, &total.tally),
            mean_hearts: total.tally.mean_hearts(),
            steps_ratio: total.steps_ratio(),
            time_per_move: total.time_per_move(),
            lead: None,
        }
    }

    pub(crate) fn is_fair(&self) -> bool {
        is_fair(&self.bot)
    }

    /// The key to sort by, best first. Floats that are not negative sort as their bits do.
    fn sort_key(&self) -> impl Ord + use<> {
        let (wins, hearts) = (self.win_rate.value.to_bits(), self.mean_hearts.to_bits());
        (self.errors > 0, Reverse(wins), self.steps_ratio.map(f64::to_bits), Reverse(hearts))
    }
}
