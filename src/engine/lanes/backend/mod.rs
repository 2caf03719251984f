//! The engine compiled for each instruction set, and the choice among them at run time.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod compiled;
mod detect;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod portable;

use super::vector::{Vector, bytes_of_field, set_operators};
pub(crate) use {compiled::Backend, compiled::start, detect::UnknownBackend};
#[cfg(test)]
pub(super) use {detect::backends, portable::Portable};
