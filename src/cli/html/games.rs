//! The reports of `run` and `bench`.

use mazesim::analysis::ranking::{League, Ranking, Standing};
use mazesim::formats::output::OutputFile;
use mazesim::present::html::{Card, Closeup, Closeups, Entry, Report, Table};
use mazesim::stats::Tally;
use mazesim::text::{counted, grouped, percent, seconds};
use mazesim::{BotSpec, Difficulty, Outcome, Result, Settings};

use super::{against, closeup, failures, gap, is_fair, leading_bot, listed, middle_group, points, write};
use crate::cli::Status;
use crate::cli::games::{Played, tables};
use crate::cli::selection::Plan;

/// Writes the report, unless the games were interrupted. With a `ranking` it is that of `bench`.
pub fn report(file: &mut OutputFile, plan: &Plan, played: &Played, ranking: Option<&Ranking>) -> Result<()> {
    if played.status == Status::Interrupted {
        return Ok(());
    }
    let (mut report, bot) = match ranking {
        Some(ranking) => ranked(plan, ranking),
        None => rated(plan, &played.tallies),
    };
    report.remarks.extend(failures(&played.tallies));
    let groups = plan.groups().into_iter().zip(&played.studies).map(|(group, study)| {
        let names = vec![group.labels.difficulty, group.job.bot.title()];
        Closeup { study: study.clone(), ..closeup(&plan.scenario, names, group.job, &Settings::default()) }
    });
    let first = middle_group(plan, bot);
    report.closeups = Closeups { menus: vec!["Difficulty", "Bot"], groups: groups.collect(), first };
    report.subject = plan.heading();
    report.settings =
        plan.difficulties.iter().map(|(row, rules)| (row.name.clone(), rules.settings().clone())).collect();
    write(file, report)
}

/// The report of `run`, and the index of the bot that it leads with.
fn rated<'a>(plan: &Plan, tallies: &[Tally]) -> (Report<'a>, usize) {
    let bot = leading_bot(&plan.bots);
    let by_difficulty = plan.difficulties.iter().zip(tallies.chunks(plan.bots.len()));
    let rows: Vec<(&Difficulty, &[Tally])> =
        by_difficulty.map(|((row, _), tallies)| (row, tallies)).collect();
    let rates = || rows.iter().map(|(row, tallies)| (*row, tallies[bot].win_rate()));
    let wins = match rows.len() {
        1 => {
            format!("{} of {}", percent(tallies[bot].win_rate().value), counted(tallies[bot].games(), "game"))
        }
        2..=4 => listed(rates().map(|(row, rate)| format!("{} on {}", percent(rate.value), row.name))),
        count => {
            let values = || rates().map(|(_, rate)| rate.value);
            let (low, high) = (values().fold(1.0, f64::min), values().fold(0.0, f64::max));
            format!("from {} to {} over {} difficulties", percent(low), percent(high), grouped(count as u64))
        }
    };
    let cards = rates().map(|(row, rate)| Card {
        label: row.name.clone(),
        figure: percent(rate.value),
        detail: match row.target_win_rate {
            Some(target) => against(rate.value, target),
            None => format!("95% interval {}", rate.interval()),
        },
        is_good: None,
    });
    let report = Report {
        kind: "run",
        answer: format!("The bot “{}” wins {wins}", plan.bots[bot].title()),
        cards: cards.collect(),
        tables: vec![win_rates(&rows, &plan.bots)],
        ..Report::default()
    };
    (report, bot)
}

fn win_rates(rows: &[(&Difficulty, &[Tally])], bots: &[BotSpec]) -> Table {
    let occurs = |&outcome: &Outcome| rows.iter().flat_map(|row| row.1).any(|tally| tally.count(outcome) > 0);
    let rare: Vec<Outcome> = [Outcome::Timeout, Outcome::Error].into_iter().filter(occurs).collect();
    let has_targets = rows.iter().any(|(row, _)| row.target_win_rate.is_some());
    let mut table = Table::new("Win rates", ["bot"])
        .and(Table::RATE_HEADINGS)
        .and(["hearts", "steps", "chases", "median win"])
        .and(rare.iter().map(|rare| format!("{rare}s")))
        .noting(format!(
            "{} a row, on the same seeds. A whisker spans the interval{}. Hearts, steps and chases are means.",
            counted(rows[0].1[0].games(), "game"),
            if has_targets { ", and ▼ marks the target" } else { "" }
        ));
    for (row, tallies) in rows {
        table.band(&row.name, row.target_win_rate);
        for (bot, tally) in bots.iter().zip(*tallies) {
            let means = [
                Entry::Figure(format!("{:.2}", tally.mean_hearts())),
                Entry::Figure(format!("{:.1}", tally.mean_steps())),
                Entry::Figure(format!("{:.1}", tally.mean_chases())),
                Entry::maybe(tally.median_win_ms().map(seconds)),
            ];
            let share = |&rare| Entry::Figure(percent(tally.count(rare) as f64 / tally.games() as f64));
            let rate = Entry::rate(tally.win_rate(), row.target_win_rate);
            table.row(
                [Entry::Name(bot.title())].into_iter().chain(rate).chain(means).chain(rare.iter().map(share)),
            );
        }
    }
    table
}

/// The report of `bench`, and the index of the bot that it leads with.
fn ranked<'a>(plan: &Plan, ranking: &Ranking) -> (Report<'a>, usize) {
    let main = ranking.overall.as_ref().unwrap_or(&ranking.tables[0]);
    let (fair, clairvoyant): (Vec<&Standing>, Vec<&Standing>) = main
        .standings
        .iter()
        .filter(|standing| standing.rank.is_some())
        .partition(|standing| is_fair(&standing.bot));
    let wins = |standing: &Standing| percent(standing.win_rate.value);
    let answer = match fair[..] {
        [] => "No fair bot finished all its games".to_owned(),
        [only] => format!("The bot “{}” wins {}", only.bot, wins(only)),
        [best, next, ..] if best.win_rate.value == next.win_rate.value => {
            let equals = fair.iter().filter(|other| other.win_rate.value == best.win_rate.value).count();
            format!("{equals} bots tie on wins, at {}", wins(best))
        }
        [best, next, ..] => {
            let lead = points(gap(best.win_rate.value, next.win_rate.value));
            format!("The bot “{}” leads with {} wins, {lead} ahead of “{}”", best.bot, wins(best), next.bot)
        }
    };
    let is_unsure =
        fair.first().and_then(|best| best.lead).is_some_and(|lead| lead.win_rate > 0.0 && !lead.is_real());
    let doubt =
        is_unsure.then(|| "Its lead over the next bot could be luck: more games would tell.".to_owned());
    let ceilings = clairvoyant.iter().map(|standing| {
        format!(
            "The bot “{}” knows the future and wins {}, so it is no fair rival.",
            standing.bot,
            wins(standing)
        )
    });
    let cards = fair.iter().take(3).map(|standing| Card {
        label: standing.bot.clone(),
        figure: wins(standing),
        detail: format!("95% interval {}", standing.win_rate.interval()),
        is_good: None,
    });
    let note = "Route is the steps of a bot’s wins against the shortest route. Beats next is a paired test of wins, \
                corrected for all the pairs of bots. The time of a move depends on the machine.";
    let overall =
        ranking.overall.iter().map(|league| leagues("Overall ranking", std::slice::from_ref(league), plan));
    let mut tables: Vec<Table> =
        overall.chain([leagues("Ranking by difficulty", &ranking.tables, plan)]).collect();
    let first = tables.remove(0).noting(note);
    tables.insert(0, first);
    let report = Report {
        kind: "bench",
        answer,
        remarks: doubt.into_iter().chain(ceilings).collect(),
        cards: cards.collect(),
        tables,
        ..Report::default()
    };
    let best = plan.bots.iter().position(|bot| fair.first().is_some_and(|best| best.bot == bot.label()));
    (report, best.unwrap_or(0))
}

fn leagues(title: &str, leagues: &[League], plan: &Plan) -> Table {
    let mut table = Table::new(title, ["#", "bot"]).and(Table::RATE_HEADINGS).and([
        "hearts",
        "route",
        "a move",
        "beats next",
    ]);
    for league in leagues {
        let difficulty = plan.difficulties.iter().find(|(row, _)| row.name == league.name);
        let target = difficulty.and_then(|(row, _)| row.target_win_rate);
        if difficulty.is_some() {
            table.band(&league.name, target);
        }
        for standing in &league.standings {
            let who = [
                Entry::maybe(standing.rank.map(|rank| rank.to_string())),
                Entry::Name(BotSpec::title_of(&standing.bot)),
            ];
            let rest = [
                Entry::Figure(format!("{:.2}", standing.mean_hearts)),
                Entry::maybe(standing.steps_ratio.map(|ratio| format!("{ratio:.2}×"))),
                Entry::maybe(standing.time_per_move.map(tables::short_time)),
                Entry::Text(tables::verdict(standing)),
            ];
            table.row(who.into_iter().chain(Entry::rate(standing.win_rate, target)).chain(rest));
        }
    }
    table
}
