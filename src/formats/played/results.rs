//! Bare results: `difficulty,games,wins`, or `player,difficulty,outcome`.

use super::Columns;
use crate::error::Result;
use crate::formats::sheet::without_decimal_zeros;
use crate::game::engine::Outcome;
use crate::text::whole_number;

const MOST_GAMES_A_ROW: u64 = 1_000_000_000;

/// One row of results.
pub struct Score<'a> {
    /// Who played, if the file says.
    pub player: Option<&'a str>,
    /// The difficulty's name.
    pub difficulty: &'a str,
    /// All the games.
    pub games: u64,
    /// Those that were won.
    pub wins: u64,
    /// Those that the person left.
    pub abandoned: u64,
}

impl Columns<'_> {
    /// Hands each row of results to `take`, whose errors get the row's place.
    pub fn scores(mut self, mut take: impl FnMut(Score) -> Result<()>) -> Result<()> {
        let (difficulty, player) = (self.need("difficulty")?, self.find("player"));
        let outcome = self.find("outcome");
        let counts = if outcome.is_some() { (0, 0) } else { (self.need("games")?, self.need("wins")?) };
        while self.advance()? {
            let (games, wins, abandoned) = match outcome.map(|column| self.outcome(column)).transpose()? {
                Some(outcome) => {
                    (1, (outcome == Outcome::Win).into(), (outcome == Outcome::Abandoned).into())
                }
                None => (self.count(counts.0)?, self.count(counts.1)?, 0),
            };
            if wins > games {
                return Err(self.refuse(
                    format!("there are {wins} wins in {games} games"),
                    "count every game, won or not",
                ));
            }
            let player = player.map(|column| self.text(column)).transpose()?;
            let score = Score { player, difficulty: self.text(difficulty)?, games, wins, abandoned };
            take(score).map_err(|error| error.at(self.sheet.place()))?;
        }
        Ok(())
    }

    fn count(&self, column: usize) -> Result<u64> {
        let text = self.text(column)?;
        let count = whole_number(without_decimal_zeros(text)).filter(|&count| count <= MOST_GAMES_A_ROW);
        count.ok_or_else(|| {
            self.refuse_cell(column, "write a whole number of games, up to a thousand million")
        })
    }

    fn outcome(&self, column: usize) -> Result<Outcome> {
        match &*self.text(column)?.to_lowercase() {
            "win" | "won" => Ok(Outcome::Win),
            "loss" | "lost" | "lose" => Ok(Outcome::Loss),
            "timeout" | "time out" => Ok(Outcome::Timeout),
            "abandoned" | "quit" => Ok(Outcome::Abandoned),
            _ => Err(self.refuse_cell(column, "write win, loss, timeout or abandoned")),
        }
    }
}
