//! Tables, arrangements, plans and prizes.

use std::collections::{BTreeMap, HashMap};

use adjutant_domain::EntryNumber;
use adjutant_domain::rulesets::{Pack, RoundPlan};
use adjutant_domain::scoring::SCORE_LIMIT;
use chrono::Timelike;

use super::{Within, check_round, each, entrant, require};
use crate::actions::planning::MOST_ARRANGEMENTS;
use crate::actions::prizes::{LONGEST_REASON, MOST_ADJUSTMENTS_EACH, MOST_AWARDS};
use crate::error::{Error, Result};
use crate::files::archive::format;
use crate::model::arrangement::Arrangement;
use crate::model::event::MOST_ROUNDS;
use crate::model::ids::{AdjustmentId, ArrangementId, AwardId, PlayerId};
use crate::model::prizes::{Adjustment, OwnAward};
use crate::model::roster::Roster;
use crate::model::scenario::Plan;
use crate::model::table::{self, MOST_TABLES, Table};
use crate::model::text;

pub(super) fn tables(archived: Vec<format::Table>) -> Result<BTreeMap<u32, Table>> {
    let mut tables: BTreeMap<u32, Table> = BTreeMap::new();
    each("tables", archived, MOST_TABLES as usize, |format::Table { number, name, terrain, closed }| {
        text::check_range("number", number, 1..=MOST_TABLES)?;
        let earlier = tables.insert(number, Table { name, terrain, closed }.checked()?);
        require(earlier.is_none(), "number", "This table is there twice.")
    })?;
    tables.retain(|_, table| *table != Table::default());
    Ok(tables)
}

pub(super) fn arrangements(
    archived: Vec<format::Arrangement>,
    roster: &Roster,
) -> Result<Vec<(ArrangementId, Arrangement)>> {
    let mut earlier: Vec<Arrangement> = Vec::new();
    each("arrangements", archived, MOST_ARRANGEMENTS, |archived| {
        let new = arrangement(archived, roster)?;
        new.round().map(check_round).transpose()?;
        require(!matches!(new.players()[..], [a, b] if a == b), "b", "The two players must differ.")?;
        if let Some(clash) = earlier.iter().find(|one| one.round() == new.round() && one.clashes_with(&new)) {
            let clash = clash.in_words(roster);
            return Err(Error::invalid(format!("It is already arranged that {clash}.")));
        }
        earlier.push(new);
        Ok((ArrangementId(0), new))
    })
}

fn arrangement(archived: format::Arrangement, roster: &Roster) -> Result<Arrangement> {
    let id = |field: &str, entry: EntryNumber| entrant(roster, field, entry).map(|player| player.id);
    Ok(match archived {
        format::Arrangement::Bye { round, player } => {
            Arrangement::Bye { round, player: id("player", player)? }
        }
        format::Arrangement::SitOut { round, player } => {
            Arrangement::SitOut { round, player: id("player", player)? }
        }
        format::Arrangement::Game { round, a, b, table } => {
            table.map(table::check_number).transpose()?;
            Arrangement::Game { round, a: id("a", a)?, b: id("b", b)?, table }
        }
        format::Arrangement::Apart { a, b } => Arrangement::Apart { a: id("a", a)?, b: id("b", b)? },
    })
}

pub(super) fn plans(archived: Vec<format::Plan>, pack: &Pack) -> Result<BTreeMap<u32, Plan>> {
    let mut plans: BTreeMap<u32, Plan> = BTreeMap::new();
    each("plans", archived, MOST_ROUNDS as usize, |format::Plan { round, plan, finishes_at }| {
        check_round(round)?;
        check_plan(&plan, pack).within("plan")?;
        let is_whole_minute = finishes_at.is_none_or(|time| (time.second(), time.nanosecond()) == (0, 0));
        require(is_whole_minute, "finishes_at", "A round finishes on a whole minute.")?;
        let earlier = plans.insert(round, Plan { scenario: plan, finishes_at, version: 0 });
        require(earlier.is_none(), "round", "This round is planned twice.")
    })?;
    Ok(plans)
}

pub(super) fn check_plan(plan: &RoundPlan, pack: &Pack) -> Result<()> {
    pack.check_plan(plan).map_err(Error::invalid)?;
    text::line("title", Some(&plan.title), usize::MAX)?;
    text::paragraphs("text", Some(&plan.text), usize::MAX).map(drop)
}

pub(super) fn adjustments(archived: Vec<format::Adjustment>, roster: &Roster) -> Result<Vec<Adjustment>> {
    let mut counts: HashMap<PlayerId, usize> = HashMap::new();
    each("adjustments", archived, usize::MAX, |format::Adjustment { player, round, points, reason }| {
        let player = entrant(roster, "player", player)?.id;
        check_round(round)?;
        text::check_range("points", points, -SCORE_LIMIT..=SCORE_LIMIT)?;
        let count = counts.entry(player).or_default();
        *count += 1;
        let limit = format_args!("A player can have {MOST_ADJUSTMENTS_EACH} adjustments.");
        require(*count <= MOST_ADJUSTMENTS_EACH, "player", limit)?;
        let reason = text::required_line("reason", &reason, LONGEST_REASON)?;
        Ok(Adjustment { id: AdjustmentId(0), player, round, points, reason })
    })
}

pub(super) fn awards(archived: Vec<format::Award>, roster: &Roster) -> Result<Vec<(AwardId, OwnAward)>> {
    each("awards", archived, MOST_AWARDS, |format::Award { player, title }| {
        let (title, player) = (text::name("title", &title)?, entrant(roster, "player", player)?.id);
        Ok((AwardId(0), OwnAward { title, player }))
    })
}
