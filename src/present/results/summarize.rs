//! `summarize`

use super::{bench, tallies};
use crate::analysis::shards::Summary;
use crate::present::{Document, Present, Table};
use crate::text::{counted, grouped};

const MOST_ROWS_SHOWN: usize = 200;

impl Present for Summary {
    fn document(&self) -> Document<'_> {
        let games = counted(self.groups.iter().map(|group| group.tally.games()).sum(), "game");
        let mut scenarios: Vec<&str> = self.groups.iter().map(|group| &*group.labels.scenario).collect();
        scenarios.dedup();
        let scenario = if let [only] = scenarios[..] { format!("{only}, ") } else { String::new() };
        let subject = format!("{scenario}{games} from {}", counted(self.files as u64, "file"));
        let mut document = Document { kind: "summarize", subject, ..Document::default() };
        if let Some(ranking) = &self.ranking {
            return bench::with_ranking(document, ranking, &|_| None);
        }
        let shown = self.groups.iter().take(MOST_ROWS_SHOWN).map(|group| (&group.labels, &group.tally));
        let sizes = || self.groups.iter().map(|group| group.tally.games()).filter(|&games| games > 0);
        let (least, most) = (sizes().min().unwrap_or(0), sizes().max().unwrap_or(0));
        let from = if least < most { format!("{} to ", grouped(least)) } else { String::new() };
        let note = format!("{from}{} a row. Hearts, steps and chases are means.", counted(most, "game"));
        let table = tallies::win_rates(&Vec::from_iter(shown), &|_| None).with_note(&note);
        if table.rows().count() < self.groups.len() {
            document.remarks.push("Not every row is shown: --summary FILE has them all.".to_owned());
        }
        Document { tables: vec![table], ..document }
    }

    fn summary(&self) -> Table {
        let mut table = tallies::summary(&self.groups[0].labels, &[]);
        self.groups
            .iter()
            .for_each(|group| table.row(&[&tallies::summary_cells(&group.labels, &group.tally)]));
        table
    }
}
