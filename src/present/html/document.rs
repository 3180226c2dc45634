//! A report: the answer first, then the evidence, then how it was made.

use askama::Template;
use serde::Serialize;

use super::boards::Boards;
use super::closeup::{Closeups, CloseupsData};
use super::page::{self, Footer};
use super::sweep::SweepData;
use super::table::Table;
use crate::analysis::balance::Sweep;
use crate::game::rules::Settings;

/// The parts of a report, in the order of the page. Parts that are left empty do not show. All text stays text.
///
/// ```
/// use mazesim::present::html::{Entry, Report, Table};
///
/// let mut table = Table::new("Win rates", ["bot"]).and(Table::RATE_HEADINGS);
/// table.row([Entry::name("<mine>")].into_iter().chain(Entry::rate(mazesim::stats::wilson(3, 4, 0.95), None)));
/// let page = Report { tables: vec![table], ..Report::default() }.page();
/// assert!(page.contains("75.0%") && !page.contains("<mine>"));
/// ```
#[derive(Default)]
pub struct Report<'a> {
    /// The subcommand.
    pub kind: &'a str,
    /// The scenario and the seeds.
    pub subject: String,
    /// What was found, in a sentence.
    pub answer: String,
    /// The sentences that follow it.
    pub remarks: Vec<String>,
    /// The main figures. More than a few would hide the answer, so then none is shown.
    pub cards: Vec<Card>,
    /// A grid to show as curves and a heat map.
    pub sweep: Option<&'a Sweep>,
    /// Each makes a section.
    pub tables: Vec<Table>,
    /// The groups of games to look at closely.
    pub closeups: Closeups,
    /// Each rule set's name and settings.
    pub settings: Vec<(String, Settings)>,
    /// The command that makes the report again.
    pub command: String,
}

/// One main figure.
pub struct Card {
    /// What it is of.
    pub label: String,
    /// The figure.
    pub figure: String,
    /// A line under it.
    pub detail: String,
    /// Whether it is as it should be, where that can be said.
    pub is_good: Option<bool>,
}

const MOST_CARDS: usize = 6;

const MODULES: &[&str] = &[
    include_str!("scripts/chart.js"),
    include_str!("scripts/curves.js"),
    include_str!("scripts/shades.js"),
    include_str!("scripts/endings.js"),
    include_str!("scripts/hits.js"),
    include_str!("scripts/closeup.js"),
    include_str!("scripts/sweep.js"),
    include_str!("scripts/report.js"),
];

#[derive(Template)]
#[template(path = "present/html/templates/report.html")]
struct ReportPage<'a> {
    kind: &'a str,
    subject: &'a str,
    answer: &'a str,
    report: &'a Report<'a>,
    data: Data,
    script: String,
    footer: Footer<'a>,
}

#[derive(Serialize)]
struct Data {
    sweep: Option<SweepData>,
    closeups: Option<CloseupsData>,
    boards: Boards,
}

impl Report<'_> {
    /// The report as one offline page. This plays the telling games again, to record them.
    pub fn page(&self) -> String {
        let mut boards = Boards::default();
        let page = ReportPage {
            kind: self.kind,
            subject: &self.subject,
            answer: &self.answer,
            report: self,
            data: Data {
                sweep: self.sweep.map(SweepData::new),
                closeups: self.closeups.data(&mut boards),
                boards,
            },
            script: page::script(MODULES),
            footer: Footer::new(&self.settings, &self.command),
        };
        page.to_string()
    }
}
