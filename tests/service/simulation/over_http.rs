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
        let NewEvent { seed, ruleset, stages, cap, scoring } = new;
        let slug = format!("seed-{seed}");
        let event = json!({"slug": slug, "name": slug, "ruleset": ruleset, "stages": stages, "scoring": scoring,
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
        outcome(self.wait(api.send(Method::POST, path, body)))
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

    fn publish(&mut self, round: usize) -> Result<(), Refused> {
        outcome(self.wait(self.api.act(&format!("/rounds/{round}/publish")))).map(drop)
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

    fn enter_result(&mut self, game: Id, scores: Scores) -> Result<(), Refused> {
        self.attempt(&self.api, &format!("/games/{game}/reports"), bare(scores).to_string()).map(drop)
    }

    fn clear_result(&mut self, game: Id) -> Result<(), Refused> {
        outcome(self.wait(self.api.delete(&format!("/games/{game}/reports")))).map(drop)
    }

    fn postpone(&mut self, game: Id) {
        self.wait(self.api.act(&format!("/games/{game}/postpone"))).ok();
    }

    fn pairings(&self, round: usize) -> Pairings {
        pairings(self.wait(self.api.get(&format!("/rounds/{round}"))).ok())
    }

    fn entrants(&self, stage: usize) -> Vec<(Id, u32)> {
        let stages = self.wait(self.api.get("/stages")).ok();
        let entrants = items(&stages["stages"][stage - 1]["entrants"]).iter();
        entrants.map(|one| (number(&one["player"]), number(&one["group"]) as u32)).collect()
    }

    fn standings(&self, stage: Option<usize>) -> Value {
        let query = stage.map_or(String::new(), |stage| format!("?stage={stage}"));
        self.wait(self.api.public().get(&format!("/standings{query}"))).ok()["rows"].take()
    }

    fn whole(&self) -> Value {
        self.wait(self.api.get("/archive")).ok()
    }
}

#[track_caller]
fn outcome(answer: Answer) -> Result<Value, Refused> {
    let (status, refused, cause) = match answer.status {
        409 if answer.text().contains("?force=true") => (409, Refused::Unconfirmed, "?force=true"),
        409 => (409, Refused::Conflict, ""),
        422 => (422, Refused::Invalid, ""),
        _ => return Ok(answer.ok()),
    };
    answer.refused(status, cause);
    Err(refused)
}

fn number(value: &Value) -> i64 {
    value.as_i64().unwrap()
}

fn bare([a, b]: Scores) -> Value {
    json!({"a": {"vp": a}, "b": {"vp": b}})
}

fn pairings(round: Value) -> Pairings {
    let pairing = |game: &Value| {
        let [id, a, b] = ["id", "a", "b"].map(|field| number(&game[field]));
        Pairing { id, table: game["table"].as_i64().unwrap_or(0), seats: [a, b] }
    };
    let [byes, unpaired] = ["byes", "unpaired"].map(|list| items(&round[list]).iter().map(number).collect());
    let walkovers = items(&round["bench"]).iter().filter(|one| one["reason"] == "walkover");
    let walkovers = walkovers.map(|one| [number(&one["player"]), number(&one["over"])]).collect();
    Pairings { games: items(&round["games"]).iter().map(pairing).collect(), byes, walkovers, unpaired }
}
