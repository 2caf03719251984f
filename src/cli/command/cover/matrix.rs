//! An exact-cover problem as a matrix of 0 and 1: a column for each item, and a row for each option.

/// The fields of a line, between commas, semicolons or white space, and without brackets or quotes.
pub(super) fn fields(line: &str) -> Vec<&str> {
    let line = line.trim_matches([' ', '[', '{']).trim_end_matches([' ', ',', ']', '}']);
    match [',', ';'].into_iter().find(|&separator| line.contains(separator)) {
        Some(separator) => {
            line.split(separator).map(|field| field.trim().trim_matches('"')).collect()
        }
        None if line.len() > 2 && line.bytes().all(|byte| b"01".contains(&byte)) => {
            (0..line.len()).map(|at| &line[at..=at]).collect()
        }
        None => line.split_whitespace().collect(),
    }
}

/// Which entries of a row are 1, if each is 0 or 1.
pub(super) fn entries(fields: &[&str]) -> Option<Vec<bool>> {
    let entry = |field: &&str| match field.parse::<f32>().ok()? {
        // `01` and `+1` are names.
        _ if field.len() > 1 && !field.contains('.') => None,
        0.0 => Some(false),
        1.0 => Some(true),
        _ => None,
    };
    fields.iter().map(entry).collect()
}
