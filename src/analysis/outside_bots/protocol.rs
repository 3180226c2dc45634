//! The JSON Lines that pass between a game and an outside program. docs/rank/outside-bots.md is their reference.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::formats::output::BoardJson;
use crate::game::board::{Cell, Direction};
use crate::game::engine::{Action, Choice, EVERYWHERE, Game, GameResult, NpcView, Outcome, Tick, View};
use crate::game::rules::{NpcKind, Settings, Value};

/// It changes only if a program that passes over unknown fields could break.
const VERSION: u64 = 1;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(super) enum Message<'a> {
    Start {
        protocol: u64,
        random: u32,
        settings: &'a Settings,
        #[serde(flatten)]
        board: BoardJson<'a>,
    },
    Turn {
        t: Tick,
        at: Cell,
        hearts: u8,
        safe_until: Tick,
        npcs: Vec<Npc<'a>>,
    },
    End {
        t: Tick,
        outcome: Outcome,
        steps: u64,
        hearts: u8,
        chases: u64,
    },
}

#[derive(Serialize)]
pub(super) struct Npc<'a> {
    npc: u16,
    at: Cell,
    home: Cell,
    period_ms: Tick,
    next_think: Tick,
    chases: Vec<Chase>,
    #[serde(flatten)]
    own: Option<OfKind<'a>>,
}

/// What only an NPC of a kind has. The names and values are those of a trace.
#[derive(Serialize)]
struct OfKind<'a> {
    kind: NpcKind,
    sight: u16,
    chase_ms: Tick,
    leash: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    patrol: Option<&'a [Cell]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    waypoint: Option<usize>,
}

impl<'a> OfKind<'a> {
    fn of(npc: NpcView<'a>) -> Option<Self> {
        let own = npc.rules();
        Some(Self {
            kind: own.kind?,
            sight: own.sight,
            chase_ms: own.chase_ms,
            leash: own.leash.map_or(Value::Word("none"), |leash| Value::Number(leash.into())),
            patrol: own.patrol.as_ref().map(|patrol| patrol.waypoints()),
            waypoint: npc.waypoint(),
        })
    }
}

#[derive(Serialize)]
struct Chase {
    next_step: Tick,
    cells: Vec<Cell>,
}

impl<'a> Message<'a> {
    pub fn start(view: &View<'a>, random: u32) -> Self {
        let (settings, board) = (view.rules().settings(), BoardJson(view.board()));
        Self::Start { protocol: VERSION, random, settings, board }
    }

    pub fn turn(view: &View<'a>) -> Self {
        let npc = |npc: NpcView<'a>| Npc {
            npc: npc.index(),
            at: npc.at(),
            home: npc.home(),
            period_ms: npc.period_ms(),
            next_think: npc.next_think(),
            chases: npc
                .chases()
                .map(|chase| Chase { next_step: chase.next_step(), cells: chase.cells().collect() })
                .collect(),
            own: OfKind::of(npc),
        };
        let (t, at, hearts, safe_until) = (view.now(), view.player(), view.hearts(), view.safe_until());
        Self::Turn { t, at, hearts, safe_until, npcs: view.npcs().map(npc).collect() }
    }

    pub fn end(GameResult { time_ms, outcome, steps, hearts, chases, .. }: GameResult) -> Self {
        Self::End { t: time_ms, outcome, steps, hearts, chases }
    }

    pub fn append_to(&self, out: &mut Vec<u8>) {
        serde_json::to_writer(&mut *out, self).expect("memory can be written");
        out.push(b'\n');
    }
}

/// Serde would also take an array of the fields, which the protocol must not come to include by accident.
fn object<T: DeserializeOwned>(line: &[u8]) -> Option<T> {
    serde_json::from_slice(line).ok().filter(|_| line.trim_ascii_start().starts_with(b"{"))
}

/// Reads the answer to `start`, which gives the view radius. The error says what was expected.
pub(super) fn read_ready(line: &[u8]) -> Result<u16, String> {
    #[derive(Deserialize)]
    struct Ready {
        protocol: u64,
        view_radius: Option<u64>,
    }
    match object(line) {
        Some(Ready { protocol: VERSION, view_radius }) => {
            Ok(view_radius.map_or(EVERYWHERE, |radius| radius.min(EVERYWHERE.into()) as u16))
        }
        _ => Err(format!(r#"{{"protocol":{VERSION}}}, with a whole number as view_radius if any"#)),
    }
}

/// Reads the answer to the turn at tick `now`. The error says what was expected.
pub(super) fn read_move(line: &[u8], now: Tick) -> Result<Choice, String> {
    // Repeating the tick shows that the program has read this turn, and is not a line ahead or behind.
    #[derive(Deserialize)]
    struct Move {
        t: Tick,
        r#move: String,
        /// Any JSON, since only `later` gives it a meaning, and with other moves unknown fields are passed over.
        #[serde(default)]
        ms: serde_json::Value,
    }
    let answer = object(line).filter(|answer: &Move| answer.t == now);
    let choice = answer.and_then(|answer| match &*answer.r#move {
        "wait" => Some(Choice::Act(Action::Wait)),
        "later" => {
            answer.ms.as_u64().filter(|ms| (1..=Game::LONGEST_PUT_OFF).contains(ms)).map(Choice::PutOff)
        }
        word => {
            Direction::ALL.into_iter().find(|way| way.name() == word).map(|way| Choice::Act(Action::Go(way)))
        }
    });
    choice.ok_or_else(|| {
        let longest = Game::LONGEST_PUT_OFF;
        format!(r#"{{"t":{now},"move":"up"}}, or right, down, left or wait, or later with "ms" from 1 to {longest}"#)
    })
}
