//! Players, games and standings, as CSV.

use super::access::{Staff, Visit};
use super::off_thread;
use crate::error::Result;
use crate::files::export;

pub async fn players(staff: &Staff) -> Result<Vec<u8>> {
    let snapshot = staff.snapshot().await?;
    off_thread(move || Ok(export::players(&snapshot))).await
}

pub async fn games(visit: &Visit) -> Result<Vec<u8>> {
    let snapshot = visit.with_standings().await?;
    off_thread(move || Ok(export::games(&snapshot))).await
}

pub async fn standings(visit: &Visit, after: Option<u32>) -> Result<Vec<u8>> {
    let snapshot = visit.with_standings().await?;
    off_thread(move || Ok(export::standings(&snapshot.standings_after(after)?))).await
}
