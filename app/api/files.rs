use schemars::JsonSchema;
use serde::Serialize;

use super::answer::Json;
use super::body::Body;
use crate::actions::access::Staff;
use crate::actions::imports::{self, Effect, GameChange, Imported, PlayerChange, Saving, Strangers};
use crate::error::{Error, Result};
use crate::http::{Fields, Query};
use crate::model::player::Army;

#[derive(Serialize, JsonSchema)]
pub struct PlayersImport {
    #[serde(flatten)]
    tally: Tally,
    players: Vec<ImportedPlayer>,
}

#[derive(Serialize, JsonSchema)]
pub struct GamesImport {
    #[serde(flatten)]
    tally: Tally,
    games: Vec<ImportedGame>,
}

#[derive(Serialize, JsonSchema)]
struct Tally {
    added: usize,
    updated: usize,
    unchanged: usize,
    warnings: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
struct ImportedPlayer {
    row: usize,
    effect: Effect,
    name: String,
    club: Option<String>,
    email: Option<String>,
    armies: Vec<ImportedArmy>,
}

#[derive(Serialize, JsonSchema)]
struct ImportedArmy {
    nation: Option<String>,
    side: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct ImportedGame {
    effect: Effect,
    #[serde(flatten)]
    game: GameChange,
}

pub async fn import_players(staff: Staff, Query(query): Query, body: Body) -> Result<Json<PlayersImport>> {
    let (saving, file) = (saving(&query)?, imports::open(&staff, body.bytes()).await?);
    let imported = imports::import_players(&staff, &file, None, saving).await?;
    let snapshot = staff.snapshot().await?;
    let army = |army: Army| ImportedArmy { side: army.side(&snapshot.pack), nation: army.nation };
    let player = |(effect, PlayerChange { row, details, .. }): (Effect, PlayerChange)| ImportedPlayer {
        row,
        effect,
        name: details.name,
        club: details.club,
        email: details.email,
        armies: details.armies.into_iter().map(army).collect(),
    };
    let tally = Tally::new(&imported);
    Ok(Json(PlayersImport { tally, players: imported.rows.into_iter().map(player).collect() }))
}

pub async fn import_games(staff: Staff, Query(query): Query, body: Body) -> Result<Json<GamesImport>> {
    let (saving, file) = (saving(&query)?, imports::open(&staff, body.bytes()).await?);
    let strangers = if query.is_on("add_players") { Strangers::Add } else { Strangers::Refuse };
    let imported = imports::import_games(&staff, &file, None, strangers, saving).await?;
    let tally = Tally::new(&imported);
    let games = imported.rows.into_iter().map(|(effect, game)| ImportedGame { effect, game }).collect();
    Ok(Json(GamesImport { tally, games }))
}

/// A misspelt dry run must not save.
fn saving(query: &Fields) -> Result<Saving> {
    match query.text("dry_run") {
        _ if !query.has("dry_run") => Ok(Saving::Always),
        "false" | "0" => Ok(Saving::Always),
        "true" | "1" => Ok(Saving::Never),
        _ => Err(Error::invalid("`dry_run` is `true` or `false`.").at("dry_run")),
    }
}

impl Tally {
    fn new<T>(imported: &Imported<T>) -> Self {
        Self {
            added: imported.count(Effect::Added),
            updated: imported.count(Effect::Updated),
            unchanged: imported.count(Effect::Unchanged),
            warnings: imported.warnings.clone(),
        }
    }
}
