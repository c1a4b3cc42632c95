//! A ruleset's reference sheet.

use adjutant_domain::rulesets::Pack;
use chrono::Utc;

use super::{letterhead, render_on};
use crate::actions::App;
use crate::actions::access::Visit;
use crate::error::{Error, Result};
use crate::model::event::Paper;
use crate::model::zone::Zone;
use crate::print::{Letterhead, reference};

pub async fn reference(visit: &Visit) -> Result<Vec<u8>> {
    let snapshot = visit.snapshot().await?;
    print(&visit.app, letterhead(&snapshot), &snapshot.pack).await
}

/// The same, apart from any event.
pub async fn ruleset_reference(app: &App, pack: Pack) -> Result<Vec<u8>> {
    let printed = Utc::now().with_timezone(&Zone::UTC);
    print(
        app,
        Letterhead { event: "Adjutant".to_owned(), details: String::new(), printed, paper: Paper::A4 },
        &pack,
    )
    .await
}

async fn print(app: &App, letterhead: Letterhead, pack: &Pack) -> Result<Vec<u8>> {
    let sheet = reference::Reference {
        game: pack.name().to_owned(),
        sections: pack.reference(),
        credit: pack.credit().to_owned(),
    };
    if sheet.sections.is_empty() {
        return Err(Error::not_found(
            "This ruleset has no scenarios or tables, so there is no reference sheet.",
        ));
    }
    render_on(app, move || Ok(reference::render(&letterhead, &sheet)?)).await
}
