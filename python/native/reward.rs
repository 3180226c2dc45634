//! What an agent is paid.

use mazesim::{Error, Outcome};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::error::Result;

/// The price of each thing that can come of an action.
#[derive(Clone, Copy)]
pub struct Reward {
    win: f64,
    loss: f64,
    heart_lost: f64,
    action: f64,
    progress: f64,
}

impl Reward {
    /// The default prices, with those `given` in their place.
    pub fn read(given: &Bound<PyDict>) -> Result<Self> {
        const NAMES: [&str; 5] = ["win", "loss", "heart_lost", "action", "progress"];
        let mut prices = [1.0, -1.0, 0.0, 0.0, 0.0];
        for (name, value) in given {
            let name = name.to_string();
            let index = NAMES.iter().position(|known| *known == name);
            let index = index.ok_or_else(|| Error::unknown("reward", &name, NAMES))?;
            prices[index] =
                value.extract().ok().filter(|price: &f64| price.is_finite()).ok_or_else(|| {
                    Error::input(format!("the reward `{name}` cannot be `{value}`"))
                        .help("it must be a finite number")
                })?;
        }
        let [win, loss, heart_lost, action, progress] = prices;
        Ok(Self { win, loss, heart_lost, action, progress })
    }

    /// Progress takes a search of each board, which is spared unless it is paid for.
    pub fn pays_progress(&self) -> bool {
        self.progress != 0.0
    }

    /// The reward of one action.
    #[inline]
    pub fn of(&self, outcome: Option<Outcome>, hearts_lost: u8, steps_nearer: f64) -> f64 {
        let ending = match outcome {
            Some(Outcome::Win) => self.win,
            Some(Outcome::Loss) => self.loss,
            _ => 0.0,
        };
        ending + self.action + self.heart_lost * f64::from(hearts_lost) + self.progress * steps_nearer
    }
}
