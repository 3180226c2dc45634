//! `fit`

use crate::analysis::fit::{Fit, Habit, LeftOut, Match, Scale, Support};
use crate::formats::bot::population;
use crate::present::document::Card;
use crate::present::figures::{hundredths, millionths, tenths};
use crate::present::words::listed;
use crate::present::{Cell, Document, Present, Table};
use crate::text::{counted, grouped, percent};

const MOST_ROWS_SHOWN: usize = 40;

impl Fit {
    /// The file of `--out`, which `people:file=FILE` plays.
    pub fn toml(&self) -> String {
        let caveat =
            if self.describes_players() { "" } else { " The model does not describe these players well." };
        let remarks = Vec::from_iter(self.parameters.iter().map(|fitted| word(fitted.support)));
        let about = format!("The bot `people`, fitted to {}.{caveat}", self.subject());
        population::write(&about, &self.values(), &remarks, &self.alternatives)
    }

    fn subject(&self) -> String {
        let games = counted(self.overall.games, "game");
        if self.evidence.has_unnamed {
            games
        } else {
            format!("{games} of {}", counted(self.players as u64, "player"))
        }
    }
}

impl Present for Fit {
    fn document(&self) -> Document<'_> {
        let mut by_difficulty = matches("By difficulty", "difficulty", &self.difficulties);
        if self.difficulties.len() > MOST_ROWS_SHOWN {
            by_difficulty = by_difficulty.with_note("Not every row is shown: --summary FILE has them all.");
        }
        let mut by_person = matches("By person", "person", &self.people)
            .with_note("Each is predicted by the member of the population who is most like them.");
        if self.players > self.people.len() {
            by_person = by_person.with_note(&format!(
                "These are the first {} of {}.",
                self.people.len(),
                grouped(self.players as u64)
            ));
        }
        let tables = [
            Some(parameters(self)),
            habits(&self.habits),
            Some(by_difficulty),
            (self.players > 1).then_some(by_person),
        ];
        let (observed, predicted) =
            (percent(self.overall.win_rate().value), percent(self.overall.predicted_win_rate));
        let verdict = if self.describes_players() { "" } else { ", but it does not play as they do" };
        Document {
            kind: "fit",
            subject: self.subject(),
            answer: format!(
                "These players won {observed} of their games, and the fitted population wins {predicted}{verdict}"
            ),
            remarks: remarks(self),
            advice: Vec::from_iter(warning(self)),
            cards: if self.difficulties.len() <= 6 {
                self.difficulties.iter().map(card).collect()
            } else {
                Vec::new()
            },
            tables: tables.into_iter().flatten().collect(),
            effort: format!("The model played {}.", counted(self.games_played, "game")),
            ..Document::default()
        }
    }

    /// A row for each difficulty, and then for each person who is shown.
    fn summary(&self) -> Table {
        let mut table = Table::new("", &["by", "name", "games", "wins", "win_rate", "predicted_win_rate"])
            .and(&["pace_ms", "predicted_pace_ms"]);
        for (by, rows) in [("difficulty", &self.difficulties), ("person", &self.people)] {
            for row in rows {
                table.row(&[
                    &[Cell::name(by), Cell::name(&row.name), Cell::Count(row.games), Cell::Count(row.wins)],
                    &[row.win_rate().value, row.predicted_win_rate]
                        .map(|rate| Cell::Number(rate, millionths)),
                    &[row.pace_ms, row.predicted_pace_ms].map(|pace| Cell::maybe(pace, tenths)),
                ]);
            }
        }
        table
    }
}

fn word(support: Support) -> &'static str {
    match support {
        Support::Determined => "from the games",
        Support::AtMost => "hidden by player.step_ms",
        Support::Undetermined => "not determined",
    }
}

fn milliseconds(ms: f64) -> String {
    format!("{ms:.0} ms")
}

fn parameters(fit: &Fit) -> Table {
    let mut table =
        Table::new("The median person", &["parameter", "fitted", "90% range", "bundled", "evidence"]);
    for fitted in &fit.parameters {
        let range = Cell::Value(format!("{}–{}", fitted.range.0, fitted.range.1));
        table.row(&[
            &[Cell::name(fitted.parameter.name), Cell::Count(fitted.value), range],
            &[Cell::Count(fitted.parameter.default), Cell::Text(word(fitted.support).into())],
        ]);
    }
    table
}

fn cells(habit: &Habit) -> [Cell; 2] {
    let write = match habit.figure.scale {
        Scale::Time => milliseconds,
        Scale::Rate => hundredths,
        Scale::Share => percent,
    };
    [habit.observed, habit.predicted].map(|value| Cell::Number(value, write))
}

fn status(is_missed: bool) -> Cell {
    Cell::Status(!is_missed, if is_missed { "no" } else { "yes" })
}

fn habits(habits: &[Habit]) -> Option<Table> {
    let mut table = Table::new("What the keys show", &["figure", "observed", "predicted", "agrees"])
        .with_note(
            "A figure agrees if chance could explain the gap. With few games, that may be a wide one.",
        );
    habits.iter().for_each(|habit| {
        table.row(&[&[Cell::name(habit.figure.name)], &cells(habit), &[status(habit.is_missed)]])
    });
    (!habits.is_empty()).then_some(table)
}

fn matches(title: &'static str, heading: &str, rows: &[Match]) -> Table {
    let paces = if rows.iter().any(|row| row.pace_ms.is_some()) { 2 } else { 0 };
    let mut table = Table::new(title, &[heading, "games", "wins", "95% interval", "predicted", "agrees"])
        .and(&["pace", "predicted pace"][..paces]);
    for row in rows.iter().take(MOST_ROWS_SHOWN) {
        let rate = row.win_rate();
        table.row(&[
            &[Cell::name(&row.name), Cell::Count(row.games), Cell::Strong(rate.value, percent)],
            &[
                Cell::Interval(rate, |rate| rate.interval()),
                Cell::Number(row.predicted_win_rate, percent),
                status(row.is_missed()),
            ],
            &[row.pace_ms, row.predicted_pace_ms].map(|pace| Cell::maybe(pace, milliseconds))[..paces],
        ]);
    }
    table
}

fn card(row: &Match) -> Card {
    Card {
        label: row.name.clone(),
        figure: Cell::Number(row.win_rate().value, percent),
        detail: format!(
            "won in {}; predicted {}",
            counted(row.games, "game"),
            percent(row.predicted_win_rate)
        ),
        is_good: row.is_missed().then_some(false),
    }
}

fn remarks(fit: &Fit) -> Vec<String> {
    let mut remarks = fit.left_out.as_ref().map_or_else(
        || vec!["There are too few rows to leave any out and test the fit.".to_owned()],
        left_out,
    );
    let with = |support| fit.parameters.iter().filter(move |fitted| fitted.support == support);
    let open = Vec::from_iter(with(Support::Undetermined).map(|fitted| fitted.parameter.name.to_owned()));
    match open.len() {
        0 => {}
        all if all == fit.parameters.len() => remarks
            .push("The games determine no single parameter, only how well the population does.".to_owned()),
        _ => remarks.push(format!(
            "The games did not determine {}. There the fit leans on the bundled population.",
            listed(open)
        )),
    }
    let (abandoned, repeated) = (fit.evidence.abandoned, fit.evidence.repeated);
    let Match { wins, games, .. } = fit.overall;
    let conditional = [
        (fit.evidence.has_npcs() && wins == games, "They won every game, so they may be far better than the fit, and a table tuned with it too easy. Playtest a harder table.".to_owned()),
        (fit.evidence.has_npcs() && wins == 0, "They won no game, so they may be far worse than the fit, and a table tuned with it too hard. Playtest an easier table.".to_owned()),
        (with(Support::AtMost).count() > 0, "Most keys came as fast as player.step_ms allows, so the players may be faster than pace_ms. Keep that setting when you tune.".to_owned()),
        (!fit.evidence.has_npcs(), "No game had NPCs, so win rates among them still rest on assumptions.".to_owned()),
        (abandoned > 0, format!("Counted as lost: {}.", counted(abandoned, "abandoned game"))),
        (repeated > 0, format!("Passed over: {}.", counted(repeated, "repeated game"))),
    ];
    remarks.extend(conditional.into_iter().filter_map(|(holds, remark)| holds.then_some(remark)));
    remarks
}

fn left_out(errors: &LeftOut) -> Vec<String> {
    let [wins, bundled, chance] =
        [errors.wins, errors.bundled_wins, errors.wins_by_chance].map(|rate| tenths(100.0 * rate));
    let unseen = if errors.by_difficulty { "a difficulty that was" } else { "games that were" };
    let wins = format!(
        "On {unseen} left out of the fit, wins are {wins} points off on average (bundled population: {bundled}; luck alone: {chance})."
    );
    let pace = errors.pace.map(|[fitted, bundled]| {
        format!(
            "On {unseen} left out, the pace is {} off (bundled population: {}).",
            percent(fitted),
            percent(bundled)
        )
    });
    // Where all games are won, as in a maze without NPCs, there is nothing to get wrong.
    (errors.wins + errors.bundled_wins > 0.0).then_some(wins).into_iter().chain(pace).collect()
}

fn warning(fit: &Fit) -> Option<Vec<String>> {
    let missed = fit.difficulties.iter().chain([&fit.overall]).filter(|row| row.is_missed()).take(3);
    let wins = missed.map(|row| {
        format!(
            "wins in {}: {}, but the model has {}",
            row.name,
            percent(row.win_rate().value),
            percent(row.predicted_win_rate)
        )
    });
    let habits = fit.habits.iter().filter(|habit| habit.is_missed).map(|habit| {
        let [observed, predicted] = cells(habit);
        format!("{}: {observed}, but the model has {predicted}", habit.figure.name)
    });
    let cause = "Warning: the model does not describe these players. Its ranges are widened, and may still be too narrow.";
    let remedy = "Check that the games kept these rules (`mazesim verify`), and playtest any table that you tune with it.";
    (!fit.describes_players()).then(|| {
        [cause.to_owned()].into_iter().chain(wins).chain(habits).chain([remedy.to_owned()]).collect()
    })
}
