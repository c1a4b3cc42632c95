use adjutant_domain::commands::imports::{Effect, GameChange, PlayerChange};
use adjutant_domain::tournament::entry::Army;
use schemars::JsonSchema;
use serde::Serialize;

use super::answer::Json;
use super::body::Body;
use crate::actions::access::Staff;
use crate::actions::imports::{self, ArmyPart, Choices, Import, Meanings, Saving};
use crate::error::{Error, Result};
use crate::http::{Fields, Query};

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
    /// The team or pair that the row names.
    #[serde(skip_serializing_if = "Option::is_none")]
    team: Option<String>,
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
    let imported = imports::import_players(&staff, &file, choices(&query)?, saving).await?;
    let tournament = staff.tournament().await?;
    let army = |army: Army| ImportedArmy { side: army.side(&tournament.pack), nation: army.nation };
    let player = |(effect, PlayerChange { row, details, team, .. }): (Effect, PlayerChange)| ImportedPlayer {
        row,
        effect,
        name: details.name,
        club: details.club,
        email: details.email,
        armies: details.armies.into_iter().map(army).collect(),
        team: team.map(|team| team.name),
    };
    let tally = Tally::new(&imported);
    Ok(Json(PlayersImport { tally, players: imported.rows.into_iter().map(player).collect() }))
}

pub async fn import_games(staff: Staff, Query(query): Query, body: Body) -> Result<Json<GamesImport>> {
    let (saving, file) = (saving(&query)?, imports::open(&staff, body.bytes()).await?);
    let imported = imports::import_games(&staff, &file, choices(&query)?, saving).await?;
    let tally = Tally::new(&imported);
    let games = imported.rows.into_iter().map(|(effect, game)| ImportedGame { effect, game }).collect();
    Ok(Json(GamesImport { tally, games }))
}

fn saving(query: &Fields) -> Result<Saving> {
    Ok(if flag(query, "dry_run")? == Some(true) { Saving::Never } else { Saving::Always })
}

fn choices(query: &Fields) -> Result<Choices> {
    let mut meanings = Meanings::default();
    for (part, name) in [(ArmyPart::Nation, "nations"), (ArmyPart::Side, "sides")] {
        for pair in items(query, name) {
            let fault =
                || Error::invalid(format!("`{name}` takes pairs such as `Canadian:british`.")).at(name);
            let (typed, id) = pair.rsplit_once(':').ok_or_else(fault)?;
            meanings.insert(part, typed, Some(id.trim()).filter(|id| !id.is_empty()));
        }
    }
    Ok(Choices {
        heading_row: query.number("heading_row")?,
        columns: items(query, "columns").map(str::to_owned).collect(),
        round: query.number("round")?,
        add_players: flag(query, "add_players")?.unwrap_or(false),
        keep_ticks: flag(query, "keep_ticks")?.unwrap_or(true),
        meanings,
    })
}

fn items<'a>(query: &'a Fields, name: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    query.filled(name).into_iter().flat_map(|list| list.split(',')).map(str::trim)
}

/// A misspelt dry run must not save.
fn flag(query: &Fields, name: &str) -> Result<Option<bool>> {
    match query.text(name) {
        _ if !query.has(name) => Ok(None),
        "false" | "0" => Ok(Some(false)),
        "true" | "1" => Ok(Some(true)),
        _ => Err(Error::invalid(format!("`{name}` is `true` or `false`.")).at(name)),
    }
}

impl Tally {
    fn new<T>(imported: &Import<T>) -> Self {
        Self {
            added: imported.count(Effect::Added),
            updated: imported.count(Effect::Updated),
            unchanged: imported.count(Effect::Unchanged),
            warnings: imported.warnings.clone(),
        }
    }
}
