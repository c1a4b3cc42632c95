//! What the organiser can say that a column of results holds.

use adjutant_domain::scoring::{Scoring, Seat};
use adjutant_domain::tournament::membership::Entrants;

use super::heading::Field;
use crate::files::spreadsheet::IGNORED;

/// Those that every event has, each with its id and its label.
const USUAL: [(&str, &str, Field, Seat); 25] = [
    ("round", "Round", Field::Round, Seat::A),
    ("table", "Table", Field::Table, Seat::A),
    ("a", "Player A", Field::Name, Seat::A),
    ("b", "Player B", Field::Name, Seat::B),
    ("score-a", "Score A, or both scores", Field::Score, Seat::A),
    ("score-b", "Score B", Field::Score, Seat::B),
    ("secondary-a", "Secondary A", Field::Secondary, Seat::A),
    ("secondary-b", "Secondary B", Field::Secondary, Seat::B),
    ("winner", "Winner", Field::Winner, Seat::A),
    ("result-a", "Result for A", Field::Result, Seat::A),
    ("result-b", "Result for B", Field::Result, Seat::B),
    ("status", "Status", Field::Status, Seat::A),
    ("points-given", "Points given", Field::Credit, Seat::A),
    ("email-a", "Email A", Field::Email, Seat::A),
    ("email-b", "Email B", Field::Email, Seat::B),
    ("namesake-a", "Namesake A", Field::Namesake, Seat::A),
    ("namesake-b", "Namesake B", Field::Namesake, Seat::B),
    ("stage", "Stage", Field::Stage, Seat::A),
    ("group", "Group", Field::Group, Seat::A),
    ("seed-a", "Seed A", Field::Seed, Seat::A),
    ("seed-b", "Seed B", Field::Seed, Seat::B),
    ("conceded", "Conceded by", Field::Conceded, Seat::A),
    ("points-set-a", "Points set A", Field::SetPoints, Seat::A),
    ("points-set-b", "Points set B", Field::SetPoints, Seat::B),
    ("points-reason", "Reason for the points", Field::PointsReason, Seat::A),
];

const OF_TEAMS: [(&str, &str, Field, Seat); 2] =
    [("team-a", "Team A", Field::Team, Seat::A), ("team-b", "Team B", Field::Team, Seat::B)];

/// `None` for a column that is ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Role(pub(super) Option<(Field, Seat)>);

impl Role {
    pub fn all(scoring: &Scoring, entrants: Entrants) -> Vec<Self> {
        let of_teams = OF_TEAMS.iter().filter(|_| entrants == Entrants::Teams);
        let usual = USUAL.iter().chain(of_teams).map(|(_, _, field, seat)| Self(Some((*field, *seat))));
        let counters = (0..scoring.counters.len())
            .flat_map(|index| Seat::BOTH.map(|seat| Self(Some((Field::Counter(index), seat)))));
        [Self(None)].into_iter().chain(usual).chain(counters).collect()
    }

    pub fn id(self, scoring: &Scoring) -> String {
        self.names(scoring).0
    }

    pub fn label(self, scoring: &Scoring) -> String {
        self.names(scoring).1
    }

    fn names(self, scoring: &Scoring) -> (String, String) {
        if let Some((Field::Counter(index), seat)) = self.0
            && let Some(counter) = scoring.counters.get(index)
        {
            let letter: &str = seat.pick("A", "B");
            return (
                format!("counter-{}-{}", counter.id, letter.to_lowercase()),
                format!("{} {letter}", counter.name),
            );
        }
        let usual = USUAL.iter().chain(&OF_TEAMS).find(|(_, _, field, seat)| self.0 == Some((*field, *seat)));
        let (id, label) = usual.map_or((IGNORED, "Ignored"), |(id, label, ..)| (*id, *label));
        (id.to_owned(), label.to_owned())
    }
}
