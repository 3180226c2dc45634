//! Ranking bots.
