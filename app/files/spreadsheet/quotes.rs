//! Makes typed quotation marks fit for the CSV reader, which never refuses one and misreads a stray one.

/// Takes away the spaces round each quoted cell. `Err` holds the text up to a quotation that is not closed.
pub(super) fn mend(mut rest: &str, separator: char) -> Result<String, String> {
    let ends = [separator, '\n'];
    let mut text = String::with_capacity(rest.len());
    while let Some((before, quoted)) = rest.split_once('"') {
        text.push_str(before);
        rest = quoted;
        // ="007" is how programs stop Excel from making a number of a cell.
        let cell_start = text.trim_end_matches([' ', '=']).len();
        if cell_start == 0 || text[..cell_start].ends_with(ends) {
            let Some(length) = quoted_length(quoted) else { return Err(text) };
            let (inside, after) = (&quoted[..length], quoted[length + 1..].trim_start_matches(' '));
            if after.is_empty() || after.starts_with(ends) {
                text.truncate(cell_start);
                text.extend(["\"", inside]);
                rest = after;
            } else if inside.contains('\n') {
                return Err(text);
            } else {
                // The marks are part of the cell, as in: "Ace" Rivers. Behind a space, the reader keeps them.
                text.push(' ');
            }
        }
        text.push('"');
    }
    Ok(text + rest)
}

/// How far it is to the first quotation mark that is not doubled.
fn quoted_length(text: &str) -> Option<usize> {
    let mut length = text.find('"')?;
    while text[length..].starts_with("\"\"") {
        length += 2 + text[length + 2..].find('"')?;
    }
    Some(length)
}
