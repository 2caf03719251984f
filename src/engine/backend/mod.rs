//! The vector searches compiled for each instruction set, and the choice among them at run time.

mod compiled;
mod detect;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod portable;
mod prefetch;
#[cfg(target_arch = "x86_64")]
mod x86;

use super::vector::{Vector, plain_data, set_operators};
use super::words::Words;
pub(crate) use {compiled::Backend, detect::UnknownBackend, prefetch::prefetch};
#[cfg(test)]
pub(super) use {detect::backends, portable::Portable};
