//! What the text of one cell means.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::Row;

/// Trimmed and in NFC, with `\n` for a line break and without control characters.
pub fn tidy(text: &str) -> String {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.trim().to_owned();
    }
    let unseen =
        |c: char| matches!(c, '\u{FEFF}' | '\u{200B}') || (c.is_control() && !matches!(c, '\n' | '\t'));
    let text = text.replace("\r\n", "\n").replace(['\r', '\u{B}'], "\n").replace(unseen, "");
    let padding =
        |c: char| c.is_whitespace() || matches!(c, '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}');
    text.trim_matches(padding).nfc().collect()
}

/// The text with one plain space between its words.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<&str>>().join(" ")
}

/// What two spellings of one name or email address share, whatever their case and spacing.
pub fn identity(text: &str) -> String {
    one_line(&tidy(text)).replace('’', "'").to_uppercase().to_lowercase().nfc().collect()
}

/// A heading or keyword as lower-case words without accents or punctuation: "Équipe_2" is "equipe 2".
pub fn words(text: &str) -> String {
    const LONGEST: usize = 200;
    let mut spaced = String::new();
    let mut last = ' ';
    for c in text.chars().take(LONGEST).nfkd().filter(|c| !is_combining_mark(*c)) {
        if c.is_alphanumeric() {
            let new_word = !last.is_alphanumeric()
                || last.is_numeric() != c.is_numeric()
                || (last.is_lowercase() && c.is_uppercase());
            if new_word && !spaced.is_empty() {
                spaced.push(' ');
            }
            spaced.extend(c.to_lowercase());
        }
        last = c;
    }
    spaced
}

/// The place of some [`words`] in a list written as "one|two words|three". Spaces do not count.
pub fn place_in(list: &str, words: &str) -> Option<usize> {
    let letters = |text| str::bytes(text).filter(|byte| *byte != b' ');
    list.split('|').position(|known| letters(known).eq(letters(words)))
}

/// Whether some [`words`] are in a list, as for [`place_in`].
pub fn is_in(list: &str, words: &str) -> bool {
    place_in(list, words).is_some()
}

/// The meaning whose list has these [`words`], and their place in it.
pub fn look_up<T: Copy>(vocabulary: &[(T, &str)], words: &str) -> Option<(T, usize)> {
    vocabulary.iter().find_map(|(meaning, list)| Some((*meaning, place_in(list, words)?)))
}

/// Whether the cell says only that there is nothing to say.
pub fn is_placeholder(text: &str) -> bool {
    text.chars().all(|c| matches!(c, '-' | '–' | '—' | '?' | '.'))
        || ["n/a", "na", "none", "no email", "no club", "unknown", "null", "tbc", "tbd", "tba"]
            .iter()
            .any(|word| text.eq_ignore_ascii_case(word))
}

/// Takes "7", "+7", "7.0", "7,00", "7E+00" and "1 200". "1,000" could be meant two ways, so it is no number.
pub fn whole_number(text: &str) -> Option<i64> {
    let text = text.trim_start_matches('\'').nfkc().collect::<String>().replace(['−', '–'], "-");
    if text.contains(['E', 'e']) {
        let number: f64 = text.replace(',', ".").parse().ok()?;
        return (number.fract() == 0.0).then_some(number as i64);
    }
    let (whole, decimals) = text.split_once(['.', ',']).unwrap_or((&text, ""));
    let mut groups = whole.split([' ', '\'']);
    let first = groups.next()?;
    let thousands: Vec<&str> = groups.collect();
    let plain = decimals.len() != 3
        && decimals.bytes().all(|digit| digit == b'0')
        && thousands.iter().all(|group| group.len() == 3);
    format!("{first}{}", thousands.concat()).parse().ok().filter(|_| plain)
}

pub fn is_email(text: &str) -> bool {
    let parts = text.split_once('@');
    parts.is_some_and(|(user, host)| !user.is_empty() && !host.is_empty() && !host.contains(['@', ',', ';']))
        && !text.contains(|c: char| c.is_whitespace() || matches!(c, '<' | '>' | ':'))
}

/// The address in a cell, which may be a link or stand in angle brackets.
pub fn email(text: &str) -> Option<&str> {
    let bracketed = text.strip_suffix('>').and_then(|text| text.rsplit_once('<'));
    let text = bracketed.map_or(text, |(_, address)| address);
    Some(text.strip_prefix("mailto:").unwrap_or(text)).filter(|text| is_email(text))
}

/// A cell as a message shows it.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", shortened(text))
}

pub fn shortened(text: &str) -> String {
    const LONGEST: usize = 60;
    let start: String = text.chars().take(LONGEST).collect();
    format!("{}{}", one_line(&start), if start.len() < text.len() { "…" } else { "" })
}

/// What a spreadsheet program calls the column with this index: A to Z, then AA.
pub fn column_letters(index: usize) -> String {
    let last = char::from(b'A' + (index % 26) as u8);
    (index / 26).checked_sub(1).map(column_letters).unwrap_or_default() + &last.to_string()
}

/// The first warnings and a count of the rest, as a fault may recur in every row.
pub fn abridged(mut warnings: Vec<String>) -> Vec<String> {
    const MOST: usize = 50;
    if warnings.len() > MOST {
        let rest = warnings.split_off(MOST - 1).len();
        warnings.push(format!("There are {rest} more warnings."));
    }
    warnings
}

/// Whether a row is a total or remark under the data.
pub fn is_footer(row: Row<'_>) -> bool {
    const TOTALS: &str = "total|totals|grand total|sum|summe|gesamt|count|players|entries|games|rows|end";
    if row.filled().skip(1).any(|text| text.contains(char::is_alphabetic)) {
        return false;
    }
    let (text, words) = (row.first(), words(row.first()));
    let label: String = words.chars().filter(|c| !c.is_ascii_digit()).collect();
    let first = words.split(' ').next().unwrap_or_default();
    is_in(TOTALS, &label)
        || text.starts_with("# ")
        || is_in("exported|generated|printed|updated", first)
        || words.starts_with("last updated")
        || (is_in("total|note|notes|source", first)
            && text.contains(|c: char| c == ':' || c.is_ascii_digit()))
}
