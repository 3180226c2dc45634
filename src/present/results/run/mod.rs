//! `run`, and what `bench` and `sweep` have in common with it.

pub(crate) mod kinds;
mod targets;

use self::targets::{Aim, Verdict};
use super::tallies;
use crate::analysis::run::{FailedBot, Group, Run};
use crate::game::engine::Outcome;
use crate::present::document::Card;
use crate::present::words::{distance, listed};
use crate::present::{Cell, Document, Present, Table};
use crate::text::{counted, grouped, percent};

impl Present for Run {
    fn document(&self) -> Document<'_> {
        let groups: Vec<_> = self.groups.iter().map(|group| (&group.labels, &group.tally)).collect();
        let table = tallies::win_rates(&groups, &|difficulty| self.plan.target(difficulty));
        if !self.is_whole() {
            return Document { tables: vec![table], ..self.outline("run") };
        }
        let leading: Vec<&Group> =
            self.groups.iter().skip(self.plan.leading_bot()).step_by(self.plan.bots.len()).collect();
        let games = counted(self.plan.games(), "game");
        let note = format!("{games} a row, on the same seeds. Hearts, steps and chases are means.");
        let aims = leading.iter().filter_map(|Group { labels, tally, .. }| {
            Some((&*labels.difficulty, tally.win_rate(), self.plan.target(&labels.difficulty)?))
        });
        let (aims, tolerance): (Vec<Aim>, _) = (aims.collect(), self.plan.scenario.usual_tolerance());
        let mut document = Document {
            answer: answer(&leading),
            cards: leading
                .iter()
                .map(|group| card(group, self.plan.target(&group.labels.difficulty), tolerance))
                .collect(),
            tables: vec![table.with_note(&note)],
            ..self.outline("run")
        };
        // A bot that fails says nothing of a difficulty.
        if !aims.is_empty() && leading.iter().all(|group| is_sound(group)) {
            document.remarks.push(targets::remark(&aims, tolerance));
            document.remarks.extend(targets::absent_bot(&self.plan));
            document.tables.push(targets::table(&leading[0].job.bot.title(), &aims, tolerance));
        }
        document.tables.extend(kinds::table(&leading));
        document
    }

    fn summary(&self) -> Table {
        let mut table = tallies::summary(&self.groups[0].labels, &[]);
        for Group { labels, tally, .. } in &self.groups {
            table.row(&[&tallies::summary_cells(labels, tally)]);
        }
        table
    }
}

impl Run {
    /// A document that says how the games went, but not yet what they showed.
    pub(super) fn outline(&self, kind: &'static str) -> Document<'_> {
        Document {
            kind,
            subject: self.plan.heading(),
            warnings: self.failed_bots().iter().map(failure).collect(),
            closeups: self.closeups.as_ref(),
            settings: self.plan.named_settings(),
            effort: self.speed(),
            completion: self.completion(),
            ..Document::default()
        }
    }

    fn speed(&self) -> String {
        let games: u64 = self.groups.iter().map(|group| group.tally.games()).sum();
        let seconds = self.took.as_secs_f64();
        let rate = games as f64 / seconds;
        let rate = if rate < 10.0 { format!("{rate:.2}") } else { grouped(rate as u64) };
        let (games, threads) = (counted(games, "game"), counted(self.threads as u64, "thread"));
        let shard = self.shard.map(|shard| format!("Only shard {shard}: ")).unwrap_or_default();
        let stop = if self.is_interrupted { "Interrupted after " } else { "" };
        format!("{shard}{stop}{games} in {seconds:.2} s on {threads}: {rate} games/s")
    }
}

fn failure(bot: &FailedBot) -> String {
    let (errors, games) = (grouped(bot.errors), counted(bot.games, "game"));
    let given_up = if bot.is_given_up { " It failed so often that it was not started again." } else { "" };
    format!("The bot “{}” failed in {errors} of {games}, which count as not won.{given_up}", bot.label)
}

/// `groups` are one bot's, at each difficulty.
fn answer(groups: &[&Group]) -> String {
    let rate = |group: &&Group| group.tally.win_rate().value;
    let wins = match groups {
        [only] => format!("{} of {}", percent(rate(only)), counted(only.tally.games(), "game")),
        _ if groups.len() <= 4 => listed(
            groups
                .iter()
                .map(|group| format!("{} on {}", percent(rate(group)), group.labels.difficulty))
                .collect(),
        ),
        _ => {
            let (low, high) =
                (groups.iter().map(rate).fold(1.0, f64::min), groups.iter().map(rate).fold(0.0, f64::max));
            format!(
                "from {} to {} over {} difficulties",
                percent(low),
                percent(high),
                grouped(groups.len() as u64)
            )
        }
    };
    format!("The bot “{}” wins {wins}", groups[0].job.bot.title())
}

fn is_sound(group: &Group) -> bool {
    group.tally.count(Outcome::Error) == 0
}

fn card(group: &Group, target: Option<f64>, tolerance: f64) -> Card {
    let rate = group.tally.win_rate();
    let aim =
        target.filter(|_| is_sound(group)).map(|target| (Verdict::new(rate, target, tolerance), target));
    Card {
        label: group.labels.difficulty.clone(),
        figure: Cell::Number(rate.value, percent),
        is_good: aim.and_then(|(verdict, _)| verdict.is_good()),
        detail: aim.map_or(format!("95% interval {}", rate.interval()), |(verdict, target)| {
            format!("{}: {}", verdict.words(), distance(rate.value, target))
        }),
    }
}
