//! Stopping when sure: the sequential test's error rates in simulation, and `compare` and `bench` with it.
//!
//! `cargo test --test stopping -- --nocapture` prints the rates that the manual gives.
#![cfg(feature = "cli")]

mod support;

use mazesim::analyses::StopRule;
use mazesim::analysis::ranking::{Ranking, Score};
use mazesim::stats::{PairedWins, SequentialTest};
use mazesim::{BotSpec, Outcome, Scenario, Seat, Stream};
use support::{Sandbox, column};

const EXPERIMENTS: u64 = 1000;

/// The sizes at which the commands look, up to a cap.
fn looks(cap: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(16), move |&games| (games < cap).then(|| cap.min(games + (games / 8).max(16))))
}

/// The shares of comparisons that end as harder, within 2 points and easier, and their mean seeds.
/// `gained` and `lost` are the thousandths of seeds that flip each way.
fn verdicts(gained: u32, lost: u32) -> ([f64; 3], u64) {
    let (rule, mut counts, mut seeds) = (StopRule::new(0.02).unwrap(), [0; 3], 0);
    for experiment in 0..EXPERIMENTS {
        let (mut stream, mut wins) = (Stream::new(experiment), PairedWins::default());
        for games in looks(20_000) {
            while wins.games < games {
                let draw = stream.below(1000);
                wins.add(draw >= gained, draw < 1000 - lost);
            }
            // An interval is dear, and cannot settle anything while a plain one is wider than the margin.
            let plain = wins.difference(0.95);
            if plain.low < 0.0 && plain.high > 0.0 && !rule.is_negligible(plain) {
                continue;
            }
            let difference = SequentialTest::GENERAL.difference(&wins.counts(), 0.95);
            let ends = [difference.high < 0.0, difference.low > 0.0, rule.is_negligible(difference)];
            if let Some(end) = ends.iter().position(|&is_it| is_it) {
                counts[[0, 2, 1][end]] += 1;
                break;
            }
        }
        seeds += wins.games;
    }
    let found = (counts.map(|count| f64::from(count) / EXPERIMENTS as f64), seeds / EXPERIMENTS);
    println!("gained {gained}, lost {lost} in 1,000: {found:?}");
    found
}

#[test]
fn a_comparison_that_stops_when_sure_is_seldom_wrong() {
    for flips in [10, 100] {
        let ([harder, alike, easier], _) = verdicts(flips, flips);
        assert!(harder + easier <= 0.05 && alike > 0.9);
    }
    let ([harder, alike, easier], _) = verdicts(110, 90);
    assert!(harder + alike <= 0.025 && easier > 0.9);
    let ([.., easier], seeds) = verdicts(150, 50);
    assert!(easier > 0.99 && seeds < 400);
}

#[test]
fn the_fixed_test_would_be_wrong_if_it_were_looked_at_as_often() {
    let is_fooled = |&experiment: &u64| {
        let (mut stream, mut wins) = (Stream::new(experiment), PairedWins::default());
        looks(20_000).any(|games| {
            while wins.games < games {
                let draw = stream.below(1000);
                wins.add(draw >= 100, draw < 900);
            }
            wins.p_value() < 0.05
        })
    };
    let fooled = (0..EXPERIMENTS).filter(is_fooled).count();
    println!("McNemar's test at every look: {fooled} false findings in {EXPERIMENTS}");
    assert!(fooled > 150);
}

#[test]
fn equal_bots_are_seldom_told_apart_at_any_look() {
    let rules = Scenario::load("classic").unwrap().first_rules().unwrap();
    let mut game = Seat::new(rules, &BotSpec::parse("astar").unwrap()).play(0).unwrap();
    let (rule, bots) = (StopRule::new(0.01).ok(), ["a", "b", "c"]);
    let is_fooled = |&experiment: &u64| {
        let (mut stream, mut scores, mut seed) = (Stream::new(experiment), <[Score; 3]>::default(), 0);
        looks(1000).any(|games| {
            for seed in std::mem::replace(&mut seed, games)..games {
                for score in &mut scores {
                    game.outcome = if stream.below(2) == 0 { Outcome::Win } else { Outcome::Loss };
                    score.add(seed, &game, None);
                }
            }
            // Both difficulties go alike, which is the worst case for a test that counts games.
            let named = ["easy", "hard"]
                .map(|name| bots.iter().zip(&scores).map(move |(&bot, score)| (name, bot, score)));
            let overall = Ranking::under(rule, named.into_iter().flatten()).overall.unwrap();
            overall.standings.iter().any(|row| row.lead.is_some_and(|lead| lead.is_real()))
        })
    };
    let fooled = (0..100).filter(is_fooled).count();
    println!("three equal bots: {fooled} false findings in 100");
    assert!(fooled <= 5);
}

/// As `tune` confirms a row, but with a look after every 50 games.
#[test]
fn a_rate_just_beyond_the_tolerance_is_seldom_confirmed_and_one_on_target_soon() {
    let confirmed = |target: f64, thousandths: u32, experiments: u64| {
        let test = SequentialTest::around(target, 0.05);
        let is_confirmed = |&experiment: &u64| {
            let (mut stream, mut counts) = (Stream::new(experiment), [0; 2]);
            (0..100).any(|_| {
                (0..50).for_each(|_| counts[usize::from(stream.below(1000) < thousandths)] += 1);
                let is_within = |low: f64, high: f64| target - 0.05 <= low && high <= target + 0.05;
                let plain = mazesim::stats::wilson(counts[1], counts[0] + counts[1], 0.95);
                is_within(plain.low, plain.high) && {
                    let rate = test.interval(&counts, 0.99);
                    is_within(rate.low, rate.high)
                }
            })
        };
        (0..experiments).filter(is_confirmed).count()
    };
    for (target, thousandths) in [(0.5, 551), (0.9, 849), (0.9, 951), (0.02, 71)] {
        let falsely = confirmed(target, thousandths, EXPERIMENTS);
        println!(
            "{thousandths} in 1,000 for a target of {target}: confirmed {falsely} times in {EXPERIMENTS}"
        );
        assert!(falsely <= 8);
    }
    for (target, thousandths) in [(0.5, 500), (0.0, 0), (1.0, 1000)] {
        assert_eq!(confirmed(target, thousandths, 20), 20);
    }
}

#[test]
fn compare_stops_when_sure_alike_at_any_thread_count() {
    let sandbox = Sandbox::new();
    let compare = "compare classic -d normal -b astar --stop-when-sure";
    let on = |threads| sandbox.ok(&format!("{compare} --change npc.count=29 -j {threads} --summary -"));
    let summary = on(1);
    assert_eq!(summary, on(5));
    let games: u64 = column(&summary, "games")[0].parse().unwrap();
    assert!(games < 5000 && column(&summary, "win_diff_high")[1].starts_with('-'), "{summary}");
    let fixed = sandbox
        .ok(&format!("compare classic -d normal -b astar --change npc.count=29 -n {games} --summary -"));
    assert_eq!(column(&fixed, "wins"), column(&summary, "wins"));
    assert_ne!(column(&fixed, "win_diff_low"), column(&summary, "win_diff_low"));

    for (more, part) in [
        ("--change npc.count=50", "settled after"),
        ("--change rules.time_limit_ms=200000 --margin 2", "shown to be within 2 points after"),
        ("--change npc.move_ms=371 -n 100", "not settled at the cap of 100 seeds"),
    ] {
        let shown = sandbox.ok(&format!("{compare} {more}"));
        assert!(shown.contains(part), "{shown}");
    }
    sandbox.refused(&format!("{compare} browser --margin 0"), &["from 0.1 to 50 points"]);
    sandbox.refused("compare classic browser --margin 2", &["--stop-when-sure"]);
}

#[test]
fn bench_stops_when_sure_alike_at_any_thread_count() {
    let sandbox = Sandbox::new();
    let bench = "bench classic -b astar -b idle -b expert --set rules.time_limit_ms=20000 --stop-when-sure";
    let on = |threads| sandbox.ok(&format!("{bench} -j {threads} --csv - --summary summary.csv"));
    let (rows, summary) = (on(1), sandbox.read("summary.csv"));
    assert_eq!(rows, on(5));
    let games = column(&summary, "games");
    assert!(
        games.iter().all(|each| *each == games[0]) && games[0].parse::<u64>().unwrap() < 500,
        "{summary}"
    );
    assert_eq!(column(&rows, "seed").len(), 9 * games[0].parse::<usize>().unwrap());
    assert!(sandbox.ok(bench).contains(&format!("The order was settled after {} seeds", games[0])));
    assert!(sandbox.ok(&format!("{bench} -n 3")).contains("Not settled at the cap of 3 seeds"));
    sandbox.refused("bench -b astar --stop-when-sure", &["two or more bots"]);
    sandbox.refused(&format!("{bench} --shard 1/2 --csv part.csv"), &["--shard"]);
}
