//! The page on which people play. It carries the engine as WebAssembly, and each difficulty's rules.

use std::io::Write;
use std::sync::Arc;

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::write::GzEncoder;
use flate2::{Compression, Crc};
use serde::Serialize;

use super::cast::CastData;
use super::page;
use crate::error::{Error, Result};
use crate::formats::portable;
use crate::formats::scenario::{Difficulty, Scenario};
use crate::game::replay::LiveGame;
use crate::game::rules::{Key, Rules, Settings};
use crate::present::cast::Looks;
use crate::text::{grouped, printable};

/// `web/build.js` makes it.
const ENGINE: &[u8] = include_bytes!("../../../web/mazesim.wasm");

/// Each module comes after those that it imports.
const MODULES: &[&str] = &[
    include_str!("../../../web/mazesim.js"),
    include_str!("scripts/playtest/view.js"),
    include_str!("scripts/playtest/round.js"),
    include_str!("scripts/playtest/steering.js"),
    include_str!("scripts/playtest/logbook.js"),
    include_str!("scripts/playtest/tour.js"),
    include_str!("scripts/playtest/lobby.js"),
    include_str!("scripts/playtest/main.js"),
];

/// Small enough for any mail.
const MOST_BYTES: usize = 1_000_000;
/// Every saved game holds its board, so a tester's file would outgrow a mail long before this.
const MOST_CELLS: u64 = 1024 * 1024;

/// What to ask of testers.
pub struct Playtest<'a> {
    /// Where the difficulties come from.
    pub scenario: &'a Scenario,
    /// The ones to play.
    pub difficulties: &'a [(Difficulty, Arc<Rules>)],
    /// How many games each tester is led through.
    pub games: u64,
    /// Whether the NPCs' sight, routes and patrols are drawn.
    pub hints: bool,
}

#[derive(Template)]
#[template(path = "present/html/templates/playtest.html")]
struct PlaytestPage<'a> {
    scenario: &'a str,
    data: Data,
    script: String,
}

/// Both are gzipped, and then in base 64.
#[derive(Serialize)]
struct Data {
    engine: String,
    plan: String,
}

/// A playtest as `tour.js` reads it.
#[derive(Default, Serialize)]
struct PlanData<'a> {
    /// Browsers keep a tester's games under this. It changes with the rules, which those games then would not fit.
    id: String,
    scenario: &'a str,
    games: u64,
    hints: bool,
    difficulties: Vec<DifficultyData<'a>>,
    levels: Vec<String>,
    /// One for each difficulty, if any has kinds.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    casts: Vec<Option<CastData>>,
}

#[derive(Serialize)]
struct DifficultyData<'a> {
    name: &'a str,
    label: String,
    settings: Settings,
    /// A place in `levels`.
    level: Option<usize>,
}

impl<'a> Playtest<'a> {
    /// One offline page.
    pub fn page(&self) -> Result<String> {
        let data = Data { engine: pack(ENGINE), plan: pack(&json(&self.plan()?)) };
        let page = PlaytestPage { scenario: self.scenario.name(), data, script: page::script(MODULES) };
        let page = page.to_string();
        if page.len() >= MOST_BYTES {
            let cause = format!("the levels would make the page {} kB", grouped(page.len() as u64 / 1000));
            return Err(Error::input(format!("{cause}, and it must stay under 1 MB"))
                .help("use smaller levels, or make a page for each with --difficulty"));
        }
        Ok(page)
    }

    fn plan(&self) -> Result<PlanData<'a>> {
        let mut plan = PlanData { scenario: self.scenario.name(), ..PlanData::default() };
        for (difficulty, rules) in self.difficulties {
            check_playable(rules)?;
            let level = portable::level_text(rules).map(|text| {
                plan.levels.iter().position(|known| *known == text).unwrap_or_else(|| {
                    plan.levels.push(text);
                    plan.levels.len() - 1
                })
            });
            let (name, settings) =
                (&difficulty.name, portable::settings(self.scenario.settings(difficulty), rules));
            plan.difficulties.push(DifficultyData { name, label: printable(name).into(), settings, level });
        }
        let mut digest = Crc::new();
        digest.update(&json(&plan));
        let all = || self.difficulties.iter().map(|(_, rules)| &**rules);
        if all().any(Rules::has_kinds) {
            let looks = Looks::new(&[], &Vec::from_iter(all()));
            let cast =
                |rules: &Rules| CastData::new(rules, rules.level().map(|level| &**level.board()), &looks);
            plan.casts = all().map(cast).collect();
        }
        Ok(PlanData { id: format!("{:08x}", digest.sum()), games: self.games, hints: self.hints, ..plan })
    }
}

/// Finds here what would otherwise go wrong at a tester's.
fn check_playable(rules: &Arc<Rules>) -> Result<()> {
    if rules.cell_count() > MOST_CELLS {
        let size = format!("{}×{}", rules.width, rules.height);
        let cause =
            format!("a {size} board is too large to playtest: the limit is {} cells", grouped(MOST_CELLS));
        let place = rules.settings().place(Key::File).or(rules.settings().place(Key::Width));
        return Err(Error::input(cause)
            .at(place)
            .help("use a smaller one, or leave it out with --difficulty"));
    }
    // The page opens on this seed's board.
    LiveGame::new(rules.clone(), 0).map(drop)
}

fn json(plan: &PlanData) -> Vec<u8> {
    serde_json::to_vec(plan).expect("a plan is plain data")
}

fn pack(bytes: &[u8]) -> String {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    let packed = encoder.write_all(bytes).and_then(|()| encoder.finish());
    BASE64_STANDARD.encode(packed.expect("memory takes any write"))
}
