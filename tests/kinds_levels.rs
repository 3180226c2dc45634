//! Kinds in levels: signs, JSON posts, and the files that `board` and `seeds` write.

mod support;

use std::collections::BTreeSet;

use mazesim::formats::output::image::{Image, Mark};
use mazesim::formats::portable;
use mazesim::{Cell, Layout, Scenario};
use support::{Sandbox, column};

const ROOM: &str = "[board]\ngrid = '''\nS...o...\n.##..##.\nN.g...g.\n.......G\n'''\n";
const KINDS: &str =
    "[npc.kind.owl]\nsign = 'o'\nsight = 6\n[npc.kind.guard]\nsign = 'g'\npatrol = [[1, 2], [7, 2]]\n";
const POSTS: &str = r#"{"width": 4, "sides": [6,14,14,12, 3,11,11,9], "posts": [
 {"at": [1, 1], "kind": "Guard", "sight": 0, "period": 250, "patrol": [[1, 1],
   [2, 0]]},
 {"at": [2, 0], "kind": "guard", "leash": "none"}]}"#;

/// Each NPC's kind, cell and sight.
fn npcs(scenario: &Scenario) -> Vec<String> {
    let npcs = Layout::of(&scenario.first_rules().unwrap(), 0).unwrap().npcs;
    let kind = |npc: &mazesim::NpcRules| npc.kind.map_or("-", |kind| kind.name());
    npcs.iter().map(|npc| format!("{} {} {}", kind(&npc.rules), npc.at, npc.rules.sight)).collect()
}

fn layout(sandbox: &Sandbox, file: &str, seed: u64) -> String {
    let rules = Scenario::load(sandbox.path(file)).unwrap().first_rules().unwrap();
    format!("{:?}", Layout::of(&rules, seed).unwrap().in_reading_order().npcs)
}

#[test]
fn a_sign_marks_a_kinds_cells_in_every_grid() {
    let scenario = Scenario::from_toml("a", &format!("{ROOM}{KINDS}")).unwrap();
    assert_eq!(npcs(&scenario), ["- [0, 2] 2", "guard [2, 2] 2", "guard [6, 2] 2", "owl [4, 0] 6"]);
    let tiled = r#"<map width="3" height="2" tilewidth="8" tileheight="8">
        <layer name="Walls" width="3" height="2"><data encoding="csv">0,0,0,1,0,0</data></layer>
        <layer name="Things" width="3" height="2"><data encoding="csv">0,7,0,0,0,0</data></layer></map>"#;
    for (file, text, sign) in [
        ("a.csv", "S,owl,0\n1,0,G\n", "owl"),
        ("a.json", "[[0,7,0],[1,0,0]]", "7"),
        ("a.map", "type octile\nheight 2\nwidth 3\nmap\n.x.\n@..\n", "x"),
        ("a.txt", "+---+---+---+\n| S   o     |\n+   +   +   +\n|         G |\n+---+---+---+\n", "o"),
        ("a.tmx", tiled, "7"),
    ] {
        let sandbox = Sandbox::new();
        let scenario = Scenario::load(sandbox.write(file, text).path(file)).unwrap();
        let scenario = scenario.with_overrides([format!("npc.kind.owl.sign={sign}")]).unwrap();
        assert_eq!(npcs(&scenario), ["owl [1, 0] 2"], "{file}");
    }
}

#[test]
fn a_sign_has_one_meaning_and_marks_something() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", format!("{ROOM}{KINDS}"));
    for other in ["board.signs.spawn=o", "npc.kind.guard.sign=g,o"] {
        sandbox
            .refused(&format!("board a.toml --set {other}"), &["`o` has two meanings", "npc.kind.owl.sign"]);
    }
    for (sign, meaning) in [("S", "the start"), ("G", "the goal"), ("#", "the wall"), (".", "the floor")] {
        sandbox
            .refused(&format!("board a.toml --set 'npc.kind.owl.sign=o,{sign}'"), &["two meanings", meaning]);
    }
    let ran = sandbox.run("board a.toml --set npc.kind.cat.sign=O --set npc.kind.cat.count=1");
    assert!(ran.stderr.contains("npc.kind.cat.sign is `O`, which marks no cell"), "{ran:?}");
}

#[test]
fn a_json_level_has_posts_with_values_of_their_own() {
    let sandbox = Sandbox::new();
    let scenario = Scenario::load(sandbox.write("a.json", POSTS).path("a.json")).unwrap();
    let scenario = scenario.with_overrides(["npc.kind.guard.sight=5"]).unwrap();
    assert_eq!(npcs(&scenario), ["guard [2, 0] 5", "guard [1, 1] 0"]);
    let rules = scenario.first_rules().unwrap();
    assert_eq!((rules.npc(0usize).leash, rules.fixed_period(1)), (None, Some(250)));
    assert_eq!(rules.npc(1usize).patrol.as_ref().unwrap().waypoints().len(), 2);

    let settings = portable::settings(scenario.settings(&scenario.difficulties()[0]), &rules);
    let travelled = portable::rules_on_level(&settings, &portable::level_text(&rules).unwrap()).unwrap();
    assert_eq!(Layout::of(&travelled.into(), 3).unwrap().npcs, Layout::of(&rules, 3).unwrap().npcs);

    for (good, bad, parts) in [
        ("\"sight\"", "\"sigth\"", ["b.json, line 2", "did you mean `sight`"]),
        ("250", "5", ["b.json, line 2", "`period` cannot be `5`"]),
        ("\"at\": [2, 0]", "\"at\": [9, 0]", ["b.json, line 4", "outside"]),
        ("\"at\": [2, 0]", "\"at\": [1, 1]", ["b.json, line 4", "both spawn at [1, 1]"]),
        ("[2, 0]]", "[7, 0]]", ["b.json, line 2", "a waypoint of `guard` is outside"]),
    ] {
        sandbox.write("b.json", POSTS.replace(good, bad)).refused("board b.json", &parts);
    }
}

#[test]
fn board_out_keeps_kinds_or_says_that_it_cannot() {
    let sandbox = Sandbox::new();
    sandbox.write("signs.toml", format!("{ROOM}{KINDS}")).write("posts.json", POSTS);
    sandbox.write("drawn.toml", "[npc.kind.owl]\ncount = 3\nsight = 6\n[npc.kind.none]\n");
    for file in ["signs.toml", "posts.json", "drawn.toml"] {
        for (seed, other_seed) in
            [("--seed 4", 9), ("", 4)].into_iter().take(if file == "drawn.toml" { 1 } else { 2 })
        {
            let said = sandbox.ok(&format!("board {file} {seed} -o out.toml -o out.json -o out.txt"));
            assert!(said.contains("out.txt keeps the spawns, but not their kinds"), "{said}");
            for out in ["out.toml", "out.json"] {
                assert_eq!(
                    layout(&sandbox, out, other_seed),
                    layout(&sandbox, file, 4),
                    "{file} {seed} {out}"
                );
            }
            assert_eq!(sandbox.read("out.toml").contains("posts"), file == "posts.json");
        }
    }
    sandbox.ok("board signs.toml -o out.toml");
    assert!(sandbox.read("out.toml").contains("[npc.kind.owl]\nsight = 6\nat = [[4, 0]]\n"));
}

#[test]
fn features_use_each_npcs_own_sight() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.toml",
        "board.grid = '''\nS...G\n.....\n.....\n.....\n'''\n[npc.kind.owl]\nat = [[2, 3]]\n",
    );
    for (sight, near, watched) in [(2, "0", "0"), (3, "1", "3")] {
        let csv = sandbox.ok(&format!("seeds a.toml --set npc.kind.owl.sight={sight} --games 2 --csv -"));
        assert_eq!([&column(&csv, "npcs_near_route")[0], &column(&csv, "watched_cells")[0]], [near, watched]);
    }
}

#[test]
fn board_draws_and_lists_kinds_and_patrols() {
    let sandbox = Sandbox::new();
    let said = sandbox.write("a.toml", format!("{ROOM}{KINDS}")).ok("board a.toml -o a.svg");
    for line in [
        "│N ◊ g°° ° ° g°◊ │",
        "  g guard       ×2, sight 2, walk 600 ms, chase 200 ms",
        "    ◊° patrol   [1, 2] [7, 2]",
    ] {
        assert!(said.lines().any(|said| said == line), "{said}");
    }
    let count = |part| sandbox.read("a.svg").matches(part).count();
    assert_eq!(
        [count("fill=\"#7c44c9\""), count("stroke=\"#7c44c9\""), count("fill=\"#08818f\"")],
        [2, 1, 1]
    );
}

#[test]
fn each_kind_has_its_own_shape_in_pixels_and_a_patrol_its_line() {
    let rules = Scenario::from_toml("a", &format!("{ROOM}{KINDS}")).unwrap().first_rules().unwrap();
    let (bare, floor) = (Image::new(rules.level().unwrap().board()), [0xfa, 0xf8, 0xf2]);
    let inked = |image: Image| Vec::from_iter(image.rgb().chunks(3).map(|pixel| pixel != floor));
    let shapes = (0..6)
        .map(Mark::Kind)
        .chain([Mark::Npc])
        .map(|mark| inked(bare.clone().marked(mark, [Cell::new(3, 0)])));
    assert_eq!(BTreeSet::from_iter(shapes.chain([inked(bare.clone())])).len(), 8);
    let walked = inked(bare.with_patrol(Mark::Kind(0), rules.npc(1usize).patrol.as_ref().unwrap()));
    let middle_of = |col: usize| walked[(2 * 24 + 12) * 8 * 24 + col * 24 + 12];
    assert_eq!([0, 1, 4, 7].map(middle_of), [false, true, true, true]);
}

#[test]
fn a_pack_keeps_kinds_values_and_patrols() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.toml",
        format!("{ROOM}{KINDS}[difficulty.calm]\nplayer.hearts = 99\ntarget_win_rate = 0.99\n"),
    );
    sandbox.ok("seeds a.toml -b astar -n 10 --pick 1 --from 99% --to 99% --out pack");
    let pack: serde_json::Value = serde_json::from_str(&sandbox.read("pack/pack.json")).unwrap();
    let (board, seed) = (&pack["boards"][0], pack["boards"][0]["seed"].as_u64().unwrap());
    sandbox.write("level.json", board["level"].to_string());
    for file in ["level.json", "pack"] {
        assert_eq!(layout(&sandbox, file, 77), layout(&sandbox, "a.toml", seed));
    }
}
