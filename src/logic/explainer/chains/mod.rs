//! Explainer's chains: plain, Nishio, multiple, dynamic and nested.
//!
//! A chain is made of *literals*, each the claim that a candidate is true or that it is false. A
//! true candidate makes its rivals false, and the last option of a *constraint* (a cell, or a digit
//! in a house) is true. A chain's *complexity* is the number of literals that its conclusion rests
//! on, and the rating grows with it. Explainer does not look for the least complexity: it takes the
//! first derivation of each literal, breadth first, so the order of derivation is part of the scale.

mod collect;
mod forcing;
mod literal;
mod nested;
mod plain;
mod rank;
mod search;
mod trace;

pub(super) use search::{Chains, plain};
