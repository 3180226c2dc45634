//! A bot of your own, measured against built-in ones on the same seeds: `cargo run --release --example own_bot`.

use mazesim::{Action, Bot, BotSpec, Cell, Job, Runner, Scenario, View};

/// Heads for the goal, but not onto a cell that an NPC stands on or is about to.
struct Sidestepper;

impl Bot for Sidestepper {
    /// The engine spends no time on showing NPCs that are farther away.
    fn view_radius(&self) -> Option<u16> {
        Some(2)
    }

    fn act(&mut self, view: &View) -> Action {
        let (board, at) = (view.board(), view.player());
        let rank = |cell| (is_threatened(cell, view), board.steps_to_goal().get(cell));
        board.sides(at).iter().min_by_key(|&way| rank(at.beside(way))).into()
    }
}

fn is_threatened(cell: Cell, view: &View) -> bool {
    view.npcs().any(|npc| npc.at() == cell || npc.chases().any(|chase| chase.cells().next() == Some(cell)))
}

fn main() -> mazesim::Result<()> {
    let scenario = Scenario::load("classic")?;
    let rules = scenario.rules(scenario.difficulty("hard")?)?;
    let bots =
        [BotSpec::custom("sidestepper", || Sidestepper), BotSpec::parse("astar")?, BotSpec::parse("evader")?];
    let jobs = bots.map(|bot| Job::new(rules.clone(), bot, 0..10_000));
    for (job, tally) in jobs.iter().zip(Runner::new(None)?.tally(&jobs)?) {
        println!("{:12} wins {}", job.bot, tally.win_rate());
    }
    Ok(())
}
