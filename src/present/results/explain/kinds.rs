//! The hits by kind of NPC, of a level and of a trace.

use super::level::{EFFECT_HEADINGS, effect_cells};
use crate::analysis::explain::{Explanation, HitVerdict, TraceReview};
use crate::analysis::kinds::places_by_kind;
use crate::analysis::sorting::distinct;
use crate::game::rules::NpcKind;
use crate::present::cast::kind_name;
use crate::present::{Cell, Table};
use crate::text::percent;

/// The cell of a `kind` column in a file.
pub(super) fn kind_field(kind: Option<NpcKind>) -> Cell {
    kind.map_or(Cell::Missing, |kind| Cell::Text(kind.to_string()))
}

impl Explanation {
    pub(super) fn kind_table(&self) -> Option<Table> {
        let mut table = Table::new("Kinds", &["kind", "NPCs", "share of hits", "wins without them"])
            .and(&EFFECT_HEADINGS[2..]);
        for (kind, effect) in &self.kinds {
            let count = self.layout.npcs.iter().filter(|npc| npc.rules.kind == *kind).count() as u64;
            table.row(&[&[Cell::name(kind_name(*kind)), Cell::Count(count)], &effect_cells(effect)]);
        }
        (!self.kinds.is_empty()).then_some(table)
    }

    pub(super) fn worst_kind(&self) -> Option<String> {
        let (kind, worst) = self.kinds.iter().max_by(|a, b| a.1.hit_share.total_cmp(&b.1.hit_share))?;
        let who = kind.map_or("Ordinary NPCs".to_owned(), |kind| format!("NPCs of the kind {kind}"));
        (self.kinds.len() > 1 && worst.hit_share > 0.0)
            .then(|| format!("{who} do {} of the hits.", percent(worst.hit_share)))
    }
}

impl TraceReview {
    pub(super) fn has_kinds(&self) -> bool {
        self.games.iter().any(|game| game.kinds.is_some())
    }

    pub(super) fn kind_table(&self) -> Option<Table> {
        let (mut kinds, mut verdicts) = (Vec::new(), Vec::new());
        for (game, review) in self.hits() {
            kinds.extend(distinct(review.hit.npcs.iter().map(|&npc| game.kind_of(npc))));
            verdicts.resize(kinds.len(), review.verdict);
        }
        let mut table = Table::new("Hits by kind", &["kind", "hits"])
            .and(&["foreseeable", "unforeseeable", "no escape", "unchecked"])
            .with_note("A hit by several kinds at once counts for each.");
        for (kind, hits) in places_by_kind(kinds.into_iter()) {
            let counts = HitVerdict::ALL
                .map(|verdict| hits.iter().filter(|&&hit| verdicts[hit] == verdict).count() as u64);
            let about = [Cell::name(kind_name(kind)), Cell::Count(counts.iter().sum())];
            table.row(&[&about, &counts.map(Cell::Count)]);
        }
        self.has_kinds().then_some(table)
    }
}
