//! Lines of CSV, and the file that has a row for each game.

use crate::game::engine::GameResult;
use crate::game::rng::Seed;

/// The fixed columns of a per-game file.
pub const GAME_COLUMNS: &str = "scenario,difficulty,bot,seed,outcome,time_ms,steps,hearts,chases,bumps,dead_ends,shortest_steps,end_col,end_row";

/// What names a group of games in its rows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Labels {
    /// The scenario's name.
    pub scenario: String,
    /// The difficulty's name.
    pub difficulty: String,
    /// The bot's name.
    pub bot: String,
    /// Further columns, as name and value, which follow the fixed ones. All groups of a file have the same.
    pub more: Vec<(String, String)>,
}

impl Labels {
    pub(crate) fn new(scenario: &str, difficulty: &str, bot: &str) -> Self {
        Self { scenario: scenario.into(), difficulty: difficulty.into(), bot: bot.into(), more: Vec::new() }
    }

    /// The header of a file with these fixed columns and this group's further ones.
    pub(crate) fn header(&self, fixed_columns: &str) -> String {
        line(fixed_columns.split(',').chain(self.more.iter().map(|(name, _)| &**name)))
    }
}

/// Writes one group's per-game rows. Its text is quoted once, and only numbers are formatted for each game.
pub struct GameRows {
    before: String,
    after: String,
}

impl GameRows {
    /// The writer for a group.
    pub fn new(labels: &Labels) -> Self {
        let mut before = line([&labels.scenario, &labels.difficulty, &labels.bot]);
        before.pop();
        let more: Vec<&str> = [""].into_iter().chain(labels.more.iter().map(|(_, value)| &**value)).collect();
        let after = if labels.more.is_empty() { "\n".to_owned() } else { line(&more) };
        Self { before, after }
    }

    /// Appends a game's row. `shortest_steps` is `None` where no goal can be reached.
    #[inline]
    pub fn append(&self, out: &mut Vec<u8>, seed: Seed, game: &GameResult, shortest_steps: Option<usize>) {
        let number = |out: &mut Vec<u8>, number: u64| {
            out.push(b',');
            out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        };
        out.extend_from_slice(self.before.as_bytes());
        number(out, seed);
        out.push(b',');
        out.extend_from_slice(game.outcome.name().as_bytes());
        for figure in [game.time_ms, game.steps, game.hearts.into(), game.chases, game.bumps, game.dead_ends]
        {
            number(out, figure);
        }
        match shortest_steps {
            Some(steps) => number(out, steps as u64),
            None => out.push(b','),
        }
        number(out, game.end.col.into());
        number(out, game.end.row.into());
        out.extend_from_slice(self.after.as_bytes());
    }

    /// The row of a seed that has no game. Its outcome and figures are empty.
    pub(crate) fn without_game(&self, seed: Seed) -> String {
        let empty_cells = GAME_COLUMNS.split(',').skip_while(|&column| column != "outcome").count();
        format!("{},{seed}{}{}", self.before, ",".repeat(empty_cells), self.after)
    }
}

/// One line of CSV, whose text no spreadsheet takes for a formula.
///
/// ```
/// assert_eq!(mazesim::formats::output::csv::line(["a,b", "=1+1", "-0.5"]), "\"a,b\",'=1+1,-0.5\n");
/// ```
pub fn line(fields: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    Vec::from_iter(fields.into_iter().map(|text| field(text.as_ref()))).join(",") + "\n"
}

/// Besides commas, a spreadsheet may start a cell after any of these. If it does not split at commas, it also
/// takes no notice of our quotes.
const OTHER_SEPARATORS: [char; 5] = [';', '\t', '|', '\n', '\r'];

/// Puts `'` before each formula that a cell could start with, and quotes what could be split.
fn field(text: &str) -> String {
    let parts = text.split_inclusive(OTHER_SEPARATORS);
    let inert: String = parts.flat_map(|part| [if is_formula(part) { "'" } else { "" }, part]).collect();
    // Spaces part cells only on request, and commands are full of ` -`, so quotes must do for those.
    let could_split = text.contains([',', '"'])
        || text.contains(OTHER_SEPARATORS)
        || text.split(' ').skip(1).any(is_formula);
    if could_split { format!("\"{}\"", inert.replace('"', "\"\"")) } else { inert }
}

fn is_formula(cell: &str) -> bool {
    let starts_so = cell.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
    starts_so && !cell.parse::<f64>().is_ok_and(f64::is_finite)
}

/// The text that [`line`] was given, from a cell as a CSV reader returns it.
pub(crate) fn original_text(cell: &str) -> String {
    let parts = cell.split_inclusive(OTHER_SEPARATORS);
    parts.map(|part| part.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(part)).collect()
}

#[test]
fn no_separator_lets_a_cell_start_with_a_formula() {
    for text in ["a;=2+3", "a;=2+3;b", "a\t+1+1", "a|@A1", "a\n-1-1", "a; =1", "a;\"=1\"", "\t=1", "=1;=2"] {
        let written = line(["first", text]);
        for cell in written.split([',', ';', '\t', '|', '\n']) {
            assert!(!cell.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']), "{written}");
        }
        let mut reader = csv::Reader::from_reader(written.as_bytes());
        assert_eq!(original_text(&reader.headers().unwrap()[1]), text);
    }
    assert_eq!(line(["a;b", "a =1", "a b", "it's"]), "\"a;b\",\"a =1\",a b,it's\n");
}
