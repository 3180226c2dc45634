//! The HTML renderer: the answer first, then the evidence, then how it was made.

use askama::Template;
use serde::Serialize;

use super::boards::Boards;
use super::closeup::CloseupsData;
use super::exhibits::ExhibitsData;
use super::layouts::LayoutsData;
use super::page::{self, Footer};
use super::sweep::SweepData;
use crate::analysis::closeup::Closeups;
use crate::present::Document;

/// More cards would hide the answer, so then none is shown.
const MOST_CARDS: usize = 6;

const MODULES: &[&str] = &[
    include_str!("scripts/chart.js"),
    include_str!("scripts/curves.js"),
    include_str!("scripts/shades.js"),
    include_str!("scripts/endings.js"),
    include_str!("scripts/hits.js"),
    include_str!("scripts/blame.js"),
    include_str!("scripts/sides.js"),
    include_str!("scripts/closeup.js"),
    include_str!("scripts/sweep.js"),
    include_str!("scripts/picture.js"),
    include_str!("scripts/layouts.js"),
    include_str!("scripts/exhibits.js"),
    include_str!("scripts/report.js"),
];

#[derive(Template)]
#[template(path = "present/html/templates/report.html")]
struct ReportPage<'a> {
    kind: &'a str,
    subject: &'a str,
    answer: &'a str,
    report: &'a Document<'a>,
    data: Data,
    script: String,
    footer: Footer<'a>,
}

#[derive(Serialize)]
struct Data {
    sweep: Option<SweepData>,
    closeups: Option<CloseupsData>,
    layouts: Option<LayoutsData>,
    exhibits: Option<ExhibitsData>,
    boards: Boards,
}

impl Document<'_> {
    /// The document as one offline page. `command` is what makes it again, if that is known.
    pub fn html(&self, command: &str) -> String {
        let mut boards = Boards::new(self.looks());
        let page = ReportPage {
            kind: self.kind,
            subject: &self.subject,
            answer: &self.answer,
            report: self,
            data: Data {
                sweep: self.sweep.map(SweepData::new),
                closeups: self.closeups.map(|closeups| CloseupsData::new(closeups, &mut boards)),
                layouts: self.layouts.map(|seeds| LayoutsData::new(seeds, &mut boards)),
                exhibits: ExhibitsData::new(&self.galleries, &mut boards),
                boards,
            },
            script: page::script(MODULES),
            footer: Footer::new(&self.settings, command),
        };
        page.to_string()
    }
}
