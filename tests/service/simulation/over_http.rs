//! The driver that calls the API.

use std::collections::HashMap;

use reqwest::Method;
use tokio::runtime::Runtime;

use super::shared::driver::{Driver, Entered, NewEvent, Pairing, Pairings, Refused};
use super::shared::model::{Id, Scores};
use crate::support::*;

pub struct OverHttp<'a> {
    runtime: &'a Runtime,
    pub slug: String,
    pub api: Api,
    phones: HashMap<Id, Api>,
}

impl<'a> OverHttp<'a> {
    pub fn create(runtime: &'a Runtime, server: &Server, new: NewEvent) -> Self {
        let NewEvent { seed, ruleset, rounds, cap, scoring } = new;
        let slug = format!("seed-{seed}");
        let event = json!({"slug": slug, "name": slug, "ruleset": ruleset, "rounds": rounds, "scoring": scoring,
                           "pairing": {"seed": seed}, "registration": {"cap": cap}});
        runtime.block_on(server.api().post("/events", event)).ok();
        Self { runtime, api: server.api().under(&format!("/events/{slug}")), slug, phones: HashMap::new() }
    }

    fn wait<T>(&self, request: impl Future<Output = T>) -> T {
        self.runtime.block_on(request)
    }

    /// A POST that may be refused.
    #[track_caller]
    fn attempt(&self, api: &Api, path: &str, body: String) -> Result<Value, Refused> {
        let answer = self.wait(api.send(Method::POST, path, body));
        if answer.status != 409 {
            return Ok(answer.ok());
        }
        let (refused, cause) = match answer.text().contains("?force=true") {
            true => (Refused::Unconfirmed, "?force=true"),
            false => (Refused::Conflict, ""),
        };
        answer.refused(409, cause);
        Err(refused)
    }
}

impl Driver for OverHttp<'_> {
    fn enter_player(&mut self, name: &str, status: &str) -> Entered {
        let player = self.wait(self.api.post("/players", json!({"name": name, "status": status}))).ok();
        let [id, entry, army] = [&player["id"], &player["entry"], &player["armies"][0]["id"]].map(number);
        self.phones.insert(id, self.api.with_token(Some(player["token"].as_str().unwrap())));
        Entered { id, entry, army }
    }

    fn set_status(&mut self, player: Id, status: &str) -> Value {
        self.wait(self.api.patch(&format!("/players/{player}"), json!({"status": status}))).ok()["status"]
            .take()
    }

    fn write_list(&mut self, army: Id, text: &str) {
        let draft = json!({"content": {"text": text}});
        self.wait(self.api.send(Method::PUT, &format!("/lists/{army}/draft"), draft.to_string())).ok();
    }

    fn submit_list(&mut self, army: Id) {
        self.wait(self.api.act(&format!("/lists/{army}/submit"))).ok();
    }

    fn adjust(&mut self, player: Id, points: i64) {
        self.wait(
            self.api.post("/adjustments", json!({"player": player, "points": points, "reason": "Umpire"})),
        )
        .ok();
    }

    fn set_venue(&mut self, venue: &str) {
        self.wait(self.api.patch("", json!({"venue": venue}))).ok();
    }

    fn name_table(&mut self, table: u32, name: &str) {
        self.wait(self.api.patch(&format!("/tables/{table}"), json!({"name": name}))).ok();
    }

    fn set_briefing(&mut self, round: usize, text: &str) {
        self.wait(self.api.patch(&format!("/rounds/{round}/scenario"), json!({"text": text}))).ok();
    }

    fn arrange(&mut self, arrangement: Value) -> Value {
        self.wait(self.api.post("/arrangements", arrangement)).ok()
    }

    fn cancel_arrangement(&mut self, id: Id) {
        self.wait(self.api.delete(&format!("/arrangements/{id}"))).ok();
    }

    fn draw(&mut self, round: usize) -> Result<Pairings, Refused> {
        self.attempt(&self.api, &format!("/rounds/{round}"), String::new()).map(pairings)
    }

    fn redraw(&mut self, round: usize) -> Pairings {
        pairings(self.wait(self.api.act(&format!("/rounds/{round}/redraw"))).ok())
    }

    fn publish(&mut self, round: usize) {
        self.wait(self.api.act(&format!("/rounds/{round}/publish"))).ok();
    }

    fn unpublish(&mut self, round: usize) {
        self.wait(self.api.act(&format!("/rounds/{round}/unpublish"))).ok();
    }

    fn delete_round(&mut self, round: usize) {
        self.wait(self.api.delete(&format!("/rounds/{round}?force=true"))).ok();
    }

    fn edit(&mut self, round: usize, edit: &Value, force: bool) -> Result<Pairings, Refused> {
        let path = format!("/rounds/{round}/edits{}", if force { "?force=true" } else { "" });
        self.attempt(&self.api, &path, edit.to_string()).map(pairings)
    }

    fn next_of_set_up(&self, game: Id, player: Id) -> Value {
        self.wait(self.phones[&player].get(&format!("/games/{game}/set-up"))).ok()["next"].take()
    }

    fn answer_set_up(&mut self, game: Id, player: Id, next: &Value) {
        self.wait(self.phones[&player].post(&format!("/games/{game}/set-up"), first_answer(next))).ok();
    }

    fn report(&mut self, game: Id, player: Id, scores: Scores) -> Result<Value, Refused> {
        let path = format!("/games/{game}/reports");
        Ok(self.attempt(&self.phones[&player], &path, bare(scores).to_string())?["status"].take())
    }

    fn enter_result(&mut self, game: Id, scores: Scores) {
        self.wait(self.api.post(&format!("/games/{game}/reports"), bare(scores))).ok();
    }

    fn clear_result(&mut self, game: Id) {
        self.wait(self.api.delete(&format!("/games/{game}/reports"))).ok();
    }

    fn postpone(&mut self, game: Id) {
        self.wait(self.api.act(&format!("/games/{game}/postpone"))).ok();
    }

    fn pairings(&self, round: usize) -> Pairings {
        pairings(self.wait(self.api.get(&format!("/rounds/{round}"))).ok())
    }

    fn standings(&self) -> Value {
        self.wait(self.api.public().get("/standings")).ok()["rows"].take()
    }

    fn whole(&self) -> Value {
        self.wait(self.api.get("/archive")).ok()
    }
}

fn number(value: &Value) -> i64 {
    value.as_i64().unwrap()
}

fn bare([a, b]: Scores) -> Value {
    json!({"a": {"vp": a}, "b": {"vp": b}})
}

fn pairings(round: Value) -> Pairings {
    let pairing = |game: &Value| {
        let [id, table, a, b] = ["id", "table", "a", "b"].map(|field| number(&game[field]));
        Pairing { id, table, seats: [a, b] }
    };
    let [byes, unpaired] = ["byes", "unpaired"].map(|list| items(&round[list]).iter().map(number).collect());
    Pairings { games: items(&round["games"]).iter().map(pairing).collect(), byes, unpaired }
}
