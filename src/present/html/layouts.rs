//! The ratings of `seeds` as a histogram, and its boards as pictures.

use serde::Serialize;

use super::boards::Boards;
use super::exhibits::PictureData;
use crate::analysis::closeup::Closeups;
use crate::analysis::seeds::{Seeds, Shown, Survey};
use crate::present::exhibit::{Exhibit, Line, Mark};
use crate::text::{counted, percent, printable};

/// For all the pictures.
const CELLS: u64 = 400_000;
/// An NPC takes as much of the page as this many cells.
const CELLS_PER_NPC: u64 = 10;
/// Finer bars would each hold too few layouts.
const MOST_BARS: u64 = 20;

/// As `layouts.js` reads it.
#[derive(Serialize)]
pub(super) struct LayoutsData {
    first: usize,
    surveys: Vec<Histogram>,
    thumbnails: Vec<Thumbnail>,
    /// What the note over the pictures calls an NPC in them.
    #[serde(skip)]
    pub spawn_mark: &'static str,
}

#[derive(Serialize)]
struct Histogram {
    name: String,
    note: String,
    target: Option<f64>,
    /// The layouts in equal stretches of the win rate.
    counts: Vec<u64>,
}

#[derive(Serialize)]
struct Thumbnail {
    /// The survey with which it shows, or none for always.
    survey: Option<usize>,
    /// Its choice in each menu of the closer look.
    names: [String; 3],
    rate: String,
    about: String,
    picture: PictureData,
}

impl LayoutsData {
    pub fn new(seeds: &Seeds, boards: &mut Boards) -> Self {
        let (mut room, mut thumbnails) = (CELLS, Vec::new());
        let is_pack = seeds.pack.as_ref().is_some_and(|pack| !pack.boards.is_empty());
        for (place, shown) in seeds.showcase().into_iter().take(Closeups::MOST) {
            let size = shown.rules.cell_count() + CELLS_PER_NPC * shown.rules.npc_total() as u64;
            let Some(left) = room.checked_sub(size) else { continue };
            room = left;
            let thumbnail = Thumbnail::new(&seeds.surveys[place], shown, boards);
            thumbnails.push(Thumbnail { survey: (!is_pack).then_some(place), ..thumbnail });
        }
        let has_kinds = seeds.surveys.iter().any(|survey| survey.job.rules.has_kinds());
        Self {
            spawn_mark: if has_kinds { "figure" } else { "dot" },
            first: seeds.plan.leading_group(),
            surveys: seeds.surveys.iter().map(|survey| Histogram::new(survey, seeds)).collect(),
            thumbnails,
        }
    }
}

impl Histogram {
    fn new(survey: &Survey, seeds: &Seeds) -> Self {
        // Unless each bar takes as many counts of wins as the next, bars would be high and low by turns.
        let mut even = (8..=MOST_BARS + 5).filter(|&bars| seeds.rerolls.is_multiple_of(bars));
        let bars = even.clone().find(|&bars| bars == MOST_BARS).or(even.next_back());
        let bars = bars.unwrap_or(if seeds.rerolls < 2 * MOST_BARS { seeds.rerolls } else { MOST_BARS });
        let mut counts = vec![0; bars as usize];
        for layout in &survey.layouts {
            counts[(layout.wins * bars / layout.rerolls).min(bars - 1) as usize] += 1;
        }
        let note = format!(
            "{}, each rated by {}. The luck of those makes the ratings spread wider than the true win rates.",
            counted(survey.layouts.len() as u64, "layout"),
            counted(seeds.rerolls, "reroll")
        );
        let name = printable(&seeds.name_of(survey)).into_owned();
        Self { name, note, target: survey.difficulty.target_win_rate, counts }
    }
}

impl Thumbnail {
    fn new(survey: &Survey, shown: &Shown, boards: &mut Boards) -> Self {
        let level = shown.rules.level().expect("a layout's rules have a level");
        let mut exhibit = Exhibit::new(String::new(), &shown.rules, level.board());
        let cells = level.board().start().walk(level.board().solution().unwrap_or_default());
        exhibit.lines.push(Line { sign: 'a', name: String::new(), cells });
        exhibit.marks = Mark::spawns(&shown.rules);
        let names = [&survey.difficulty.name, &survey.job.bot.title(), &shown.title];
        Self {
            survey: None,
            names: names.map(|name| printable(name).into_owned()),
            rate: percent(shown.win_rate.value),
            about: format!("seed {} on {}", shown.seed, printable(&survey.difficulty.name)),
            picture: PictureData::new(&exhibit, boards),
        }
    }
}
