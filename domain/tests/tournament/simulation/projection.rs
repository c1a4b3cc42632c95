//! A whole event, laid out as its archive is.
//!
//! Each record is either serialised whole or taken apart with no `..`, so a new field cannot be forgotten here.
//! Versions and the history are left out, as they move with every step.

use std::collections::HashMap;

use adjutant_domain::ids::ArmyId;
use adjutant_domain::reporting::Reports;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::entry::Entry;
use adjutant_domain::tournament::event::Event;
use adjutant_domain::tournament::game::Game;
use adjutant_domain::tournament::lists::ArmyList;
use adjutant_domain::tournament::matches::Match;
use adjutant_domain::tournament::roster::Roster;
use adjutant_domain::tournament::round::Round;
use adjutant_domain::tournament::scenario::{Plan, SetUps};
use adjutant_domain::tournament::whole_event::WholeEvent;
use serde_json::{Value, json};

pub fn of(whole: &WholeEvent) -> Value {
    let WholeEvent { tournament, set_ups, list_settings, lists, links, erased_links, history: _ } = whole;
    let Tournament {
        event,
        pack,
        roster,
        rounds,
        arrangements,
        tables,
        maps,
        plans,
        adjustments,
        own_awards,
        messages,
        ranked: _,
    } = tournament;
    let Event { id, slug, settings, closed, hall, handouts, version: _, revision: _ } = event;
    let mut shown = json!({
        "id": id, "slug": slug, "settings": settings, "closed": closed, "hall": hall, "pack": pack.source(),
        "list_settings": list_settings, "links": links, "erased_links": erased_links, "tables": tables,
        "arrangements": arrangements, "adjustments": adjustments, "awards": own_awards,
        "handouts": handouts, "messages": messages,
    });
    // Not within `json!`, which would copy each of them.
    shown["players"] = roster.all().iter().map(|one| player(one, lists)).collect();
    shown["maps"] = maps.iter().map(|(table, laid)| json!([table, laid.kept, laid.map])).collect();
    shown["plans"] = plans.iter().map(|(number, one)| plan(*number, one)).collect();
    shown["rounds"] = rounds.iter().map(|one| round(one, roster, set_ups)).collect();
    shown
}

fn player(player: &Entry, lists: &HashMap<ArmyId, ArmyList>) -> Value {
    let Entry { id, number: entry, kind, details, queue_number, link_generation, version: _ } = player;
    let mut shown = json!(details);
    shown["id"] = json!(id);
    shown["entry"] = json!(entry);
    shown["kind"] = json!(kind);
    shown["queue_number"] = json!(queue_number);
    shown["link_generation"] = json!(link_generation);
    for (index, (army, _)) in player.armies().enumerate() {
        if let Some(ArmyList { approval, version: _ }) = lists.get(&army) {
            shown["armies"][index]["list"] = json!(approval);
        }
    }
    shown
}

fn plan(round: u32, plan: &Plan) -> Value {
    let Plan { scenario, finishes_at, play_by, pictures, published_ahead, version: _ } = plan;
    json!({"round": round, "plan": scenario, "finishes_at": finishes_at, "play_by": play_by,
        "pictures": pictures, "published_ahead": published_ahead})
}

fn round(round: &Round, roster: &Roster, set_ups: &SetUps) -> Value {
    let Round {
        number,
        stage,
        lineup,
        published,
        opposite_sides,
        basis,
        look_ahead_cut_short,
        matches,
        bench,
        benched_squads,
        version: _,
    } = round;
    let mut shown = json!({
        "number": number, "stage": stage, "published": published, "opposite_sides": opposite_sides,
        "basis": basis, "look_ahead_cut_short": look_ahead_cut_short, "lineup": lineup,
        "benched_squads": benched_squads,
    });
    shown["games"] = matches.iter().flat_map(Match::games).map(|one| game(one, set_ups)).collect();
    shown["bench"] = bench
        .iter()
        .map(|(id, why)| json!({"player": roster.find(*id).unwrap().number, "why": why}))
        .collect();
    shown
}

fn game(game: &Game, set_ups: &SetUps) -> Value {
    let Game { id, round, table, a, b, army_a, army_b, details, reports, version: _, staff_version: _ } =
        game;
    let Reports { from_a, from_b, confirmed, postponed } = reports;
    let mut shown = json!(details);
    shown["id"] = json!(id);
    shown["round"] = json!(round);
    shown["table"] = json!(table);
    shown["a"] = json!({"player": a, "army": army_a, "report": from_a});
    shown["b"] = json!({"player": b, "army": army_b, "report": from_b});
    shown["result"] = json!(confirmed);
    shown["postponed"] = json!(postponed);
    shown["set_up"] = json!(set_ups.get(id));
    shown
}
