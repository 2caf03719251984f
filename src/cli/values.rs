//! The library's enums as values of options, each with its line of help.
//!
//! The impls are written out and hidden, since a derive would make clap a part of the public API.

use clap::builder::PossibleValue;

use crate::engine::Engine;
use crate::job::generate::Symmetry;
use crate::job::rate::Level;

macro_rules! values {
    ($type:ident { $($variant:ident: $name:literal, $help:literal;)* }) => {
        #[doc(hidden)]
        impl clap::ValueEnum for $type {
            fn value_variants<'a>() -> &'a [Self] {
                &[$(Self::$variant),*]
            }

            fn to_possible_value(&self) -> Option<PossibleValue> {
                Some(match self {
                    $(Self::$variant => PossibleValue::new($name).help($help),)*
                })
            }
        }
    };
}

values!(Engine {
    Auto: "auto", "The fastest for the shape: lanes for 9x9, dancing links for the rest";
    Dlx: "dlx", "Exact cover by dancing links, for any shape";
    Lanes: "lanes", "The same exact cover, bit-sliced over many puzzles at once, for 9x9 only";
    Backtrack: "backtrack", "The plain row-major backtracker, as a reference";
});

values!(Level {
    Easy: "easy", "Singles are enough";
    Medium: "medium", "Needs locked candidates, pairs or triples";
    Hard: "hard", "Needs fish, small wings, quads or uniqueness";
    Expert: "expert", "Needs chains, WXYZ-Wings or colouring";
    Extreme: "extreme", "Needs forcing chains, a contradiction or a guess";
});

values!(Symmetry {
    None: "none", "Clues may stand anywhere";
    Rotate180: "rotate180", "The same after a half turn, as in most newspapers";
    Rotate90: "rotate90", "The same after a quarter turn";
    Mirror: "mirror", "The left mirrors the right";
    Flip: "flip", "The top mirrors the bottom";
    Diagonal: "diagonal", "Mirrored in the diagonal from the top left corner";
});
