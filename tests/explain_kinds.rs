//! `explain` where NPCs have kinds and patrols.

mod support;

use mazesim::analyses::{Context, ExplainOptions, Explanation, Plan};
use mazesim::{BotSpec, Runner, Scenario};
use support::{Sandbox, column};

/// The owl sees the whole corridor from its niche. The statue and the ordinary NPC stand out of the way.
const OWL: &str = r#"
board.grid = """
S..........G
#####.######
#####.##N#.#
"""
player.hearts = 1
npc.leash = 0
npc.sight = 0
npc.kind.owl = { at = [[5, 2]], sight = 6, chase_ms = 100, move_ms = 300 }
npc.kind.statue.at = [[10, 2]]
"#;

/// Two guards cross the player's way. A third is walled in with its patrol, and the spare kind has no NPCs.
const GUARDS: &str = r#"
board.grid = """
S...........
.##.#..#.##.
............
.##.#..#.##.
...........G
############
....########
"""
player.hearts = 1
npc.kind.guard = { at = [[5, 2], [8, 4]], patrol = [[3, 0], [8, 0], [8, 4], [3, 4]], sight = 2, move_ms = 200 }
npc.kind.inmate = { at = [[1, 6]], patrol = [[0, 6], [3, 6]], sight = 0 }
npc.kind.spare.patrol = [[1, 2], [2, 2], [10, 2], [10, 0], [6, 1], [5, 3], [10, 4]]
"#;

#[test]
fn a_level_has_its_hits_by_kind_and_one_without_kinds_has_no_such_column() {
    let sandbox = Sandbox::new();
    let said = sandbox.write("owl.toml", OWL).ok("explain owl.toml -b astar -n 300");
    assert!(said.contains("NPC 1 (owl) does 100") && said.contains("NPCs of the kind owl do 100"), "{said}");
    let summary = sandbox.ok("explain owl.toml -b astar -n 300 --summary -");
    assert!(summary.starts_with("npc,col,row,hit_share,win_rate_without,"));
    assert_eq!(column(&summary, "kind"), ["", "owl", "statue"]);
    assert_eq!(column(&summary, "win_rate_without")[1], "1.000000");
    assert!(!sandbox.ok("explain vault -b astar -n 50 --summary -").contains("kind"));
}

#[test]
fn one_npcs_own_value_can_be_the_remedy_and_the_written_level_keeps_it() {
    let sandbox = Sandbox::new();
    // From its niche the owl can be moved only into the corridor, and without it every game is won.
    for (level, seed, target) in [(OWL, "", 0.7), (GUARDS, "--seed 3", 1.0)] {
        let explain =
            format!("explain level.toml -b astar -n 500 {seed} --target {target} --out mended.toml");
        let said = sandbox.write("level.toml", level).ok(&explain);
        assert!(!seed.is_empty() || said.contains("of NPC 1 (owl) from"), "{said}");
        sandbox.ok("replay mended.toml --trace game.jsonl");
        sandbox.ok("verify game.jsonl");
        sandbox.ok("verify game.jsonl --scenario mended.toml");
        let summary = sandbox.ok("run mended.toml -b astar -n 20000 --seed 900000 --summary -");
        let rate: f64 = column(&summary, "win_rate")[0].parse().unwrap();
        assert!((rate - target).abs() < 0.035, "{rate}: {said}");
    }
}

#[test]
fn no_remedy_breaks_a_patrol() {
    let scenario = Scenario::from_toml("guards", GUARDS).unwrap();
    for target in [0.05, 0.9] {
        let mut options = ExplainOptions::default();
        (options.games, options.target) = (Some(300), Some(target));
        let plan = Plan::new(scenario.clone(), &[], 0..1).unwrap().with_bot(BotSpec::parse("astar").unwrap());
        // A broken patrol in any of the layouts that are tried would be an error here.
        let level = Explanation::play(plan, &options, &mut Context::new(Runner::new(None).unwrap())).unwrap();
        let mending = level.mending.unwrap();
        assert!(mending.tried > 100);
        assert!((level.kinds.iter().map(|(_, kind)| kind.hit_share).sum::<f64>() - 1.0).abs() < 1e-9);
        for remedy in &mending.remedies {
            let inmate = remedy.layout.npcs.iter().find(|npc| npc.stream == 2);
            assert!(inmate.is_none_or(|inmate| inmate.at.row == 6));
        }
    }
}

#[test]
fn a_patrols_step_is_foreseeable_where_a_wander_is_not() {
    // NPC 0 is too far off to be imagined, so the guard has another place in the futures than in the game.
    let far = "#".repeat(40);
    let level = format!(
        "board.grid = \"S.....G{far}N\\n###.###{far}#\"\nnpc.sight = 0\nnpc.leash = 0\n\
         npc.kind.guard = {{ at = [[3, 1]], periods = [460], leash = 1 }}\n"
    );
    let sandbox = Sandbox::new();
    sandbox.write("level.toml", level);
    let hits = |patrol: &str, seed: u64| {
        let set = format!("--set npc.kind.guard.patrol={patrol}");
        sandbox.ok(&format!("replay level.toml -b astar --seed {seed} {set} --trace game.jsonl"));
        sandbox.ok("explain game.jsonl --summary -")
    };
    let on_patrol = hits("[[3,0],[3,1]]", 0);
    assert_eq!(
        ["kind", "verdict", "risk"].map(|name| column(&on_patrol, name).join(" ")),
        ["guard", "foreseeable", "1.000000"]
    );
    assert!(sandbox.ok("explain game.jsonl").contains("Hits by kind"));
    let wandered = (0..40).map(|seed| column(&hits("[]", seed), "risk")).find(|risks| !risks.is_empty());
    assert_eq!(wandered.unwrap(), ["0.250000"]);
}
