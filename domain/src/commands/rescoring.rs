//! What a change to the rules of scoring does to the results so far.

use super::Change;
use crate::history::{Record, Subject, Value};
use crate::refusal::{Refusal, Result};
use crate::reporting::Claim;
use crate::scoring::{Outcome, Scorer, Scoring, Seat, VP};
use crate::text;
use crate::tournament::event::Settings;
use crate::tournament::game::Game;
use crate::tournament::round::Round;

impl Change<'_> {
    /// Points are never stored, but winners and figures are. A knockout game keeps its winner, who has gone on.
    pub(super) fn score_again(&mut self, settings: &Settings, record: &mut Record) -> Result<()> {
        let (was, is) = (self.before.event.settings.scorer(), settings.scorer());
        if (was.scoring, self.before.event.settings.army_size) == (is.scoring, settings.army_size) {
            return Ok(());
        }
        self.note_lost_figures(is)?;
        let (mut new_winners, mut rewritten): (Vec<String>, Vec<String>) = Default::default();
        for game in self.after.rounds.iter_mut().flat_map(Round::games_mut) {
            let before: Game = game.clone();
            let name = || format!("{} in round {}", self.before.roster.name_game(&before), before.round);
            for claim in game.reports.claims_mut() {
                *claim = judged_again(claim, was, is, before.needs_winner());
            }
            let is_for_good = |(old, new): (&Claim, &Claim)| {
                let back: Claim = judged_again(new, is, was, before.needs_winner());
                !says_the_same(old, new, is.scoring) && !says_the_same(old, &back, is.scoring)
            };
            if before.reports.claims().zip(game.reports.claims()).any(is_for_good) {
                rewritten.push(name());
            }
            game.reports.settle_if_agreed();
            let [from, to] = [&before, &*game].map(|game| game.reports.outcome());
            let subject: Subject = Subject::GameInRound { a: game.a, b: game.b, round: game.round };
            record.note(
                subject,
                from.map(|from| Value::outcome(game, from)),
                to.map(|to| Value::outcome(game, to)),
            );
            if from.zip(to).is_some_and(|(from, to)| from.winner != to.winner) {
                new_winners.push(name());
            }
        }
        if !rewritten.is_empty() {
            self.effects.losses.push(format!(
                "The new rules replace what was recorded for {}. Changing them back will not restore it.",
                text::list(rewritten)
            ));
        }
        if !new_winners.is_empty() {
            self.tell(format!(
                "Under the new scoring these games end differently: {}.",
                text::list(new_winners)
            ));
        }
        Ok(())
    }

    /// A team that has gone on in a knockout must still have won its match.
    pub(super) fn check_winners_kept(&self) -> Result<()> {
        for teams in self
            .after
            .rounds
            .iter()
            .filter(|round| self.before.leads_on(round.number))
            .flat_map(Round::team_matches)
        {
            let earlier = self.before.visible_teams(teams.id, true)?;
            let [was, is] = [(self.before, earlier), (&self.after, teams)]
                .map(|(own, teams)| own.match_score(teams)?.winner);
            if was != is {
                return Err(Refusal::conflict(format!(
                    "These rules would change the result between {}, and the next round of the knockout was drawn from it. \
                     Delete the later rounds first.",
                    self.before.roster.names(&[teams.a, teams.b])
                )));
            }
        }
        Ok(())
    }

    fn note_lost_figures(&mut self, is: Scorer<'_>) -> Result<()> {
        let was = &self.before.event.settings.scoring;
        let games = || self.before.rounds.iter().flat_map(Round::games);
        if !is.scoring.score.used
            && games().any(|game| game.reports.claims().any(|claim| claim.sheet.is_some()))
        {
            let refusal: &str =
                "Games have been reported on score sheets, so the event must keep its main score.";
            return Err(Refusal::conflict(refusal).at("scoring"));
        }
        let ids = was.counters.iter().map(|counter| counter.id.as_str()).chain([VP]);
        for id in ids.filter(|id| !is.scoring.has_figure(id)) {
            let has_it =
                |claim: &Claim| Seat::BOTH.iter().any(|seat| claim.outcome.score(*seat).figure(id) != 0);
            let count: usize = games().filter(|game| game.reports.claims().any(has_it)).count();
            if count > 0 {
                let (name, games) = (was.name_of(id), text::count(count, "game"));
                self.effects.losses.push(format!("What was recorded for “{name}” in {games} will be lost."));
            }
        }
        Ok(())
    }
}

/// As far as `scoring` has figures for it.
fn says_the_same(one: &Claim, other: &Claim, scoring: &Scoring) -> bool {
    let mut ids =
        scoring.counters.iter().map(|counter| counter.id.as_str()).chain(scoring.score.used.then_some(VP));
    let figures = |claim: &Claim, id: &str| Seat::BOTH.map(|seat| claim.outcome.score(seat).figure(id));
    one.outcome.winner == other.outcome.winner && ids.all(|id| figures(one, id) == figures(other, id))
}

fn judged_again(claim: &Claim, was: Scorer<'_>, is: Scorer<'_>, keeps_winner: bool) -> Claim {
    let mut claim: Claim = claim.clone();
    let mut again: Outcome = is.judge_again(was, &claim.outcome);
    if keeps_winner {
        again.winner = claim.outcome.winner;
    }
    // A new rule for concessions can set other scores than the sheet's.
    claim.sheet.take_if(|_| (again.a.vp, again.b.vp) != (claim.outcome.a.vp, claim.outcome.b.vp));
    if let Some(sheet) = &mut claim.sheet {
        sheet.winner.take_if(|named| *named != again.winner);
    }
    Claim { outcome: again, ..claim }
}
