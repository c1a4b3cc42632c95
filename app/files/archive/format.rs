//! The document's shape. Every release must read what every earlier one wrote: give a new field a
//! default, and raise [`VERSION`] so that earlier releases say why they refuse it.

use std::ops::Range;

use adjutant_domain::EntryNumber;
use adjutant_domain::lists::Approval;
use adjutant_domain::pairing::Origin;
use adjutant_domain::reporting::{Claim, Confirmed};
use adjutant_domain::rulesets::{RoundPlan, Sealed, SetUp};
use chrono::{DateTime, NaiveTime, Utc};
use serde::{Deserialize, Serialize};

use crate::model::event::Settings;
use crate::model::hall::Clock;
use crate::model::history::Difference;
use crate::model::lists;
use crate::model::player::PlayerStatus;
use crate::model::round::Benched;
use crate::model::soft_score::SoftScore;

pub const NAME: &str = "adjutant-archive";
pub const VERSION: u64 = 2;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Archive {
    pub format: String,
    pub version: u64,
    pub slug: String,
    pub closed: bool,
    pub settings: Settings,
    pub list_settings: lists::Settings,
    pub hall: Hall,
    pub players: Vec<Player>,
    pub tables: Vec<Table>,
    pub arrangements: Vec<Arrangement>,
    pub plans: Vec<Plan>,
    pub rounds: Vec<Round>,
    pub adjustments: Vec<Adjustment>,
    pub awards: Vec<Award>,
    pub history: Vec<Change>,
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
#[serde(deny_unknown_fields)]
pub struct Player {
    pub entry: EntryNumber,
    pub name: String,
    pub club: Option<String>,
    pub email: Option<String>,
    pub status: PlayerStatus,
    pub spare: bool,
    pub bye_volunteer: bool,
    pub seeding: Option<u32>,
    pub fixed_table: Option<u32>,
    pub paid: bool,
    pub checked_in: bool,
    pub painting: Option<SoftScore>,
    pub sportsmanship: Option<SoftScore>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub queue_number: Option<u32>,
    pub link_hashes: Vec<String>,
    /// Those that they had when they were erased, so that every installation it reaches forgets them too.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub erased_links: Vec<String>,
    pub armies: Vec<Army>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Army {
    pub nation: Option<String>,
    pub side: Option<String>,
    pub modifier: Option<i32>,
    pub list: Option<Approval>,
    pub attachments: Vec<Attachment>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attachment {
    pub sha256: String,
    /// In the file it is the content, and here the place of that in the file. An automatic archive has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub base64: Option<Range<u64>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Table {
    pub number: u32,
    pub name: Option<String>,
    pub terrain: Option<String>,
    pub closed: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Arrangement {
    Bye { round: u32, player: EntryNumber },
    SitOut { round: u32, player: EntryNumber },
    Game { round: u32, a: EntryNumber, b: EntryNumber, table: Option<u32> },
    Apart { a: EntryNumber, b: EntryNumber },
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    pub round: u32,
    pub plan: RoundPlan,
    pub finishes_at: Option<NaiveTime>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Round {
    pub number: u32,
    pub published: bool,
    pub opposite_sides: bool,
    /// The SHA-256 of the results that it was drawn from.
    pub basis: Option<String>,
    pub look_ahead_cut_short: bool,
    pub games: Vec<Game>,
    pub bench: Vec<BenchPlace>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Game {
    pub table: u32,
    pub a: Seat,
    pub b: Seat,
    pub same_side: bool,
    pub origin: Origin,
    pub pinned: bool,
    pub result: Option<Confirmed>,
    pub postponed: bool,
    pub edited_by_own_player: bool,
    pub set_up: Option<GameSetUp>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seat {
    pub player: EntryNumber,
    /// 1 for the first of the player's armies.
    pub army: Option<usize>,
    pub report: Option<Claim>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GameSetUp {
    pub steps: SetUp,
    pub sealed: Vec<Sealed>,
}

#[derive(Serialize, Deserialize)]
pub struct BenchPlace {
    pub player: EntryNumber,
    #[serde(flatten)]
    pub why: Benched,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Adjustment {
    pub player: EntryNumber,
    pub round: u32,
    pub points: i32,
    pub reason: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Award {
    pub player: EntryNumber,
    pub title: String,
}

/// Its texts mention players by entry number, and by 0 one who has been removed.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Change {
    pub revision: i64,
    pub at: DateTime<Utc>,
    pub actor: String,
    pub summary: String,
    pub changes: Vec<Difference>,
}
