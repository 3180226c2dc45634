//! Golden files and rule tests.
