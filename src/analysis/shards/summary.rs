//! The sums of per-game files, in memory that grows with the groups and shards, not with the games.

use std::collections::BTreeMap;
use std::path::Path;

use rustc_hash::FxHashMap;

use super::audit::{self, Received, Shards};
use super::reader::{GameReader, Row};
use super::seed_set::SeedSet;
use super::settings_check::SettingsCheck;
use super::tag::{Run, Tag};
use crate::analysis::ranking::{Ranking, Score};
use crate::analysis::stats::Tally;
use crate::error::{Error, ErrorKind, Result};
use crate::formats::output::csv::Labels;
use crate::game::engine::Outcome;
use crate::game::rng::Seed;
use crate::text::{counted, grouped};

/// What per-game files add up to.
#[derive(Debug)]
pub struct Summary {
    /// In the order of the run's own summary, or for ordinary files in that of their first rows.
    pub groups: Vec<GroupSummary>,
    /// The bots in order, if that was asked for.
    pub ranking: Option<Ranking>,
    /// How many files were read.
    pub files: usize,
    /// Whether several ordinary files were read, of which one does not record its settings.
    pub has_unchecked_settings: bool,
    /// Which shards to run again because an outside bot failed in them, as advice.
    rerun_for_errors: Option<String>,
}

/// The games behind one row of a summary.
#[derive(Debug, Default)]
pub struct GroupSummary {
    /// Its names.
    pub labels: Labels,
    /// Its sums.
    pub tally: Tally,
    /// What a ranking needs, if that was asked for.
    score: Option<Score>,
    seeds: SeedSet,
    /// The first seed that has no playable board, and the cause.
    unplayable: Option<(Seed, String)>,
}

/// The rows of one sharded run, or of all ordinary files.
#[derive(Default)]
struct Pile<'a> {
    groups: BTreeMap<u64, GroupSummary>,
    /// The group numbers of ordinary rows, which carry none.
    numbers: FxHashMap<Labels, u64>,
    shards: Shards<'a>,
}

#[derive(Default)]
struct Gatherer<'a> {
    piles: FxHashMap<Option<Run>, Pile<'a>>,
    with_scores: bool,
    groups: u64,
    settings: SettingsCheck<'a>,
}

impl Summary {
    const MOST_GROUPS: u64 = 1_000_000;

    /// Reads ordinary per-game files, or all shards of one run. `-` is standard input.
    /// A ranking takes a few bits for each game, and so is made only on request.
    ///
    /// It refuses a game that comes twice, a difficulty with two sets of settings, and
    /// shards that are missing, cut short or of another run.
    pub fn read(paths: &[impl AsRef<Path>], rank: bool) -> Result<Self> {
        let mut gatherer = Gatherer { with_scores: rank, ..Gatherer::default() };
        // A damaged file does not end the reading, so that one message can name every shard to run again.
        let read = paths.iter().enumerate().map(|(order, path)| gatherer.read(order, path.as_ref()));
        let damage: Vec<Error> = read.filter_map(Result::err).collect();
        let runs = gatherer.piles.iter().map(|(&run, pile)| (run, &pile.shards)).collect();
        let run = audit::check(runs, damage)?;
        let pile = gatherer.piles.remove(&run).ok_or_else(|| {
            Error::input("there are no games in these files").help("give the files that --csv writes")
        })?;
        let failed = pile.shards.iter().filter(|(_, received)| received.has_errors);
        let failed: Vec<u64> = failed.map(|(&number, _)| number).collect();
        let mut groups: Vec<GroupSummary> = pile.groups.into_values().collect();
        if groups.iter().any(|group| group.unplayable.is_some()) {
            groups.iter_mut().for_each(GroupSummary::mark_if_unplayable);
        }
        let rerun_for_errors = run.and_then(|run| audit::run_again(&failed, run.shards));
        let has_unchecked_settings = paths.len() > 1 && gatherer.settings.has_gaps;
        let summary =
            Self { groups, ranking: None, files: paths.len(), has_unchecked_settings, rerun_for_errors };
        Ok(Self { ranking: rank.then(|| summary.rank()).transpose()?, ..summary })
    }

    fn rank(&self) -> Result<Ranking> {
        let differs =
            |labels: &Labels| labels.scenario != self.groups[0].labels.scenario || !labels.more.is_empty();
        if !self.has_same_seeds() || self.groups.iter().any(|group| differs(&group.labels)) {
            let cause = "--rank needs one scenario, no varied keys, and the same seeds for every bot";
            return Err(
                Error::input(cause).help("give the whole files of one `bench` or `run`, or leave out --rank")
            );
        }
        Ok(Ranking::new(self.groups.iter().filter_map(|GroupSummary { labels, score, .. }| {
            Some((&*labels.difficulty, &*labels.bot, score.as_ref()?))
        })))
    }

    /// Fails if an outside bot failed in any game, as the run would have failed on one machine.
    pub fn check_errors(&self) -> Result<()> {
        let errors: u64 = self.groups.iter().map(|group| group.tally.count(Outcome::Error)).sum();
        if errors == 0 {
            return Ok(());
        }
        let again = self.rerun_for_errors.as_deref().unwrap_or("run again");
        let cause = format!("an outside bot failed in {}", counted(errors, "game"));
        Err(Error::new(ErrorKind::Bot, cause).help(format!("mend the bot, and {again}")))
    }

    /// Whether every playable group has the same seeds, as those of a whole run have.
    pub fn has_same_seeds(&self) -> bool {
        let mut seeds =
            self.groups.iter().filter(|group| group.unplayable.is_none()).map(|group| &group.seeds);
        seeds.next().is_none_or(|first| seeds.all(|other| other == first))
    }
}

impl<'a> Gatherer<'a> {
    /// `order` is the file's place among those given.
    fn read(&mut self, order: usize, path: &'a Path) -> Result<()> {
        let mut reader = GameReader::open(path)?;
        let mut next = reader.next()?;
        while let Some((first, _)) = next {
            let (labels, tag) = reader.group()?;
            if tag.is_none() {
                self.settings
                    .add(&labels, reader.settings_hash(), path)
                    .map_err(|error| error.at(reader.place()))?;
            }
            let (group, received) = self.find(labels, tag).map_err(|error| error.at(reader.place()))?;
            if received.files.last() != Some(&(order, path)) {
                received.files.push((order, path));
            }
            let (mut row, share) = (first, tag.as_ref().map(Tag::seeds));
            next = loop {
                if share.as_ref().is_some_and(|share| !share.contains(&row.seed)) {
                    let cause = format!("seed {} does not belong to this shard", row.seed);
                    return Err(reader.refuse(cause).help("the file was edited: copy or make it again"));
                }
                // A row without a game stands for the rest of its shard's seeds.
                let end =
                    share.as_ref().filter(|_| row.game.is_none()).map_or(row.seed + 1, |share| share.end);
                if group.seeds.insert(row.seed..end) {
                    received.games += end - row.seed;
                    received.has_errors |= row.game.is_some_and(|game| game.outcome == Outcome::Error);
                    group.add(&row, &reader)?;
                } else if tag.is_some() {
                    received.is_doubled = true;
                } else {
                    let Labels { difficulty, bot, .. } = &group.labels;
                    let cause =
                        format!("seed {} of `{difficulty}` and `{bot}` comes a second time", row.seed);
                    return Err(reader
                        .refuse(cause)
                        .help("give each game once, and the files of one run at a time"));
                }
                match reader.next()? {
                    Some((same_group, false)) => row = same_group,
                    other => break other,
                }
            };
        }
        Ok(())
    }

    /// The group and the shard to which a row's names lead.
    fn find(&mut self, labels: Labels, tag: Option<Tag>) -> Result<(&mut GroupSummary, &mut Received<'a>)> {
        let pile = self.piles.entry(tag.map(|tag| tag.run)).or_default();
        if pile.groups.values().next().is_some_and(|first| {
            !first.labels.more.iter().map(|(key, _)| key).eq(labels.more.iter().map(|(key, _)| key))
        }) {
            return Err(Error::input("this file varies other keys than the ones before it")
                .help("give the files of one run at a time"));
        }
        let unused = pile.numbers.len() as u64;
        let number =
            tag.map_or_else(|| *pile.numbers.entry(labels.clone()).or_insert(unused), |tag| tag.group);
        let group = pile.groups.entry(number).or_insert_with(|| {
            self.groups += 1;
            GroupSummary {
                labels: labels.clone(),
                score: self.with_scores.then(Score::default),
                ..Default::default()
            }
        });
        if self.groups > Summary::MOST_GROUPS {
            let cause = format!("there are more groups than the limit of {}", grouped(Summary::MOST_GROUPS));
            return Err(Error::input(cause).help("check the columns `scenario`, `difficulty` and `bot`"));
        }
        if group.labels != labels {
            return Err(Error::input("the row's names differ from those of earlier rows of its group")
                .help("a spreadsheet may have changed them, here or in an earlier file: give the files as they were made"));
        }
        Ok((group, pile.shards.entry(tag.map_or(0, |tag| tag.shard)).or_default()))
    }
}

impl GroupSummary {
    #[inline]
    fn add(&mut self, row: &Row, reader: &GameReader) -> Result<()> {
        let Some(game) = &row.game else {
            self.unplayable = self.unplayable.take().into_iter().chain([(row.seed, reader.cause()?)]).min();
            return Ok(());
        };
        self.tally.add(game);
        if let Some(score) = &mut self.score {
            score.add(row.seed, game, row.shortest_steps);
        }
        Ok(())
    }

    /// As in a sweep's own summary, an unplayable point has its cause in a further column, and no games.
    fn mark_if_unplayable(&mut self) {
        let cause = self.unplayable.as_ref().map(|(_, cause)| cause.clone());
        if cause.is_some() {
            self.tally = Tally::default();
        }
        self.labels.more.push(("unplayable".to_owned(), cause.unwrap_or_default()));
    }
}
