//! The ratings of `seeds` as a histogram, and its boards as pictures.

use serde::Serialize;

use super::boards::Boards;
use super::packed::Packed;
use crate::analysis::closeup::Closeups;
use crate::analysis::seeds::{Seeds, Shown, Survey};
use crate::game::board::Cell;
use crate::text::{counted, percent, printable};

/// For all the pictures.
const CELLS: u64 = 400_000;
/// Finer bars would each hold too few layouts.
const MOST_BARS: u64 = 20;

/// As `layouts.js` reads it.
#[derive(Serialize)]
pub(super) struct LayoutsData {
    first: usize,
    surveys: Vec<Histogram>,
    pictures: Vec<Picture>,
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
struct Picture {
    /// The survey with which it shows, or none for always.
    survey: Option<usize>,
    /// Its choice in each menu of the closer look.
    names: [String; 3],
    rate: String,
    about: String,
    board: usize,
    npcs: Packed<2>,
    route: Packed<2>,
}

impl LayoutsData {
    pub fn new(seeds: &Seeds, boards: &mut Boards) -> Self {
        let (mut room, mut pictures) = (CELLS, Vec::new());
        let is_pack = seeds.pack.as_ref().is_some_and(|pack| !pack.boards.is_empty());
        for (place, shown) in seeds.showcase().into_iter().take(Closeups::MOST) {
            let Some(left) = room.checked_sub(shown.rules.cell_count()) else { continue };
            room = left;
            let picture = Picture::new(&seeds.surveys[place], shown, boards);
            pictures.push(Picture { survey: (!is_pack).then_some(place), ..picture });
        }
        Self {
            first: seeds.plan.middle_group(seeds.plan.leading_bot()),
            surveys: seeds.surveys.iter().map(|survey| Histogram::new(survey, seeds)).collect(),
            pictures,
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

impl Picture {
    fn new(survey: &Survey, shown: &Shown, boards: &mut Boards) -> Self {
        let level = shown.rules.level().expect("a layout's rules have a level");
        let (board, pair) = (level.board(), |cell: Cell| [cell.col.into(), cell.row.into()]);
        let route = board.solution().unwrap_or_default().iter().scan(board.start(), |at, &way| {
            *at = at.beside(way);
            Some(*at)
        });
        let names = [&survey.difficulty.name, &survey.job.bot.title(), &shown.title];
        Self {
            survey: None,
            names: names.map(|name| printable(name).into_owned()),
            rate: percent(shown.win_rate.value),
            about: format!("seed {} on {}", shown.seed, printable(&survey.difficulty.name)),
            board: boards.add(&shown.rules, board),
            npcs: level.spawns().iter().copied().map(pair).collect(),
            route: route.map(pair).collect(),
        }
    }
}
