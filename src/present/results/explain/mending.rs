//! What `explain --target` adds: the ways to reach it.

use crate::analysis::explain::{Edit, Explanation, Mending, Remedy, TOLERANCE};
use crate::present::document::Card;
use crate::present::exhibit::{Exhibit, Gallery, MarkKind};
use crate::present::figures::shift_with_margin;
use crate::present::words::{against, listed};
use crate::present::{Cell, Document};
use crate::text::{counted, percent};

const STEERS: &str = "This helps only by steering this bot: other bots show no such change.";

impl Explanation {
    /// Puts the remedies first, and what was the answer after them.
    pub(super) fn add_mending<'a>(&'a self, mending: &Mending, document: &mut Document<'a>) {
        let (best, target, bot) = (&mending.remedies[0], percent(mending.target), self.plan.bots[0].title());
        let (before, after) = (percent(self.tally.win_rate().value), percent(best.win_rate.value));
        let (points, edits) = (100.0 * TOLERANCE, counted(best.edits.len() as u64, "edit"));
        let answer = match (mending.is_met, best.edits.len()) {
            (true, 0) => format!(
                "No edit is needed: the bot “{bot}” wins {after}, within {points:.0} points of {target}"
            ),
            (true, 1) => {
                format!("One edit takes the bot “{bot}” from {before} to {after}: {}", in_words(best))
            }
            (true, _) => {
                format!("{edits} take the bot “{bot}” from {before} to {after}, for a target of {target}")
            }
            (false, _) => format!(
                "No edits were found that bring the bot “{bot}” from {before} to within {points:.0} points of {target}"
            ),
        };
        let as_it_is = std::mem::replace(&mut document.answer, answer);
        if !mending.is_met {
            let nearest = match best.edits.len() {
                0 => "No edit came much nearer.".to_owned(),
                _ => format!("The nearest was {after}, with {edits}."),
            };
            let help = match self.levels[0].npc_total() {
                0 => {
                    "The level has no NPCs. `mazesim board` shows what was read; mark some, or set npc.count."
                }
                _ => {
                    "Change a setting such as npc.sight or player.hearts first; `mazesim tune` finds values."
                }
            };
            document.advice.push(vec![nearest, help.to_owned()]);
        }
        if best.edits.is_empty() {
            document.remarks.insert(0, format!("{as_it_is}."));
            return;
        }
        let which =
            (mending.is_met && best.edits.len() > 1).then(|| format!("They are: {}.", in_words(best)));
        let steers = (mending.is_met && best.only_steers).then(|| STEERS.to_owned());
        document
            .remarks
            .splice(0..0, which.into_iter().chain(steers).chain([format!("{as_it_is}, before any edit.")]));
        let label =
            if mending.is_met { format!("Wins after {edits}") } else { "The nearest found".to_owned() };
        let (figure, detail) =
            (Cell::Number(best.win_rate.value, percent), against(best.win_rate.value, mending.target));
        document.cards.insert(1, Card { label, figure, detail, is_good: Some(mending.is_met) });
        let exhibits =
            (1..).zip(&mending.remedies).map(|(way, remedy)| self.remedy_exhibit(way, remedy, mending));
        let may_do = if best.edits.len() > 1 { " It does not try all, so fewer edits may do." } else { "" };
        let gallery = Gallery {
            title: if mending.is_met { "Ways to reach the target" } else { "The nearest to the target" },
            note: format!("The search tried {}.{may_do}", counted(mending.tried, "edited layout")),
            exhibits: exhibits.collect(),
        };
        document.galleries.push(gallery);
    }

    fn remedy_exhibit(&self, way: usize, remedy: &Remedy, mending: &Mending) -> Exhibit<'_> {
        let name = if mending.is_met { format!("Way {way}") } else { "The nearest".to_owned() };
        let mut exhibit = self.exhibit(format!("{name}: {}", in_words(remedy)), way);
        let others = remedy
            .others
            .iter()
            .map(|(bot, was, change)| format!("{bot} {} from {}", shift_with_margin(*change), percent(*was)));
        exhibit.sentences = vec![
            format!(
                "Wins {} of {} that the search never saw.",
                remedy.win_rate,
                counted(remedy.games, "game")
            ),
            format!("Other bots’ change in points: {}.", Vec::from_iter(others).join(", ")),
        ];
        exhibit.sentences.extend(remedy.only_steers.then(|| STEERS.to_owned()));
        // A cell that an NPC has left may be closed too, or taken by another, so those marks go below the others.
        let marks = &mut exhibit.marks;
        for &edit in &remedy.edits {
            match edit {
                Edit::Remove { at, .. } => marks.insert(0, MarkKind::Removed.on(at, None)),
                Edit::Move { npc, from, to } => {
                    marks.insert(0, MarkKind::Removed.on(from, None));
                    marks.push(MarkKind::Moved.on(to, Some(npc)).of(self.levels[0].npc(npc).kind));
                }
                Edit::Adjust { npc, .. } => {
                    let at = remedy.layout.npcs.iter().find(|own| own.stream == npc).map(|own| own.at);
                    let own =
                        marks.iter_mut().filter(|mark| mark.kind == MarkKind::Npc && Some(mark.at) == at);
                    own.for_each(|mark| mark.npc = Some(npc));
                }
                Edit::Open(at) => marks.push(MarkKind::Opened.on(at, None)),
                Edit::OpenWall(at, other) => {
                    marks.extend([at, other].map(|at| MarkKind::Opened.on(at, None)))
                }
                Edit::Close(at) => marks.push(MarkKind::Closed.on(at, None)),
            }
        }
        exhibit.focus = marks
            .iter()
            .find(|mark| mark.kind != MarkKind::Npc || mark.npc.is_some())
            .map_or(exhibit.focus, |mark| mark.at);
        exhibit
    }
}

pub(super) fn in_words(remedy: &Remedy) -> String {
    listed(remedy.edits.iter().map(Edit::to_string).collect())
}
