//! Tells what separates the cells of a text.

/// In order of preference: a comma is the likelier to stand inside a cell.
pub(super) const USUAL: [char; 4] = ['\t', ';', ',', '|'];
const SAMPLED_LINES: usize = 500;

/// Takes Excel's `sep=;` line off the text, if it has one.
pub(super) fn declared(text: &str) -> Option<(char, &str)> {
    let (line, rest) = text.split_once('\n')?;
    Some((line.strip_prefix("sep=")?.chars().next().filter(char::is_ascii)?, rest))
}

/// Whether what follows a comma is the end of a name such as "Stone, Jr.".
pub(super) fn is_name_suffix(text: &str) -> bool {
    matches!(text.trim_end_matches([' ', '.']), " Jr" | " Sr" | " Jnr" | " Snr" | " Esq")
}

/// The separator that most lines have. A single column gets the tab, which none of its lines has.
pub(super) fn guess(text: &str, notes: &mut Vec<String>) -> char {
    let unquoted: String = text.split('"').step_by(2).collect();
    let lines = unquoted.lines().map(str::trim).filter(|line| !line.is_empty());
    let lines: Vec<&str> = lines.take(SAMPLED_LINES).collect();
    let (mut best, mut most) = ('\t', 0);
    for separator in USUAL {
        let is_split = |line: &&&str| line.split(separator).skip(1).any(|part| !is_name_suffix(part));
        let count = lines.iter().filter(is_split).count();
        if count > most {
            (best, most) = (separator, count);
        }
    }
    let is_one_name = |line: &&str| !line.contains('@') && !line.replacen(", ", "", 1).contains(',');
    if best == ',' && !lines[0].contains(',') && lines.iter().all(is_one_name) {
        notes.push("The first line has no comma, so each line was read as one cell.".to_owned());
        return '\t';
    }
    best
}
