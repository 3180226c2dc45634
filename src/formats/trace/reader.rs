//! Reads traces as a stream, so that a file of any length takes the memory of one game.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::checks::check_showable;
use super::line::Line;
use super::{damaged, start};
use crate::error::{Error, Place, Result};
use crate::game::engine::{Event, EventKind, Tick};
use crate::game::replay::{GameStart, Recording};
use crate::text::{MIB, counted};

/// A `start` line holds the board, which may have 100 million cells.
const LONGEST_START: u64 = 1024 * MIB;
const LONGEST_EVENT: u64 = MIB;

/// The games of a trace file. It passes over events and fields that it does not know, and needs no other file.
///
/// As an iterator it gives whole games, and stops after an error. [`next_game`](Self::next_game) and
/// [`next_event`](Self::next_event) give them line by line.
///
/// ```
/// use mazesim::formats::trace::{self, TraceReader};
/// use mazesim::{BotSpec, Scenario, game::replay::Recording};
///
/// let (rules, mut file) = (Scenario::load("classic")?.first_rules()?, Vec::new());
/// for seed in 0..3 {
///     trace::write(&Recording::watch(&rules, &BotSpec::parse("astar")?, seed)?, &mut file).unwrap();
/// }
/// for (seed, game) in (0..).zip(TraceReader::new(&file[..], "games")) {
///     assert_eq!(game?.seed(), seed);
/// }
/// # Ok::<(), mazesim::Error>(())
/// ```
pub struct TraceReader<'a> {
    input: Box<dyn BufRead + Send + 'a>,
    source: String,
    line: String,
    line_number: usize,
    games: u64,
    /// While a game is being read: its latest tick, and its number of NPCs.
    open_game: Option<(Tick, usize)>,
    has_failed: bool,
}

impl<'a> TraceReader<'a> {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self> {
        if path == "-" {
            return Ok(Self::new(io::stdin(), "standard input"));
        }
        let file = File::open(path).map_err(|error| Error::io("read", path, &error))?;
        Ok(Self::new(file, &path.to_string_lossy()))
    }

    /// Reads UTF-8, or UTF-16 with a byte order mark. `source` names the input in errors.
    pub fn new(input: impl Read + Send + 'a, source: &str) -> Self {
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(input);
        let (input, source) = (Box::new(BufReader::with_capacity(1 << 16, text)), source.to_owned());
        Self {
            input,
            source,
            line: String::new(),
            line_number: 0,
            games: 0,
            open_game: None,
            has_failed: false,
        }
    }

    /// The number of the line that was read last.
    pub fn line_number(&self) -> usize {
        self.line_number
    }

    /// The place of that line.
    pub fn place(&self) -> Place {
        Place::new(&self.source).line(self.line_number.max(1))
    }

    /// Begins the next game, passing over what is left of the present one. A trace without any game is an error.
    pub fn next_game(&mut self) -> Result<Option<GameStart>> {
        while self.next_event()?.is_some() {}
        self.read_start().map_err(|error| error.at(self.place()))
    }

    /// The present game's next event. After its `end` there is none. Ticks never fall, and NPCs' indexes are valid.
    pub fn next_event(&mut self) -> Result<Option<Event>> {
        self.read_event().map_err(|error| error.at(self.place()))
    }

    fn read_start(&mut self) -> Result<Option<GameStart>> {
        let cause = match (self.read_known_line(LONGEST_START)?, self.games) {
            (Some(Line::Start), _) => {
                let start = start::parse(text_of(&self.line))?;
                (self.games, self.open_game) = (self.games + 1, Some((0, start.spawns.len())));
                return Ok(Some(start));
            }
            (None, 0) => "the trace is empty",
            (None, _) => return Ok(None),
            (Some(_), 0) => "a trace begins with a `start` event",
            (Some(_), _) => "an event follows the `end`",
        };
        Err(damaged(cause))
    }

    fn read_event(&mut self) -> Result<Option<Event>> {
        let Some((before, npcs)) = self.open_game else { return Ok(None) };
        let event = match self.read_known_line(LONGEST_EVENT)? {
            Some(Line::Event(event)) => event,
            Some(_) => {
                return Err(Error::input("a game starts here, before the `end` event of the one above")
                    .help("end a game that a person left with the outcome `abandoned`"));
            }
            None => return Err(damaged("the trace stops here, before its `end` event")),
        };
        if event.t < before {
            return Err(damaged(format!("time runs backward, from tick {before} to {}", event.t)));
        }
        let last_npc = match &event.kind {
            EventKind::Hit { npcs, .. } => npcs.iter().copied().max(),
            other => other.npc(),
        };
        if let Some(npc) = last_npc.filter(|&npc| usize::from(npc) >= npcs) {
            return Err(damaged(format!(
                "there is no NPC {npc}: the game has {}",
                counted(npcs as u64, "NPC")
            )));
        }
        self.open_game = (!matches!(event.kind, EventKind::End { .. })).then_some((event.t, npcs));
        Ok(Some(event))
    }

    fn read_known_line(&mut self, longest: u64) -> Result<Option<Line>> {
        while self.read_line(longest)? {
            match Line::parse(text_of(&self.line))? {
                Line::Unknown => {}
                known => return Ok(Some(known)),
            }
        }
        Ok(None)
    }

    /// Reads the next line that is not blank. Tells whether there was one.
    fn read_line(&mut self, longest: u64) -> Result<bool> {
        let unreadable = |error| Error::io("read", Path::new(&self.source), &error);
        let is_cut = |bytes: &[u8], limit| bytes.len() as u64 == limit && !bytes.ends_with(b"\n");
        for number in self.line_number + 1.. {
            let mut bytes = std::mem::take(&mut self.line).into_bytes();
            bytes.clear();
            let mut limit = LONGEST_EVENT;
            if (&mut self.input).take(limit).read_until(b'\n', &mut bytes).map_err(unreadable)? == 0 {
                break;
            }
            // Only what begins like a `start` event is read on, so that a wrong file is refused at once.
            if is_cut(&bytes, limit) && bytes[..4].contains(&b'{') {
                (&mut self.input).take(longest - limit).read_until(b'\n', &mut bytes).map_err(unreadable)?;
                limit = longest;
            }
            let before = std::mem::replace(&mut self.line_number, number);
            if is_cut(&bytes, limit) {
                return Err(damaged(format!("the line is longer than the limit of {} MiB", limit / MIB)));
            }
            self.line = String::from_utf8(bytes).map_err(|_| {
                Error::input("this is not UTF-8 text").help("save the trace as UTF-8, uncompressed")
            })?;
            if !text_of(&self.line).is_empty() {
                return Ok(true);
            }
            self.line_number = before;
        }
        Ok(false)
    }

    fn read_recording(&mut self) -> Result<Option<Recording>> {
        let Some(mut game) = self.next_game()?.map(Recording::new) else { return Ok(None) };
        while let Some(event) = self.next_event()? {
            let too_long = |error: Error| error.help("trace it with a lower rules.time_limit_ms");
            let added = check_showable(&game, &event).and_then(|()| game.push(event).map_err(too_long));
            added.map_err(|error| error.at(self.place()))?;
        }
        Ok(Some(game))
    }
}

impl Iterator for TraceReader<'_> {
    type Item = Result<Recording>;

    fn next(&mut self) -> Option<Self::Item> {
        let game = if self.has_failed { None } else { self.read_recording().transpose() };
        self.has_failed |= matches!(game, Some(Err(_)));
        game
    }
}

/// Files that were joined keep their byte order marks, so any line may begin with one.
fn text_of(line: &str) -> &str {
    line.trim_start_matches('\u{feff}').trim_ascii()
}
