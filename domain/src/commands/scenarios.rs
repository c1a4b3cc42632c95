//! Planning a round's scenario, and handing it out to the games.

use std::collections::HashMap;

use chrono::NaiveTime;

use super::Change;
use crate::history::{Deed, Record, RoundDeed, Subject, Value};
use crate::ids::GameId;
use crate::refusal::{Refusal, Result, check_fresh};
use crate::rulesets::{Assignment, RoundPlan};
use crate::tournament::game::Game;
use crate::tournament::round::Round;
use crate::tournament::scenario::{Background, GameSetUp, Plan, SetUps};
use crate::{text, time};

impl Change<'_> {
    /// The title, briefing and finishing time can always change. What is played can until the round's first report.
    pub fn plan_round(
        &mut self,
        number: u32,
        scenario: RoundPlan,
        finishes_at: Option<NaiveTime>,
        seen: Option<i64>,
        background: &Background,
    ) -> Result<()> {
        self.before.event.check_open()?;
        text::check_range("round", number, 1..=self.before.planned_rounds())?;
        let scenario: RoundPlan = scenario.checked(&self.before.pack)?;
        let before: Plan = self.before.plan(number);
        let word: String = self.before.mission_word().to_lowercase();
        check_fresh(
            seen,
            before.version,
            format_args!("The round’s {word} has changed since you loaded it."),
        )?;

        let mut record: Record = Record::new(Deed::Round { number, did: RoundDeed::Planned });
        record.compare(&before.scenario, &scenario);
        let [from, to] =
            [before.finishes_at, finishes_at].map(|time| time.map(time::describe_time).map(Value::Text));
        record.note(Subject::FinishingTime, from, to);
        if record.differences.is_empty() {
            return Ok(());
        }
        self.after.plans.insert(number, Plan { scenario, finishes_at, ..before });
        if let Ok(round) = self.before.round(number) {
            self.replan(round, background)?;
        }
        self.record = Some(record);
        Ok(())
    }

    /// Only the games that are now to play something else start their set-up again.
    fn replan(&mut self, round: &Round, background: &Background) -> Result<()> {
        let [before, plan] =
            [self.before, &self.after].map(|tournament| tournament.plan(round.number).scenario);
        let changed: Vec<&Game> = round.games().filter(|game| !plan.plays_as(&before, game.table)).collect();
        if !changed.is_empty() && round.has_results() {
            return Err(Refusal::conflict(format!(
                "Round {} has results, so its scenario can no longer change. Its title and briefing still can.",
                round.number
            )));
        }
        self.note_lost_set_ups(&changed, &background.set_ups);
        for game in round.games() {
            if let Some(mut set_up) = background.set_ups.get(&game.id).cloned() {
                set_up.steps.reword(&plan);
                self.effects.set_ups.insert(game.id, set_up);
            }
        }
        // A draft that has no set-ups yet gets them when it is published.
        if self.effects.set_ups.is_empty() {
            return Ok(());
        }
        self.hand_out(round.number, &changed, background)
    }

    /// Gives each game its set-up. They are stored, so that no later correction can make a printed card untrue.
    /// One that its players had begun, before the round was unpublished, goes on.
    pub(super) fn hand_out_to_all(&mut self, round: &Round, background: &Background) -> Result<()> {
        let games: Vec<&Game> = round.games().collect();
        self.go_on_or_restart(round.number, &games, background).map(drop)
    }

    /// Gives a new set-up to each game that `before` did not have as it now is.
    pub(super) fn hand_out_to_changed(
        &mut self,
        before: &Round,
        after: &Round,
        background: &Background,
    ) -> Result<()> {
        let earlier: HashMap<GameId, &Game> = before.games().map(|game| (game.id, game)).collect();
        let (mut changed, mut on_other_maps): (Vec<&Game>, Vec<&Game>) = Default::default();
        for game in after.games() {
            match earlier.get(&game.id) {
                None => changed.push(game),
                Some(old) if (old.a, old.b) != (game.a, game.b) => {
                    changed.extend(game.reports.confirmed.is_none().then_some(game))
                }
                Some(old) if old.table == game.table || game.has_reports() => {}
                Some(_) if !has_begun(game, &background.set_ups) => changed.push(game),
                Some(old) if self.before.map_at(old.at_table()) != self.after.map_at(game.at_table()) => {
                    on_other_maps.push(game)
                }
                // A table can have an environment of its own, but a game under way keeps the one that it began with.
                Some(_) => {}
            }
        }
        // The terrain stays at its table. A moved game's dice stand only if its ground and objectives do.
        let restarted: Vec<&Game> = self.go_on_or_restart(after.number, &on_other_maps, background)?;
        self.note_lost_set_ups(&restarted, &background.set_ups);
        self.hand_out(after.number, &changed, background)
    }

    /// Lets each set-up that has begun go on, if it is still for the same game. Returns the games that start afresh.
    fn go_on_or_restart<'g>(
        &mut self,
        round: u32,
        games: &[&'g Game],
        background: &Background,
    ) -> Result<Vec<&'g Game>> {
        let mut restarted: Vec<&Game> = Vec::new();
        for (game, assignment) in games.iter().zip(self.after.assign(round, games, background)?) {
            let begun: Option<GameSetUp> =
                background.set_ups.get(&game.id).and_then(|old| old.going_on_as(&assignment));
            if begun.is_none() {
                restarted.push(game);
            }
            self.effects.set_ups.insert(game.id, begun.unwrap_or_else(|| GameSetUp::new(assignment)));
        }
        Ok(restarted)
    }

    fn hand_out(&mut self, round: u32, games: &[&Game], background: &Background) -> Result<()> {
        let assignments: Vec<Assignment> = self.after.assign(round, games, background)?;
        for (game, assignment) in games.iter().zip(assignments) {
            self.effects.set_ups.insert(game.id, GameSetUp::new(assignment));
        }
        Ok(())
    }
}

pub(super) fn has_begun(game: &Game, set_ups: &SetUps) -> bool {
    set_ups.get(&game.id).is_some_and(|set_up| set_up.steps.is_started())
}
