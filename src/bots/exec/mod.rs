//! Outside programs as bots.
