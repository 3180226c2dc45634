//! `explain` of a level or a seed.

mod support;

use mazesim::analyses::{Context, ExplainOptions, Explanation, HitVerdict, Plan};
use mazesim::{BotSpec, Cell, Distances, Runner, Scenario};
use support::{Sandbox, column};

/// One heart, and NPCs that neither wander nor see.
const STATUES: &str = "player.hearts = 1\nnpc.leash = 0\nnpc.sight = 0";

fn drawn(grid: &str, settings: &str) -> String {
    format!("board.grid = '''\n{grid}\n'''\n{settings}")
}

fn explain(scenario: Scenario, bot: BotSpec, target: Option<f64>) -> Explanation {
    let mut options = ExplainOptions::default();
    (options.games, options.target) = (Some(600), target);
    let plan = Plan::new(scenario, &[], 0..1).unwrap().with_bot(bot);
    Explanation::play(plan, &options, &mut Context::new(Runner::new(None).unwrap())).unwrap()
}

fn explain_drawn(grid: &str, settings: &str, bot: &str, target: Option<f64>) -> Explanation {
    explain(
        Scenario::from_toml("drawn", &drawn(grid, settings)).unwrap(),
        BotSpec::parse(bot).unwrap(),
        target,
    )
}

/// The short way has a statue on it, and the long way none. Another statue stands in a niche.
const TWO_WAYS: &str = "S....N....G\n.#########.\n.#########.\n.###N#####.\n...........";

#[test]
fn the_one_npc_in_the_way_has_all_the_blame_and_the_safest_route_goes_round_it() {
    let level = explain_drawn(TWO_WAYS, STATUES, "astar", None);
    assert_eq!(Vec::from_iter(level.hearts_lost.clone()), [(Cell::new(5, 0), 600)]);
    let effects = level.npcs.iter().map(|npc| (npc.hit_share, npc.without.unwrap().0.value));
    assert_eq!(Vec::from_iter(effects), [(1.0, 1.0), (0.0, 0.0)]);
    assert_eq!((level.safest.cells.len(), level.safest.win_rate.value), (19, 1.0));
    assert_eq!((level.shortest.cells.len(), level.shortest.win_rate.value), (11, 0.0));
    assert_eq!((level.fairness.hits(), level.fairness.share(HitVerdict::Foreseeable).value), (600, 1.0));
}

#[test]
fn a_route_on_which_nobody_arrives_is_still_shown_with_its_losses() {
    use mazesim::{Action, Bot, Direction::*, Stream, View};
    /// One in four takes the long way.
    struct Chooser(bool);
    impl Bot for Chooser {
        fn begin(&mut self, _: &View, mut stream: Stream) {
            self.0 = stream.below(4) == 0;
        }
        fn act(&mut self, view: &View) -> Action {
            Action::Go(match view.player() {
                Cell { col: 0, row: ..4 } if self.0 => Down,
                Cell { col: 10, .. } => Up,
                _ => Right,
            })
        }
    }
    let scenario = Scenario::from_toml("drawn", &drawn(TWO_WAYS, STATUES)).unwrap();
    let level = explain(scenario, BotSpec::custom("chooser", || Chooser(false)), None);
    let routes = Vec::from_iter(level.routes.iter().map(|route| (route.cells.len(), route.win_rate.value)));
    assert_eq!(routes, [(11, 0.0), (19, 1.0)]);
    assert!((level.routes[1].share - level.tally.win_rate().value).abs() < 1e-9);
}

#[test]
fn hits_by_a_blind_npc_that_steps_out_at_the_last_moment_are_all_unforeseeable() {
    // The runner passes the niche at 750. With one draw of four the NPC leaves it at 700.
    let level = explain_drawn("S......G\n#####N##", "npc.sight = 0\nnpc.periods = [700]", "astar", None);
    assert!((110..190).contains(&level.fairness.hits()), "{}", level.fairness.hits());
    assert_eq!(level.fairness.share(HitVerdict::Unforeseeable).value, 1.0);
}

#[test]
fn two_statues_in_a_corridor_take_two_edits() {
    let grid = "S....N...N....G\n###############";
    let mending = explain_drawn(grid, STATUES, "astar", Some(1.0)).mending.unwrap();
    assert!(mending.is_met);
    assert_eq!((mending.remedies[0].edits.len(), mending.remedies[0].layout.npcs.len()), (2, 0));
    assert!(!mending.remedies[0].only_steers);
}

#[test]
fn an_edit_that_only_steers_the_bot_is_called_so() {
    // The wall follower alone walks into the side passage.
    let grid = "#####N#####\n#####.#####\nS.........G\n###########";
    let mending = explain_drawn(grid, STATUES, "wall-left", Some(1.0)).mending.unwrap();
    // All the others win already, so they cannot tell.
    assert!(mending.is_met && mending.remedies.iter().all(|remedy| !remedy.only_steers));

    // Here it alone takes the long way, so the others gain nothing from what is done there.
    let grid = "......N....\n.#########.\n.#########.\nS....N....G";
    let mending = explain_drawn(grid, STATUES, "wall-left", Some(1.0)).mending.unwrap();
    let first = &mending.remedies[0];
    assert_eq!(first.edits.len(), 1);
    assert!(mending.remedies.is_sorted_by_key(|remedy| (remedy.edits.len(), remedy.only_steers)));
    let removal =
        mending.remedies.iter().find(|remedy| remedy.edits[0].to_string() == "remove NPC 0 at [6, 0]");
    assert!(
        removal.unwrap().only_steers,
        "{:#?}",
        Vec::from_iter(mending.remedies.iter().map(|r| (&r.edits, &r.others)))
    );
}

#[test]
fn remedies_differ_are_within_three_points_and_leave_the_level_whole() {
    for (scenario, target) in [("classic", 0.4), ("vault", 0.3)] {
        let level =
            explain(Scenario::load(scenario).unwrap(), BotSpec::parse("astar").unwrap(), Some(target));
        let (mending, before) = (level.mending.unwrap(), &level.layout.board);
        assert!(mending.is_met && !mending.remedies[0].edits.is_empty(), "{scenario}");
        for (index, remedy) in mending.remedies.iter().enumerate() {
            assert!(remedy.win_rate.low >= target - 0.03 && remedy.win_rate.high <= target + 0.03);
            assert!(mending.remedies[..index].iter().all(|earlier| earlier.edits != remedy.edits));
            let board = &remedy.layout.board;
            let [was, is] = [before, board].map(|board| Distances::new(board, &[board.start()]));
            assert!(
                board
                    .cells()
                    .all(|cell| was.get(cell).is_none() || board.is_blocked(cell) || is.get(cell).is_some())
            );
            assert!(
                board.goals() == before.goals()
                    && remedy.layout.npcs.iter().all(|npc| !board.is_blocked(npc.at))
            );
        }
    }
}

#[test]
fn the_written_level_has_the_target_win_rate_under_run() {
    let sandbox = Sandbox::new();
    for subject in ["classic -d normal --seed 7", "vault -d alert"] {
        let said = sandbox.ok(&format!("explain {subject} -b astar -n 500 --target 45% --out mended.toml"));
        assert!(said.contains("mended.toml") && said.contains("Way 1"), "{said}");
        let summary = sandbox.ok("run mended.toml -b astar -n 20000 --seed 900000 --summary -");
        let rate: f64 = column(&summary, "win_rate")[0].parse().unwrap();
        assert!((rate - 0.45).abs() < 0.035, "{subject}: {rate}");
        assert!(sandbox.ok("explain mended.toml -n 500 --target 45%").contains("No edit is needed"));
    }
}

#[test]
fn a_level_is_played_as_run_plays_it_and_a_seed_keeps_its_periods() {
    let sandbox = Sandbox::new();
    let explained = sandbox.ok("explain vault -d alert -b astar -n 400 --summary -");
    assert!(explained.starts_with("npc,col,row,hit_share,win_rate_without,"));
    let run = sandbox.ok("run vault -d alert -b astar -n 400 --summary -");
    assert_eq!(column(&explained, "win_rate")[0], column(&run, "win_rate")[0]);
    assert_eq!(column(&explained, "period_ms"), [""; 6]);
    let seed = "explain vault -d alert -b astar -n 400 --seed 0 --summary -";
    assert!(!column(&sandbox.ok(seed), "period_ms").contains(&String::new()));
    assert_eq!(sandbox.ok(seed), sandbox.ok(&format!("{seed} -j 1")));
}

#[test]
fn a_missed_target_exits_with_1_and_leaves_the_file_as_it_was() {
    let sandbox = Sandbox::new();
    sandbox.write("empty.txt", "S...\n...G\n").write("old.toml", "# mine");
    let ran = sandbox.run("explain empty.txt -b astar -n 100 --target 50% --out old.toml");
    assert_eq!((ran.status, sandbox.read("old.toml")), (Some(1), "# mine".to_owned()), "{ran:#?}");
    assert!(ran.stdout.contains("No edit came much nearer") && ran.stdout.contains("never hit"), "{ran:#?}");
}

#[test]
fn what_cannot_be_explained_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("shut.txt", "S#.\n##G\n").write("open.toml", drawn(TWO_WAYS, ""));
    sandbox.refused("explain shut.txt", &["no way"]);
    sandbox.refused("explain classic -d easy -d hard", &["one difficulty"]);
    sandbox.refused("explain classic --target 65", &["65%"]);
    sandbox.refused("explain classic --out new.toml", &["--target"]);
    sandbox.refused("explain classic --target 65% --out new.txt", &[".toml"]);
    sandbox.refused("explain open.toml --target 65% --out open.toml", &["overwrite"]);
    sandbox.refused("explain classic -n 2e6", &["1,000,000"]);
    sandbox.refused("explain maze --set board.width=2000 --set board.height=2000", &["too large"]);
}
