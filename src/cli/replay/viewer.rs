//! The animated replay and its controls.

use std::ops::ControlFlow;
use std::time::Duration;

use mazesim::Tick;
use mazesim::game::replay::Recording;
use mazesim::present::cast::Looks;
use mazesim::text::seconds;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::text::{Line, Span};

use crate::cli::screen::{Arena, Card, Keys, Screen, Stage, theme};

pub const SLOWEST: f64 = 1.0 / 16.0;
pub const FASTEST: f64 = 4096.0;
/// An arrow key goes to the player's next action, but only this far while the player stands still.
const LONGEST_STEP_MS: Tick = 500;

pub struct Viewer<'a> {
    recording: &'a Recording,
    title: Vec<String>,
    arena: Arena,
    /// Finer than a tick, so that slow motion loses no time to rounding.
    clock: Duration,
    speed: f64,
    is_paused: bool,
}

impl<'a> Viewer<'a> {
    pub fn new(recording: &'a Recording, title: Vec<String>, speed: f64) -> Self {
        let arena = Arena::new(recording.rules(), recording.board(), Looks::of_game(recording.rules()));
        Self { recording, title, arena, clock: Duration::ZERO, speed, is_paused: false }
    }

    fn t(&self) -> Tick {
        self.end().min(self.clock.as_millis() as Tick)
    }

    fn end(&self) -> Tick {
        self.recording.result().time_ms
    }

    fn is_running(&self) -> bool {
        !self.is_paused && self.t() < self.end()
    }

    fn go_to(&mut self, t: Tick) {
        self.clock = Duration::from_millis(t.min(self.end()));
    }

    fn pause_at(&mut self, t: Tick) {
        self.go_to(t);
        self.is_paused = true;
    }

    /// The state, the speed, and a bar with a mark for each hit.
    fn timeline(&self, width: u16) -> Line<'static> {
        let state = if self.is_running() {
            "▶"
        } else if self.t() < self.end() {
            "‖"
        } else {
            "■"
        };
        let speed = if self.speed < 1.0 && (1.0 / self.speed).fract() == 0.0 {
            format!("1/{}", 1.0 / self.speed)
        } else {
            self.speed.to_string()
        };
        let (head, tail) = (format!("{state} {:<5} ", speed + "×"), format!(" {}", seconds(self.end())));
        let length = usize::from(width).saturating_sub(head.chars().count() + tail.len()).max(1);
        let place = |t: Tick| (u128::from(t) * (length as u128 - 1) / u128::from(self.end().max(1))) as usize;
        let now = place(self.t());
        let mut bar = vec![Span::styled("━", theme::PLAYER); now];
        bar.resize(length, Span::styled("─", theme::FAINT));
        for hit in self.recording.hits() {
            bar[place(hit.t)] = Span::styled("♥", theme::DANGER);
        }
        bar[now] = Span::styled("●", theme::STRONG);
        Line::from_iter(
            [Span::styled(head, theme::STRONG)]
                .into_iter()
                .chain(bar)
                .chain([Span::styled(tail, theme::QUIET)]),
        )
    }
}

impl Screen for Viewer<'_> {
    fn pass(&mut self, elapsed: Duration) -> bool {
        let is_running = self.is_running();
        if is_running {
            self.clock += elapsed.mul_f64(self.speed);
        }
        is_running
    }

    fn press(&mut self, key: KeyCode) -> ControlFlow<()> {
        use KeyCode::{Char, Down, End, Enter, Esc, Home, Left, Right, Up};
        let (t, end, keys) = (self.t(), self.end(), self.recording.keys());
        let stride = LONGEST_STEP_MS.max(self.recording.rules().step_ms);
        let (hits, events) = (self.recording.hits().iter().map(|hit| hit.t), self.recording.events());
        match key {
            Char('q') | Esc => return ControlFlow::Break(()),
            Char(' ') | Enter if t == end => (self.clock, self.is_paused) = (Duration::ZERO, false),
            Char(' ') | Enter => self.is_paused = !self.is_paused,
            Right | Char('d') => {
                let next = keys.get(keys.partition_point(|&key| key <= t));
                self.pause_at(next.map_or(end, |&key| key).min(t + stride));
            }
            Left | Char('a') => {
                let previous = keys[..keys.partition_point(|&key| key < t)].last();
                self.pause_at(previous.map_or(0, |&key| key).max(t.saturating_sub(stride)));
            }
            Char('.') => {
                self.pause_at(
                    events.get(events.partition_point(|event| event.t <= t)).map_or(end, |next| next.t),
                );
            }
            Char(',') => {
                self.pause_at(
                    events[..events.partition_point(|event| event.t < t)].last().map_or(0, |last| last.t),
                );
            }
            Char(']') => self.pause_at(hits.filter(|&hit| hit > t).min().unwrap_or(end)),
            Char('[') => self.pause_at(hits.filter(|&hit| hit < t).max().unwrap_or(0)),
            Up | Char('w' | '+' | '=') => self.speed = (self.speed * 2.0).min(FASTEST),
            Down | Char('s' | '-') => self.speed = (self.speed / 2.0).max(SLOWEST),
            Home => self.go_to(0),
            End => self.go_to(end),
            Char(digit @ '0'..='9') => self.go_to(end * (digit as Tick - '0' as Tick) / 10),
            _ => {}
        }
        ControlFlow::Continue(())
    }

    fn draw(&mut self, buffer: &mut Buffer) {
        let moment = self.recording.at(self.t());
        let space = if self.is_running() {
            "pause"
        } else if self.t() < self.end() {
            "play"
        } else {
            "again"
        };
        let keys: &Keys = &[
            ("space", space),
            ("←→", "step"),
            ("↑↓", "speed"),
            ("[ ]", "hits"),
            ("0-9", "jump"),
            (", .", "events"),
            ("q", "quit"),
        ];
        let card = moment.result().map(|result| Card::of_result(result, self.recording.difficulty()));
        let mut arena = self.arena.clone();
        Stage { moment, title: &self.title, status: &|width| self.timeline(width), keys, card }
            .draw(&mut arena, buffer);
        self.arena = arena;
    }
}
