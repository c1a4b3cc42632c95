//! Setting one game up, a step at a time. It needs only that game and its set-up.

use serde::Deserialize;

use super::results::LoneGame;
use crate::history::{Deed, GameDeed, Record};
use crate::ids::EntryId;
use crate::lists::ListOption;
use crate::refusal::{Kind, Refusal, Result};
use crate::rulesets::{Answer, Ask, Pack, Reinforcement, Sealed};
use crate::scoring::Seat;
use crate::tournament::event::Event;
use crate::tournament::game::Game;
use crate::tournament::scenario::{GameSetUp, SEAT_NAMES};

/// What a player can do at a step. Either can do any of these for both, but for sealing.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "SetUpMove"))]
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
    /// With an approved list, `list` says which of its options it is.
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

/// What a set-up is played by.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub event: &'a Event,
    pub pack: &'a Pack,
    pub game: &'a LoneGame,
}

/// One thing that a player can seal.
pub struct Offer {
    pub option: Reinforcement,
    /// Its place in the player's approved army, if it is from there.
    pub list: Option<usize>,
}

impl GameSetUp {
    pub fn is_waiting_for_seal(&self, pack: &Pack, seat: Seat) -> bool {
        !self.options_to_seal(pack, seat).is_empty()
    }

    /// Whatever a seat's role allows, narrowed to the options of their own list if one is `approved`.
    pub fn offers(&self, pack: &Pack, seat: Seat, approved: Option<&[ListOption]>) -> Vec<Offer> {
        let mut offers: Vec<Offer> = Vec::new();
        for option in self.options_to_seal(pack, seat) {
            let is_from_list: bool =
                pack.builder().is_some_and(|builder| builder.supplies_option(&option.id));
            let Some(own) = approved.filter(|_| is_from_list) else {
                offers.push(Offer { list: None, option });
                continue;
            };
            for listed in own.iter().filter(|listed| listed.option == option.id) {
                let mut titled: Reinforcement = option.clone();
                titled.name.clone_from(&listed.title);
                offers.push(Offer { list: Some(listed.index), option: titled });
            }
        }
        offers
    }

    /// `title` is what the player's own list calls the option that they seal.
    pub fn play(
        &mut self,
        around: Surroundings<'_>,
        player: EntryId,
        chosen: Move,
        title: Option<String>,
    ) -> Result<Record> {
        let Surroundings { event, pack, game } = around;
        event.check_open()?;
        let seat: Seat = game.seat_of(player)?;
        check_unplayed(&game.game)?;
        let did: GameDeed = match chosen {
            Move::Roll { step } => {
                self.answer(pack, &step, Answer::Roll { seed: event.settings.pairing.seed })?
            }
            Move::Dice { step, dice } => self.answer(pack, &step, Answer::Dice(dice))?,
            Move::Choose { step, choice } => self.answer(pack, &step, Answer::Choice(choice))?,
            Move::OnPaper { step, seat } => self.answer(pack, &step, Answer::OnPaper(seat))?,
            Move::Seal { option, .. } => self.seal(pack, seat, &option, title)?,
            Move::Undo { steps_done } => self.undo(pack, Some(seat), steps_done)?,
        };
        self.steps.follow_request_for_table(pack, event.settings.pairing.seed)?;
        Ok(Record::new(Deed::to_game(&game.game, did)))
    }

    /// Staff can take back any step, a sealed choice included, unless it is in their own game.
    pub fn take_back(
        &mut self,
        around: Surroundings<'_>,
        own_entry: Option<EntryId>,
        steps_done: Option<usize>,
    ) -> Result<Record> {
        around.event.check_open()?;
        around.game.check_published()?;
        let game: &Game = &around.game.game;
        check_unplayed(game)?;
        let did: GameDeed =
            self.undo(around.pack, own_entry.and_then(|own| game.seat_of(own)), steps_done)?;
        self.steps.follow_request_for_table(around.pack, around.event.settings.pairing.seed)?;
        Ok(Record::new(Deed::to_game(game, did)))
    }

    fn options_to_seal(&self, pack: &Pack, seat: Seat) -> Vec<Reinforcement> {
        let Some(Ask::Seal { waiting }) = self.steps.progress(pack, SEAT_NAMES).next.map(|prompt| prompt.ask)
        else {
            return Vec::new();
        };
        waiting.into_iter().filter(|(whose, _)| *whose == seat).flat_map(|(_, options)| options).collect()
    }

    fn answer(&mut self, pack: &Pack, step: &str, answer: Answer) -> Result<GameDeed> {
        self.steps.answer(pack, step, answer)?;
        Ok(GameDeed::AnsweredStep)
    }

    fn seal(&mut self, pack: &Pack, seat: Seat, option: &str, title: Option<String>) -> Result<GameDeed> {
        let mut sealed: Sealed = self.steps.seal(pack, seat, option)?;
        if let Some(title) = title {
            sealed = sealed.titled(title);
        }
        self.sealed.retain(|earlier| earlier.seat() != seat);
        self.sealed.push(sealed);
        Ok(GameDeed::Sealed)
    }

    fn undo(&mut self, pack: &Pack, by: Option<Seat>, steps_done: Option<usize>) -> Result<GameDeed> {
        if steps_done.is_some_and(|seen| seen != self.steps.steps_done()) {
            return Err(Refusal::new(
                Kind::Stale,
                "The set-up has moved on since you loaded it. Look at it again.",
            ));
        }
        self.steps.undo(pack, by)?;
        Ok(GameDeed::TookBackStep)
    }
}

fn check_unplayed(game: &Game) -> Result<()> {
    if game.has_reports() {
        return Err(Refusal::conflict("A result has been reported, so the set-up can no longer change."));
    }
    Ok(())
}
