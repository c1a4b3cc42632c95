//! An event's settings, for creating it and for the desk.

use adjutant_domain::formats::Format;
use adjutant_domain::rulesets::Pack;
use adjutant_domain::scoring::Preset;
use adjutant_domain::time::{WallTime, Zone};
use adjutant_domain::tournament::event::Settings;
use serde_json::{Value, json};

use super::{Choice, format, scoring, team_rules, word};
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

/// Each has a page on the desk. A new event's form has them all.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Basics,
    PublicPage,
    Draw,
    SignUp,
    Day,
}

impl Part {
    pub const ALL: [Self; 5] = [Self::Basics, Self::PublicPage, Self::Draw, Self::SignUp, Self::Day];

    pub fn path(self) -> &'static str {
        match self {
            Self::Basics => "/desk/settings",
            Self::PublicPage => "/desk/settings/page",
            Self::Draw => "/desk/settings/draw",
            Self::SignUp => "/desk/settings/sign-up",
            Self::Day => "/desk/settings/day",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Basics => "Name and date",
            Self::PublicPage => "The event’s page",
            Self::Draw => "The draw",
            Self::SignUp => "Sign-up and deadlines",
            Self::Day => "Results and paper",
        }
    }

    pub fn fill(self, form: &mut Fields, settings: &Settings) {
        match self {
            Self::Basics => {
                form.suggest("name", &settings.name);
                form.suggest("rounds", settings.rounds);
                form.suggest_if_any("starts_on", settings.starts_on);
                form.suggest_if_any("ends_on", settings.ends_on);
                form.suggest("time_zone", settings.time_zone);
                if let Some(period) = &settings.period {
                    form.suggest("year", period.year);
                    form.suggest("theatre", &period.theatre);
                    form.suggest("intensity", word(&period.intensity));
                }
            }
            Self::PublicPage => {
                form.suggest_if_any("venue", settings.venue.as_ref());
                form.suggest_if_any("about", settings.about.as_ref());
                form.suggest_if_any("timetable", settings.timetable.as_ref());
                form.suggest("unlisted", settings.unlisted);
            }
            Self::Draw => {
                form.suggest("pairing.opposite_sides", settings.pairing.opposite_sides);
                form.suggest("pairing.club_apart_rounds", settings.pairing.club_apart_rounds);
                form.suggest("pairing.seed", settings.pairing.seed);
                form.suggest("pairing.first_round", word(&settings.pairing.first_round));
                form.suggest_if_any("pairing.tables", settings.pairing.tables);
            }
            Self::SignUp => {
                form.suggest("registration.open", settings.registration.open);
                form.suggest_if_any(
                    "registration.closes_at",
                    settings.registration.closes_at.map(String::from),
                );
                form.suggest_if_any(
                    "registration.opens_at",
                    settings.registration.opens_at.map(String::from),
                );
                form.suggest_if_any("registration.cap", settings.registration.cap);
                form.suggest_if_any("registration.side_cap", settings.registration.side_cap);
                form.suggest_if_any("lists_due_at", settings.lists_due_at.map(String::from));
            }
            Self::Day => {
                form.suggest("confirmation", word(&settings.confirmation));
                form.suggest("paper", word(&settings.paper));
            }
        }
    }

    /// A patch that touches no other part. The number of rounds is left to the caller.
    fn changes(self, form: &Fields) -> Result<Value> {
        Ok(match self {
            Self::Basics => json!({
                "name": form.text("name"),
                "starts_on": form.date("starts_on")?,
                "ends_on": form.date("ends_on")?,
                "time_zone": form.text("time_zone"),
                "period": period(form)?,
            }),
            Self::PublicPage => json!({
                "venue": form.filled("venue"),
                "about": form.filled("about"),
                "timetable": form.filled("timetable"),
                "unlisted": form.is_on("unlisted"),
            }),
            Self::Draw => json!({"pairing": pairing(form)?}),
            Self::SignUp => json!({
                "registration": {
                    "open": form.is_on("registration.open"),
                    "opens_at": time(form, "registration.opens_at")?,
                    "closes_at": time(form, "registration.closes_at")?,
                    "cap": form.number::<u32>("registration.cap")?,
                    "side_cap": form.number::<u32>("registration.side_cap")?,
                },
                "lists_due_at": time(form, "lists_due_at")?,
            }),
            Self::Day => json!({"confirmation": form.filled("confirmation"), "paper": form.filled("paper")}),
        })
    }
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
    let mut patch: Value = json!({"ruleset": pack.id()});
    for part in Part::ALL {
        for (name, value) in part.changes(form)?.as_object().into_iter().flatten() {
            patch[name] = value.clone();
        }
    }
    if !stages.is_empty() {
        patch["stages"] = json!(stages);
    } else if form.has("rounds") {
        patch["rounds"] = json!(form.required::<u32>("rounds")?);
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

pub fn read(form: &Fields, part: Part) -> Result<Patch> {
    let mut patch: Value = part.changes(form)?;
    patch["version"] = json!(form.number::<i64>("version")?);
    if part == Part::Basics && form.has("rounds") {
        patch["rounds"] = json!(form.required::<u32>("rounds")?);
    }
    Patch::new(patch)
}

fn pairing(form: &Fields) -> Result<Value> {
    let mut pairing: Value = json!({
        "club_apart_rounds": form.number::<u32>("pairing.club_apart_rounds")?.unwrap_or(0),
        "first_round": form.filled("pairing.first_round"),
        "tables": form.number::<u32>("pairing.tables")?,
    });
    if form.filled("pairing.opposite_sides").is_some() {
        pairing["opposite_sides"] = json!(form.is_on("pairing.opposite_sides"));
    }
    if let Some(seed) = form.number::<u64>("pairing.seed")? {
        pairing["seed"] = json!(seed);
    }
    Ok(pairing)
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
