//! Text as people really save it: each record is read rightly, or is `malformed` in its own place.

#![cfg(feature = "cli")]

mod documents;
mod forms;
mod random;
mod refusals;
