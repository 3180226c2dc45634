//! A keyboard, a clock and a terminal for tests.
//!
//! The snapshots show drawn levels whose NPCs never wander, so no random draw is in them.
//! `INSTA_UPDATE=always cargo test --bin mazesim` writes them anew.

use std::time::Duration;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::KeyCode;

use super::Screen;

/// One NPC waits beside the way, and another far from it. `[1, 1]` is a dead end.
pub const FIELD: &str = r#"
board.grid = """
S.........#...
#.#.##......N.
###...N..##...
.....#.......G
"""
npc.leash = 0
npc.periods = [250, 330]

[difficulty.gentle]
player.hearts = 3

[difficulty.deadly]
player.hearts = 1
"#;

/// An ordinary NPC, an owl that sees far, and a guard on patrol.
pub const KINDS: &str = r#"
board.grid = """
S.............
.####.#######.
..............
N............G
"""
npc.leash = 0
npc.sight = 0
npc.periods = [250]
npc.kind.owl = { at = [[12, 0]], sight = 2, periods = [250] }
npc.kind.guard = { at = [[3, 0]], patrol = [[0, 0], [5, 2]], periods = [300] }

[difficulty.both]
[difficulty.other]
npc.kind.ogre = { at = [[7, 3]] }
"#;

pub trait Driven: Screen + Sized {
    fn wait(&mut self, ms: u64) -> &mut Self {
        self.pass(Duration::from_millis(ms));
        self
    }

    fn key(&mut self, key: KeyCode) -> &mut Self {
        assert!(self.press(key).is_continue(), "{key} left the screen");
        self
    }

    fn keys(&mut self, letters: &str) -> &mut Self {
        letters.chars().fold(self, |screen, letter| screen.key(KeyCode::Char(letter)))
    }

    fn picture(&mut self, width: u16, height: u16) -> String {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| self.draw(frame.buffer_mut())).unwrap();
        terminal.backend().to_string()
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        let picture = self.picture(80, 24);
        assert!(picture.contains(text), "no `{text}` in\n{picture}");
        self
    }

    #[track_caller]
    fn lacks(&mut self, text: &str) -> &mut Self {
        let picture = self.picture(80, 24);
        assert!(!picture.contains(text), "`{text}` in\n{picture}");
        self
    }

    /// Drawing out of bounds would panic.
    fn fits_any_terminal(&mut self) -> &mut Self {
        for (width, height) in (1..45).flat_map(|width| (0..16).map(move |height| (width, height))) {
            let picture = self.picture(width, height);
            assert!(width < 20 || height < 10 || picture.contains(" s"), "no clock in\n{picture}");
        }
        self
    }
}

impl<S: Screen> Driven for S {}
