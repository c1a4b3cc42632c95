//! What the odds and dice need from outside the domain: the game at a table, and seeds.

use adjutant_domain::games::Calculator;
use adjutant_domain::ids::ArmyId;
use adjutant_domain::odds::{KnownAtTable, VisibleList};
use adjutant_domain::rulesets::Pack;
use adjutant_domain::scoring::Seat;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::entry::Entry;
use adjutant_domain::tournament::game::Game;
use adjutant_domain::tournament::scenario::GameSetUp;

use super::access::Visit;
use super::{lists, secrets, set_up};
use crate::error::{Error, Result};

pub fn calculator(pack: &Pack) -> Result<&'static dyn Calculator> {
    pack.calculator().ok_or_else(|| Error::not_found(format!("Adjutant has no odds for {}.", pack.name())))
}

/// It owes nothing to an event's seed, so a roll gives no draw away.
pub fn fresh_seed() -> Result<u64> {
    secrets::random_seed()
}

/// A published game's environment, and those of its lists that the caller may see.
pub async fn table(visit: &Visit, tournament: &Tournament, game: &Game) -> Result<KnownAtTable> {
    let set_up: GameSetUp = set_up::of(visit, game).await?;
    let environment: Option<String> =
        tournament.pack.environment_of(set_up.steps.assignment()).map(|environment| environment.id.clone());
    let mut table: KnownAtTable = KnownAtTable { environment, lists: Vec::new() };
    if tournament.pack.builder().is_none() {
        return Ok(table);
    }
    let own_seat: Seat = visit.seated_as().and_then(|own| game.seat_of(own)).unwrap_or(Seat::A);
    let mut armies: Vec<(&Entry, ArmyId)> = fielded(tournament, game, own_seat)?;
    armies.extend(fielded(tournament, game, own_seat.other())?);
    armies.sort_by_key(|(player, _)| visit.player() != Some(player.id));
    for (player, army) in armies {
        if let Some(content) = lists::at_table(visit, army).await? {
            table.lists.push(VisibleList { key: army.to_string(), owner: player.name().to_owned(), content });
        }
    }
    Ok(table)
}

/// A pair's game names no army, so each partner's first is taken.
fn fielded<'a>(tournament: &'a Tournament, game: &Game, seat: Seat) -> Result<Vec<(&'a Entry, ArmyId)>> {
    let mut armies: Vec<(&Entry, ArmyId)> = Vec::new();
    for player in tournament.roster.players_of(tournament.roster.find(game.player(seat))?) {
        let first: Option<ArmyId> = player.armies().next().map(|(army, _)| army);
        armies.extend(game.army(seat).or(first).map(|army| (player, army)));
    }
    Ok(armies)
}
