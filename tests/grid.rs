//! Grids and shapes as text.

use ninefold::{Grid, GridError, Shape, ShapeError};

#[test]
fn errors_say_where() {
    assert_eq!("123".parse::<Grid>(), Err(GridError::Length(3)));
    assert_eq!("..5.............".parse::<Grid>(), Err(GridError::Cell(2)));
    assert_eq!(".é..............".parse::<Grid>(), Err(GridError::Cell(1)));
}

#[test]
fn a_zero_that_may_be_a_digit_is_not_taken_for_a_blank() {
    assert_eq!(format!("F.0{}", ".".repeat(253)).parse::<Grid>(), Err(GridError::Cell(2)));
    assert!(format!("9.0{}", ".".repeat(78)).parse::<Grid>().is_ok());
}

#[test]
fn letters_follow_the_digits() {
    let grid: Grid = format!("9aP{}", "0".repeat(622)).parse().unwrap();
    assert_eq!(grid.cells()[..4], [9, 10, 25, 0]);
    assert!(grid.to_string().starts_with("9AP."));
}

#[test]
fn text_that_is_no_shape_is_refused() {
    assert_eq!("3x3".parse(), Ok(Shape::CLASSIC));
    assert_eq!("9".parse::<Shape>(), Err(ShapeError::Syntax));
    assert_eq!("0x3".parse::<Shape>(), Err(ShapeError::OutOfRange));
    assert!("6x6".parse::<Shape>().unwrap_err().to_string().ends_with("grid has 2x3 boxes"));
    assert_eq!("2x13".parse::<Shape>(), Err(ShapeError::OutOfRange));
}
