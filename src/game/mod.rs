//! The game itself: boards, rules, the engine, bots and replays. It uses no files, threads or clocks.

pub mod board;
pub mod bots;
pub mod engine;
pub mod replay;
pub mod rng;
pub mod rules;
pub mod simd;
