//! The things that happen at an event, each done to the program and to the model.

use fastrand::Rng;

use super::model::{Game, Id, MOST_ROUNDS, Model, Player, Round, Scores};
use crate::support::*;

pub struct Day {
    pub api: Api,
    pub model: Model,
    pub dice: Rng,
}

/// What happened, or `None` if it could not in the event's present state.
type Step = Option<&'static str>;

fn report(scores: Scores) -> Value {
    json!({"a": {"vp": scores[0]}, "b": {"vp": scores[1]}})
}

impl Day {
    pub async fn anything(&mut self) -> Step {
        match self.dice.u8(..100) {
            0..22 => self.advance().await,
            22..52 => self.player_reports().await,
            52..70 => self.staff_enter(|game| game.result.is_none()).await,
            70..75 => self.staff_enter(|game| game.result.is_some()).await,
            75..77 => self.clear().await,
            77..79 => self.postpone().await,
            79..82 => self.enter_player().await,
            82..86 => self.drop_or_reinstate().await,
            86..88 => self.delete_round().await,
            88..90 => self.forfeit().await,
            90..93 => self.swap().await,
            93..98 => self.place_the_unpaired().await,
            _ => self.adjust().await,
        }
    }

    pub async fn enter_player(&mut self) -> Step {
        let name = format!("Player {}", self.model.players.len());
        let player = self.api.post("/players", json!({"name": name})).await.ok();
        let (id, token) = (player["id"].as_i64().unwrap(), player["token"].as_str().unwrap().to_owned());
        self.model.players.push(Player { id, token, dropped: false, adjustments: Vec::new() });
        Some(if self.model.rounds.is_empty() { "entry" } else { "late entry" })
    }

    /// Publishes the draft, or draws the next round.
    async fn advance(&mut self) -> Step {
        let number = self.model.rounds.len();
        let is_awaited = |game: &Game| game.result.is_none() && !game.postponed;
        match self.model.rounds.last_mut() {
            Some(draft) if !draft.published => {
                self.api.act(&format!("/rounds/{number}/publish")).await.ok();
                draft.published = true;
                Some("publication")
            }
            _ if number == MOST_ROUNDS => None,
            Some(last) if last.games.iter().any(is_awaited) => {
                assert_eq!(self.api.act(&format!("/rounds/{}", number + 1)).await.status, 409);
                Some("early draw")
            }
            _ => self.draw(number + 1).await,
        }
    }

    /// Who meets whom is the one thing that the model takes from the program.
    async fn draw(&mut self, number: usize) -> Step {
        let drawn = self.api.act(&format!("/rounds/{number}")).await.ok();
        let id = |id: &Value| id.as_i64().unwrap();
        let game = |game: &Value| Game {
            id: id(&game["id"]),
            seats: [id(&game["a"]), id(&game["b"])],
            ..Game::default()
        };
        let (games, byes) = (items(&drawn["games"]).iter().map(game), items(&drawn["byes"]).iter().map(id));
        let round = Round { games: games.collect(), byes: byes.collect(), ..Round::default() };
        let mut placed: Vec<Id> =
            round.games.iter().flat_map(|game| game.seats).chain(round.byes.clone()).collect();
        placed.sort_unstable();
        assert_eq!((round.byes.len(), placed), (self.active().len() % 2, self.active()));
        self.model.rounds.push(round);
        Some("draw")
    }

    async fn player_reports(&mut self) -> Step {
        let is_late = self.dice.u8(..10) == 0;
        let (seat, own, agrees) = (self.dice.usize(..2), self.scores(), self.dice.u8(..4) > 0);
        let (round, index) = self.pick_game(|game| game.result.is_some() == is_late)?;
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
        let game = &mut self.model.rounds[round].games[index];
        self.api.post(&format!("/games/{}/reports", game.id), report(scores)).await.ok();
        game.postponed = false;
        Some(if game.result.replace(scores).is_some() { "correction" } else { "ruling" })
    }

    async fn clear(&mut self) -> Step {
        let (round, index) = self.pick_game(|game| game.result.is_some())?;
        let game = &mut self.model.rounds[round].games[index];
        self.api.delete(&format!("/games/{}/reports", game.id)).await.ok();
        (game.reports, game.result) = Default::default();
        Some("cleared result")
    }

    async fn postpone(&mut self) -> Step {
        let (round, index) = self.pick_game(|game| game.result.is_none())?;
        let game = &mut self.model.rounds[round].games[index];
        self.api.act(&format!("/games/{}/postpone", game.id)).await.ok();
        game.postponed = true;
        Some("postponement")
    }

    async fn drop_or_reinstate(&mut self) -> Step {
        // A drop would leave a draft that cannot be published, or too few to draw.
        let can_drop = self.model.rounds.iter().all(|round| round.published) && self.active().len() > 2;
        let player = self.dice.choice(&mut self.model.players).filter(|player| player.dropped || can_drop)?;
        player.dropped = !player.dropped;
        let status = if player.dropped { "dropped" } else { "active" };
        self.api.patch(&format!("/players/{}", player.id), json!({"status": status})).await.ok();
        Some(if player.dropped { "drop" } else { "reinstatement" })
    }

    async fn delete_round(&mut self) -> Step {
        let number = self.model.rounds.len();
        self.model.rounds.pop()?;
        self.api.delete(&format!("/rounds/{number}?force=true")).await.ok();
        Some("deleted round")
    }

    async fn forfeit(&mut self) -> Step {
        let (index, game) = self.pick_game(|game| game.result.is_none() && game.reports == [None; 2])?;
        let [absent, present] = self.model.rounds[index].games[game].seats;
        self.edit(index, json!({"edit": "forfeit", "player": absent})).await;
        self.model.rounds[index].release(absent);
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
        self.edit(index, json!({"edit": "swap", "a": a, "b": b})).await;
        for (game, from, to) in [(one, a, b), (other, b, a)] {
            let game = &mut self.model.rounds[index].games[game];
            (game.seats, game.reports) = (game.seats.map(|id| if id == from { to } else { id }), [None; 2]);
        }
        Some("swap")
    }

    /// Someone with nothing in a round plays its bye holder, or is given a bye or points.
    async fn place_the_unpaired(&mut self) -> Step {
        let index = self.dice.choice(0..self.model.published().count())?;
        let (round, mut unplaced) = (&self.model.rounds[index], self.active());
        unplaced
            .retain(|id| !round.byes.contains(id) && !round.games.iter().any(|game| game.seats.contains(id)));
        let (player, bye_holder) = (self.dice.choice(unplaced)?, round.byes.first().copied());
        self.model.rounds[index].release(player);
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
                let game =
                    Game { id: game["id"].as_i64().unwrap(), seats: [player, opponent], ..Game::default() };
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
        let player = self.dice.choice(&mut self.model.players)?;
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

    fn active(&self) -> Vec<Id> {
        self.model.players.iter().filter(|player| !player.dropped).map(|player| player.id).collect()
    }

    /// Few values, so that ties are common, and some beyond each end of 0–10.
    fn scores(&mut self) -> Scores {
        [(); 2].map(|()| self.dice.choice([-2, 0, 5, 5, 10, 13]).unwrap())
    }
}
