//! The runner, and the random streams that keep its games apart.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use mazesim::{Action, Bot, BotSpec, ErrorKind, Game, Job, Outcome, Runner, Scenario, Seat, Stream, View};

fn job(settings: &str, bot: BotSpec, games: u64) -> Job {
    let scenario =
        Scenario::from_toml("test", "").unwrap().with_overrides(settings.split_whitespace()).unwrap();
    Job::new(scenario.first_rules().unwrap(), bot, 0..games)
}

fn bot(name: &str) -> BotSpec {
    BotSpec::parse(name).unwrap()
}

fn runner(threads: usize) -> Runner {
    Runner::new(NonZeroUsize::new(threads)).unwrap()
}

#[test]
fn a_runner_gives_each_seed_the_game_of_a_fresh_seat() {
    let jobs =
        [job("", bot("random"), 300), job("", bot("astar"), 0), job("board.kind=maze", bot("random"), 50)];
    let fresh = |job: &Job| {
        job.seeds.clone().map(|seed| Seat::new(job.rules.clone(), &job.bot).play(seed).unwrap()).collect()
    };
    let expected: Vec<Vec<_>> = jobs.iter().map(fresh).collect();
    let runner = runner(3);
    assert_eq!(runner.results(&jobs).unwrap(), expected);
    assert_eq!(runner.results(&jobs).unwrap(), expected);
}

#[test]
fn an_error_ends_only_its_own_job_at_its_first_seed() {
    let play = |job, _: &mut Seat, seed, seeds: &mut Vec<u64>| {
        if job == 0 && seed >= 70_000 && seed % 7 == 3 {
            return Err(mazesim::Error::input(format!("seed {seed}")));
        }
        seeds.push(seed);
        Ok(())
    };
    let (mut seeds, mut errors) = ([Vec::new(), Vec::new()], Vec::new());
    let collect = |chunk: mazesim::Chunk<Vec<u64>>| {
        seeds[chunk.job].extend(chunk.part);
        errors.extend(chunk.error.map(|error| error.to_string()));
        Ok(())
    };
    runner(4).run(&[job("", bot("idle"), 1 << 40), job("", bot("idle"), 200_000)], play, collect).unwrap();
    assert!(seeds[0].iter().copied().eq(0..70_003) && seeds[1].iter().copied().eq(0..200_000));
    assert_eq!(errors, ["seed 70003"]);
}

#[test]
fn a_monitor_stops_even_an_endless_game_and_the_runner_goes_on() {
    let calls = std::sync::atomic::AtomicU32::new(0);
    let runner =
        runner(2).monitored(move |_| match calls.fetch_add(1, std::sync::atomic::Ordering::Relaxed) {
            0 => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        });
    let endless = job("npc.count=0 rules.time_limit_ms=1e14", bot("idle"), 4);
    assert_eq!(runner.tally(&[endless]).unwrap_err().kind(), ErrorKind::Interrupted);
    assert_eq!(runner.tally(&[job("", bot("astar"), 10)]).unwrap()[0].games(), 10);
}

#[test]
#[should_panic(expected = "my own mistake")]
fn a_panic_in_a_users_bot_reaches_the_caller() {
    struct Faulty;
    impl Bot for Faulty {
        fn act(&mut self, _: &View) -> Action {
            panic!("my own mistake")
        }
    }
    runner(2).tally(&[job("", BotSpec::custom("faulty", || Faulty), 100)]).unwrap();
}

/// The chase game's own code gave these figures over 20,000 games each, with these 95% margins on the wins.
#[test]
fn browser_rules_give_the_original_games_figures() {
    let browser = "rules.chase=overlapping rules.contact=touch rules.damage=per-npc npc.leash=none npc.clear_goal=false";
    for (settings, wins, margin, steps, chases) in [
        ("npc.count=5", 0.590, 0.007, 36.45, 2.24),
        ("npc.count=15", 0.053, 0.003, 20.78, 3.37),
        ("npc.count=8 npc.sight=4 npc.move_ms=250 npc.chase_ms=300", 0.220, 0.006, 27.78, 13.92),
    ] {
        let tally =
            &runner(2).tally(&[job(&format!("{browser} {settings}"), bot("astar"), 50_000)]).unwrap()[0];
        assert!((tally.win_rate().value - wins).abs() < 1.5 * margin, "{settings}: {}", tally.win_rate());
        assert!((tally.mean_steps() / steps - 1.0).abs() < 0.015, "{settings}: {}", tally.mean_steps());
        assert!((tally.mean_chases() / chases - 1.0).abs() < 0.025, "{settings}: {}", tally.mean_chases());
    }
}

#[test]
fn mazes_have_the_original_generators_share_of_dead_ends() {
    let mut game = Game::new(job("board.kind=maze", bot("idle"), 0).rules, 0).unwrap();
    let one_sided = (0..2000).map(|seed| {
        game.restart(seed).unwrap();
        game.board().cells().filter(|&cell| game.board().sides(cell).count() == 1).count()
    });
    let share = one_sided.sum::<usize>() as f64 / (2000.0 * 450.0);
    assert!((share - 0.1055).abs() < 0.001, "{share}");
}

#[test]
fn every_cell_but_the_ends_is_blocked_equally_often() {
    let settings =
        "board.width=5 board.height=4 board.obstacles=1 npc.count=0 board.start=3,3 board.goal=1,0";
    let mut game = Game::new(job(settings, bot("idle"), 0).rules, 0).unwrap();
    let mut blocked = std::collections::BTreeMap::new();
    for seed in 0..18_000 {
        game.restart(seed).unwrap();
        game.board()
            .cells()
            .filter(|&cell| game.board().is_blocked(cell))
            .for_each(|cell| *blocked.entry(cell).or_insert(0) += 1);
    }
    assert!(blocked.len() == 18 && blocked.values().all(|times| (880..1120).contains(times)), "{blocked:?}");
}

#[test]
fn neighbouring_seeds_are_unrelated() {
    let wins: Vec<bool> = runner(2).results(&[job("", bot("astar"), 40_000)]).unwrap()[0]
        .iter()
        .map(|game| game.outcome == Outcome::Win)
        .collect();
    let rate = wins.iter().filter(|&&won| won).count() as f64 / 40_000.0;
    let agreeing = wins.windows(2).filter(|pair| pair[0] == pair[1]).count() as f64 / 39_999.0;
    assert!((agreeing - (rate * rate + (1.0 - rate) * (1.0 - rate))).abs() < 0.01, "{rate} {agreeing}");
    let flipped: u32 =
        (0..10_000).map(|seed| (Stream::new(seed).word() ^ Stream::new(seed + 1).word()).count_ones()).sum();
    assert!(flipped.abs_diff(320_000) < 1600, "{flipped}");
}

/// Worked out apart from this crate, from the manual's description and the definition of PCG's MCG 128/64.
#[test]
fn streams_and_ranges_keep_their_values() {
    let mut stream = Stream::new(2027);
    assert_eq!([stream.word(), stream.word()], [0xbf57cd4cd254b204, 0xddbdb82876bc8466]);
    assert_eq!(
        [1, 2, 12, 450, 1_000_000, u32::MAX].map(|bound| stream.below(bound)),
        [0, 1, 6, 292, 882710, 1259687437]
    );
}
