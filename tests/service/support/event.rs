//! An event whose players are known by name.

use std::collections::BTreeMap;
use std::ops::Deref;

use super::{Api, ORGANISER, Server, Value, Visitor, items, json};

/// Dereferences to the API under `/events/trial`, as the organiser.
pub struct Event {
    pub server: Server,
    api: Api,
    players: BTreeMap<String, Value>,
}

impl Event {
    /// A generic event, with a player for each letter.
    pub async fn of(letters: &str) -> Self {
        Self::with(json!({}), letters).await
    }

    pub async fn with(settings: Value, letters: &str) -> Self {
        Self::on(Server::start().await, settings, letters).await
    }

    pub async fn on(server: Server, settings: Value, letters: &str) -> Self {
        let mut event =
            json!({"slug": "trial", "name": "Trial Event", "ruleset": "generic", "pairing": {"seed": 1}});
        json_patch::merge(&mut event, &settings);
        server.api().post("/events", event).await.ok();
        let mut event = Self { api: server.api().under("/events/trial"), server, players: BTreeMap::new() };
        for letter in letters.chars() {
            event.add(json!({"name": letter})).await;
        }
        event
    }

    pub async fn add(&mut self, player: Value) -> Value {
        let player = self.post("/players", player).await.ok();
        self.players.insert(player["name"].as_str().unwrap().to_owned(), player.clone());
        player
    }

    pub fn id(&self, name: &str) -> i64 {
        self.players[name]["id"].as_i64().unwrap()
    }

    pub fn name(&self, id: &Value) -> &str {
        self.players.iter().find(|(_, player)| player["id"] == *id).unwrap().0
    }

    pub fn token(&self, name: &str) -> &str {
        self.players[name]["token"].as_str().unwrap()
    }

    pub fn as_player(&self, name: &str) -> Api {
        self.with_token(Some(self.token(name)))
    }

    pub async fn phone(&self, name: &str) -> Visitor {
        let phone = self.server.visitor();
        phone.get(&format!("/p/{}", self.token(name))).await;
        phone
    }

    pub async fn desk(&self) -> Visitor {
        self.server.signed_in(ORGANISER).await
    }

    pub async fn edit_player(&self, name: &str, patch: Value) -> Value {
        self.patch(&format!("/players/{}", self.id(name)), patch).await.ok()
    }

    pub async fn draft(&self, round: u32) -> Value {
        self.post(&format!("/rounds/{round}"), json!({})).await.ok()
    }

    pub async fn draw(&self, round: u32) -> Value {
        self.draft(round).await;
        self.act(&format!("/rounds/{round}/publish")).await.ok()
    }

    /// Publishes a round made by hand: "AB CD E" is two games, and a bye for E.
    pub async fn pair(&self, round: u32, layout: &str) -> Value {
        let (mut games, mut byes) = (Vec::new(), Vec::new());
        for group in layout.split_whitespace() {
            match group.split_at(1) {
                (alone, "") => byes.push(self.id(alone)),
                (a, b) => games.push(json!({"a": self.id(a), "b": self.id(b)})),
            }
        }
        self.post(&format!("/rounds/{round}"), json!({"games": games, "byes": byes})).await.ok();
        self.act(&format!("/rounds/{round}/publish")).await.ok()
    }

    /// As [`pair`](Self::pair), and the first of each two wins 8–2.
    pub async fn play(&self, round: u32, layout: &str) {
        self.finish(&self.pair(round, layout).await, 8, 2).await;
    }

    pub async fn finish(&self, round: &Value, a: i32, b: i32) {
        for game in items(&round["games"]) {
            self.post(&format!("/games/{}/reports", game["id"]), json!({"a": {"vp": a}, "b": {"vp": b}}))
                .await
                .ok();
        }
    }

    pub async fn round(&self, number: u32) -> Value {
        self.get(&format!("/rounds/{number}")).await.ok()
    }

    pub async fn game(&self, round: u32, player: &str) -> Value {
        let round = self.round(round).await;
        items(&round["games"])
            .iter()
            .find(|game| game["a"] == self.id(player) || game["b"] == self.id(player))
            .unwrap()
            .clone()
    }

    /// The path of a player's game.
    pub async fn game_path(&self, round: u32, player: &str) -> String {
        format!("/games/{}", self.game(round, player).await["id"])
    }

    pub async fn row(&self, name: &str) -> Value {
        let standings = self.public().get("/standings").await.ok();
        items(&standings["rows"]).iter().find(|row| row["name"] == name).cloned().unwrap_or_default()
    }

    /// "A8 B2", best first.
    pub async fn totals(&self) -> String {
        let standings = self.public().get("/standings").await.ok();
        let total = |row: &Value| format!("{}{}", row["name"].as_str().unwrap(), row["points"]);
        items(&standings["rows"]).iter().map(total).collect::<Vec<_>>().join(" ")
    }
}

/// A round as "AB CD E", in alphabetical order with byes last.
pub fn pairs(event: &Event, round: &Value) -> String {
    let game = |game: &Value| {
        let (a, b) = (event.name(&game["a"]), event.name(&game["b"]));
        format!("{}{}", a.min(b), a.max(b))
    };
    let mut groups: Vec<String> = items(&round["games"]).iter().map(game).collect();
    groups.extend(items(&round["byes"]).iter().map(|id| event.name(id).to_owned()));
    groups.sort_by_key(|group| (std::cmp::Reverse(group.len()), group.clone()));
    groups.join(" ")
}

impl Deref for Event {
    type Target = Api;

    fn deref(&self) -> &Api {
        &self.api
    }
}

/// The plainest answer to the next step of a set-up.
pub fn first_answer(next: &Value) -> Value {
    let (ask, step) = (&next["ask"], &next["step"]);
    if ask.get("dice").is_some() {
        return json!({"do": "roll", "step": step});
    }
    json!({"do": "choose", "step": step, "choice": ask["choice"]["choices"][0]["id"]})
}
