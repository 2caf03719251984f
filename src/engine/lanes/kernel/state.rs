//! The kernel's memory.

use super::{Node, Vector, boxes::Square};

/// The planes of 256 searches. They just fit a first-level cache of 32 KB.
pub(in super::super) struct Kernel<V> {
    /// In a round, the 729 options of the exact-cover problem, by digit and cell. Between rounds,
    /// the nodes: see [`super::transpose`].
    pub(super) options: [[V; Node::BYTES]; 9],
    /// The cells whose digit is known.
    pub(super) settled: [V; 81],
    /// The cells that no digit has taken in this sweep. Every cell, between sweeps.
    pub(super) free: [V; 81],
    /// The triads across that one digit may still use, by band, stack and row.
    pub(super) bands: [Square<V>; 3],
    /// The triads down, by band, stack and column.
    pub(super) stacks: [Square<V>; 3],
    /// Whether the last sweep went from 9 down to 1.
    pub(super) backwards: bool,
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
            backwards: false,
        }
    }
}
