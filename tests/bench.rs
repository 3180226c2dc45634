//! Rankings: their order, their tests, and the suite.
#![cfg(feature = "cli")]

mod support;

use mazesim::analysis::ranking::{Bench, Ranking, Score};
use mazesim::{BotSpec, Outcome, Scenario, Seat, Stream};
use support::{Sandbox, column};

/// The score of a bot that wins the seeds for which `wins` says so, in `steps` where 10 would do.
fn score(games: u64, steps: u64, mut wins: impl FnMut(u64) -> bool) -> Score {
    let rules = Scenario::load("classic").unwrap().first_rules().unwrap();
    let mut game = Seat::new(rules, &BotSpec::parse("astar").unwrap()).play(0).unwrap();
    let mut score = Score::default();
    for seed in 0..games {
        (game.outcome, game.hearts) = if wins(seed) { (Outcome::Win, 2) } else { (Outcome::Loss, 0) };
        game.steps = steps;
        score.add(seed, &game, Some(10));
    }
    score
}

#[test]
fn p_values_are_mcnemars_with_holms_correction_for_all_pairs() {
    let [c, a, b] = [50, 66, 56].map(|wins| score(100, 10, |seed| seed < wins));
    let ranking = Ranking::new([("d", "c", &c), ("d", "a", &a), ("d", "b", &b)]);
    let standings = &ranking.tables[0].standings;
    assert_eq!(standings.iter().map(|standing| &*standing.bot).collect::<Vec<_>>(), ["a", "b", "c"]);
    // n seeds all for one side have the chance 2 / 2^n. The pair a–c is the smallest of the three.
    for (standing, expected) in standings.iter().zip([2.0 * 2.0 / 1024.0, 2.0 / 64.0]) {
        assert!((standing.lead.unwrap().p_value - expected).abs() < 1e-9, "{standing:?}");
    }
    assert_eq!((standings[2].lead, &ranking.overall), (None, &None));
}

#[test]
fn equal_wins_are_ordered_by_the_route_and_share_a_rank_if_that_is_equal_too() {
    let [long, short] = [25, 10].map(|steps| score(20, steps, |_| true));
    let ranking = Ranking::new([("d", "long", &long), ("d", "short", &short), ("d", "twin", &short)]);
    let rows = ranking.tables[0].standings.iter().map(|row| (row.rank.unwrap(), row.steps_ratio.unwrap()));
    assert_eq!(rows.collect::<Vec<_>>(), [(1, 1.0), (1, 1.0), (3, 2.5)]);
    assert!(ranking.tables[0].standings.iter().all(|row| row.lead.is_none_or(|lead| !lead.is_real())));
}

#[test]
fn equal_bots_are_seldom_told_apart_even_if_all_difficulties_go_alike() {
    let (mut stream, mut false_findings, mut covered) = (Stream::new(1), [0, 0], 0);
    for _ in 0..400 {
        let scores = ["a", "b", "c", "d"].map(|bot| (bot, score(150, 10, |_| stream.below(2) == 0)));
        let at = |difficulty| scores.iter().map(move |(bot, score)| (difficulty, *bot, score));
        let ranking = Ranking::new(["x", "y", "z"].into_iter().flat_map(at));
        let overall = ranking.overall.unwrap();
        for (count, table) in false_findings.iter_mut().zip([&ranking.tables[0], &overall]) {
            *count +=
                u32::from(table.standings.iter().any(|row| row.lead.is_some_and(|lead| lead.is_real())));
        }
        let rate = overall.standings.iter().find(|row| row.bot == "a").unwrap().win_rate;
        covered += u32::from((rate.low..rate.high).contains(&0.5));
    }
    assert!(false_findings.iter().all(|&count| count <= 8), "{false_findings:?} of 400");
    assert!((365..=395).contains(&covered), "{covered} of 400");
}

#[test]
fn small_leads_add_up_over_the_difficulties() {
    let (better, worse) = (
        [0, 2, 4].map(|from| score(50, 10, |seed| (from..from + 5).contains(&seed))),
        score(50, 10, |_| false),
    );
    let pairs = ["x", "y", "z"]
        .into_iter()
        .zip(&better)
        .flat_map(|(name, better)| [(name, "better", better), (name, "worse", &worse)]);
    let ranking = Ranking::new(pairs);
    assert!(ranking.tables.iter().all(|table| !table.standings[0].lead.unwrap().is_real()));
    // The seeds' differences are 1 1 2 2 3 2 2 1 1, so z is (15 − 3) / √29.
    assert!((ranking.overall.unwrap().standings[0].lead.unwrap().p_value - 0.02586).abs() < 1e-4);
}

#[test]
fn the_suite_is_what_it_was_when_it_got_its_number() {
    let suite = Scenario::load(Bench::SUITE).unwrap();
    let line = |difficulty: &mazesim::Difficulty| {
        let rules = suite.rules(difficulty).unwrap();
        let values = rules.settings().iter().map(|(_, value)| format!(" {value}"));
        format!("{}:{}", difficulty.name, values.collect::<String>())
    };
    assert_eq!(suite.name(), "suite-1");
    assert_eq!(
        suite.difficulties().iter().map(line).collect::<Vec<_>>(),
        [
            "open-field: obstacles 30 15 100 [0, 0] [29, 14] 3 150 400 15 500 200 2 2 true committed cell once 300000",
            "crowded: obstacles 30 15 100 [0, 0] [29, 14] 3 150 400 40 250 130 3 2 true committed cell once 300000",
            "browser: obstacles 30 15 100 [0, 0] [29, 14] 3 150 400 15 500 200 2 none false overlapping touch per-npc 300000",
            "maze: maze 30 15 [0, 0] [29, 14] 3 150 400 0 500 200 2 2 true committed cell once 300000",
            "maze-npcs: maze 30 15 [0, 0] [29, 14] 3 150 400 8 500 200 2 2 true committed cell once 300000",
        ]
    );
}

#[test]
fn bench_ranks_the_games_that_run_plays() {
    let sandbox = Sandbox::new();
    let games = "classic -d easy -n 200 -b idle -b astar";
    let printed = sandbox.ok(&format!("bench {games} --summary summary.csv --csv games.csv"));
    assert_eq!(sandbox.read("summary.csv"), sandbox.ok(&format!("run {games} --summary -")));
    assert_eq!(sandbox.read("games.csv"), sandbox.ok(&format!("run {games} --csv -")));
    let first = printed.lines().find(|line| line.starts_with("1 ")).unwrap();
    assert!(["astar", "1.00×", "yes, p<0.001"].iter().all(|part| first.contains(part)), "{printed}");
}

#[test]
fn the_default_bots_suit_the_boards() {
    let bots = |scenario| column(&Sandbox::new().ok(&format!("bench {scenario} -n 1 --summary -")), "bot");
    let has = |bots: &[String], name| bots.iter().any(|bot| bot == name);
    let (field, maze) = (bots("classic -d easy"), bots("maze -d small"));
    assert!(has(&maze, "wall-left") && !has(&field, "wall-left"));
    assert!(has(&maze, "astar") && has(&field, "astar") && !has(&field, "idle"));
}

#[cfg(unix)]
#[test]
fn a_bot_with_errors_is_not_ranked() {
    let ran = Sandbox::new().run("bench -d maze -n 5 -b exec:false -b idle");
    assert_eq!(ran.status, Some(2));
    let row = |bot| ran.stdout.lines().find(|line| line.contains(bot)).unwrap();
    assert!(row("idle").starts_with('1') && row("exec:false").starts_with('–'), "{}", ran.stdout);
    assert!(row("exec:false").contains("5 errors"));
}

#[test]
fn the_headline_tests_the_best_fair_bot_against_the_next_fair_one() {
    let [a, oracle, b] = [60, 59, 40].map(|wins| score(100, 10, |seed| seed < wins));
    let table = Ranking::new([("d", "a", &a), ("d", "oracle", &oracle), ("d", "b", &b)]).tables.remove(0);
    assert!(!table.standings[0].lead.unwrap().is_real() && table.fair_lead.unwrap().is_real());

    let sandbox = Sandbox::new();
    let close = sandbox.ok("bench -d maze-npcs -n 30 -b lookahead -b oracle -b evader");
    assert!(close.contains("could be luck") && close.contains("(p=1.00)"), "{close}");
    let clear = sandbox.ok("bench -d maze -n 30 -b astar -b idle");
    assert!(clear.contains("on maze, a clear 100.0 points ahead of “idle”"), "{clear}");
}

#[test]
fn secret_seeds_differ_each_time_and_can_be_played_again() {
    let sandbox = Sandbox::new();
    let bench = "bench -d crowded -n 50 -b astar --summary s.csv";
    let firsts = [(); 2].map(|()| {
        let printed = sandbox.ok(&format!("{bench} --secret-seeds"));
        printed.split("--seed ").nth(1).unwrap().split(' ').next().unwrap().parse::<u64>().unwrap()
    });
    assert_ne!(firsts[0], firsts[1]);
    let secret = sandbox.read("s.csv");
    sandbox.ok(&format!("{bench} --seed {}", firsts[1]));
    assert_eq!(sandbox.read("s.csv"), secret);
    for telling in ["--seed 1", "--csv g.csv", "--shard 1/2"] {
        sandbox.refused(&format!("{bench} --secret-seeds {telling}"), &["cannot be used with"]);
    }
}

#[cfg(unix)]
#[test]
fn a_failure_names_no_secret_seed_while_bots_still_play() {
    let sandbox = Sandbox::new();
    let log = std::fs::File::create(sandbox.path("log")).unwrap();
    let bots = "-b exec:false -b 'exec:sleep 0.3; cp log seen'";
    sandbox.command(&format!("bench -d maze -n 1 -j 1 --secret-seeds {bots}")).stderr(log).output().unwrap();
    assert!(sandbox.read("seen").is_empty() && sandbox.read("log").contains("seed "));
}
