//! Recognising blocks.

use super::Blocks;
use crate::grid::Shape;
use crate::grid::text::{Alphabet, Line, Spelling, UNWRITTEN, are_column_labels, count_cells};
use crate::input::hints::DetectError;
use crate::input::recognizer::{Recognized, most_common};
use crate::input::rules::is_rule_name;
use crate::input::text::layout::Layout;
use crate::input::text::line::{self, excerpt, integer, trim};
use crate::input::text::prose::stated_count;
use crate::input::text::sample::{Finding, SAMPLE, TextSample, Undecided};

/// A longer line is no row, and no grid of the usual sizes.
const MAX_LINE: usize = 20_000;

/// One way to take the sample as blocks.
struct BlockReading<'a> {
    blocks: Blocks,
    alphabet: &'a Alphabet,
    preamble: Option<&'a [u8]>,
    grids: Vec<&'a [u8]>,
}

/// Blocks, unless the lines look more like puzzles than like rows.
pub(in crate::input::text) fn find(sample: &TextSample<'_>) -> Finding {
    let recognizer = &sample.recognizer;
    let is_puzzle = |(line, side): &(&&[u8], &Option<usize>)| {
        **side > Some(5) || side.is_some() && sample.grid_in(line).is_some_and(|it| it.is_no_row())
    };
    let puzzles = sample.lines.iter().zip(&sample.sides).filter(is_puzzle).count();
    if 2 * puzzles > sample.lines.len() || sample.lines.iter().any(|line| line.len() > MAX_LINE) {
        return Ok(None);
    }
    let widths: Vec<_> = sample.lines.iter().map(|line| row_width(sample, line)).collect();
    let width = most_common(widths.iter().flatten().copied());
    let rows = || widths.iter().zip(&sample.sides).filter(|(it, _)| it.is_some() && **it == width);
    let (all_rows, sure_rows) = (rows().count(), rows().filter(|(_, side)| side.is_none()).count());
    // Answers in one line may stand between grids that leave their blanks out.
    let usual = &recognizer.alphabets(recognizer.usual_side())[0];
    let is_sparse = |line: &&&[u8]| Line::of(line, usual) == Line::Row(Some(UNWRITTEN));
    let has_sparse_grids =
        puzzles > 0 && sample.lines.iter().filter(is_sparse).count() > 4 * puzzles;
    match width {
        _ if has_sparse_grids => {}
        _ if puzzles > 0 && puzzles >= sure_rows => return Ok(None),
        Some(side) if all_rows < side && !sample.complete => return Err(Undecided::Wait),
        Some(side) if sure_rows == 0 && all_rows >= side => {
            return Err(DetectError::Size(side.isqrt(), side).into());
        }
        _ if sure_rows == 0 && sample.sides.iter().any(Option::is_some) => return Ok(None),
        _ => {}
    }
    // Labels and unwritten blanks hide the width of a row, so any side that gives a grid will do.
    let in_one_line =
        sample.lines.iter().filter_map(|line| recognizer.grid(line)).filter(Recognized::is_no_row);
    let in_one_line = most_common(in_one_line.map(|grid| grid.side));
    let others = (1..=Shape::MAX_SIDE).filter(|&side| side <= sample.lines.len() + 2);
    let sides =
        [9].into_iter().chain(in_one_line).chain(others).filter(|&side| recognizer.allows(side));
    let has_grid = |reading: &BlockReading<'_>| {
        let is_sound = |text: &&[u8]| {
            let is_drawn = text.contains(&sample.newline);
            recognizer.grid(text).is_some_and(|it| {
                it.side == reading.alphabet.side() && (is_drawn || it.is_no_row())
            })
        };
        // Trying one side is far cheaper than recognising a grid among all of them.
        let fits = |text: &&&[u8]| {
            reading.alphabet.side() == 9 || Spelling::of(text, reading.alphabet).is_ok()
        };
        reading.grids.iter().filter(fits).any(is_sound)
    };
    let sound = sides.map(|side| BlockReading::new(sample, side)).find(has_grid);
    let damaged = || {
        let is_row = |line: &&&[u8]| matches!(Line::of(line, usual), Line::Row(_));
        let are_rows = || {
            2 * sample.lines.iter().filter(is_row).count() > sample.lines.len().max(usual.side())
        };
        let side = width.filter(|&side| 2 * all_rows > side);
        Some(BlockReading::new(
            sample,
            side.or_else(|| (sample.complete && are_rows()).then_some(usual.side()))?,
        ))
    };
    let Some(BlockReading { blocks, alphabet, preamble, grids }) = sound.or_else(damaged) else {
        return Ok(None);
    };
    if !sample.complete
        && sample.lines.iter().take(3).any(|it| are_column_labels(it, alphabet.side()))
    {
        return Err(Undecided::Wait);
    }
    if let Some(name) = sample.lines.iter().find_map(|line| defined_rules(line))
        && recognizer.hints.column.is_none()
    {
        return Err(DetectError::Rules(excerpt(name)).into());
    }
    let is_sound =
        |text: &&[u8]| recognizer.grid(text).is_some_and(|it| it.side == alphabet.side());
    let grids: Vec<_> = grids.into_iter().filter(is_sound).collect();
    let is_any_sound = !grids.is_empty();
    let mut found =
        sample.conclude((Layout::Blocks(blocks), None), preamble, grids, alphabet.side())?;
    if !is_any_sound {
        found.dialect.alphabet = alphabet.clone();
    }
    found.count = preamble.and_then(|line| count(line, alphabet.side()));
    Ok(Some(found))
}

/// The number of grids that a line states. A number that is about as long as a row is none.
fn count(line: &[u8], side: usize) -> Option<u64> {
    stated_count(line, side)
        .filter(|_| integer(trim(line)).is_none() || trim(line).len() + 1 < side)
}

/// The name in a line such as `regions = [` or `Cages:`, below which a variant's rules are given.
fn defined_rules(line: &[u8]) -> Option<&[u8]> {
    let name = trim(&line[..line.iter().position(|byte| b"=:".contains(byte))?]);
    (!name.contains(&b' ') && is_rule_name(name)).then_some(name)
}

/// The side of the grid of which a line could be a row, with all its cells written.
fn row_width(sample: &TextSample<'_>, line: &[u8]) -> Option<usize> {
    let side = Some(count_cells(line)).filter(|&side| sample.recognizer.allows(side))?;
    let is_row =
        |alphabet| matches!(Line::of(line, alphabet), Line::Row(blank) if blank != Some(UNWRITTEN));
    let is_empty_puzzle =
        side > 9 && trim(line).len() == side && trim(line).iter().all(|it| b"-_*+".contains(it));
    (sample.recognizer.alphabets(side).iter().any(is_row)
        || is_empty_puzzle && sample.recognizer.grid(trim(line)).is_some())
    .then_some(side)
}

impl<'a> BlockReading<'a> {
    fn new(sample: &'a TextSample<'a>, side: usize) -> BlockReading<'a> {
        let is_all = sample.lines.len() < SAMPLE;
        let text = sample
            .lines
            .last()
            .filter(|_| !is_all)
            .map_or(sample.text, |it| &sample.text[..sample.end_of(it)]);
        let lines = line::lines(text, sample.newline, sample.ended).map(|line| &text[line]);
        let lines: Vec<_> = lines.take(8 * SAMPLE).collect();
        let alphabet = sample.recognizer.likeliest_alphabet(side, &sample.lines);
        let mut blanks: Vec<_> = (sample.lines.iter().map(|line| Line::of(line, alphabet)))
            .filter_map(|it| if let Line::Row(blank) = it { blank } else { None })
            .collect();
        blanks.sort_unstable();
        blanks.dedup();
        if blanks.is_empty() {
            blanks.push(UNWRITTEN);
        }
        let mut blocks = Blocks { blanks, ..Blocks::default() };
        let mut runs = runs(&lines, &blocks, alphabet);
        let is_cut = !(is_all && sample.ended);
        let mut preamble = sample.lines.first().copied().filter(|line| count(line, side).is_some());
        if let Some(labels) = lone_column_labels(&runs, side, is_cut) {
            preamble = Some(labels);
            runs[0].remove(0);
        }
        blocks.spacers = spacers(&runs, side, is_cut);
        blocks.are_apart = blocks.spacers == 0
            && runs.iter().all(|run| run.len() < 2 * side)
            && (sample.complete || runs.iter().map(Vec::len).sum::<usize>() > side);
        let end = lines.last().map_or(0, |line| sample.end_of(line));
        let mut rest = &text[preamble.map_or(0, |line| sample.end_of(line)).min(end)..end];
        let pieces = std::iter::from_fn(|| {
            let piece = blocks.piece(rest, sample.newline, true, alphabet)?;
            let record = rest.split_off(..piece.bytes)?;
            Some(piece.record.map(|_| blocks.grid(record, sample.newline, alphabet)))
        });
        let grids = pieces.flatten().collect();
        BlockReading { blocks, alphabet, preamble, grids }
    }
}

/// The rows between one gap or title and the next.
fn runs<'a>(lines: &[&'a [u8]], blocks: &Blocks, alphabet: &Alphabet) -> Vec<Vec<&'a [u8]>> {
    let lines = lines.iter().map(|&line| (line, blocks.classify(line, alphabet)));
    let lines: Vec<_> = lines.filter(|(_, kind)| *kind != Line::Rule).collect();
    let runs = lines.split(|(_, kind)| !matches!(kind, Line::Row(_))).filter(|run| !run.is_empty());
    runs.map(|run| run.iter().map(|(line, _)| *line).collect()).collect()
}

/// The first row, if it labels the columns of all the grids below it, as a table's header does.
fn lone_column_labels<'a>(runs: &[Vec<&'a [u8]>], side: usize, is_cut: bool) -> Option<&'a [u8]> {
    let first = *runs.first()?.first().filter(|row| are_column_labels(row, side))?;
    let rows: usize = runs.iter().map(Vec::len).sum();
    // The digits in their order are also the first row of many a full grid.
    let is_header = if is_cut {
        runs[0].len() > side && !trim(first).starts_with(b"1")
    } else {
        rows % side == 1
    };
    is_header.then_some(first)
}

/// How many empty rows follow each grid of a spreadsheet, if they cannot be its own.
fn spacers(runs: &[Vec<&[u8]>], side: usize, is_cut: bool) -> usize {
    let fits = |spacers: usize| {
        let height = side + spacers;
        let is_spacer =
            |(index, row): (usize, &&[u8])| index % height < side || line::is_empty(row);
        let is_whole = |(index, run): (usize, &Vec<_>)| {
            !(1..side).contains(&(run.len() % height)) || is_cut && index + 1 == runs.len()
        };
        runs.iter().all(|run| run.iter().enumerate().all(is_spacer))
            && runs.iter().enumerate().all(is_whole)
    };
    let is_shown =
        |&spacers: &usize| runs.iter().any(|run| run.len() >= side + spacers) && fits(spacers);
    if fits(0) && !is_cut { 0 } else { (1..=3).rev().find(is_shown).unwrap_or(0) }
}
