//! Players, games and standings, as CSV.

use adjutant_domain::tournament::standings::{Figures, Scope};

use super::access::{Staff, Visit};
use super::off_thread;
use crate::error::Result;
use crate::files::export;

pub async fn players(staff: &Staff) -> Result<Vec<u8>> {
    let tournament = staff.tournament().await?;
    off_thread(move || Ok(export::players(&tournament))).await
}

pub async fn answers(staff: &Staff) -> Result<Vec<u8>> {
    let tournament = staff.tournament().await?;
    off_thread(move || Ok(export::answers(&tournament))).await
}

pub async fn games(visit: &Visit) -> Result<Vec<u8>> {
    let tournament = visit.with_standings().await?;
    off_thread(move || Ok(export::games(&tournament))).await
}

pub async fn standings(visit: &Visit, scope: Scope, figures: Figures) -> Result<Vec<u8>> {
    let tournament = visit.with_standings().await?;
    off_thread(move || Ok(export::standings(&tournament.standings_for(scope)?, figures))).await
}
