//! The things that happen at an event, each done to the program and to the model.

use fastrand::Rng;
use serde_json::{Value, json};

use super::driver::{Driver, Pairing, Pairings, Refused};
use super::model::{Game, Id, MOST_ROUNDS, Model, Round, Scores};

pub struct Day<'a> {
    pub program: &'a mut dyn Driver,
    pub model: Model,
    pub dice: Rng,
    pub has_set_ups: bool,
    /// The parts of the event that the present step may change.
    pub named: Vec<String>,
}

/// What happened, or `None` if it could not in the event's present state.
pub type Step = Option<&'static str>;

/// The parts of a game that reports and results are kept in.
const PROGRESS: [&str; 4] = ["a/report", "b/report", "result", "postponed"];

fn unplayed(&Pairing { id, table, seats }: &Pairing) -> Game {
    Game { id, table, seats, ..Game::default() }
}

impl Day<'_> {
    pub fn anything(&mut self) -> Step {
        match self.dice.u8(..130) {
            0..22 => self.advance(),
            22..52 => self.player_reports(),
            52..70 => self.staff_enter(|game| game.result.is_none()),
            70..75 => self.staff_enter(|game| game.result.is_some()),
            75..77 => self.clear(),
            77..79 => self.postpone(),
            79..82 => self.enter_player("active"),
            82..88 => self.leave_or_come_back(),
            88..90 => self.delete_round(),
            90..92 => self.forfeit(),
            92..95 => self.swap(),
            95..100 => self.place_the_unpaired(),
            100..103 => self.adjust(),
            103..113 => self.set_up(),
            113..116 => self.unpublish(),
            116..119 => self.reword(),
            119..122 => self.arrange(),
            122..124 => self.cancel_arrangement(),
            124..127 => self.redraw(),
            127..129 => self.write_list(),
            _ => self.change_settings(),
        }
    }

    /// Publishes the draft, or draws the next round.
    fn advance(&mut self) -> Step {
        let number = self.model.rounds.len();
        let is_awaited = |game: &Game| game.result.is_none() && !game.postponed;
        match self.model.rounds.last_mut() {
            Some(draft) if draft.placed().is_empty() => None,
            Some(draft) if !draft.published => {
                self.program.publish(number).unwrap();
                draft.published = true;
                self.named.push(format!("rounds/{number}/published"));
                for game in draft.games.iter_mut().filter(|game| game.set_up_by != Some(game.seats)) {
                    game.set_up_by = None;
                    self.named.push(format!("rounds/{number}/games/{}/set_up", game.table));
                }
                Some("publication")
            }
            _ if number == MOST_ROUNDS => None,
            Some(last) if last.games.iter().any(is_awaited) => {
                assert_eq!(self.program.draw(number + 1).unwrap_err(), Refused::Conflict);
                Some("early draw")
            }
            _ => {
                self.model.rounds.push(Round::default());
                let drawn = self.program.draw(number + 1).unwrap();
                self.take_draw(drawn);
                Some("draw")
            }
        }
    }

    fn redraw(&mut self) -> Step {
        let draft = self.model.rounds.last().filter(|round| !round.published)?;
        // One that was published before may hold set-ups, or byes that were given in its repairs.
        (!draft.was_published).then_some(())?;
        let drawn = self.program.redraw(self.model.rounds.len());
        self.take_draw(drawn);
        Some("second draw")
    }

    /// Who meets whom is the one thing that the model takes from the program.
    fn take_draw(&mut self, drawn: Pairings) {
        let (number, active) = (self.model.rounds.len(), self.model.active());
        let games = drawn.games.iter().map(unplayed).collect();
        let mut round = Round { games, byes: drawn.byes, ..Round::default() };
        let mut awarded = 0;
        for arranged in self.model.arrangements.iter().filter(|one| one["round"] == number) {
            let players: Vec<Id> =
                ["player", "a", "b"].iter().filter_map(|field| arranged[field].as_i64()).collect();
            match arranged["kind"].as_str().unwrap() {
                _ if !players.iter().all(|player| active.contains(player)) => {}
                "sit-out" => round.benched.push(players[0]),
                "bye" => {
                    assert!(round.byes.contains(&players[0]));
                    awarded += 1;
                }
                _ => {
                    assert!(round.games.iter().any(|game| players.iter().all(|one| game.seats.contains(one))))
                }
            }
        }
        let to_pair = active.len() - round.benched.len() - awarded;
        assert_eq!((round.byes.len(), round.placed()), (awarded + to_pair % 2, active));
        self.model.rounds[number - 1] = round;
        self.named.push(format!("rounds/{number}"));
    }

    fn unpublish(&mut self) -> Step {
        let (number, active) = (self.model.rounds.len(), self.model.active());
        let round = self.model.rounds.last_mut().filter(|round| round.published)?;
        let is_unplayed = round.games.iter().all(|game| game.result.is_none() && game.reports == [None; 2]);
        // With someone in it who has dropped, it could not be published again.
        (is_unplayed && round.placed().iter().all(|player| active.contains(player))).then_some(())?;
        self.program.unpublish(number);
        (round.published, round.was_published) = (false, true);
        round.games.iter_mut().for_each(|game| game.postponed = false);
        self.named
            .extend([format!("rounds/{number}/published"), format!("rounds/{number}/games/*/postponed")]);
        Some("unpublished round")
    }

    fn set_up(&mut self) -> Step {
        self.has_set_ups.then_some(())?;
        let (round, index) = self.pick_game(|game| game.result.is_none() && game.reports == [None; 2])?;
        let Game { id, seats, .. } = self.model.rounds[round].games[index];
        let next = Some(self.program.next_of_set_up(id, seats[0])).filter(|next| !next.is_null())?;
        next["ask"].get("seal").is_none().then_some(())?;
        self.program.answer_set_up(id, seats[0], &next);
        self.model.rounds[round].games[index].set_up_by.get_or_insert(seats);
        self.name_game(round, index, &["set_up/steps/turns"]);
        Some("step of a set-up")
    }

    fn player_reports(&mut self) -> Step {
        let is_late = self.dice.u8(..10) == 0;
        let (seat, own, agrees) = (self.dice.usize(..2), self.scores(), self.dice.u8(..4) > 0);
        let (round, index) = self.pick_game(|game| game.result.is_some() == is_late)?;
        self.name_game(round, index, &PROGRESS);
        let game = &mut self.model.rounds[round].games[index];
        let scores = game.reports[1 - seat].filter(|_| agrees).unwrap_or(own);
        let answer = self.program.report(game.id, game.seats[seat], scores);
        if let Some(result) = game.result {
            assert_eq!(answer.err(), (result != scores).then_some(Refused::Conflict));
            return Some("report after the result");
        }
        (game.reports[seat], game.postponed) = (Some(scores), false);
        game.result = game.reports[1 - seat].filter(|theirs| *theirs == scores);
        let status = match (game.result, game.reports[1 - seat]) {
            (Some(_), _) => "confirmed",
            (None, Some(_)) => "disputed",
            (None, None) => "reported",
        };
        assert_eq!(answer.unwrap(), status);
        Some(status)
    }

    fn staff_enter(&mut self, which: fn(&Game) -> bool) -> Step {
        let (scores, (round, index)) = (self.scores(), self.pick_game(which)?);
        self.name_game(round, index, &PROGRESS);
        let game = &mut self.model.rounds[round].games[index];
        self.program.enter_result(game.id, scores).unwrap();
        game.postponed = false;
        Some(if game.result.replace(scores).is_some() { "correction" } else { "ruling" })
    }

    fn clear(&mut self) -> Step {
        let (round, index) = self.pick_game(|game| game.result.is_some())?;
        self.name_game(round, index, &PROGRESS);
        let game = &mut self.model.rounds[round].games[index];
        self.program.clear_result(game.id).unwrap();
        (game.reports, game.result) = Default::default();
        Some("cleared result")
    }

    fn postpone(&mut self) -> Step {
        let (round, index) = self.pick_game(|game| game.result.is_none())?;
        self.name_game(round, index, &PROGRESS);
        let game = &mut self.model.rounds[round].games[index];
        self.program.postpone(game.id);
        game.postponed = true;
        Some("postponement")
    }

    fn delete_round(&mut self) -> Step {
        let number = self.model.rounds.len();
        self.model.rounds.pop()?;
        self.named.push(format!("rounds/{number}"));
        self.program.delete_round(number);
        Some("deleted round")
    }

    fn forfeit(&mut self) -> Step {
        let (index, game) = self.pick_game(|game| game.result.is_none() && game.reports == [None; 2])?;
        let [absent, present] = self.model.rounds[index].games[game].seats;
        self.name_bench(index, &[absent, present]);
        self.edit_games(index, &[game], json!({"edit": "forfeit", "player": absent}));
        self.model.rounds[index].release(absent);
        self.model.rounds[index].benched.push(absent);
        self.model.rounds[index].byes.push(present);
        Some("forfeit")
    }

    /// The wrong two people played. Each result stays with its table.
    fn swap(&mut self) -> Step {
        let (index, one) = self.pick_game(|_| true)?;
        let other =
            Some(self.dice.usize(..self.model.rounds[index].games.len())).filter(|other| *other != one)?;
        let [a, b] =
            [one, other].map(|game| self.model.rounds[index].games[game].seats[self.dice.usize(..2)]);
        self.edit_games(index, &[one, other], json!({"edit": "swap", "a": a, "b": b}));
        for (game, from, to) in [(one, a, b), (other, b, a)] {
            let game = &mut self.model.rounds[index].games[game];
            (game.seats, game.reports) = (game.seats.map(|id| if id == from { to } else { id }), [None; 2]);
            game.set_up_by = game.set_up_by.filter(|_| game.result.is_some());
        }
        Some("swap")
    }

    /// Someone with nothing in a round plays its bye holder, or is given a bye or points.
    fn place_the_unpaired(&mut self) -> Step {
        let index = self.dice.choice(0..self.model.published().count())?;
        let (round, mut unplaced) = (&self.model.rounds[index], self.model.active());
        unplaced
            .retain(|id| !round.byes.contains(id) && !round.games.iter().any(|game| game.seats.contains(id)));
        let (player, bye_holder) = (self.dice.choice(unplaced)?, round.byes.first().copied());
        self.model.rounds[index].release(player);
        self.name_bench(index, &[player]);
        match (self.dice.u8(..3), bye_holder) {
            (0, _) => {
                let points = self.dice.i64(0..8);
                self.edit(index, json!({"edit": "credit", "player": player, "points": points}));
                self.model.rounds[index].credits.push((player, points));
                Some("points for a missed round")
            }
            (_, Some(opponent)) => {
                let edited = self.edit(index, json!({"edit": "pair", "a": player, "b": opponent}));
                let game =
                    unplayed(edited.games.iter().find(|game| game.seats == [player, opponent]).unwrap());
                self.named.push(format!("rounds/{}/games/{}", index + 1, game.table));
                self.name_bench(index, &[opponent]);
                self.model.rounds[index].release(opponent);
                self.model.rounds[index].games.push(game);
                Some("late game")
            }
            (_, None) => {
                self.edit(index, json!({"edit": "bye", "player": player}));
                self.model.rounds[index].byes.push(player);
                Some("awarded bye")
            }
        }
    }

    fn adjust(&mut self) -> Step {
        let (round, points) = (self.model.published().count().max(1), self.dice.choice([-3, -1, 2])?);
        let id = self.dice.choice(self.model.ranked())?.id;
        self.named.push("adjustments".to_owned());
        self.program.adjust(id, points);
        self.model.player(id).adjustments.push((round, points));
        Some("adjustment")
    }

    fn edit(&mut self, round: usize, edit: Value) -> Pairings {
        self.program.edit(round + 1, &edit, false).unwrap()
    }

    /// A game of any published round, by the round's index and its own.
    fn pick_game(&mut self, which: impl Fn(&Game) -> bool) -> Option<(usize, usize)> {
        let mut found = Vec::new();
        for (index, round) in self.model.published().enumerate() {
            found.extend(
                (0..round.games.len()).filter(|game| which(&round.games[*game])).map(|game| (index, game)),
            );
        }
        self.dice.choice(found)
    }

    /// An edit that ends some games, or changes their players. It must ask first if that loses anything.
    fn edit_games(&mut self, round: usize, games: &[usize], edit: Value) {
        let has_entries =
            |game: &Game| game.result.is_none() && (game.reports != [None; 2] || game.set_up_by.is_some());
        let loses = games.iter().any(|index| has_entries(&self.model.rounds[round].games[*index]));
        if loses {
            assert_eq!(self.program.edit(round + 1, &edit, false).unwrap_err(), Refused::Unconfirmed);
        }
        self.program.edit(round + 1, &edit, loses).unwrap();
        for index in games {
            self.named.push(format!(
                "rounds/{}/games/{}",
                round + 1,
                self.model.rounds[round].games[*index].table
            ));
        }
    }

    fn name_game(&mut self, round: usize, index: usize, parts: &[&str]) {
        let table = self.model.rounds[round].games[index].table;
        self.named.extend(parts.iter().map(|part| format!("rounds/{}/games/{table}/{part}", round + 1)));
    }

    pub fn name_bench(&mut self, round: usize, players: &[Id]) {
        self.named
            .extend(players.iter().map(|id| format!("rounds/{}/bench/{}", round + 1, self.model.entry(*id))));
    }

    /// Few values, so that ties are common, and some beyond each end of 0–10.
    fn scores(&mut self) -> Scores {
        [(); 2].map(|()| self.dice.choice([-2, 0, 5, 5, 10, 13]).unwrap())
    }
}
