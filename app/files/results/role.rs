//! What the organiser can say that a column of results holds.

use super::header::{Field, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Role {
    pub id: &'static str,
    pub label: &'static str,
    pub(super) holds: Option<(Field, Seat)>,
}

impl Role {
    const IGNORED: Self = Self { id: "ignored", label: "Ignored", holds: None };

    pub const ALL: &[Self] = &[
        Self::IGNORED,
        Self::new("round", "Round", Field::Round, Seat::A),
        Self::new("table", "Table", Field::Table, Seat::A),
        Self::new("a", "Player A", Field::Name, Seat::A),
        Self::new("b", "Player B", Field::Name, Seat::B),
        Self::new("score-a", "Score A, or both scores", Field::Score, Seat::A),
        Self::new("score-b", "Score B", Field::Score, Seat::B),
        Self::new("secondary-a", "Secondary A", Field::Secondary, Seat::A),
        Self::new("secondary-b", "Secondary B", Field::Secondary, Seat::B),
        Self::new("winner", "Winner", Field::Winner, Seat::A),
        Self::new("result-a", "Result for A", Field::Result, Seat::A),
        Self::new("result-b", "Result for B", Field::Result, Seat::B),
        Self::new("status", "Status", Field::Status, Seat::A),
        Self::new("points-given", "Points given", Field::Credit, Seat::A),
        Self::new("email-a", "Email A", Field::Email, Seat::A),
        Self::new("email-b", "Email B", Field::Email, Seat::B),
        Self::new("namesake-a", "Namesake A", Field::Namesake, Seat::A),
        Self::new("namesake-b", "Namesake B", Field::Namesake, Seat::B),
        Self::new("stage", "Stage", Field::Stage, Seat::A),
        Self::new("group", "Group", Field::Group, Seat::A),
        Self::new("seed-a", "Seed A", Field::Seed, Seat::A),
        Self::new("seed-b", "Seed B", Field::Seed, Seat::B),
    ];

    const fn new(id: &'static str, label: &'static str, field: Field, seat: Seat) -> Self {
        Self { id, label, holds: Some((field, seat)) }
    }

    pub(super) fn holding(holds: Option<(Field, Seat)>) -> Self {
        Self::ALL.iter().copied().find(|role| role.holds == holds).unwrap_or(Self::IGNORED)
    }
}
