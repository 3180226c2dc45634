//! `npc.kind.NAME.KEY` in spreadsheets, `sweep`, `compare`, `tune`, golden files, rule tests and shards.

mod support;

use mazesim::formats::scenario::ReplayCommand;
use mazesim::{Difficulty, Scenario, Settings};
use support::{Sandbox, column};

const HALL: &str = "[board]\ngrid = '''\nS.........\n.###..###.\n..........\n.###..###.\n.........G\n'''\n
[npc.kind.owl]\nat = [[5, 2]]\nsight = 6 # far\n
[npc.kind.guard]\nat = [[9, 2]]\npatrol = [[0, 2], [9, 2]]\n";
const POST: &str =
    r#"{"width": 4, "sides": [6,14,14,12, 3,11,11,9], "posts": [{"at": [2, 0], "kind": "owl", "sight": 1}]}"#;

fn hall() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("hall.toml", HALL).write("post.json", POST);
    sandbox
}

#[test]
fn a_spreadsheet_holds_them_either_way_round() {
    let sandbox = hall();
    sandbox.write(
        "rows.csv",
        "difficulty,NPC kind owl sight,npc.kind.guard.patrol\neasy,1,none\nhard,7,\"(0,0) (9,0)\"\n",
    );
    sandbox
        .write("turned.csv", ";easy;hard\nnpc.kind.owl.sight;1;7\nnpc.kind.guard.patrol;[];\"0,0; 9,0\"\n");
    let with =
        |table| Scenario::load(sandbox.path("hall.toml")).unwrap().with_table(sandbox.path(table)).unwrap();
    let hard = Settings::parse(["npc.kind.owl.sight=7", "npc.kind.guard.patrol=[[0, 0], [9, 0]]"]).unwrap();
    assert_eq!(with("rows.csv").difficulties()[1].settings, hard);
    assert!(with("rows.csv").first_rules().unwrap().npcs().all(|npc| npc.patrol.is_none()));
    sandbox.write("again.csv", with("rows.csv").to_csv(".".as_ref()));
    for table in ["turned.csv", "again.csv"] {
        assert_eq!(with(table).difficulties(), with("rows.csv").difficulties());
    }
    sandbox.write("key.csv", "difficulty,npc.kind.owl.sigth\neasy,1\n");
    sandbox.refused("run hall.toml --table key.csv", &["did you mean `npc.kind.owl.sight`"]);
    sandbox.write("kind.csv", "difficulty,npc.kind.olw.sight\neasy,1\n");
    assert!(sandbox.run("run hall.toml --table kind.csv -n 1").stderr.contains("the kind `olw` has no NPCs"));
}

#[test]
fn a_kind_that_never_has_npcs_is_refused() {
    let sandbox = hall();
    for command in [
        "sweep hall.toml --vary npc.kind.olw.sight=1..3",
        "sweep hall.toml --vary npc.kind.olw.count=0",
        "sweep hall.toml --vary 'npc.kind.olw.patrol=[[0,0],[1,0]],[]'",
        "compare hall.toml --change npc.kind.olw.sight=1",
        "compare hall.toml --change npc.kind.olw.count=0",
        "tune hall.toml --target 50% --vary npc.kind.olw.sight",
    ] {
        sandbox.refused(command, &["no kind of NPC named `olw`", "guard, owl"]);
    }
    let fast = "-b astar -n 200 --set npc.kind.cat.sight=9";
    let wins = column(
        &sandbox.ok(&format!("sweep hall.toml {fast} --vary npc.kind.cat.count=0,9 --summary -")),
        "wins",
    );
    assert!(wins[0].parse::<u64>().unwrap() > wins[1].parse().unwrap(), "{wins:?}");
    sandbox.ok(&format!("compare hall.toml {fast} --change npc.kind.cat.count=2"));
    sandbox.refused(
        "sweep hall.toml --vary npc.kind.cat.count=1,2 --vary 'npc.kind.cat.patrol=[[0,0],[1,1]],[[0,0],[2,1]]'",
        &["a waypoint of `cat` is in a wall"],
    );

    let scenario = Scenario::load("classic").unwrap().with_overrides(["npc.kind.cat.sight=9"]).unwrap();
    let command = |count| {
        ReplayCommand::new(&scenario, "easy", "astar", &Settings::parse([count]).unwrap()).for_seed(1)
    };
    assert!(!command("npc.kind.cat.count=0").contains("cat"));
    assert!(
        command("npc.kind.cat.count=1").ends_with("--set npc.kind.cat.count=1 --set npc.kind.cat.sight=9")
    );
}

#[test]
fn a_setting_that_every_npc_overrules_gets_a_note() {
    let sandbox = hall();
    let notes = |command: &str| sandbox.run(&format!("{command} -b astar -n 1")).stderr;
    assert!(notes("run post.json --set npc.sight=3").contains("npc.sight changes nothing"));
    assert!(
        notes("sweep post.json --vary npc.kind.owl.sight=1..3")
            .contains("npc.kind.owl.sight changes nothing")
    );
    for heeded in [
        "run hall.toml --set npc.sight=3",
        "run post.json --set npc.kind.owl.sight=3 --set npc.kind.owl.count=2",
    ] {
        assert!(!notes(heeded).contains("changes nothing"), "{heeded}");
    }
}

#[test]
fn tune_moves_the_kinds_of_a_level_without_ordinary_npcs() {
    let sandbox = hall();
    let tuned =
        sandbox.ok("tune hall.toml -b average --target 60% --tolerance 5 --out tuned.toml --summary -");
    let header = tuned.lines().next().unwrap();
    assert!(
        header.contains("npc.kind.owl.sight") && header.contains("npc.chase_ms") && !header.contains("count"),
        "{header}"
    );
    assert!(sandbox.read("tuned.toml").contains("[npc.kind.owl]\nat = [[5, 2]]\nsight = 6 # far\n"));
    sandbox.ok("tune tuned.toml --check --tolerance 6");

    sandbox.ok("tune classic -b astar -d easy --target 10% --tolerance 5 --set npc.kind.cat.sight=3 --vary npc.kind.cat.count=0..30 -o cats.toml");
    assert!(Scenario::load(sandbox.path("cats.toml")).unwrap().first_rules().unwrap().has_kinds());
    sandbox.ok("tune cats.toml -d easy --check --tolerance 6");
}

#[test]
fn a_rewritten_scenario_keeps_a_heading_for_each_kind() {
    let changes = ["npc.kind.owl.sight=5", "npc.kind.guard.leash=0", "npc.kind.cat.count=1"];
    let text = Scenario::from_toml("a", HALL)
        .unwrap()
        .with_overrides(changes)
        .unwrap()
        .to_toml(".".as_ref())
        .unwrap();
    assert_eq!(text, HALL.replace("6 #", "5 #") + "leash = 0\n\n[npc.kind.cat]\ncount = 1\n");
}

#[test]
fn golden_files_tell_a_changed_setting_from_a_changed_level() {
    let sandbox = hall();
    sandbox.ok("record hall.toml -b astar -n 20 --out hall.golden");
    sandbox.ok("check hall.golden");
    for setting in ["npc.kind.guard.sight", "npc.chase_ms"] {
        let ran = sandbox.run(&format!("check hall.golden --set {setting}=9"));
        assert!(ran.status == Some(1) && ran.stdout.contains("the settings changed it"), "{ran:?}");
        assert!(!ran.stdout.contains("npc.kind.owl.chase_ms"), "{ran:?}");
        sandbox.ok(ran.stdout.split("as was: mazesim ").nth(1).unwrap().lines().next().unwrap());
    }
    sandbox.ok("record post.json -b astar -n 20 --out post.golden");
    sandbox.ok("check post.golden");
    let ran = sandbox.write("post.json", POST.replace("1}", "3}")).run("check post.golden");
    assert!(ran.status == Some(1) && ran.stdout.contains("the level changed"), "{ran:?}");
}

#[test]
fn a_rule_test_sets_them() {
    let test = |sight| {
        format!(
            "{HALL}[test.owl]\nmoves = '.9'\nnpc.kind.guard.count = 0\nnpc.kind.owl = {{ sight = {sight}, leash = 0 }}\nrules.time_limit_ms = 9000\nexpect.chases = 0\n"
        )
    };
    let status = |sight| hall().write("a.toml", test(sight)).run("check a.toml").status;
    assert_eq!([status(4), status(5)], [Some(0), Some(1)]);
}

#[test]
fn the_settings_hash_sees_each_npcs_own_values() {
    let sandbox = hall();
    let hash = |level: String| {
        column(&sandbox.write("post.json", level).ok("run post.json -b astar -n 1 --csv -"), "settings_hash")
    };
    assert_ne!(hash(POST.to_owned()), hash(POST.replace("1}", "3}")));
}

/// Without its kind, the guard's line is one more enemy.
const MAP: &str = r#"<map width="7" height="5" tilewidth="10" tileheight="10"><objectgroup name="Enemies">
<object id="1" class="guard" x="35" y="25"/><object id="2" x="35" y="25"><polyline points="0,0 20,0"/></object>
</objectgroup><objectgroup name="Walls"><object id="3" x="10" y="10" width="10" height="10"/></objectgroup></map>"#;

#[test]
fn a_kind_named_anywhere_applies_to_the_map_in_every_difficulty_and_on_both_sides() {
    let sandbox = Sandbox::new();
    let rows = "[difficulty.easy]\n[difficulty.hard]\nnpc.kind.guard.sight = 3";
    sandbox.write("a.tmx", MAP).write("a.toml", format!("board.file = 'a.tmx'\n{rows}"));
    let npcs = |file: &str| Scenario::load(sandbox.path(file)).unwrap().first_rules().unwrap().npc_total();
    assert_eq!([npcs("a.tmx"), npcs("a.toml")], [2, 1]);

    let plain = Scenario::load(sandbox.path("a.tmx")).unwrap();
    assert_eq!(plain.first_rules().unwrap().npc_total(), 2);
    let settings = Settings::parse(["npc.kind.guard.sight=3"]).unwrap();
    let added = plain.clone().with_difficulty(Difficulty { settings, ..Difficulty::new("hard") });
    sandbox.write("rows.csv", "difficulty,npc.sight,npc.kind.guard.sight\neasy,2,\nhard,2,3\n");
    for later in [added, plain.with_table(sandbox.path("rows.csv")).unwrap()] {
        assert_eq!(later.first_rules().unwrap().npc_total(), 1);
    }

    sandbox.write("same.csv", "difficulty,npc.kind.guard.chase_ms\ndefault,200\n");
    for change in ["--change npc.kind.guard.chase_ms=200", "--change-table same.csv"] {
        let ran = sandbox.run(&format!("compare a.tmx {change} -b astar -n 200"));
        assert!(ran.stdout.contains("play alike") && !ran.stderr.contains("passed over"), "{ran:#?}");
    }
    let first = Scenario::load(sandbox.path("a.tmx")).unwrap().awaiting(["npc.kind.guard.sight=1"]);
    let command = ReplayCommand::new(&first, "default", "astar", &Settings::default()).for_seed(0);
    assert!(command.contains("npc.kind.guard.periods="), "{command}");
}

#[test]
fn a_key_without_the_word_kind_is_put_right_and_board_owns_up_to_npcs_left_out() {
    hall().refused("run hall.toml --set npc.owl.sight=3", &["did you mean `npc.kind.owl.sight`"]);
    let said = hall().ok("board hall.toml --set npc.kind.owl.count=50");
    assert!(said.contains("Only marked NPCs are shown: no room"), "{said}");
}

#[test]
fn the_solver_waits_for_a_patrol_to_pass() {
    let arm = "######.######\n".repeat(5);
    let guard = "{ at = [[6, 3]], periods = [400], patrol = [[6, 10], [6, 0]], chase_ms = 50 }";
    let level = format!(
        "player.hearts = 1\nnpc.kind.guard = {guard}\nboard.grid = '''\n{arm}S...........G\n{arm}'''"
    );
    let games = Sandbox::new().write("a.toml", level).ok("run a.toml -b astar -b solver -n 1 --csv -");
    assert_eq!(column(&games, "outcome"), ["loss", "win"]);
}
