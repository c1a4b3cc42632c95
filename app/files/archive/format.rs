//! The document's shape, in which a player's id is their entry number. Every release must read what every earlier
//! one wrote: give a new field a default, here or in a record that is embedded, and raise [`VERSION`] so that
//! earlier releases say why they refuse it.

use std::ops::Range;
use std::sync::Arc;

use adjutant_domain::EntryNumber;
use adjutant_domain::history::{Act, WordedDifference};
use adjutant_domain::ids::EntryId;
use adjutant_domain::lists::Approval;
use adjutant_domain::reporting::{Claim, Confirmed};
use adjutant_domain::rulesets::RoundPlan;
use adjutant_domain::terrain::TableMap;
use adjutant_domain::tournament::arrangement::Arrangement;
use adjutant_domain::tournament::event::Settings;
use adjutant_domain::tournament::game::GameDetails;
use adjutant_domain::tournament::hall::Clock;
use adjutant_domain::tournament::handouts::Handouts;
use adjutant_domain::tournament::lineup::Lineup;
use adjutant_domain::tournament::membership::EntryKind;
use adjutant_domain::tournament::messages::Message;
use adjutant_domain::tournament::mission::Picture;
use adjutant_domain::tournament::prizes::{Adjustment, OwnAward};
use adjutant_domain::tournament::round::Benched;
use adjutant_domain::tournament::scenario::GameSetUp;
use adjutant_domain::tournament::stages::first_stage;
use adjutant_domain::tournament::team_match::MatchState;
use adjutant_domain::tournament::{entry, lists, table};
use chrono::{DateTime, NaiveDate, NaiveTime, Utc};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::embedded::Embedded;

pub const NAME: &str = "adjutant-archive";
pub const VERSION: u64 = 3;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Archive<History = Vec<Logged>> {
    pub format: String,
    pub version: u64,
    pub slug: String,
    pub closed: bool,
    pub settings: Settings,
    pub list_settings: lists::Settings,
    pub hall: Hall,
    #[serde(default, skip_serializing_if = "Handouts::is_empty")]
    pub handouts: Handouts,
    pub players: Vec<Player>,
    pub tables: Vec<Table>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub maps: Vec<Map>,
    pub arrangements: Vec<Arrangement>,
    /// The content of the plans' pictures, and of the handouts. It comes before them, since it is written where each is first named.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pictures: Vec<Attachment>,
    pub plans: Vec<Plan>,
    pub rounds: Vec<Round>,
    pub adjustments: Vec<Adjustment>,
    pub awards: Vec<OwnAward>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub messages: Vec<Message>,
    pub history: History,
    /// The ruleset, in TOML.
    pub pack: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hall {
    pub clock: Option<Clock>,
    /// Newest first.
    pub announcements: Vec<String>,
    pub printed_origin: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_had_check_in: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Player {
    pub entry: EntryNumber,
    /// A team or a pair is listed with the players.
    #[serde(default, skip_serializing_if = "EntryKind::is_single")]
    pub kind: EntryKind,
    #[serde(flatten)]
    pub details: Embedded<entry::Details>,
    #[serde(flatten, skip_serializing)]
    pub _required: RequiredOfPlayer,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub queue_number: Option<u32>,
    pub link_hashes: Vec<String>,
    /// Those that they had when they were erased, so that every installation it reaches forgets them too.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub erased_links: Vec<String>,
    pub armies: Vec<Army>,
}

/// What every archive has had. If one were missing, the embedded record would take a default in silence.
#[derive(Default, Deserialize)]
#[expect(dead_code, reason = "they only have to be there")]
pub struct RequiredOfPlayer {
    status: IgnoredAny,
    spare: IgnoredAny,
    bye_volunteer: IgnoredAny,
    paid: IgnoredAny,
    checked_in: IgnoredAny,
}

#[derive(Serialize, Deserialize)]
pub struct Army {
    #[serde(flatten)]
    pub army: Embedded<entry::Army>,
    /// The embedded army leaves it out if it is not set, and an archive does not.
    pub modifier: Option<i32>,
    pub list: Option<Approval>,
    pub attachments: Vec<Attachment>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attachment {
    pub sha256: String,
    /// In the file it is the content, and here the place of that in the file. An automatic archive has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub base64: Option<Range<u64>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Map {
    pub table: u32,
    pub kept: bool,
    pub map: Arc<TableMap>,
}

#[derive(Serialize, Deserialize)]
pub struct Table {
    pub number: u32,
    #[serde(flatten)]
    pub table: Embedded<table::Table>,
    #[serde(flatten, skip_serializing)]
    pub _required: RequiredOfTable,
}

#[derive(Default, Deserialize)]
#[expect(dead_code, reason = "it only has to be there")]
pub struct RequiredOfTable {
    closed: IgnoredAny,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    pub round: u32,
    pub plan: RoundPlan,
    pub finishes_at: Option<NaiveTime>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub play_by: Option<NaiveDate>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pictures: Vec<Picture>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub published_ahead: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Round {
    pub number: u32,
    #[serde(default = "first_stage")]
    pub stage: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lineup: Option<Lineup>,
    pub published: bool,
    pub opposite_sides: bool,
    /// The SHA-256 of the results that it was drawn from.
    pub basis: Option<String>,
    pub look_ahead_cut_short: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub matches: Vec<Match>,
    pub games: Vec<Game>,
    pub bench: Vec<BenchPlace>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub benched_squads: Vec<(EntryId, Vec<EntryId>)>,
}

/// Between two teams. Its games are those of the round that are at its tables.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Match {
    pub a: EntryId,
    pub b: EntryId,
    pub state: MatchState,
}

#[derive(Serialize, Deserialize)]
pub struct Game {
    pub table: u32,
    pub a: Seat,
    pub b: Seat,
    #[serde(flatten)]
    pub details: Embedded<GameDetails>,
    pub result: Option<Confirmed>,
    pub postponed: bool,
    pub set_up: Option<GameSetUp>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seat {
    pub player: EntryId,
    /// 1 for the first of the player's armies.
    pub army: Option<usize>,
    pub report: Option<Claim>,
}

#[derive(Serialize, Deserialize)]
pub struct BenchPlace {
    pub player: EntryId,
    #[serde(flatten)]
    pub why: Benched,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Logged {
    pub revision: i64,
    pub at: DateTime<Utc>,
    pub actor: String,
    pub summary: String,
    pub changes: Vec<WordedDifference>,
    /// What the three above put into words. They are read only if it is missing.
    pub coded: Option<Act>,
}
