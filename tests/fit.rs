//! `mazesim fit`, and the bot `people:file=FILE`.

mod support;

use mazesim::formats::trace;
use mazesim::game::replay::Recording;
use mazesim::{BotSpec, Scenario};
use support::{Sandbox, column};

const GAME: &str = "player.step_ms = 50\nboard.width = 20\nboard.height = 10\nboard.obstacles = 40\n\
    [difficulty.easy]\nnpc.count = 6\ntarget_win_rate = 0.8\n[difficulty.hard]\nnpc.count = 14\ntarget_win_rate = 0.4";
const SLOW: &str = "people:pace_ms=260,turn_ms=120,first_pause_ms=1500,overshoot_percent=6,variety_percent=0";
const ROOM: &str = "S...#\n###.#\nG...#\n";

/// A bot's games, at each difficulty in turn.
fn traces(bot: &str, settings: &[&str], seeds: std::ops::Range<u64>) -> String {
    let scenario = Scenario::from_toml("game", GAME).unwrap().with_overrides(settings).unwrap();
    let mut file = Vec::new();
    for (seed, difficulty) in seeds.zip(scenario.difficulties().iter().cycle()) {
        let game =
            Recording::watch(&scenario.rules(difficulty).unwrap(), &BotSpec::parse(bot).unwrap(), seed);
        trace::write(&game.unwrap().at_difficulty(&difficulty.name), &mut file).unwrap();
    }
    String::from_utf8(file).unwrap()
}

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game.toml", GAME);
    sandbox
}

/// A parameter's value in a fitted file, and the remark beside it.
fn fitted(file: &str, name: &str) -> (f64, String) {
    let line = file.lines().find_map(|line| line.strip_prefix(&format!("{name} = "))).unwrap();
    let (value, remark) = line.split_once('#').unwrap();
    (value.trim().parse().unwrap(), remark.trim().to_owned())
}

fn numbers(csv: &str, name: &str) -> Vec<f64> {
    column(csv, name).iter().map(|cell| cell.parse().unwrap()).collect()
}

#[test]
fn traces_give_back_the_hands_that_played_them_at_any_thread_count() {
    let sandbox = sandbox();
    sandbox.write("ada.jsonl", traces(SLOW, &[], 0..40));
    let report = sandbox.ok("fit ada.jsonl --out one.toml -j 1");
    sandbox.ok("fit ada.jsonl --out three.toml -j 3");
    let file = sandbox.read("one.toml");
    assert_eq!(file, sandbox.read("three.toml"));
    for (name, truth, margin) in
        [("pace_ms", 260.0, 0.03), ("turn_ms", 120.0, 0.2), ("first_pause_ms", 1500.0, 0.2)]
    {
        let (value, remark) = fitted(&file, name);
        assert!((value / truth - 1.0).abs() < margin && remark == "from the games", "{file}");
    }
    assert_eq!(fitted(&file, "variety_percent"), (100.0, "not determined".to_owned()));
    assert!(
        report.contains("40 games of 1 player") && report.contains("left out") && !report.contains("Warning"),
        "{report}"
    );

    let wins = |bot: &str| {
        numbers(
            &sandbox.ok(&format!("run game.toml --set npc.sight=3 -n 2000 -b {bot} --summary -")),
            "win_rate",
        )[1]
    };
    let truth = wins(SLOW);
    assert!((wins("people:file=one.toml") - truth).abs() < 0.08 && wins("people") > truth + 0.1);
}

#[test]
fn keys_that_the_game_held_back_do_not_pass_for_a_pace() {
    let sandbox = sandbox();
    sandbox.write("ada.jsonl", traces("people:pace_ms=150", &["player.step_ms=250"], 0..20));
    assert!(sandbox.ok("fit ada.jsonl --out ada.toml").contains("may be faster than pace_ms"));
    let (pace, remark) = fitted(&sandbox.read("ada.toml"), "pace_ms");
    assert!(pace < 220.0 && remark.contains("hidden"), "{pace} {remark}");
}

#[test]
fn abandoned_games_count_as_lost_and_repeated_games_once() {
    let sandbox = sandbox();
    let games = traces("people", &[], 0..30);
    let quit = traces("people", &[], 30..60).replace(r#""outcome":"win""#, r#""outcome":"abandoned""#);
    sandbox.write("ada.jsonl", [&*games, &quit, &games].concat());
    let ran = sandbox.run("fit ada.jsonl --summary -");
    let wins = games.matches(r#""outcome":"win""#).count() as f64;
    assert_eq!((numbers(&ran.stdout, "games")[2], numbers(&ran.stdout, "wins")[2]), (60.0, wins));
    assert!(numbers(&ran.stdout, "predicted_win_rate")[2] < wins / 60.0 + 0.12, "{ran:#?}");
    assert!(ran.stderr.contains("abandoned games") && ran.stderr.contains("30 repeated games"), "{ran:#?}");
}

#[test]
fn players_unlike_the_model_get_a_warning_and_names_stay_text() {
    let sandbox = sandbox();
    let named = |name: &str, games: String| {
        games.replace(r#""event":"start","#, &format!(r#""event":"start","player":"{name}","#))
    };
    let limit = ["player.step_ms=200", "rules.time_limit_ms=20000"];
    let games = [
        named("=1+1", traces("random", &limit, 0..10)),
        named(r"<b>\u001b[2J", traces("random", &limit, 10..20)),
    ];
    let report = sandbox
        .write("all.jsonl", games.concat())
        .ok("fit all.jsonl --summary s.csv --html r.html --out f.toml");
    assert!(
        report.contains("the model does not describe these players") && report.contains(r"<b>\u{1b}[2J"),
        "{report}"
    );
    assert!(sandbox.read("f.toml").contains("does not describe"));
    assert!(!sandbox.read("s.csv").contains(",=1+1") && !sandbox.read("r.html").contains("<b>\u{1b}"));
}

#[test]
fn results_move_the_population_as_far_as_their_number_warrants() {
    let sandbox = sandbox();
    let summary = |name: &str, rows: &str| {
        sandbox.write(name, rows).ok(&format!("fit {name} --scenario game.toml --summary -"))
    };
    let bundled = numbers(&sandbox.ok("run game.toml -b people -n 3000 --summary -"), "win_rate")[1];
    let few = summary("few.csv", "difficulty,games,wins\nhard,2,0");
    let many = summary("many.csv", "difficulty,games,wins\nhard,400,100");
    let [after_few, after_many] = [&few, &many].map(|csv| numbers(csv, "predicted_win_rate")[0]);
    assert!(
        after_few < bundled && after_few > 0.3 && (after_many - 0.25).abs() < 0.03,
        "{bundled} {after_few} {after_many}"
    );

    let typed = summary(
        "typed.csv",
        "\u{feff}Friday\r\nOutcome;Difficulty;Player\r\nLost;Hard;Ada\r\n;;\r\nabandoned;hard;Ada\r\n",
    );
    assert_eq!(numbers(&typed, "predicted_win_rate")[0], after_few);
    assert_eq!(column(&typed, "name"), ["hard", "Ada"]);
}

#[test]
fn bare_results_determine_no_parameter() {
    let sandbox = sandbox();
    sandbox.write("all.csv", "difficulty,games,wins\neasy,50,50\nhard,50,50");
    let report = sandbox.ok("fit all.csv --scenario game.toml");
    assert!(report.contains("no single parameter") && !report.contains("from the games"), "{report}");
}

#[test]
fn a_folder_is_refused_with_a_remedy() {
    sandbox().write("games/ada.jsonl", "").refused("fit games", &["is a folder", "*.jsonl"]);
}

#[test]
fn a_key_log_is_walked_over_its_boards_in_any_order_and_spelling() {
    let sandbox = Sandbox::new();
    let mut rows = Vec::new();
    for (trial, keys) in ["RRRDDLLL", "RRRRDDLLL", "RRRDDLLL", "RRRD"].iter().enumerate() {
        rows.extend(
            keys.chars()
                .enumerate()
                .map(|(n, key)| format!("ada,{trial},boards/room.txt,{},{key}\n", 900 + 300 * n)),
        );
    }
    let header = "player,trial,board,t_ms,key\n";
    sandbox.write("log/boards/room.txt", ROOM).write("log/keys.csv", header.to_owned() + &rows.concat());
    let summary = sandbox.ok("fit log/keys.csv --summary - --out keys.toml");
    assert_eq!(["games", "wins", "pace_ms"].map(|name| numbers(&summary, name)[0]), [4.0, 3.0, 300.0]);
    assert_eq!(fitted(&sandbox.read("keys.toml"), "reaction_ms"), (300.0, "not determined".to_owned()));

    rows.reverse();
    let spelt =
        rows.concat().replace(",R\n", ".2,ArrowRight\n").replace(",D\n", ",down\n").replace(",L\n", ",l\n");
    sandbox.write("log/other.csv", (header.to_owned() + &spelt).replace(',', "\t"));
    assert_eq!(sandbox.ok("fit log/other.csv --summary -"), summary);
    sandbox.refused("fit log/keys.csv --out log/boards/room.txt", &["would overwrite"]);
}

#[test]
fn bad_games_are_refused_with_their_place() {
    let sandbox = sandbox();
    sandbox.write("room.txt", ROOM).write("old.toml", "kept");
    let keys = |row: &str| format!("player,trial,board,t_ms,key\n{row}");
    for (content, parts) in [
        ("difficulty,games,wins\neasy,3,4".to_owned(), ["line 2", "4 wins in 3 games"]),
        ("difficulty,games,wins\neasy,1,000,4".to_owned(), ["line 2", "more cells"]),
        ("difficulty,games,wins\neasy,10,40%".to_owned(), ["line 2", "`wins` cannot be `40%`"]),
        ("difficulty,games,wins\n\nhadr,3,1\n".to_owned(), ["line 3", "did you mean `hard`"]),
        ("difficulty,games\neasy,3".to_owned(), ["line 1", "no column `wins`"]),
        ("difficulty,games,wins\neasy,0,0".to_owned(), ["bad.csv", "no games"]),
        ("player,difficulty,outcome\nada,easy,draw".to_owned(), ["line 2", "win, loss"]),
        ("a,b\n1,2".to_owned(), ["bad.csv", "no row is a header"]),
        (keys("ada,1,room.txt,900,W"), ["line 2", "`key` cannot be `W`"]),
        (keys("ada,1,room.txt,1.145,R"), ["line 2", "milliseconds"]),
        (keys("ada,1,room.txt,1790000000000,R"), ["line 2", "since the board appeared"]),
        (keys("ada,1,gone.txt,900,R"), ["line 2", "gone.txt"]),
        (keys("ada,1,game.toml,900,R"), ["line 2", "no level"]),
    ] {
        sandbox.write("bad.csv", content).refused("fit bad.csv --scenario game.toml --out old.toml", &parts);
    }
    sandbox.write("bare.csv", "difficulty,games,wins\neasy,3,2").refused("fit bare.csv", &["--scenario"]);
    sandbox
        .write("cut.jsonl", &traces("people", &[], 0..1)[..3000])
        .refused("fit cut.jsonl", &["cut.jsonl, line"]);
    assert_eq!(sandbox.read("old.toml"), "kept");
}

const POPULATION: &str = "format = 1\n[parameters]\npace_ms = 240\ncaution_steps = 10\n";

#[test]
fn packs_and_mended_levels_find_their_population_from_any_folder() {
    let sandbox = sandbox();
    sandbox.write("us.toml", POPULATION).write("out/keep", "");
    let game = "game.toml -d easy -b people:file=us.toml --set npc.count=0";
    sandbox.ok(&format!("seeds {game} -n 3 --pick 1 --from 99% --to 99% --out pack"));
    sandbox.ok(&format!("explain {game} --seed 1 -n 100 --target 99% --out out/mended.toml"));
    for made in ["pack", "out/mended.toml"] {
        let bots = column(&sandbox.ok(&format!("run {made} -n 1 --summary -")), "bot");
        assert!(bots.iter().any(|bot| bot.ends_with("../us.toml")), "{bots:?}");
    }
}

#[test]
fn a_file_gives_the_parameters_that_are_not_given_beside_it() {
    let sandbox = sandbox();
    sandbox.write("ada, ben.toml", POPULATION);
    let times = |arguments: &str| {
        column(&sandbox.ok(&format!("{arguments} game.toml -d easy -n 50 --summary -")), "mean_time_ms")
    };
    assert_eq!(
        times("run -b 'people:file=ada, ben.toml'"),
        times("run -b people:pace_ms=240,caution_steps=10")
    );
    let faster = times("run -b people:pace_ms=120,caution_steps=10");
    assert_eq!(times("run -b 'people:pace_ms=120,FILE=ada, ben.toml'"), faster);
    assert_eq!(
        times("sweep -b 'people:file=ada, ben.toml,pace_ms=9' --vary bot.pace_ms=120,240")[..1],
        faster
    );
    sandbox.refused("run -b 'people:file=ada, ben.toml' --csv 'ada, ben.toml'", &["would overwrite"]);

    for (content, parts) in [
        (POPULATION.replace("240", "0"), ["line 3", "pace_ms"]),
        (POPULATION.replace("pace_ms", "pace"), ["line 3", "did you mean `pace_ms`"]),
        (POPULATION.replace("format = 1", "format = 2"), ["format 2", "newer"]),
        (format!("{POPULATION}[alternatives]\npace_ms = [1, 2]\nturn_ms = [1]"), ["line 7", "one length"]),
        (GAME.to_owned(), ["bad.toml", "mazesim fit"]),
    ] {
        sandbox.write("bad.toml", content).refused("run -b people:file=bad.toml", &parts);
    }
}

#[test]
fn golden_files_and_shards_notice_a_changed_population() {
    let sandbox = sandbox();
    sandbox.write("friends.toml", POPULATION).write("pins/.keep", "");
    let games = "game.toml -b people:file=friends.toml,turn_ms=50 -n 10";
    sandbox.ok(&format!("record {games} --out pins/a.golden"));
    sandbox.ok(&format!("run {games} --shard 1/2 --csv 1.csv"));
    let elsewhere = sandbox.command("check a.golden").current_dir(sandbox.path("pins")).output().unwrap();
    assert!(elsewhere.status.success(), "{elsewhere:?}");

    sandbox.write("friends.toml", POPULATION.replace("240", "241"));
    assert_eq!(sandbox.run("check pins/a.golden").status, Some(1));
    sandbox.ok(&format!("run {games} --shard 2/2 --csv 2.csv"));
    sandbox.refused("summarize 1.csv 2.csv", &["2.csv"]);
}

#[test]
fn tune_states_a_range_that_narrows_with_more_games() {
    let sandbox = sandbox();
    let width = |games: u64| {
        sandbox.write("results.csv", format!("difficulty,games,wins\nhard,{games},{}", games / 2));
        sandbox.ok("fit results.csv --scenario game.toml --out friends.toml");
        let ran = sandbox.run("tune game.toml -d hard -b people:file=friends.toml --tolerance 4 --summary -");
        assert!(ran.stderr.contains("for these players, between"), "{ran:#?}");
        let [low, rate, high] =
            ["plausible_low", "win_rate", "plausible_high"].map(|name| numbers(&ran.stdout, name)[0]);
        assert!(low < rate && rate < high, "{ran:#?}");
        high - low
    };
    assert!(width(300) < 0.6 * width(6));
}

#[test]
fn a_mistyped_name_does_not_split_a_trial() {
    let sandbox = Sandbox::new();
    let row = |name: &str, n: usize| format!("{name},room.txt,{},{}\n", 900 + 300 * n, &"RRRDDLLL"[n..=n]);
    let log = |slips: &[usize], name: &str| {
        let first = (0..8).map(|n| row(if slips.contains(&n) { name } else { "ada,1" }, n));
        Vec::from_iter(first.chain((0..8).map(|n| row("ada,2", n))))
    };
    let write = |rows: &[String]| {
        sandbox
            .write("room.txt", ROOM)
            .write("keys.csv", format!("player,trial,board,t_ms,key\n{}", rows.concat()))
    };
    for (slips, name, parts) in [
        (&[3][..], "ada,11", ["line 5", "in the middle of another trial"]),
        (&[3], "ada,2", ["line 5", "in the middle of another trial"]),
        (&[3, 4], "adq,1", ["line 5", "in the middle of another trial"]),
        (&[0], "ada,l", ["line 2", "the only one of its trial"]),
        (&[7], "ada,l", ["line 9", "the only one of its trial"]),
    ] {
        write(&log(slips, name)).refused("fit keys.csv", &parts);
    }
    let sorted_by_time = Vec::from_iter((0..8).flat_map(|n| [row("ada,1", n), row("ada,2", n)]));
    assert_eq!(numbers(&write(&sorted_by_time).ok("fit keys.csv --summary -"), "wins")[0], 2.0);
}

#[test]
fn players_who_win_everything_are_not_underrated_in_silence() {
    let sandbox = Sandbox::new();
    let fit = |wins: [u32; 3]| {
        let [easy, normal, hard] = wins;
        let rows = format!("difficulty,games,wins\neasy,25,{easy}\nnormal,25,{normal}\nhard,25,{hard}\n");
        sandbox.write("results.csv", rows).ok("fit results.csv --scenario standard")
    };
    let perfect = fit([25, 25, 25]);
    assert!(perfect.contains("wins in hard: 100.0%, but the model has"), "{perfect}");
    assert!(perfect.contains("They won every game"), "{perfect}");
    let strong = fit([25, 24, 20]);
    assert!(!strong.contains("Warning") && !strong.contains("every game"), "{strong}");
}
