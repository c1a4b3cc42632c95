//! The results of an event in stages, and what `docs/formats.md` says must follow from them.
//! It shares no code with the program, and takes from it only who meets whom.

use std::collections::{BTreeSet, HashMap};

use serde_json::{Value, json};

use super::driver::{Driver, Pairing, Pairings};
use super::model::{Id, Scores};

#[derive(Default)]
pub struct Ledger {
    /// As the API takes them.
    pub stages: Value,
    pub players: Vec<Id>,
    pub gone: BTreeSet<Id>,
    /// By game.
    pub results: HashMap<Id, Scores>,
    /// Each with its stage and player.
    pub bonuses: Vec<(usize, Id, i64)>,
    pub rounds: Vec<Round>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Round {
    pub stage: usize,
    pub published: bool,
    pub pairings: Pairings,
}

impl Ledger {
    pub fn scoring() -> Value {
        json!({"points": {"scheme": "win-draw-loss", "win": 3, "draw": 1, "loss": 0}, "bye": {"points": 3},
               "tiebreaks": ["sos-sum", "vp"]})
    }

    pub fn read(&mut self, program: &dyn Driver) {
        let round = |(round, number): (&Value, usize)| Round {
            stage: round["stage"].as_u64().unwrap() as usize,
            published: round["published"] == true,
            pairings: program.pairings(number),
        };
        self.rounds = program.whole()["rounds"].as_array().unwrap().iter().zip(1..).map(round).collect();
        let stage = self.current_stage();
        self.bonuses.iter_mut().for_each(|bonus| bonus.0 = bonus.0.min(stage));
        let games: BTreeSet<Id> = self.games().map(|(_, game)| game.id).collect();
        self.results.retain(|game, _| games.contains(game));
    }

    pub fn format(&self, stage: usize) -> &Value {
        &self.stages[stage - 1]
    }

    pub fn is_knockout(&self, stage: usize) -> bool {
        self.format(stage)["format"] == "knockout"
    }

    pub fn current_stage(&self) -> usize {
        self.rounds.iter().rfind(|round| round.published).map_or(1, |round| round.stage)
    }

    pub fn rounds_after(&self, stage: usize) -> Vec<Round> {
        self.rounds.iter().filter(|round| round.stage > stage).cloned().collect()
    }

    /// The published ones, each with its stage.
    pub fn games(&self) -> impl Iterator<Item = (usize, Pairing)> {
        let published = self.rounds.iter().filter(|round| round.published);
        published.flat_map(|round| round.pairings.games.iter().map(|game| (round.stage, *game)))
    }

    fn published_of(&self, stage: usize) -> Vec<&Pairings> {
        let rounds = self.rounds.iter().filter(|round| round.published && round.stage == stage);
        rounds.map(|round| &round.pairings).collect()
    }

    /// 3 for a win, 1 for a draw and 0 for a loss. `None` if they have no result in the round.
    fn earned(&self, round: &Pairings, player: Id) -> Option<i64> {
        if round.byes.contains(&player) {
            return Some(3);
        }
        if let Some([winner, _]) = round.walkovers.iter().find(|pair| pair.contains(&player)) {
            return Some(if *winner == player { 3 } else { 0 });
        }
        let game = round.games.iter().find(|game| game.seats.contains(&player))?;
        let (seat, scores) = (usize::from(game.seats[1] == player), self.results.get(&game.id)?);
        Some(3 * i64::from(scores[seat] > scores[1 - seat]) + i64::from(scores[0] == scores[1]))
    }

    /// Gives the standings of each stage that has begun, but for who has dropped.
    pub fn check(&self, program: &dyn Driver) -> HashMap<usize, Value> {
        let mut all = HashMap::new();
        for stage in 1..=self.current_stage() {
            let mut rows = program.standings(Some(stage));
            for row in rows.as_array_mut().unwrap() {
                self.check_row(stage, row);
                row["status"].take();
            }
            match self.format(stage)["format"].as_str().unwrap() {
                "swiss" => {}
                "knockout" => self.check_bracket(stage),
                _ => self.check_meetings(program, stage, stage < self.current_stage()),
            }
            all.insert(stage, rows);
        }
        let mut order: Vec<Id> = Vec::new();
        for player in (1..=self.current_stage()).rev().flat_map(|stage| players(&all[&stage])) {
            order.extend((!order.contains(&player)).then_some(player));
        }
        assert_eq!(players(&program.standings(None)), order, "the later a player's last stage, the better");
        all
    }

    fn check_row(&self, stage: usize, row: &Value) {
        let player = row["player"].as_i64().unwrap();
        let earned: Vec<i64> =
            self.published_of(stage).into_iter().filter_map(|round| self.earned(round, player)).collect();
        let bonuses = self.bonuses.iter().filter(|bonus| (bonus.0, bonus.1) == (stage, player));
        let points: i64 = earned.iter().sum::<i64>() + bonuses.map(|bonus| bonus.2).sum::<i64>();
        let record = [3, 1, 0].map(|points| earned.iter().filter(|one| **one == points).count());
        assert_eq!(
            json!([row["points"], [row["wins"], row["draws"], row["losses"]]]),
            json!([points, record]),
            "player {player} in stage {stage}"
        );
    }

    /// Nobody meets too often or outside their group. Once it `is_over`, nobody who stayed has met too seldom.
    fn check_meetings(&self, program: &dyn Driver, stage: usize, is_over: bool) {
        let rounds = self.published_of(stage);
        let met: Vec<[Id; 2]> = rounds.iter().flat_map(|round| round.meetings()).collect();
        let entrants = if rounds.is_empty() { Vec::new() } else { program.entrants(stage) };
        let meetings = self.format(stage)["meetings"].as_u64().unwrap_or(1) as usize;
        let has_all_games = is_over || self.format(stage)["format"] == "league";
        for (index, (a, group)) in entrants.iter().enumerate() {
            for (b, other_group) in &entrants[..index] {
                let count = met.iter().filter(|pair| pair.contains(a) && pair.contains(b)).count();
                let due = if group == other_group { meetings } else { 0 };
                assert!(count == due || (count < due && !has_all_games), "{a} and {b} meet {count} times");
            }
        }
    }

    /// Nobody plays on after a loss, but for third place.
    fn check_bracket(&self, stage: usize) {
        let rounds = self.published_of(stage);
        for (index, pair) in rounds.windows(2).enumerate() {
            let has_lost = |player: &Id| self.earned(pair[0], *player) == Some(0);
            let losers: Vec<[Id; 2]> =
                pair[1].meetings().filter(|seats| seats.iter().any(has_lost)).collect();
            let can_be_for_third = self.format(stage)["third_place"] == true && index + 2 == rounds.len();
            assert!(losers.len() <= usize::from(can_be_for_third), "{losers:?} play on after a loss");
            assert!(losers.iter().flatten().all(has_lost), "a loser meets a winner: {losers:?}");
        }
    }

    /// For a stage that is just drawn: it is full, and nobody who is left out did better than someone who is in.
    pub fn check_intake(&self, program: &dyn Driver, stage: usize) {
        let entrants: Vec<Id> = program.entrants(stage).into_iter().map(|(player, _)| player).collect();
        let rows = program.standings(Some(stage - 1));
        let here = rows.as_array().unwrap().iter().filter(|row| row["status"] == "active");
        let (taken, left_out): (Vec<&Value>, Vec<&Value>) =
            here.partition(|row| entrants.contains(&row["player"].as_i64().unwrap()));
        let size = self.format(stage)["size"].as_u64().unwrap() as usize;
        assert_eq!([entrants.len(), taken.len()], [size.min(taken.len() + left_out.len()); 2]);
        if self.format(stage - 1)["groups"].is_null() {
            let place = |row: &&Value| row["place"].as_u64();
            assert!(left_out.iter().map(place).all(|out| Some(out) >= taken.iter().map(place).max()));
        }
    }

    /// Every stage has been played, and a knockout's first place has not lost in it.
    pub fn check_over(&self, program: &dyn Driver) {
        let last = self.stages.as_array().unwrap().len();
        assert_eq!(self.current_stage(), last, "the event came to a stop");
        match self.format(last)["format"].as_str().unwrap() {
            "swiss" => assert_eq!(self.published_of(last).len(), self.format(last)["rounds"]),
            "knockout" => {
                let (rounds, entrants) = (self.published_of(last), program.entrants(last));
                assert_eq!(1 << rounds.len(), entrants.len().next_power_of_two());
                let is_unbeaten =
                    |player: &Id| rounds.iter().all(|round| self.earned(round, *player) == Some(3));
                let unbeaten: Vec<Id> =
                    entrants.iter().map(|(player, _)| *player).filter(is_unbeaten).collect();
                assert_eq!(unbeaten, players(&program.standings(None))[..1]);
            }
            _ => self.check_meetings(program, last, true),
        }
    }
}

fn players(rows: &Value) -> Vec<Id> {
    rows.as_array().unwrap().iter().map(|row| row["player"].as_i64().unwrap()).collect()
}
