//! Set-up, routes, whole games and batches, each beside the naive version of the rules where that has one.
//! Every benchmark first checks that both give the same answer.
#![allow(missing_docs, reason = "criterion's macros declare public functions")]

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/naive/mod.rs"]
mod naive;

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::sync::Arc;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use mazesim::analysis::instruction_set::follow_environment;
use mazesim::{BotSpec, Detail, Direction, Event, EventKind, Game, Job, Rules, Runner, Scenario, Seat};
use naive::NaiveGame;
use naive::board::{Grid, spot};

const CASES: [(&str, &str); 4] = [
    ("default", ""),
    (
        "browser",
        "rules.chase=overlapping rules.contact=touch rules.damage=per-npc npc.leash=none npc.clear_goal=false",
    ),
    ("crowded", "board.width=100 board.height=60 board.obstacles=1300 npc.count=200"),
    ("maze", "board.kind=maze"),
];

fn rules(settings: &str) -> Arc<Rules> {
    Scenario::from_toml("bench", "")
        .unwrap()
        .with_overrides(settings.split_whitespace())
        .unwrap()
        .first_rules()
        .unwrap()
}

/// Times `work` on ever new seeds, so that no branch predictor can learn a game by heart.
fn on_new_seeds<T>(criterion: &mut Criterion, name: String, mut work: impl FnMut(u64) -> T) {
    let mut seeds = 0..;
    criterion.bench_function(&name, |bencher| bencher.iter(|| black_box(work(seeds.next().unwrap()))));
}

fn set_up(criterion: &mut Criterion) {
    for (case, settings) in CASES {
        let rules = rules(settings);
        let mut game = Game::new(rules.clone(), 1).unwrap();
        assert_eq!(Grid::of(game.board()), NaiveGame::new(&rules, 1).grid);
        on_new_seeds(criterion, format!("set-up/{case}/engine"), |seed| game.restart(seed).unwrap());
        on_new_seeds(criterion, format!("set-up/{case}/naive"), |seed| {
            NaiveGame::new(&rules, seed).npcs.len()
        });
    }
}

fn routes(criterion: &mut Criterion) {
    for (case, settings) in [CASES[0], CASES[2], CASES[3]] {
        let rules = rules(settings);
        let boards: Vec<_> =
            (0..512).map(|seed| Game::new(rules.clone(), seed).unwrap().board().clone()).collect();
        let grids: Vec<Grid> = boards.iter().map(|board| Grid::of(board)).collect();
        let engine = |seed: u64| boards[seed as usize % 512].route(rules.start, rules.goal).unwrap().len();
        let naive =
            |seed: u64| grids[seed as usize % 512].route(spot(rules.start), spot(rules.goal)).unwrap().len();
        (0..512).for_each(|seed| assert_eq!(engine(seed), naive(seed)));
        on_new_seeds(criterion, format!("route/{case}/engine"), engine);
        on_new_seeds(criterion, format!("route/{case}/naive"), naive);
    }
}

/// The end of `astar`'s game, by the naive rules.
fn naive_game(rules: &Rules, seed: u64) -> EventKind {
    let mut game = NaiveGame::new(rules, seed);
    let (mut at, mut route) = (rules.start, game.grid.route(game.grid.start, game.grid.goals[0]).unwrap());
    game.play(|_| {
        let from = std::mem::replace(&mut at, naive::board::cell(route.pop_front().unwrap()));
        Some(Direction::ALL.into_iter().find(|&way| from.beside(way) == at).into())
    });
    game.events.pop().unwrap().kind
}

fn games(criterion: &mut Criterion) {
    for (case, settings) in CASES {
        let rules = rules(settings);
        let mut seat = Seat::new(rules.clone(), &BotSpec::parse("astar").unwrap());
        for seed in 0..10 {
            let mut last = None;
            seat.watch(seed, Detail::Player, &mut |event: &Event| last = Some(event.kind.clone())).unwrap();
            assert_eq!(last, Some(naive_game(&rules, seed)));
        }
        on_new_seeds(criterion, format!("game/{case}/engine"), |seed| seat.play(seed).unwrap());
        on_new_seeds(criterion, format!("game/{case}/naive"), |seed| naive_game(&rules, seed));
    }
}

fn batches(criterion: &mut Criterion) {
    const GAMES: u64 = 100_000;
    let jobs = [Job::new(rules(""), BotSpec::parse("astar").unwrap(), 0..GAMES)];
    let cores = Runner::new(None).unwrap().threads();
    let expected = Runner::new(NonZeroUsize::new(3)).unwrap().tally(&jobs).unwrap();
    let mut group = criterion.benchmark_group("batch");
    group.throughput(Throughput::Elements(GAMES)).sample_size(20);
    for threads in
        std::iter::successors(Some(1), |&threads| (threads < cores).then(|| cores.min(2 * threads)))
    {
        let runner = Runner::new(NonZeroUsize::new(threads)).unwrap();
        group.bench_function(format!("{threads} threads"), |bencher| {
            bencher.iter(|| assert_eq!(runner.tally(&jobs).unwrap(), expected));
        });
    }
    group.finish();
}

criterion_group! {
    name = benches;
    config = follow_environment().map(|()| Criterion::default()).unwrap();
    targets = set_up, routes, games, batches
}
criterion_main!(benches);
