//! The observations of several games on their way to NumPy: eight planes of zeros and ones, four numbers, and
//! a plane for each kind of NPC.
//!
//! A cell is first one byte with a bit for each plane. Those bits are spread a few games at a time, while they
//! are still in the fastest cache.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64, u32x16};
use mazesim::game::simd::level;
use numpy::IntoPyArray;
use numpy::ndarray::{Array2, Array4};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

pub const PLANES: usize = 8;
pub type State = [f32; 4];

/// The side of the default view. The loops have a copy for it, which the compiler unrolls.
pub const USUAL_SIDE: usize = 11;
const USUAL_CELLS: usize = USUAL_SIDE * USUAL_SIDE;

/// The cells spread at once. A plane's last block runs over into the next, which is written afterwards.
const BLOCK: usize = 128;
/// The cells that may wait to be spread, unless one game has more.
const MAX_WAITING: usize = 8192;

/// Some games' observations, one after another.
pub struct Observations {
    rows: usize,
    cols: usize,
    /// The latest games' cells, up to `waiting`.
    packed: Vec<u8>,
    waiting: usize,
    /// Bits still to be set in those, each below its cell's index. Reading a cell that was just written stalls a CPU.
    marks: Vec<[u32; 16]>,
    planes: Vec<u8>,
    states: Vec<State>,
    kinds: usize,
    kind_planes: Vec<u8>,
}

impl Observations {
    /// Room for so many games.
    pub fn new(games: usize, rows: usize, cols: usize, kinds: usize) -> Self {
        let cells = rows * cols;
        Self {
            rows,
            cols,
            packed: vec![0; (games * cells).min(MAX_WAITING).max(cells) + BLOCK],
            waiting: 0,
            marks: Vec::with_capacity(games.min(MAX_WAITING / USUAL_CELLS)),
            planes: Vec::with_capacity(games * PLANES * cells + BLOCK),
            states: Vec::with_capacity(games),
            kinds,
            kind_planes: Vec::with_capacity(games * kinds * cells),
        }
    }

    /// The number of games so far.
    pub fn count(&self) -> usize {
        self.states.len()
    }

    /// Adds a game, and returns its cells to be overwritten, followed by at least a block to spare.
    #[inline(always)]
    pub fn push(&mut self, state: State) -> &mut [u8] {
        let cells = self.rows * self.cols;
        if self.waiting + cells + BLOCK > self.packed.len() {
            self.spread_waiting();
        }
        self.states.push(state);
        self.waiting += cells;
        &mut self.packed[self.waiting - cells..]
    }

    /// Sets bits in sixteen of the latest game's cells. The view must be the usual one.
    #[inline(always)]
    pub fn mark<S: Simd>(&mut self, places: u32x16<S>, bits: u32x16<S>) {
        self.marks.push(((places + (self.waiting - USUAL_CELLS) as u32) << 8 | bits).to_array());
    }

    /// Adds the latest game's planes for the kinds, all zeros, and returns them.
    pub fn push_kinds(&mut self) -> &mut [u8] {
        let first = self.kind_planes.len();
        self.kind_planes.resize(first + self.kinds * self.rows * self.cols, 0);
        &mut self.kind_planes[first..]
    }

    /// The arrays own their memory, so nothing changes them later.
    pub fn into_arrays(mut self, py: Python) -> PyResult<Bound<PyDict>> {
        py.detach(|| self.spread_waiting());
        let shape = (self.count(), PLANES, self.rows, self.cols);
        let cells = Array4::from_shape_vec(shape, self.planes).expect("each game has its planes");
        let arrays = PyDict::new(py);
        arrays.set_item(intern!(py, "cells"), cells.into_pyarray(py))?;
        arrays.set_item(intern!(py, "state"), Array2::from(self.states).into_pyarray(py))?;
        if self.kinds > 0 {
            let planes =
                Array4::from_shape_vec((shape.0, self.kinds, self.rows, self.cols), self.kind_planes);
            arrays.set_item(intern!(py, "kinds"), planes.expect("each game has them").into_pyarray(py))?;
        }
        Ok(arrays)
    }

    #[inline(never)]
    fn spread_waiting(&mut self) {
        let packed = &mut self.packed[..];
        self.marks.as_flattened().iter().for_each(|&mark| packed[(mark >> 8) as usize] |= mark as u8);
        self.marks.clear();
        let (packed, planes, cells) = (&self.packed[..], &mut self.planes, self.rows * self.cols);
        let games = std::mem::take(&mut self.waiting) / cells;
        dispatch!(level(), simd => match cells {
            USUAL_CELLS => spread(simd, packed, games, USUAL_CELLS, planes),
            _ => spread(simd, packed, games, cells, planes),
        });
    }
}

#[inline(always)]
fn spread<S: Simd>(simd: S, packed: &[u8], games: usize, cells: usize, planes: &mut Vec<u8>) {
    for game in 0..games {
        let blocks = packed[game * cells..][..cells.next_multiple_of(BLOCK)].as_chunks::<BLOCK>().0;
        // The usual view is all in the first block, which so stays in registers.
        let first = load(simd, &blocks[0]);
        for plane in 0..PLANES as u32 {
            let end = planes.len() + cells;
            append(first, plane, planes);
            for block in &blocks[1..] {
                append(load(simd, block), plane, planes);
            }
            planes.truncate(end);
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, block: &[u8; BLOCK]) -> [u8x64<S>; 2] {
    let (low, high) = block.split_at(BLOCK / 2);
    [u8x64::from_slice(simd, low), u8x64::from_slice(simd, high)]
}

#[inline(always)]
fn append<S: Simd>([low, high]: [u8x64<S>; 2], plane: u32, planes: &mut Vec<u8>) {
    let (bit, one) = (1_u8 << plane, u8x64::splat(low.simd, 1));
    let halves = [(low & bit).min(one).to_array(), (high & bit).min(one).to_array()];
    planes.extend_from_slice(halves.as_flattened());
}
