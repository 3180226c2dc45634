//! Boards as images.
