//! Reads each row as a player.

use std::collections::HashMap;

use adjutant_domain::commands::imports::{Captaincy, TeamCell};
use adjutant_domain::text::LONGEST_NAME;
use adjutant_domain::tournament::entry::{EntryStatus, MOST_ARMIES, MOST_PLAYERS};
use adjutant_domain::tournament::questions::{Question, QuestionKind, TICKED};

use super::layout::Layout;
use super::{Extras, Line, Role, RosterError};
use crate::files::spreadsheet::Row;
use crate::files::spreadsheet::cell::{self, quoted};

const YES: &str = "yes|y|true|x|1|ok|paid|spare|ja|j|wahr|oui|vrai|si";
const NO: &str = "no|n|false|0|unpaid|not paid|not yet|due|owes|pending|nein|falsch|non|faux|nee|nej";
const CANCELLED: &str = "not attending|cancelled|canceled|refunded|declined";
const NOT_PLAYING: &str = "non playing|not playing|non playing captain|non player|npc|coach";
const STATUS_WORDS: &str = "active, waiting, dropped or withdrawn";
const STATUSES: [(EntryStatus, &str); 5] = [
    (EntryStatus::Active, "active|playing|confirmed|registered|entered|checked in|attending|aktiv"),
    (EntryStatus::Waiting, "waiting|waiting list|waitlist|waitlisted|warteliste"),
    (EntryStatus::Dropped, "dropped|drop|dropped out|inactive|no show"),
    (EntryStatus::Withdrawn, "withdrawn|withdrew"),
    (EntryStatus::Withdrawn, CANCELLED),
];

pub(super) fn read(layout: &Layout<'_>, warnings: &mut Vec<String>) -> Result<Vec<Line>, RosterError> {
    if !layout.roles.iter().any(|role| role.is_name()) {
        return Err(RosterError::NoNameColumn);
    }
    let literal = layout.is_export();
    let mut players: Vec<Line> = Vec::new();
    let (mut emails, mut names) = (HashMap::new(), HashMap::new());
    for &row in &layout.parts.body {
        let Some(line) = (Cells { layout, row, literal, warnings }).line()? else { continue };
        let row = row.number;
        if let Some(email) = &line.email {
            let first = players.get(*emails.entry(cell::identity(email)).or_insert(players.len()));
            if let Some(first) = first {
                if *first != (Line { row: first.row, ..line.clone() }) {
                    return Err(RosterError::EmailTwice { first: first.row, row, email: email.clone() });
                }
                warnings.push(format!("Row {row} repeats row {}, and was left out.", first.row));
                continue;
            }
        }
        if let Some(first) = names.insert(cell::identity(&line.name), row) {
            let name = quoted(&line.name);
            warnings.push(format!("Rows {first} and {row} both name {name}, and were read as two people."));
        }
        if players.len() == MOST_PLAYERS {
            return Err(RosterError::TooManyPlayers { row });
        }
        players.push(line);
    }
    if players.is_empty() { Err(RosterError::NoPlayers) } else { Ok(players) }
}

pub(super) fn flag(text: &str) -> Option<bool> {
    let words = cell::words(text);
    if cell::is_in(YES, &words) || text.starts_with(['✓', '✔', '☑', '✅']) {
        Some(true)
    } else {
        (cell::is_in(NO, &words) || text.starts_with(['✗', '✘', '☐', '❌'])).then_some(false)
    }
}

pub(super) fn status(text: &str) -> Option<EntryStatus> {
    cell::look_up(&STATUSES, &cell::words(text)).map(|(status, _)| status)
}

fn captaincy(text: &str) -> Option<Captaincy> {
    let words: String = cell::words(text);
    match flag(text) {
        Some(true) => Some(Captaincy::Playing),
        Some(false) => Some(Captaincy::None),
        None if cell::is_in("captain|c|playing|playing captain", &words) => Some(Captaincy::Playing),
        None => cell::is_in(NOT_PLAYING, &words).then_some(Captaincy::NotPlaying),
    }
}

/// A sum or a date says that someone has paid.
fn paid(text: &str) -> Option<bool> {
    let sum = text.contains(|c: char| c.is_ascii_digit())
        && text.chars().filter(|c| c.is_alphabetic()).count() <= 3;
    if sum { Some(text.contains(|c| matches!(c, '1'..='9'))) } else { flag(text) }
}

fn positive(text: &str) -> Option<u32> {
    let number = i32::try_from(cell::whole_number(text.trim_start_matches('#'))?).ok()?;
    u32::try_from(number).ok().filter(|number| *number > 0)
}

struct Cells<'a> {
    layout: &'a Layout<'a>,
    row: Row<'a>,
    literal: bool,
    warnings: &'a mut Vec<String>,
}

impl<'a> Cells<'a> {
    fn line(mut self) -> Result<Option<Line>, RosterError> {
        let row = self.row.number;
        if let Some(reason) = self.no_player() {
            self.warnings.push(format!("Row {row} {reason}, and was left out."));
            return Ok(None);
        }
        let (name, email) = self.name_and_email()?;
        if self.layout.parts.header.number == 0
            && self.layout.roles.len() == 1
            && self.raw(Role::Name).contains("  ")
        {
            let name = quoted(&name);
            self.warnings.push(format!("Row {row} has {name} for one name. Spaces do not separate columns."));
        }
        let army = |index| (self.text(Role::Nation(index)), self.text(Role::Side(index)));
        let mut armies: Vec<_> = (0..MOST_ARMIES).map(army).collect();
        while armies.pop_if(|army| *army == (None, None)).is_some() {}
        let club = self.text(Role::Club);
        if let Some(club) = club.as_ref().filter(|club| !self.literal && cell::is_email(club)) {
            self.warnings.push(format!("Row {row} has {} for a club. Have its cells slipped?", quoted(club)));
        }
        Ok(Some(Line {
            row,
            name,
            club,
            email,
            armies,
            status: self.status(),
            has_cancelled: cell::is_in(CANCELLED, &cell::words(self.raw(Role::Status))),
            spare: self.parsed(Role::Spare, flag, "yes or no"),
            paid: self.parsed(Role::Paid, paid, "yes or no"),
            seeding: self.parsed(Role::Seeding, positive, "a whole number from 1 up"),
            fixed_table: self.parsed(Role::FixedTable, positive, "a whole number from 1 up"),
            bye_volunteer: self.parsed(Role::ByeVolunteer, flag, "yes or no"),
            team: self.team(),
            extras: self.extras(),
        }))
    }

    fn raw(&self, role: Role) -> &'a str {
        self.layout.column(role).map_or("", |column| self.row.cell(column))
    }

    fn text(&self, role: Role) -> Option<String> {
        let text = self.raw(role);
        let blank = text.is_empty() || (!self.literal && cell::is_placeholder(text));
        (!blank).then(|| if self.literal { text.to_owned() } else { cell::one_line(text) })
    }

    fn name(&self) -> String {
        let parts = Role::NAMES.map(|role| self.raw(role));
        let name = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ");
        if self.literal { name } else { cell::one_line(&name) }
    }

    /// Why the row is not a player's, if it is not.
    fn no_player(&self) -> Option<String> {
        let (first, name) = (quoted(self.row.first()), self.name());
        let about_someone = self.other_detail().is_some();
        if self.layout.parts.header.cells == self.row.cells {
            Some("repeats the headings".to_owned())
        } else if !self.literal && cell::is_footer(self.row) {
            Some(format!("was taken for a total or remark, {first}"))
        } else if !self.literal && !about_someone && cell::is_in("bye|freilos|spielfrei", &cell::words(&name))
        {
            Some("stands for the bye, which Adjutant gives by itself".to_owned())
        } else if !about_someone && (name.is_empty() || (!self.literal && cell::words(&name).is_empty())) {
            Some(format!("has {first} but no name"))
        } else {
            None
        }
    }

    fn other_detail(&self) -> Option<String> {
        [Role::Email, Role::Club, Role::Team, Role::Nation(0)].into_iter().find_map(|role| self.text(role))
    }

    fn name_and_email(&self) -> Result<(String, Option<String>), RosterError> {
        let row = self.row.number;
        let mut name = self.name();
        let bad_email = |value: &str| RosterError::BadEmail { row, value: value.to_owned() };
        let email = self.text(Role::Email);
        let email = email.map(|text| cell::email(&text).map(str::to_owned).ok_or_else(|| bad_email(&text)));
        let email = email.transpose()?;
        if name.is_empty() {
            return Err(RosterError::NoName { row, other: self.other_detail().unwrap_or_default() });
        }
        if !self.literal && name.contains(' ') && name.split(' ').any(|word| cell::email(word).is_some()) {
            return Err(RosterError::CellsRunTogether { row, name });
        }
        if !self.literal {
            name = without_list_mark(&name).to_owned();
        }
        if name.chars().count() > LONGEST_NAME {
            return Err(RosterError::LongName { row });
        }
        Ok((name, email))
    }

    /// A column headed "Dropped" or "Active" holds yes or no.
    fn status(&mut self) -> Option<EntryStatus> {
        let heading = self.layout.column(Role::Status).map(|column| self.layout.parts.header.cell(column));
        match (heading.and_then(status), flag(self.raw(Role::Status))) {
            (Some(EntryStatus::Active), Some(false)) => Some(EntryStatus::Dropped),
            (Some(_), Some(false)) => Some(EntryStatus::Active),
            (Some(status), Some(true)) => Some(status),
            _ => self.parsed(Role::Status, status, STATUS_WORDS),
        }
    }

    fn team(&mut self) -> Option<TeamCell> {
        let captaincy: Option<Captaincy> = self.parsed(Role::Captain, captaincy, "yes, no or non-playing");
        let name: Option<String> = self.text(Role::Team);
        if name.is_none() && captaincy.is_some_and(|said| said != Captaincy::None) {
            let row: usize = self.row.number;
            self.warnings.push(format!("Row {row} has a captain but no team, so \"Captain\" was not read."));
        }
        let status: Option<EntryStatus> = self.parsed(Role::TeamStatus, status, STATUS_WORDS);
        Some(TeamCell { name: name?, captaincy, status })
    }

    fn extras(&mut self) -> Extras {
        let layout: &Layout<'_> = self.layout;
        let has = |role: Role| layout.column(role).is_some();
        let mut extras: Extras = Extras::default();
        if has(Role::Note) {
            extras.note = Some(Some(self.raw(Role::Note).to_owned()).filter(|note| !note.is_empty()));
        }
        if has(Role::Fee) {
            let amount = |text: &str| text.trim_matches(['£', '€', '$', '¥']).parse().ok();
            extras.fee = self.readable(Role::Fee, amount, "an amount such as 12.50");
        }
        for (index, question) in
            layout.questions.iter().enumerate().filter(|(index, _)| has(Role::Answer(*index)))
        {
            extras.answers.extend(
                self.answer(Role::Answer(index), question).map(|answer| (question.id.clone(), answer)),
            );
        }
        extras
    }

    /// "None" is an answer to "Any allergies?", and so no placeholder.
    fn answer(&mut self, role: Role, question: &Question) -> Option<Option<String>> {
        if question.kind == QuestionKind::Tick {
            let tick: Option<bool> = self.readable(role, flag, "yes or no")?;
            return Some(tick.map(|is_ticked| if is_ticked { TICKED } else { "" }.to_owned()));
        }
        let text: &str = self.raw(role);
        let answer: String =
            if self.literal && !text.contains('\n') { text.to_owned() } else { cell::one_line(text) };
        if question.kind == QuestionKind::Choice && !answer.is_empty() && question.choice(&answer).is_none() {
            let (row, answer, label) = (self.row.number, quoted(&answer), quoted(&question.label));
            self.warnings.push(format!(
                "Row {row} has {answer} for {label}. It is not a choice, and is kept as typed."
            ));
        }
        Some(Some(answer).filter(|answer| !answer.is_empty()))
    }

    /// `None` if the cell cannot be read, so that it changes nothing.
    fn readable<T>(&mut self, role: Role, parse: fn(&str) -> Option<T>, expected: &str) -> Option<Option<T>> {
        if self.text(role).is_none() { Some(None) } else { self.parsed(role, parse, expected).map(Some) }
    }

    fn parsed<T>(&mut self, role: Role, parse: fn(&str) -> Option<T>, expected: &str) -> Option<T> {
        let text = self.text(role)?;
        let value = parse(&text);
        if value.is_none() {
            let (row, text, label) = (self.row.number, quoted(&text), role.label());
            self.warnings
                .push(format!("Row {row} has {text} for \"{label}\", which was not read. Give {expected}."));
        }
        value
    }
}

/// A name without the "1." or bullet of a pasted list.
fn without_list_mark(name: &str) -> &str {
    let is_mark = |mark: &str| {
        matches!(mark, "-" | "*" | "•" | "–")
            || mark.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u16>().is_ok())
    };
    name.split_once(' ').filter(|(mark, _)| is_mark(mark)).map_or(name, |(_, rest)| rest.trim_start())
}
