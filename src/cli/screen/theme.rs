//! The colours. Each thing also has a sign of its own, so nothing is lost without them.

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Style};

/// The screen brings its own background, so that it reads the same in light and dark terminals.
const BACKGROUND: Color = Color::Indexed(234);
const TEXT: Color = Color::Indexed(253);

pub const STRONG: Style = ink(231).bold();
pub const QUIET: Style = ink(246);
pub const FAINT: Style = ink(239);
pub const OBSTACLE: Style = ink(60);
pub const WALL: Style = ink(104);
pub const PLAYER: Style = ink(81).bold();
pub const TRAIL: Style = ink(31);
pub const GOAL: Style = ink(84).bold();
pub const NPC: Style = ink(215).bold();
/// Purple, teal, pink, lime, sand and grey, in the order of the pages.
pub const KINDS: [Style; 6] =
    [ink(141).bold(), ink(43).bold(), ink(212).bold(), ink(148).bold(), ink(180).bold(), ink(252).bold()];
pub const DANGER: Style = ink(203).bold();
pub const CULPRIT: Style = DANGER.reversed();
pub const ROUTE: Style = ink(131);
pub const SPEECH: Style = ink(222).bold();
pub const SIGHT: Color = Color::Indexed(236);
pub const PANEL: Color = Color::Indexed(235);

const fn ink(colour: u8) -> Style {
    Style::new().fg(Color::Indexed(colour))
}

/// Fills in the colours that drawing left open, or takes all colours out.
pub fn finish(buffer: &mut Buffer, in_colour: bool) {
    for cell in &mut buffer.content {
        let or = |colour, default| if colour == Color::Reset { default } else { colour };
        (cell.fg, cell.bg) = match in_colour {
            true => (or(cell.fg, TEXT), or(cell.bg, BACKGROUND)),
            false => (Color::Reset, Color::Reset),
        };
    }
}
