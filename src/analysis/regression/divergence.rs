//! Says where and why a game left its recorded course.

use std::sync::Arc;

use super::fingerprint::Fingerprint;
use super::line::Line;
use super::minimap::{Minimap, side_by_side};
use super::playback::Playback;
use super::wording::{InWords, ending};
use crate::error::Result;
use crate::game::engine::{Event, Observer, Tick};
use crate::game::replay::Spawn;
use crate::game::rules::Rules;
use crate::text::counted;

/// No more events than this are listed for a span.
const EVENTS_SHOWN: usize = 8;

/// What made a game differ, as found by playing its recorded moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    /// They give the recorded game under today's rules.
    Bot,
    /// They give it only under the recorded settings.
    Settings,
    /// They give it under neither.
    Engine,
}

/// A game as it was recorded and as it is now.
pub(super) struct ChangedGame<'a> {
    pub was: Line<'a>,
    pub now: Line<'a>,
    /// The rules of the recorded settings, unless these are no longer valid.
    pub old_rules: Option<&'a Arc<Rules>>,
    pub rules: &'a Arc<Rules>,
}

impl ChangedGame<'_> {
    /// The cause, and the lines that explain it. The first of them is a headline.
    pub fn explain(&self) -> Result<(Cause, Vec<String>)> {
        let reproduces =
            |rules: &&Arc<Rules>| Playback::new(rules).reproduces(&self.was, &mut Fingerprint::default());
        let (cause, details) = if reproduces(&self.rules) {
            (Cause::Bot, self.first_differing_event(self.rules)?)
        } else if let Some(old_rules) = self.old_rules.filter(reproduces) {
            (Cause::Settings, self.first_differing_event(old_rules)?)
        } else {
            (Cause::Engine, self.first_differing_span()?)
        };
        let on_level_file =
            self.old_rules.is_some_and(|rules| rules.level().is_some() && !rules.file.is_empty());
        let why = match cause {
            Cause::Bot => "only the bot changed: its recorded moves still give the recorded game",
            Cause::Settings => "the settings changed it: the recorded ones still give the recorded game",
            Cause::Engine if self.was.digest == self.now.digest => {
                "the game is as recorded, but its line was edited"
            }
            Cause::Engine if self.old_rules.is_none() => {
                "the recorded settings cannot be played any more: their level is gone or has changed"
            }
            Cause::Engine if on_level_file && self.was.board != self.now.board => {
                "the level changed: the recorded settings no longer give the recorded board"
            }
            Cause::Engine if on_level_file && self.was.npcs != self.now.npcs => {
                "the level's spawns or the engine changed: the recorded settings give other NPCs"
            }
            Cause::Engine => "the engine changed: the recorded moves and settings give another game",
        };
        Ok((cause, [self.headline(), why.to_owned()].into_iter().chain(details).collect()))
    }

    fn headline(&self) -> String {
        let [was, now] = [&self.was, &self.now].map(|line| ending(line.outcome, line.time_ms, line.hearts));
        if was == now { format!("still a {now}") } else { format!("was a {was}, now a {now}") }
    }

    /// Compares event by event. The recorded game can be played again under `old_rules`.
    fn first_differing_event(&self, old_rules: &Arc<Rules>) -> Result<Vec<String>> {
        let (mut old_playback, mut new_playback) = (Playback::new(old_rules), Playback::new(self.rules));
        let (mut was, mut now) = (Minimap::default(), Minimap::default());
        let mut old = old_playback.events(self.was.seed, &self.was.moves, Tick::MAX, &mut was)?.peekable();
        let mut new = new_playback.events(self.now.seed, &self.now.moves, Tick::MAX, &mut now)?.peekable();
        let (mut lines, mut shared) = (set_up_changes(&was, &now), None);
        while let Some(event) = old.next_if(|event| new.peek() == Some(event)) {
            shared = new.next();
            was.event(&event);
            now.event(&event);
        }
        let (Some(before), Some(after)) = (old.peek().cloned(), new.peek().cloned()) else {
            lines.push("every event is the same".to_owned());
            return Ok(lines);
        };
        let t = before.t.min(after.t);
        lines.push(format!("first difference at tick {t}:"));
        lines.extend(shared.map(|event| format!("  both  {}", InWords(&event))));
        lines.extend([format!("  was   {}", InWords(&before)), format!("  now   {}", InWords(&after))]);
        old.take_while(|event| event.t == t).for_each(|event| was.event(&event));
        new.take_while(|event| event.t == t).for_each(|event| now.event(&event));
        let centre = Some(if before.t == t {
            was.now.cell_of(before.kind.npc())
        } else {
            now.now.cell_of(after.kind.npc())
        });
        lines.push(format!("after that tick ({}):", Minimap::LEGEND));
        lines.extend(side_by_side(&was.draw("was", centre), &now.draw("now", centre)));
        Ok(lines)
    }

    /// The recorded game cannot be played again, so its line's digests can only give the first span that differs.
    fn first_differing_span(&self) -> Result<Vec<String>> {
        let (Self { was, now, .. }, mut lines) = (self, Vec::new());
        if was.board != now.board {
            lines.push("the board differs before the first tick".to_owned());
        }
        if was.npcs != now.npcs {
            lines.push("the NPCs' spawns or periods differ before the first tick".to_owned());
        }
        let (mut playback, mut fingerprint) = (Playback::new(self.rules), Fingerprint::default());
        playback.watch(now.seed, &now.moves, was.horizon(), &mut fingerprint)?;
        let Some(span) = was.first_span_unlike(&mut fingerprint) else {
            lines.push("no span of its events differs".to_owned());
            return Ok(lines);
        };
        let mut map = Minimap::default();
        let mut inside: Vec<Event> = Vec::new();
        for event in playback.events(now.seed, &now.moves, *span.end(), &mut map)? {
            map.event(&event);
            inside.extend(span.contains(&event.t).then_some(event));
        }
        let found = counted(inside.len() as u64, "event");
        lines.push(format!(
            "first difference in ticks {} to {}, which now have {found}",
            span.start(),
            span.end()
        ));
        lines.extend(inside.iter().take(EVENTS_SHOWN).map(|event| format!("  {}", InWords(event))));
        lines.extend((inside.len() > EVENTS_SHOWN).then(|| "  …".to_owned()));
        lines.push(format!("after those ticks ({}):", Minimap::LEGEND));
        lines.extend(map.draw("now", None));
        Ok(lines)
    }
}

/// What differs before the first tick: the board, and the first NPC that does.
fn set_up_changes(was: &Minimap, now: &Minimap) -> Vec<String> {
    let mut lines = Vec::new();
    if was.board != now.board {
        lines.push("the board differs before the first tick".to_owned());
    }
    let npcs = was.spawns.len().max(now.spawns.len());
    if let Some(npc) = (0..npcs).find(|&npc| was.spawns.get(npc) != now.spawns.get(npc)) {
        let tell = |Spawn { at, period_ms }: &Spawn| format!("at {at} with period {period_ms}");
        let [was, now] = [was, now].map(|map| map.spawns.get(npc).map_or("absent".to_owned(), tell));
        lines.push(format!("NPC {npc} began {was}, now {now}"));
    }
    lines
}
