//! Runs split over machines.
