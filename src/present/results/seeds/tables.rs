//! The tables of `seeds` that people read.

use crate::analysis::seeds::{Pack, Pick, Seeds, Spread, Survey};
use crate::analysis::stats::Estimate;
use crate::present::figures::hundredths;
use crate::present::{Cell, Table};
use crate::text::{grouped, percent};

fn signed(correlation: f64) -> String {
    format!("{correlation:+.2}")
}

fn signed_interval(correlation: Estimate) -> String {
    format!("{} to {}", hundredths(correlation.low), hundredths(correlation.high))
}

impl Seeds {
    /// What tells a survey from the others.
    pub(crate) fn name_of(&self, survey: &Survey) -> String {
        let bot =
            if self.plan.bots.len() > 1 { format!(", {}", survey.job.bot.title()) } else { String::new() };
        format!("{}{bot}", survey.difficulty.name)
    }

    /// Fills a table with a band for each survey that has a spread.
    fn banded(&self, table: Table, rows: fn(&Survey, &Spread) -> Vec<(String, Estimate)>) -> Table {
        let mut table = table.banded_by("difficulty");
        for survey in &self.surveys {
            for (name, figure) in survey.spread.iter().flat_map(|spread| rows(survey, spread)) {
                table.band(&self.name_of(survey), None);
                table.row(&[&[Cell::Name(name)], &Cell::rate(figure, None)]);
            }
        }
        table
    }

    pub(super) fn spreads(&self) -> Table {
        let table = Table::new("How far layouts differ", &["figure", "value", "0 to 100%", "95% interval"])
            .with_note(
                "These are estimates of layouts’ true win rates, with the noise of the rerolls taken out.",
            );
        self.banded(table, |survey, spread| {
            let centre = survey.difficulty.target_win_rate.map_or("the mean".to_owned(), percent);
            let beyond = |word: &str, (name, share): &(String, Estimate)| {
                (format!("layouts {word} than the target of {name}"), *share)
            };
            let mut rows = vec![
                ("mean win rate".to_owned(), spread.mean),
                ("its standard deviation".to_owned(), spread.deviation),
                ("1 layout in 20 is below".to_owned(), spread.low_end),
                ("1 layout in 20 is above".to_owned(), spread.high_end),
                (format!("layouts within {:.0} points of {centre}", 100.0 * Spread::NEAR), spread.near),
            ];
            rows.extend(spread.easier_than.iter().map(|other| beyond("easier", other)));
            rows.extend(spread.harder_than.iter().map(|other| beyond("harder", other)));
            rows
        })
    }

    pub(super) fn sources(&self) -> Table {
        let table = Table::new("What decides a game", &["source", "share", "0 to 100%", "95% interval"])
            .with_note("Shares of the variance of winning one game. Luck is the NPCs’ wanders and the player’s slips.");
        self.banded(table, |_, Spread { sources, .. }| {
            let shares =
                [("layout", Some(sources.layout)), ("person", sources.person), ("luck", Some(sources.luck))];
            shares.into_iter().filter_map(|(name, share)| Some((name.to_owned(), share?))).collect()
        })
    }

    /// Those of the survey that the answer is about. The file of `--csv` serves for the others.
    pub(super) fn predictors(&self) -> Table {
        let survey = &self.surveys[self.plan.leading_group()];
        let headings = ["feature", "more of it is", "correlation", "95% interval", "meaning"];
        let mut table = Table::new("What predicts the win rate", &headings).with_note(
            "Each feature is taken alone, and NPCs where they spawn. A correlation is not a cause.",
        );
        for predictor in survey.predictors.iter().flat_map(|predictors| &predictors.each) {
            let verdict = match predictor.correlation.value {
                _ if !predictor.is_clear => "not clear",
                ..0.0 => "harder",
                _ => "easier",
            };
            table.band(&self.name_of(survey), None);
            table.row(&[&[
                Cell::name(predictor.feature.name),
                Cell::Text(verdict.to_owned()),
                Cell::Strong(predictor.correlation.value, signed),
                Cell::Interval(predictor.correlation, signed_interval),
                Cell::Text(predictor.feature.meaning.to_owned()),
            ]]);
        }
        table
    }

    pub(super) fn extremes(&self) -> Table {
        let rerolls = grouped(self.surveys[0].shown[0].rerolls);
        let mut table = Table::new("From the hardest to the easiest", &["layout", "seed"])
            .and(Table::RATE_HEADINGS)
            .banded_by("difficulty")
            .with_note(&format!(
                "Each was played on {rerolls} fresh rerolls, since an extreme rating is partly luck."
            ));
        for survey in &self.surveys {
            table.band(&self.name_of(survey), None);
            for shown in &survey.shown {
                let names = [Cell::name(&shown.title), Cell::Value(shown.seed.to_string())];
                table.row(&[&names, &Cell::rate(shown.win_rate, survey.difficulty.target_win_rate)]);
            }
        }
        table
    }

    pub(super) fn picked(&self, pack: &Pack) -> Table {
        let rerolls = grouped(Pick::CONFIRMING_REROLLS);
        let mut table = Table::new("The boards", &["board", "difficulty", "seed", "target"])
            .and(Table::RATE_HEADINGS)
            .with_note(&format!("Each win rate is of {rerolls} rerolls that the choice never saw."));
        for board in &pack.boards {
            let names = [
                Cell::name(&board.shown.title),
                Cell::Text(self.surveys[board.survey].difficulty.name.clone()),
                Cell::Value(board.shown.seed.to_string()),
                Cell::Number(board.target, percent),
            ];
            table.row(&[&names, &Cell::rate(board.shown.win_rate, Some(board.target))]);
        }
        table
    }
}
