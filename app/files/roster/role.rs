//! What a column can hold, and the headings that say so.

use adjutant_domain::tournament::entry::MOST_ARMIES;
use adjutant_domain::tournament::membership::Entrants;

use super::Form;
use crate::files::spreadsheet::{IGNORED, cell};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Ignored,
    Name,
    FirstName,
    LastName,
    SecondLastName,
    Club,
    Email,
    /// Of the army with this index, as is `Side`.
    Nation(usize),
    Side(usize),
    Status,
    Spare,
    Paid,
    Seeding,
    FixedTable,
    ByeVolunteer,
    /// Or pair. A singles event has neither this nor the next two.
    Team,
    TeamStatus,
    Captain,
    Note,
    Fee,
    /// To the event's question with this index.
    Answer(usize),
}

/// Each role's headings. Where two columns fit one role, the earlier spelling has it.
const HEADINGS: [(Role, &str); 16] = [
    (
        Role::Name,
        "full name|player name|name|names|player|players|participant|participant name|entrant|attendee|attendee \
         name|competitor|first and last name|name and surname|spieler|spielername|teilnehmer|nom|joueur|nombre|\
         jugador|nome|giocatore|naam|speler|namn|navn|nimi|gracz|imie i nazwisko|имя|игрок|фио|姓名|名前|氏名",
    ),
    (
        Role::FirstName,
        "first name|first names|given name|forename|christian name|first|vorname|prenom|voornaam|fornamn|imie",
    ),
    (
        Role::LastName,
        "last name|surname|family name|last|nachname|familienname|nom de famille|apellido|apellidos|cognome|\
         achternaam|efternamn|nazwisko|фамилия|last name 1|surname 1|apellido 1|primer apellido",
    ),
    (Role::SecondLastName, "last name 2|surname 2|second surname|apellido 2|segundo apellido"),
    (
        Role::Club,
        "club|club name|gaming club|gaming group|society|institution|school|verein|klub|klubb|клуб|team|\
         team name|group|group name|gruppe|equipe|equipo|squadra",
    ),
    (Role::Email, "email|email address|mail|email adresse|adresse email|courriel|correo|e post"),
    (Role::Nation(0), "nation|faction|army|force|race|army nation|fraktion|armee|ejercito|nationality"),
    (Role::Side(0), "side|army side|alliance|allegiance|seite"),
    (Role::Status, "status|player status|entry status|attendee status|dropped|withdrawn|active"),
    (Role::Spare, "spare|spare player|ringer|standby|stand in"),
    (Role::Paid, "paid|has paid|fee paid|amount paid|total paid|payment|payment status|bezahlt"),
    (Role::Seeding, "seeding|seed|rank|ranking|setzplatz"),
    (Role::FixedTable, "fixed table|reserved table|static table"),
    (Role::ByeVolunteer, "bye volunteer|volunteers for bye|volunteer for bye|wants bye"),
    (Role::Note, "staff note"),
    (Role::Fee, "own fee"),
];

/// In an event of teams or pairs these come first, so that "Team" is no longer a club.
const TEAM_HEADINGS: [(Role, &str); 3] = [
    (
        Role::Team,
        "team|team name|pair|pair name|squad|squad name|doubles team|doubles pair|mannschaft|equipe|equipo|squadra|\
         druzyna|команда",
    ),
    (Role::TeamStatus, "team status|pair status"),
    (Role::Captain, "captain|team captain|is captain|capt|kapitan|capitaine|capitan|capitano"),
];

/// The word that gives away a form's question, such as "Which army will you bring?".
const KEYWORDS: [(Role, &str); 8] = [
    (Role::Email, "email|mail"),
    (Role::Club, "club|team|group"),
    (Role::Side(0), "side"),
    (Role::Nation(0), "nation|faction|army"),
    (Role::Paid, "paid"),
    (Role::FirstName, "first|forename|given"),
    (Role::LastName, "last|surname|family"),
    (Role::Name, "name"),
];

/// The other words that such a question may have. "Emergency contact's name" is not the player's.
const FILLER: &str = "what|which|is|s|are|your|you|do|will|be|have|please|enter|the|a|an|of|or|and|if|any|to|for|\
    with|from|in|optional|required|full|real|name|names|address|player|participant|attendee|gaming|wargames|\
    wargaming|local|home|main|primary|member|belong|play|playing|bring|bringing|represent|representing|use|using|\
    chosen|choice|preferred|entry|fee|e|city|town";

/// The rank of a role that was read from a question, after that of any known heading.
pub(super) const LOOSE: usize = 1_000;

impl Role {
    pub fn all(Form { entrants, questions }: Form<'_>) -> impl Iterator<Item = Self> + use<> {
        let further = (1..MOST_ARMIES).flat_map(|army| [Self::Nation(army), Self::Side(army)]);
        [Self::Ignored]
            .into_iter()
            .chain(HEADINGS.map(|(role, _)| role))
            .chain(Self::of_teams(entrants))
            .chain(further)
            .chain((0..questions.len()).map(Self::Answer))
    }

    /// Those that only an event of teams or pairs has.
    pub(super) fn of_teams(entrants: Entrants) -> Vec<Self> {
        match entrants {
            Entrants::Players => Vec::new(),
            Entrants::Pairs => vec![Self::Team, Self::TeamStatus],
            Entrants::Teams => vec![Self::Team, Self::TeamStatus, Self::Captain],
        }
    }

    pub fn id(self) -> String {
        match self {
            Self::Ignored => IGNORED.to_owned(),
            _ => self.label().to_lowercase().replace(' ', "-"),
        }
    }

    /// Its name on a form, and its heading in an export.
    pub fn label(self) -> String {
        String::from(match self {
            Self::Ignored => "Ignored",
            Self::Name => "Name",
            Self::FirstName => "First name",
            Self::LastName => "Last name",
            Self::SecondLastName => "Last name 2",
            Self::Club => "Club",
            Self::Email => "Email",
            Self::Nation(0) => "Nation",
            Self::Side(0) => "Side",
            Self::Nation(army) => return format!("Nation {}", army + 1),
            Self::Side(army) => return format!("Side {}", army + 1),
            Self::Status => "Status",
            Self::Spare => "Spare",
            Self::Paid => "Paid",
            Self::Seeding => "Seeding",
            Self::FixedTable => "Fixed table",
            Self::ByeVolunteer => "Bye volunteer",
            Self::Team => "Team",
            Self::TeamStatus => "Team status",
            Self::Captain => "Captain",
            Self::Note => "Staff note",
            Self::Fee => "Own fee",
            Self::Answer(question) => return format!("Answer {}", question + 1),
        })
    }

    pub(super) const NAMES: [Self; 4] = [Self::Name, Self::FirstName, Self::LastName, Self::SecondLastName];

    pub(super) fn is_name(self) -> bool {
        Self::NAMES.contains(&self)
    }

    /// The same role for the army with this index, if it is an army's.
    pub(super) fn of_army(self, index: usize) -> Option<Self> {
        match self {
            Self::Nation(_) => Some(Self::Nation(index)),
            Self::Side(_) => Some(Self::Side(index)),
            _ => None,
        }
    }

    /// The role that a heading names, and its rank: the lower, the surer.
    pub(super) fn of_heading(heading: &str, entrants: Entrants) -> Option<(Self, usize)> {
        const ORDINALS: [&str; MOST_ARMIES] = ["1|first", "2|second", "3|third", "4|fourth"];
        if heading.contains('@') {
            return None;
        }
        let words = cell::words(heading);
        let numbered = ORDINALS.iter().enumerate().find_map(|(index, ordinal)| {
            words.split(' ').find(|word| cell::is_in(ordinal, word))?;
            let rest =
                words.split(' ').filter(|it| !cell::is_in(ordinal, it) && !cell::is_in("st|nd|rd|th", it));
            let (role, rank) = Self::of_words(&rest.collect::<Vec<&str>>().join(" "), entrants)?;
            Some((role.of_army(index)?, rank))
        });
        // What stands in brackets is a hint to whoever fills the column in.
        let before_hint = || Self::of_words(&cell::words(heading.split_once(['(', '[', '\n'])?.0), entrants);
        numbered.or_else(|| Self::of_words(&words, entrants)).or_else(before_hint)
    }

    fn of_words(words: &str, entrants: Entrants) -> Option<(Self, usize)> {
        let of_teams =
            cell::look_up(&TEAM_HEADINGS, words).filter(|(role, _)| Self::of_teams(entrants).contains(role));
        if let Some(known) = of_teams.or_else(|| cell::look_up(&HEADINGS, words)) {
            return Some(known);
        }
        if !words.split(' ').all(|word| cell::is_in(FILLER, word) || cell::look_up(&KEYWORDS, word).is_some())
        {
            return None;
        }
        let has = |list| words.split(' ').any(|word| cell::is_in(list, word));
        match KEYWORDS.iter().find(|(_, list)| has(list))?.0 {
            Self::FirstName if has("last|surname|family") => Some((Self::Name, LOOSE)),
            Self::Club if entrants != Entrants::Players && has("team") && !has("club") => {
                Some((Self::Team, LOOSE))
            }
            Self::Nation(_) if has("name") => None,
            role => Some((role, LOOSE)),
        }
    }
}
