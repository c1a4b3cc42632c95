//! Setting one game up, a step at a time.

use adjutant_domain::commands::results::LoneGame;
use adjutant_domain::commands::set_up::{Move, Offer, Surroundings};
use adjutant_domain::history::Record;
use adjutant_domain::ids::{ArmyId, GameId};
use adjutant_domain::refusal::Refusal;
use adjutant_domain::rulesets::Pack;
use adjutant_domain::text;
use adjutant_domain::tournament::game::Game;
use adjutant_domain::tournament::no_such_game;
use adjutant_domain::tournament::scenario::{GameSetUp, SetUps};

use super::access::{Participant, Staff, Visit};
use super::duties::Referee;
use super::lists;
use super::lock::Lock;
use crate::error::{Error, Result};
use crate::store;

/// The set-up of a game in a published round.
pub async fn of(visit: &Visit, game: &Game) -> Result<GameSetUp> {
    visit.tournament().await?.visible_round(game.round, false).map_err(|_| no_such_game())?;
    let found =
        store::scenarios::set_up(&mut *visit.app.pool.get().await?, visit.event().id, game.id).await?;
    Ok(found.ok_or_else(no_such_game)?)
}

/// Those of some published games that are the player's own.
pub async fn of_own_games(player: &Participant, games: &[GameId]) -> Result<SetUps> {
    if games.is_empty() {
        return Ok(SetUps::new());
    }
    store::scenarios::set_ups_of(&mut *player.app.pool.get().await?, player.event().id, games).await
}

/// What a player can seal. Empty unless it is their turn to.
pub async fn offers(player: &Participant, game: &Game, set_up: &GameSetUp) -> Result<Vec<Offer>> {
    let tournament = player.tournament().await?;
    let pack: &Pack = &tournament.pack;
    let Some(seat) =
        game.seat_of(player.seat_holder()).filter(|seat| set_up.is_waiting_for_seal(pack, *seat))
    else {
        return Ok(Vec::new());
    };
    // A pair's game names no army, so a partner seals from their own.
    let own: Option<ArmyId> =
        game.army(seat).or(tournament.roster.find(player.id())?.armies().next().map(|(army, _)| army));
    let approved = match own.zip(set_up.steps.list(pack, seat)) {
        Some((army, base)) => lists::reinforcements(player, army, base).await?,
        None => None,
    };
    Ok(set_up.offers(pack, seat, approved.as_deref()))
}

pub async fn play(player: &Participant, id: GameId, chosen: Move) -> Result<()> {
    let title: Option<String> = match &chosen {
        Move::Seal { option, list } => own_title(player, id, option, *list).await?,
        _ => None,
    };
    update(Lock::by_player(player).await?, id, |set_up, around| {
        set_up.play(around, player.seat_holder(), chosen, title)
    })
    .await
}

pub async fn take_back(staff: &Staff<Referee>, id: GameId, steps_done: Option<usize>) -> Result<()> {
    update(Lock::by_staff(staff).await?, id, |set_up, around| {
        set_up.take_back(around, staff.staff_seated_as(), steps_done)
    })
    .await
}

/// The title of the player's own approved option, if they have such a list.
async fn own_title(
    player: &Participant,
    id: GameId,
    option: &str,
    list: Option<usize>,
) -> Result<Option<String>> {
    let tournament = player.tournament().await?;
    let game = tournament.game(id)?;
    let offers = offers(player, game, &of(player, game).await?).await?;
    match offers.iter().find(|offer| offer.option.id == option && offer.list == list) {
        Some(offer) => Ok(offer.list.map(|_| offer.option.name.clone())),
        None if offers.is_empty() => Ok(None),
        None => {
            let offered = text::list(offers.iter().map(|offer| offer.option.label()));
            Err(Error::invalid(format!("That is not open to you in this game. Your choices are {offered}.")))
        }
    }
}

async fn update(
    mut lock: Lock,
    id: GameId,
    step: impl FnOnce(&mut GameSetUp, Surroundings<'_>) -> Result<Record, Refusal>,
) -> Result<()> {
    let (conn, event) = lock.store();
    let lone: LoneGame = store::games::get(conn, event, id).await?;
    let pack: Pack = store::events::pack(conn, event).await?;
    let mut set_up: GameSetUp = store::scenarios::set_up(conn, event, id).await?.ok_or_else(no_such_game)?;
    let record: Record = step(&mut set_up, Surroundings { event: &lock.event, pack: &pack, game: &lone })?;
    store::scenarios::save_set_ups(lock.store().0, event, [(id, set_up)].into()).await?;
    lock.commit_for(&[lone.game.a, lone.game.b], record).await
}
