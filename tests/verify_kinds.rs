//! `verify` on games with kinds and patrols.

mod support;

use mazesim::analyses::{Context, Finding, Traces, Verification};
use mazesim::formats::trace;
use mazesim::game::replay::Recording;
use mazesim::{BotSpec, Layout, Rules, Runner, Scenario};
use serde_json::{Value, json};
use std::sync::Arc;
use support::Sandbox;

/// A guard in a corridor, as another program might write it: the settings name no kind.
const TRACE: &str = r#"{"format":1,"event":"start","seed":5,"settings":{"board.kind":"file","board.width":8,"board.height":1},"sides":[2,10,10,10,10,10,10,8],"blocked":[],"start":[0,0],"goals":[[7,0]],"npcs":[{"at":[5,0],"period_ms":500,"kind":"guard","sight":1,"chase_ms":100,"leash":0,"patrol":[[6,0],[2,0]]}]}
{"t":150,"event":"move","to":[1,0]}
{"t":300,"event":"move","to":[2,0]}
{"t":500,"event":"wander","npc":0,"to":[6,0]}
{"t":1000,"event":"wander","npc":0,"to":[5,0]}
{"t":1500,"event":"wander","npc":0,"to":[4,0]}
{"t":1900,"event":"move","to":[3,0]}
{"t":2000,"event":"spot","npc":0}
{"t":2050,"event":"move","to":[2,0]}
{"t":2100,"event":"chase","npc":0,"to":[3,0]}
{"t":2200,"event":"move","to":[1,0]}
{"t":2500,"event":"wander","npc":0,"to":[2,0]}
{"t":2600,"event":"end","outcome":"abandoned","steps":5,"hearts":3,"chases":1}
"#;

const LEVEL: &str = r#"
board.grid = """
S...........
.###..###...
..........N.
.###..###...
...........G
"""
rules.time_limit_ms = 20000
npc.kind.guard = { at = [[9, 2], [4, 4]], patrol = [[0, 2], [9, 2], [5, 0]], sight = 1, periods = [300] }
npc.kind.owl = { at = [[5, 2]], count = 2, sight = 6, chase_ms = 400, leash = 1, move_ms = 100 }
"#;

fn level() -> Scenario {
    Scenario::from_toml("level", LEVEL).unwrap()
}

fn findings(text: &str, scenario: Option<&Scenario>) -> Vec<Finding> {
    let sandbox = Sandbox::new();
    let traces = Traces::find(&[sandbox.write("games.jsonl", text).path("games.jsonl")], scenario.cloned());
    let mut context = Context::new(Runner::new(1.try_into().ok()).unwrap());
    let result = Verification::play(&traces.unwrap(), &mut context).unwrap();
    result.games().map(|(_, game)| game.finding.clone()).collect()
}

/// The verdict on a game, with what was expected and the suspects.
fn verdict(text: &str, scenario: Option<&Scenario>) -> String {
    match &findings(text, scenario)[0] {
        Finding::Breach(breach) => {
            let first = format!("{} at {}: {}", breach.rule.name, breach.tick, breach.expected);
            breach.suspects.iter().fold(first, |text, suspect| format!("{text} | {suspect}"))
        }
        other => format!("{other:?}"),
    }
}

fn trace_of(rules: &Arc<Rules>, bot: &str, seed: u64) -> String {
    let mut text = Vec::new();
    trace::write(&Recording::watch(rules, &BotSpec::parse(bot).unwrap(), seed).unwrap(), &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn with_start(text: &str, edit: impl FnOnce(&mut Value)) -> String {
    let (first, rest) = text.split_once('\n').unwrap();
    let mut start = serde_json::from_str(first).unwrap();
    edit(&mut start);
    format!("{start}\n{rest}")
}

fn without_kinds_in_settings(start: &mut Value) {
    start["settings"].as_object_mut().unwrap().retain(|key, _| !key.starts_with("npc.kind."));
}

#[test]
fn the_engines_games_are_sound_with_and_without_the_kinds_in_their_settings() {
    let kinds =
        ["npc.kind.owl.count=3", "npc.kind.owl.sight=5", "npc.kind.ant.count=2", "npc.kind.ant.move_ms=900"];
    let field = Scenario::load("browser").unwrap().with_overrides(kinds).unwrap();
    for scenario in [level(), level().with_overrides(["rules.chase=overlapping"]).unwrap(), field] {
        let rules = scenario.first_rules().unwrap();
        let games =
            (0..30).map(|seed| trace_of(&rules, ["random", "people", "astar"][seed as usize % 3], seed));
        let text: String = games.map(|game| with_start(&game, without_kinds_in_settings) + &game).collect();
        for held_to in [None, Some(&scenario)] {
            let all = findings(&text, held_to);
            assert!(
                all.len() == 60 && all.iter().all(|finding| matches!(finding, Finding::Sound)),
                "{all:#?}"
            );
        }
    }
}

#[test]
fn each_fault_in_a_patrol_is_told_with_the_step_that_was_due() {
    assert_eq!(verdict(TRACE, None), "Sound");
    let first = r#"{"t":500,"event":"wander","npc":0,"to":[6,0]}"#;
    let due = "patrols at 500: 500 ms: NPC 0 steps from [5, 0] to [6, 0], toward [6, 0], waypoint 1 of 2";
    for (old, new, expected) in [
        // It keeps to its leash, skips a waypoint, rests on one, and begins anew after a chase.
        (first, "", due),
        (r#""to":[6,0]"#, r#""to":[4,0]"#, due),
        (
            r#"{"t":1000,"event":"wander","npc":0,"to":[5,0]}"#,
            "",
            "to [5, 0], toward [2, 0], waypoint 2 of 2",
        ),
        (
            r#""npc":0,"to":[2,0]"#,
            r#""npc":0,"to":[4,0]"#,
            "from [3, 0] to [2, 0], toward [2, 0], waypoint 2",
        ),
        (
            r#""sight":1"#,
            r#""sight":2"#,
            "with sight = 2 | for the kind guard, the NPCs' sight seems to be 1, not 2",
        ),
        (r#""chase_ms":100"#, r#""chase_ms":90"#, "seems to take 100 ms, not 90 (npc.kind.guard.chase_ms)"),
    ] {
        assert_eq!(TRACE.matches(old).count(), 1, "{old}");
        let said = verdict(&TRACE.replace(old, new), None);
        assert!(said.contains(expected), "{said}");
    }
}

#[test]
fn a_tie_goes_by_the_npcs_own_sight() {
    let lines: Vec<&str> = TRACE.lines().collect();
    let (step, wander) =
        (r#"{"t":2000,"event":"move","to":[3,0]}"#, r#"{"t":2000,"event":"wander","npc":0,"to":[3,0]}"#);
    let end = r#"{"t":2001,"event":"end","outcome":"abandoned","steps":3,"hearts":2,"chases":0}"#;
    let hit = r#"{"t":2000,"event":"hit","hearts":2}"#;
    let game = |tick: [&str; 2]| [&lines[..6], &tick, &[hit, end]].concat().join("\n");
    assert!(verdict(&game([wander, step]), None).starts_with("Tie"));
    assert!(verdict(&game([step, wander]), None).starts_with("sight at 2000"));
}

#[test]
fn npcs_are_held_to_the_settings_that_a_trace_states_and_to_a_scenario() {
    let (scenario, game) = (level(), trace_of(&level().first_rules().unwrap(), "astar", 0));
    let drop_last = |start: &mut Value| drop(start["npcs"].as_array_mut().unwrap().pop());
    let swap = |a, b| move |start: &mut Value| start["npcs"].as_array_mut().unwrap().swap(a, b);
    let set = |npc: usize, field: &'static str, value: Value| {
        move |start: &mut Value| start["npcs"][npc][field] = value.clone()
    };
    // Only the first line is kept, so that it alone can be at fault.
    let end = r#"{"t":1,"event":"end","outcome":"abandoned","steps":0,"hearts":3,"chases":0}"#;
    let game = format!("{}\n{end}\n", game.lines().next().unwrap());
    let check = |edit: &dyn Fn(&mut Value), by_settings: &str, by_scenario: &str| {
        let edited = with_start(&game, edit);
        let bare = with_start(&edited, without_kinds_in_settings);
        for (said, expected) in
            [(verdict(&edited, None), by_settings), (verdict(&bare, Some(&scenario)), by_scenario)]
        {
            assert!(said.contains(expected), "no `{expected}` in {said}");
        }
    };
    check(&|_| {}, "Sound", "Sound");
    check(&drop_last, "seems to be 1, not 2 (npc.kind.owl.count)", "2 NPCs of the kind owl");
    check(&swap(2, 3), "kinds at 0: ordinary NPCs first", "kinds at 0: NPC 2 (guard)");
    check(&swap(1, 2), "NPC 1 (guard) on its own cell [9, 2]", "NPC 1 (guard) on its mark at [9, 2]");
    check(&set(1, "period_ms", json!(301)), "periods at 0: 300 ms", "periods at 0: 300 ms");
    check(&set(4, "period_ms", json!(300)), "(npc.kind.owl.move_ms)", "periods at 0: 100 to 299 ms");
    check(&set(3, "sight", json!(2)), "kinds at 0: NPC 3 (owl) has sight = 6", "NPC 3 (owl) has sight = 6");
    check(&set(4, "leash", json!("none")), "has leash = 1", "has leash = 1");
    check(&set(2, "patrol", json!([[0, 2], [9, 2]])), "[9, 2], [5, 0]]", "[9, 2], [5, 0]]");
}

#[test]
fn a_level_may_give_one_npc_values_of_its_own() {
    let rules = level().first_rules().unwrap();
    let mut layout = Layout::of(&rules, 0).unwrap();
    (layout.npcs[3].rules.sight, layout.npcs[4].period_ms) = (3, 5000);
    assert_eq!(verdict(&trace_of(&layout.rules(&rules).unwrap(), "astar", 0), None), "Sound");
}
