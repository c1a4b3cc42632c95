//! Keeping the fixtures of a round robin, league or knockout in step with whoever comes or goes.

use std::collections::BTreeSet;

use super::{Audience, Change};
use crate::formats::Format;
use crate::history::{Record, Subject};
use crate::ids::{EntryId, GameId};
use crate::refusal::{Refusal, Result};
use crate::text;
use crate::tournament::Tournament;
use crate::tournament::game::Game;
use crate::tournament::lineup::Lineup;
use crate::tournament::roster::Roster;
use crate::tournament::round::{Benched, Round};
use crate::tournament::scenario::Background;

impl Tournament {
    /// Whether a stage is under way whose games follow from its lineup.
    pub fn has_fixtures(&self) -> bool {
        let stage: u32 = self.latest_stage();
        !self.event.settings.format(stage).is_swiss() && !self.published_of(stage).is_empty()
    }

    /// Whether a change to who is entered can make games.
    pub fn games_follow_roster(&self) -> bool {
        self.has_fixtures() || self.rounds.iter().any(|round| round.team_matches().next().is_some())
    }
}

impl Change<'_> {
    /// A drop gives walkovers, a return takes them back, and a latecomer joins a round robin that began the event.
    pub(super) fn follow_roster(&mut self, record: &mut Record, background: &Background) -> Result<()> {
        self.check_no_new_spare()?;
        let stage: u32 = self.after.latest_stage();
        // While there was a later stage, this one did not follow the roster, so now it catches up.
        let is_resumed: bool = stage < self.before.latest_stage();
        let follows: bool = self.after.has_fixtures() && (is_resumed || self.before.has_fixtures());
        let Some(lineup) = self.after.lineup(stage).filter(|_| follows) else { return Ok(()) };
        let (was, is) = (&self.before.roster, &self.after.roster);
        let (removed, kept): (Vec<EntryId>, Vec<EntryId>) =
            lineup.players().partition(|id| is.get(*id).is_none());
        let moved = kept.into_iter().filter(|id| is_resumed || was.is_active(*id) != is.is_active(*id));
        let (returning, leaving): (Vec<EntryId>, Vec<EntryId>) = moved.partition(|id| is.is_active(*id));
        let joining: Vec<EntryId> = self.joining(is_resumed);
        if [&removed, &leaving, &returning, &joining].iter().all(|players| players.is_empty()) {
            return Ok(());
        }

        let earlier: Vec<Round> = self.after.rounds.clone();
        for player in removed {
            self.strike_out(player);
        }
        self.join(&joining, record);
        self.settle_walkovers(&leaving, &returning, record);
        if self.after.event.settings.format(stage).is_league() {
            self.after.fill_league(&mut self.ids);
            self.postpone_what_is_born_late(&earlier);
        }
        self.effects.audience = Audience::Everyone;
        self.conclude_rounds(&earlier, background)
    }

    fn check_no_new_spare(&self) -> Result<()> {
        let is_spare =
            |roster: &Roster, id: EntryId| roster.get(id).is_some_and(|player| player.details.spare);
        for id in self.after.lined_up() {
            if is_spare(&self.after.roster, id) && !is_spare(&self.before.roster, id) {
                let name: &str = self.after.roster.name(id);
                let refusal: String = format!(
                    "{name} has a place in a stage, so cannot become the spare. Drop them if they have left."
                );
                return Err(Refusal::conflict(refusal).at("spare"));
            }
        }
        Ok(())
    }

    /// Those who are new to the field, if the stage takes latecomers and is not over.
    fn joining(&self, is_resumed: bool) -> Vec<EntryId> {
        let was_in_field: BTreeSet<EntryId> = self.before.roster.field().map(|player| player.id).collect();
        let takes_them: bool =
            self.after.event.settings.format(1).round_robin().is_some() && !self.after.is_between_stages();
        let latecomers = self.after.latecomers().into_iter().map(|player| player.id);
        latecomers.filter(|player| takes_them && (is_resumed || !was_in_field.contains(player))).collect()
    }

    /// Puts them in the first stage.
    pub(super) fn join(&mut self, players: &[EntryId], record: &mut Record) {
        let rounds: u32 = self.after.stage_of(1).rounds();
        let Some(lineup) = self.after.rounds.first_mut().and_then(|first| first.lineup.as_mut()) else {
            return;
        };
        players.iter().for_each(|player| lineup.add(*player));
        let against: &str = if lineup.has_groups() { "everyone in the smallest group" } else { "everyone" };
        if !players.is_empty() {
            self.tell(format!("{} will have a game against {against}.", self.after.roster.names(players)));
            record.note_players(Subject::Latecomers, players);
        }
        let added: u32 = self.after.stage_of(1).rounds().saturating_sub(rounds);
        if added > 0 {
            self.tell(format!(
                "That adds {}. If it was a mistake, remove the player.",
                text::count(added as usize, "round")
            ));
        }
    }

    pub(super) fn settle_walkovers(
        &mut self,
        leaving: &[EntryId],
        returning: &[EntryId],
        record: &mut Record,
    ) {
        let stage: u32 = self.after.latest_stage();
        let format: Format = self.after.event.settings.format(stage);
        let (mut winners, mut opponents): (BTreeSet<EntryId>, BTreeSet<EntryId>) = Default::default();
        for mut round in self.after.rounds_of(stage).to_vec() {
            // Once the hall has moved on to another round, it is too late to play one of its games.
            let is_open: bool = format.is_league() || round.number + 1 >= self.after.coming_round();
            let is_latest: bool = round.number + 1 == self.after.next_round();
            if is_latest || (is_open && format.knockout().is_none()) {
                opponents.extend(self.after.restore_games(&mut round, returning, &mut self.ids));
            }
            if is_latest || format.knockout().is_none() {
                winners.extend(self.after.forfeit_games(&mut round, leaving));
            }
            let index: usize = round.number as usize - 1;
            self.after.rounds[index] = round;
        }
        let (winners, opponents) = (Vec::from_iter(winners), Vec::from_iter(opponents));
        if !winners.is_empty() {
            self.tell(format!("That gives a walkover to {}.", self.after.roster.names(&winners)));
        }
        if !opponents.is_empty() {
            self.tell(format!("That takes back the walkover of {}.", self.after.roster.names(&opponents)));
        }
        record.note_players(Subject::WalkoversTo, &winners);
        record.note_players(Subject::GamesRestored, &opponents);
    }

    /// Takes someone who was entered by mistake out of the stage, as if they had never been in it.
    fn strike_out(&mut self, player: EntryId) {
        for round in &mut self.after.rounds {
            round.matches.retain(|met| !met.has(player));
            let beaten_by = round.walkovers().find(|(winner, _)| *winner == player).map(|(_, loser)| loser);
            round.bench.retain(|&(benched, why)| {
                benched != player && Some(benched) != beaten_by && why != Benched::Walkover { over: player }
            });
            round
                .lineup
                .iter_mut()
                .for_each(|lineup: &mut Lineup| lineup.seeds.retain(|seed| seed.entrant != player));
        }
        while self.after.rounds.pop_if(|last| last.placed().is_empty() && last.lineup.is_none()).is_some() {}
        self.tell("Their games are gone too.");
    }

    /// A new game in a round whose date has passed was never due by then.
    fn postpone_what_is_born_late(&mut self, earlier: &[Round]) {
        let today = self.after.today(self.context.now);
        let mut count: usize = 0;
        for (round, before) in self.after.rounds.iter_mut().zip(earlier) {
            let is_past: bool = self.before.plan(round.number).play_by.is_some_and(|date| date < today);
            let old: BTreeSet<GameId> = before.games().map(|game| game.id).collect();
            for game in round.games_mut().filter(|game| is_past && !old.contains(&game.id)) {
                game.reports.postponed = true;
                count += 1;
            }
        }
        if count > 0 {
            self.tell(format!(
                "The date has passed for {} of theirs, so those have none.",
                text::count(count, "game")
            ));
        }
    }

    /// For rounds that have been changed in place: checks their stage, says what is lost, and gives each new game
    /// its set-up.
    pub(super) fn conclude_rounds(&mut self, earlier: &[Round], background: &Background) -> Result<()> {
        self.after.check_stage(self.after.latest_stage())?;
        let mut background: Background = background.clone();
        for round in self.after.rounds.clone() {
            let blank: Round = Round::blank(round.number, round.stage, round.opposite_sides);
            let before: &Round = earlier.get(round.number as usize - 1).unwrap_or(&blank);
            if *before == round {
                continue;
            }
            let undone: Vec<&Game> = before.games_undone_by(&round);
            if !undone.is_empty() {
                self.note_lost_set_ups(&undone, &background.set_ups);
            }
            self.note_lost_exchanges(before, &round);
            self.hand_out_to_changed(before, &round, &background)?;
            // A round's roles depend on those of the rounds before it.
            for game in round.games() {
                background
                    .set_ups
                    .extend(self.effects.set_ups.get(&game.id).map(|set_up| (game.id, set_up.clone())));
            }
            self.put_round(round);
        }
        Ok(())
    }
}
