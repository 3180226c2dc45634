//! A board with its NPCs: its files, its picture in the terminal, and its facts.

use std::collections::BTreeSet;
use std::io::{self, Write};

use mazesim::formats::level::{Facts, Marks, Reading, route_signs, write_text};
use mazesim::formats::output::image::{Image, Mark};
use mazesim::formats::output::{BoardJson, Picture, Style, Window};
use mazesim::present::cast::{Looks, PATROL_SIGN, Troop, WAYPOINT_SIGN, draw_patrols};
use mazesim::text::{counted, grouped};
use mazesim::{Board, Cell, Direction, LayoutNpc, NpcKind, Rules};

use super::Format;

/// How many patrols of a kind, and how many waypoints of each, are listed.
const LISTED: usize = 8;

/// What is drawn and written.
pub(super) struct Subject<'a> {
    pub board: &'a Board,
    /// The NPCs that level files keep.
    pub marks: &'a Marks,
    /// Empty unless a scenario is asked for.
    pub scenario: &'a str,
    /// The NPCs of the seed's game, which pictures show.
    pub npcs: &'a [LayoutNpc],
    pub looks: Looks,
    pub route: &'a [Direction],
}

impl Subject<'_> {
    pub fn write(&self, format: Format, mut out: &mut dyn Write) -> io::Result<()> {
        let Self { board, marks, scenario, route, .. } = *self;
        match format {
            Format::Toml => out.write_all(scenario.as_bytes()),
            Format::Json => {
                // A buffer of known type spares each number a dynamic call.
                let mut out = io::BufWriter::new(&mut out);
                serde_json::to_writer(&mut out, &BoardJson(board).with_npcs(marks, route))?;
                writeln!(out).and_then(|()| out.flush())
            }
            Format::Text => write_text(board, &marks.cells(), route, out),
            Format::Svg => self.image().write_svg(out),
            Format::Png => self.image().write_png(out),
        }
    }

    fn image(&self) -> Image<'_> {
        let (mut image, mut drawn) = (Image::new(self.board).with_route(self.route), BTreeSet::new());
        for LayoutNpc { at, rules, .. } in self.npcs {
            let mark = self.looks.of(rules.kind).map_or(Mark::Npc, |look| Mark::Kind(look.place as u8));
            image = image.marked(mark, [*at]);
            if let Some(patrol) = rules.patrol.as_ref().filter(|it| drawn.insert((mark, it.waypoints()))) {
                image = image.with_patrol(mark, patrol);
            }
        }
        image
    }

    /// As much of the board around its start as the terminal has room for.
    pub fn picture(&self, rules: &Rules) -> String {
        let (board, style) = (self.board, Style::of(self.board));
        let characters = console::Term::stdout().size_checked().map_or(201, |(_, characters)| characters);
        let (cols, rows) = style.cells_in(characters, 102);
        let window = Window::around(board, board.start(), cols, rows);
        let mut picture = Picture::new(board, style, window.clone());
        route_signs(board, self.route).for_each(|(cell, arrow)| picture.mark(cell, arrow));
        for npc in self.npcs.iter().filter(|npc| npc.at != board.start() && !board.is_goal(npc.at)) {
            picture.mark(npc.at, self.looks.letter(npc.rules.kind));
        }
        let mut lines = picture.lines().to_vec();
        if !self.npcs.is_empty() {
            draw_patrols(&mut lines, &picture, rules, board);
        }
        let mut text: String = lines.join(&'\n').into_iter().map(coloured).collect();
        if !window.is_whole(board) {
            let [first, last] = window.corners();
            text += &format!("\nThis is {first} to {last}; --out FILE.png draws it all.");
        }
        text
    }

    pub fn describe(&self, facts: Facts, rules: &Rules, reading: Option<Reading>) -> String {
        let board = self.board;
        let goals = match board.goals() {
            few if few.len() <= 4 => few.iter().map(Cell::to_string).collect::<Vec<_>>().join(" "),
            many => format!("{} and {} more", many[0], grouped(many.len() as u64 - 1)),
        };
        let lines = [
            ("size", format!("{}×{}", board.width(), board.height())),
            ("open cells", grouped(facts.open_cells)),
            ("dead ends", grouped(facts.dead_ends)),
            (
                "shortest route",
                facts.shortest_steps.map_or("none".to_owned(), |steps| counted(steps, "step")),
            ),
            ("perfect maze", if facts.is_perfect { "yes" } else { "no" }.to_owned()),
            ("start", board.start().to_string()),
            (if board.goals().len() == 1 { "goal" } else { "goals" }, goals),
        ];
        let marked =
            rules.level().map_or(0, |level| level.spawns().len() as u64) + rules.posts().len() as u64;
        let spawns = (marked > 0).then(|| ("marked spawns", grouped(marked)));
        let npcs = (!self.npcs.is_empty()).then(|| ("NPCs", grouped(self.npcs.len() as u64)));
        let lines = lines.into_iter().chain(spawns).chain(npcs).map(|(name, value)| (name.to_owned(), value));
        let troops = Troop::all(rules).into_iter().filter(|_| rules.has_kinds() && !self.npcs.is_empty());
        let lines = lines.chain(troops.flat_map(|troop| self.describe_troop(&troop)));
        let lines = lines.chain(reading.iter().flat_map(Reading::understood));
        let lines = lines.map(|(name, value)| format!("{name:<16}{value}"));
        lines.collect::<Vec<_>>().join("\n")
    }

    /// A line for a kind's NPCs, and one for each of their patrols.
    fn describe_troop(&self, troop: &Troop) -> Vec<(String, String)> {
        let name = troop.kind.map_or("ordinary", NpcKind::name);
        let label = format!("  {} {name} ", self.looks.letter(troop.kind));
        let patrols = Vec::from_iter(troop.patrols().map(|patrol| {
            let (shown, rest) = patrol.waypoints().split_at(patrol.waypoints().len().min(LISTED));
            let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
            Vec::from_iter(shown.iter().map(Cell::to_string)).join(" ") + &more
        }));
        let rest = patrols
            .len()
            .checked_sub(LISTED + 1)
            .map(|rest| format!("and {} more", grouped(rest as u64 + 1)));
        let patrols = patrols.into_iter().take(LISTED).chain(rest);
        let patrols = patrols.map(|line| (format!("    {WAYPOINT_SIGN}{PATROL_SIGN} patrol"), line));
        [(label, troop.about())].into_iter().chain(patrols).collect()
    }
}

/// A character of the picture, in its colour where the terminal takes colours.
fn coloured(sign: char) -> String {
    let styled = console::style(sign);
    match sign {
        'S' => styled.cyan().bold(),
        'G' => styled.green().bold(),
        'N' => styled.red().bold(),
        '^' | '>' | 'v' | '<' => styled.yellow(),
        'A'..='Z' | 'a'..='z' | PATROL_SIGN | WAYPOINT_SIGN => styled.magenta().bold(),
        _ => styled,
    }
    .to_string()
}
