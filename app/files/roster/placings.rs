//! A table of places and names, from an event that was run elsewhere.

use adjutant_domain::seasons::LARGEST_FIELD;

use super::layout::Layout;
use super::{Form, Line, Role, RosterError, lines};
use crate::files::spreadsheet::Spreadsheet;
use crate::files::spreadsheet::cell::{self, abridged};

/// Where two columns fit, the earlier heading has it.
const HEADINGS: &str = "place|placing|final place|position|pos|final position|finish|rank|ranking|final rank|standing|\
    platz|rang|classement|puesto|posicion|posizione|plaats|miejsce|место|pl|no|nr";

pub struct PlacedLines {
    pub lines: Vec<(u32, Line)>,
    pub warnings: Vec<String>,
}

/// Names and addresses are read as a roster's are. Any other column, such as the scores, is passed over.
pub fn read(spreadsheet: &Spreadsheet) -> Result<PlacedLines, RosterError> {
    let mut layout: Layout<'_> = Layout::find(spreadsheet, Form::default(), None);
    let column: usize = place_column(&layout).ok_or(RosterError::NoPlaceColumn)?;
    for (index, role) in layout.roles.iter_mut().enumerate() {
        if index == column || !(role.is_name() || *role == Role::Email) {
            *role = Role::Ignored;
        }
    }
    if !layout.roles.iter().any(|role| role.is_name()) {
        return Err(RosterError::NoPlaceColumn);
    }
    let mut warnings: Vec<String> = spreadsheet.notes.clone();
    warnings.extend(layout.titles_left_out());
    let mut placed: Vec<(u32, Line)> = Vec::new();
    for line in lines::read(&layout, &mut warnings)? {
        let value: &str = &spreadsheet.rows[line.row - 1][column];
        let place: u32 =
            place(value).ok_or_else(|| RosterError::BadPlace { row: line.row, value: value.to_owned() })?;
        placed.push((place, line));
    }
    Ok(PlacedLines { lines: placed, warnings: abridged(warnings) })
}

/// By its heading, or else the first column if that has none and holds places.
fn place_column(layout: &Layout<'_>) -> Option<usize> {
    let header = layout.parts.header;
    let rank = |column: usize| Some((cell::place_in(HEADINGS, &cell::words(header.cell(column)))?, column));
    if let Some((_, column)) = (0..layout.roles.len()).filter_map(rank).min() {
        return Some(column);
    }
    let first: usize =
        (0..layout.roles.len()).find(|column| layout.parts.values(*column).next().is_some())?;
    let is_unheaded: bool = cell::words(header.cell(first)).is_empty() || header.filled().count() == 1;
    (is_unheaded && layout.parts.values(first).next().and_then(place).is_some()).then_some(first)
}

/// Takes "3", "3.", "3rd", "#3", "=3", "3=" and "T3". Those who share "3-4" have the first of those.
fn place(text: &str) -> Option<u32> {
    let text: String = text.to_lowercase();
    let first: &str = text.split(['-', '–', '/']).next()?.trim_matches(['=', '#', '.', '\'', ' ', '°', 'º']);
    let digits: &str =
        ["st", "nd", "rd", "th"].iter().find_map(|ending| first.strip_suffix(ending)).unwrap_or(first);
    let number: i64 = cell::whole_number(digits.strip_prefix('t').unwrap_or(digits))?;
    u32::try_from(number).ok().filter(|place| (1..=LARGEST_FIELD).contains(place))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::spreadsheet;

    fn summary(text: &str) -> Result<String, String> {
        let table = read(&spreadsheet::read(text.as_bytes()).unwrap()).map_err(|error| error.to_string())?;
        Ok(table
            .lines
            .iter()
            .map(|(place, line)| format!("{place} {}", line.name))
            .collect::<Vec<_>>()
            .join(", "))
    }

    #[test]
    fn tables_as_people_publish_them_give_the_same_places() {
        for text in [
            "Place,Name\n1,Ada Pike\n2,Bo Reed\n2,Cy Tench",
            "Spring Open 2027\n\nPlayer;Club;Pos.;Points\nAda Pike;Rooks;1.;30\nBo Reed;;=2;12\nCy Tench;;2=;12\n",
            "#\tFirst name\tSurname\tE-mail\n1st\tAda\tPike\tada@example.org\nT2\tBo\tReed\t\n2-3\tCy\tTench\t",
            "No,Name,Rank\n7,Ada Pike,1.0\n8,Bo Reed,2\n9,Cy Tench,2\nTotal,3,",
            "1,Ada Pike\n2,Bo Reed\n2,Cy Tench",
        ] {
            assert_eq!(summary(text).as_deref(), Ok("1 Ada Pike, 2 Bo Reed, 2 Cy Tench"), "{text}");
        }
    }

    #[test]
    fn a_table_that_leaves_a_place_open_is_refused() {
        assert!(summary("Name,Points\nAda Pike,30").unwrap_err().contains("headed \"Place\""));
        assert!(summary("Points,Name\n30,Ada Pike").unwrap_err().contains("headed \"Place\""));
        for bad in ["", "DNF", "0", "-1", "1.5", "99999"] {
            let refusal = summary(&format!("Place,Name\n1,Ada Pike\n{bad},Bo Reed")).unwrap_err();
            assert!(refusal.starts_with("Row 3 has"), "{bad}: {refusal}");
        }
    }
}
