//! The things that happen at an event, each done to the program and to the model.

use fastrand::Rng;

use super::model::{Game, Id, MOST_ROUNDS, Model, Round, Scores};
use crate::support::*;

pub struct Day {
    pub api: Api,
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

fn report(scores: Scores) -> Value {
    json!({"a": {"vp": scores[0]}, "b": {"vp": scores[1]}})
}

impl Day {
    pub async fn anything(&mut self) -> Step {
        match self.dice.u8(..130) {
            0..22 => self.advance().await,
            22..52 => self.player_reports().await,
            52..70 => self.staff_enter(|game| game.result.is_none()).await,
            70..75 => self.staff_enter(|game| game.result.is_some()).await,
            75..77 => self.clear().await,
            77..79 => self.postpone().await,
            79..82 => self.enter_player("active").await,
            82..88 => self.leave_or_come_back().await,
            88..90 => self.delete_round().await,
            90..92 => self.forfeit().await,
            92..95 => self.swap().await,
            95..100 => self.place_the_unpaired().await,
            100..103 => self.adjust().await,
            103..113 => self.set_up().await,
            113..116 => self.unpublish().await,
            116..119 => self.reword().await,
            119..122 => self.arrange().await,
            122..124 => self.cancel_arrangement().await,
            124..127 => self.redraw().await,
            127..129 => self.write_list().await,
            _ => self.change_settings().await,
        }
    }

    /// Publishes the draft, or draws the next round.
    async fn advance(&mut self) -> Step {
        let number = self.model.rounds.len();
        let is_awaited = |game: &Game| game.result.is_none() && !game.postponed;
        match self.model.rounds.last_mut() {
            Some(draft) if draft.placed().is_empty() => None,
            Some(draft) if !draft.published => {
                self.api.act(&format!("/rounds/{number}/publish")).await.ok();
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
                assert_eq!(self.api.act(&format!("/rounds/{}", number + 1)).await.status, 409);
                Some("early draw")
            }
            _ => {
                self.model.rounds.push(Round::default());
                self.take_draw(&self.api.act(&format!("/rounds/{}", number + 1)).await.ok());
                Some("draw")
            }
        }
    }

    async fn redraw(&mut self) -> Step {
        let draft = self.model.rounds.last().filter(|round| !round.published)?;
        // One that was published before may hold set-ups, or byes that were given in its repairs.
        (!draft.was_published).then_some(())?;
        self.take_draw(&self.api.act(&format!("/rounds/{}/redraw", self.model.rounds.len())).await.ok());
        Some("second draw")
    }

    /// Who meets whom is the one thing that the model takes from the program.
    fn take_draw(&mut self, drawn: &Value) {
        let (number, active) = (self.model.rounds.len(), self.model.active());
        let id = |id: &Value| id.as_i64().unwrap();
        let mut round = Round { byes: items(&drawn["byes"]).iter().map(id).collect(), ..Round::default() };
        for game in items(&drawn["games"]) {
            let seats = [id(&game["a"]), id(&game["b"])];
            round.games.push(Game {
                id: id(&game["id"]),
                table: id(&game["table"]),
                seats,
                ..Game::default()
            });
        }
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

    async fn unpublish(&mut self) -> Step {
        let (number, active) = (self.model.rounds.len(), self.model.active());
        let round = self.model.rounds.last_mut().filter(|round| round.published)?;
        let is_unplayed = round.games.iter().all(|game| game.result.is_none() && game.reports == [None; 2]);
        // With someone in it who has dropped, it could not be published again.
        (is_unplayed && round.placed().iter().all(|player| active.contains(player))).then_some(())?;
        self.api.act(&format!("/rounds/{number}/unpublish")).await.ok();
        (round.published, round.was_published) = (false, true);
        round.games.iter_mut().for_each(|game| game.postponed = false);
        self.named
            .extend([format!("rounds/{number}/published"), format!("rounds/{number}/games/*/postponed")]);
        Some("unpublished round")
    }

    async fn set_up(&mut self) -> Step {
        self.has_set_ups.then_some(())?;
        let (round, index) = self.pick_game(|game| game.result.is_none() && game.reports == [None; 2])?;
        let Game { id, seats, .. } = self.model.rounds[round].games[index];
        let (phone, path) =
            (self.api.with_token(Some(&self.model.player(seats[0]).token)), format!("/games/{id}/set-up"));
        let next = Some(phone.get(&path).await.ok()["next"].clone()).filter(|next| !next.is_null())?;
        next["ask"].get("seal").is_none().then_some(())?;
        phone.post(&path, first_answer(&next)).await.ok();
        self.model.rounds[round].games[index].set_up_by.get_or_insert(seats);
        self.name_game(round, index, &["set_up/steps/turns"]);
        Some("step of a set-up")
    }

    async fn player_reports(&mut self) -> Step {
        let is_late = self.dice.u8(..10) == 0;
        let (seat, own, agrees) = (self.dice.usize(..2), self.scores(), self.dice.u8(..4) > 0);
        let (round, index) = self.pick_game(|game| game.result.is_some() == is_late)?;
        self.name_game(round, index, &PROGRESS);
        let game = &mut self.model.rounds[round].games[index];
        let scores = game.reports[1 - seat].filter(|_| agrees).unwrap_or(own);
        let player = self.model.players.iter().find(|player| player.id == game.seats[seat]).unwrap();
        let phone = self.api.with_token(Some(&player.token));
        let answer = phone.post(&format!("/games/{}/reports", game.id), report(scores)).await;
        if let Some(result) = game.result {
            assert_eq!(answer.status, if result == scores { 200 } else { 409 });
            return Some("report after the result");
        }
        (game.reports[seat], game.postponed) = (Some(scores), false);
        game.result = game.reports[1 - seat].filter(|theirs| *theirs == scores);
        let status = match (game.result, game.reports[1 - seat]) {
            (Some(_), _) => "confirmed",
            (None, Some(_)) => "disputed",
            (None, None) => "reported",
        };
        assert_eq!(answer.ok()["status"], status);
        Some(status)
    }

    async fn staff_enter(&mut self, which: fn(&Game) -> bool) -> Step {
        let (scores, (round, index)) = (self.scores(), self.pick_game(which)?);
        self.name_game(round, index, &PROGRESS);
        let game = &mut self.model.rounds[round].games[index];
        self.api.post(&format!("/games/{}/reports", game.id), report(scores)).await.ok();
        game.postponed = false;
        Some(if game.result.replace(scores).is_some() { "correction" } else { "ruling" })
    }

    async fn clear(&mut self) -> Step {
        let (round, index) = self.pick_game(|game| game.result.is_some())?;
        self.name_game(round, index, &PROGRESS);
        let game = &mut self.model.rounds[round].games[index];
        self.api.delete(&format!("/games/{}/reports", game.id)).await.ok();
        (game.reports, game.result) = Default::default();
        Some("cleared result")
    }

    async fn postpone(&mut self) -> Step {
        let (round, index) = self.pick_game(|game| game.result.is_none())?;
        self.name_game(round, index, &PROGRESS);
        let game = &mut self.model.rounds[round].games[index];
        self.api.act(&format!("/games/{}/postpone", game.id)).await.ok();
        game.postponed = true;
        Some("postponement")
    }

    async fn delete_round(&mut self) -> Step {
        let number = self.model.rounds.len();
        self.model.rounds.pop()?;
        self.named.push(format!("rounds/{number}"));
        self.api.delete(&format!("/rounds/{number}?force=true")).await.ok();
        Some("deleted round")
    }

    async fn forfeit(&mut self) -> Step {
        let (index, game) = self.pick_game(|game| game.result.is_none() && game.reports == [None; 2])?;
        let [absent, present] = self.model.rounds[index].games[game].seats;
        self.name_bench(index, &[absent, present]);
        self.edit_games(index, &[game], json!({"edit": "forfeit", "player": absent})).await;
        self.model.rounds[index].release(absent);
        self.model.rounds[index].benched.push(absent);
        self.model.rounds[index].byes.push(present);
        Some("forfeit")
    }

    /// The wrong two people played. Each result stays with its table.
    async fn swap(&mut self) -> Step {
        let (index, one) = self.pick_game(|_| true)?;
        let other =
            Some(self.dice.usize(..self.model.rounds[index].games.len())).filter(|other| *other != one)?;
        let [a, b] =
            [one, other].map(|game| self.model.rounds[index].games[game].seats[self.dice.usize(..2)]);
        self.edit_games(index, &[one, other], json!({"edit": "swap", "a": a, "b": b})).await;
        for (game, from, to) in [(one, a, b), (other, b, a)] {
            let game = &mut self.model.rounds[index].games[game];
            (game.seats, game.reports) = (game.seats.map(|id| if id == from { to } else { id }), [None; 2]);
            game.set_up_by = game.set_up_by.filter(|_| game.result.is_some());
        }
        Some("swap")
    }

    /// Someone with nothing in a round plays its bye holder, or is given a bye or points.
    async fn place_the_unpaired(&mut self) -> Step {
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
                self.edit(index, json!({"edit": "credit", "player": player, "points": points})).await;
                self.model.rounds[index].credits.push((player, points));
                Some("points for a missed round")
            }
            (_, Some(opponent)) => {
                let edited = self.edit(index, json!({"edit": "pair", "a": player, "b": opponent})).await;
                let game = items(&edited["games"]).iter().find(|game| game["a"] == player).unwrap();
                let [id, table] = ["id", "table"].map(|field| game[field].as_i64().unwrap());
                let game = Game { id, table, seats: [player, opponent], ..Game::default() };
                self.named.push(format!("rounds/{}/games/{table}", index + 1));
                self.name_bench(index, &[opponent]);
                self.model.rounds[index].release(opponent);
                self.model.rounds[index].games.push(game);
                Some("late game")
            }
            (_, None) => {
                self.edit(index, json!({"edit": "bye", "player": player})).await;
                self.model.rounds[index].byes.push(player);
                Some("awarded bye")
            }
        }
    }

    async fn adjust(&mut self) -> Step {
        let (round, points) = (self.model.published().count().max(1), self.dice.choice([-3, -1, 2])?);
        let id = self.dice.choice(self.model.ranked())?.id;
        self.named.push("adjustments".to_owned());
        let player = self.model.player(id);
        self.api
            .post("/adjustments", json!({"player": player.id, "points": points, "reason": "Umpire"}))
            .await
            .ok();
        player.adjustments.push((round, points));
        Some("adjustment")
    }

    async fn edit(&self, round: usize, edit: Value) -> Value {
        self.api.post(&format!("/rounds/{}/edits", round + 1), edit).await.ok()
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
    async fn edit_games(&mut self, round: usize, games: &[usize], edit: Value) {
        let has_entries =
            |game: &Game| game.result.is_none() && (game.reports != [None; 2] || game.set_up_by.is_some());
        let mut path = format!("/rounds/{}/edits", round + 1);
        if games.iter().any(|index| has_entries(&self.model.rounds[round].games[*index])) {
            self.api.post(&path, edit.clone()).await.refused(409, "?force=true");
            path += "?force=true";
        }
        self.api.post(&path, edit).await.ok();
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
