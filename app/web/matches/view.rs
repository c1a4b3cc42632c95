//! A match between two teams, in the words that templates show.

use adjutant_domain::ids::EntryId;
use adjutant_domain::scoring::{Seat, Verdict, Winner};
use adjutant_domain::teams::{Compare, MatchUps};
use adjutant_domain::tournament::review::{Remarks, Review};
use adjutant_domain::tournament::round::Round;
use adjutant_domain::tournament::team_match::{Board, Spot, TeamMatch};
use adjutant_domain::tournament::{Tournament, table};

use crate::web::views::GameView;

pub struct MatchView<'a> {
    tournament: &'a Tournament,
    pub teams: &'a TeamMatch,
    /// "11–15". Absent in a league.
    pub tables: Option<String>,
    pub sides: [SideView<'a>; 2],
    pub remarks: Remarks,
}

pub struct SideView<'a> {
    pub seat: Seat,
    pub id: EntryId,
    pub name: &'a str,
    pub club: &'a str,
    /// Absent until a game has ended.
    pub score: Option<i64>,
    pub has_won: bool,
}

pub struct BoardView<'a> {
    /// Absent in a league.
    pub table: Option<u32>,
    /// Those of seats A and B.
    pub names: [String; 2],
    /// Absent for a forfeit.
    pub game: Option<GameView<'a>>,
    /// "7–2" or "Forfeit". Empty until there is a result.
    pub result: String,
    /// "12–8", if the match is decided by these.
    pub points: String,
    pub winner: Option<Seat>,
}

impl<'a> MatchView<'a> {
    pub fn new(tournament: &'a Tournament, teams: &'a TeamMatch) -> Self {
        let winner: Option<Winner> = tournament.match_score(teams).and_then(|score| score.winner);
        let side = |seat: Seat| SideView {
            seat,
            id: teams.team(seat),
            name: tournament.roster.name(teams.team(seat)),
            club: tournament.roster.get(teams.team(seat)).map_or("", |team| team.club()),
            score: tournament.running_score(teams, seat),
            has_won: winner.is_some_and(|winner| winner.verdict(seat) == Verdict::Win),
        };
        let tables: Option<String> =
            teams.state.details.kind.has_table().then(|| table::ranges(&teams.state.tables));
        Self { tournament, teams, tables, sides: Seat::BOTH.map(side), remarks: Remarks::default() }
    }

    /// Every match of a round that is between teams, with its remarks.
    pub fn all(tournament: &'a Tournament, round: &'a Round, review: &Review) -> Vec<Self> {
        let explained = round.matches.iter().zip(review.matches.iter().cloned());
        explained
            .filter_map(|(met, remarks)| Some(Self { remarks, ..Self::new(tournament, met.teams()?) }))
            .collect()
    }

    /// In table order.
    pub fn boards(&self) -> Vec<BoardView<'a>> {
        let mut boards: Vec<Board> = self.teams.state.boards.clone();
        boards.sort_by_key(|board| board.table);
        boards.into_iter().map(|board| self.board(board)).collect()
    }

    fn board(&self, board: Board) -> BoardView<'a> {
        let (game, result) = (self.teams.game_at(board), self.tournament.board_result(self.teams, board));
        let is_by_points: bool = self
            .tournament
            .event
            .settings
            .teams
            .as_ref()
            .is_some_and(|rules| rules.compare == Compare::Points);
        BoardView {
            table: self.tables.as_ref().map(|_| board.table),
            names: Seat::BOTH.map(|seat| self.name_at(seat, board.position(seat))),
            game: game.map(|game| GameView::new(self.tournament, game)),
            result: match game {
                Some(game) => self.tournament.scoreline(game, Seat::A).unwrap_or_default(),
                None => "Forfeit".to_owned(),
            },
            points: result.filter(|_| is_by_points).map(|(_, [a, b])| format!("{a}–{b}")).unwrap_or_default(),
            winner: result.and_then(|(winner, _)| winner.seat()),
        }
    }

    /// Whoever has a spot, and why they do not play if they do not.
    pub fn name_at(&self, seat: Seat, position: usize) -> String {
        let spot: Spot = self.teams.spot(seat, position);
        match spot.player() {
            Some(player) => format!("{}{}", self.tournament.roster.name(player), spot.mark()),
            None => format!("Empty seat {}", position + 1),
        }
    }

    pub fn army_at(&self, seat: Seat, position: usize) -> String {
        let player = self.teams.spot(seat, position).player().and_then(|id| self.tournament.roster.get(id));
        player.map(|player| self.tournament.army_names(player)).unwrap_or_default()
    }

    pub fn side(&self, seat: Seat) -> &SideView<'a> {
        &self.sides[seat.pick(0, 1)]
    }

    /// "Rooks v Pawns".
    pub fn title(&self) -> String {
        format!("{} v {}", self.sides[0].name, self.sides[1].name)
    }

    /// What its score counts.
    pub fn measure(&self) -> &'static str {
        self.tournament.event.settings.teams.as_ref().map_or("", |rules| rules.compare.name())
    }

    /// Who has won, or what each team still needs.
    pub fn outlook(&self) -> Vec<String> {
        self.tournament.describe_match(self.teams)
    }

    /// The same as one team sees it.
    pub fn outlook_for(&self, seat: Seat) -> String {
        let sentences: Vec<String> = self.outlook();
        sentences.get(seat.pick(0, 1)).or(sentences.first()).cloned().unwrap_or_default()
    }

    pub fn is_for_captains(&self) -> bool {
        self.tournament.match_ups() == MatchUps::Captains
    }

    /// A CSS class, and the same in words.
    pub fn status(&self) -> (&'static str, &'static str) {
        match self.tournament.match_score(self.teams) {
            _ if !self.teams.has_all_boards() => ("reported", "match-ups"),
            Some(score) if score.winner.is_some() => ("confirmed", "confirmed"),
            Some(score) if score.is_level_knockout => ("disputed", "level"),
            _ => ("playing", "playing"),
        }
    }
}
