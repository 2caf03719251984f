//! 9x9 grids in digits and dots, to and from text, in vectors.

use wide::u8x16;

/// Reads a grid, and says whether every symbol was a digit or a dot.
#[inline(always)]
pub(crate) fn decode(text: &[u8; 81], cells: &mut [u8; 81]) -> bool {
    let mut highest = u8x16::splat(0);
    convert(text, cells, |symbols| {
        let digits = (symbols - u8x16::splat(b'0')) & !symbols.simd_eq(u8x16::splat(b'.'));
        highest = highest.max(digits);
        digits
    });
    highest.min(u8x16::splat(9)) == highest
}

/// Appends a grid, with dots for blanks.
///
/// If this were forced into its large callers, they would extend `out` by a call to `memcpy`.
#[inline]
pub(crate) fn encode(cells: &[u8; 81], out: &mut Vec<u8>) {
    out.extend_from_slice(&[0; 81]);
    let text = out.last_chunk_mut().expect("it was just extended");
    convert(cells, text, |digits| {
        let is_blank = digits.simd_eq(u8x16::splat(0));
        digits + u8x16::splat(b'0') - (is_blank & u8x16::splat(b'0' - b'.'))
    });
}

/// Maps a grid 16 cells at a time. The last block overlaps the one before it.
#[inline(always)]
fn convert(from: &[u8; 81], to: &mut [u8; 81], mut map: impl FnMut(u8x16) -> u8x16) {
    for block in 0..6 {
        let start = 65.min(16 * block);
        let mapped = map(u8x16::from_array(from[start..].as_chunks().0[0]));
        to[start..][..16].copy_from_slice(&mapped.to_array());
    }
}

#[cfg(test)]
mod tests {
    use super::{decode, encode};

    #[test]
    fn every_byte_in_every_cell_is_read_or_refused() {
        for (cell, byte) in (0..81).flat_map(|cell| (0..=255).map(move |byte| (cell, byte))) {
            let (mut text, mut cells, mut again) = ([b'7'; 81], [0; 81], b"kept".to_vec());
            text[cell] = byte;
            let is_plain = byte == b'.' || byte.is_ascii_digit();
            assert_eq!(decode(&text, &mut cells), is_plain, "{byte} in {cell}");
            if is_plain {
                assert_eq!(Some(cells[cell]), crate::grid::text::Alphabet::standard(9).digit(byte));
                encode(&cells, &mut again);
                let with_dots = text.map(|symbol| if symbol == b'0' { b'.' } else { symbol });
                assert_eq!(again, [&b"kept"[..], &with_dots].concat());
            }
        }
    }
}
