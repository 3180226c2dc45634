//! The observations of several games on their way to NumPy: eight planes of zeros and ones, and four numbers.
//!
//! A cell is first one byte with a bit for each plane. All those bits are spread at the end, in one vector loop.

use fearless_simd::{Level, dispatch};
use numpy::IntoPyArray;
use numpy::ndarray::{Array2, Array4};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

pub const PLANES: usize = 8;
pub type State = [f32; 4];

/// The cells spread at once. A plane's last block runs over into the next, which is written afterwards.
const BLOCK: usize = 64;

/// Some games' observations, one after another.
pub struct Observations {
    rows: usize,
    cols: usize,
    packed: Vec<u8>,
    states: Vec<State>,
}

impl Observations {
    /// Room for at most so many games.
    pub fn new(games: usize, rows: usize, cols: usize) -> Self {
        Self { rows, cols, packed: vec![0; games * rows * cols + BLOCK], states: Vec::with_capacity(games) }
    }

    /// The number of games so far.
    pub fn count(&self) -> usize {
        self.states.len()
    }

    /// Adds a game, and returns its cells to be filled in, followed by at least a block to spare.
    #[inline(always)]
    pub fn push(&mut self, state: State) -> &mut [u8] {
        let (cells, game) = (self.rows * self.cols, self.count());
        self.states.push(state);
        &mut self.packed[game * cells..]
    }

    /// The arrays own their memory, so nothing changes them later.
    pub fn into_arrays(self, py: Python) -> PyResult<Bound<PyDict>> {
        let shape = (self.count(), PLANES, self.rows, self.cols);
        let planes = py.detach(|| dispatch!(Level::new(), _ => self.planes()));
        let cells = Array4::from_shape_vec(shape, planes).expect("each game has its planes");
        let arrays = PyDict::new(py);
        arrays.set_item(intern!(py, "cells"), cells.into_pyarray(py))?;
        arrays.set_item(intern!(py, "state"), Array2::from(self.states).into_pyarray(py))?;
        Ok(arrays)
    }

    #[inline(always)]
    fn planes(&self) -> Vec<u8> {
        match self.rows * self.cols {
            // The usual 11×11, as a constant, has its loops unrolled.
            121 => spread(&self.packed, self.count(), 121),
            cells => spread(&self.packed, self.count(), cells),
        }
    }
}

#[inline(always)]
fn spread(packed: &[u8], games: usize, cells: usize) -> Vec<u8> {
    let mut planes = Vec::with_capacity(games * PLANES * cells + BLOCK);
    for game in 0..games {
        let blocks = packed[game * cells..][..cells.next_multiple_of(BLOCK)].as_chunks::<BLOCK>().0;
        for plane in 0..PLANES {
            let end = planes.len() + cells;
            for block in blocks {
                let mut bits = *block;
                bits.iter_mut().for_each(|bits| *bits = *bits >> plane & 1);
                planes.extend_from_slice(&bits);
            }
            planes.truncate(end);
        }
    }
    planes
}
