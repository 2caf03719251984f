//! The graph of inferences that chains run through.
//!
//! A node says that a digit is in one of some cells. Two nodes are *strongly* linked if they cannot
//! both be false, and *weakly* if they cannot both be true. A hop is a weak link and then a strong
//! one: if a node is true, the node that it goes via is false, so the node that it reaches is true.

mod bivalue;
mod describe;
mod links;
mod nodes;
mod tree;

pub(super) use bivalue::xy_chain_ends;
pub(crate) use describe::describe;
pub(crate) use links::StrongLinks;
pub(crate) use nodes::{ChainNode, Graph, Id};
pub(crate) use tree::Tree;
