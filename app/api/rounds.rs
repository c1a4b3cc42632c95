use adjutant_domain::commands::rounds::Target;
use adjutant_domain::ids::EntryId;
use adjutant_domain::tournament::edit::Edit;
use adjutant_domain::tournament::review::Remarks;
use adjutant_domain::tournament::round::{Benched, RoundStatus};
use chrono::NaiveDate;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::answer::{Created, Json, NoContent};
use super::body::{Nothing, Versioned, Whole};
use super::games::GameView;
use super::matches::MatchView;
use crate::actions::access::{Staff, Visit};
use crate::actions::rounds::{self, NewRound};
use crate::error::Result;
use crate::http::{Number, Query};

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Round")]
pub struct RoundView {
    number: u32,
    stage: u32,
    /// Such as `Round 3` or `Semi-finals`.
    title: String,
    /// The last day for a league’s games of this round.
    play_by: Option<NaiveDate>,
    status: RoundStatus,
    version: i64,
    opposite_sides: bool,
    /// Between teams they are those of every match.
    games: Vec<ExplainedGame>,
    /// Players. A team’s bye is one for each of its squad.
    byes: Vec<EntryId>,
    /// In an event of teams or pairs, as is `team_byes`.
    #[serde(skip_serializing_if = "Option::is_none")]
    matches: Option<Vec<ExplainedMatch>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    team_byes: Option<Vec<EntryId>>,
    /// Everyone who is not at a table, and why.
    bench: Vec<BenchView>,
    unpaired: Vec<EntryId>,
    warnings: Vec<String>,
    stale: bool,
}

#[derive(Serialize, JsonSchema)]
struct ExplainedGame {
    #[serde(flatten)]
    game: GameView,
    /// Why these two were paired.
    reasons: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
struct ExplainedMatch {
    #[serde(flatten)]
    met: MatchView,
    /// Why these two were paired.
    reasons: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Bench")]
struct BenchView {
    player: EntryId,
    #[serde(flatten)]
    why: Benched,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Redraw {
    opposite_sides: Option<bool>,
}

pub async fn show(visit: Visit, Number(number): Number) -> Result<Json<RoundView>> {
    view(&visit, number).await.map(Json)
}

pub async fn create(
    staff: Staff,
    Number(number): Number,
    body: Whole<NewRound>,
) -> Result<Created<RoundView>> {
    rounds::create(&staff, number, body.read()?).await?;
    view(&staff, number).await.map(Created)
}

pub async fn redraw(
    staff: Staff,
    Number(number): Number,
    body: Versioned<Redraw>,
) -> Result<Json<RoundView>> {
    let (Redraw { opposite_sides }, version) = body.read()?;
    rounds::redraw(&staff, Target { number, version }, opposite_sides).await?;
    view(&staff, number).await.map(Json)
}

pub async fn edit(staff: Staff, Number(number): Number, body: Versioned<Edit>) -> Result<Json<RoundView>> {
    let (edit, version) = body.read()?;
    rounds::edit(&staff, Target { number, version }, edit).await?;
    view(&staff, number).await.map(Json)
}

pub async fn publish(
    staff: Staff,
    Number(number): Number,
    body: Versioned<Nothing>,
) -> Result<Json<RoundView>> {
    rounds::publish(&staff, Target { number, version: body.version()? }).await?;
    view(&staff, number).await.map(Json)
}

pub async fn unpublish(
    staff: Staff,
    Number(number): Number,
    body: Versioned<Nothing>,
) -> Result<Json<RoundView>> {
    rounds::unpublish(&staff, Target { number, version: body.version()? }).await?;
    view(&staff, number).await.map(Json)
}

pub async fn delete(
    staff: Staff,
    Number(number): Number,
    Query(query): Query,
    body: Versioned<Nothing>,
) -> Result<NoContent> {
    rounds::delete(&staff, Target { number, version: body.version()? }, query.is_on("force")).await?;
    Ok(NoContent)
}

async fn view(visit: &Visit, number: u32) -> Result<RoundView> {
    let tournament = visit.tournament().await?;
    let round = tournament.visible_round(number, visit.is_staff())?;
    let review = rounds::review(visit, &tournament, round).await?;
    let (mut games, mut matches): (Vec<ExplainedGame>, Vec<ExplainedMatch>) = Default::default();
    let has_teams: bool = !tournament.event.settings.is_singles();
    for (met, Remarks { reasons, warnings, .. }) in round.matches.iter().zip(&review.matches) {
        let reasons: Vec<String> = reasons.iter().chain(warnings).cloned().collect();
        for game in met.games() {
            let own: Vec<String> = if met.teams().is_some() { Vec::new() } else { reasons.clone() };
            games.push(ExplainedGame { game: GameView::new(game, &tournament.event, visit), reasons: own });
        }
        matches.extend(has_teams.then(|| ExplainedMatch { met: MatchView::new(&tournament, met), reasons }));
    }
    Ok(RoundView {
        number,
        stage: round.stage,
        title: tournament.round_title(number),
        play_by: tournament.plan(number).play_by,
        status: round.status(),
        version: round.version,
        opposite_sides: round.opposite_sides,
        games,
        byes: round.byes_of_players(),
        matches: has_teams.then_some(matches),
        team_byes: has_teams.then(|| round.byes().collect()),
        bench: round.bench.iter().map(|&(player, why)| BenchView { player, why }).collect(),
        unpaired: tournament.unpaired(round).iter().map(|player| player.id).collect(),
        warnings: review.all_warnings(round),
        stale: review.stale,
    })
}
