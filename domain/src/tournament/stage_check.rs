//! What holds for every stage, whether its rounds were drawn, repaired, imported or restored.

use std::collections::{HashMap, HashSet};

use super::Tournament;
use super::game::GameKind;
use super::lineup::Lineup;
use super::matches::Match;
use super::round::{Benched, Round};
use crate::EntryNumber;
use crate::formats::knockout::{Bracket, LARGEST_KNOCKOUT, Tie};
use crate::formats::round_robin::{LARGEST_GROUP, RoundRobin};
use crate::formats::{Format, MOST_ROUNDS};
use crate::ids::EntryId;
use crate::refusal::{Refusal, Result};

impl Tournament {
    /// For a stage that has rounds.
    pub(crate) fn check_stage(&self, stage: u32) -> Result<()> {
        let format: Format = self.event.settings.format(stage);
        let Some(lineup) = self.lineup(stage) else { return Ok(()) };
        self.check_lineup(stage, lineup)?;
        for round in self.rounds_of(stage).iter().filter(|_| !format.is_swiss()) {
            self.check_bench(round)?;
        }
        match format {
            Format::Swiss(_) => {}
            Format::RoundRobin(each) | Format::League(each) => self.check_meetings(stage, lineup, each)?,
            Format::Knockout(_) => self.check_bracket(stage)?,
        }
        let last_round: u32 = self.stages()[stage as usize - 1].last_round;
        if last_round > MOST_ROUNDS {
            let fix: &str = match self.published_of(stage) {
                [] => "Use fewer players or more groups.",
                _ => "So the stage has no room for another player.",
            };
            return Err(Refusal::invalid(format!(
                "That would need {last_round} rounds, and an event takes {MOST_ROUNDS}. {fix}"
            )));
        }
        Ok(())
    }

    pub(crate) fn check_lineup(&self, stage: u32, lineup: &Lineup) -> Result<()> {
        let (format, count): (Format, usize) = (self.event.settings.format(stage), lineup.seeds.len());
        let mut listed: HashSet<EntryId> = HashSet::new();
        let many: &str = self.entrants().many();
        let most_groups: u32 = format.round_robin().map_or(1, |round_robin| round_robin.groups);
        for seed in &lineup.seeds {
            let name: &str = self.roster.entrant(seed.entrant)?.name();
            if !listed.insert(seed.entrant) {
                return Err(Refusal::invalid(format!(
                    "{name} is in the stage twice. Name each player once."
                )));
            }
            if !(1..=most_groups).contains(&seed.group) {
                let refusal: String =
                    format!("{name} is in group {}, but the stage has {most_groups}.", seed.group);
                return Err(Refusal::invalid(format!("{refusal} Choose one of them, or change the format.")));
            }
        }
        if count < 2 {
            return Err(Refusal::conflict(format!(
                "A stage needs two {many} at least. Add or reinstate some first."
            )));
        }
        let most: u32 = format.size().unwrap_or(LARGEST_KNOCKOUT);
        if format.knockout().is_some() && count > most as usize {
            let fix: &str =
                if most < LARGEST_KNOCKOUT { "Raise its size" } else { "Put another stage before it" };
            return Err(Refusal::invalid(format!(
                "The knockout takes {most} {many}, and would have {count}. {fix}, in the event’s format."
            )));
        }
        for group in lineup.groups().iter().filter(|_| format.round_robin().is_some()) {
            if !(2..=LARGEST_GROUP).contains(&group.len()) {
                return Err(Refusal::invalid(format!(
                    "Those who all meet each other must be from 2 to {LARGEST_GROUP} {many}, and one group would have {}. \
                     Change the number of groups in the event’s format, or who is in them.",
                    group.len()
                )));
            }
        }
        Ok(())
    }

    /// Outside Swiss, a player is without a game only by the bracket or by a walkover.
    fn check_bench(&self, round: &Round) -> Result<()> {
        let is_knockout: bool = self.format_of(round).knockout().is_some();
        for &(player, why) in &round.bench {
            let is_allowed: bool = match why {
                Benched::Walkover { over } => round.benched(over).is_some_and(Benched::is_absence),
                Benched::NoShow | Benched::Retired => true,
                Benched::Bye { .. } | Benched::AwardedBye => is_knockout,
                Benched::SitsOut => !is_knockout,
                Benched::ForfeitWin | Benched::Credit { .. } => false,
            };
            if !is_allowed {
                return Err(Refusal::invalid(format!(
                    "{} cannot be marked “{}” in round {}: in {}, points come only from games and walkovers. Give \
                     bonus points if some are due.",
                    self.roster.name(player),
                    why.label(),
                    round.number,
                    self.event.settings.stage_phrase(round.stage)
                )));
            }
        }
        Ok(())
    }

    fn check_meetings(&self, stage: u32, lineup: &Lineup, round_robin: RoundRobin) -> Result<()> {
        let groups: HashMap<EntryId, u32> = lineup.groups_by_player();
        let mut meetings: HashMap<(EntryId, EntryId), u32> = HashMap::new();
        for round in self.rounds_of(stage) {
            self.check_only_members(round)?;
            for (a, b) in round.matches.iter().map(|met| met.entrants().into()).chain(round.walkovers()) {
                let count: &mut u32 = meetings.entry((a.min(b), a.max(b))).or_default();
                *count += 1;
                let is_one_group: bool = groups.get(&a) == groups.get(&b);
                if is_one_group && *count <= round_robin.meetings {
                    continue;
                }
                let (a, b) = (self.roster.name(a), self.roster.name(b));
                let fault: String = if !is_one_group {
                    format!("{a} and {b} are in different groups.")
                } else if round_robin.meetings == 1 {
                    format!("{a} and {b} meet once, and already have a game.")
                } else {
                    format!("{a} and {b} meet twice, and already have both games.")
                };
                return Err(Refusal::conflict(format!("{fault} Choose other opponents.")));
            }
        }
        Ok(())
    }

    fn check_bracket(&self, stage: u32) -> Result<()> {
        let Some(bracket) = self.bracket(self.rounds_of(stage)) else { return Ok(()) };
        for (index, round) in self.rounds_of(stage).iter().enumerate() {
            for game in round.games().filter(|game| game.needs_winner()) {
                game.reports
                    .claims()
                    .try_for_each(|claim| GameKind::Knockout.check_outcome(&claim.outcome))?;
            }
            let mut placed: Vec<EntryId> = round.placed().into_iter().collect();
            placed.sort_unstable();
            for player in placed {
                self.check_tie(&bracket, index, round, player)?;
            }
        }
        Ok(())
    }

    fn check_tie(&self, bracket: &Bracket, index: usize, round: &Round, player: EntryId) -> Result<()> {
        let (name, number): (&str, u32) = (self.roster.name(player), round.number);
        let entry: EntryNumber = self.roster.named(player)?.number;
        let Some(tie): Option<&Tie> = bracket.ties(index).find(|tie| tie.has(entry)) else {
            return Err(Refusal::conflict(format!(
                "{name} has no place in round {number} of the knockout. Only those who have come through the round \
                 before can play. Correct that round first."
            )));
        };
        let drawn = round.matches.iter().map(Match::entrants).find(|[a, _]| *a == player).map(|[_, b]| b);
        let walkover = round.walkovers().find(|(winner, _)| *winner == player).map(|(_, loser)| loser);
        match drawn.or(walkover).and_then(|id| self.roster.get(id)) {
            Some(opponent) if !tie.has(opponent.number) => Err(Refusal::conflict(format!(
                "{name} and {} cannot meet in round {number}: they have not both come through to the same game.",
                opponent.name()
            ))),
            None if round.byes().any(|own| own == player) && tie.winner != Some(entry) => {
                Err(Refusal::conflict(format!(
                    "Round {number} would have too many byes for its bracket. Give {name} a game."
                )))
            }
            _ => Ok(()),
        }
    }

    /// For a round that is being made.
    pub(crate) fn check_only_members(&self, round: &Round) -> Result<()> {
        let Some(lineup) = round.lineup.as_ref().or(self.lineup(round.stage)) else { return Ok(()) };
        match self.outsiders(round, lineup).first() {
            Some(&outsider) => Err(self.not_in_stage(outsider, round.stage)),
            None => Ok(()),
        }
    }

    /// Those who are in `round` and not in its stage, in entry order. In Swiss the spare can play too.
    pub(super) fn outsiders(&self, round: &Round, lineup: &Lineup) -> Vec<EntryId> {
        let members: HashSet<EntryId> = lineup.players().collect();
        let placed: HashSet<EntryId> = round.placed();
        let takes_spare: bool = self.format_of(round).is_swiss();
        let mut outsiders: Vec<EntryId> = Vec::new();
        for player in self.roster.all().iter().filter(|player| placed.contains(&player.id)) {
            let belongs: bool = members.contains(&player.id) || (takes_spare && player.details.spare);
            if !belongs {
                outsiders.push(player.id);
            }
        }
        outsiders
    }

    pub(crate) fn not_in_stage(&self, player: EntryId, stage: u32) -> Refusal {
        let (name, stage) = (self.roster.name(player), self.event.settings.stage_phrase(stage));
        Refusal::conflict(format!("{name} is not in {stage}. Choose one of its own players."))
    }
}
