//! Tells what separates the cells of a text.

/// In order of preference: a comma is the likelier to stand inside a cell.
pub(super) const USUAL: [char; 4] = ['\t', ';', ',', '|'];
const SAMPLED_LINES: usize = 500;

/// Takes Excel's `sep=;` line off the text, if it has one.
pub(super) fn declared(text: &str) -> Option<(char, &str)> {
    let (line, rest) = text.split_once('\n')?;
    let mut after = line.strip_prefix("sep=").or_else(|| line.strip_prefix("SEP="))?.chars();
    let separator = after.next().filter(|c| *c != '"')?;
    after.all(|c| c == ' ' || c == separator).then_some((separator, rest))
}

/// Whether text that follows a comma is the end of a name such as "Stone, Jr.".
pub(super) fn is_name_suffix(text: &str) -> bool {
    ["Jr", "Sr", "Jnr", "Snr", "Esq"]
        .iter()
        .any(|end| text.trim().trim_end_matches('.').eq_ignore_ascii_case(end))
}

/// The separator that most lines have, or `None` for a single column.
pub(super) fn guess(text: &str, notes: &mut Vec<String>) -> Option<char> {
    let lines = outside_quotes(text);
    let lines_with = |separator| lines.iter().filter(|line| separates(line, separator)).count();
    let counts = USUAL.into_iter().rev().map(|separator| (separator, lines_with(separator)));
    let (separator, count) = counts.max_by_key(|(_, count)| *count).filter(|(_, count)| *count > 0)?;
    let rare = count * 2 < lines.len();
    let punctuation = match separator {
        '|' => rare,
        ',' => {
            let prose = |line: &String| {
                !line.contains('@') && line.split(',').skip(1).all(|rest| rest.starts_with(' '))
            };
            let one_each = lines.iter().all(|line| line.matches(',').count() <= 1);
            let not_in_first = lines.first().is_some_and(|line| !line.contains(','));
            lines.iter().all(prose) && (rare || (one_each && not_in_first))
        }
        _ => false,
    };
    if punctuation {
        notes.push(format!(
            "Each line was read as one cell, with any \"{separator}\" as part of its text. If the lines have \
             columns, begin with a row of headings and separate the cells with semicolons."
        ));
    }
    (!punctuation).then_some(separator)
}

fn separates(line: &str, separator: char) -> bool {
    let mut parts = line.split(separator);
    match separator {
        ',' => parts.skip(1).any(|part| !(part.starts_with(' ') && is_name_suffix(part))),
        // A tab beside another separator, or at the end of a line, is padding.
        '\t' => {
            let parts: Vec<&str> = parts.map(str::trim).filter(|part| !part.is_empty()).collect();
            parts.windows(2).any(|pair| !pair[0].ends_with([',', ';']) && !pair[1].starts_with([',', ';']))
        }
        _ => parts.nth(1).is_some(),
    }
}

/// The first lines that hold something, with each quoted cell cut down to its opening mark.
fn outside_quotes(text: &str) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    let mut at_start = true;
    let mut chars = text.chars().chain(['\n']).peekable();
    while let Some(c) = chars.next().filter(|_| lines.len() < SAMPLED_LINES) {
        if c == '"' && at_start {
            while chars.next().is_some_and(|c| c != '"' || chars.next_if_eq(&'"').is_some()) {}
        }
        at_start = c == '\n' || USUAL.contains(&c) || (at_start && c == ' ');
        if c != '\n' {
            line.push(c);
        } else if line.trim().is_empty() {
            line.clear();
        } else {
            lines.push(std::mem::take(&mut line));
        }
    }
    lines
}
