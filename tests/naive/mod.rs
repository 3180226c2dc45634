//! The rules a second time, deliberately naive: every tick, every NPC, a textbook A*, no tricks.
//! It shares no logic with the engine, so that the two can check each other.

pub mod board;
pub mod kinds;
mod random;

use std::collections::VecDeque;

use board::{Grid, Spot, apart, cell};
use kinds::Values;
use mazesim::{Action, ChaseRule, ContactRule, DamageRule, Event, EventKind, Outcome, Rules};
use random::{Random, borrowed_seed};
use serde_json::json;

pub struct Npc {
    pub at: Spot,
    pub period: u64,
    pub home: Spot,
    /// Each chase's next tick and remaining cells, oldest first.
    pub chases: Vec<(u64, VecDeque<Spot>)>,
    pub values: Values,
    pub waypoint: usize,
    random: Random,
    draws: VecDeque<usize>,
}

pub struct NaiveGame<'a> {
    rules: &'a Rules,
    pub grid: Grid,
    pub npcs: Vec<Npc>,
    pub events: Vec<Event>,
    player: Spot,
    pub t: u64,
    last_hit: Option<u64>,
    hearts: u8,
    steps: u64,
    chases: u64,
}

impl<'a> NaiveGame<'a> {
    pub fn new(rules: &'a Rules, seed: u64) -> Self {
        Self::reroll(rules, seed, 0)
    }

    pub fn reroll(rules: &'a Rules, seed: u64, reroll: u64) -> Self {
        let (all_values, set_aside) = kinds::npcs(rules);
        let own_cells: Vec<_> = all_values.iter().map(|values| values.cell).collect();
        let (grid, spawns) = board::set_up(rules, &own_cells, &set_aside, &mut Random::new(seed, 1));
        let mut npcs = Vec::new();
        for (index, (at, values)) in spawns.into_iter().zip(all_values).enumerate() {
            let word = Random::new(seed, 3 + index as u64).word();
            let mut random = Random::new(borrowed_seed(seed, reroll), 3 + index as u64);
            random.word();
            let [u1, u2] = [word >> 32, word % (1 << 32)].map(|half| half as f64 / 2f64.powi(32));
            let drawn = (u1 * values.move_ms as f64 + u2 * values.move_ms as f64).floor() as u64 + 100;
            let period = values.period.unwrap_or(drawn);
            npcs.push(Npc {
                at,
                period,
                home: at,
                chases: Vec::new(),
                values,
                waypoint: 0,
                random,
                draws: VecDeque::new(),
            });
        }
        let (player, hearts) = (grid.start, rules.hearts);
        Self {
            rules,
            grid,
            npcs,
            events: Vec::new(),
            player,
            t: 0,
            last_hit: None,
            hearts,
            steps: 0,
            chases: 0,
        }
    }

    /// Plays to the end. `act` is shown the game at each tick at which the player may act, and need not.
    pub fn play(&mut self, mut act: impl FnMut(&Self) -> Option<Action>) -> Outcome {
        let mut last_action = 0;
        let outcome = loop {
            self.t += 1;
            if self.t >= last_action + self.rules.step_ms
                && let Some(action) = act(self)
            {
                last_action = self.t;
                self.move_player(action);
                if self.grid.goals.contains(&self.player) {
                    break Outcome::Win;
                }
            }
            if self.contact_is_fatal() {
                break Outcome::Loss;
            }
            for index in 0..self.npcs.len() {
                self.take_chase_steps(index);
                self.think(index);
            }
            if self.contact_is_fatal() {
                break Outcome::Loss;
            }
            if self.t == self.rules.time_limit_ms {
                break Outcome::Timeout;
            }
        };
        let (steps, hearts, chases) = (self.steps, self.hearts, self.chases);
        self.log_json(
            json!({"event": "end", "outcome": outcome, "steps": steps, "hearts": hearts, "chases": chases}),
        );
        outcome
    }

    fn log(&mut self, kind: EventKind) {
        self.events.push(Event { t: self.t, kind });
    }

    /// Events that may get more fields cannot be written out in Rust from outside the crate.
    fn log_json(&mut self, kind: serde_json::Value) {
        self.log(serde_json::from_value(kind).unwrap());
    }

    fn move_player(&mut self, action: Action) {
        let Action::Go(direction) = action else { return };
        match self.grid.through(self.player, direction as usize) {
            Some(next) => {
                self.player = next;
                self.steps += 1;
                self.log(EventKind::Move { to: cell(next) });
            }
            None => self.log(EventKind::Bump { direction }),
        }
    }

    fn contact_is_fatal(&mut self) -> bool {
        if self.last_hit.is_some_and(|hit| self.t < hit + self.rules.invincible_ms) {
            return false;
        }
        let reach = if self.rules.contact == ContactRule::Touch { 1 } else { 0 };
        let touching: Vec<usize> =
            (0..self.npcs.len()).filter(|&npc| apart(self.npcs[npc].at, self.player) <= reach).collect();
        if !touching.is_empty() {
            let damage = if self.rules.damage == DamageRule::PerNpc { touching.len() } else { 1 };
            self.hearts = usize::from(self.hearts).saturating_sub(damage) as u8;
            self.last_hit = Some(self.t);
            self.log_json(json!({"event": "hit", "hearts": self.hearts, "npcs": touching}));
        }
        self.hearts == 0
    }

    fn take_chase_steps(&mut self, index: usize) {
        let npc = &mut self.npcs[index];
        for (due, route) in npc.chases.iter_mut().filter(|(due, _)| *due == self.t) {
            npc.at = route.pop_front().unwrap();
            *due += npc.values.chase_ms;
            if route.is_empty() {
                npc.home = npc.at;
            }
            self.events
                .push(Event { t: self.t, kind: EventKind::Chase { npc: index as u16, to: cell(npc.at) } });
        }
        npc.chases.retain(|(_, route)| !route.is_empty());
    }

    fn think(&mut self, index: usize) {
        let (rules, npc) = (self.rules, &mut self.npcs[index]);
        if !self.t.is_multiple_of(npc.period)
            || (rules.chase == ChaseRule::Committed && !npc.chases.is_empty())
        {
            return;
        }
        if apart(npc.at, self.player) <= npc.values.sight {
            if let Some(route) = self.grid.route(npc.at, self.player).filter(|route| !route.is_empty()) {
                npc.chases.push((self.t + npc.values.chase_ms, route));
            }
            self.chases += 1;
            return self.log(EventKind::Spot { npc: index as u16 });
        }
        if let patrol @ [_, ..] = &npc.values.patrol[..] {
            if npc.at == patrol[npc.waypoint] {
                npc.waypoint = (npc.waypoint + 1) % patrol.len();
            }
            npc.at = self.grid.route(npc.at, patrol[npc.waypoint]).unwrap()[0];
            let to = cell(npc.at);
            return self.log(EventKind::Wander { npc: index as u16, to });
        }
        if npc.draws.is_empty() {
            let word = npc.random.word();
            npc.draws.extend((1..32).map(|pair| (word >> (2 * pair)) as usize % 4));
        }
        let next = self.grid.through(npc.at, npc.draws.pop_front().unwrap());
        if let Some(next) =
            next.filter(|&next| npc.values.leash.is_none_or(|leash| apart(next, npc.home) <= leash))
        {
            npc.at = next;
            self.log(EventKind::Wander { npc: index as u16, to: cell(next) });
        }
    }
}
