//! Who is expected in a round, and who has taken part.

use std::collections::{BTreeSet, HashSet};

use super::Tournament;
use super::arrangement::Arrangement;
use super::entry::Entry;
use super::round::{Benched, Place, Round};
use crate::formats::Format;
use crate::formats::knockout::Tie;
use crate::ids::EntryId;

impl Tournament {
    /// The active players who should be in a round of `stage`, with the spare if it can use one. The round need
    /// not have been drawn, if it comes next.
    fn expected_in(&self, stage: u32, number: u32) -> Vec<&Entry> {
        let rounds: &[Round] = self.rounds_of(stage);
        if rounds.is_empty() && stage > 1 {
            return self.intake(stage).taken.into_iter().map(|candidate| candidate.player).collect();
        }
        let mut expected: Vec<&Entry> = self.active_in(stage, self.lineup(stage));
        if let Some(bracket) = self.bracket(rounds) {
            let index: usize = rounds.partition_point(|round| round.number < number);
            expected.retain(|player| bracket.ties(index).any(|tie: &Tie| tie.has(player.number)));
        }
        expected
    }

    /// Those whom an edit could give a game in `round`. A stage's only round can still take in anyone.
    pub fn eligible_for(&self, round: &Round) -> HashSet<EntryId> {
        let is_open_to_all: bool =
            self.rounds_of(round.stage).len() == 1 && self.format_of(round).round_robin().is_none();
        let eligible: Vec<&Entry> = if is_open_to_all {
            self.roster.active().collect()
        } else {
            self.expected_in(round.stage, round.number)
        };
        eligible.into_iter().map(|player| player.id).collect()
    }

    /// Those who should be in `round`, and whom it does not account for. In a round robin that is nobody: whoever
    /// has no game is resting.
    pub fn unpaired(&self, round: &Round) -> Vec<&Entry> {
        if self.format_of(round).round_robin().is_some() { Vec::new() } else { self.unplaced(round) }
    }

    /// Those of a round robin who have no game in `round`. That is not a bye, and scores nothing.
    pub fn resting(&self, round: &Round) -> Vec<&Entry> {
        if matches!(self.format_of(round), Format::RoundRobin(_)) { self.unplaced(round) } else { Vec::new() }
    }

    fn unplaced(&self, round: &Round) -> Vec<&Entry> {
        let placed: HashSet<EntryId> = round.placed();
        let mut expected: Vec<&Entry> = self.expected_in(round.stage, round.number);
        expected.retain(|player| !player.details.spare && !placed.contains(&player.id));
        expected
    }

    /// Those who are not at a table in `round`, each with the reason in a word or two.
    pub fn without_game(&self, round: &Round) -> Vec<(EntryId, String)> {
        let mut without: Vec<(EntryId, String)> =
            round.bench.iter().map(|(player, why)| (*player, why.label())).collect();
        without.extend(self.unpaired(round).into_iter().map(|player| (player.id, "Unpaired".to_owned())));
        without.extend(self.resting(round).into_iter().map(|player| (player.id, "Rests".to_owned())));
        without
    }

    /// Those who have entered since the lineup of a first stage was settled, and are not in it.
    pub fn latecomers(&self) -> Vec<&Entry> {
        let Some(lineup) = self.lineup(1).filter(|_| self.latest_stage() == 1) else { return Vec::new() };
        let members: HashSet<EntryId> = lineup.players().collect();
        self.roster.field().filter(|player| !members.contains(&player.id)).collect()
    }

    /// Whether any published round accounts for them, if only by a rest.
    pub fn has_played(&self, player: EntryId) -> bool {
        let player: EntryId = self.roster.seated_as(player);
        self.published().iter().any(|round| {
            round.fielded().any(|own| own == player)
                || !matches!(round.place_of(player), Place::Unpaired)
                || round.lineup.as_ref().is_some_and(|own| own.has(player))
        })
    }

    /// Those who have had a game or a bye, or are in a lineup, and the players of such teams.
    /// Until there is a round, those who are entered.
    pub fn participants(&self) -> HashSet<EntryId> {
        if self.published().is_empty() {
            return self.roster.active().chain(self.roster.active_players()).map(|entry| entry.id).collect();
        }
        let mut all: HashSet<EntryId> =
            self.published().iter().flat_map(Round::present).chain(self.lined_up()).collect();
        let is_in_team =
            |player: &&Entry| player.takes_part() && player.team().is_some_and(|team| all.contains(&team));
        let members: Vec<EntryId> =
            self.roster.players().filter(is_in_team).map(|player| player.id).collect();
        all.extend(members);
        all
    }

    /// Those who are expected for the coming round and have not checked in. Nobody waits for a player who
    /// has been let off it.
    pub fn absentees(&self) -> Vec<&Entry> {
        let coming: u32 = self.coming_round();
        // Someone who misses an evening of a league has not left it.
        if !self.league().is_empty() && self.draft().is_none() && !self.is_between_stages() {
            return Vec::new();
        }
        let mut excused: BTreeSet<EntryId> = BTreeSet::new();
        for (_, arrangement) in &self.arrangements {
            if let Arrangement::Bye { round, player } | Arrangement::SitOut { round, player } = *arrangement
                && round == coming
            {
                excused.insert(player);
            }
        }
        for (player, why) in self.draft().iter().flat_map(|draft| &draft.bench) {
            if matches!(why, Benched::AwardedBye | Benched::SitsOut) {
                excused.insert(*player);
            }
        }
        let mut expected: Vec<&Entry> = self.expected_in(self.stage_of(coming).number, coming);
        expected.retain(|player| !player.details.checked_in && !excused.contains(&player.id));
        expected
    }
}
