//! The forms that edit a draft or repair a published round. They are on the round's page and the game's.

use actix_web::HttpResponse;
use adjutant_domain::ids::{EntryId, GameId};
use adjutant_domain::tournament::edit::Edit;

use super::{game, round};
use crate::actions::access::Staff;
use crate::actions::rounds;
use crate::error::{Error, Result};
use crate::http::{Fields, Id, Number};
use crate::web::matches;
use crate::web::page::Page;

/// Says at once what an edit has made worse.
pub async fn edit(staff: Staff, Number(number): Number, page: Page) -> Result<HttpResponse> {
    let before = warnings(&staff, number).await?;
    let edit = async { rounds::edit(&staff, round::target(&page, number)?, read(&page.form)?).await };
    if let Err(error) = edit.await {
        if let Some(id) = page.form.number("match")? {
            return matches::show_on_desk(staff.staff()?, Id(id), page.refusing(error)?).await;
        }
        let origin = page.form.number("game")?.filter(|_| page.form.text("edit") != "pin");
        return match origin {
            Some(id) => game::show(staff.staff()?, Id(id), page.refusing(error)?).await,
            None => round::show(staff.staff()?, Number(number), page.refusing(error)?).await,
        };
    }
    let mut new = warnings(&staff, number).await?;
    new.retain(|warning| !before.contains(warning));
    let back = round::own_url(&staff, number);
    Ok(if new.is_empty() {
        page.done(&back, format!("{} is changed.", round::subject(&staff, number).await?))
    } else {
        page.warn(&back, format!("Changed, but take note. {}", new.join(" ")))
    })
}

async fn warnings(staff: &Staff, number: u32) -> Result<Vec<String>> {
    let tournament = staff.tournament().await?;
    let round = tournament.round(number)?;
    Ok(tournament.review(round, true).all_warnings(round))
}

fn read(form: &Fields) -> Result<Edit> {
    let player = |field: &str| form.required(field).map(EntryId);
    let game = || form.required(if form.has("match") { "match" } else { "game" }).map(GameId);
    Ok(match form.text("edit") {
        "swap" => Edit::Swap { a: player("swap.player")?, b: player("swap.other_player")? },
        "regroup" => {
            Edit::Regroup { player: player("regroup.player")?, group: form.required("regroup.group")? }
        }
        "pair" => Edit::Pair { a: player("pair.player")?, b: player("pair.opponent")? },
        "move" => Edit::Move { game: game()?, table: form.required("table")? },
        "pin" => Edit::Pin { game: game()?, pinned: form.is_on("pinned") },
        "bye" => Edit::Bye { player: player("player")? },
        "sit-out" => Edit::SitOut { player: player("player")? },
        "unpair" => Edit::Unpair { player: player("player")? },
        "no-show" => {
            let (absentee, drop) = (player("absent_player")?, form.is_on("drop"));
            match form.text("remedy") {
                "forfeit" => Edit::Forfeit { player: absentee, drop },
                "wait" => Edit::NoShow { player: absentee, substitute: None, drop },
                _ => Edit::NoShow { player: absentee, substitute: Some(player("remedy")?), drop },
            }
        }
        _ => return Err(Error::invalid("Choose a change to make.")),
    })
}
