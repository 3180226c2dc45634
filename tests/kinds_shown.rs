//! How the account of a game, reports and the file of hits tell of kinds of NPC.

mod support;

use support::{Sandbox, column};

/// Nobody moves. `astar` is hit by an owl and the ordinary NPC at once, and then twice by a lone owl. It never
/// comes near the fourth owl or the guard.
const GATES: &str = r#"
board.grid = """
####N###################
S......................G
####.#######.#######.#.#
######################.#
######################.#
"""
player.hearts = 9
player.invincible_ms = 500
rules.contact = "touch"
npc.leash = 0
npc.sight = 0
npc.kind.owl.at = [[4, 2], [12, 2], [20, 2], [22, 4]]
npc.kind.-guard = { at = [[22, 3]], chase_ms = 300 }
"#;

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("gates.toml", GATES);
    sandbox
}

fn has_row(text: &str, row: &str) -> bool {
    text.lines().any(|line| Vec::from_iter(line.split_whitespace()).join(" ") == row)
}

#[test]
fn a_shared_hit_is_split_and_a_kind_is_also_judged_by_its_number() {
    let sandbox = sandbox();
    let text = sandbox.ok("run gates.toml -b astar -n 10");
    for row in ["ordinary NPC 1 16.7% 50.0", "-guard 1 0.0% 0.0", "owl 4 83.3% 62.5"] {
        assert!(has_row(&text, &format!("default {row}")), "no `{row}` in\n{text}");
    }
    assert!(text.contains("with only 30 hits, a share may be off by 17 points"), "{text}");
    assert!(!sandbox.ok("run gates.toml -b astar -n 1000").contains("may be off"));
    assert!(!sandbox.ok("run classic -n 10").contains("kind"));
}

#[test]
fn the_hits_by_kind_depend_neither_on_threads_nor_on_a_page() {
    let run = "run classic -b astar -n 3000 --set rules.contact=touch --set npc.kind.owl.count=9";
    let [one, other] = ["-j 1", "-j 3 --html page.html"].map(|flags| {
        let text = Sandbox::new().ok(&format!("{run} {flags}"));
        text[text.find("Hits by kind").unwrap()..text.find("A hit by").unwrap()].to_owned()
    });
    assert_eq!(one, other);
}

#[test]
fn the_file_of_hits_has_the_kinds_and_they_start_no_formula() {
    let sandbox = sandbox();
    let kinds =
        |flags| column(&sandbox.ok(&format!("run gates.toml -b astar -n 1 --hits -{flags}")), "kinds");
    assert_eq!(kinds(""), ["(none) owl", "owl", "owl"]);
    assert_eq!(kinds(" --set npc.kind.-guard.at=[[8,1]] --set npc.kind.owl.count=0")[1], "'-guard");
}

#[test]
fn the_account_names_kinds_and_draws_patrols_also_from_a_trace() {
    let sandbox = sandbox();
    let game = "replay gates.toml --set npc.kind.-guard.patrol=[[22,2],[22,4]]";
    sandbox.ok(&format!("{game} --trace game.jsonl"));
    for text in [game, "replay game.jsonl"].map(|command| sandbox.ok(command)) {
        for part in [
            "██O ██◊ ██│",
            "██U°██│",
            "° patrol  ◊ waypoint\nN spawn of ordinary NPC ×1, sight 0, walk 600 ms, chase 200 ms\n",
            "U spawn of -guard ×1, sight 0, walk 600 ms, chase 300 ms\nO spawn of owl ×4",
            "is hit by NPCs 0 and 2 (owl) at [3, 1]",
        ] {
            assert!(text.contains(part), "no `{part}` in\n{text}");
        }
    }
}

#[test]
fn the_boards_of_explain_mark_every_npc_with_its_kind() {
    let text = sandbox().ok("explain gates.toml -b astar -n 20");
    for part in ["██O2██", "██U1██", "O owl (NPCs 2, 3, 4, 5)", "N NPC; U -guard; O owl"] {
        assert!(text.contains(part), "no `{part}` in\n{text}");
    }
}
