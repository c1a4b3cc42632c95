//! The things that happen away from the tables: entries, lists, plans and arrangements.

use super::day::{Day, Step};
use super::model::{Id, MOST_ROUNDS, Player};
use crate::support::*;

impl Day {
    pub async fn enter_player(&mut self, status: &'static str) -> Step {
        let name = format!("Player {}", self.model.players.len());
        let player = self.api.post("/players", json!({"name": name, "status": status})).await.ok();
        let [id, entry, army] =
            [&player["id"], &player["entry"], &player["armies"][0]["id"]].map(|id| id.as_i64().unwrap());
        let token = player["token"].as_str().unwrap().to_owned();
        self.model.players.push(Player { id, token, entry, army, status, adjustments: Vec::new() });
        self.model.queue.extend((status == "waiting").then_some(id));
        self.named.push(format!("players/{entry}"));
        Some(if self.model.rounds.is_empty() { "entry" } else { "late entry" })
    }

    pub async fn leave_or_come_back(&mut self) -> Step {
        let &Player { id, status, .. } = self.dice.choice(&self.model.players)?;
        let (field, waiting) = (self.model.active().len(), self.model.queue.len());
        let free_places = self.model.cap.saturating_sub(field);
        // A drop would leave a draft that cannot be published, or too few to draw.
        let can_drop = self.model.rounds.iter().all(|round| round.published) && field > 2;
        let (sent, becomes, step) = match status {
            "active" if !can_drop => return None,
            "active" => ("dropped", "dropped", "drop"),
            "dropped" => ("active", "active", "reinstatement"),
            "waiting" => ("withdrawn", "withdrawn", "leaving the waiting list"),
            _ if waiting > 0 || free_places == 0 => ("active", "waiting", "back of the waiting list"),
            _ => ("active", "active", "reinstatement"),
        };
        let answer = self.api.patch(&format!("/players/{id}"), json!({"status": sent})).await.ok();
        assert_eq!(answer["status"], becomes);
        self.set_status(id, becomes);

        // Before round 1, a place that comes free goes to the first who waits, unless all of them could already have one.
        let frees_a_place = step == "drop" && field <= self.model.cap && self.model.rounds.is_empty();
        if frees_a_place && waiting > free_places {
            self.set_status(self.model.queue[0], "active");
            return Some("moving up");
        }
        Some(step)
    }

    fn set_status(&mut self, id: Id, status: &'static str) {
        self.model.player(id).status = status;
        self.model.queue.retain(|other| *other != id);
        self.model.queue.extend((status == "waiting").then_some(id));
        self.named.extend(
            ["status", "queue_number"].map(|part| format!("players/{}/{part}", self.model.entry(id))),
        );
    }

    pub async fn write_list(&mut self) -> Step {
        let &Player { id, army, .. } = self.dice.choice(&self.model.players)?;
        let list = self.api.under(&format!("/lists/{army}"));
        let draft = json!({"content": {"text": format!("{} rifles", self.dice.u32(..))}});
        list.send(reqwest::Method::PUT, "/draft", draft.to_string()).await.ok();
        if self.dice.bool() {
            list.act("/submit").await.ok();
        }
        self.named.push(format!("players/{}/armies/0/list", self.model.entry(id)));
        Some("list")
    }

    pub async fn reword(&mut self) -> Step {
        let number = self.model.rounds.len().max(1);
        let briefing = json!({"text": format!("Hold hill {}.", self.dice.u8(..))});
        self.api.patch(&format!("/rounds/{number}/scenario"), briefing).await.ok();
        self.named.extend([
            format!("plans/{number}"),
            format!("rounds/{number}/games/*/set_up/steps/assignment/text"),
        ]);
        Some("new briefing")
    }

    pub async fn change_settings(&mut self) -> Step {
        self.api.patch("", json!({"venue": format!("Hall {}", self.dice.u8(..))})).await.ok();
        self.api.patch("/tables/1", json!({"name": format!("Hill {}", self.dice.u8(..))})).await.ok();
        self.named.extend(["settings/venue", "tables/1"].map(str::to_owned));
        Some("settings")
    }

    pub async fn arrange(&mut self) -> Step {
        let round = Some(self.model.published().count() + self.dice.usize(1..=2))
            .filter(|round| *round <= MOST_ROUNDS)?;
        let is_taken = |id: &Id| {
            let mut of_round = self.model.arrangements.iter().filter(|one| one["round"] == round);
            of_round.any(|one| ["player", "a", "b"].iter().any(|field| one[field] == *id))
        };
        let mut free = self.model.active();
        free.retain(|id| !is_taken(id));
        self.dice.shuffle(&mut free);
        let arrangement = match (self.dice.choice(["bye", "sit-out", "game"])?, &free[..]) {
            ("game", [a, b, ..]) => json!({"kind": "game", "round": round, "a": a, "b": b}),
            (kind, [player, _, ..]) => json!({"kind": kind, "round": round, "player": player}),
            _ => return None,
        };
        self.model.arrangements.push(self.api.post("/arrangements", arrangement).await.ok());
        self.named.push("arrangements".to_owned());
        Some("arrangement")
    }

    /// What it gave a draft goes with it. A published round loses only the pin on the arranged game.
    pub async fn cancel_arrangement(&mut self) -> Step {
        let index = self.dice.choice(0..self.model.arrangements.len())?;
        let cancelled = self.model.arrangements.remove(index);
        self.api.delete(&format!("/arrangements/{}", cancelled["id"])).await.ok();
        self.named.push("arrangements".to_owned());
        let number = self.model.rounds.len();
        if cancelled["round"] != number {
            return Some("cancelled arrangement");
        }
        let round = &self.model.rounds[number - 1];
        let is_arranged = |id: &Id| cancelled["a"] == *id || cancelled["b"] == *id;
        if let Some(game) = round.games.iter().find(|game| game.seats.iter().all(is_arranged)) {
            self.named.push(format!("rounds/{number}/games/{}/pinned", game.table));
        }
        if !round.published {
            let unpaired = self.api.get(&format!("/rounds/{number}")).await.ok()["unpaired"].clone();
            if let Some(player) =
                cancelled["player"].as_i64().filter(|player| items(&unpaired).contains(&json!(player)))
            {
                self.model.rounds[number - 1].release(player);
                self.name_bench(number - 1, &[player]);
            }
        }
        Some("cancelled arrangement")
    }
}
