//! An event as plainly as it can be kept, and its standings as `docs/scoring.md` states them.
//! It shares no code with the program.

use serde_json::{Value, json};

pub type Id = i64;
/// The raw scores of the two seats.
pub type Scores = [i64; 2];

pub const MOST_ROUNDS: usize = 5;
/// Any number of rounds divides this three times over, so means of means of means stay whole.
const UNIT: i64 = 60 * 60 * 60;
pub const TIEBREAKS: [&str; 7] =
    ["wins", "vp", "margin", "sos-sum", "sos-average", "sos-extended", "head-to-head"];

pub struct Model {
    pub rules: Rules,
    pub players: Vec<Player>,
    pub rounds: Vec<Round>,
    pub cap: usize,
    /// The waiting list, in order.
    pub queue: Vec<Id>,
    /// As they were sent, each with its `id`.
    pub arrangements: Vec<Value>,
}

pub struct Rules {
    /// Otherwise, the raw score clamped to 0–10.
    pub three_one_nil: bool,
    /// `None` for the average of the player's games.
    pub bye_points: Option<i64>,
    pub bye_vp: i64,
    pub bye_margin: i64,
    pub margin_base: i64,
    pub tiebreaks: Vec<&'static str>,
}

pub struct Player {
    pub id: Id,
    pub entry: i64,
    pub army: Id,
    pub status: &'static str,
    /// Each bonus or penalty, with the round in which it was given.
    pub adjustments: Vec<(usize, i64)>,
}

#[derive(Default)]
pub struct Round {
    pub published: bool,
    pub was_published: bool,
    pub games: Vec<Game>,
    pub byes: Vec<Id>,
    pub credits: Vec<(Id, i64)>,
    /// Absent, or sitting out.
    pub benched: Vec<Id>,
}

#[derive(Default)]
pub struct Game {
    pub id: Id,
    pub table: i64,
    pub seats: [Id; 2],
    pub reports: [Option<Scores>; 2],
    pub result: Option<Scores>,
    pub postponed: bool,
    /// The two who began to set it up.
    pub set_up_by: Option<[Id; 2]>,
}

/// One player's confirmed game.
struct Played {
    opponent: Id,
    own: i64,
    theirs: i64,
}

impl Rules {
    pub fn settings(&self) -> Value {
        let points = match self.three_one_nil {
            true => json!({"scheme": "win-draw-loss", "win": 3, "draw": 1, "loss": 0}),
            false => json!({"scheme": "victory-points", "min": 0, "max": 10}),
        };
        let bye_points = self.bye_points.map_or(json!("average"), Value::from);
        let bye = json!({"points": bye_points, "vp": self.bye_vp, "margin": self.bye_margin});
        json!({"points": points, "bye": bye, "margin_base": self.margin_base, "tiebreaks": self.tiebreaks})
    }

    fn points(&self, own: i64, theirs: i64) -> i64 {
        if self.three_one_nil {
            3 * i64::from(own > theirs) + i64::from(own == theirs)
        } else {
            own.clamp(0, 10)
        }
    }
}

impl Round {
    fn played(&self, player: Id) -> Option<Played> {
        let game = self.games.iter().find(|game| game.seats.contains(&player))?;
        let seat = usize::from(game.seats[1] == player);
        Some(Played {
            opponent: game.seats[1 - seat],
            own: game.result?[seat],
            theirs: game.result?[1 - seat],
        })
    }

    /// Takes a player out, which ends their game.
    pub fn release(&mut self, player: Id) {
        self.games.retain(|game| !game.seats.contains(&player));
        self.byes.retain(|other| *other != player);
        self.credits.retain(|(other, _)| *other != player);
        self.benched.retain(|other| *other != player);
    }

    pub fn placed(&self) -> Vec<Id> {
        let mut placed: Vec<Id> = self.games.iter().flat_map(|game| game.seats).collect();
        placed.extend(self.byes.iter().chain(&self.benched).chain(self.credits.iter().map(|(id, _)| id)));
        placed.sort_unstable();
        placed
    }
}

impl Model {
    pub fn published(&self) -> impl Iterator<Item = &Round> {
        self.rounds.iter().filter(|round| round.published)
    }

    fn games(&self, player: Id) -> impl Iterator<Item = Played> {
        self.published().filter_map(move |round| round.played(player))
    }

    fn byes(&self, player: Id) -> i64 {
        self.published().filter(|round| round.byes.contains(&player)).count() as i64
    }

    /// The points of each round; `None` for one that the player had no part in.
    fn by_round(&self, player: Id) -> Vec<Option<i64>> {
        let of_game = |game: Played| self.rules.points(game.own, game.theirs);
        let earned: Vec<i64> = self.games(player).map(of_game).collect();
        let average = match earned.len() as i64 {
            0 => self.rules.points(self.rules.bye_vp, 0),
            count => (2 * earned.iter().sum::<i64>() + count) / (2 * count),
        };
        let of_round = |round: &Round| {
            let bye = round.byes.contains(&player).then(|| self.rules.bye_points.unwrap_or(average));
            let credit = round.credits.iter().find(|(other, _)| *other == player).map(|(_, points)| *points);
            round.played(player).map(of_game).or(bye).or(credit)
        };
        self.published().map(of_round).collect()
    }

    /// The sum of all that is listed for a player. Rounds have no bearing on whether a bonus or penalty counts.
    fn total(&self, player: &Player) -> i64 {
        self.by_round(player.id)
            .iter()
            .flatten()
            .chain(player.adjustments.iter().map(|(_, points)| points))
            .sum()
    }

    /// Worked back from the total: after an earlier round, it was less whatever came later.
    fn running(&self, player: &Player) -> Vec<i64> {
        let by_round = self.by_round(player.id);
        let after = |round: usize| {
            let given_later =
                player.adjustments.iter().filter(|(given, _)| *given > round && round < by_round.len());
            let later: i64 =
                by_round[round..].iter().flatten().chain(given_later.map(|(_, points)| points)).sum();
            self.total(player) - later
        };
        (1..=by_round.len()).map(after).collect()
    }

    /// Those who are in, and those who dropped after a game or a bye.
    pub fn ranked(&self) -> Vec<&Player> {
        let was_there = |id: &Id| {
            self.published().any(|round| {
                round.byes.contains(id) || round.games.iter().any(|game| game.seats.contains(id))
            })
        };
        self.players.iter().filter(|player| player.status == "active" || was_there(&player.id)).collect()
    }

    pub fn active(&self) -> Vec<Id> {
        self.players.iter().filter(|player| player.status == "active").map(|player| player.id).collect()
    }

    pub fn player(&mut self, id: Id) -> &mut Player {
        self.players.iter_mut().find(|player| player.id == id).unwrap()
    }

    pub fn entry(&self, id: Id) -> i64 {
        self.players.iter().find(|player| player.id == id).unwrap().entry
    }

    fn wins(&self, player: Id) -> i64 {
        self.games(player).filter(|game| game.own > game.theirs).count() as i64 + self.byes(player)
    }

    /// In [`UNIT`]s. `level` are those whom nothing has told apart from `player` so far.
    fn tiebreak(&self, name: &str, player: Id, level: &[Id]) -> i64 {
        let sum = |value: &dyn Fn(Played) -> i64| self.games(player).map(value).sum::<i64>();
        let points = |player| self.by_round(player).into_iter().flatten();
        let have_met =
            |one: Id, other: Id| one == other || self.games(one).any(|game| game.opponent == other);
        let whole = match name {
            "wins" => self.wins(player),
            "vp" => sum(&|game| game.own) + self.byes(player) * self.rules.bye_vp,
            "margin" => {
                sum(&|game| self.rules.margin_base + game.own - game.theirs)
                    + self.byes(player) * self.rules.bye_margin
            }
            "sos-sum" => sum(&|game| points(game.opponent).sum()),
            "sos-average" => {
                return mean(
                    self.games(player).map(|game| mean(points(game.opponent).map(|one| one * UNIT))),
                );
            }
            "sos-extended" => {
                return mean(self.games(player).map(|game| self.tiebreak("sos-average", game.opponent, &[])));
            }
            "head-to-head" if level.iter().all(|one| level.iter().all(|other| have_met(*one, *other))) => {
                sum(&|game| {
                    self.rules.points(game.own, game.theirs) * i64::from(level.contains(&game.opponent))
                })
            }
            _ => 0,
        };
        whole * UNIT
    }

    /// The rows that the API should give, without names. Tiebreaks are not rounded.
    pub fn standings(&self) -> Vec<Value> {
        let players = self.ranked();
        let mut keys: Vec<Vec<i64>> = players.iter().map(|player| vec![self.total(player)]).collect();
        for name in &self.rules.tiebreaks {
            let before = keys.clone();
            for (player, key) in players.iter().zip(&mut keys) {
                let level = players.iter().zip(&before).filter(|(_, other)| *other == key);
                let level: Vec<Id> = level.map(|(other, _)| other.id).collect();
                key.push(self.tiebreak(name, player.id, &level));
            }
        }
        let row = |(player, key): (&&Player, &Vec<i64>)| {
            let figures = key[1..].iter().map(|figure| *figure as f64 / UNIT as f64);
            json!({
                "place": 1 + keys.iter().filter(|other| *other > key).count(),
                "player": player.id,
                "status": player.status,
                "points": key[0],
                "running": self.running(player),
                "wins": self.wins(player.id),
                "draws": self.games(player.id).filter(|game| game.own == game.theirs).count(),
                "losses": self.games(player.id).filter(|game| game.own < game.theirs).count(),
                "tiebreaks": Value::from_iter(self.rules.tiebreaks.iter().copied().zip(figures)),
            })
        };
        let mut rows: Vec<Value> = players.iter().zip(&keys).map(row).collect();
        rows.sort_by_key(|row| row["place"].as_i64());
        rows
    }
}

fn mean(values: impl Iterator<Item = i64>) -> i64 {
    let values: Vec<i64> = values.collect();
    values.iter().sum::<i64>() / values.len().max(1) as i64
}
