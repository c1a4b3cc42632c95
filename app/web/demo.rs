//! The demo's two doors, which need no password. A real installation does not have them.

use actix_web::HttpResponse;

use super::page::{Page, redirect};
use super::{account, home};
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
