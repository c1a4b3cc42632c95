//! A score laid out by position. Standings read each figure many times, and finding one by its id is slow.

use crate::scoring::{MOST_COUNTERS, SECONDARY, Score, Scoring, VP};

const BEFORE_COUNTERS: usize = 2;

/// The raw score, the secondary one, and then the event's counters in their order.
#[derive(Clone, Copy, Default)]
pub(super) struct Figures([i32; BEFORE_COUNTERS + MOST_COUNTERS]);

/// Where a figure is. One that the event lacks is nowhere, and reads as 0.
#[derive(Clone, Copy)]
pub(super) struct Position(usize);

impl Position {
    pub(super) const VP: Self = Self(0);
    pub(super) const SECONDARY: Self = Self(1);

    pub(super) fn of(scoring: &Scoring, id: &str) -> Self {
        let counter = || scoring.counters.iter().position(|counter| counter.id == id);
        match id {
            VP => Self::VP,
            SECONDARY => Self::SECONDARY,
            _ => Self(counter().map_or(usize::MAX, |index| BEFORE_COUNTERS + index)),
        }
    }
}

impl Figures {
    pub(super) fn of(scoring: &Scoring, score: &Score) -> Self {
        let mut figures: Self = Self::default();
        (figures.0[Position::VP.0], figures.0[Position::SECONDARY.0]) = (score.vp, score.secondary);
        for (id, value) in score.counters.iter() {
            if let Some(figure) = figures.0.get_mut(Position::of(scoring, id).0) {
                *figure = value;
            }
        }
        figures
    }

    pub(super) fn at(&self, position: Position) -> i32 {
        self.0.get(position.0).copied().unwrap_or(0)
    }

    pub(super) fn counters(&self) -> &[i32] {
        &self.0[BEFORE_COUNTERS..]
    }
}
