//! An event's format: as one question when it is created, and stage by stage on the desk.

use adjutant_domain::formats::knockout::{self, Knockout};
use adjutant_domain::formats::round_robin::{LARGEST_GROUP, RoundRobin};
use adjutant_domain::formats::swiss::{PairBy, Swiss};
use adjutant_domain::formats::{Format, Suggestion};
use serde_json::{Value, json};

use crate::error::Result;
use crate::http::Fields;

const USUAL_FIELDS: [usize; 9] = [4, 8, 12, 16, 24, 32, 64, 128, 256];

/// Each size of field that the new-event page offers, with its label.
pub fn suggestions() -> Vec<(String, Suggestion)> {
    let mut all: Vec<(String, Suggestion)> = Vec::new();
    for players in USUAL_FIELDS {
        let in_league: u32 = Format::League(RoundRobin::default()).rounds_for(players);
        let league: String =
            if players > LARGEST_GROUP { String::new() } else { format!(", or {in_league} in a league") };
        all.push((
            format!("Up to {players}: {} rounds{league}", knockout::rounds_for(players)),
            Suggestion::for_field(players),
        ));
    }
    all
}

pub fn fill_new(form: &mut Fields) {
    for (field, usual) in [("format", "swiss"), ("cut", "4"), ("groups", "2"), ("meetings", "1")] {
        form.suggest(field, usual);
    }
}

/// Empty for plain Swiss.
pub fn read_new(form: &Fields, pair_by: PairBy) -> Result<Vec<Format>> {
    let cut = || {
        form.required("cut")
            .map(|size| Format::Knockout(Knockout { size: Some(size), ..Knockout::default() }))
    };
    Ok(match form.text("format") {
        "cut" => vec![Format::Swiss(Swiss { pair_by, ..Swiss::plain(form.required("rounds")?) }), cut()?],
        "groups" => vec![
            Format::RoundRobin(RoundRobin { groups: form.required("groups")?, ..RoundRobin::default() }),
            cut()?,
        ],
        "knockout" => vec![Format::Knockout(Knockout::default())],
        "league" => {
            vec![Format::League(RoundRobin { meetings: form.required("meetings")?, ..RoundRobin::default() })]
        }
        _ => Vec::new(),
    })
}

/// The name of a stage's field, which is also how a refusal names it.
pub fn field(index: usize, name: &str) -> String {
    format!("stages[{index}].{name}")
}

/// Fields that the stage's format lacks get what they would start with, in case the format is changed.
pub fn fill_stage(form: &mut Fields, index: usize, format: Option<Format>, usual: Suggestion) {
    let starts: Value = json!({
        "format": "none", "rounds": usual.swiss_rounds, "pair_by": PairBy::Points, "groups": 1, "meetings": 1,
        "head_to_head": true, "size": (format.is_none() && index > 0).then_some(usual.cut),
    });
    for fields in [json!(format), starts] {
        for (name, value) in fields.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null()) {
            form.suggest(
                &field(index, name),
                value.as_str().map_or_else(|| value.to_string(), str::to_owned),
            );
        }
    }
}

/// `None` if no format is chosen.
pub fn read_stage(form: &Fields, index: usize) -> Result<Option<Format>> {
    let number = |name: &str| form.required::<u32>(&field(index, name));
    let is_on = |name: &str| form.is_on(&field(index, name));
    let size: Option<u32> = form.number(&field(index, "size"))?;
    let round_robin = || -> Result<RoundRobin> {
        Ok(RoundRobin {
            groups: number("groups")?,
            meetings: number("meetings")?,
            head_to_head: is_on("head_to_head"),
            size,
        })
    };
    let pair_by: PairBy =
        serde_json::from_value(json!(form.text(&field(index, "pair_by")))).unwrap_or_default();
    Ok(Some(match form.text(&field(index, "format")) {
        "swiss" => Format::Swiss(Swiss { rounds: number("rounds")?, pair_by, size }),
        "round-robin" => Format::RoundRobin(round_robin()?),
        "league" => Format::League(round_robin()?),
        "knockout" => {
            Format::Knockout(Knockout { size, third_place: is_on("third_place"), reseed: is_on("reseed") })
        }
        _ => return Ok(None),
    }))
}
