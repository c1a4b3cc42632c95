//! Who goes into a stage: who is in, who is level, and who has left.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use sha2::{Digest, Sha256};

use super::Tournament;
use super::entry::Entry;
use super::lineup::Lineup;
use super::standings::Standings;
use crate::formats::round_robin::across_groups;
use crate::formats::{Format, Qualifier, Seed};
use crate::ids::EntryId;
use crate::standings::{Figure, Row};
use crate::text;

/// Who would go into a stage, by the standings of the stage before or else by the players' seeding.
pub struct Intake<'a> {
    tournament: &'a Tournament,
    pub stage: u32,
    /// The best first.
    pub taken: Vec<Candidate<'a>>,
    /// Those who are still here and miss it, the best first.
    pub left_out: Vec<Candidate<'a>>,
    /// Those who have left, but would be in.
    pub passed_over: Vec<&'a Entry>,
    /// Players who are level on everything, of whom some are in. The event's seed has put them in this order.
    pub level: Vec<Vec<EntryId>>,
    gone: Vec<EntryId>,
}

#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub player: &'a Entry,
    /// In the stage before, if there is one.
    pub row: Option<&'a Row>,
    /// Their place, or their place in their group once ties are settled, or their seeding.
    tier: u32,
}

impl Tournament {
    pub fn intake(&self, stage: u32) -> Intake<'_> {
        self.intake_among(stage, |candidate| candidate.player.is_active())
    }

    /// Who would have gone into a stage that has begun, had the earlier results always been as they are now.
    pub(super) fn intake_in_hindsight(&self, stage: u32, lineup: &Lineup) -> Intake<'_> {
        let (members, gone): (HashSet<EntryId>, HashSet<&EntryId>) =
            (lineup.players().collect(), lineup.gone.iter().collect());
        self.intake_among(stage, |Candidate { player, row, .. }| {
            let had_entered: bool = members.contains(&player.id) || row.is_some_and(|row| row.played() > 0);
            had_entered && !gone.contains(&player.id)
        })
    }

    fn intake_among(&self, stage: u32, is_here: impl Fn(&Candidate<'_>) -> bool) -> Intake<'_> {
        let (order, ties) =
            if stage == 1 { (self.by_seeding(), Vec::new()) } else { self.by_standing(stage) };
        // Nobody is left out of a first stage. If it is too small, it is refused.
        let size: Option<u32> = self.event.settings.format(stage).size().filter(|_| stage > 1);
        let size: usize = size.map_or(usize::MAX, |size| size as usize);
        let (taken, left_out, passed_over, level, gone) = Default::default();
        let mut intake: Intake<'_> =
            Intake { tournament: self, stage, taken, left_out, passed_over, level, gone };
        for candidate in order {
            let has_room: bool = intake.taken.len() < size;
            if !is_here(&candidate) {
                intake.gone.push(candidate.player.id);
                intake.passed_over.extend(has_room.then_some(candidate.player));
            } else if has_room {
                intake.taken.push(candidate);
            } else {
                intake.left_out.push(candidate);
            }
        }
        let (taken, gone): (HashSet<EntryId>, HashSet<&EntryId>) =
            (intake.players().collect(), intake.gone.iter().collect());
        for mut tie in ties {
            tie.retain(|player| !gone.contains(player));
            if tie.len() > 1 && taken.contains(&tie[0]) {
                intake.level.push(tie);
            }
        }
        intake
    }

    fn by_seeding(&self) -> Vec<Candidate<'_>> {
        let mut order: Vec<Candidate<'_>> = Vec::new();
        for player in self.roster.field() {
            order.push(Candidate { player, row: None, tier: player.details.seeding.unwrap_or(u32::MAX) });
        }
        order.sort_by_cached_key(|candidate| (candidate.tier, self.lot(candidate.player)));
        order
    }

    /// Everyone of the stage before, and the ties among them that the event's seed has settled.
    fn by_standing(&self, stage: u32) -> (Vec<Candidate<'_>>, Vec<Vec<EntryId>>) {
        let standings: Standings<'_> = self.stage_standings(stage - 1);
        let place = |row: &Row| row.group().map_or((0, row.place), |own| (own.group, own.place));
        let mut order: Vec<Candidate<'_>> = Vec::new();
        for (player, row) in standings.rows() {
            order.push(Candidate { player, row: Some(row), tier: row.place });
        }
        order.sort_by_cached_key(|candidate| (candidate.row.map(place), self.lot(candidate.player)));
        let mut ties: Vec<Vec<EntryId>> = runs(&order, |candidate| candidate.row.map(place));
        if !standings.has_groups() {
            return (order, ties);
        }

        // Ties within a group are settled first, so that a group of three who are level cannot take three places.
        let mut sizes: HashMap<Option<u32>, u32> = HashMap::new();
        for candidate in &mut order {
            let so_far: &mut u32 = sizes.entry(candidate.group()).or_default();
            *so_far += 1;
            candidate.tier = *so_far;
        }
        let merit = |candidate: &Candidate<'_>| -> (u32, Option<Reverse<Vec<Figure>>>) {
            (candidate.tier, candidate.row.map(|row| across_groups(row, standings.tiebreaks())))
        };
        order.sort_by_cached_key(|candidate| (merit(candidate), self.lot(candidate.player)));
        ties.extend(runs(&order, merit));
        (order, ties)
    }

    /// What the event's seed gives a player. It does not depend on who else is entered.
    fn lot(&self, player: &Entry) -> [u8; 32] {
        let seed: Sha256 = Sha256::new_with_prefix(self.event.settings.pairing.seed.to_be_bytes());
        seed.chain_update(player.number.0.to_be_bytes()).finalize().into()
    }
}

/// The neighbours who have the same key.
fn runs<Key: PartialEq>(order: &[Candidate<'_>], key: impl Fn(&Candidate<'_>) -> Key) -> Vec<Vec<EntryId>> {
    let runs = order.chunk_by(|one, other| key(one) == key(other));
    runs.map(|run| run.iter().map(|candidate| candidate.player.id).collect()).collect()
}

impl Candidate<'_> {
    fn group(&self) -> Option<u32> {
        Some(self.row?.group()?.group)
    }
}

impl Intake<'_> {
    pub fn players(&self) -> impl Iterator<Item = EntryId> {
        self.taken.iter().map(|candidate| candidate.player.id)
    }

    pub(crate) fn lineup(&self) -> Lineup {
        let mut qualifiers: Vec<Qualifier> = Vec::new();
        let mut clubs: HashMap<String, usize> = HashMap::new();
        for candidate in &self.taken {
            let (club, next): (String, usize) = (text::plain(candidate.player.club()), clubs.len());
            qualifiers.push(Qualifier {
                entry: candidate.player.number,
                tier: candidate.tier,
                group: candidate.group(),
                club: (!club.is_empty()).then(|| *clubs.entry(club).or_insert(next)),
            });
        }
        let mut lineup: Lineup = Lineup { gone: self.gone.clone(), ..Lineup::default() };
        for Seed { entrant, group } in self.format().seed(&qualifiers) {
            let player: Option<&Entry> = self.tournament.roster.entered_as(entrant);
            lineup.seeds.extend(player.map(|player| Seed { entrant: player.id, group }));
        }
        lineup
    }

    /// A digest of who is in, and in what order.
    pub(super) fn basis(&self) -> Vec<u8> {
        let mut digest: Sha256 = Sha256::new();
        for candidate in &self.taken {
            digest.update(candidate.player.number.0.to_be_bytes());
        }
        digest.finalize().to_vec()
    }

    /// Whether the event's seed has left some of these level players out.
    pub fn is_split(&self, tie: &[EntryId]) -> bool {
        self.left_out.iter().any(|candidate| tie.contains(&candidate.player.id))
    }

    /// What the organiser should know before the stage is published, in sentences.
    pub fn notes(&self) -> Vec<String> {
        let (roster, settings) = (&self.tournament.roster, &self.tournament.event.settings);
        let mut notes: Vec<String> = Vec::new();
        let many: &str = settings.entrants().many();
        if let Some(size) = self.format().size().filter(|size| self.taken.len() < *size as usize) {
            let (stage, count) = (settings.stage_phrase(self.stage), self.taken.len());
            notes.push(format!(
                "There are only {count} {many} for {stage}, and not {size}. It shrinks to fit."
            ));
        }
        if let Some(round_robin) = self.format().round_robin()
            && round_robin.groups_for(self.taken.len()) < round_robin.groups as usize
        {
            let groups: String = text::count(round_robin.groups_for(self.taken.len()), "group");
            notes.push(format!(
                "A group needs two {many}, so there will be {groups} and not {}.",
                round_robin.groups
            ));
        }
        if !self.passed_over.is_empty() {
            let names: String =
                text::list(self.passed_over.iter().map(|player| roster.distinct_name(player.id)));
            notes.push(format!("Passed over, because they have left: {names}. Those below them move up."));
        }
        for tie in &self.level {
            let names: String = roster.names(tie);
            if self.is_split(tie) {
                let inside: Vec<EntryId> = self.players().filter(|player| tie.contains(player)).collect();
                notes.push(format!(
                    "{names} are level on every tiebreak at the line. The event’s random seed puts {} in.",
                    roster.names(&inside)
                ));
            } else if self.format().knockout().is_some() {
                notes.push(format!(
                    "{names} are level on every tiebreak. The event’s random seed gives their order."
                ));
            }
        }
        notes
    }

    fn format(&self) -> Format {
        self.tournament.event.settings.format(self.stage)
    }
}
