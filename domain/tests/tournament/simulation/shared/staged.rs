//! Random events in every format, held against a [`Ledger`] after every step and then played to their end.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;
use serde_json::{Value, json};

use super::driver::{Driver, NewEvent, Pairing, Refused};
use super::ledger::Ledger;
use super::model::{Id, Scores};
use super::{Story, parts};

const STEPS: usize = 60;
const KINDS_OF_STEP: usize = 16;

fn formats() -> [Value; 10] {
    let swiss = |rounds: u32, pair_by: &str| json!({"format": "swiss", "rounds": rounds, "pair_by": pair_by});
    [
        json!([swiss(2, "points"), {"format": "knockout", "size": 4}]),
        json!([swiss(2, "win-path"), {"format": "knockout", "size": 6, "third_place": true}]),
        json!([swiss(1, "random"), {"format": "round-robin", "size": 4}, {"format": "knockout", "size": 2}]),
        json!([swiss(1, "points"), {"format": "swiss", "rounds": 2, "size": 4}]),
        json!([{"format": "round-robin", "groups": 2}, {"format": "knockout", "size": 4, "third_place": true}]),
        json!([{"format": "round-robin", "groups": 2, "meetings": 2}]),
        json!([{"format": "league"}, {"format": "knockout", "size": 3}]),
        json!([{"format": "league", "meetings": 2}]),
        json!([{"format": "knockout", "third_place": true}]),
        json!([{"format": "knockout", "reseed": true}]),
    ]
}

/// Plays `events` events. `check` sees each when it is over.
pub fn simulate<D: Driver>(events: u64, create: impl Fn(NewEvent) -> D + Sync, check: impl Fn(&D) + Sync) {
    super::play_all(events, KINDS_OF_STEP, |seed| {
        let stages = formats()[seed as usize % formats().len()].clone();
        let ruleset = if seed.is_multiple_of(7) { "spearhead" } else { "generic" };
        let mut program =
            create(NewEvent { seed, ruleset, stages: stages.clone(), cap: 99, scoring: Ledger::scoring() });
        let ledger = Ledger { stages, ..Ledger::default() };
        let steps = Play { program: &mut program, ledger, dice: Rng::with_seed(seed), reaches: 0 }.play(seed);
        check(&program);
        steps
    });
}

struct Play<'a> {
    program: &'a mut dyn Driver,
    ledger: Ledger,
    dice: Rng,
    /// The earliest stage whose standings the present step may change.
    reaches: usize,
}

type Step = Option<&'static str>;

impl Play<'_> {
    fn play(mut self, seed: u64) -> Vec<&'static str> {
        let mut story = Story { seed, steps: Vec::new() };
        for _ in 0..self.dice.usize(5..=9) {
            self.enter();
        }
        let mut standings: HashMap<usize, Value> = HashMap::new();
        loop {
            self.reaches = self.ledger.current_stage();
            let step = match story.steps.len() {
                ..STEPS => self.anything(),
                _ => self.result(false).or_else(|| self.advance()),
            };
            match step {
                Some(step) => story.steps.push(step),
                None if story.steps.len() < STEPS => continue,
                None => break,
            }
            self.ledger.read(self.program);
            let now = self.ledger.check(self.program);
            for stage in 1..self.reaches {
                assert_eq!(now[&stage], standings[&stage], "a later stage changed stage {stage}");
            }
            standings = now;
        }
        self.ledger.check_over(self.program);
        std::mem::take(&mut story.steps)
    }

    fn anything(&mut self) -> Step {
        match self.dice.u8(..100) {
            0..25 => self.advance(),
            25..70 => self.result(false),
            70..76 => self.result(true),
            76..79 => self.clear(),
            79..87 => self.leave_or_come_back(),
            87..89 => self.enter(),
            89..92 => self.walkover(),
            92..97 => self.swap_seeds(),
            97..99 => self.adjust(),
            _ => self.delete_round(),
        }
    }

    fn enter(&mut self) -> Step {
        let name = format!("Player {}", self.ledger.players.len());
        let id = self.program.enter_player(&name, "active").id;
        self.ledger.players.push(id);
        Some("late entry")
    }

    /// Publishes the draft, or draws the next round. `None` if results are awaited or the event is over.
    fn advance(&mut self) -> Step {
        let number = self.ledger.rounds.len();
        if self.ledger.rounds.last().is_some_and(|round| !round.published) {
            // A draft with someone in it who has dropped is refused until it is drawn again.
            if self.program.publish(number).is_err() {
                self.program.delete_round(number);
                return Some("deleted round");
            }
            return Some("publication");
        }
        self.ledger.games().all(|(_, game)| self.ledger.results.contains_key(&game.id)).then_some(())?;
        let stage = self.ledger.current_stage();
        self.program.draw(number + 1).ok()?;
        self.ledger.read(self.program);
        if self.ledger.rounds[number].stage == stage {
            return Some("draw");
        }
        self.ledger.check_intake(self.program, stage + 1);
        Some("new stage")
    }

    fn result(&mut self, is_correction: bool) -> Step {
        let (stage, game) = self.pick_game(is_correction)?;
        let scores: Scores = [(); 2].map(|()| self.dice.i64(0..3));
        let (before, later) = (self.program.whole(), self.ledger.rounds_after(stage));
        if let Err(refused) = self.program.enter_result(game.id, scores) {
            assert!(self.ledger.is_knockout(stage), "only a knockout refuses a result");
            assert_eq!(refused == Refused::Invalid, scores[0] == scores[1]);
            return self.refused(&before, "refused result");
        }
        assert!(scores[0] != scores[1] || !self.ledger.is_knockout(stage), "a knockout game needs a winner");
        self.ledger.results.insert(game.id, scores);
        self.ledger.read(self.program);
        assert_eq!(self.ledger.rounds_after(stage), later, "a result moved a later stage");
        Some(match (is_correction, later.is_empty()) {
            (false, _) => "result",
            (true, true) => "correction",
            (true, false) => "correction of an earlier stage",
        })
    }

    fn clear(&mut self) -> Step {
        let ((stage, game), before) = (self.pick_game(true)?, self.program.whole());
        if self.program.clear_result(game.id).is_err() {
            assert!(self.ledger.is_knockout(stage), "only a knockout keeps a result");
            return self.refused(&before, "refused clearing");
        }
        self.ledger.results.remove(&game.id);
        Some("cleared result")
    }

    fn leave_or_come_back(&mut self) -> Step {
        let player = *self.dice.choice(&self.ledger.players)?;
        if self.ledger.gone.remove(&player) {
            self.program.set_status(player, "active");
            return Some("reinstatement");
        }
        // Enough must stay for every stage to be played.
        self.ledger.gone.is_empty().then_some(())?;
        self.ledger.gone.insert(player);
        self.program.set_status(player, "dropped");
        Some("drop")
    }

    fn walkover(&mut self) -> Step {
        let (stage, game) = self.pick_game(false)?;
        let round = self.ledger.rounds.iter().position(|round| round.pairings.games.contains(&game))?;
        let is_open = !self.ledger.is_knockout(stage) || round + 1 == self.ledger.rounds.len();
        (is_open && self.ledger.format(stage)["format"] != "swiss").then_some(())?;
        let stays = game.seats.iter().all(|player| !self.ledger.gone.contains(player));
        stays.then_some(())?;
        self.program.edit(round + 1, &json!({"edit": "forfeit", "player": game.seats[0]}), true).unwrap();
        Some("walkover")
    }

    fn swap_seeds(&mut self) -> Step {
        let draft = self.ledger.rounds.last().filter(|round| !round.published)?;
        let is_first = self.ledger.rounds.iter().filter(|round| round.stage == draft.stage).count() == 1;
        (is_first && self.ledger.format(draft.stage)["format"] != "swiss").then_some(())?;
        let entrants = self.program.entrants(draft.stage);
        let pair: BTreeSet<Id> = (0..2).map(|_| entrants[self.dice.usize(..entrants.len())].0).collect();
        let [a, b] = <[Id; 2]>::try_from(Vec::from_iter(pair)).ok()?;
        let stage = draft.stage;
        self.program.edit(self.ledger.rounds.len(), &json!({"edit": "swap", "a": a, "b": b}), true).unwrap();
        let other = |id: Id| {
            if id == a {
                b
            } else if id == b {
                a
            } else {
                id
            }
        };
        let swapped: Vec<_> = entrants.iter().map(|&(id, group)| (other(id), group)).collect();
        assert_eq!(self.program.entrants(stage), swapped);
        Some("swapped seeds")
    }

    /// A bonus counts in the last stage that its player is in.
    fn adjust(&mut self) -> Step {
        let stage = self.ledger.current_stage();
        let round = self.ledger.rounds.iter().rfind(|round| round.published)?;
        let player = self.dice.choice(&round.pairings.games)?.seats[0];
        self.program.adjust(player, 2);
        self.ledger.bonuses.push((stage, player, 2));
        Some("adjustment")
    }

    fn delete_round(&mut self) -> Step {
        let stage = self.ledger.rounds.last()?.stage;
        let first = self.ledger.rounds.iter().position(|round| round.stage == stage)? + 1;
        let is_league = self.ledger.format(stage)["format"] == "league";
        let number = if is_league { first } else { self.ledger.rounds.len() };
        self.program.delete_round(number);
        self.reaches = if number == first { 0 } else { self.reaches };
        Some("deleted round")
    }

    fn pick_game(&mut self, with_result: bool) -> Option<(usize, Pairing)> {
        let games =
            self.ledger.games().filter(|(_, game)| self.ledger.results.contains_key(&game.id) == with_result);
        let (stage, game) = self.dice.choice(games.collect::<Vec<_>>())?;
        self.reaches = stage;
        Some((stage, game))
    }

    fn refused(&self, before: &Value, step: &'static str) -> Step {
        assert_eq!(
            parts::changed_beyond(before, &self.program.whole(), &[]),
            [""; 0],
            "a refusal changed things"
        );
        Some(step)
    }
}
