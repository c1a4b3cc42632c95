//! The forms of a match's pages. A field that is kept between steps has the match's version in its name, so that
//! what was chosen at one step can never count for the next.

use adjutant_domain::commands::matches::MatchMove;
use adjutant_domain::ids::EntryId;
use adjutant_domain::scoring::Seat;
use adjutant_domain::text;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::draw::Pair;
use adjutant_domain::tournament::team_match::{Spot, TeamMatch};

use super::view::MatchView;
use crate::error::{Error, Result};
use crate::http::Fields;
use crate::web::forms::Choice;

/// One row for each player of one team, with the other team's to choose from.
pub struct GamesForm {
    /// Each field, and its player's name.
    pub rows: Vec<(String, String)>,
    pub opponents: Vec<Choice>,
}

/// Brings one of a team's players into a seat.
pub struct SeatForm {
    pub seat: Seat,
    pub players: Vec<Choice>,
    pub seats: Vec<Choice>,
    pub has_reserve: bool,
}

pub fn opponent_field(teams: &TeamMatch, player: EntryId) -> String {
    format!("against-{}-{player}", teams.version)
}

impl GamesForm {
    /// It starts from the games as they are proposed, or else as they stand.
    pub fn new(form: &mut Fields, view: &MatchView<'_>, seat: Seat) -> Self {
        let teams: &TeamMatch = view.teams;
        let standing: Vec<[usize; 2]> = teams.positions();
        for Pair { a, b } in
            teams.pairs_for(teams.state.proposal.as_ref().map_or(&standing, |own| &own.positions))
        {
            form.suggest(&opponent_field(teams, seat.pick(a, b)), seat.pick(b, a));
        }
        let present = |seat: Seat| {
            let label = move |position: usize| {
                text::joined(&[view.name_at(seat, position), view.army_at(seat, position)])
            };
            teams
                .squad(seat)
                .iter()
                .enumerate()
                .filter_map(move |(position, spot)| Some((spot.present()?, label(position))))
        };
        let is_short: bool = present(seat.other()).count() < teams.size();
        let blank: &str = if is_short { "Choose, or leave for a win by forfeit" } else { "Choose" };
        Self {
            rows: present(seat).map(|(player, label)| (opponent_field(teams, player), label)).collect(),
            opponents: Choice::after_blank(
                blank,
                present(seat.other()).map(|(player, label)| Choice::new(player, label)),
            ),
        }
    }
}

impl SeatForm {
    pub fn new(tournament: &Tournament, view: &MatchView<'_>, seat: Seat) -> Self {
        let teams: &TeamMatch = view.teams;
        let mut form: Self = Self { seat, players: Vec::new(), seats: Vec::new(), has_reserve: false };
        for player in tournament.roster.available(teams.team(seat)) {
            let is_reserve: bool = teams.position_of(player.id).is_none();
            form.has_reserve |= is_reserve;
            form.players.push(Choice::new(
                player.id,
                text::joined(&[player.name(), if is_reserve { "reserve" } else { "" }]),
            ));
        }
        for position in 0..teams.size() {
            form.seats.push(Choice::new(
                position + 1,
                format!("{}. {}", position + 1, view.name_at(seat, position)),
            ));
        }
        form
    }

    pub fn field(&self, name: &str) -> String {
        format!("{}.{name}", self.seat.pick("a", "b"))
    }
}

/// The player of a spot, and whether they can be marked missing or marked as back.
pub fn switch(spot: Spot) -> Option<(EntryId, bool)> {
    match spot {
        Spot::Plays(player) => Some((player, true)),
        Spot::Missing(player) => Some((player, false)),
        Spot::Left(_) | Spot::Empty => None,
    }
}

pub fn read(form: &Fields) -> Result<MatchMove> {
    let version: i64 = form.required("version")?;
    let player = |field: &str| form.required(field).map(EntryId);
    Ok(match form.text("do") {
        "choose" => {
            let ticked =
                numbered::<usize>(form, &format!("tick-{version}-")).filter(|(_, field)| form.is_on(field));
            MatchMove::Choose {
                seats: ticked.map(|(seat, _)| seat).chain(form.number(&format!("seat-{version}"))?).collect(),
            }
        }
        "games" => {
            let mut games: Vec<Pair> = Vec::new();
            for (own, field) in numbered::<i64>(form, &format!("against-{version}-")) {
                games.extend(form.number(field)?.map(|other| Pair { a: EntryId(own), b: EntryId(other) }));
            }
            games.sort_by_key(|game| game.a);
            MatchMove::Games { games }
        }
        side @ ("a" | "b") => MatchMove::Field {
            player: player(&format!("{side}.player"))?,
            seat: form.required(&format!("{side}.seat"))?,
        },
        "here" => MatchMove::Field { player: player("player")?, seat: form.required("seat")? },
        "missing" => MatchMove::Missing { player: player("player")? },
        "back" => MatchMove::Back,
        "winner" => MatchMove::Winner { team: player("team")? },
        _ => return Err(Error::invalid("Choose a change to make.")),
    })
}

/// The fields whose names are `start` and a number.
fn numbered<'a, N: std::str::FromStr>(
    form: &'a Fields,
    start: &str,
) -> impl Iterator<Item = (N, &'a str)> + use<'a, N> {
    let start: String = start.to_owned();
    form.pairs().filter_map(move |(name, _)| Some((name.strip_prefix(&start)?.parse().ok()?, name.as_str())))
}
