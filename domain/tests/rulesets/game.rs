//! A game between Ann and Bob, for tests to play.

use std::sync::LazyLock;

use adjutant_domain::EntryNumber;
use adjutant_domain::rulesets::*;
use adjutant_domain::scoring::Seat;
use serde_json::{Value, json};

use crate::{from_json, pack};

pub const NAMES: [&str; 2] = ["Ann", "Bob"];

pub fn fixture([a, b]: [Option<i32>; 2]) -> Fixture<'static> {
    static NONE: LazyLock<ModifierOverrides> = LazyLock::new(ModifierOverrides::default);
    let player = |entry, modifier| FixturePlayer {
        entry: EntryNumber(entry),
        force: FixtureArmy { modifier, ..FixtureArmy::default() },
        earlier_roles: &[],
    };
    Fixture {
        seed: 7,
        period: None,
        overrides: &NONE,
        round: 1,
        table: 1,
        map: None,
        a: player(1, a),
        b: player(2, b),
    }
}

#[derive(Clone)]
pub struct Game {
    pub pack: &'static Pack,
    pub set_up: SetUp,
}

impl Game {
    pub fn of(id: &str, plan: Value, fixture: &Fixture) -> Self {
        Self { pack: pack(id), set_up: SetUp::new(pack(id).assign(&from_json(plan), fixture).unwrap()) }
    }

    pub fn new(id: &str, plan: Value) -> Self {
        Self::of(id, plan, &fixture([Some(0); 2]))
    }

    /// A Spearhead game in the snow, so that it starts at the situation roll.
    pub fn in_snow() -> Self {
        Self::new("spearhead", json!({"terrain": {"ground": "snow"}}))
    }

    pub fn progress(&self) -> Progress {
        self.set_up.progress(self.pack, NAMES)
    }

    pub fn situation(&self) -> Situation {
        self.set_up.situation(self.pack)
    }

    /// The ids of the roles of seats A and B.
    pub fn roles(&self) -> [Option<String>; 2] {
        let Report { a, b, .. } = self.situation().report();
        [a.role, b.role]
    }

    pub fn card(&self) -> Card {
        self.pack.card(self.set_up.assignment(), NAMES)
    }

    pub fn step(&self) -> &'static str {
        self.progress().next.map_or("", |prompt| prompt.step)
    }

    pub fn fact(&self, name: &str) -> String {
        self.progress().facts.into_iter().find(|fact| fact.name == name).unwrap().text
    }

    pub fn answer(mut self, answer: Answer) -> Self {
        self.set_up.answer(self.pack, self.step(), answer).unwrap();
        self
    }

    pub fn dice(self, faces: &[u8]) -> Self {
        self.answer(Answer::Dice(faces.to_vec()))
    }

    pub fn choose(self, id: &str) -> Self {
        self.answer(Answer::Choice(id.to_owned()))
    }

    /// Rolls, and takes the first of every choice, until `step` is due.
    pub fn until(mut self, step: &str) -> Self {
        while self.step() != step {
            self = match self.progress().next.unwrap().ask {
                Ask::Dice { .. } => self.answer(Answer::Roll { seed: 7 }),
                Ask::Choice { choices, .. } => self.choose(&choices[0].id),
                Ask::Seal { waiting } => self.answer(Answer::OnPaper(waiting[0].0)),
            };
        }
        self
    }

    pub fn seal(&mut self, seat: Seat, option: &str) -> Result<Sealed, SetUpError> {
        self.set_up.seal(self.pack, seat, option)
    }
}

pub fn all_rolls() -> impl Iterator<Item = [u8; 2]> {
    (1..=6).flat_map(|a| (1..=6).map(move |b| [a, b]))
}
