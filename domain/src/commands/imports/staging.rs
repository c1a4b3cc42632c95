//! What the rows of a file say of a stage, and what they mean in its format.

use std::collections::{BTreeMap, HashMap};

use super::{Placement, ResultRow};
use crate::formats::Format;
use crate::ids::EntryId;
use crate::refusal::{Refusal, Result};
use crate::tournament::Tournament;
use crate::tournament::by_hand::Named;
use crate::tournament::draw::Pair;
use crate::tournament::round::{Benched, Round};

pub(super) fn check_stage_numbers(tournament: &Tournament, round: &Round, rows: &[ResultRow]) -> Result<()> {
    for row in rows {
        if let Some(stage) = row.staging.stage.filter(|stage| *stage != round.stage) {
            let fault: String = format!(
                "The file has round {} in stage {stage}, but here it is in stage {}, “{}”. Give the event the \
                 format that the file was played in, and check that the file has every game of that stage.",
                round.number,
                round.stage,
                tournament.event.settings.stage_name(round.stage)
            );
            return Err(Refusal::in_row(row.row, fault));
        }
    }
    Ok(())
}

/// What the file says of the stage that `first` begins. Only a round robin can have players who are not in its
/// first round.
pub(super) fn named(
    tournament: &Tournament,
    first: &Round,
    by_round: &BTreeMap<u32, Vec<ResultRow>>,
) -> Named {
    let is_round_robin: bool = tournament.format_of(first).round_robin().is_some();
    let is_last_stage: bool = first.stage as usize == tournament.event.settings.formats().len();
    let last_round: u32 = if is_last_stage { u32::MAX } else { tournament.stage_of(first.number).last_round };
    let mut named: Named = Named::default();
    for ResultRow { round, placement, staging, .. } in
        by_round.range(first.number..).flat_map(|(_, rows)| rows)
    {
        let is_in_stage: bool = match staging.stage {
            Some(stage) => stage == first.stage,
            None => *round == first.number || (is_round_robin && *round <= last_round),
        };
        if !is_in_stage {
            continue;
        }
        let players: Vec<EntryId> =
            placement.players().into_iter().map(|id| tournament.roster.drawn_as(*id)).collect();
        if let [a, b] = players[..] {
            named.pairs.push(Pair { a, b });
        }
        for (player, seed) in players.into_iter().zip(staging.seeds) {
            named.players.insert(player);
            named.seeds.extend(seed.map(|seed| (player, seed)));
            named.groups.extend(staging.group.map(|group| (player, group)));
        }
    }
    named
}

/// Those whose last row says that they had dropped, each with its round.
pub(super) fn retirements(by_round: &BTreeMap<u32, Vec<ResultRow>>) -> HashMap<EntryId, u32> {
    let mut retirements: HashMap<EntryId, u32> = HashMap::new();
    for ResultRow { round, placement, .. } in by_round.values().flatten() {
        for player in placement.players() {
            retirements.remove(player);
        }
        if let Placement::Walkover { loser: player, has_dropped: true, .. }
        | Placement::NoGame { player, reason: Benched::Retired } = *placement
        {
            retirements.insert(player, *round);
        }
    }
    retirements
}

/// The rows as the round's format takes them: a walkover is a row for each player, and a rest is no row.
pub(super) fn suited(
    tournament: &Tournament,
    round: &Round,
    rows: &[ResultRow],
    remarks: &mut Vec<(usize, String)>,
) -> Vec<ResultRow> {
    let format: Format = tournament.format_of(round);
    let mut suited: Vec<ResultRow> = Vec::new();
    for row in rows {
        let mut bench = |player: EntryId, reason: Benched| {
            suited.push(ResultRow { placement: Placement::NoGame { player, reason }, ..row.clone() });
        };
        match row.placement {
            Placement::Walkover { winner, loser, .. } if format.is_swiss() => {
                bench(winner, Benched::ForfeitWin);
                bench(loser, Benched::NoShow);
                let remark: &str =
                    "This is a forfeit, and was read as a win for one player and an absence for the other.";
                remarks.push((row.row, remark.to_owned()));
            }
            Placement::Walkover { winner, loser, has_dropped } => {
                bench(winner, Benched::Walkover { over: loser });
                bench(loser, if has_dropped { Benched::Retired } else { Benched::NoShow });
            }
            Placement::NoGame { player, reason: Benched::Retired } if format.is_swiss() => {
                bench(player, Benched::NoShow)
            }
            Placement::NoGame { player, reason: Benched::AwardedBye } if format.round_robin().is_some() => {
                let name: &str = tournament.roster.name(player);
                remarks.push((
                    row.row,
                    format!("A round robin has no byes, so {name} rests and scores nothing."),
                ));
            }
            Placement::Rest { player } if format.is_swiss() => bench(player, Benched::SitsOut),
            Placement::Rest { .. } => {}
            _ => suited.push(row.clone()),
        }
    }
    suited
}
