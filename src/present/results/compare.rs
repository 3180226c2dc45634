//! `compare`

use super::tallies;
use crate::analysis::balance::{Comparison, Pair, SIDES, Verdict};
use crate::analysis::stats::{CONFIDENCE, Estimate, PairedMean};
use crate::analysis::stopping::StopRule;
use crate::formats::output::csv::Labels;
use crate::present::document::Card;
use crate::present::figures::{change_with_margin, shift, shift_interval, shift_size};
use crate::present::words::{listed, points};
use crate::present::{Cell, Document, Present, Table};
use crate::text::{counted, percent};

impl Present for Comparison {
    fn document(&self) -> Document<'_> {
        let (Self { plans, pairs, .. }, mut settings) = (self, Vec::new());
        let [a, b] = plans.each_ref().map(|plan| plan.title());
        let who = listed(plans[0].bots.iter().map(|bot| format!("the bot “{}”", bot.title())).collect());
        let mut remarks = vec![format!("A is {a}. B is {b}. Both are played by {who}.")];
        for (side, (letter, plan)) in SIDES.into_iter().zip(plans).enumerate() {
            for (row, rules) in &plan.difficulties {
                if pairs.iter().any(|pair| pair.names[side] == row.name) {
                    settings.push((format!("{}, {letter}", row.name), rules.settings().clone()));
                } else {
                    remarks.push(format!("Only {letter} has {}, so it was not played.", row.name));
                }
            }
        }
        remarks.extend(plans[0].stop_rule.into_iter().flat_map(|rule| stops(pairs, rule)));
        let mut tables = vec![differences(pairs), win_rates(self)];
        if pairs.iter().any(|pair| pair.verdict() != Verdict::Identical) {
            tables.extend([other_changes(pairs), flipped_seeds(pairs)]);
        }
        Document {
            kind: "compare",
            subject: format!("{a} (A) against {b} (B), {}", plans[0].seeds_in_words()),
            answer: answer(pairs),
            remarks,
            cards: pairs.iter().map(card).collect(),
            tables,
            closeups: self.closeups.as_ref(),
            settings,
            ..Document::default()
        }
    }

    /// Two rows for each pair. The second also has the difference in wins.
    fn summary(&self) -> Table {
        let own = ["side", "win_diff", "win_diff_low", "win_diff_high", "gained", "lost", "p_value"];
        let mut table = tallies::summary(&Labels::default(), &own);
        for pair @ Pair { wins, .. } in &self.pairs {
            let mut paired = Cell::estimate(Some(pair.difference())).to_vec();
            let p_value = Cell::Number(pair.p_value(), |p_value| format!("{p_value:.3e}"));
            paired.extend([Cell::Count(wins.gained), Cell::Count(wins.lost), p_value]);
            for (side, paired) in [vec![Cell::Missing; paired.len()], paired].iter().enumerate() {
                let labels = Labels::new(
                    self.plans[side].scenario.name(),
                    &pair.names[side],
                    pair.jobs[0].bot.label(),
                );
                table.row(&[
                    &tallies::summary_cells(&labels, &pair.tallies[side]),
                    &[Cell::name(SIDES[side])],
                    paired,
                ]);
            }
        }
        table
    }
}

fn label(pair: &Pair) -> String {
    format!("{}, {}", pair.name(), pair.jobs[0].bot.title())
}

fn word(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Identical => "identical",
        Verdict::Unclear => "not clearly different",
        Verdict::Easier => "easier",
        Verdict::Harder => "harder",
    }
}

/// The farthest that any interval goes from zero.
fn reach(pairs: &[Pair]) -> f64 {
    pairs.iter().map(Pair::difference).fold(0.0, |reach, shift| shift.high.max(-shift.low).max(reach))
}

fn answer(pairs: &[Pair]) -> String {
    let count = |verdict| pairs.iter().filter(|pair| pair.verdict() == verdict).count();
    let sizes = || pairs.iter().map(|pair| pair.difference().value.abs());
    let [least, most] = [sizes().fold(1.0, f64::min), sizes().fold(0.0, f64::max)].map(shift_size);
    match pairs[0].verdict() {
        verdict if count(verdict) < pairs.len() => {
            let verdicts = [Verdict::Harder, Verdict::Easier, Verdict::Unclear, Verdict::Identical];
            let found = verdicts.into_iter().filter(|&verdict| count(verdict) > 0);
            let parts = found.map(|verdict| format!("{} in {}", word(verdict), count(verdict)));
            format!("Of {} comparisons, B is {}", pairs.len(), listed(parts.collect()))
        }
        Verdict::Identical => "A and B play alike: every game ended the same".to_owned(),
        Verdict::Unclear => {
            let reach = shift_size(reach(pairs));
            format!("B is not clearly easier or harder than A: any difference is within {reach} points")
        }
        verdict if least == most => format!("B is {} than A, by {most} points", word(verdict)),
        verdict => format!("B is {} than A in every comparison, by {least} to {most} points", word(verdict)),
    }
}

/// When and why each pair stopped.
fn stops(pairs: &[Pair], rule: StopRule) -> Vec<String> {
    let stop = |pair: &Pair| {
        let (label, seeds) = (label(pair), counted(pair.wins.games, "seed"));
        match pair.verdict() {
            _ if !pair.is_settled() => {
                format!("{label}: not settled at the cap of {seeds}; raise --games or --margin.")
            }
            Verdict::Easier | Verdict::Harder => format!("{label}: settled after {seeds}."),
            _ => format!("{label}: shown to be within {} after {seeds}.", points(rule.margin())),
        }
    };
    let caution = "An early stop tends to overstate a difference: go by its interval, which allows for that.";
    pairs.iter().map(stop).chain([caution.to_owned()]).collect()
}

fn card(pair: &Pair) -> Card {
    let [a, b] = pair.tallies.each_ref().map(|tally| percent(tally.win_rate().value));
    Card {
        label: label(pair),
        figure: Cell::Number(pair.difference().value, |difference| shift(difference) + " pts"),
        detail: format!("{a} → {b}, {}", word(pair.verdict())),
        is_good: None,
    }
}

fn differences(pairs: &[Pair]) -> Table {
    let scale = 1.05 * reach(pairs).max(0.01);
    let mut table = Table::new(
        "The difference in wins",
        &["played", "B is", "B − A", "← harder · easier →", "95% interval"],
    )
    .and(&["won only in A", "won only in B"])
    .with_note(
        "In points of win rate. Both sides meet the same seeds, so only the seeds that flipped count as evidence.",
    );
    for pair in pairs {
        let change = pair.difference();
        table.row(&[
            &[Cell::Name(label(pair)), Cell::Text(word(pair.verdict()).into())],
            &[
                Cell::Strong(change.value, shift),
                Cell::Shift(change, scale),
                Cell::Interval(change, shift_interval),
            ],
            &[Cell::Count(pair.wins.lost), Cell::Count(pair.wins.gained)],
        ]);
    }
    table
}

fn win_rates(Comparison { plans, pairs, .. }: &Comparison) -> Table {
    let mut table = Table::new("Win rates", &["side"]).and(Table::RATE_HEADINGS).and(tallies::MEAN_HEADINGS);
    for pair in pairs {
        let targets = [0, 1].map(|side| plans[side].target(&pair.names[side]));
        table.band(&label(pair), targets[0].filter(|_| targets[0] == targets[1]));
        for (side, tally) in pair.tallies.iter().enumerate() {
            table.row(&[
                &[Cell::name(SIDES[side])],
                &Cell::rate(tally.win_rate(), targets[side]),
                &tallies::means(tally),
            ]);
        }
    }
    table.banded_by("played")
}

fn other_changes(pairs: &[Pair]) -> Table {
    let mut table = Table::new("What else changes", &["played", "hearts", "steps", "chases", "seconds"])
        .with_note("The change in the mean of a game from A to B, with its 95% margin.");
    let change = |(paired, unit): (PairedMean, f64)| {
        let Estimate { value, low, high } = paired.difference(CONFIDENCE);
        Cell::Interval(
            Estimate { value: unit * value, low: unit * low, high: unit * high },
            change_with_margin,
        )
    };
    for pair in pairs {
        let changes = [(pair.hearts, 1.0), (pair.steps, 1.0), (pair.chases, 1.0), (pair.time_ms, 0.001)];
        table.row(&[&[Cell::Name(label(pair))], &changes.map(change)]);
    }
    table
}

fn flipped_seeds(pairs: &[Pair]) -> Table {
    let mut table = Table::new("The first seeds that flipped", &["played", "won only in A", "won only in B"]);
    for pair in pairs {
        let seeds = pair.won_only_by.each_ref().map(|seeds| Vec::from_iter(seeds.iter().map(u64::to_string)));
        table.row(&[&[Cell::Name(label(pair))], &seeds.map(|seeds| Cell::Text(seeds.join(", ")))]);
    }
    table
}
