//! Measuring with the vector instructions that other machines have.

use crate::error::{Place, Result};
use crate::game::simd::limit_instruction_set;

const VARIABLE: &str = "MAZESIM_SIMD";

/// Plays all games with the instruction set that `MAZESIM_SIMD` names, if it names one. Call it before the first game.
pub fn follow_environment() -> Result<()> {
    let name = std::env::var(VARIABLE).ok().filter(|name| !name.is_empty());
    name.map_or(Ok(()), |name| limit_instruction_set(&name).map_err(|error| error.at(Place::new(VARIABLE))))
}
