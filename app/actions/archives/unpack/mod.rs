//! From an archive to an event, holding each part to what the action that makes it would allow.
//!
//! Nothing is saved yet, so a player's id is their entry number, and other ids are only distinct.

mod lists;
mod planning;
mod players;
mod rounds;

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::OnceLock;

use adjutant_domain::EntryNumber;
use adjutant_domain::rulesets::Pack;
use chrono::{DateTime, Datelike, Utc};

use super::Spool;
use crate::actions::hall::{LONGEST_ANNOUNCEMENT, MOST_ANNOUNCEMENTS};
use crate::error::{Error, Result};
use crate::files::archive;
use crate::files::archive::format::{self, Archive};
use crate::model::event::{self, Event, MOST_ROUNDS, Settings};
use crate::model::hall::{Announcement, Hall};
use crate::model::history::{self, Record};
use crate::model::ids::{ArmyId, EventId};
use crate::model::player::Player;
use crate::model::roster::Roster;
use crate::model::snapshot::Snapshot;
use crate::model::text;
use crate::model::whole_event::{Digest, WholeEvent};

/// Beyond any real event, and far from overflowing.
const LAST_REVISION: i64 = 1 << 40;

pub(super) struct Unpacked {
    pub whole: WholeEvent,
    /// Checked, and still in the file.
    pub attachments: Vec<(ArmyId, format::Attachment)>,
}

/// An archive's faults name their place in it, as a path such as `rounds[2].games[0].table`.
trait Within<T> {
    fn within(self, step: impl Display) -> Result<T>;
}

impl<T> Within<T> for Result<T> {
    fn within(self, step: impl Display) -> Self {
        self.map_err(|error| {
            let place =
                error.field.as_ref().map_or_else(|| step.to_string(), |rest| format!("{step}.{rest}"));
            error.at(&place)
        })
    }
}

pub(super) fn unpack(archive: Archive, file: &Spool) -> Result<Unpacked> {
    whole(archive, file).map_err(|fault| {
        if fault.cause.is_some() {
            return fault;
        }
        let place = fault.field.unwrap_or_default();
        Error::invalid(format!("The archive is at fault in `{place}`. {}", fault.detail)).at(&place)
    })
}

fn whole(archive: Archive, file: &Spool) -> Result<Unpacked> {
    event::check_slug(&archive.slug)?;
    let pack = Pack::parse(&archive.pack).map_err(Error::invalid).within("pack")?;
    let settings = settings(archive.settings, &pack).within("settings")?;
    let rules = lists::rules(&pack).within("pack")?;
    let players::Entrants { roster, lists, attachments, links, erased_links } =
        players::unpack(archive.players, &pack, &rules, file)?;
    let mut set_ups = HashMap::new();
    let rounds = rounds::unpack(archive.rounds, &settings, &pack, &roster, &mut set_ups)?;
    let history = history(archive.history)?;
    let event = Event {
        id: EventId(0),
        slug: archive.slug,
        settings,
        closed: archive.closed,
        hall: hall(archive.hall).within("hall")?,
        version: 0,
        revision: history.last().map_or(0, |entry| entry.revision),
    };
    let snapshot = Snapshot {
        event,
        arrangements: planning::arrangements(archive.arrangements, &roster)?,
        tables: planning::tables(archive.tables)?,
        plans: planning::plans(archive.plans, &pack)?,
        adjustments: planning::adjustments(archive.adjustments, &roster)?,
        own_awards: planning::awards(archive.awards, &roster)?,
        standings: vec![OnceLock::new(); rounds.len() + 1],
        rounds,
        roster,
        pack,
    };
    let list_settings = archive.list_settings;
    let whole = WholeEvent { snapshot, set_ups, list_settings, lists, links, erased_links, history };
    Ok(Unpacked { whole, attachments })
}

fn settings(settings: Settings, pack: &Pack) -> Result<Settings> {
    require(settings.ruleset == pack.id(), "ruleset", format_args!("The archive’s pack is {}.", pack.id()))?;
    settings.checked(pack)
}

fn hall(
    format::Hall { clock, announcements, printed_origin, has_had_check_in }: format::Hall,
) -> Result<Hall> {
    if let Some(clock) = clock {
        check_round(clock.round).within("clock")?;
        check_time("clock.ends_at", clock.ends_at)?;
        clock.paused_at.map(|time| check_time("clock.paused_at", time)).transpose()?;
    }
    let announcements = each("announcements", announcements, MOST_ANNOUNCEMENTS, |typed| {
        Ok(Announcement { id: 0, text: text::required_line("text", &typed, LONGEST_ANNOUNCEMENT)? })
    })?;
    Ok(Hall { clock, announcements, printed_origin, has_had_check_in })
}

fn history(changes: Vec<format::Change>) -> Result<Vec<history::Entry>> {
    let mut last = 0;
    each("history", changes, usize::MAX, |format::Change { revision, at, actor, summary, changes }| {
        text::check_range("revision", revision, last + 1..=LAST_REVISION)?;
        check_time("at", at)?;
        last = revision;
        Ok(history::Entry { revision, made_at: at, actor, record: Record { summary, differences: changes } })
    })
}

/// Unpacks each item of the list called `name`.
fn each<T, U>(
    name: &str,
    items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
    most: usize,
    mut unpack: impl FnMut(T) -> Result<U>,
) -> Result<Vec<U>> {
    let items = items.into_iter();
    require(items.len() <= most, name, format_args!("There are {}, and the limit is {most}.", items.len()))?;
    items.enumerate().map(|(index, item)| unpack(item).within(format_args!("{name}[{index}]"))).collect()
}

fn require(holds: bool, field: &str, otherwise: impl Display) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::invalid(otherwise).at(field)) }
}

fn entrant<'a>(roster: &'a Roster, field: &str, entry: EntryNumber) -> Result<&'a Player> {
    let absent = || Error::invalid(format!("No player has the entry number {}.", entry.0)).at(field);
    roster.entered_as(entry).ok_or_else(absent)
}

fn digest(hex: &str) -> Result<Digest> {
    archive::digest_from_hex(hex).ok_or_else(|| Error::invalid("A SHA-256 is 64 hexadecimal digits."))
}

/// Not by the event's own number of rounds, which can fall after something is planned for the last.
fn check_round(round: u32) -> Result<()> {
    text::check_range("round", round, 1..=MOST_ROUNDS)
}

fn check_time(field: &str, time: DateTime<Utc>) -> Result<()> {
    require((1900..=9999).contains(&time.year()), field, "The year must be from 1900 to 9999.")
}
