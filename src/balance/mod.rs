//! Sweeps, comparisons and tuning.
