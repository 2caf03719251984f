//! The kernel's memory.

use super::{Node, Vector, number::Number};
use crate::engine::boxes::Square;

/// The planes of 256 searches. Those that a sweep uses just fit a first-level cache of 32 KB.
#[repr(C, align(64))]
pub(in super::super) struct Kernel<V> {
    /// In a round, the 729 options of the exact-cover problem, by digit and cell. Between rounds,
    /// the nodes: see [`super::transpose`].
    pub(super) options: [[V; Node::BYTES]; 9],
    /// The cells whose digit is known.
    pub(super) settled: [V; 81],
    /// The cells that no digit has taken in this sweep. Every cell, before a sweep.
    pub(super) free: [V; 81],
    /// The triads across that one digit may still use, by band, stack and row.
    pub(super) bands: [Square<V>; 3],
    /// The triads down, by band, stack and column.
    pub(super) stacks: [Square<V>; 3],
    /// The open cells by band and stack, while guesses are chosen.
    pub(super) open: Square<OpenCells<V>>,
    /// Whether the last sweep went from 9 down to 1.
    pub(super) backwards: bool,
    /// The rounds that lanes have waited, all told, since the triads were last scored.
    pub(super) waited: usize,
}

/// How many cells are open in each row of a box, in each column, and in all.
#[derive(Clone, Copy)]
pub(super) struct OpenCells<V> {
    pub across: [Number<V, 2>; 3],
    pub down: [Number<V, 2>; 3],
    pub total: Number<V, 4>,
}

impl<V: Vector> Kernel<V> {
    /// A kernel whose nodes are all empty.
    pub fn new() -> Self {
        let none = V::none();
        Kernel {
            options: [[none; Node::BYTES]; 9],
            settled: [none; 81],
            free: [V::all(); 81],
            bands: [[[none; 3]; 3]; 3],
            stacks: [[[none; 3]; 3]; 3],
            open: [[OpenCells {
                across: [Number::zero(); 3],
                down: [Number::zero(); 3],
                total: Number::zero(),
            }; 3]; 3],
            backwards: false,
            waited: 0,
        }
    }
}
