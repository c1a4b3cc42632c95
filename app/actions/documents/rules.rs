//! A ruleset's reference sheet.

use adjutant_domain::rulesets::Pack;
use adjutant_domain::time::Zone;
use adjutant_domain::tournament::event::Paper;
use chrono::Utc;

use crate::actions::App;
use crate::actions::access::Visit;
use crate::actions::printing::{letterhead, render_on};
use crate::error::{Error, Result};
use crate::print::{Letterhead, reference};

pub async fn reference(visit: &Visit) -> Result<Vec<u8>> {
    let tournament = visit.tournament().await?;
    print(&visit.app, letterhead(&tournament), &tournament.pack).await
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
