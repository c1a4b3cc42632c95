//! Games of every ruleset and kind of round, for the cards.

use adjutant_domain::EntryNumber;
use adjutant_domain::rulesets::{Fixture, FixtureArmy, FixturePlayer, Pack, Period, RoundPlan, built_in};
use serde_json::{Value, json};

use crate::print::cards::{Cards, Game, Player};

pub fn pack(id: &str) -> &'static Pack {
    built_in().iter().find(|pack| pack.id() == id).unwrap()
}

pub fn link(table: u32) -> String {
    format!("http://192.168.1.20:8080/events/maerkische-open/rounds/2/tables/{table}")
}

fn period(pack: &Pack) -> Option<Period> {
    let (years, theatre) = (pack.years()?, pack.theatres().first()?);
    Some(serde_json::from_value(json!({"year": years.start() + 14, "theatre": theatre.id})).unwrap())
}

/// Ada Quill against Bo Marsh.
pub fn game(pack: &Pack, plan: &Value, table: u32) -> Game {
    let plan: RoundPlan = serde_json::from_value(plan.clone()).unwrap();
    let [a, b] = [0, 1].map(|seat| FixturePlayer {
        entry: EntryNumber(2 * table + seat),
        force: FixtureArmy { modifier: Some((seat * (table % 3) * 2) as i32), ..FixtureArmy::default() },
        earlier_roles: &[],
    });
    let (period, overrides) = (period(pack), &Default::default());
    let fixture = Fixture { seed: 7, period: period.as_ref(), overrides, round: 2, table, map: None, a, b };
    Game {
        boxes: Vec::new(),
        card: pack.card(&pack.assign(&plan, &fixture).unwrap(), ["Ada Quill", "Bo Marsh"]),
        table: table.to_string(),
        table_name: "Ardennes".into(),
        terrain: "Wooded hills and one bridge.".into(),
        a: Player { name: "Ada Quill".into(), army: "Tin Guards".into(), ..Player::default() },
        b: Player { name: "Bo Marsh".into(), army: "Lead Lancers".into(), ..Player::default() },
        link: Some(link(table)),
    }
}

pub fn blank(pack: &Pack) -> Game {
    Game::blank(pack.blank_card(&RoundPlan::default(), period(pack).as_ref(), &Default::default(), None))
}

pub fn round_of(games: Vec<Game>) -> Cards {
    Cards { round: 2, finish: "14:30".into(), mission: None, games, warning: String::new() }
}

pub fn own_scenario() -> Value {
    json!({"scenario": "own", "title": "The Bridge", "text": "Hold the bridge until dusk.\nNobody may swim."})
}

/// A game for each scenario, environment and kind of round that the pack has, and a blank one.
pub fn every_kind(pack: &Pack) -> Vec<Game> {
    let mut plans = vec![json!({}), own_scenario()];
    plans.extend(pack.scenarios().iter().map(|each| json!({"scenario": {"fixed": each.id}})));
    plans.extend(pack.environments().first().map(|each| json!({"environment": each.id})));
    if pack.has_generator() {
        plans.extend(vec![json!({"scenario": "pre-rolled"}); 3]);
    }
    plans.iter().zip(1..).map(|(plan, table)| game(pack, plan, table)).chain([blank(pack)]).collect()
}
