//! Swiss: everyone plays in every round, against someone who has done about as well and whom they have not met.

use super::Results;
use crate::pairing::{self, Draw, DrawError, Request};
use crate::standings::{self, Row};

pub(super) fn draw(request: &Request) -> Result<Draw, DrawError> {
    pairing::draw(request)
}

/// By points, and then by the event's tiebreaks.
pub(super) fn rank(results: &Results<'_>) -> Vec<Row> {
    standings::rank(results.scoring, &results.entrants, &results.rounds, &results.adjustments)
}
