//! Checks the NPCs of a `start` line: their numbers, order, cells, values and periods.
//!
//! A trace's settings may leave out any key of a kind, since its `npcs` say how each one plays. What they do state
//! must hold. A scenario states everything.

use std::collections::BTreeSet;

use super::finding::Breach;
use super::layout::{Checked, breach};
use super::rule::{KINDS, PERIODS, Rule, SCENARIO, SPAWNS};
use crate::analysis::kinds::places_by_kind;
use crate::analysis::sorting::distinct;
use crate::game::board::{Cell, Occupancy};
use crate::game::replay::GameStart;
use crate::game::rules::{Domain, Key, KindKey, NpcKind, NpcRules, Rules, Settings, Value};
use crate::text::counted;

/// The values that a trace gives with each NPC of a kind.
const TRACED: [KindKey; 4] = [KindKey::Sight, KindKey::ChaseMs, KindKey::Leash, KindKey::Patrol];

/// Holds the NPCs to the trace's own settings.
pub(super) fn check_npcs(start: &GameStart) -> Checked {
    let rules = &start.rules;
    let mut groups = places_by_kind((0..start.spawns.len()).map(|npc| rules.npc(npc).kind));
    // A kind without NPCs has its count checked too.
    for kind in rules.settings().kinds().into_iter().map(Some).chain([None]) {
        groups.entry(kind).or_default();
    }
    groups.iter().try_for_each(|(&kind, npcs)| check_count(rules, kind, npcs.len() as u64))?;
    if let Some(npc) = (1..start.spawns.len()).find(|&npc| rules.npc(npc).kind < rules.npc(npc - 1).kind) {
        let [earlier, later] = [npc - 1, npc].map(|npc| named(rules, npc));
        return breach(
            KINDS,
            "ordinary NPCs first, then each kind by name",
            format!("{later} after {earlier}"),
        );
    }
    check_cells(start)?;
    for (kind, npcs) in groups {
        for (place, npc) in npcs.into_iter().enumerate() {
            let checked = match kind {
                None => check_period(start, npc, periods(rules.periods.get(place).copied(), rules.move_ms)),
                Some(kind) => check_member(start, npc, kind, place),
            };
            checked.map_err(|breach| Box::new(Breach { kind, ..*breach }))?;
        }
    }
    Ok(())
}

/// Holds each NPC to the one that a scenario has in its place.
pub(super) fn check_against(start: &GameStart, wanted: &Rules) -> Checked {
    let counts = |rules: &Rules, total: usize| {
        let groups = places_by_kind((0..total).map(|npc| rules.npc(npc).kind));
        Vec::from_iter(groups.into_iter().map(|(kind, npcs)| so_many(npcs.len() as u64, kind))).join(", ")
    };
    let all = [counts(wanted, wanted.npc_total()), counts(&start.rules, start.spawns.len())];
    let [expected, found] = all.map(|counts| if counts.is_empty() { so_many(0, None) } else { counts });
    if expected != found {
        return breach(
            if wanted.has_kinds() || start.rules.has_kinds() { SCENARIO } else { SPAWNS },
            expected,
            found,
        );
    }
    let set_aside = distinct(wanted.cells_of_kinds().iter().copied());
    for (npc, own) in wanted.npcs().enumerate() {
        if own.kind != start.rules.npc(npc).kind {
            return breach(KINDS, named(wanted, npc), named(&start.rules, npc));
        }
        let at = start.spawns[npc].at;
        let is_free =
            |cells: &[Cell]| cells.binary_search(&at).is_ok() && set_aside.binary_search(&at).is_err();
        let place = match (wanted.fixed_spawn(npc), wanted.level()) {
            (Some(marked), _) => (marked != at).then(|| format!("on its mark at {marked}")),
            (None, Some(level)) if !is_free(level.free_spawns(wanted.clear_goal)) => {
                Some("on a cell where the level lets one spawn".to_owned())
            }
            (None, _) => None,
        };
        if let Some(place) = place {
            let name = named(wanted, npc);
            return breach(SPAWNS, format!("{name} {place}"), format!("{name} at {at}"));
        }
        if own.kind.is_some() {
            TRACED
                .into_iter()
                .try_for_each(|key| check_value(SCENARIO, start, npc, key, &value_of(own, key)))?;
            check_period(start, npc, periods(wanted.fixed_period(npc), own.move_ms))?;
        }
    }
    Ok(())
}

/// An NPC's value for one of its kind's keys. One without a patrol has an empty one.
pub(super) fn value_of(npc: &NpcRules, key: KindKey) -> Value {
    let all = npc.own_settings(&Settings::default());
    npc.kind.and_then(|kind| all.get(kind.key(key)).cloned()).unwrap_or(Value::Cells(Vec::new()))
}

fn named(rules: &Rules, npc: usize) -> String {
    rules.npc(npc).kind.iter().fold(format!("NPC {npc}"), |name, kind| format!("{name} ({kind})"))
}

fn so_many(count: u64, kind: Option<NpcKind>) -> String {
    kind.iter().fold(counted(count, "NPC"), |npcs, kind| format!("{npcs} of the kind {kind}"))
}

fn check_count(rules: &Rules, kind: Option<NpcKind>, found: u64) -> Checked {
    let key = kind.map_or(Key::NpcCount, |kind| kind.key(KindKey::Count));
    match rules.settings().get(key).and_then(Value::as_number).filter(|&count| count != found) {
        Some(count) => breach(kind.map_or(SPAWNS, |_| KINDS), so_many(count, kind), counted(found, "NPC"))
            .map_err(|breach| Box::new(Breach { kind, ..*breach })),
        None => Ok(()),
    }
}

fn check_cells(GameStart { rules, board, spawns, .. }: &GameStart) -> Checked {
    // A level may mark spawns anywhere.
    let room = rules.level().is_none().then(|| Occupancy::new(board, rules.clear_goal));
    let mut taken = BTreeSet::new();
    for (npc, at) in spawns.iter().map(|spawn| spawn.at).enumerate() {
        if !taken.insert(at) {
            return breach(SPAWNS, "a cell for each NPC", format!("NPC {npc} shares {at} with another"));
        }
        if room.as_ref().is_some_and(|room| !room.is_vacant(at)) {
            let goal = if rules.clear_goal { "or the goal" } else { "or on the goal" };
            let expected = format!("no NPC within 2 cells of the start {goal}");
            return breach(SPAWNS, expected, format!("NPC {npc} at {at}"));
        }
    }
    Ok(())
}

/// Holds an NPC, which has this `place` among those of its kind, to what the trace's settings state.
fn check_member(start: &GameStart, npc: usize, kind: NpcKind, place: usize) -> Checked {
    let (rules, at, name) = (&start.rules, start.spawns[npc].at, named(&start.rules, npc));
    let stated = |key| rules.settings().get(kind.key(key));
    if let Some(Value::Cells(cells)) = stated(KindKey::At)
        && let Some(own) = cells.get(place).filter(|&&own| own != at)
    {
        return breach(KINDS, format!("{name} on its own cell {own}"), format!("{name} at {at}"));
    }
    if rules.level().is_none() && rules.npc(npc).patrol.is_some() {
        return breach(KINDS, "no patrol on a generated board", format!("{name} has one"));
    }
    // A level may give an NPC values of its own, unless it is drawn in signs. Only a scenario tells whether it does.
    let is_drawn =
        matches!(rules.settings().get(Key::Grid), Some(Value::Text(grid)) if !grid.contains(['{', '<']));
    let is_as_stated = rules.level().is_none() || is_drawn;
    for key in TRACED.into_iter().filter(|_| is_as_stated) {
        stated(key).map_or(Ok(()), |value| check_value(KINDS, start, npc, key, value))?;
    }
    let fixed = if let Some(Value::Numbers(all)) = stated(KindKey::Periods) { all.get(place) } else { None };
    let move_ms = stated(KindKey::MoveMs).and_then(Value::as_number).filter(|_| is_as_stated);
    let allowed = match (fixed, move_ms, Key::Periods.domain()) {
        (None, None, Domain::Numbers(least, most)) => (least, most),
        _ => periods(fixed.copied(), move_ms.unwrap_or(0)),
    };
    check_period(start, npc, allowed)
}

fn check_value(rule: Rule, start: &GameStart, npc: usize, key: KindKey, expected: &Value) -> Checked {
    let found = value_of(start.rules.npc(npc), key);
    if found == *expected {
        return Ok(());
    }
    let has = |value| format!("{} has {} = {value}", named(&start.rules, npc), key.name());
    breach(rule, has(expected), has(&found))
}

/// The least and the greatest period of an NPC.
fn periods(fixed: Option<u64>, move_ms: u64) -> (u64, u64) {
    fixed.map_or((100, 99 + (2 * move_ms).max(1)), |ms| (ms, ms))
}

fn check_period(start: &GameStart, npc: usize, (least, most): (u64, u64)) -> Checked {
    let period = start.spawns[npc].period_ms;
    if (least..=most).contains(&period) {
        return Ok(());
    }
    let expected = if least == most { format!("{least} ms") } else { format!("{least} to {most} ms") };
    breach(PERIODS, expected, format!("{} has {period} ms", named(&start.rules, npc)))
}
