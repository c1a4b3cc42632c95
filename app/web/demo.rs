//! The demo's doors, which need no password. A real installation does not have them.

use actix_web::HttpResponse;

use super::page::{Page, redirect};
use super::{account, home, player};
use crate::actions::App;
use crate::demo;
use crate::error::Result;

pub async fn enter_as_organiser(app: App, page: Page) -> Result<HttpResponse> {
    if !page.is_demo {
        return home::no_such_page().await;
    }
    let desk = redirect(&format!("/e/{}/desk", demo::RUNNING_EVENT));
    account::admit(&app, &page, &demo::organiser(&app).await?, desk).await
}

pub async fn enter_as_player(app: App, page: Page) -> Result<HttpResponse> {
    if !page.is_demo {
        return home::no_such_page().await;
    }
    Ok(redirect(&format!("/p/{}", demo::player_token(&app).await?)))
}

pub async fn enter_as_captain(app: App, page: Page) -> Result<HttpResponse> {
    if !page.is_demo {
        return home::no_such_page().await;
    }
    let (id, token) = demo::captain(&app).await?;
    Ok(player::admit(
        &page,
        demo::TEAM_EVENT,
        &token,
        redirect(&format!("/e/{}/matches/{id}", demo::TEAM_EVENT)),
    ))
}
