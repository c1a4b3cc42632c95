//! The lineup of a stage whose first round is made by hand, or comes from a file.

use std::collections::{HashMap, HashSet};

use super::Tournament;
use super::draw::Pair;
use super::intake::Intake;
use super::lineup::Lineup;
use super::round::{Benched, Round};
use crate::formats::{Fixtures, Seed};
use crate::ids::EntryId;
use crate::pairing::ByeReason;

/// What the organiser has said of a stage that is about to begin.
#[derive(Default)]
pub(crate) struct Named {
    pub players: HashSet<EntryId>,
    pub pairs: Vec<Pair>,
    pub seeds: HashMap<EntryId, u32>,
    pub groups: HashMap<EntryId, u32>,
}

impl Tournament {
    /// Gives the first round of a stage its lineup. That is the one that a draw would give, as far as `named` allows.
    pub(crate) fn line_up(&self, round: &mut Round, named: &Named) {
        let intake: Intake<'_> = self.intake(round.stage);
        let usual: Lineup = intake.lineup();
        let is_swiss: bool = self.format_of(round).is_swiss();
        let mut players: Vec<EntryId> = named.players.iter().copied().collect();
        players.retain(|id| !(is_swiss && self.roster.get(*id).is_some_and(|player| player.details.spare)));

        let usual_seeds: HashMap<EntryId, usize> = usual.players().zip(0..).collect();
        let has_outsider: bool = players.iter().any(|player| !usual_seeds.contains_key(player));
        if named.seeds.is_empty() && !has_outsider {
            players = usual.players().collect();
        }
        let earlier = self.stage_standings(round.stage - 1).rows().filter(|_| has_outsider);
        let places: HashMap<EntryId, u32> = earlier.map(|(player, row)| (player.id, row.place)).collect();
        players.sort_by_key(|player| {
            let given: u32 = named.seeds.get(player).copied().unwrap_or(u32::MAX);
            let usual_seed: usize = usual_seeds.get(player).copied().unwrap_or(usize::MAX);
            (given, places.get(player).copied().unwrap_or(u32::MAX), usual_seed, self.roster.entry(*player))
        });

        let groups: HashMap<EntryId, u32> = match self.format_of(round).round_robin() {
            Some(_) if !named.groups.is_empty() => named.groups.clone(),
            Some(each) if each.groups > 1 => connected(&players, &named.pairs)
                .filter(|(count, _)| *count == each.groups_for(players.len()) as u32)
                .map_or_else(|| usual.groups_by_player(), |(_, groups)| groups),
            _ => HashMap::new(),
        };
        let seed = |entrant: EntryId| Seed { entrant, group: groups.get(&entrant).copied().unwrap_or(1) };
        let seeds: Vec<Seed<EntryId>> = players.into_iter().map(seed).collect();
        let by_hand: bool = seeds != usual.seeds;
        round.basis = (!by_hand).then(|| intake.basis());
        round.lineup = Some(Lineup { seeds, by_hand, ..usual });
    }

    /// Gives the byes that a knockout's bracket leaves no choice about, to those whom `round` leaves out.
    pub(crate) fn add_bracket_byes(&self, round: &mut Round) {
        let mut rounds: Vec<Round> = self.rounds_of(round.stage).to_vec();
        rounds.retain(|earlier| earlier.number < round.number);
        rounds.push(round.clone());
        let Some(bracket) = self.bracket(&rounds) else { return };
        let (Fixtures { byes, .. }, placed) = (bracket.fixtures(rounds.len() - 1), round.placed());
        for player in byes.into_iter().filter_map(|entry| self.roster.entered_as(entry)) {
            if !placed.contains(&player.id) {
                round.bench.push((player.id, Benched::Bye { why: ByeReason::Bracket }));
            }
        }
    }
}

/// The groups that `pairs` divide the players into, and how many there are. `None` if anyone has no game.
fn connected(players: &[EntryId], pairs: &[Pair]) -> Option<(u32, HashMap<EntryId, u32>)> {
    let mut opponents: HashMap<EntryId, Vec<EntryId>> = HashMap::new();
    for &Pair { a, b } in pairs {
        opponents.entry(a).or_default().push(b);
        opponents.entry(b).or_default().push(a);
    }
    let (mut count, mut groups): (u32, HashMap<EntryId, u32>) = (0, HashMap::new());
    for first in players {
        if groups.contains_key(first) {
            continue;
        }
        count += 1;
        let mut reached: Vec<EntryId> = vec![*first];
        while let Some(player) = reached.pop() {
            if groups.insert(player, count).is_none() {
                reached.extend(opponents.get(&player)?);
            }
        }
    }
    Some((count, groups))
}
