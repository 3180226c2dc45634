//! `seeds`

mod files;
mod folder;
mod tables;

pub use self::folder::PackFolder;
use crate::analysis::context::Completion;
use crate::analysis::seeds::{Pack, Pick, Seeds, Spread, Survey};
use crate::present::document::Card;
use crate::present::words::listed;
use crate::present::{Cell, Document, Present, Table};
use crate::text::{counted, grouped, percent};

impl Present for Seeds {
    fn document(&self) -> Document<'_> {
        let leading = &self.surveys[self.plan.leading_group()];
        let layouts: usize = self.surveys.iter().map(|survey| survey.layouts.len()).sum();
        let mut document = Document {
            kind: "seeds",
            subject: format!("{}, {} rerolls each", self.plan.heading(), grouped(self.rerolls)),
            layouts: Some(self),
            closeups: self.closeups.as_ref(),
            settings: self.plan.named_settings(),
            effort: format!("{} in {:.2} s", counted(layouts as u64, "layout"), self.took.as_secs_f64()),
            ..Document::default()
        };
        match &self.pack {
            Some(pack) => self.describe_pack(pack, &mut document),
            None => {
                document.answer = answer(leading);
                document.remarks = findings(leading);
                document.remarks.push(self.winnable());
                document.cards = leading.spread.iter().flat_map(|spread| cards(leading, spread)).collect();
                document.tables = vec![self.spreads(), self.sources(), self.predictors()];
                // The answer has the rating of a lone layout, and a second figure for it would only puzzle.
                document.tables.extend((layouts > 1).then(|| self.extremes()));
            }
        }
        document.tables.retain(|table| table.rows().next().is_some());
        document
    }

    fn summary(&self) -> Table {
        self.summary_rows()
    }

    /// The rows of `--csv`.
    fn data(&self) -> Table {
        self.layout_rows(
            &mut self.surveys.iter().flat_map(|survey| survey.layouts.iter().map(move |row| (survey, row))),
        )
    }
}

impl Seeds {
    fn winnable(&self) -> String {
        let layouts = || self.surveys.iter().flat_map(|survey| &survey.layouts);
        let unproven = layouts().filter(|layout| layout.proof.is_none()).count() as u64;
        let elsewhere =
            layouts().filter(|layout| layout.proof.as_ref().is_some_and(|proof| proof.reroll > 0));
        let elsewhere = match elsewhere.count() as u64 {
            0 => String::new(),
            count => {
                format!(" On {} the win is of a reroll, and not of the seed’s own game.", grouped(count))
            }
        };
        match unproven {
            0 => format!("Every layout is winnable: a winning game was found on each.{elsewhere}"),
            _ => format!(
                "No winning game was found on {} of {}, which does not prove that there is none.{elsewhere}",
                grouped(unproven),
                counted(layouts().count() as u64, "layout")
            ),
        }
    }

    fn describe_pack(&self, pack: &Pack, document: &mut Document) {
        let (found, bot) = (pack.boards.len() as u64, self.plan.bots[0].title());
        let points = format!("{:.0} points", 100.0 * Pick::TOLERANCE);
        document.tables = vec![self.picked(pack)];
        if pack.dropped > 0 {
            let dropped = counted(pack.dropped, "other layout");
            document.remarks.push(format!("{dropped} had been chosen, but failed the confirmation."));
        }
        if pack.missed.is_empty() {
            let boards = counted(found, "board");
            document.answer =
                format!("Picked {boards}, each within {points} of its target for the bot “{bot}”");
            return;
        }
        document.completion = Completion::Missed;
        document.tables.push(self.extremes());
        let wanted = counted(found + pack.missed.len() as u64, "board");
        document.answer =
            format!("Only {found} of {wanted} came within {points} of their targets, so there is no pack");
        let targets = match &pack.missed[..] {
            [first, _, _, _, .., last] => {
                format!("{} targets from {} to {}", pack.missed.len(), percent(*first), percent(*last))
            }
            few => listed(few.iter().copied().map(percent).collect()),
        };
        let rates = || self.surveys.iter().flat_map(|survey| &survey.shown).map(|shown| shown.win_rate.value);
        let (low, high) = (percent(rates().fold(1.0, f64::min)), percent(rates().fold(0.0, f64::max)));
        document.advice.push(vec![
            format!("No layout was confirmed for {targets}. The bot “{bot}” wins the hardest of these layouts {low} of the time, and the easiest {high}."),
            "Rate more layouts with --games, draw on other difficulties, or move --from and --to.".to_owned(),
        ]);
    }
}

fn answer(Survey { difficulty, job, layouts, spread, .. }: &Survey) -> String {
    let (name, bot) = (&difficulty.name, job.bot.title());
    let wins = || layouts.iter().map(|layout| layout.win_rate().value);
    let (low, high) = (wins().fold(1.0, f64::min), wins().fold(0.0, f64::max));
    match (spread, &layouts[..]) {
        (Some(spread), _) if spread.sources.layout.low > 0.0 => format!(
            "On {name}, the bot “{bot}” wins nine layouts in ten between {} and {} of the time",
            percent(spread.low_end.value),
            percent(spread.high_end.value)
        ),
        (Some(spread), _) => format!(
            "On {name}, the bot “{bot}” wins {}, and the layouts show no clear difference",
            percent(spread.mean.value)
        ),
        (None, [only]) => {
            format!("On {name}, the bot “{bot}” wins {} on seed {}", only.win_rate(), only.seed)
        }
        _ if low == high => format!("On {name}, the bot “{bot}” won {} on every layout", percent(low)),
        _ => format!(
            "On {name}, the bot “{bot}” won from {} to {} of a layout’s rerolls",
            percent(low),
            percent(high)
        ),
    }
}

fn findings(Survey { layouts, spread, predictors, .. }: &Survey) -> Vec<String> {
    let mut sentences = Vec::new();
    if (2..Spread::FEWEST_LAYOUTS).contains(&layouts.len()) {
        sentences
            .push(format!("The spread and its sources need at least {} layouts.", Spread::FEWEST_LAYOUTS));
    }
    if let Some(Spread { sources, .. }) = spread {
        let shares = [
            (Some(sources.layout), "the layout"),
            (sources.person, "the person"),
            (Some(sources.luck), "luck"),
        ];
        let shares =
            shares.iter().filter_map(|&(share, name)| Some(format!("{} to {name}", percent(share?.value))));
        sentences.push(format!("The outcome of one game is due {}.", listed(shares.collect())));
    }
    if let Some(predictors) = predictors {
        sentences.push(match predictors.each.first().filter(|best| best.is_clear) {
            None => "No feature clearly predicts a layout’s win rate.".to_owned(),
            Some(best) => format!(
                "The best single predictor is {}: {}. All features together predict {:.0}% of how layouts differ.",
                best.feature.name,
                best.feature.meaning,
                100.0 * predictors.explained
            ),
        });
    }
    sentences
}

fn cards(survey: &Survey, spread: &Spread) -> Vec<Card> {
    let centre = survey.difficulty.target_win_rate.map_or("the mean".to_owned(), percent);
    let near = (format!("Layouts within {:.0} points of {centre}", 100.0 * Spread::NEAR), spread.near);
    let easier =
        spread.easier_than.iter().map(|(name, share)| (format!("Easier than the target of {name}"), *share));
    let harder =
        spread.harder_than.iter().map(|(name, share)| (format!("Harder than the target of {name}"), *share));
    let cards = [near].into_iter().chain(easier).chain(harder).map(|(label, share)| Card {
        label,
        figure: Cell::Number(share.value, percent),
        detail: format!("of {}’s layouts; 95% interval {}", survey.difficulty.name, share.interval()),
        is_good: None,
    });
    cards.collect()
}
