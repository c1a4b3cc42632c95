//! A knockout's bracket with its names and scores, in parts that each fit a phone, a screen or a page.

use super::Tournament;
use super::round::{Benched, Place, Round};
use crate::formats::knockout::{Bracket, Slot, Tie, round_name};
use crate::ids::EntryId;

/// A part begins with at most this many ties, and so has at most four rounds.
const TIES_IN_A_PART: usize = 8;
/// The part that has the final begins no later than the quarter-finals.
const FEWEST_CLOSING_TIES: usize = 4;

#[derive(Clone, Debug)]
pub struct Part {
    /// Empty if it is the whole bracket.
    pub title: String,
    pub columns: Vec<Column>,
    pub third_place: Option<Branch>,
    /// Whether it has the latest round.
    pub is_live: bool,
}

#[derive(Clone, Debug)]
pub struct Column {
    pub title: String,
    /// Whether it is the last round to have been drawn.
    pub is_latest: bool,
    /// Two neighbours lead to one of the next column.
    pub branches: Vec<Branch>,
}

/// One tie.
#[derive(Clone, Debug)]
pub struct Branch {
    pub sides: [Side; 2],
    /// While its game is being played.
    pub table: Option<u32>,
}

#[derive(Clone, Debug, Default)]
pub struct Side {
    pub player: Option<EntryId>,
    /// Absent while the standings are held back.
    pub seed: Option<u32>,
    /// "Bye" if nobody will come, and empty until someone does.
    pub name: String,
    pub score: String,
    pub has_won: bool,
}

/// A bracket, and the rounds that it was made from.
struct Tree<'a> {
    tournament: &'a Tournament,
    rounds: &'a [Round],
    bracket: Bracket,
}

impl Tournament {
    pub fn has_bracket(&self) -> bool {
        self.published().last().is_some_and(|round| self.format_of(round).knockout().is_some())
    }

    /// The published bracket. Empty if the event is not in a knockout.
    pub fn tree(&self) -> Vec<Part> {
        self.tree_of(self.published_of(self.current_stage()))
    }

    /// From the first of a knockout's `rounds` on.
    pub fn tree_of(&self, rounds: &[Round]) -> Vec<Part> {
        let Some(bracket) = self.bracket(rounds) else { return Vec::new() };
        let tree: Tree<'_> = Tree { tournament: self, rounds, bracket };
        let count: usize = tree.bracket.rounds.first().map_or(0, Vec::len) / TIES_IN_A_PART;
        if count < 2 {
            return vec![tree.closing_part(0, String::new())];
        }
        let closing_ties: usize = (count / 2).max(FEWEST_CLOSING_TIES);
        let first_closing: usize =
            tree.bracket.rounds.iter().take_while(|ties| ties.len() > closing_ties).count();
        let mut parts: Vec<Part> =
            (0..count).map(|index| tree.section(index, count, first_closing)).collect();
        parts.push(tree.closing_part(first_closing, format!("The last {}", 2 * closing_ties)));
        parts
    }

    /// Whoever has won the final.
    pub fn champion(&self) -> Option<EntryId> {
        let (player, row) = self.standings().rows().next()?;
        row.run().filter(|run| run.last_of == 1).map(|_| player.id)
    }
}

impl Tree<'_> {
    fn section(&self, index: usize, count: usize, first_closing: usize) -> Part {
        let mut columns: Vec<Column> = Vec::new();
        for (round, ties) in self.bracket.rounds.iter().enumerate().filter(|(_, ties)| ties.len() >= count) {
            let width: usize = ties.len() / count;
            columns.push(self.column(round, &ties[index * width..][..width]));
        }
        let title: String = match (count, index) {
            (2, 0) => "Top half".to_owned(),
            (2, _) => "Bottom half".to_owned(),
            _ => format!("Section {} of {count}", index + 1),
        };
        Part { title, columns, third_place: None, is_live: self.rounds.len() <= first_closing }
    }

    fn closing_part(&self, first: usize, title: String) -> Part {
        let rounds = self.bracket.rounds.iter().enumerate().skip(first);
        Part {
            title,
            columns: rounds.map(|(round, ties)| self.column(round, ties)).collect(),
            third_place: self.bracket.third_place.map(|tie| self.branch(self.bracket.rounds.len() - 1, &tie)),
            is_live: self.rounds.len() > first,
        }
    }

    fn column(&self, round: usize, ties: &[Tie]) -> Column {
        Column {
            title: round_name(2 * self.bracket.rounds[round].len() as u32),
            is_latest: round + 1 == self.rounds.len(),
            branches: ties.iter().map(|tie| self.branch(round, tie)).collect(),
        }
    }

    fn branch(&self, round: usize, tie: &Tie) -> Branch {
        let round: Option<&Round> = self.rounds.get(round);
        let sides: [Side; 2] = tie.slots.map(|slot| self.side(round, tie, slot));
        let met = round.zip(sides[0].player).and_then(|(round, player)| round.match_of(player));
        Branch { sides, table: met.filter(|(met, _)| met.is_awaited()).map(|(met, _)| met.table()) }
    }

    fn side(&self, round: Option<&Round>, tie: &Tie, slot: Slot) -> Side {
        let player = match slot {
            Slot::Taken(entry) => self.tournament.roster.entered_as(entry),
            Slot::Awaited => None,
            Slot::Empty => return Side { name: "Bye".to_owned(), ..Side::default() },
        };
        let Some(player) = player else { return Side::default() };
        let score: Option<String> = match round.map(|round| round.place_of(player.id)) {
            Some(Place::Table(game, seat)) => {
                self.tournament.shown_score(game, seat).map(|score| score.to_string())
            }
            Some(Place::Match(teams, seat)) => {
                self.tournament.running_score(teams, seat).map(|score| score.to_string())
            }
            Some(Place::Bench(Benched::Walkover { .. })) => Some("w/o".to_owned()),
            _ => None,
        };
        Side {
            player: Some(player.id),
            seed: self.bracket.seed_of(player.number).filter(|_| !self.tournament.event.holds_standings()),
            name: self.tournament.roster.distinct_name(player.id),
            score: score.unwrap_or_default(),
            has_won: tie.winner == Some(player.number),
        }
    }
}
