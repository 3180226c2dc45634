//! The hits by kind of NPC.

use crate::analysis::hits::HitsByKind;
use crate::analysis::run::Group;
use crate::analysis::stats::{CONFIDENCE, wilson};
use crate::present::cast::Troop;
use crate::present::figures::tenths;
use crate::present::{Cell, Table};
use crate::text::{counted, percent};

/// Over the cells of a [`row`].
pub(crate) const HEADINGS: [&str; 4] = ["kind", "NPCs", "share of hits", "hits per NPC in 100 games"];
pub(crate) const HOW_TO_READ: [&str; 2] = [
    "A hit by several NPCs is split evenly among them.",
    "A kind’s share grows with its number, so compare kinds by the last column. Where they stand counts too.",
];

/// A warning for shares of so few hits that luck moves them by 3 points or more, at 95%.
pub(crate) fn caution(hits: u64) -> Option<String> {
    let margin = wilson(hits.max(2) / 2, hits.max(2), CONFIDENCE);
    let points = (50.0 * (margin.high - margin.low)).round();
    (points >= 3.0)
        .then(|| format!("With only {}, a share may be off by {points} points.", counted(hits, "hit")))
}

pub(crate) fn row(troop: &Troop, hits: &HitsByKind) -> [Cell; 4] {
    let (own, npcs) = (hits.of(troop.kind), troop.npcs.len() as u64);
    let part_of = |whole: u64| (whole > 0).then(|| own / whole as f64);
    [
        Cell::name(troop.name()),
        Cell::Count(npcs),
        Cell::maybe(part_of(hits.hits), percent),
        Cell::maybe(part_of(npcs * hits.games).map(|each| 100.0 * each), tenths),
    ]
}

/// `groups` are one bot's. There is no table unless some have kinds.
pub(super) fn table(groups: &[&Group]) -> Option<Table> {
    let has_kinds = |group: &&&Group| group.job.rules.has_kinds();
    let (first, mut table) = (groups.iter().find(has_kinds)?, Table::new("Hits by kind", &HEADINGS));
    for Group { labels, job, hits, .. } in groups.iter().filter(has_kinds) {
        table.band(&labels.difficulty, None);
        Troop::all(&job.rules).iter().for_each(|troop| table.row(&[&row(troop, hits)]));
    }
    let which = if first.hits.games < first.tally.games() { "first " } else { "" };
    let games = counted(first.hits.games, "game");
    let source = format!("The bot “{}”, in its {which}{games} of each difficulty.", first.job.bot.title());
    let hurt = groups.iter().filter(has_kinds).filter(|group| group.hits.hits > 0);
    let fewest = hurt.min_by_key(|group| group.hits.hits);
    let caution = fewest.and_then(|group| {
        Some(format!("On {}: {}", group.labels.difficulty, caution(group.hits.hits)?.to_lowercase()))
    });
    let notes = [&*source].into_iter().chain(caution.as_deref()).chain(HOW_TO_READ);
    Some(notes.fold(table.banded_by("difficulty"), Table::with_note))
}
