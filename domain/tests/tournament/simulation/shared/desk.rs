//! The things that happen away from the tables: entries, lists, plans and arrangements.

use serde_json::json;

use super::day::{Day, Step};
use super::driver::Entered;
use super::model::{Id, MOST_ROUNDS, Player};

impl Day<'_> {
    pub fn enter_player(&mut self, status: &'static str) -> Step {
        let name = format!("Player {}", self.model.players.len());
        let Entered { id, entry, army } = self.program.enter_player(&name, status);
        self.model.players.push(Player { id, entry, army, status, adjustments: Vec::new() });
        self.model.queue.extend((status == "waiting").then_some(id));
        self.named.push(format!("players/{entry}"));
        Some(if self.model.rounds.is_empty() { "entry" } else { "late entry" })
    }

    pub fn leave_or_come_back(&mut self) -> Step {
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
        assert_eq!(self.program.set_status(id, sent), becomes);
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

    pub fn write_list(&mut self) -> Step {
        let &Player { id, army, .. } = self.dice.choice(&self.model.players)?;
        self.program.write_list(army, &format!("{} rifles", self.dice.u32(..)));
        if self.dice.bool() {
            self.program.submit_list(army);
        }
        self.named.push(format!("players/{}/armies/0/list", self.model.entry(id)));
        Some("list")
    }

    pub fn reword(&mut self) -> Step {
        let number = self.model.rounds.len().max(1);
        self.program.set_briefing(number, &format!("Hold hill {}.", self.dice.u8(..)));
        self.named.extend([
            format!("plans/{number}"),
            format!("rounds/{number}/games/*/set_up/steps/assignment/text"),
        ]);
        Some("new briefing")
    }

    pub fn change_settings(&mut self) -> Step {
        self.program.set_venue(&format!("Hall {}", self.dice.u8(..)));
        self.program.name_table(1, &format!("Hill {}", self.dice.u8(..)));
        self.named.extend(["settings/venue", "tables/1"].map(str::to_owned));
        Some("settings")
    }

    pub fn arrange(&mut self) -> Step {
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
        self.model.arrangements.push(self.program.arrange(arrangement));
        self.named.push("arrangements".to_owned());
        Some("arrangement")
    }

    /// What it gave a draft goes with it. A published round loses only the pin on the arranged game.
    pub fn cancel_arrangement(&mut self) -> Step {
        let index = self.dice.choice(0..self.model.arrangements.len())?;
        let cancelled = self.model.arrangements.remove(index);
        self.program.cancel_arrangement(cancelled["id"].as_i64().unwrap());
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
            let unpaired = self.program.pairings(number).unpaired;
            if let Some(player) = cancelled["player"].as_i64().filter(|player| unpaired.contains(player)) {
                self.model.rounds[number - 1].release(player);
                self.name_bench(number - 1, &[player]);
            }
        }
        Some("cancelled arrangement")
    }
}
