//! `verify`

use std::path::Path;

use crate::analysis::context::Completion;
use crate::analysis::sorting::sort_by_key;
use crate::analysis::verify::{Breach, Finding, Verification, VerifiedGame};
use crate::formats::output::junit::{self, CaseResult};
use crate::present::document::Listing;
use crate::present::{Cell, Document, Present, Table};
use crate::text::{counted, grouped};

const MOST_FILES_SHOWN: usize = 20;
const MOST_BREACHES_SHOWN: usize = 3;

impl Present for Verification {
    fn document(&self) -> Document<'_> {
        let [sound, tied, broken] = counts(self.games().map(|(_, game)| game));
        let games = sound + tied + broken;
        let held_to = self.scenario.iter().map(|name| format!(", held to {name}")).collect::<String>();
        let s = |count: u64| if count == 1 { "s" } else { "" };
        Document {
            kind: "verify",
            subject: format!(
                "{} in {}{held_to}",
                counted(games, "game"),
                counted(self.files.len() as u64, "file")
            ),
            answer: match (broken, tied) {
                (0, 0) if games == 1 => "The game keeps the rules".to_owned(),
                (0, 0) => format!("All {} keep the rules", counted(games, "game")),
                _ if games == 1 && broken == 1 => "The game breaks a rule".to_owned(),
                (0, _) => "No game breaks a rule".to_owned(),
                _ => format!("{} of {} break{} a rule", grouped(broken), counted(games, "game"), s(broken)),
            },
            remarks: self.remarks(tied),
            tables: [self.files_table()]
                .into_iter()
                .chain((broken > 1).then(|| self.rules_table()))
                .collect(),
            listings: self
                .by_rule()
                .into_iter()
                .take(MOST_BREACHES_SHOWN)
                .map(|(first, _)| listing(first))
                .collect(),
            completion: if broken == 0 { Completion::Done } else { Completion::Missed },
            ..Document::default()
        }
    }

    fn summary(&self) -> Table {
        let mut table = Table::new("Games", &["file", "game", "seed", "difficulty", "player", "verdict"])
            .and(&["tick", "checked_until", "line", "rule", "expected", "found", "suspect"]);
        let text = |text: Option<&str>| text.map_or(Cell::Missing, |text| Cell::Text(text.to_owned()));
        let count = |count: Option<u64>| count.map_or(Cell::Missing, Cell::Count);
        for (path, game) in self.games() {
            let (verdict, tick, checked_until, breach) = match game.finding {
                Finding::Sound => ("sound", None, None, None),
                Finding::Tie { tick, checked_until } => ("tie", Some(tick), checked_until, None),
                Finding::Breach(ref breach) => ("breach", Some(breach.tick), Some(breach.tick), Some(breach)),
            };
            let suspects = breach.and_then(|breach| suspects(breach));
            table.row(&[
                &[Cell::Name(name(path)), Cell::Count(game.number), Cell::Count(game.seed)],
                &[game.difficulty.as_deref(), game.player.as_deref(), Some(verdict)].map(text),
                &[tick, checked_until, breach.map(|breach| breach.line as u64)].map(count),
                &[breach.map(|b| b.rule.name), breach.map(|b| &*b.expected), breach.map(|b| &*b.found)]
                    .map(text),
                &[text(suspects.as_deref())],
            ]);
        }
        table
    }
}

type Example<'a> = (&'a Path, &'a VerifiedGame, &'a Breach);

impl Verification {
    /// JUnit XML: a suite for each file, and a case for each game.
    pub fn junit(&self) -> String {
        let case = |game: &VerifiedGame| {
            let (result, details) = match game.finding {
                Finding::Sound => (CaseResult::Passed, Vec::new()),
                Finding::Tie { tick, checked_until } => {
                    let rest = checked_until.map(|until| {
                        format!("That changed the game, so it is checked only up to tick {until}.")
                    });
                    let tie = format!("Timers that were due at tick {tick} fired in another order.");
                    (CaseResult::Passed, [tie].into_iter().chain(rest).collect())
                }
                Finding::Breach(ref breach) => {
                    (CaseResult::Failed(headline(breach)), [sentences(breach), breach.board.clone()].concat())
                }
            };
            junit::Case { name: format!("game {}, seed {}", game.number, game.seed), result, details }
        };
        let suites = self.files.iter().map(|(path, games)| (name(path), games.iter().map(case).collect()));
        junit::report("verify", &Vec::from_iter(suites))
    }

    /// The first breach of each rule, with the number of games that break it first. The commonest comes first.
    fn by_rule(&self) -> Vec<(Example<'_>, u64)> {
        let mut rules: Vec<(Example, u64)> = Vec::new();
        for example in self.breaches() {
            match rules.iter_mut().find(|(first, _)| first.2.rule == example.2.rule) {
                Some((_, games)) => *games += 1,
                None => rules.push((example, 1)),
            }
        }
        sort_by_key(&mut rules, |&(first, games)| (std::cmp::Reverse(games), first.2.rule));
        rules
    }

    fn files_table(&self) -> Table {
        let mut files: Vec<_> = self.files.iter().map(|(path, games)| (path, counts(games.iter()))).collect();
        sort_by_key(&mut files, |&(_, [.., broken])| broken == 0);
        let mut table = Table::new("Files", &["file", "verdict", "exact", "with ties", "broken"]);
        for (path, counts @ [.., broken]) in files.iter().take(MOST_FILES_SHOWN) {
            let verdict = Cell::Status(*broken == 0, if *broken == 0 { "ok" } else { "FAILED" });
            table.row(&[&[Cell::Name(name(path)), verdict], &counts.map(Cell::Count)]);
        }
        match files.len().saturating_sub(MOST_FILES_SHOWN) as u64 {
            0 => table,
            rest => table
                .with_note(&format!("Not shown: {}. Those that failed come first.", counted(rest, "file"))),
        }
    }

    fn rules_table(&self) -> Table {
        let mut table = Table::new("The first rule that each game breaks", &["rule", "games"]);
        for ((.., breach), games) in self.by_rule() {
            table.row(&[&[Cell::name(breach.rule.name), Cell::Count(games)]]);
        }
        table
    }

    fn remarks(&self, tied: u64) -> Vec<String> {
        let mut remarks = Vec::new();
        let (broken, wavering) =
            (self.breaches().count(), self.breaches().filter(|(.., b)| b.has_real_timers).count());
        if 2 * wavering > broken {
            remarks.push("The times waver by a few milliseconds, as those of real timers do. Exact timing needs fake timers.".to_owned());
        } else if let Some((suspect, games)) = self.likeliest_suspect() {
            let tried = self.breaches().filter(|(.., breach)| !breach.board.is_empty()).count() as u64;
            let share = match broken as u64 {
                1 => "it".to_owned(),
                broken if broken == tried => format!("{} of them", grouped(games)),
                _ => format!("{} of the {} that were tried", grouped(games), grouped(tried)),
            };
            remarks.push(format!("One setting would explain {share}: {suspect}."));
        }
        if tied > 0 {
            let ties = format!(
                "In {}, timers that were due in the same millisecond fired in another order",
                counted(tied, "game")
            );
            let is_cut =
                |game: &VerifiedGame| matches!(game.finding, Finding::Tie { checked_until: Some(_), .. });
            remarks.push(ties + ". That fails nothing.");
            match self.games().filter(|(_, game)| is_cut(game)).count() as u64 {
                0 => {}
                cut => remarks.push(format!(
                    "In {} of those it changed what happened, so the rest of the game is unchecked.",
                    grouped(cut)
                )),
            }
        }
        remarks
    }
}

/// The numbers of sound games, of those with ties, and of those that break a rule.
fn counts<'a>(games: impl Iterator<Item = &'a VerifiedGame>) -> [u64; 3] {
    games.fold([0; 3], |[sound, tied, broken], game| match game.finding {
        Finding::Sound => [sound + 1, tied, broken],
        Finding::Tie { .. } => [sound, tied + 1, broken],
        Finding::Breach(_) => [sound, tied, broken + 1],
    })
}

fn name(path: &Path) -> String {
    if path == "-" { "standard input".to_owned() } else { path.display().to_string() }
}

fn listing((path, game, breach): Example) -> Listing {
    let player = game.player.iter().map(|name| format!(", player {name}")).collect::<String>();
    let title = format!("{}, game {}{player}: {}", name(path), game.number, headline(breach));
    Listing { title, sentences: sentences(breach), lines: breach.board.clone() }
}

fn headline(breach: &Breach) -> String {
    let when = if breach.tick == 0 {
        "before the first tick".to_owned()
    } else {
        format!("at tick {}", breach.tick)
    };
    format!("line {} breaks the rule on {} {when}", breach.line, breach.rule.name)
}

fn sentences(breach: &Breach) -> Vec<String> {
    let timers = breach
        .has_real_timers
        .then(|| "these times look like those of real timers; use fake ones".to_owned());
    let parts = [
        ("rule", Some(breach.rule.says.to_owned())),
        ("expected", Some(breach.expected.clone())),
        ("found", Some(breach.found.clone())),
        ("perhaps", timers.or_else(|| suspects(breach))),
    ];
    parts
        .into_iter()
        .filter_map(|(label, text)| Some(format!("{:10}{}", format!("{label}:"), text?)))
        .collect()
}

fn suspects(breach: &Breach) -> Option<String> {
    let sentences: Vec<String> = breach.suspects.iter().map(ToString::to_string).collect();
    (!sentences.is_empty()).then(|| sentences.join("; or "))
}
