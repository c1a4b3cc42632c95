//! Setting one game up, a step at a time.

use adjutant_domain::rulesets::{Answer, Ask, Pack, Reinforcement, Sealed};
use adjutant_domain::scoring::Seat;
use serde::Deserialize;

use super::access::{Participant, Staff, Visit};
use super::change::Change;
use super::duties::Referee;
use super::{lists, results};
use crate::error::{self, Error, Result};
use crate::model::history::{Record, opponents};
use crate::model::ids::GameId;
use crate::model::round::Game;
use crate::model::scenario::{GameSetUp, SEAT_NAMES};
use crate::model::snapshot::no_such_game;
use crate::model::text;
use crate::store;

/// What a player can do at a step. Either can do any of these for both, but for sealing.
#[derive(Deserialize, schemars::JsonSchema)]
#[schemars(rename = "SetUpMove")]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Move {
    Roll {
        step: String,
    },
    Dice {
        step: String,
        dice: Vec<u8>,
    },
    Choose {
        step: String,
        choice: String,
    },
    /// With an approved Spearhead list, `list` says which of its options it is: see [`offers`].
    Seal {
        option: String,
        list: Option<usize>,
    },
    /// That seat's reinforcement is written down, and will not be sealed.
    OnPaper {
        step: String,
        seat: Seat,
    },
    /// `steps_done` is the number that the player saw, so that a double tap undoes one step.
    Undo {
        steps_done: Option<usize>,
    },
}

/// One thing that a player can seal.
pub struct Offer {
    pub option: Reinforcement,
    /// Its place in the player's approved army, if it is from there.
    pub list: Option<usize>,
}

/// The set-up of a game in a published round.
pub async fn of(visit: &Visit, game: &Game) -> Result<GameSetUp> {
    visit.snapshot().await?.visible_round(game.round, false).map_err(|_| no_such_game())?;
    let found =
        store::scenarios::set_up(&mut *visit.app.pool.get().await?, visit.event().id, game.id).await?;
    found.ok_or_else(no_such_game)
}

/// What a player can seal: whatever their role allows, narrowed to their own options if their list is approved.
/// Empty unless it is their turn to seal.
pub async fn offers(player: &Participant, game: &Game, set_up: &GameSetUp) -> Result<Vec<Offer>> {
    let pack = &player.snapshot().await?.pack;
    let ask = set_up.steps.progress(pack, SEAT_NAMES).next.map(|prompt| prompt.ask);
    let (Some(seat), Some(Ask::Seal { waiting })) = (game.seat_of(player.id()), ask) else {
        return Ok(Vec::new());
    };
    let approved = match game.army(seat).zip(set_up.steps.list(pack, seat)) {
        Some((army, base)) => lists::reinforcements(player, army, base).await?,
        None => None,
    };
    let mut offers: Vec<Offer> = Vec::new();
    for option in waiting.into_iter().filter(|(whose, _)| *whose == seat).flat_map(|(_, options)| options) {
        let is_from_list: bool = pack.builder().is_some_and(|builder| builder.supplies_option(&option.id));
        let Some(own) = approved.as_ref().filter(|_| is_from_list) else {
            offers.push(Offer { list: None, option });
            continue;
        };
        for listed in own.iter().filter(|listed| listed.option == option.id) {
            let mut titled: Reinforcement = option.clone();
            titled.name.clone_from(&listed.title);
            offers.push(Offer { list: Some(listed.index), option: titled });
        }
    }
    Ok(offers)
}

pub async fn play(player: &Participant, id: GameId, chosen: Move) -> Result<()> {
    let title = match &chosen {
        Move::Seal { option, list } => own_title(player, id, option, *list).await?,
        _ => None,
    };
    let mut change = Change::by_player(player).await?;
    let (game, seat) = results::own_game(&mut change, player, id).await?;
    let seed = change.event.settings.pairing.seed;
    update(change, &game, |pack, set_up| {
        let (step, answer) = match chosen {
            Move::Roll { step } => (step, Answer::Roll { seed }),
            Move::Dice { step, dice } => (step, Answer::Dice(dice)),
            Move::Choose { step, choice } => (step, Answer::Choice(choice)),
            Move::OnPaper { step, seat } => (step, Answer::OnPaper(seat)),
            Move::Undo { steps_done } => return undo(pack, set_up, Some(seat), steps_done),
            Move::Seal { option, .. } => {
                let sealed = set_up.steps.seal(pack, seat, &option)?;
                set_up.sealed.retain(|earlier| earlier.seat() != seat);
                set_up.sealed.push(title.into_iter().fold(sealed, Sealed::titled));
                return Ok("Sealed a reinforcement for");
            }
        };
        set_up.steps.answer(pack, &step, answer)?;
        Ok("Answered a step in setting up")
    })
    .await
}

/// Staff can take back any step, a sealed choice included.
pub async fn take_back(staff: &Staff<Referee>, id: GameId, steps_done: Option<usize>) -> Result<()> {
    let mut change = Change::by_staff(staff).await?;
    let game = results::published_game(&mut change, id).await?;
    let own_seat = staff.plays_as().and_then(|player| game.seat_of(player));
    update(change, &game, |pack, set_up| undo(pack, set_up, own_seat, steps_done)).await
}

/// The title of the player's own approved option, if they have such a list.
async fn own_title(
    player: &Participant,
    id: GameId,
    option: &str,
    list: Option<usize>,
) -> Result<Option<String>> {
    let snapshot = player.snapshot().await?;
    let game = snapshot.game(id)?;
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

fn undo(
    pack: &Pack,
    set_up: &mut GameSetUp,
    by: Option<Seat>,
    steps_done: Option<usize>,
) -> Result<&'static str> {
    if steps_done.is_some_and(|seen| seen != set_up.steps.steps_done()) {
        return Err(Error::new(
            error::Kind::Stale,
            "The set-up has moved on since you loaded it. Look at it again.",
        ));
    }
    set_up.steps.undo(pack, by)?;
    Ok("Took back a step in setting up")
}

/// The history says that a step was taken, and never what was chosen.
async fn update(
    mut change: Change,
    game: &Game,
    step: impl FnOnce(&Pack, &mut GameSetUp) -> Result<&'static str>,
) -> Result<()> {
    if game.has_reports() {
        return Err(Error::conflict("A result has been reported, so the set-up can no longer change."));
    }
    let pack = change.pack().await?;
    let (conn, event) = change.store();
    let mut set_up = store::scenarios::set_up(conn, event, game.id).await?.ok_or_else(no_such_game)?;
    let verb = step(&pack, &mut set_up)?;
    store::scenarios::save_set_ups(conn, event, vec![(game.id, set_up)]).await?;
    change.tell_only([game.a, game.b]);
    change.commit(Record::new(format!("{verb} {} (round {})", opponents(game), game.round))).await
}
