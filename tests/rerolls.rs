//! Rerolls of a seed's layout, and the layout as a level of its own.

use std::collections::HashSet;
use std::num::NonZeroUsize;

use mazesim::game::engine::Layout;
use mazesim::{BotSpec, Cell, Detail, EventKind, Game, GameResult, Job, Runner, Scenario, Seat};

fn job(scenario: &str, settings: &[&str], bot: &str) -> Job {
    let rules = Scenario::load(scenario).unwrap().with_overrides(settings).unwrap().first_rules().unwrap();
    Job::new(rules, BotSpec::parse(bot).unwrap(), 0..40)
}

fn results(threads: usize, jobs: &[Job]) -> Vec<Vec<GameResult>> {
    Runner::new(NonZeroUsize::new(threads)).unwrap().results(jobs).unwrap()
}

#[test]
fn reroll_0_is_the_seeds_game_and_the_others_differ_at_any_thread_count() {
    let job = job("classic", &[], "people");
    let jobs = [job.with_rerolls(7, 0..200), job.clone(), job.with_rerolls(8, 0..200)];
    let played = results(3, &jobs);
    assert_eq!(played, results(1, &jobs));
    assert_eq!((played[0][0], played[2][0]), (played[1][7], played[1][8]));
    assert_eq!(played[1][9], Seat::new(job.rules.clone(), &job.bot).play(9).unwrap());
    assert!(played[0].iter().map(|game| game.time_ms).collect::<HashSet<_>>().len() > 180);
}

#[test]
fn a_layouts_rules_play_the_same_rerolls() {
    for (scenario, settings) in
        [("classic", &[][..]), ("browser", &[]), ("maze", &["npc.count=9"]), ("vault", &["npc.count=20"])]
    {
        let job = job(scenario, settings, "people").with_rerolls(5, 0..50);
        let fixed = Layout::of(&job.rules, 5).unwrap().rules(&job.rules).unwrap();
        let played = results(2, &[job.clone(), job.with_rules(&fixed)]);
        assert_eq!(played[0], played[1], "{scenario}");
    }
}

#[test]
fn npcs_keep_their_wanders_when_another_is_taken_away() {
    let rules = job("classic", &["npc.sight=0"], "idle").rules;
    let wanders = |layout: &Layout| {
        let mut game = Game::new(layout.rules(&rules).unwrap(), 0).unwrap();
        game.reroll(3, 11).unwrap();
        game.observe(Detail::Everything);
        game.put_off(20_000);
        let mut paths: Vec<Vec<(u64, Cell)>> = vec![Vec::new(); layout.npcs.len()];
        for event in game.events() {
            if let EventKind::Wander { npc, to, .. } = event.kind {
                paths[usize::from(npc)].push((event.t, to));
            }
        }
        paths
    };
    let mut layout = Layout::of(&rules, 3).unwrap();
    let mut before = wanders(&layout);
    assert!(before.iter().any(|path| path.len() > 10));
    before.remove(1);
    layout.npcs.remove(1);
    assert_eq!(wanders(&layout), before);
}

#[test]
fn a_game_that_has_copied_another_makes_its_board_again() {
    let rules = job("classic", &[], "idle").rules;
    let [mut game, other, fresh] = [1, 2, 1].map(|seed| Game::new(rules.clone(), seed).unwrap());
    game.clone_from(&other);
    game.reroll(1, 4).unwrap();
    assert_eq!(game.board(), fresh.board());
}
