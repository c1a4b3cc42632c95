//! Databases and archives hold the codes in `stored_acts.json`. Add to that file, but never change what is in it.

use std::collections::BTreeSet;

use adjutant_domain::history::{
    Act, Actor, EventDeed, GameDeed, Imports, ListDeed, Logged, MatchDeed, Personal, PlayerDeed, RoundDeed,
};
use adjutant_domain::ids::HoldsIds;
use adjutant_domain::pairing::ByeReason;
use adjutant_domain::scoring::{PointsScheme, Tiebreak, TotalKind, Winner};
use adjutant_domain::tournament::hall::ClockMove;
use adjutant_domain::tournament::staff::Role;
use adjutant_domain::tournament::team_match::Spot;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use crate::support::*;

/// Its players are 9001 and 9002, and no other number in it is like those.
const SAMPLE: &str = include_str!("stored_acts.json");

fn sample() -> Vec<Json> {
    serde_json::from_str(SAMPLE).unwrap()
}

/// Every code of an enum, as serde lists them when it is given another.
fn codes_of<T: DeserializeOwned>(tag: Option<&str>) -> BTreeSet<String> {
    let unknown = tag.map_or(json!("?"), |tag| json!({tag: "?"}));
    let error = serde_json::from_value::<T>(unknown).err().unwrap().to_string();
    error.split_once("expected").unwrap().1.split('`').skip(1).step_by(2).map(str::to_owned).collect()
}

/// The codes at `path` below any part of `json`.
fn codes_at(json: &Json, path: &str) -> BTreeSet<String> {
    let mut codes: BTreeSet<String> = match json.pointer(path) {
        Some(Json::String(code)) => [code.clone()].into(),
        Some(Json::Object(variant)) => variant.keys().cloned().collect(),
        Some(Json::Array(codes)) => parsed(json!(codes)),
        _ => BTreeSet::new(),
    };
    let items = json.as_array().into_iter().flatten();
    for part in items.chain(json.as_object().into_iter().flat_map(|members| members.values())) {
        codes.extend(codes_at(part, path));
    }
    codes
}

#[test]
fn every_stored_act_is_read_and_written_back_the_same() {
    for stored in sample() {
        let act: Act =
            serde_json::from_value(stored.clone()).unwrap_or_else(|error| panic!("{error}: {stored}"));
        assert_eq!(json!(act), stored);
    }
}

#[test]
fn the_sample_has_every_code() {
    let sample = json!(sample());
    for (path, codes) in [
        ("/actor", codes_of::<Actor>(None)),
        ("/deed", codes_of::<Deed>(None)),
        ("/deed/event", codes_of::<EventDeed>(None)),
        ("/deed/event/imported/what", codes_of::<Imports>(None)),
        ("/deed/event/moved-clock/do", codes_of::<ClockMove>(Some("do"))),
        ("/deed/player/did", codes_of::<PlayerDeed>(None)),
        ("/deed/round/did", codes_of::<RoundDeed>(None)),
        ("/deed/game/did", codes_of::<GameDeed>(None)),
        ("/deed/match/did", codes_of::<MatchDeed>(None)),
        ("/deed/list/did", codes_of::<ListDeed>(None)),
        ("/deed/arranged/kind", codes_of::<Arrangement>(Some("kind"))),
        ("/subject", codes_of::<Subject>(None)),
        ("/subject/personal", codes_of::<Personal>(None)),
        ("/to", codes_of::<Value>(None)),
        ("/to/status", codes_of::<EntryStatus>(None)),
        ("/to/bench/reason", codes_of::<Benched>(Some("reason"))),
        ("/to/bench/why", codes_of::<ByeReason>(None)),
        ("/to/outcome/outcome/winner", codes_of::<Winner>(None)),
        ("/to/scheme/scheme", codes_of::<PointsScheme>(Some("scheme"))),
        ("/to/spot", codes_of::<Spot>(None)),
        ("/to/role", codes_of::<Role>(None)),
    ] {
        assert!(codes.len() > 1, "{path}");
        assert_eq!(codes_at(&sample, path), codes, "{path}");
    }
    let stored = codes_at(&sample, "/to/tiebreaks");
    let kinds: BTreeSet<&str> = stored.iter().filter_map(|code| code.split(':').next()).collect();
    let named = Tiebreak::PLAIN.into_iter().chain(Tiebreak::OF_TEAMS).map(|(_, id)| id);
    let known = named.chain(TotalKind::ALL.map(TotalKind::id));
    assert_eq!(kinds, known.collect());
}

#[test]
fn every_player_in_a_stored_act_follows_a_change_of_id() {
    for stored in sample() {
        let mut logged = Logged { revision: 1, made_at: Default::default(), act: parsed(stored.clone()) };
        logged.for_each_id(&mut |_, id| *id -= 1000);
        assert_eq!(json!(logged.act).to_string(), stored.to_string().replace("900", "800"));
    }
}
