//! `mazesim seeds`, and the commands that take its layouts.

mod support;

use serde_json::{Value, json};
use support::{Sandbox, column};

const SMALL: &str = "[board]\nwidth = 14\nheight = 8\nobstacles = 20\n[npc]\ncount = 7\n[player]\nhearts = 1";

fn small() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("small.toml", SMALL);
    sandbox
}

fn numbers(text: &str, name: &str) -> Vec<f64> {
    column(text, name).iter().map(|cell| cell.parse().expect(name)).collect()
}

fn first_line(trace: &str) -> Value {
    serde_json::from_str(trace.lines().next().unwrap()).unwrap()
}

fn is_win(trace: &str) -> bool {
    trace.lines().last().unwrap().contains(r#""outcome":"win""#)
}

#[test]
fn a_rating_counts_the_rerolls_that_replay_shows_at_any_thread_count() {
    let sandbox = small();
    let rows = sandbox.ok("seeds small.toml -n 3 --seed 5 --rerolls 8 --csv - -j 1");
    assert!(rows.starts_with("scenario,difficulty,bot,seed,rerolls,win_rate,win_low,win_high,winnable,"));
    assert_eq!(rows, sandbox.ok("seeds small.toml -n 3 --seed 5 --rerolls 8 --csv - -j 3"));
    for (seed, rate) in (5..).zip(numbers(&rows, "win_rate")) {
        let replay = format!("replay small.toml -b people --seed {seed} --trace -");
        let traces = Vec::from_iter((0..8).map(|reroll| sandbox.ok(&format!("{replay} --reroll {reroll}"))));
        assert_eq!(traces.iter().filter(|trace| is_win(trace)).count() as f64, 8.0 * rate);
        assert_eq!(traces[0], sandbox.ok(&replay));
        let (own, other) = (first_line(&traces[0]), first_line(&traces[7]));
        assert_eq!(
            (&other["reroll"], &other["npcs"], &other["sides"]),
            (&json!(7), &own["npcs"], &own["sides"])
        );
        sandbox.write("7.jsonl", &traces[7]).ok("verify 7.jsonl");
        assert_eq!(sandbox.ok("replay 7.jsonl --trace -"), traces[7]);
    }
}

#[test]
fn the_person_counts_only_where_people_differ() {
    let bots = "-b people:variety_percent=300 -b people:variety_percent=0 -b astar";
    let summary = small().ok(&format!("seeds small.toml -n 150 --rerolls 100 {bots} --summary -"));
    let low = column(&summary, "person_share_low");
    assert!(low[0].parse::<f64>().unwrap() > 0.01, "{summary}");
    assert_eq!(low[1..], ["0.000000", ""]);
    let (layout, luck) = (numbers(&summary, "layout_share"), numbers(&summary, "luck_share"));
    assert!((layout[2] + luck[2] - 1.0).abs() < 1e-5 && layout[2] > 0.1, "{summary}");
}

#[test]
fn layouts_that_are_all_one_show_no_spread_however_noisy_their_ratings() {
    let sandbox = small();
    sandbox.ok("board small.toml --seed 1 --out one.toml");
    let said = sandbox.ok("seeds one.toml -n 300 --rerolls 10 --csv rows.csv --summary summary.csv");
    let rates = numbers(&sandbox.read("rows.csv"), "win_rate");
    assert!(rates.iter().any(|rate| (rate - rates[0]).abs() > 0.15), "{rates:?}");
    assert_eq!(numbers(&sandbox.read("summary.csv"), "layout_share_low"), [0.0]);
    assert!(said.contains("no clear difference"), "{said}");
}

#[test]
fn features_are_those_of_a_drawn_level() {
    let sandbox = Sandbox::new();
    let grid = "S.......G\n.##.####.\n.#N......\n.########\n.......N#\n";
    sandbox.write("drawn.txt", grid);
    let rows = sandbox.ok("seeds drawn.txt -n 1 --rerolls 2 --set npc.periods=300,900 --csv -");
    let features = rows.lines().nth(1).unwrap().splitn(12, ',').last().unwrap();
    // The route is the top row, of which the first NPC sees columns 0 to 4. Column 3 has a way down.
    assert_eq!(features, "8,6,7,2,1,1,1,4,3,4,300");
}

#[test]
fn every_yes_has_a_win_that_replays_and_a_hopeless_level_stays_unproven() {
    let sandbox = Sandbox::new();
    let oracle = sandbox.ok("run browser -d hard --set npc.count=25 -b oracle -n 40 --csv -");
    let rows = sandbox.ok("seeds browser -d hard --set npc.count=25 -b idle -n 40 --rerolls 2 --csv -");
    let (bots, rerolls) = (column(&rows, "proof_bot"), column(&rows, "proof_reroll"));
    let lost = Vec::from_iter((0..).zip(column(&oracle, "outcome")).filter(|(_, outcome)| outcome != "win"));
    let proven = Vec::from_iter(lost.iter().filter(|&&(seed, _)| rerolls[seed] == "0"));
    assert!(lost.len() >= 4 && 2 * proven.len() > lost.len(), "{} of {}", proven.len(), lost.len());
    for &(seed, _) in lost.iter().filter(|&&(seed, _)| !bots[seed].is_empty()) {
        let game = format!("-b {} --seed {seed} --reroll {}", bots[seed], rerolls[seed]);
        assert!(is_win(&sandbox.ok(&format!("replay browser -d hard --set npc.count=25 {game} --trace -"))));
    }
    sandbox.write("corridor.txt", "S...N...G");
    let hopeless = sandbox.ok("seeds corridor.txt --set player.hearts=1 -n 2 --rerolls 5 --csv -");
    assert_eq!(column(&hopeless, "winnable"), ["unproven"; 2]);
}

#[test]
fn a_pack_holds_on_other_games_and_survives_a_failed_pick() {
    let sandbox = small();
    let pick = "seeds small.toml -b astar -n 300 --out pack --pick";
    sandbox.ok(&format!("{pick} 3 --from 70% --to 0.3"));
    let index = sandbox.read("pack/pack.csv");
    assert!(index.starts_with("file,seed,target,win_rate,win_low,win_high,proof,"));
    assert_eq!(numbers(&index, "target"), [0.7, 0.5, 0.3]);
    let rates = numbers(&sandbox.ok("run pack -b astar -n 20000 --summary -"), "win_rate");
    let json: Value = serde_json::from_str(&sandbox.read("pack/pack.json")).unwrap();
    for (board, target) in numbers(&index, "target").into_iter().enumerate() {
        assert!((rates[board] - target).abs() < 0.03, "{rates:?}");
        let [file, proof] = ["file", "proof"].map(|name| format!("pack/{}", column(&index, name)[board]));
        sandbox.ok(&format!("verify {proof} --scenario {file}"));
        assert!(is_win(&sandbox.read(&proof)));
        let (start, level) = (first_line(&sandbox.read(&proof)), &json["boards"][board]["level"]);
        assert_eq!(
            (&start["sides"], &start["settings"]["npc.periods"]),
            (&level["sides"], &level["periods"])
        );
    }
    sandbox.ok("playtest pack --out page.html");
    sandbox.ok("tune pack --check");
    assert!(sandbox.ok("run pack -b astar -n 20000").contains("are on target."));

    let files = || std::fs::read_dir(sandbox.path("pack")).unwrap().count();
    let before = (files(), sandbox.read("pack/board-01.toml"));
    let missed = sandbox.run(&format!("{pick} 4 --from 100% --to 50% --set npc.count=0"));
    assert!(missed.status == Some(1) && missed.stdout.contains("Only 1 of 4"), "{missed:#?}");
    sandbox.refused(&format!("{pick} 4 --from 90% --to 50% --set npc.count=500"), &["no room"]);
    assert_eq!(
        (index, before),
        (sandbox.read("pack/pack.csv"), (files(), sandbox.read("pack/board-01.toml")))
    );
}

#[test]
fn bad_requests_are_refused_and_leave_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/board-01.toml", "# mine").write("empty/pack.csv", "file\n");
    sandbox.write("loop/pack.csv", "file\npack.csv\n").write("gone/pack.csv", "file\nlost.toml\n");
    for (arguments, cause) in [
        ("seeds --rerolls 1", "from 2 to"),
        ("seeds -n 1e9", "the limit is 1,000,000"),
        ("seeds --pick 0 --from 90% --to 30%", "from 1 to 400"),
        ("seeds --pick 3 --from 90 --to 30", "not a win rate"),
        ("seeds --pick 3", "--from"),
        ("seeds --out new", "--pick"),
        ("seeds --pick 3 --from 90% --to 30% -n 2 --out new", "raise --games"),
        ("seeds --pick 3 --from 90% --to 30% -b astar -b people --out new", "one bot"),
        ("seeds --pick 3 --from 90% --to 30% --out -", "a pack is a folder"),
        ("seeds --pick 3 --from 90% --to 30% --out mine", "of no pack"),
        ("run empty", "no boards"),
        ("run loop", "names no board"),
        ("run gone", "lost.toml"),
        ("replay game.jsonl --reroll 2", "--reroll cannot change"),
    ] {
        sandbox.refused(arguments, &[cause]);
    }
    assert_eq!(sandbox.files(), ["empty", "gone", "loop", "mine"]);
}

#[test]
fn board_writes_a_seeds_layout_whole() {
    let sandbox = Sandbox::new();
    let layout = |game: &str| {
        let start = first_line(&sandbox.ok(&format!("replay {game} --trace -")));
        let mut npcs = Vec::from_iter(start["npcs"].as_array().unwrap().iter().map(Value::to_string));
        npcs.sort();
        (start["sides"].clone(), npcs, start["settings"].clone())
    };
    for source in ["browser -d hard", "maze --set npc.count=5", "vault --set npc.count=12"] {
        let said = sandbox.ok(&format!("board {source} --seed 9 -o a.toml -o a.json -o a.txt"));
        assert!(said.contains("a.txt keeps the spawns, but not their periods"), "{said}");
        let [own, toml, json, text] =
            [&format!("{source} --seed 9"), "a.toml", "a.json", "a.txt"].map(layout);
        assert_eq!([(&toml.0, &toml.1), (&json.0, &json.1)], [(&own.0, &own.1); 2], "{source}");
        assert_eq!((&text.0, text.1.len()), (&own.0, own.1.len()));
        for key in ["rules.contact", "npc.chase_ms", "npc.leash", "rules.time_limit_ms"] {
            assert_eq!(toml.2[key], own.2[key]);
        }
    }
    let bare: Value = serde_json::from_str(&sandbox.ok("board classic --seed 9 --no-npcs -o -")).unwrap();
    assert_eq!((&bare["sides"], &bare["spawns"]), (&layout("classic --seed 9").0, &Value::Null));
    // Converting a level is no choice of a seed, so its periods are still drawn for each game.
    assert!(!sandbox.ok("board vault -o -").contains("periods"));
    assert!(!sandbox.ok("board vault -o - --format toml").contains("periods ="));
}

#[test]
fn a_json_levels_periods_go_with_its_spawns_in_any_order() {
    let sandbox = Sandbox::new();
    let level = |periods| {
        format!(r#"{{"width":5,"sides":[2,10,10,10,8],"spawns":[[3,0],[2,0]],"periods":{periods}}}"#)
    };
    sandbox
        .write("good.json", level("[300,200]"))
        .write("few.json", level("[300]"))
        .write("low.json", level("[300,5]"));
    let start = first_line(&sandbox.ok("replay good.json --trace -"));
    assert_eq!(start["npcs"], json!([{"at": [2, 0], "period_ms": 200}, {"at": [3, 0], "period_ms": 300}]));
    sandbox.refused("run few.json", &["few.json", "1 period", "2 spawns"]);
    sandbox.refused("run low.json", &["low.json", "from 100"]);
}
