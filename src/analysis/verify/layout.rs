//! Checks the `start` line. Another program's draws cannot be repeated, so these test what any set-up must give.

use std::sync::Arc;

use super::finding::Breach;
use super::npcs::{check_against, check_npcs};
use super::rule::{BOARD, Rule, SCENARIO};
use crate::analysis::sorting::distinct;
use crate::game::board::{Board, Cell, Distances};
use crate::game::replay::GameStart;
use crate::game::rules::{BoardKind, Domain, Key, Rules, Settings, Value};
use crate::text::counted;

pub(super) type Checked = Result<(), Box<Breach>>;

pub(super) fn breach(rule: Rule, expected: impl Into<String>, found: impl Into<String>) -> Checked {
    Err(Box::new(Breach::new(rule, 0, expected.into(), found.into())))
}

pub(super) fn check_layout(start: &GameStart) -> Checked {
    check_npcs(start)?;
    let GameStart { rules, board, .. } = start;
    let ends = |start: Cell, goals: &[Cell]| format!("from {start} to {}", goals[0]);
    match rules.board_kind {
        BoardKind::File => Ok(()),
        _ if board.goals().len() > 1 => breach(BOARD, "1 goal", counted(board.goals().len() as u64, "goal")),
        _ if (board.start(), board.goals()[0]) != (rules.start, rules.goal) => {
            breach(BOARD, ends(rules.start, &[rules.goal]), ends(board.start(), board.goals()))
        }
        BoardKind::Maze => check_maze(board),
        BoardKind::Obstacles => check_field(start),
    }
}

fn check_maze(board: &Board) -> Checked {
    const EXPECTED: &str = "a maze with one way between any two cells";
    let from_start = Distances::new(board, &[board.start()]);
    if let Some(cell) = board.cells().find(|&cell| from_start.get(cell).is_none()) {
        return breach(BOARD, EXPECTED, format!("no way to {cell}"));
    }
    let openings = board.cells().map(|cell| u64::from(board.sides(cell).count())).sum::<u64>() / 2;
    match openings + 1 - u64::from(board.width()) * u64::from(board.height()) {
        0 => Ok(()),
        loops => breach(BOARD, EXPECTED, counted(loops, "loop")),
    }
}

fn check_field(GameStart { rules, board, spawns, .. }: &GameStart) -> Checked {
    let blocked = board.cells().filter(|&cell| board.is_blocked(cell)).count() as u64;
    if blocked > rules.obstacles.into() {
        let most = format!("at most {}", counted(rules.obstacles.into(), "obstacle"));
        return breach(BOARD, most, counted(blocked, "obstacle"));
    }
    if board.has_thin_walls() {
        return breach(BOARD, "an open side between any two free cells", "a closed one");
    }
    let taken = distinct(spawns.iter().map(|spawn| spawn.at));
    let is_free = |cell| !board.is_blocked(cell) && taken.binary_search(&cell).is_err();
    match Board::from_floor(board.width(), board.height(), board.start(), board.goals(), is_free).solution() {
        Some(_) => Ok(()),
        None => breach(BOARD, "a way to the goal past the obstacles and the NPCs", "none"),
    }
}

/// Holds a game to the difficulty that it names. One that names none may be of any.
pub(super) fn check_difficulty(start: &GameStart, table: &[(String, Arc<Rules>)]) -> Checked {
    let is_named =
        |name: &str| start.difficulty.as_ref().is_none_or(|given| given.eq_ignore_ascii_case(name));
    let rows = table.iter().filter(|(name, _)| is_named(name));
    let nearest = rows.map(|(name, rules)| (name, rules, differing_keys(rules, &start.rules)));
    let Some((name, rules, keys)) =
        nearest.min_by_key(|(_, rules, keys)| (keys.len(), check_level(start, rules).is_err()))
    else {
        let names: Vec<&str> = table.iter().map(|(name, _)| &**name).collect();
        let given = start.difficulty.clone().unwrap_or_default();
        return breach(SCENARIO, format!("one of the difficulties {}", names.join(", ")), given);
    };
    if keys.is_empty() {
        return check_level(start, rules);
    }
    let values = |rules: &Rules| {
        let value = |key| rules.settings().get(key).map_or("unset".to_owned(), Value::to_string);
        Vec::from_iter(keys.iter().map(|&key| format!("{key} = {}", value(key)))).join(", ")
    };
    breach(SCENARIO, format!("{}, as in {name}", values(rules)), values(&start.rules))
}

/// The settings that say where a level is and how to read it are left out: the level itself is compared. So
/// are the kinds' keys that the trace does not state, since the NPCs themselves are.
fn differing_keys(wanted: &Rules, given: &Rules) -> Vec<Key> {
    let reads_level = |key: Key| {
        key.domain() == Domain::Text
            || (wanted.level().is_some() && key != Key::BoardKind && key.name().starts_with("board."))
    };
    let is_left_out = |key: Key| key.kind().is_some() && given.settings().get(key).is_none();
    let differs = |&key: &Key| {
        !reads_level(key) && !is_left_out(key) && wanted.settings().get(key) != given.settings().get(key)
    };
    Settings::keys_of([wanted.settings(), given.settings()]).into_iter().filter(differs).collect()
}

fn check_level(start: &GameStart, rules: &Rules) -> Checked {
    if rules.level().is_some_and(|level| *level.board() != start.board) {
        return breach(SCENARIO, "the level's walls, start and goals", "another board");
    }
    check_against(start, rules)
}
