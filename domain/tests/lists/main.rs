#![allow(clippy::unwrap_used, clippy::panic, reason = "test helpers fail by panicking")]

mod approval;
mod bounds;
mod builders;
mod catalogue;
mod changes;
mod corps;
mod forces;
mod formations;
mod handed_in;
mod horizon;
mod off_table;
mod prices;
mod roles;
mod round_trips;
mod spreadsheets;

use adjutant_domain::games::spearhead::Army;
use adjutant_domain::lists::{Content, Finding, Level, ListError, PricedArmy, RowsError, Rules};
use adjutant_domain::rulesets::{Period, built_in};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

const GERMAN: &str = include_str!("fixtures/german-1944.json");
const BRITISH: &str = include_str!("fixtures/british-1944.json");
const NONE: [&str; 0] = [];

fn from<T: DeserializeOwned>(value: Value) -> T {
    serde_json::from_value(value).unwrap()
}

fn try_rules(ruleset: &str, period: Value, overrides: Value) -> Result<Rules, ListError> {
    let pack = built_in().iter().find(|pack| pack.id() == ruleset).unwrap();
    Rules::new(pack, from::<Option<Period>>(period).as_ref(), &from(overrides))
}

fn normandy(overrides: Value) -> Rules {
    try_rules("spearhead", json!({"year": 1944, "theatre": "western-europe"}), overrides).unwrap()
}

fn german() -> Army {
    serde_json::from_str(GERMAN).unwrap()
}

fn rows(csv: &str) -> Vec<Vec<String>> {
    csv.lines().map(|line| line.split(';').map(str::to_owned).collect()).collect()
}

/// Each problem of a spreadsheet, from its "Row" on.
fn problems(error: &RowsError) -> Vec<String> {
    error.to_string().replace(" Row ", "\nRow ").lines().map(str::to_owned).collect()
}

/// `object` with the fields of `more`.
fn with(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

/// A formation named after its role.
fn troops(role: &str, stands: &[(&str, u32)], more: Value) -> Value {
    let stands: Vec<_> = stands.iter().map(|(unit, count)| json!({"unit": unit, "count": count})).collect();
    with(json!({"role": role, "stands": stands}), more)
}

fn planes(count: u32) -> Value {
    json!({"role": "air", "stands": [{"aircraft": {"defence": 3, "weapon": "bomb", "attack": 5}, "count": count}]})
}

fn code(finding: &Finding) -> String {
    from(json!(finding)["code"].take())
}

/// Each finding as "error code" or "warning code".
fn verdicts(priced: &PricedArmy) -> Vec<String> {
    let level = |level| if level == Level::Error { "error" } else { "warning" };
    priced.findings.iter().map(|finding| format!("{} {}", level(finding.level), code(finding))).collect()
}

/// The least legal Spearhead army, to add to: Defend and Attack lists with only an HQ.
#[derive(Clone)]
struct Case {
    ruleset: &'static str,
    period: Value,
    overrides: Value,
    army: Value,
}

fn sh(nation: &str, year: i32) -> Case {
    let hq = troops("brigade-hq", &[("Cavalry", 1)], json!({}));
    Case::new("spearhead", json!({"year": year, "theatre": "western-europe"}), json!({"nation": nation}), hq)
}

fn msh(quality: &str, year: i32) -> Case {
    let hq = troops("brigade-hq", &[("BMP-2 (AT-5)", 1)], json!({}));
    let army = json!({"nation": "soviet", "quality": quality});
    Case::new("modern-spearhead", json!({"year": year, "theatre": "europe"}), army, hq)
}

impl Case {
    fn new(ruleset: &'static str, period: Value, army: Value, hq: Value) -> Self {
        let list = |kind| json!({"kind": kind, "division": "First", "formations": [hq]});
        let army = with(army, json!({"lists": [list("defend"), list("attack")]}));
        Self { ruleset, period, overrides: json!({}), army }
    }

    fn period(self, more: Value) -> Self {
        Self { period: with(self.period, more), ..self }
    }

    fn overrides(self, overrides: Value) -> Self {
        Self { overrides, ..self }
    }

    /// Sets fields of the part of the army at a JSON pointer.
    fn set(mut self, pointer: &str, more: Value) -> Self {
        let part = self.army.pointer_mut(pointer).unwrap();
        *part = with(part.take(), more);
        self
    }

    fn push(mut self, pointer: &str, item: Value) -> Self {
        self.army.pointer_mut(pointer).unwrap().as_array_mut().unwrap().push(item);
        self
    }

    fn defend(self, formation: Value) -> Self {
        self.push("/lists/0/formations", formation)
    }

    fn attack(self, formation: Value) -> Self {
        self.push("/lists/1/formations", formation)
    }

    fn option(self, formation: Value, more: Value) -> Self {
        self.push(
            "/lists",
            with(json!({"kind": "option-b", "division": "First", "formations": [formation]}), more),
        )
    }

    fn try_check(&self) -> Result<PricedArmy, ListError> {
        let rules = try_rules(self.ruleset, self.period.clone(), self.overrides.clone())?;
        Ok(rules.check(&Content::Spearhead(from(self.army.clone())))?.unwrap())
    }

    fn check(&self) -> PricedArmy {
        self.try_check().unwrap()
    }

    fn found(&self) -> Vec<String> {
        verdicts(&self.check())
    }

    fn message(&self) -> String {
        self.check().findings[0].message.clone()
    }

    /// Of the last formation in the Attack list.
    fn cost(&self) -> String {
        self.check().lists[1].formations.last().unwrap().cost.to_string()
    }
}
