//! Results as tables, the same whether the games were just played or were read from files.

use std::time::Duration;

use mazesim::analysis::ranking::{League, Ranking, Score, Standing};
use mazesim::formats::output::csv::Labels;
use mazesim::stats::Tally;
use mazesim::text::{counted, percent, printable, seconds};
use mazesim::{BotSpec, Outcome};

use crate::cli::table::Table;

/// A row for each group that has games. Timeouts and errors get a column only if there are any.
pub fn win_rates<'a>(groups: impl IntoIterator<Item = (&'a Labels, &'a Tally)>) -> Table {
    let groups: Vec<_> = groups.into_iter().filter(|(_, tally)| tally.games() > 0).collect();
    let occurs = |outcome: &Outcome| groups.iter().any(|(_, tally)| tally.count(*outcome) > 0);
    let rare: Vec<Outcome> = [Outcome::Timeout, Outcome::Error].into_iter().filter(occurs).collect();
    let has_several_scenarios = groups.windows(2).any(|pair| pair[0].0.scenario != pair[1].0.scenario);
    let names = |labels: &Labels| {
        let scenario = has_several_scenarios.then(|| ("scenario".to_owned(), labels.scenario.clone()));
        let own = [("difficulty", labels.difficulty.clone()), ("bot", BotSpec::title_of(&labels.bot))];
        let own = own.map(|(heading, name)| (heading.to_owned(), name));
        scenario.into_iter().chain(own).chain(labels.more.clone())
    };
    let named: Vec<String> = names(groups.first().map_or(&Labels::default(), |group| group.0))
        .map(|(heading, _)| heading)
        .collect();
    let figures = ["wins", "95% interval", "hearts", "steps", "chases", "median win"].map(String::from);
    let headings = named.iter().cloned().chain(figures).chain(rare.iter().map(|rare| format!("{rare}s")));
    let mut table = Table::new(named.len(), headings);
    for &(labels, tally) in &groups {
        let figures = [
            percent(tally.win_rate().value),
            tally.win_rate().interval(),
            format!("{:.2}", tally.mean_hearts()),
            format!("{:.1}", tally.mean_steps()),
            format!("{:.1}", tally.mean_chases()),
            tally.median_win_ms().map_or("–".to_owned(), seconds),
        ];
        let share = |outcome: &Outcome| percent(tally.count(*outcome) as f64 / tally.games() as f64);
        table.row(names(labels).map(|(_, name)| name).chain(figures).chain(rare.iter().map(share)));
    }
    table
}

/// Ranks the groups of one scenario.
pub fn rank<'a>(groups: impl IntoIterator<Item = (&'a Labels, &'a Score)>) -> Ranking {
    Ranking::new(groups.into_iter().map(|(labels, score)| (&*labels.difficulty, &*labels.bot, score)))
}

/// Each table of a ranking under its name, and a note on how to read them.
pub fn ranking(ranking: &Ranking) -> String {
    const NOTE: &str = "route: the steps of a bot's wins against the shortest route.\n\
                        beats next: a paired test of wins, corrected for all pairs in the table.";
    let titled =
        |table: &League| format!("{}\n{}", console::style(printable(&table.name)).bold(), league(table));
    let tables = ranking.tables.iter().chain(&ranking.overall).map(titled);
    tables.chain([NOTE.to_owned()]).collect::<Vec<_>>().join("\n\n")
}

fn league(league: &League) -> Table {
    let is_timed = league.standings.iter().any(|standing| standing.time_per_move.is_some());
    let headings = ["#", "bot", "wins", "95% interval", "hearts", "route"];
    let mut table =
        Table::new(2, headings.into_iter().chain(is_timed.then_some("a move")).chain(["beats next"]));
    let or_dash = |text: Option<String>| text.unwrap_or_else(|| "–".to_owned());
    for standing in &league.standings {
        let cells = [
            or_dash(standing.rank.map(|rank| rank.to_string())),
            BotSpec::title_of(&standing.bot),
            percent(standing.win_rate.value),
            standing.win_rate.interval(),
            format!("{:.2}", standing.mean_hearts),
            or_dash(standing.steps_ratio.map(|ratio| format!("{ratio:.2}×"))),
        ];
        let time = is_timed.then(|| or_dash(standing.time_per_move.map(short_time)));
        table.row(cells.into_iter().chain(time).chain([verdict(standing)]));
    }
    table
}

pub fn verdict(standing: &Standing) -> String {
    match standing.lead {
        None if standing.errors > 0 => counted(standing.errors, "error"),
        None => String::new(),
        Some(lead) if lead.win_rate == 0.0 => "same wins".to_owned(),
        Some(lead) if lead.p_value < 0.001 => "yes, p<0.001".to_owned(),
        Some(lead) if lead.is_real() => format!("yes, p={:.3}", lead.p_value),
        Some(lead) => format!("unsure, p={:.2}", lead.p_value),
    }
}

pub fn short_time(time: Duration) -> String {
    let (figure, unit) = match time.as_nanos() as f64 {
        nanos @ ..1e3 => return format!("{nanos} ns"),
        nanos @ ..1e6 => (nanos / 1e3, "µs"),
        nanos @ ..1e9 => (nanos / 1e6, "ms"),
        nanos => (nanos / 1e9, "s"),
    };
    format!("{figure:.*} {unit}", usize::from(figure < 10.0))
}
