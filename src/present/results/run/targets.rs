//! Whether one bot's win rates meet their difficulties' targets.

use crate::analysis::plan::Plan;
use crate::analysis::stats::Estimate;
use crate::present::words::{against, listed};
use crate::present::{Cell, Table};
use crate::text::{counted, grouped, percent};

/// Where a rate's interval lies beside its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Met,
    Open,
    TooEasy,
    TooHard,
}

impl Verdict {
    pub fn new(rate: Estimate, target: f64, tolerance: f64) -> Self {
        match (target - tolerance, target + tolerance) {
            (least, _) if rate.high < least => Self::TooHard,
            (_, most) if rate.low > most => Self::TooEasy,
            (least, most) if least <= rate.low && rate.high <= most => Self::Met,
            _ => Self::Open,
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Met => "on target",
            Self::Open => "could be on target",
            Self::TooEasy => "too easy",
            Self::TooHard => "too hard",
        }
    }

    pub fn is_good(self) -> Option<bool> {
        (self != Self::Open).then_some(self == Self::Met)
    }
}

/// A difficulty's name, its win rate and its target.
pub type Aim<'a> = (&'a str, Estimate, f64);

pub fn table(bot: &str, aims: &[Aim], tolerance: f64) -> Table {
    let points = counted((100.0 * tolerance).round() as u64, "point");
    let mut table = Table::new("Targets", &["difficulty", "verdict", "wins", "which is"]).with_note(&format!(
        "For the bot “{bot}”. A target is met if the whole 95% interval is within {points} of it, and missed if none is."
    ));
    for &(name, rate, target) in aims {
        let verdict = Verdict::new(rate, target, tolerance);
        let words = verdict.words();
        table.row(&[
            &[
                Cell::name(name),
                verdict.is_good().map_or(Cell::Text(words.into()), |good| Cell::Status(good, words)),
            ],
            &[Cell::Number(rate.value, percent), Cell::Text(against(rate.value, target))],
        ]);
    }
    table
}

/// The verdicts in a sentence.
pub fn remark(aims: &[Aim], tolerance: f64) -> String {
    const MOST_NAMED: usize = 4;
    let clause = |verdict: Verdict| {
        let found =
            aims.iter().filter(|&&(_, rate, target)| Verdict::new(rate, target, tolerance) == verdict);
        let names: Vec<String> = found.map(|(name, ..)| format!("“{name}”")).collect();
        let verb = match names.len() {
            0 => return None,
            _ if verdict == Verdict::Open => "",
            1 => "is ",
            _ => "are ",
        };
        let which = match names.len() {
            ..=MOST_NAMED => listed(names),
            count => format!("{} difficulties", grouped(count as u64)),
        };
        Some(format!("{which} {verb}{}", verdict.words()))
    };
    let clauses =
        [Verdict::TooHard, Verdict::TooEasy, Verdict::Met, Verdict::Open].into_iter().filter_map(clause);
    format!("For this bot, {}.", Vec::from_iter(clauses).join("; "))
}

/// Says that the targets were meant for another bot, if that one is not at hand.
pub fn absent_bot(plan: &Plan) -> Option<String> {
    let name = plan.scenario.tuned_for().filter(|&name| plan.bots.iter().all(|bot| bot.label() != name))?;
    let error = plan.scenario.tuned_for_bot()?.err()?;
    Some(format!("The table was tuned for “{name}”, which did not play: {}.", error.cause()))
}

#[test]
fn only_an_interval_that_is_clear_of_the_target_misses_it() {
    let rate = |low, high| Estimate { value: f64::midpoint(low, high), low, high };
    let rates = [rate(0.58, 0.66), rate(0.15, 0.23), rate(0.661, 0.7), rate(0.652, 0.658), rate(0.655, 0.67)];
    let aims: Vec<Aim> =
        ["a", "b", "c", "d", "e"].into_iter().zip(rates).map(|(name, rate)| (name, rate, 0.65)).collect();
    assert_eq!(
        remark(&aims, 0.01),
        "For this bot, “b” is too hard; “c” is too easy; “d” is on target; “a” and “e” could be on target."
    );
}
