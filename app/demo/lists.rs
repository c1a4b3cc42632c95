//! The demo's lists, entered through the same actions as real ones.

use std::collections::HashMap;

use adjutant_domain::ids::ArmyId;
use adjutant_domain::lists::Content;
use serde::Deserialize;

use super::visit_as;
use crate::actions::App;
use crate::actions::access::Staff;
use crate::actions::lists::{Author, Checker, Wanted, approve, open, save, send_back, settings, submit};
use crate::error::{Error, Result};
use crate::patch::Patch;

const FIXTURE: &str = include_str!("../../fixtures/demo/lists/running.json");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Fixture {
    lists: HashMap<String, Content>,
    /// By a player's name, what has happened to each of their armies' lists.
    players: Vec<(String, Vec<Vec<Happening>>)>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Happening {
    Draft(String),
    Submit(String),
    Approve,
    /// Approves it, with this reason for each error.
    Waive(String),
    SendBack(String),
}

/// Gives the running sample event lists in every state.
pub(super) async fn load(app: &App, staff: &Staff) -> Result<()> {
    let fixture: Fixture = serde_json::from_str(FIXTURE).map_err(Error::internal)?;
    let (tournament, checker) = (staff.tournament().await?, Checker::new(staff.staff()?).await?);
    let require = Patch::new(serde_json::json!({"required": true}))?;
    settings::patch(staff, require).await?;
    for (name, stories) in &fixture.players {
        let player = tournament
            .roster
            .all()
            .iter()
            .find(|player| player.name() == name)
            .ok_or_else(|| absent(name))?;
        let visit = visit_as(app, staff, player).await?;
        for ((army, _), story) in player.armies().zip(stories) {
            let author = Author::new(&visit, army).await?;
            for happening in story {
                enact(&fixture, happening, &author, &checker, army).await?;
            }
        }
    }
    Ok(())
}

async fn enact(
    fixture: &Fixture,
    happening: &Happening,
    author: &Author,
    checker: &Checker,
    army: ArmyId,
) -> Result<()> {
    if let Happening::Draft(name) | Happening::Submit(name) = happening {
        save(author, fixture.lists.get(name).ok_or_else(|| absent(name))?.clone(), None).await?;
    }
    let shown = open(checker, army).await?.require(Wanted::Usual).await?;
    let number = shown.submission.map_or(0, |version| version.number);
    match happening {
        Happening::Draft(_) => Ok(()),
        Happening::Submit(_) => submit(author, None).await.map(drop),
        Happening::Approve => approve(checker, army, number, Vec::new()).await,
        Happening::Waive(reason) => {
            let errors = shown.priced.iter().flat_map(|priced| priced.errors());
            let waivers = errors.map(|error| (error.id.clone(), reason.clone())).collect();
            approve(checker, army, number, waivers).await
        }
        Happening::SendBack(comment) => send_back(checker, army, number, comment.clone()).await,
    }
}

fn absent(name: &str) -> Error {
    Error::internal(anyhow::anyhow!("the sample lists name {name}, which the sample lacks"))
}
