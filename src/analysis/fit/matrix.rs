//! The little linear algebra that a fit needs.

use std::ops::{Index, IndexMut};

/// A small dense matrix, indexed by row and column.
#[derive(Clone, Debug)]
pub(super) struct Matrix {
    pub rows: usize,
    pub cols: usize,
    cells: Vec<f64>,
}

impl Matrix {
    pub fn from_fn(rows: usize, cols: usize, cell: impl Fn(usize, usize) -> f64) -> Self {
        Self { rows, cols, cells: (0..rows * cols).map(|index| cell(index / cols, index % cols)).collect() }
    }

    pub fn zero(rows: usize, cols: usize) -> Self {
        Self { rows, cols, cells: vec![0.0; rows * cols] }
    }

    pub fn diagonal(entries: &[f64]) -> Self {
        Self::from_fn(entries.len(), entries.len(), |row, col| if row == col { entries[row] } else { 0.0 })
    }

    pub fn column(entries: &[f64]) -> Self {
        Self { rows: entries.len(), cols: 1, cells: entries.to_vec() }
    }

    pub fn transposed(&self) -> Self {
        Self::from_fn(self.cols, self.rows, |row, col| self[(col, row)])
    }

    pub fn times(&self, other: &Self) -> Self {
        Self::from_fn(self.rows, other.cols, |row, col| {
            (0..self.cols).map(|k| self[(row, k)] * other[(k, col)]).sum()
        })
    }

    #[must_use]
    pub fn plus(mut self, other: &Self, weight: f64) -> Self {
        self.cells.iter_mut().zip(&other.cells).for_each(|(cell, other)| *cell += weight * other);
        self
    }

    /// Adds the product of a column and the same as a row.
    pub fn add_square(&mut self, entries: &[f64]) {
        for (row, &factor) in
            self.cells.chunks_mut(self.cols).zip(entries).filter(|(_, factor)| **factor != 0.0)
        {
            row.iter_mut().zip(entries).for_each(|(cell, entry)| *cell += factor * entry);
        }
    }

    /// Cholesky's lower triangle of a covariance. A direction without variance gets a tiny one.
    pub fn root(&self) -> Self {
        let mut root = Self::zero(self.rows, self.rows);
        for row in 0..self.rows {
            for col in 0..=row {
                let rest = self[(row, col)] - (0..col).map(|k| root[(row, k)] * root[(col, k)]).sum::<f64>();
                root[(row, col)] = if row == col { rest.max(1e-10).sqrt() } else { rest / root[(col, col)] };
            }
        }
        root
    }

    /// The inverse of a covariance, times `other`.
    pub fn solve(&self, other: &Self) -> Self {
        let (root, mut found, size) = (self.root(), other.clone(), self.rows);
        for col in 0..other.cols {
            for row in 0..size {
                let known: f64 = (0..row).map(|k| root[(row, k)] * found[(k, col)]).sum();
                found[(row, col)] = (found[(row, col)] - known) / root[(row, row)];
            }
            for row in (0..size).rev() {
                let known: f64 = (row + 1..size).map(|k| root[(k, row)] * found[(k, col)]).sum();
                found[(row, col)] = (found[(row, col)] - known) / root[(row, row)];
            }
        }
        found
    }
}

impl Index<(usize, usize)> for Matrix {
    type Output = f64;

    fn index(&self, (row, col): (usize, usize)) -> &f64 {
        &self.cells[row * self.cols + col]
    }
}

impl IndexMut<(usize, usize)> for Matrix {
    fn index_mut(&mut self, (row, col): (usize, usize)) -> &mut f64 {
        &mut self.cells[row * self.cols + col]
    }
}

#[test]
fn solving_undoes_multiplying() {
    let mut covariance = Matrix::diagonal(&[1.0, 2.0, 0.5]);
    covariance.add_square(&[3.0, -1.0, 2.0]);
    let found = covariance.solve(&covariance.times(&Matrix::column(&[1.0, -2.0, 4.0])));
    assert!(found.cells.iter().zip([1.0, -2.0, 4.0]).all(|(found, wanted)| (found - wanted).abs() < 1e-9));
}
