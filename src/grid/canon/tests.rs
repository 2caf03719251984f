use super::minlex;
use crate::grid::symmetry::{Random, Transform};
use crate::grid::{Grid, Shape, full_grid};

/// The grid with the most symmetries, 648, and so the most ties.
const MOST_SYMMETRIC: &str =
    "123456789456789123789123456231564897564897231897231564312645978645978312978312645";

fn cells(text: &str) -> [u8; 81] {
    text.parse::<Grid>().unwrap().cells().try_into().unwrap()
}

fn thinned(full: &[u8], clues: usize, random: &mut Random) -> [u8; 81] {
    let mut order: Vec<_> = (0..81).collect();
    random.shuffle(&mut order);
    let mut grid = [0; 81];
    order[..clues].iter().for_each(|&cell| grid[cell] = full[cell]);
    grid
}

/// The 1,296 orders of nine lines that keep each three together.
fn line_orders() -> Vec<[usize; 9]> {
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let order = |n: usize| {
        let (bands, within) = (orders[n / 216], [n % 6, n / 6 % 6, n / 36 % 6]);
        std::array::from_fn(|line| bands[line / 3] * 3 + orders[within[line / 3]][line % 3])
    };
    (0..1296).map(order).collect()
}

/// Spells all 3,359,232 arrangements, each as far as its first cell above the best.
fn exhaustive(grid: &[u8; 81]) -> [u8; 81] {
    let orders = line_orders();
    let (mut best, mut image) = ([u8::MAX; 81], [0; 81]);
    for (down, across) in [(9, 1), (1, 9)] {
        for rows in &orders {
            'arrangement: for columns in &orders {
                let (mut labels, mut last, mut smaller) = ([0; 10], 0, false);
                for cell in 0..81 {
                    let digit = grid[rows[cell / 9] * down + columns[cell % 9] * across] as usize;
                    if digit != 0 && labels[digit] == 0 {
                        last += 1;
                        labels[digit] = last;
                    }
                    image[cell] = labels[digit];
                    smaller |= image[cell] < best[cell];
                    if !smaller && image[cell] > best[cell] {
                        continue 'arrangement;
                    }
                }
                best = image;
            }
        }
    }
    best
}

fn compare_with_exhaustive(clue_counts: impl IntoIterator<Item = usize>) {
    for (index, clues) in (0..).zip(clue_counts) {
        let random = &mut Random::new(3, index);
        for full in [&full_grid(Shape::CLASSIC, random)[..], &cells(MOST_SYMMETRIC)] {
            let grid = thinned(full, clues, random);
            assert_eq!(minlex(&grid), Ok(exhaustive(&grid)), "{grid:?}");
        }
    }
}

#[test]
fn it_equals_an_exhaustive_search() {
    compare_with_exhaustive([2, 6, 17, 25, 45, 80, 81]);
}

#[test]
#[ignore = "takes minutes"]
fn it_equals_an_exhaustive_search_at_every_clue_count() {
    compare_with_exhaustive((0..=81).cycle().take(82 * 4).chain([81; 50]));
}

#[test]
fn digits_count_as_well_as_the_pattern_of_blanks() {
    let puzzle =
        "009000000500080200400020090010300060080600007050000900608730000000106500000040700";
    let form = "........1.....2.3..14.5.2........4673...48...7..2.......3......1.6....9398..75...";
    assert_eq!(minlex(&cells(puzzle)), Ok(cells(form)));
}

#[test]
fn the_largest_form_of_a_full_grid_is_reached() {
    let last =
        cells("123456789457893612986217354274538196531964827698721435342685971715349268869172543");
    let mut image = [0; 81];
    Transform::random(Shape::CLASSIC, &mut Random::new(1, 0)).cells(&last, &mut image);
    assert_eq!((minlex(&image), exhaustive(&image)), (Ok(last), last));
}

#[test]
fn equivalent_grids_have_one_form() {
    for (index, clues) in (0..2000).zip((0..=90).cycle()) {
        let random = &mut Random::new(4, index);
        let grid = thinned(&full_grid(Shape::CLASSIC, random), clues.min(81), random);
        let mut image = [0; 81];
        Transform::random(Shape::CLASSIC, random).cells(&grid, &mut image);
        assert_eq!(minlex(&image), minlex(&grid), "{grid:?}");
    }
}

#[test]
fn a_clash_is_refused() {
    assert_eq!(minlex(&[1; 81]).unwrap_err().to_string(), "1 is given twice in row 1");
}
