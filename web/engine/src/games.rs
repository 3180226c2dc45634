//! The games that JavaScript holds, and what it can ask of them.

use std::collections::BTreeMap;
use std::sync::Arc;

use mazesim::formats::portable;
use mazesim::formats::trace::TraceWriter;
use mazesim::game::replay::LiveGame;
use mazesim::text::grouped;
use mazesim::{Difficulty, Direction, Error, Key, Result, Rules, SEED_LIMIT, Scenario, Seed, Tick};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::state;

#[derive(Default)]
pub struct Games(BTreeMap<u64, Session>);

struct Session {
    game: LiveGame,
    seed: Seed,
    difficulty: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    Start(Options),
    Advance(Tick),
    Press(Direction, Tick),
    Repeat(Direction, Tick),
    Keys,
    Roster,
    Trace(Option<String>),
    Free,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Options {
    scenario: Option<String>,
    difficulty: Option<String>,
    /// Each is `KEY=VALUE`.
    settings: Vec<String>,
    level: Option<String>,
    seed: Seed,
}

impl Games {
    /// `request` has a game's number and a [`Request`].
    pub fn answer(&mut self, request: &[u8]) -> Result<Json> {
        let (id, request) = serde_json::from_slice(request).map_err(|error| {
            // The place would be in JSON that the caller never saw.
            Error::input(error.to_string().split(" at line ").next().unwrap_or_default())
        })?;
        if let Request::Start(options) = &request {
            self.0.insert(id, options.start()?);
        }
        if let Request::Free = request {
            return Ok(self.0.remove(&id).is_some().into());
        }
        let session = self.0.get_mut(&id).ok_or_else(|| Error::input("this game has been freed"))?;
        match request {
            Request::Start(_) | Request::Free => {}
            Request::Advance(t) => session.game.advance_to(t),
            Request::Press(way, t) => session.game.press(way, t),
            Request::Repeat(way, t) => session.game.repeat(way, t),
            Request::Keys => return Ok(json!(state::keys(&session.game))),
            Request::Roster => return Ok(state::roster(&session.game)),
            Request::Trace(player) => return Ok(session.trace(player.as_deref()).into()),
        }
        Ok(state::of(&session.game))
    }
}

impl Options {
    fn start(&self) -> Result<Session> {
        if self.seed >= SEED_LIMIT {
            return Err(Error::input(format!("the seed must be below {}", grouped(SEED_LIMIT))));
        }
        let mut scenario = Scenario::from_toml("scenario", self.scenario.as_deref().unwrap_or(""))?;
        if let (None, Some(name)) = (&self.scenario, &self.difficulty) {
            scenario = scenario.with_difficulty(Difficulty::new(name));
        }
        let scenario = scenario.with_overrides(&self.settings)?;
        let difficulty = match &self.difficulty {
            Some(name) => scenario.difficulty(name)?,
            None => &scenario.difficulties()[0],
        };
        let name = self.scenario.as_ref().map(|_| &difficulty.name).or(self.difficulty.as_ref()).cloned();
        let game = LiveGame::new(self.rules(&scenario, difficulty)?, self.seed)?;
        Ok(Session { game, seed: self.seed, difficulty: name })
    }

    fn rules(&self, scenario: &Scenario, difficulty: &Difficulty) -> Result<Arc<Rules>> {
        let settings = scenario.settings(difficulty);
        match (settings.get(Key::File), &self.level) {
            (Some(_), Some(text)) => portable::rules_on_level(&settings, text).map(Arc::new),
            (None, None) => scenario.resolve(&settings),
            (Some(file), None) => Err(Error::input(format!("a browser cannot open the level file {file}"))
                .help("give the file's text as the setting board.grid")),
            (None, Some(_)) => Err(Error::input("`level` stands in for board.file, which is not set")
                .help("give the level's text as the setting board.grid")),
        }
    }
}

impl Session {
    fn trace(&self, player: Option<&str>) -> String {
        let mut text = Vec::new();
        let writer = TraceWriter::new(&mut text, self.seed);
        self.game.tell(&mut writer.at_difficulty(self.difficulty.as_deref()).played_by(player));
        String::from_utf8(text).expect("JSON is UTF-8")
    }
}
