//! The N-queens problem as exact cover: `cargo run --release --example queens -- 8`.
//!
//! Every row and every column needs exactly one queen, so they are primary items. A diagonal may
//! have one or none, so the diagonals are secondary. Each square is an option.

use std::error::Error;
use std::num::NonZeroU8;

use ninefold::exact_cover::{OptionError, Problem};

fn queens(n: usize) -> Result<Problem, OptionError> {
    let diagonals = 2 * n - 1;
    let mut problem = Problem::new(2 * n, 2 * diagonals);
    for row in 0..n {
        for column in 0..n {
            let rising = 2 * n + row + column;
            let falling = 2 * n + diagonals + (n - 1 + row - column);
            problem.add_option(&[row, n + column, rising, falling])?;
        }
    }
    Ok(problem)
}

fn main() -> Result<(), Box<dyn Error>> {
    let n = std::env::args().nth(1).unwrap_or("8".into());
    let n: NonZeroU8 = n.parse().map_err(|_| "expected a number of queens from 1 to 255")?;
    let n = usize::from(n.get());
    let mut problem = queens(n)?;

    // Options are numbered as they were added, and a solution lists them in order: row by row.
    problem.search().limit(1).restarts(true).for_each(|squares| {
        for column in squares.iter().map(|square| square % n) {
            println!("{}Q{}", ". ".repeat(column), " .".repeat(n - 1 - column));
        }
    });
    println!("{} solutions", problem.search().count().solutions);
    Ok(())
}
