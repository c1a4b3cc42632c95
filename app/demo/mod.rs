//! The sample events, played through the same actions as a real one.

mod lists;
mod season;
mod teams;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use adjutant_domain::commands::results::Seen;
use adjutant_domain::commands::rounds::Target;
use adjutant_domain::ids::GameId;
use adjutant_domain::rulesets::Report;
use adjutant_domain::scoring::Seat;
use adjutant_domain::tournament::entry::{Details, Entry};
use adjutant_domain::tournament::game::Game;
use adjutant_domain::tournament::maps::{Scope, Style};
use anyhow::Context;
use chrono::{NaiveDate, TimeDelta, Utc};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::actions::access::{Caller, LinkHolder, Organiser, Staff, Visit};
use crate::actions::events::{self, Slug};
use crate::actions::rounds::{self, NewRound};
use crate::actions::{self, App, accounts, links, planning, players, reports};
use crate::error::{Error, Kind, Result};
use crate::patch::Patch;

const ORGANISER: &str = "organiser@demo.example";
const FIXTURES: [&str; 6] = [
    include_str!("../../fixtures/demo/finished.json"),
    include_str!("../../fixtures/demo/cut.json"),
    include_str!("../../fixtures/demo/blood-bowl.json"),
    include_str!("../../fixtures/demo/league.json"),
    include_str!("../../fixtures/demo/teams.json"),
    include_str!("../../fixtures/demo/running.json"),
];
pub const RUNNING_EVENT: &str = "operation-teacup";
pub const TEAM_EVENT: &str = "five-kettles-cup";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Fixture {
    slug: String,
    event: Value,
    #[serde(default)]
    players: Vec<Details>,
    #[serde(default)]
    teams: Vec<teams::Team>,
    /// For each round of a team event, how many choices the captains of each match have made.
    #[serde(default)]
    choices: Vec<Vec<usize>>,
    /// For each round of a league, how many days from today it is to be played by.
    #[serde(default)]
    days_to_play: Vec<i64>,
    /// What has happened in each round, from table 1.
    rounds: Vec<Vec<Played>>,
    closed: bool,
}

/// The scores that each player reported, if they have.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Played {
    both: Option<[i32; 2]>,
    a: Option<[i32; 2]>,
    b: Option<[i32; 2]>,
    /// What seats A and B had of each counter.
    #[serde(default)]
    counters: BTreeMap<String, [i32; 2]>,
}

impl Played {
    fn report_of(&self, seat: Seat) -> Option<Report> {
        let [a, b]: [i32; 2] = self.both.or(seat.pick(self.a, self.b))?;
        let mut report: Report = Report::bare(a, b);
        for (id, [a, b]) in &self.counters {
            report.a.counters.insert(id.clone(), *a);
            report.b.counters.insert(id.clone(), *b);
        }
        Some(report)
    }
}

/// The demo's own data folder.
pub fn folder(data_dir: &Path) -> PathBuf {
    data_dir.join("demo")
}

/// Loads the samples unless an earlier run has, so that what a visitor does to them is kept.
pub async fn load_once(app: &App, folder: &Path) -> anyhow::Result<()> {
    let mark = folder.join("samples-loaded");
    let organiser = match organiser(app).await {
        Ok(_) if mark.exists() => return Ok(move_to_today(app).await?),
        Err(error) if error.kind == Kind::NotFound => {
            accounts::create(app, ORGANISER, &actions::random_token()?).await?
        }
        found => found?,
    };
    season::clear(app, &organiser).await?;
    for fixture in FIXTURES {
        let fixture: Fixture = serde_json::from_str(fixture)?;
        // A load that was cut short starts again.
        if let Ok(partial) = staff(app, &fixture.slug).await {
            events::delete(&partial.staff()?).await?;
        }
        play(app, &organiser, fixture).await?;
    }
    season::load(app, &organiser).await?;
    move_to_today(app).await?;
    std::fs::write(&mark, "").with_context(|| format!("cannot write {}", mark.display()))
}

/// An event whose day has gone by counts as past, so the running one is given today's date at each start.
async fn move_to_today(app: &App) -> Result<()> {
    // A visitor may have deleted it.
    let Ok(running) = staff(app, RUNNING_EVENT).await else { return Ok(()) };
    let today: NaiveDate = running.tournament().await?.today(Utc::now());
    if running.event().closed || running.event().settings.days().is_some_and(|(_, last)| last >= today) {
        return Ok(());
    }
    events::update(&running, Patch::new(json!({"starts_on": today, "ends_on": null}))?).await
}

pub async fn organiser(app: &App) -> Result<Organiser> {
    accounts::impersonate(app, ORGANISER).await
}

/// The private link's secret of a player in the running event, if possible one who has yet to report.
pub async fn player_token(app: &App) -> Result<String> {
    let staff = staff(app, RUNNING_EVENT).await?;
    let tournament = staff.tournament().await?;
    let unplayed =
        tournament.published().iter().flat_map(|round| round.games()).find(|game| !game.has_reports());
    let player = unplayed.and_then(|game| tournament.roster.get(game.a)).or(tournament.roster.all().first());
    Ok(links::token(&staff, player.ok_or_else(|| Error::not_found("The sample event has no players left."))?))
}

/// The match in which a sample captain has a choice to make, and the secret of their private link.
pub async fn captain(app: &App) -> Result<(GameId, String)> {
    let staff = staff(app, TEAM_EVENT).await?;
    let tournament = staff.tournament().await?;
    let (id, captain) = teams::awaited_captain(&tournament)
        .ok_or_else(|| Error::not_found("The sample team event has no match left."))?;
    Ok((id, links::token(&staff, captain)))
}

async fn staff(app: &App, slug: &str) -> Result<Staff> {
    organiser(app).await?.staff_of(app, slug).await
}

async fn visit_as(app: &App, staff: &Staff, player: &Entry) -> Result<Visit> {
    let holder = LinkHolder::from_token(app, &links::token(staff, player)).await?;
    Caller { organiser: None, player: holder }.visit(app, &staff.event().slug).await
}

async fn play(app: &App, organiser: &Organiser, fixture: Fixture) -> Result<()> {
    events::create(app, organiser, Slug::Exactly(fixture.slug.clone()), Patch::new(fixture.event)?).await?;
    let founder = staff(app, &fixture.slug).await?;
    if fixture.teams.is_empty() {
        players::add_many(&founder, fixture.players).await?;
    }
    teams::enter(&founder, fixture.teams).await?;
    if fixture.slug == RUNNING_EVENT {
        lists::load(app, &founder).await?;
        actions::terrain::roll(&staff(app, RUNNING_EVENT).await?, Scope::Hall(None), Style::default(), None)
            .await?;
    }
    let today: NaiveDate = Utc::now().date_naive();
    let dates = fixture.days_to_play.iter().map(|days| today.checked_add_signed(TimeDelta::days(*days)));
    planning::set_play_by(&founder, &(1..).zip(dates).collect()).await?;
    for (number, tables) in (1..).zip(&fixture.rounds) {
        // A visit sees its own changes, but not the reports that players have made since it began.
        let staff = staff(app, &fixture.slug).await?;
        if staff.tournament().await?.next_round() == number {
            rounds::create(&staff, number, NewRound::default()).await?;
            rounds::publish(&staff, Target { number, version: None }).await?;
        }
        let choices: &[usize] = fixture.choices.get(number as usize - 1).map_or(&[], Vec::as_slice);
        teams::exchange(app, &staff, number, choices).await?;
        let staff = self::staff(app, &fixture.slug).await?;
        for (game, played) in staff.tournament().await?.round(number)?.games().zip(tables) {
            for seat in Seat::BOTH {
                if let Some(claimed) = played.report_of(seat) {
                    report(app, &staff, game, seat, claimed).await?;
                }
            }
        }
    }
    if fixture.closed {
        events::close(&founder, None).await?;
    }
    Ok(())
}

async fn report(app: &App, staff: &Staff, game: &Game, seat: Seat, claimed: Report) -> Result<()> {
    let tournament = staff.tournament().await?;
    let player = visit_as(app, staff, tournament.roster.find(game.player(seat))?).await?.participant()?;
    reports::report(&player, game.id, claimed, Seen::Exactly(None)).await.map(drop)
}
