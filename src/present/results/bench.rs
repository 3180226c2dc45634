//! `bench`, and the ranking of `summarize --rank`.

use super::tallies::TargetOf;
use crate::analysis::ranking::{Bench, Lead, League, Ranking, Standing};
use crate::analysis::stopping::StopRule;
use crate::game::bots::BotSpec;
use crate::present::document::Card;
use crate::present::figures::{hundredths, millionths, nanoseconds};
use crate::present::words::{gap, listed, points};
use crate::present::{Cell, Document, Present, Table};
use crate::text::{counted, percent};

impl Present for Bench {
    fn document(&self) -> Document<'_> {
        let Some(ranking) = &self.ranking else {
            let mut document = self.run.document();
            let remark = "A ranking needs all the games. `mazesim summarize --rank` makes one from shards.";
            document.remarks.push(remark.to_owned());
            return document;
        };
        let plan = &self.run.plan;
        let mut document = with_ranking(self.run.outline("bench"), ranking, &|name| plan.target(name));
        document.remarks.extend(plan.stop_rule.map(|rule| stop(ranking, rule, plan.games())));
        document.remarks.extend(self.has_secret_seeds.then(|| {
            let first = plan.seeds.start;
            format!(
                "The seeds were secret until now. To play them again, use --seed {first} instead of --secret-seeds."
            )
        }));
        document
    }

    fn summary(&self) -> Table {
        self.run.summary()
    }

    fn data(&self) -> Table {
        let mut table =
            Table::new("", &["difficulty", "rank", "bot", "errors", "win_rate", "win_low", "win_high"])
                .and(&["mean_hearts", "route", "seconds_per_move", "lead", "p_value"]);
        for league in self.ranking.iter().flat_map(|ranking| ranking.tables.iter().chain(&ranking.overall)) {
            for row in &league.standings {
                let rank = row.rank.map_or(Cell::Missing, |rank| Cell::Count(rank as u64));
                let known = [row.win_rate.value, row.win_rate.low, row.win_rate.high, row.mean_hearts];
                let time = row.time_per_move.map(|time| time.as_secs_f64());
                let optional = [
                    row.steps_ratio,
                    time,
                    row.lead.map(|lead| lead.win_rate),
                    row.lead.map(|lead| lead.p_value),
                ];
                table.row(&[
                    &[Cell::name(&league.name), rank, Cell::name(&row.bot), Cell::Count(row.errors)],
                    &known.map(|figure| Cell::Number(figure, millionths)),
                    &optional.map(|figure| Cell::maybe(figure, millionths)),
                ]);
            }
        }
        table
    }
}

/// Adds who leads, and the tables that show it.
pub(super) fn with_ranking<'a>(
    mut document: Document<'a>,
    ranking: &Ranking,
    target_of: TargetOf,
) -> Document<'a> {
    let (fair, clairvoyant): (Vec<&Standing>, Vec<&Standing>) =
        ranking.ranked().partition(|row| row.is_fair());
    let League { name, fair_lead, .. } = ranking.main_table();
    let place = if ranking.overall.is_some() { name.clone() } else { format!("on {name}") };
    let lead = fair_lead.filter(|lead| lead.win_rate > 0.0);
    document.remarks.extend(lead.map(|lead| match lead.is_real() {
        true => format!("The lead is too large to be luck ({}).", p_value(lead)),
        false => format!("These games cannot tell the two apart ({}): more games might.", p_value(lead)),
    }));
    document.remarks.extend(clairvoyant.iter().map(|row| {
        format!("The bot “{}” knows the future and wins {}, so it is no fair rival.", row.bot, wins(row))
    }));
    let cards = fair.iter().take(3).map(|row| Card {
        label: row.bot.clone(),
        figure: Cell::Number(row.win_rate.value, percent),
        detail: format!("95% interval {}", row.win_rate.interval()),
        is_good: None,
    });
    let overall =
        ranking.overall.as_ref().map(|league| leagues("Overall ranking", std::slice::from_ref(league), None));
    let mut tables = Vec::from_iter(overall);
    tables.push(leagues("Ranking by difficulty", &ranking.tables, Some(target_of)));
    tables[0].notes = vec![
        "“Beats next” is a paired test of wins against the row below, corrected for all pairs of bots."
            .to_owned(),
        "“Route” is the length of a bot’s wins, as a multiple of the shortest way.".to_owned(),
    ];
    Document { answer: answer(&fair, lead, &place), cards: cards.collect(), tables, ..document }
}

/// When and why the games stopped.
fn stop(ranking: &Ranking, rule: StopRule, seeds: u64) -> String {
    let (seeds, margin) = (counted(seeds, "seed"), points(rule.margin()));
    let open =
        ranking.main_table().unsettled.iter().map(|[upper, lower]| format!("“{upper}” against “{lower}”"));
    match ranking.is_settled() {
        true => format!(
            "The order was settled after {seeds}: each bot beats the next, or is within {margin} of it."
        ),
        false => format!(
            "Not settled at the cap of {seeds}: {}. Raise --games or --margin.",
            listed(open.collect())
        ),
    }
}

fn wins(standing: &Standing) -> String {
    percent(standing.win_rate.value)
}

/// `place` says which table it is about.
fn answer(fair: &[&Standing], lead: Option<Lead>, place: &str) -> String {
    match fair {
        [] => "No fair bot finished all its games".to_owned(),
        [only] => format!("The bot “{}” wins {} {place}", only.bot, wins(only)),
        [best, next, ..] if best.win_rate.value == next.win_rate.value => {
            let equals = fair.iter().filter(|other| other.win_rate.value == best.win_rate.value).count();
            format!("{equals} bots tie for the most wins {place}, at {}", wins(best))
        }
        [best, next, ..] => {
            let (gap, next) = (gap(best.win_rate.value, next.win_rate.value), &next.bot);
            let standing = match lead.is_some_and(|lead| lead.is_real()) {
                true => format!("a clear {gap} ahead of “{next}”"),
                false => format!("but its lead of {gap} over “{next}” could be luck"),
            };
            format!("The bot “{}” wins {} {place}, {standing}", best.bot, wins(best))
        }
    }
}

/// Leagues that are difficulties each get a band, with its target.
fn leagues(title: &'static str, leagues: &[League], target_of: Option<TargetOf>) -> Table {
    let is_timed = leagues.iter().flat_map(|league| &league.standings).any(|row| row.time_per_move.is_some());
    let mut table = Table::new(title, &["#", "bot"])
        .and(Table::RATE_HEADINGS)
        .and(&["beats next", "hearts", "route"])
        .and(is_timed.then_some("a move").as_slice());
    for league in leagues {
        let target = target_of.and_then(|target_of| target_of(&league.name));
        table.band(if target_of.is_some() { &league.name } else { "" }, target);
        for row in &league.standings {
            let rank = Cell::Text(row.rank.map_or("–".to_owned(), |rank| rank.to_string()));
            let time = Cell::maybe(row.time_per_move.map(|time| time.as_nanos() as f64), nanoseconds);
            table.row(&[
                &[rank, Cell::Name(BotSpec::title_of(&row.bot))],
                &Cell::rate(row.win_rate, target),
                &[
                    Cell::Text(verdict(row)),
                    Cell::Number(row.mean_hearts, hundredths),
                    Cell::maybe(row.steps_ratio, |ratio| format!("{ratio:.2}×")),
                ],
                is_timed.then_some(time).as_slice(),
            ]);
        }
    }
    table
}

fn verdict(standing: &Standing) -> String {
    match standing.lead {
        None if standing.errors > 0 => counted(standing.errors, "error"),
        None => String::new(),
        Some(lead) if lead.win_rate == 0.0 => "same wins".to_owned(),
        Some(lead) => format!("{}, {}", if lead.is_real() { "yes" } else { "unsure" }, p_value(lead)),
    }
}

fn p_value(lead: Lead) -> String {
    match lead.p_value {
        ..0.001 => "p<0.001".to_owned(),
        p_value => format!("p={p_value:.*}", if lead.is_real() { 3 } else { 2 }),
    }
}
