//! A team's players, as the desk and its captain arrange them.

use adjutant_domain::commands::teams::{Rearrangement, TeamDetails};
use adjutant_domain::ids::EntryId;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::entry::{Details, Entry};
use adjutant_domain::tournament::membership::Entrants;

use crate::error::{Error, Result};
use crate::http::Fields;

pub struct Member<'a> {
    pub player: &'a Entry,
    pub is_captain: bool,
    /// "reserve", "does not play", "dropped" or the like.
    pub remark: Option<&'static str>,
    pub can_move_up: bool,
    pub can_leave: bool,
}

/// In the team's order.
pub fn members<'a>(tournament: &'a Tournament, team: &Entry) -> Vec<Member<'a>> {
    let has_teams: bool = tournament.entrants() == Entrants::Teams;
    let captain: Option<EntryId> =
        tournament.roster.captain(team.id).filter(|_| has_teams).map(|captain| captain.id);
    let first_choice: Vec<EntryId> = tournament.first_choice(team.id);
    let mut members: Vec<Member<'a>> = Vec::new();
    for player in tournament.roster.members(team.id) {
        let role: Option<&str> = match first_choice.contains(&player.id) {
            _ if !player.plays() => Some("does not play"),
            true => None,
            false => Some("reserve"),
        };
        members.push(Member {
            player,
            is_captain: captain == Some(player.id),
            remark: player.badge().or(role),
            can_move_up: has_teams && player.plays() && !members.is_empty(),
            can_leave: !tournament.has_played(player.id),
        });
    }
    members
}

/// The team after one of the buttons beside its players.
pub fn rearranged(mut team: TeamDetails, form: &Fields) -> Result<TeamDetails> {
    let player: EntryId = EntryId(form.required("player")?);
    let how: Rearrangement = match form.text("do") {
        "up" => Rearrangement::MoveUp,
        "captain" => Rearrangement::MakeCaptain,
        "plays" => Rearrangement::Play,
        "watches" => Rearrangement::Watch,
        "out" => Rearrangement::TakeOut,
        _ => return Err(Error::invalid("Choose a change to make.")),
    };
    team.rearrange(player, how);
    Ok(team)
}

/// The players whose names are typed, with one on each line.
pub fn newcomers(tournament: &Tournament, form: &Fields) -> Result<Vec<Details>> {
    let names: Vec<&str> =
        form.text("names").lines().map(str::trim).filter(|name| !name.is_empty()).collect();
    if let Some(name) = tournament.roster.first_repeated(&names) {
        let refusal: String = format!(
            "{name} is entered already, or typed twice. Tick a player who is in no {} yet. Add a namesake under Players.",
            tournament.entrants().one()
        );
        return Err(Error::invalid(refusal).at("names"));
    }
    Ok(names.into_iter().map(|name| Details { name: name.to_owned(), ..Details::default() }).collect())
}

/// Those in no team who are ticked.
pub fn ticked(tournament: &Tournament, form: &Fields) -> Vec<EntryId> {
    let players = tournament.roster.players().map(|player| player.id);
    players.filter(|player| form.is_on(&format!("with-{player}"))).collect()
}
