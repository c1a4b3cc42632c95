//! Walking two players through the laying of their own table, in the order of §3.2 and §3.3.

use super::Battle;
use super::scenarios::OBJECTIVES;
use crate::scoring::Seat;
use crate::terrain::Ground;
use crate::words::series;

/// Where a table's terrain comes from, if the organiser has not said.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    Laid,
    ByPlayers,
    Generated,
}

/// With the ids that are stored, and the labels.
pub(super) const LAYOUTS: [(Layout, &str, &str); 3] = [
    (Layout::Laid, "laid", "It is laid already"),
    (Layout::ByPlayers, "lay", "We will lay it"),
    (Layout::Generated, "generate", "Give us a map to copy"),
];

#[derive(Default)]
pub(super) struct Laying {
    pub first_filler: Option<Seat>,
    /// The zones that have been rolled, in order.
    pub filled: Vec<i32>,
    /// The dice of seats A and B, unless they tied.
    pub moves: [i32; 2],
    pub first_namer: Option<Seat>,
}

impl Laying {
    /// Turns are counted from 0.
    pub(super) fn filler(&self, turn: usize) -> Seat {
        in_turn(self.first_filler, turn)
    }
}

impl Battle<'_> {
    pub(super) fn choose_layout(&mut self, id: &str) -> String {
        self.layout =
            LAYOUTS.into_iter().find(|(_, own, _)| *own == id).map_or(Layout::Laid, |(layout, ..)| layout);
        match self.layout {
            Layout::Laid => "The terrain is laid already.".to_owned(),
            Layout::ByPlayers => "The players lay the terrain.".to_owned(),
            Layout::Generated => {
                self.state.objectives.get_or_insert(OBJECTIVES);
                format!("The players took a generated map, with {}.", self.state.objectives_in_words())
            }
        }
    }

    /// The zone that was last rolled is filled before the next is rolled for.
    pub(super) fn how_to_fill(&self, turn: usize) -> String {
        let roller: &str = self.state.name(self.laying.filler(turn));
        if turn == 0 {
            return format!(
                "Zones 1 to 3 run along one long edge, and 4 to 6 along the other. {roller} rolls a D6 for the first zone to fill (§3.2.1)."
            );
        }
        format!(
            "{} Then {roller} rolls a D6 for the next zone, and rolls again if it is filled (§3.2.1).",
            self.fill_latest()
        )
    }

    pub(super) fn how_to_fill_the_last(&self) -> String {
        let last: i32 = (1..=6).find(|zone| !self.laying.filled.contains(zone)).unwrap_or(6);
        format!(
            "{} Then {} fills zone {last} in the same way (§3.2.1).",
            self.fill_latest(),
            self.state.name(self.laying.filler(5))
        )
    }

    pub(super) fn how_to_move(&self) -> String {
        let [a, b] = self.laying.moves;
        let (higher, most, fewest): (Seat, i32, i32) = if a > b { (Seat::A, a, b) } else { (Seat::B, b, a) };
        let mut turns: Vec<&str> = Vec::new();
        for round in 1..=most {
            turns.push(self.state.name(higher));
            turns.extend((round <= fewest).then(|| self.state.name(higher.other())));
        }
        format!(
            "In each turn, move or pivot one piece, or pass. The turns are: {}. Stop early if you both pass. No piece may \
             leave its zone wholly, and a candidate must stay legal. Water, bridges and desert roads stay where they are (§3.2.2).",
            turns.join(", ")
        )
    }

    pub(super) fn how_to_lay_roads(&self) -> String {
        let rule: &str = if self.ground == Some(Ground::Desert) {
            "If there is a town, join it by road to any desert road, and to its nearest table edge. Lay no other road"
        } else {
            "Together, lay roads that join every village, town and bridge. Each long edge has 2 or 3 exits, and each short \
             edge 1 or 2. A road crosses a river only at a bridge"
        };
        format!("{rule} (§3.2.3).")
    }

    pub(super) fn how_to_name(&self) -> String {
        let count: usize = self.state.objectives.unwrap_or(OBJECTIVES) as usize;
        let turns = (0..count).map(|turn| self.state.name(in_turn(self.laying.first_namer, turn)));
        format!(
            "In each turn, name one candidate as an objective. The turns are: {} (§3.3).",
            series(turns, "and")
        )
    }

    fn fill_latest(&self) -> String {
        let turn: usize = self.laying.filled.len().saturating_sub(1);
        let zone: i32 = self.laying.filled.last().copied().unwrap_or(1);
        let (candidate, water): (&str, &str) = match (self.ground, zone) {
            (Some(Ground::Desert), _) => (
                "may name a hill, village or small town there as a candidate",
                "Carry on any desert road that touches the zone.",
            ),
            (_, 2 | 5) => (
                "names its candidate: a village, a town, a bridge over a stream or its highest hill",
                "Carry on any watercourse that touches the zone.",
            ),
            _ => (
                "names its candidate: a village, a town, a bridge or its highest hill",
                "Carry on any watercourse that touches the zone.",
            ),
        };
        format!(
            "{} fills zone {zone} with everything but ordinary roads, and {candidate}. A candidate’s centre is 250 mm or more \
             from every edge, and no part of it is nearer than 150 mm. {water}",
            self.state.name(self.laying.filler(turn))
        )
    }
}

fn in_turn(first: Option<Seat>, turn: usize) -> Seat {
    let first: Seat = first.unwrap_or(Seat::A);
    if turn.is_multiple_of(2) { first } else { first.other() }
}
