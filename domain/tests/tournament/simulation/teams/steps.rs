//! What can happen during an event. A step gives `None` if it has nobody to happen to, or is refused.

use adjutant_domain::tournament::game::Game;
use adjutant_domain::tournament::matches::Match;

use super::day::Day;
use crate::teams::support::*;

pub type Step = (&'static str, fn(&mut Day) -> Option<()>);

pub const OF_ANY_EVENT: &[Step] = &[
    ("report", Day::report),
    ("enter or correct a result", Day::rule),
    ("clear a result", Day::clear),
    ("player drops", Day::drop_player),
    ("player returns", Day::reinstate_player),
    ("player joins", Day::recruit),
    ("team drops", Day::drop_team),
    ("team returns", Day::reinstate_team),
    ("erase", Day::erase),
    ("penalty", Day::penalise),
    ("repair", Day::repair),
    ("draw again", Day::draw_again),
];

pub const OF_TEAMS: &[Step] = &[
    ("exchange", Day::exchange),
    ("exchange", Day::exchange),
    ("agree on games", Day::agree),
    ("step back", Day::step_back),
    ("reserve", Day::field),
    ("missing", Day::mark_missing),
    ("reorder", Day::reorder),
    ("other match-ups", Day::change_match_ups),
    ("name another winner", Day::name_another_winner),
];

impl Day {
    fn any_match(&mut self, suits: impl Fn(&Match) -> bool) -> Option<Match> {
        let all = self.event.tournament().rounds.iter().flat_map(|round| &round.matches);
        // Most of what happens is in a round that is still being played.
        let is_any = self.rng.u8(..4) == 0;
        self.rng.choice(Vec::from_iter(all.filter(|met| suits(met) && (is_any || !met.is_over())))).cloned()
    }

    fn any_teams(&mut self, suits: impl Fn(&TeamMatch) -> bool) -> Option<TeamMatch> {
        self.any_match(|met| met.teams().is_some_and(&suits))?.teams().cloned()
    }

    fn any_game(&mut self, suits: impl Fn(&Game) -> bool) -> Option<Game> {
        let all = self.event.tournament().published().iter().flat_map(Round::games);
        self.rng.choice(Vec::from_iter(all.filter(|game| suits(game)))).cloned()
    }

    fn any_entry(&mut self, is_team: bool, is_active: bool) -> Option<Entry> {
        let all = self.event.tournament().roster.all().iter();
        let suits = |entry: &&Entry| (entry.is_team(), entry.is_active()) == (is_team, is_active);
        self.rng.choice(Vec::from_iter(all.filter(suits))).cloned()
    }

    fn captain(&self, team: EntryId) -> Option<Mover> {
        Some(Mover::Captain(self.tournament().roster.captain(team)?.id))
    }

    /// Takes a step that may change no game up to `last_round` but those of the `concerned`, or of their players.
    fn touching_only(
        &mut self,
        concerned: &[EntryId],
        last_round: u32,
        step: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Option<()> {
        let roster = &self.tournament().roster;
        let is_other = |id: EntryId| {
            !concerned.contains(&id) && !concerned.contains(&roster.entrant_of(roster.get(id).unwrap()).id)
        };
        let games = self.tournament().rounds.iter().take(last_round as usize).flat_map(Round::games);
        let others: Vec<Game> = games.filter(|game| is_other(game.a) && is_other(game.b)).cloned().collect();
        step(self).ok()?;
        others.iter().for_each(|game| assert_eq!(self.tournament().game(game.id), Ok(game)));
        Some(())
    }

    fn report(&mut self) -> Option<()> {
        let game = self.any_game(|game| !game.has_reports())?;
        let (a, b) = (self.rng.i32(0..=12), self.rng.i32(0..=12));
        self.event.report(game.id, game.b, Said::Scores(&Report::bare(a, b)), ANY).ok()?;
        if self.rng.bool() && self.event.report(game.id, game.a, Said::Agreement, ANY).is_ok() {
            self.model.scores.insert(game.id, [a.into(), b.into()]);
        }
        Some(())
    }

    fn rule(&mut self) -> Option<()> {
        let game = self.any_game(|_| true)?;
        self.touching_only(&[game.a, game.b], game.round, |day| day.give_result(&game))
    }

    fn clear(&mut self) -> Option<()> {
        let game = self.any_game(Game::has_reports)?;
        self.event.rule(game.id, Ruling::Clear, ANY).ok()?;
        self.model.scores.remove(&game.id);
        Some(())
    }

    fn set_status(&mut self, entry: &Entry, status: EntryStatus) -> Result<()> {
        if entry.is_team() {
            let details = TeamDetails { status, ..self.tournament().team_details(entry) };
            return self.event.run(|change| change.edit_team(entry.id, details, Vec::new(), None));
        }
        let details = Details { status, ..entry.details.clone() };
        self.event.run(|change| change.edit_player(entry.id, details, None, &[]))
    }

    /// A drop is never refused, and changes no match that has been played out.
    fn drop_entry(&mut self, entry: &Entry) -> Option<()> {
        let all = self.tournament().published().iter().flat_map(|round| &round.matches);
        let played: Vec<Match> = all.filter(|met| met.is_over() && met.has_reports()).cloned().collect();
        self.touching_only(&[entry.id], u32::MAX, |day| day.set_status(entry, Dropped)).unwrap();
        played.iter().for_each(|met| assert_eq!(self.tournament().visible_match(met.id(), true), Ok(met)));
        Some(())
    }

    fn drop_player(&mut self) -> Option<()> {
        let player = self.any_entry(false, true)?;
        self.drop_entry(&player)?;
        let latest = self.tournament().rounds.last()?.games();
        assert!(latest.filter(|game| game.seat_of(player.id).is_some()).all(Game::has_reports));
        Some(())
    }

    /// Enough stay to fill every stage.
    fn drop_team(&mut self) -> Option<()> {
        let team = self.any_entry(true, true).filter(|_| self.tournament().roster.active().count() > 4)?;
        self.drop_entry(&team)
    }

    fn reinstate_player(&mut self) -> Option<()> {
        let player = self.any_entry(false, false)?;
        let makes_way = self.tournament().first_choice(player.team()?).pop();
        self.touching_only(makes_way.as_slice(), u32::MAX, |day| day.set_status(&player, Active))
    }

    fn reinstate_team(&mut self) -> Option<()> {
        let team = self.any_entry(true, false)?;
        self.touching_only(&[], u32::MAX, |day| day.set_status(&team, Active))
    }

    fn recruit(&mut self) -> Option<()> {
        let (team, newcomers) = (self.any_entry(true, true)?, vec![self.newcomer()]);
        let details = self.tournament().team_details(&team);
        self.touching_only(&[], u32::MAX, |day| {
            day.event.run(|change| change.edit_team(team.id, details, newcomers, None))
        })
    }

    fn erase(&mut self) -> Option<()> {
        let player = self.any_entry(false, true).filter(|player| !player.name().starts_with("Player"))?;
        let (history, set_ups) = (self.event.whole.history.clone(), self.event.whole.set_ups.clone());
        let erase =
            |day: &mut Self| day.event.run(|change| change.erase_player(player.id, 2, &history, &set_ups));
        self.touching_only(&[player.id], u32::MAX, erase).unwrap();
        assert!(self.tournament().roster.all().iter().all(|entry| !entry.name().contains(player.name())));
        Some(())
    }

    fn penalise(&mut self) -> Option<()> {
        let team = self.any_entry(true, true).filter(|_| self.tournament().current_stage() == 1)?;
        self.event.run(|change| change.adjust(team.id, -1, "Late".to_owned())).ok()?;
        *self.model.penalties.entry(team.id).or_default() -= 1;
        Some(())
    }

    fn repair(&mut self) -> Option<()> {
        let (met, other) = (self.any_match(|_| true)?, self.any_entry(true, true)?.id);
        let (player, table) = (met.entrant(Seat::A), self.rng.u32(1..40));
        let edit = match self.rng.u8(..4) {
            0 => Edit::Swap { a: player, b: other },
            1 => Edit::Forfeit { player, drop: false },
            2 => Edit::Move { game: met.id(), table },
            _ => Edit::Move { game: met.games().last()?.id, table },
        };
        self.event.repair(met.round(), edit).ok()
    }

    fn draw_again(&mut self) -> Option<()> {
        let round = self.tournament().next_round() - 1;
        let is_published = self.tournament().draft().is_none();
        self.event.unpublish(round).ok()?;
        self.event.redraw(round).unwrap();
        if is_published {
            self.publish();
        }
        Some(())
    }

    /// Some choices, from either captain in any order.
    fn exchange(&mut self) -> Option<()> {
        let id = self.any_teams(|teams| teams.progress().step.is_some())?.id;
        for _ in 0..self.rng.usize(1..16) {
            let teams = self.tournament().visible_teams(id, true).unwrap().clone();
            let (progress, seat) = (teams.progress(), Seat::BOTH[self.rng.usize(..2)]);
            let Some(step) = &progress.step else { break };
            let seats =
                self.rng.choose_multiple(progress.options(seat).iter().map(|at| at + 1), step.count());
            self.make_move(id, self.captain(teams.team(seat))?, MatchMove::Choose { seats }).ok()?;
        }
        Some(())
    }

    fn agree(&mut self) -> Option<()> {
        let teams = self.any_teams(|teams| !teams.has_all_boards())?;
        let games = self.any_games(&teams);
        for team in [teams.b, teams.a] {
            self.make_move(teams.id, self.captain(team)?, MatchMove::Games { games: games.clone() }).ok()?;
        }
        assert_eq!(self.tournament().visible_teams(teams.id, true).unwrap().games.len(), games.len());
        Some(())
    }

    fn step_back(&mut self) -> Option<()> {
        let teams = self.any_teams(|teams| teams.has_begun() || teams.has_all_boards())?;
        self.touching_only(&[teams.a], teams.round, |day| {
            day.make_move(teams.id, Mover::Staff, MatchMove::Back)
        })
    }

    fn field(&mut self) -> Option<()> {
        let (teams, seat) = (self.any_teams(|_| true)?, Seat::BOTH[self.rng.usize(..2)]);
        let members = self.event.tournament().roster.members(teams.team(seat));
        let (player, position) =
            (self.rng.choice(Vec::from_iter(members))?.id, self.rng.usize(..teams.size()));
        let by = if self.rng.bool() { Mover::Staff } else { self.captain(teams.team(seat))? };
        let concerned = Vec::from_iter(teams.spot(seat, position).player().into_iter().chain([player]));
        let chosen = MatchMove::Field { player, seat: position + 1 };
        self.touching_only(&concerned, teams.round, |day| day.make_move(teams.id, by, chosen))
    }

    fn mark_missing(&mut self) -> Option<()> {
        let teams = self.any_teams(|_| true)?;
        let player = self.rng.choice(Vec::from_iter(teams.players()))?;
        let chosen = MatchMove::Missing { player };
        self.touching_only(&[player], teams.round, |day| day.make_move(teams.id, Mover::Staff, chosen))
    }

    fn reorder(&mut self) -> Option<()> {
        let team = self.any_entry(true, true)?;
        let mut details = self.tournament().team_details(&team);
        self.rng.shuffle(&mut details.players);
        let edit =
            |day: &mut Self| day.event.run(|change| change.edit_team(team.id, details, Vec::new(), None));
        self.touching_only(&[team.id], u32::MAX, edit).unwrap();
        Some(())
    }

    fn change_match_ups(&mut self) -> Option<()> {
        let match_ups = *MatchUps::ALL.get(self.rng.usize(..8))?;
        self.event.set_rules(|rules| rules.match_ups = match_ups).unwrap();
        Some(())
    }

    fn name_another_winner(&mut self) -> Option<()> {
        let mut all = self.tournament().published().iter().flat_map(|round| &round.matches);
        let met = all.rfind(|met| self.model.named_winners.contains_key(&met.id()))?.clone();
        self.name_winner(&met).ok()
    }
}
