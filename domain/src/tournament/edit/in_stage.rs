//! What a round's stage means for an edit: which edits it takes, and how its lineup follows them.

use super::Edit;
use crate::formats::Format;
use crate::ids::EntryId;
use crate::refusal::{Refusal, Result};
use crate::text;
use crate::tournament::Tournament;
use crate::tournament::entry::Entry;
use crate::tournament::lineup::Lineup;
use crate::tournament::round::Round;

impl Edit {
    /// The stage's own check sees to the rest, such as who may meet whom.
    pub(super) fn check_suits(self, tournament: &Tournament, round: &Round) -> Result<()> {
        let format: Format = tournament.format_of(round);
        let has_game = |player: EntryId| round.match_of(player).is_some();
        let refusal: &str = match self {
            Self::Regroup { .. }
                if format.round_robin().is_none() || round.lineup.is_none() || round.published =>
            {
                "Players change groups only in the draft that begins a round robin or a league."
            }
            Self::Pin { .. } if !format.is_swiss() => {
                "Only a Swiss draw chooses opponents, so this game needs no pin."
            }
            Self::NoShow { substitute: Some(player), .. } if tournament.has_knockout_bye(round, player) => {
                "A bye in a knockout is a place in the next round, so its holder cannot step in. Give a forfeit instead."
            }
            Self::Move { .. } if format.is_league() => "A league’s games have no tables.",
            Self::Unpair { player } if format.is_league() && has_game(player) => KEEPS_ITS_GAMES,
            Self::SitOut { .. } | Self::NoShow { .. } if format.is_league() => KEEPS_ITS_GAMES,
            Self::Swap { .. } if format.is_league() && round.published => {
                "In a league everyone has a game against everyone. Clear the result, and enter it in the right game."
            }
            _ => return Ok(()),
        };
        Err(Refusal::conflict(refusal))
    }

    /// The new lineup, if the edit is to the seeds or groups of a draft whose games follow from them.
    pub(super) fn applied_to_lineup(self, tournament: &Tournament, round: &Round) -> Result<Option<Lineup>> {
        let has_fixtures: bool = !round.published && !tournament.format_of(round).is_swiss();
        let Some(mut lineup) = round.lineup.clone().filter(|_| has_fixtures) else { return Ok(None) };
        match self {
            Self::Swap { a, b } => {
                let outsiders: Vec<EntryId> =
                    [a, b].into_iter().filter(|player| !lineup.has(*player)).collect();
                if a == b || outsiders.len() == 2 {
                    return Err(Refusal::invalid(
                        "Choose two different players, of whom at least one is in the stage.",
                    ));
                }
                outsiders.into_iter().try_for_each(|player| check_can_join(tournament, player))?;
                lineup.swap(a, b);
            }
            Self::Regroup { player, group } => {
                text::check_range("group", group as usize, 1..=lineup.groups().len())?;
                let index: usize =
                    lineup.index_of(player).ok_or_else(|| tournament.not_in_stage(player, round.stage))?;
                lineup.seeds[index].group = group;
                lineup.by_hand = true;
            }
            _ => return Ok(None),
        }
        tournament.check_lineup(round.stage, &lineup)?;
        Ok(Some(lineup))
    }

    /// While a stage has only its first round, whoever is put in that round is put in the stage.
    pub(super) fn admit_outsiders(self, tournament: &Tournament, round: &mut Round) -> Result<()> {
        let Some(mut lineup) = tournament.lineup(round.stage).cloned() else { return Ok(()) };
        for outsider in tournament.outsiders(round, &lineup) {
            if tournament.rounds_of(round.stage).len() > 1 {
                return Err(tournament.not_in_stage(outsider, round.stage));
            }
            check_can_join(tournament, outsider)?;
            match self {
                Self::Swap { a, b } | Self::NoShow { player: a, substitute: Some(b), .. } => {
                    lineup.swap(a, b);
                    round.bench.retain(|(player, _)| lineup.has(*player) || ![a, b].contains(player));
                }
                _ => lineup.add(outsider),
            }
            round.lineup = Some(Lineup { by_hand: true, ..lineup.clone() });
        }
        Ok(())
    }
}

const KEEPS_ITS_GAMES: &str =
    "A league keeps all of its games. Postpone this one, give a walkover, or leave it unplayed.";

fn check_can_join(tournament: &Tournament, id: EntryId) -> Result<()> {
    let player: &Entry = tournament.roster.playing(id)?;
    if player.details.spare {
        let name: &str = player.name();
        return Err(Refusal::invalid(format!(
            "{name} is the spare, and takes no place. Unmark them on their page first."
        )));
    }
    Ok(())
}
