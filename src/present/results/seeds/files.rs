//! The files of `seeds`: its two CSV files, and a pack's two indexes.

use serde_json::json;

use crate::analysis::seeds::{FEATURES, Pack, Picked, Rated, Seeds, Spread, Survey};
use crate::analysis::stats::Estimate;
use crate::error::Result;
use crate::formats::level::Marks;
use crate::formats::output::{BoardJson, OutputFile};
use crate::present::figures::millionths;
use crate::present::{Cell, Table};

const GROUP: &[&str] = &["scenario", "difficulty", "bot"];
const RATE: &[&str] = &["win_rate", "win_low", "win_high"];

impl Seeds {
    fn labels(&self, survey: &Survey) -> [Cell; 3] {
        [self.plan.scenario.name(), &survey.difficulty.name, survey.job.bot.label()].map(Cell::name)
    }

    pub(super) fn layout_rows<'a>(
        &self,
        layouts: &mut dyn Iterator<Item = (&'a Survey, &'a Rated)>,
    ) -> Table {
        let mut table = Table::new("", GROUP).and(&["seed", "rerolls"]).and(RATE).and(&["winnable"]);
        table = table.and(&["proof_bot", "proof_reroll"]).and(&FEATURES.map(|feature| feature.name));
        for (survey, layout) in layouts {
            let proof = match &layout.proof {
                Some(proof) => [Cell::name("yes"), Cell::name(proof.bot.label()), Cell::Count(proof.reroll)],
                None => [Cell::name("unproven"), Cell::Missing, Cell::Missing],
            };
            table.row(&[
                &self.labels(survey),
                &[Cell::Count(layout.seed), Cell::Count(layout.rerolls)],
                &Cell::estimate(Some(layout.win_rate())),
                &proof,
                &layout.features.map(|value| value.map_or(Cell::Missing, Cell::Count)),
            ]);
        }
        table
    }

    /// Writes the file of `--csv`, which has a row for each layout.
    pub fn write_layouts(&self, file: &mut OutputFile) -> Result<()> {
        let header = self.layout_rows(&mut std::iter::empty()).csv();
        file.put(&header)?;
        for survey in &self.surveys {
            // A table of all the rows would take many times the memory of the ratings.
            for some in survey.layouts.chunks(1000) {
                file.put(
                    &self.layout_rows(&mut some.iter().map(|layout| (survey, layout))).csv()[header.len()..],
                )?;
            }
        }
        Ok(())
    }

    pub(super) fn summary_rows(&self) -> Table {
        type Figure = fn(&Spread) -> Option<Estimate>;
        let estimates: [(&str, Figure); 7] = [
            ("deviation", |spread| Some(spread.deviation)),
            ("percentile_5", |spread| Some(spread.low_end)),
            ("percentile_95", |spread| Some(spread.high_end)),
            ("near_share", |spread| Some(spread.near)),
            ("layout_share", |spread| Some(spread.sources.layout)),
            ("person_share", |spread| spread.sources.person),
            ("luck_share", |spread| Some(spread.sources.luck)),
        ];
        let mut table = Table::new("", GROUP).and(&["layouts", "rerolls", "unproven"]).and(RATE);
        for (name, _) in estimates {
            table = table.and(&[name, &format!("{name}_low"), &format!("{name}_high")]);
        }
        table = table.and(&["best_predictor", "explained_share"]);
        for survey @ Survey { layouts, spread, predictors, .. } in &self.surveys {
            let unproven = layouts.iter().filter(|layout| layout.proof.is_none()).count();
            let wins: u64 = layouts.iter().map(|layout| layout.wins).sum();
            let mut mean = Cell::estimate(spread.as_ref().map(|spread| spread.mean));
            mean[0] = Cell::Number(wins as f64 / (layouts.len() as u64 * self.rerolls) as f64, millionths);
            let best = predictors.as_ref().and_then(|all| all.each.first()).filter(|best| best.is_clear);
            table.row(&[
                &self.labels(survey),
                &[layouts.len() as u64, self.rerolls, unproven as u64].map(Cell::Count),
                &mean,
                estimates.map(|(_, figure)| Cell::estimate(spread.as_ref().and_then(figure))).as_flattened(),
                &[best.map_or(Cell::Missing, |best| Cell::name(best.feature.name))],
                &[Cell::maybe(predictors.as_ref().map(|all| all.explained), millionths)],
            ]);
        }
        table
    }

    pub(super) fn pack_csv(&self, pack: &Pack) -> String {
        let mut table = Table::new("", &["file", "seed", "target"]).and(RATE).and(&["proof"]).and(GROUP);
        table = table.and(&["rerolls"]);
        for Picked { shown, survey, target, .. } in &pack.boards {
            let [file, proof] = file_names(&shown.title).map(Cell::Name);
            table.row(&[
                &[file, Cell::Count(shown.seed), Cell::Number(*target, millionths)],
                &Cell::estimate(Some(shown.win_rate)),
                &[proof],
                &self.labels(&self.surveys[*survey]),
                &[Cell::Count(shown.rerolls)],
            ]);
        }
        table.csv()
    }

    pub(super) fn pack_json(&self, pack: &Pack) -> Result<String> {
        let board = |Picked { shown, survey, target, layout, .. }: &Picked| {
            let ([file, proof], survey) = (file_names(&shown.title), &self.surveys[*survey]);
            let marks = Marks::of_layout(layout, &survey.job.rules).with_values_of_kinds(&survey.job.rules);
            Ok(json!({
                "file": file,
                "seed": shown.seed,
                "difficulty": survey.difficulty.name,
                "target": target,
                "win_rate": shown.win_rate.value,
                "proof": proof,
                "settings": layout.rules(&survey.job.rules)?.settings(),
                "level": BoardJson(&layout.board).with_npcs(&marks, &[]),
            }))
        };
        let boards = pack.boards.iter().map(board).collect::<Result<Vec<_>>>()?;
        let (scenario, bot) = (self.plan.scenario.name(), self.plan.bots[0].label());
        Ok(format!("{}\n", json!({ "format": 1, "scenario": scenario, "bot": bot, "boards": boards })))
    }
}

/// A board's scenario and its proof.
pub(super) fn file_names(board: &str) -> [String; 2] {
    [format!("{board}.toml"), format!("{board}.proof.jsonl")]
}
