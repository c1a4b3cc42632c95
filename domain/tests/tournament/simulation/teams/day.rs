//! One random event, from its entries to its close.

use adjutant_domain::ids::GameId;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::game::{Game, GameKind};
use adjutant_domain::tournament::matches::Match;
use adjutant_domain::tournament::next_step::NextStep;
use fastrand::Rng;
use serde_json::Value as Json;

use super::model::{BYE, Model, Rules, TIEBREAKS};
use super::steps::Step;
use crate::teams::support::*;

const STEPS_IN_A_DRAFT: usize = 3;
const STEPS_IN_A_ROUND: usize = 14;
const STEPS_AFTER_A_ROUND: usize = 3;

pub struct Day {
    pub event: Event,
    pub model: Model,
    pub rng: Rng,
    seed: u64,
    /// The steps that were allowed. They are printed at any panic.
    story: Vec<&'static str>,
}

impl Drop for Day {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("seed {}, after {:?}", self.seed, self.story);
        }
    }
}

fn stages(seed: u64) -> Json {
    let all_meet =
        |format: &str, groups: u32| json!({"format": format, "groups": groups, "head_to_head": false});
    match seed % 5 {
        0 => json!([{"format": "swiss", "rounds": 3}]),
        1 => json!([{"format": "swiss", "rounds": 1}, all_meet("round-robin", 1)]),
        2 => json!([all_meet("round-robin", 2), {"format": "knockout", "size": 2}]),
        3 => json!([all_meet("league", 1)]),
        _ => json!([{"format": "knockout", "third_place": seed.is_multiple_of(2)}]),
    }
}

impl Day {
    pub fn of_teams(seed: u64) -> Self {
        let (mut rng, size) = (Rng::with_seed(seed), 2 + seed as usize % 11);
        let by_points = rng.bool();
        let rules = Rules {
            size,
            by_points,
            lead: rng.i64(1..=if by_points { 6 } else { 2 }),
            earns: [Some([1, 2, 3]), Some([0, 0, 1]), None][rng.usize(..3)],
            limits: [4 * size as i64, 7 * size as i64 - 1],
        };
        let earns = match rules.earns {
            Some([loss, draw, win]) => {
                json!({"scheme": "win-draw-loss", "win": win, "draw": draw, "loss": loss})
            }
            None => json!({"scheme": "total", "min": rules.limits[0], "max": rules.limits[1]}),
        };
        let tiebreaks = rng.choose_multiple(TIEBREAKS, 4);
        let teams = json!({
            "size": size, "compare": if by_points { "points" } else { "games-won" }, "lead": rules.lead,
            "match_ups": MatchUps::ALL[seed as usize % 4], "earns": earns, "tiebreaks": tiebreaks,
        });
        let model = Model { rules: Some(rules), tiebreaks, ..Model::default() };
        let mut day = Self::new(seed, rng, model, |settings| settings.teams = parsed(teams));
        for number in 0..if size > 5 { 4 } else { day.rng.usize(4..=6) } {
            let count = day.rng.usize(size - 1..=size + 2);
            day.enter(team(&format!("Team {number}")), count);
        }
        day
    }

    pub fn of_pairs(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let tiebreaks = rng.choose_multiple(TIEBREAKS[..5].iter().copied(), 3);
        let stated = parsed(json!(tiebreaks));
        let mut day = Self::new(seed, rng, Model { tiebreaks, ..Model::default() }, |settings| {
            (settings.doubles, settings.scoring.tiebreaks) = (true, stated);
        });
        for _ in 0..day.rng.usize(4..=7) {
            day.enter(TeamDetails::default(), 2);
        }
        day
    }

    fn new(seed: u64, rng: Rng, model: Model, choose: impl FnOnce(&mut Settings)) -> Self {
        let event = Event::new("generic", |settings| {
            (settings.stages, settings.pairing.seed) = (parsed(stages(seed)), seed);
            settings.scoring.bye = parsed(json!({"points": BYE.points, "vp": BYE.vp, "margin": BYE.margin}));
            choose(settings);
        });
        Self { event, model, rng, seed, story: Vec::new() }
    }

    fn enter(&mut self, details: TeamDetails, count: usize) {
        let players = (0..count).map(|_| self.newcomer()).collect();
        self.event.run(|change| change.add_team(details, players)).unwrap();
    }

    pub fn newcomer(&mut self) -> Details {
        named(&format!("P{}", self.rng.u32(..)))
    }

    pub fn tournament(&self) -> &Tournament {
        self.event.tournament()
    }

    /// Gives the steps that were allowed.
    pub fn play(mut self, steps: &[Step]) -> Vec<&'static str> {
        while !matches!(self.tournament().next_step(), NextStep::Close | NextStep::RunLeague) {
            let round = self.tournament().next_round();
            self.event.draft(round).unwrap();
            self.take(steps, STEPS_IN_A_DRAFT);
            self.publish();
            let rounds = (self.tournament().next_round() - round) as usize;
            self.take(steps, STEPS_IN_A_ROUND * rounds);
            self.finish();
            self.take(steps, STEPS_AFTER_A_ROUND);
            self.finish();
        }
        self.event.close();
        self.model.check(self.tournament());
        self.story.clone()
    }

    fn take(&mut self, steps: &[Step], count: usize) {
        for _ in 0..count {
            let (name, step) = steps[self.rng.usize(..steps.len())];
            self.story.push(name);
            if step(self).is_none() {
                self.story.pop();
                continue;
            }
            self.model.check(self.tournament());
            // These must have an answer whatever state the event is in.
            self.tournament().warnings();
            self.tournament().awards();
            // A knockout match that has been reopened is settled before anyone plays on from it.
            let earlier = self.tournament().rounds.iter().rev().skip(1).flat_map(|round| &round.matches);
            let reopened = earlier.filter(|met| met.details().kind == GameKind::Knockout);
            Vec::from_iter(reopened.map(Match::id)).into_iter().for_each(|id| self.finish_match(id));
        }
    }

    pub fn publish(&mut self) {
        let round = self.tournament().next_round() - 1;
        if self.event.publish(round).is_err() {
            self.event.redraw(round).unwrap();
            self.event.publish(round).unwrap();
        }
    }

    /// Whatever has happened, staff can bring every match to an end.
    fn finish(&mut self) {
        self.story.push("finish");
        for round in 1..self.tournament().next_round() {
            for id in Vec::from_iter(self.event.round(round).matches.iter().map(Match::id)) {
                self.finish_match(id);
            }
        }
        self.model.check(self.tournament());
        self.story.pop();
    }

    fn finish_match(&mut self, id: GameId) {
        let met = |day: &Self| day.tournament().visible_match(id, true).unwrap().clone();
        if met(self).lacks_match_ups() {
            let games = self.any_games(met(self).teams().unwrap());
            self.make_move(id, Mover::Staff, MatchMove::Games { games }).unwrap();
        }
        for game in met(self).games().iter().filter(|game| game.reports.confirmed.is_none()) {
            self.give_result(game).unwrap();
        }
        if self.tournament().level_matches().any(|level| level.id == id) {
            self.name_winner(&met(self)).unwrap();
        }
    }

    pub fn make_move(&mut self, id: GameId, by: Mover, chosen: MatchMove) -> Result<()> {
        let (seen, background) =
            (self.tournament().visible_teams(id, true)?.version, self.event.background());
        self.event.run(|change| change.move_in_match(id, by, chosen, Some(seen), &background))
    }

    /// The games that the match has, and others at random for whoever has none.
    pub fn any_games(&mut self, teams: &TeamMatch) -> Vec<Pair> {
        let [of_a, of_b] = Seat::BOTH.map(|seat| {
            let mut free: Vec<EntryId> = teams.squad(seat).iter().filter_map(|spot| spot.present()).collect();
            free.retain(|player| teams.games.iter().all(|game| game.player(seat) != *player));
            self.rng.shuffle(&mut free);
            free
        });
        let fixed = teams.games.iter().map(|game| (game.a, game.b));
        fixed.chain(of_a.into_iter().zip(of_b)).map(|(a, b)| Pair { a, b }).collect()
    }

    pub fn give_result(&mut self, game: &Game) -> Result<()> {
        let (a, mut b) = (self.rng.i32(0..=12), self.rng.i32(0..=12));
        b += i32::from(a == b && game.needs_winner());
        self.event.rule(game.id, scores(a, b), ANY)?;
        self.model.scores.insert(game.id, [a.into(), b.into()]);
        Ok(())
    }

    pub fn name_winner(&mut self, met: &Match) -> Result<()> {
        let team = met.entrants()[self.rng.usize(..2)];
        self.make_move(met.id(), Mover::Staff, MatchMove::Winner { team })?;
        assert!(self.model.is_level(met));
        self.model.named_winners.insert(met.id(), team);
        Ok(())
    }
}
