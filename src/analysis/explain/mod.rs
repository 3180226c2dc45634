//! Why a level is hard and what mends it, and whether a game's hits could have been avoided.
//!
//! `level` puts together a `survey` of one layout's games, its `routes`, the `safest` route, the `fairness` of its
//! hits, and the search in `mend`. `trace` and `fairness` judge each hit with `hindsight`.

mod fairness;
mod hindsight;
mod level;
mod mend;
mod routes;
mod safest;
mod subject;
mod survey;
mod trace;

pub use fairness::Fairness;
pub use hindsight::{HitReview, HitVerdict, LastChance, REACTION_MS, SearchBound};
pub(crate) use hindsight::{LOOK_BACK_MS, SAFE_FOR_MS};
pub(crate) use level::Example;
pub use level::{ExplainOptions, Explanation, NpcEffect};
pub use mend::{Edit, Mending, Remedy, TOLERANCE, Trait};
pub use routes::Route;
pub use safest::BlindWalk;
pub use trace::{ReviewedGame, TraceReview};
