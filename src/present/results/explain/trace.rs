//! `explain TRACE`

use super::kinds::kind_field;
use crate::analysis::explain::{HitReview, HitVerdict, LOOK_BACK_MS, LastChance, ReviewedGame};
use crate::analysis::explain::{SAFE_FOR_MS, SearchBound, TraceReview};
use crate::analysis::sorting::sort_by_key;
use crate::game::board;
use crate::game::engine::{Action, Tick};
use crate::game::replay::Recording;
use crate::present::cast::npc_name;
use crate::present::exhibit::{Exhibit, Gallery, Line, MarkKind, Showing};
use crate::present::figures::millionths;
use crate::present::words::listed;
use crate::present::{Cell, Document, Present, Table};
use crate::text::{counted, grouped, percent, shell_word};

/// So many hits get a picture.
const MOST_PICTURES: usize = 8;

impl Present for TraceReview {
    fn document(&self) -> Document<'_> {
        let [foreseeable, unforeseeable, no_escape, unchecked] =
            HitVerdict::ALL.map(|verdict| self.count(verdict));
        let (hits, games) = (foreseeable + unforeseeable + no_escape + unchecked, self.games.len() as u64);
        let name =
            if self.path.as_os_str() == "-" { "standard input".into() } else { self.path.to_string_lossy() };
        let document = Document {
            kind: "explain",
            subject: format!("{name}, {}", counted(games, "game")),
            ..Document::default()
        };
        if hits == 0 {
            return Document { answer: "The player was never hit".to_owned(), ..document };
        }
        let reaction = format!("With a reaction time of {} ms", grouped(self.reaction_ms));
        let answer = match hits - unchecked {
            0 => "No hit could be judged".to_owned(),
            judged => format!(
                "{reaction}, {} of {} could have been seen coming",
                grouped(foreseeable),
                counted(judged, "hit")
            ),
        };
        let unless_none =
            |count: u64, say: fn(String) -> String| (count > 0).then(|| say(counted(count, "hit")));
        let remarks = [
            unless_none(unforeseeable, |hits| format!("Nobody could have known of {hits} in time.")),
            unless_none(no_escape, |hits| format!("For {hits} no sure escape was found.")),
            unless_none(unchecked, |hits| {
                format!(
                    "{hits} could not be judged, since the game differs from the rules by then or is too long. `mazesim verify` says why."
                )
            }),
        ];
        let pictured =
            self.hits().take(MOST_PICTURES).filter_map(|(game, review)| self.exhibit(game, review));
        let note = if hits > MOST_PICTURES as u64 {
            format!("The first {MOST_PICTURES} hits.")
        } else {
            String::new()
        };
        Document {
            answer,
            remarks: remarks.into_iter().flatten().collect(),
            tables: [self.table(hits)].into_iter().chain(self.kind_table()).collect(),
            galleries: vec![Gallery { title: "Hit by hit", note, exhibits: pictured.collect() }],
            ..document
        }
    }

    fn summary(&self) -> Table {
        let kinds = usize::from(self.has_kinds());
        let mut table =
            Table::new("Hits", &["game", "seed", "player", "time_ms", "col", "row", "npc", "npcs"])
                .and(&["hearts", "verdict", "last_chance_ms", "move", "risk", "reaction_ms", "bound"])
                .and(&["kind"][..kinds]);
        let text = |text: Option<&str>| text.map_or(Cell::Missing, |text| Cell::Text(text.to_owned()));
        let count = |count: Option<u64>| count.map_or(Cell::Missing, Cell::Count);
        for (game, HitReview { hit, verdict, last_chance, bound }) in self.hits() {
            let chance = last_chance.as_ref();
            table.row(&[
                &[Cell::Count(game.number), Cell::Count(game.seed), text(game.player.as_deref())],
                &[hit.t, hit.at.col.into(), hit.at.row.into()].map(Cell::Count),
                &[count(hit.npcs.first().map(|&npc| npc.into())), Cell::Text(hit.npc_list())],
                &[
                    Cell::Count(hit.hearts.into()),
                    text(Some(verdict.name())),
                    count(chance.map(|chance| chance.t)),
                ],
                &[text(chance.map(|chance| move_name(chance.escape[0])))],
                &[
                    Cell::maybe(chance.and_then(|chance| chance.risk), millionths),
                    Cell::Count(self.reaction_ms),
                ],
                &[text(bound.map(SearchBound::name))],
                &[kind_field(hit.npcs.first().and_then(|&npc| game.kind_of(npc)))][..kinds],
            ]);
        }
        table
    }
}

fn move_name(action: Action) -> &'static str {
    if let Action::Go(way) = action { way.name() } else { "wait" }
}

fn at_tick(t: Tick) -> String {
    format!("{} ms", grouped(t))
}

impl TraceReview {
    fn table(&self, hits: u64) -> Table {
        let headings = ["game", "hit at", "cell", "NPC", "last chance", "move", "risk", "verdict", "search"];
        let mut table = Table::new("Hits", &headings)
            .with_note("Risk is how likely the hit looked one reaction time before the last chance. From 50% it is foreseeable.")
            .with_note(&format!(
                "The search looks back {} ms or to the previous hit, for moves that stay unhurt until {SAFE_FOR_MS} ms after it.",
                grouped(LOOK_BACK_MS)
            ));
        for (game, HitReview { hit, verdict, last_chance, bound }) in self.hits().take(Self::SHOWN) {
            let chance = last_chance.as_ref();
            let search = match bound {
                _ if *verdict == HitVerdict::Unchecked => "not made",
                None => "complete",
                Some(SearchBound::Moves) => "left moves out",
                Some(SearchBound::PreviousHit) => "to the previous hit",
                Some(SearchBound::LookBack) => "as far as it looks",
            };
            let npcs = Vec::from_iter(hit.npcs.iter().map(|&npc| npc_name(npc, game.kind_of(npc))));
            table.row(&[
                &[Cell::Name(game.number.to_string())],
                &[at_tick(hit.t), hit.at.to_string(), npcs.join(" ")].map(Cell::Value),
                &[chance.map_or(Cell::Missing, |chance| Cell::Value(at_tick(chance.t)))],
                &[Cell::Text(chance.map_or("–", |chance| move_name(chance.escape[0])).to_owned())],
                &[Cell::maybe(chance.and_then(|chance| chance.risk), percent)],
                &[verdict.name().replace('_', " "), search.to_owned()].map(Cell::Text),
            ]);
        }
        match hits > Self::SHOWN as u64 {
            true => table.with_note(&format!(
                "These are the first {}; --summary has all {}.",
                Self::SHOWN,
                grouped(hits)
            )),
            false => table,
        }
    }

    /// The board as it stood when the player would have had to know.
    fn exhibit<'a>(&self, game: &'a ReviewedGame, review: &HitReview) -> Option<Exhibit<'a>> {
        let (recording, hit) = (game.recording.as_ref()?, &review.hit);
        let seen =
            review.last_chance.as_ref().map_or(hit.t, |chance| chance.t).saturating_sub(self.reaction_ms);
        let npcs = listed(hit.npcs.iter().take(4).map(|&npc| npc_name(npc, game.kind_of(npc))).collect());
        let title = format!("Game {}: NPC {npcs} at {}, on {}", game.number, at_tick(hit.t), hit.at);
        let command = match self.path.as_os_str() == "-" {
            true => String::new(),
            false => {
                format!("mazesim replay {} --game {}", shell_word(&self.path.to_string_lossy()), game.number)
            }
        };
        let mut exhibit = Exhibit {
            sentences: self.account(review),
            focus: hit.at,
            is_close: true,
            games: vec![Showing { title: "The game", recording, from: seen.saturating_sub(700), command }],
            ..Exhibit::new(title, recording.rules(), recording.board())
        };
        exhibit
            .sentences
            .push(format!("The picture shows how things stood before {}.", at_tick(seen.max(1))));
        draw_moment(&mut exhibit, recording, review, seen);
        Some(exhibit)
    }

    fn account(&self, review: &HitReview) -> Vec<String> {
        let Some(LastChance { t, at, escape, risk }) = &review.last_chance else {
            let sentence = match review.bound {
                _ if review.verdict == HitVerdict::Unchecked => "The game could not be followed this far.",
                None => "No moves were sure to avoid it, from the start of the game on.",
                Some(SearchBound::PreviousHit) => "No moves since the previous hit were sure to avoid it.",
                Some(SearchBound::LookBack) => {
                    "No moves were sure to avoid it, as far as the search looks back."
                }
                Some(SearchBound::Moves) => "No sure escape was found, but the search left some moves out.",
            };
            return vec![sentence.to_owned()];
        };
        let moves = escape.iter().rposition(|&action| action != Action::Wait).map_or(1, |last| last + 1);
        let moves: Vec<&str> = escape[..moves].iter().map(|&action| move_name(action)).collect();
        let found = if review.bound.is_some() { " that was found" } else { "" };
        let reaction = at_tick(self.reaction_ms);
        let knowledge = match *risk {
            None => format!("The game had not begun {reaction} before that, so nobody could have reacted."),
            Some(risk) if review.verdict == HitVerdict::Foreseeable => {
                format!(
                    "{reaction} before that the hit was {} likely, so it could be seen coming.",
                    percent(risk)
                )
            }
            Some(risk) => format!(
                "{reaction} before that the hit was only {} likely, so nobody could know.",
                percent(risk)
            ),
        };
        vec![
            format!("The last chance{found} was at {}, on {at}: {}.", at_tick(*t), moves.join(", ")),
            knowledge,
        ]
    }
}

/// Marks everybody near the hit where they stood before tick `seen`, with their ways from there.
fn draw_moment(exhibit: &mut Exhibit, recording: &Recording, review: &HitReview, seen: Tick) {
    const NEAR: u16 = 12;
    let hit = &review.hit;
    let way = |track: &[(Tick, board::Cell)]| -> Vec<board::Cell> {
        let first = track.partition_point(|&(t, _)| t < seen).max(1) - 1;
        track[first..].iter().take_while(|&&(t, _)| t <= hit.t).map(|&(_, at)| at).collect()
    };
    let (player, npcs) = recording.tracks();
    let mut lines = vec![Line { sign: 'o', name: "the player’s way".to_owned(), cells: way(player) }];
    let mut marks = vec![MarkKind::Hit.on(hit.at, None), MarkKind::Player.on(lines[0].cells[0], None)];
    if let Some(chance) = &review.last_chance {
        let mut cells = vec![chance.at];
        for action in &chance.escape {
            if let Action::Go(way) = *action {
                cells.push(cells[cells.len() - 1].beside(way));
            }
        }
        lines.push(Line { sign: 'e', name: "the escape".to_owned(), cells });
    }
    for (npc, cells) in (0..).zip(npcs.map(way)) {
        let kind = recording.rules().npc(npc).kind;
        if hit.npcs.contains(&npc) {
            marks.push(MarkKind::Culprit.on(cells[0], Some(npc)).of(kind));
            lines.extend((hit.npcs[0] == npc).then(|| Line {
                sign: '~',
                name: format!("NPC {npc}’s way"),
                cells,
            }));
        } else if cells[0].is_within(NEAR, hit.at) {
            marks.push(MarkKind::Npc.on(cells[0], None).of(kind));
        }
    }
    sort_by_key(&mut marks, |mark| mark.kind);
    lines.retain(|line| line.cells.len() > 1);
    (exhibit.lines, exhibit.marks) = (lines, marks);
}
