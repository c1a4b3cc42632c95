//! What a column can hold, and the headings that say so.

use crate::files::table::cell;
use crate::model::player::MOST_ARMIES;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Ignored,
    Name,
    FirstName,
    LastName,
    Club,
    Email,
    Nation,
    Side,
    SecondNation,
    SecondSide,
    ThirdNation,
    ThirdSide,
    FourthNation,
    FourthSide,
    Status,
    Spare,
    Paid,
    Seeding,
    FixedTable,
    ByeVolunteer,
}

/// Each role's headings. Where two columns claim a role, the earlier spelling has it.
const HEADINGS: [(Role, &str); 13] = [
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
         achternaam|efternamn|nazwisko|фамилия",
    ),
    (
        Role::Club,
        "club|club name|gaming club|gaming group|team|team name|group|group name|society|verein|klub|klubb|\
         gruppe|equipe|equipo|squadra|клуб",
    ),
    (Role::Email, "email|email address|mail|email adresse|adresse email|courriel|correo|e post"),
    (Role::Nation, "nation|faction|army|force|army nation|fraktion|armee|ejercito|nationality"),
    (Role::Side, "side|army side|alliance|allegiance|seite"),
    (Role::Status, "status|player status|entry status|dropped|withdrawn|active"),
    (Role::Spare, "spare|spare player|ringer|standby|stand in"),
    (Role::Paid, "paid|has paid|fee paid|amount paid|payment|payment status|bezahlt"),
    (Role::Seeding, "seeding|seed|rank|ranking|setzplatz"),
    (Role::FixedTable, "fixed table|reserved table|static table"),
    (Role::ByeVolunteer, "bye volunteer|volunteers for bye|volunteer for bye|wants bye"),
];

/// The word that gives away a form's question, such as "Which army will you bring?".
const KEYWORDS: [(Role, &str); 8] = [
    (Role::Email, "email|mail"),
    (Role::Club, "club|team|group"),
    (Role::Side, "side"),
    (Role::Nation, "nation|faction|army"),
    (Role::Paid, "paid"),
    (Role::FirstName, "first|forename|given"),
    (Role::LastName, "last|surname|family"),
    (Role::Name, "name"),
];

/// The other words that such a question may have. "Emergency contact's name" is not the player's.
const FILLER: &str = "what|which|is|s|are|your|you|do|will|be|have|please|enter|the|a|an|of|or|and|if|any|to|for|\
    with|from|in|optional|required|full|real|name|names|address|player|participant|attendee|gaming|wargames|\
    wargaming|local|home|main|primary|member|belong|play|playing|bring|bringing|represent|representing|use|using|\
    chosen|choice|preferred|entry|fee|e";

/// The rank of a role that was read from a question, after that of any known heading.
pub(super) const LOOSE: usize = 1_000;

impl Role {
    pub const ALL: &[Self] = &[
        Self::Ignored,
        Self::Name,
        Self::FirstName,
        Self::LastName,
        Self::Club,
        Self::Email,
        Self::Nation,
        Self::Side,
        Self::SecondNation,
        Self::SecondSide,
        Self::ThirdNation,
        Self::ThirdSide,
        Self::FourthNation,
        Self::FourthSide,
        Self::Status,
        Self::Spare,
        Self::Paid,
        Self::Seeding,
        Self::FixedTable,
        Self::ByeVolunteer,
    ];

    /// The nation and side of each army, in order.
    pub const ARMIES: &[(Self, Self); MOST_ARMIES] = &[
        (Self::Nation, Self::Side),
        (Self::SecondNation, Self::SecondSide),
        (Self::ThirdNation, Self::ThirdSide),
        (Self::FourthNation, Self::FourthSide),
    ];

    pub fn id(self) -> &'static str {
        self.names().0
    }

    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|role| role.id() == id)
    }

    /// Its name on a form, and its heading in an export.
    pub fn label(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Ignored => ("ignored", "Ignored"),
            Self::Name => ("name", "Name"),
            Self::FirstName => ("first-name", "First name"),
            Self::LastName => ("last-name", "Last name"),
            Self::Club => ("club", "Club"),
            Self::Email => ("email", "Email"),
            Self::Nation => ("nation", "Nation"),
            Self::Side => ("side", "Side"),
            Self::SecondNation => ("nation-2", "Nation 2"),
            Self::SecondSide => ("side-2", "Side 2"),
            Self::ThirdNation => ("nation-3", "Nation 3"),
            Self::ThirdSide => ("side-3", "Side 3"),
            Self::FourthNation => ("nation-4", "Nation 4"),
            Self::FourthSide => ("side-4", "Side 4"),
            Self::Status => ("status", "Status"),
            Self::Spare => ("spare", "Spare"),
            Self::Paid => ("paid", "Paid"),
            Self::Seeding => ("seeding", "Seeding"),
            Self::FixedTable => ("fixed-table", "Fixed table"),
            Self::ByeVolunteer => ("bye-volunteer", "Bye volunteer"),
        }
    }

    pub(super) fn is_name(self) -> bool {
        matches!(self, Self::Name | Self::FirstName | Self::LastName)
    }

    /// The same role for the army with this index, if this is one of the first army's.
    pub(super) fn of_army(self, index: usize) -> Option<Self> {
        let (nation, side) = Self::ARMIES.get(index)?;
        match self {
            Self::Nation => Some(*nation),
            Self::Side => Some(*side),
            _ => None,
        }
    }

    /// The role that a heading names, and its rank: the lower, the surer.
    pub(super) fn of_heading(heading: &str) -> Option<(Self, usize)> {
        const ORDINALS: [&str; 4] = ["1|first", "2|second", "3|third", "4|fourth"];
        if heading.contains('@') {
            return None;
        }
        let words = cell::words(heading);
        let numbered = ORDINALS.iter().enumerate().find_map(|(index, ordinal)| {
            let (numbers, rest): (Vec<&str>, Vec<&str>) =
                words.split(' ').partition(|word| cell::is_in(ordinal, word));
            if numbers.is_empty() {
                return None;
            }
            let rest: Vec<&str> = rest.into_iter().filter(|word| !cell::is_in("st|nd|rd|th", word)).collect();
            let (role, rank) = Self::of_words(&rest.join(" "))?;
            Some((role.of_army(index)?, rank))
        });
        // What stands in brackets is a hint to whoever fills the column in.
        let before_hint = || Self::of_words(&cell::words(heading.split_once(['(', '[', '\n'])?.0));
        numbered.or_else(|| Self::of_words(&words)).or_else(before_hint)
    }

    fn of_words(words: &str) -> Option<(Self, usize)> {
        let known = HEADINGS.iter().find_map(|(role, list)| Some((*role, cell::place_in(list, words)?)));
        known.or_else(|| {
            let is_keyword = |word| KEYWORDS.iter().any(|(_, list)| cell::is_in(list, word));
            if !words.split(' ').all(|word| cell::is_in(FILLER, word) || is_keyword(word)) {
                return None;
            }
            let has = |list| words.split(' ').any(|word| cell::is_in(list, word));
            match KEYWORDS.iter().find(|(_, list)| has(list))?.0 {
                Self::FirstName if has("last|surname|family") => Some((Self::Name, LOOSE)),
                Self::Nation if has("name") => None,
                role => Some((role, LOOSE)),
            }
        })
    }
}
