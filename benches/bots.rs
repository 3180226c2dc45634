//! What a whole game costs with each bot, engine included, on one thread.
#![allow(missing_docs, reason = "criterion's macros declare public functions")]

use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use mazesim::analysis::instruction_set::follow_environment;
use mazesim::{BotSpec, Outcome, Scenario, Seat};

const ARENA: &[&str] = &["npc.count=40", "npc.move_ms=250", "npc.chase_ms=130", "npc.sight=3"];
const BROWSER: &[&str] = &[
    "npc.leash=none",
    "npc.clear_goal=false",
    "rules.chase=overlapping",
    "rules.contact=touch",
    "rules.damage=per-npc",
];
const LARGE_MAZE: &[&str] = &["board.kind=maze", "board.width=200", "board.height=200", "npc.count=0"];

/// A bot, its games in one iteration, and the least percentage that it must win.
type Entrant = (&'static str, u64, u64);

/// Plays on the default settings, apart from those given.
fn measure(criterion: &mut Criterion, name: &str, settings: &[&str], entrants: &[Entrant]) {
    let scenario = Scenario::from_toml(name, "").unwrap().with_overrides(settings).unwrap();
    let rules = scenario.first_rules().unwrap();
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    for &(bot, games, least_percent) in entrants {
        let mut seat = Seat::new(rules.clone(), &BotSpec::parse(bot).unwrap());
        group.throughput(Throughput::Elements(games)).bench_function(bot, |bencher| {
            bencher.iter(|| {
                let wins =
                    (0..games).filter(|&seed| seat.play(seed).unwrap().outcome == Outcome::Win).count();
                assert!(100 * wins as u64 >= least_percent * games, "{bot} won only {wins} of {games}");
            });
        });
    }
}

fn bots(criterion: &mut Criterion) {
    let default = [("astar", 2000, 50), ("average", 2000, 90), ("evader", 2000, 98)];
    measure(criterion, "default", &[], &default);
    let browser = [("astar", 2000, 3), ("average", 2000, 12), ("evader", 2000, 50)];
    measure(criterion, "browser", BROWSER, &browser);
    let arena = [("average", 2000, 3), ("evader", 2000, 75), ("lookahead", 40, 85), ("oracle", 40, 85)];
    measure(criterion, "arena", ARENA, &arena);
    measure(criterion, "large maze", LARGE_MAZE, &[("explorer", 20, 100), ("evader", 20, 100)]);
}

criterion_group! {
    name = benches;
    config = follow_environment()
        .map(|()| Criterion::default())
        .unwrap()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1));
    targets = bots
}
criterion_main!(benches);
