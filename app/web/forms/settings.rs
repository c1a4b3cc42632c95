//! An event's settings, for creating it and for the desk.

use adjutant_domain::formats::Format;
use adjutant_domain::rulesets::Pack;
use adjutant_domain::scoring::Preset;
use adjutant_domain::time::{WallTime, Zone};
use adjutant_domain::tournament::event::Settings;
use serde_json::{Value, json};

use super::{Choice, format, scoring, team_rules};
use crate::error::{Error, Result};
use crate::http::Fields;
use crate::patch::Patch;

/// The options of the form's lists.
pub struct SettingsChoices {
    pub zones: Vec<Choice>,
    pub sides: Vec<Choice>,
    pub first_rounds: Vec<Choice>,
    pub confirmations: Vec<Choice>,
    pub papers: Vec<Choice>,
}

impl SettingsChoices {
    /// For a new event, whose game is not known yet, some settings can be left to the game.
    pub fn new(is_new: bool) -> Self {
        let sides = [
            ("", "As is usual for the game"),
            ("true", "Opposite sides, where possible"),
            ("false", "Ignore sides"),
        ];
        Self {
            zones: Zone::all().map(|zone| Choice::new(zone, zone.to_string().replace('_', " "))).collect(),
            sides: Choice::list(&sides[usize::from(!is_new)..]),
            first_rounds: Choice::list(&[("random", "At random"), ("seeded", "From my seeding")]),
            confirmations: Choice::list(&[
                ("both-players", "When both players agree"),
                ("one-player", "On one report, unless disputed"),
            ]),
            papers: Choice::list(&[("a4", "A4"), ("letter", "US Letter")]),
        }
    }
}

/// The server's own zone, which on a laptop is the hall's.
pub fn local_zone() -> Zone {
    iana_time_zone::get_timezone().ok().and_then(|name| name.parse().ok()).unwrap_or(Zone::UTC)
}

pub fn fill(form: &mut Fields, settings: &Settings) {
    let word = |value: Value| value.as_str().map(str::to_owned);
    form.suggest("name", &settings.name);
    form.suggest("rounds", settings.rounds);
    form.suggest_if_any("starts_on", settings.starts_on);
    form.suggest_if_any("ends_on", settings.ends_on);
    form.suggest("unlisted", settings.unlisted);
    form.suggest("time_zone", settings.time_zone);
    if let Some(period) = &settings.period {
        form.suggest("year", period.year);
        form.suggest("theatre", &period.theatre);
        form.suggest_if_any("intensity", word(json!(period.intensity)));
    }
    form.suggest("pairing.opposite_sides", settings.pairing.opposite_sides);
    form.suggest("pairing.club_apart_rounds", settings.pairing.club_apart_rounds);
    form.suggest("pairing.seed", settings.pairing.seed);
    form.suggest_if_any("pairing.first_round", word(json!(settings.pairing.first_round)));
    form.suggest_if_any("pairing.tables", settings.pairing.tables);
    form.suggest("registration.open", settings.registration.open);
    form.suggest_if_any("registration.closes_at", settings.registration.closes_at.map(String::from));
    form.suggest_if_any("registration.opens_at", settings.registration.opens_at.map(String::from));
    form.suggest_if_any("registration.cap", settings.registration.cap);
    form.suggest_if_any("registration.side_cap", settings.registration.side_cap);
    form.suggest_if_any("venue", settings.venue.as_ref());
    form.suggest_if_any("about", settings.about.as_ref());
    form.suggest_if_any("timetable", settings.timetable.as_ref());
    form.suggest_if_any("lists_due_at", settings.lists_due_at.map(String::from));
    form.suggest_if_any("confirmation", word(json!(settings.confirmation)));
    form.suggest_if_any("paper", word(json!(settings.paper)));
}

/// A new event is either set out in full, or a copy of an earlier one under a new name and date.
pub fn read_new(form: &Fields, packs: &[Pack]) -> Result<Patch> {
    if let Some(slug) = form.filled("copy_of") {
        return Patch::new(
            json!({"copy_of": slug, "name": form.text("copy.name"), "starts_on": form.date("copy.starts_on")?}),
        );
    }
    let Some(pack) = packs.iter().find(|pack| form.is("ruleset", pack.id())) else {
        return Err(Error::invalid("Choose the game.").at("ruleset"));
    };
    let stages: Vec<Format> = format::read_new(form, pack.pair_by())?;
    // Only Swiss has a number of rounds to choose.
    let mut patch: Value = changes(form, stages.is_empty())?;
    patch["ruleset"] = json!(pack.id());
    if !stages.is_empty() {
        patch["stages"] = json!(stages);
    }
    if !form.is("entrants", "players") && form.has("entrants") {
        json_patch::merge(&mut patch, &team_rules::read(form, &pack.scoring())?);
    }
    let needed: Option<Preset> = team_rules::points_needed(form, pack);
    if let Some(preset) =
        needed.as_ref().filter(|preset| form.filled("preset").is_some_and(|chosen| chosen != preset.id))
    {
        let refusal: String = format!(
            "That way to win a match adds up games that are scored {}. Choose that here, or another way to win a match.",
            preset.name
        );
        return Err(Error::invalid(refusal).at("preset"));
    } else if form.filled("preset").is_some() {
        patch["scoring"] = scoring::read_new(form, pack)?;
    } else if let Some(preset) = &needed {
        patch["scoring"] = scoring::points_of(preset, &pack.scoring(), None);
    } else if !pack.has_own_scoring() {
        // Any guess would crown the wrong player in some game.
        return Err(Error::invalid("Choose how the game is scored. It has no rule of its own.").at("preset"));
    }
    Patch::new(patch)
}

pub fn read(form: &Fields) -> Result<Patch> {
    Patch::new(changes(form, true)?)
}

fn changes(form: &Fields, with_rounds: bool) -> Result<Value> {
    let mut patch = json!({
        "version": form.number::<i64>("version")?,
        "name": form.text("name"),
        "starts_on": form.date("starts_on")?,
        "ends_on": form.date("ends_on")?,
        "unlisted": form.is_on("unlisted"),
        "time_zone": form.text("time_zone"),
        "period": period(form)?,
        "pairing": {
            "club_apart_rounds": form.number::<u32>("pairing.club_apart_rounds")?.unwrap_or(0),
            "first_round": form.filled("pairing.first_round"),
            "tables": form.number::<u32>("pairing.tables")?,
        },
        "registration": {"open": form.is_on("registration.open"), "closes_at": time(form, "registration.closes_at")?},
        "venue": form.filled("venue"),
        "about": form.filled("about"),
        "timetable": form.filled("timetable"),
        "lists_due_at": time(form, "lists_due_at")?,
        "confirmation": form.filled("confirmation"),
        "paper": form.filled("paper"),
    });
    if with_rounds && form.has("rounds") {
        patch["rounds"] = json!(form.required::<u32>("rounds")?);
    }
    patch["registration"]["opens_at"] = json!(time(form, "registration.opens_at")?);
    for cap in ["cap", "side_cap"] {
        patch["registration"][cap] = json!(form.number::<u32>(&format!("registration.{cap}"))?);
    }
    if form.filled("pairing.opposite_sides").is_some() {
        patch["pairing"]["opposite_sides"] = json!(form.is_on("pairing.opposite_sides"));
    }
    if let Some(seed) = form.number::<u64>("pairing.seed")? {
        patch["pairing"]["seed"] = json!(seed);
    }
    Ok(patch)
}

fn time(form: &Fields, field: &str) -> Result<Option<WallTime>> {
    let parse = |typed: &str| {
        typed.to_owned().try_into().map_err(|cause| Error::invalid(format!("{cause}.")).at(field))
    };
    form.filled(field).map(parse).transpose()
}

fn period(form: &Fields) -> Result<Value> {
    match (form.number::<i32>("year")?, form.filled("theatre")) {
        (Some(year), Some(theatre)) => {
            Ok(json!({"year": year, "theatre": theatre, "intensity": form.filled("intensity")}))
        }
        (None, None) => Ok(Value::Null),
        _ => Err(Error::invalid("Give both the year and the theatre, or neither.").at("year")),
    }
}
