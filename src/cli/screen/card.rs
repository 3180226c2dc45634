//! Boxes that stand over the screen, and lines that name the keys.

use mazesim::game::replay::verdict;
use mazesim::text::{grouped, printable, seconds};
use mazesim::{GameResult, Outcome};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph, Widget};

use super::theme;

/// Keys with what they do, the most needed first, and last the one that leaves.
pub type Keys = [(&'static str, &'static str)];

/// As many of the keys as fit in `width`, and always the last.
pub fn key_line(keys: &Keys, width: u16) -> Line<'static> {
    let line = |count: usize| {
        let shown = keys[..count].iter().chain(keys.last());
        let spans = shown.flat_map(|&(key, effect)| {
            [
                Span::raw("  "),
                Span::styled(key, theme::STRONG),
                Span::styled(format!(" {effect}"), theme::QUIET),
            ]
        });
        Line::from_iter(spans.skip(1))
    };
    (1..keys.len()).rev().map(line).find(|line| line.width() <= width.into()).unwrap_or_else(|| line(0))
}

/// A few lines in a box.
pub struct Card {
    pub title: String,
    pub style: Style,
    pub lines: Vec<Line<'static>>,
}

impl Card {
    const WIDEST_TEXT: usize = 70;

    /// The result screen.
    pub fn of_result(result: GameResult, difficulty: Option<&str>) -> Self {
        let colours =
            [(Outcome::Win, theme::GOAL), (Outcome::Loss, theme::DANGER), (Outcome::Error, theme::DANGER)];
        let colour = colours.into_iter().find(|&(outcome, _)| outcome == result.outcome);
        let (title, style) = (verdict(result.outcome), colour.map_or(theme::SPEECH, |(_, style)| style));
        let rows = difficulty.map(|name| ("difficulty", printable(name).into_owned())).into_iter().chain([
            ("time", seconds(result.time_ms)),
            ("steps", grouped(result.steps)),
            ("chases", grouped(result.chases)),
        ]);
        let row = |(name, value)| {
            Line::from_iter([
                Span::styled(format!("{name:<12}"), theme::QUIET),
                Span::styled(value, theme::STRONG),
            ])
        };
        Self { title: title.to_owned(), style, lines: rows.map(row).collect() }
    }

    fn heading(&self) -> Line<'static> {
        Line::styled(format!(" {} ", self.title), self.style).centered()
    }

    pub fn size(&self) -> Size {
        let widest =
            self.lines.iter().map(Line::width).chain([self.heading().width() - 2]).max().unwrap_or(0);
        Size::new(widest.min(Self::WIDEST_TEXT) as u16 + 6, self.lines.len() as u16 + 2)
    }

    pub fn draw(self, place: Rect, buffer: &mut Buffer) {
        let block = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(self.style.not_bold())
            .title(self.heading())
            .padding(Padding::horizontal(if place.width < self.size().width { 0 } else { 2 }))
            .style(Style::new().bg(theme::PANEL));
        Clear.render(place, buffer);
        Paragraph::new(self.lines).block(block).render(place, buffer);
    }
}
