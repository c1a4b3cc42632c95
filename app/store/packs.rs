use adjutant_domain::rulesets::Pack;
use diesel::prelude::*;
use diesel_async::RunQueryDsl;

use super::Conn;
use super::schema::packs;
use crate::error::{Error, Result};
use crate::ids::OrganiserId;

pub async fn uploaded_by(conn: &mut Conn, organiser: OrganiserId) -> Result<Vec<Pack>> {
    let own = packs::table.filter(packs::organiser_id.eq(organiser)).order(packs::id);
    let sources: Vec<String> = own.select(packs::source).load(conn).await?;
    sources.iter().map(|source| Pack::parse(source).map_err(Error::internal)).collect()
}

/// Replaces the organiser's pack of the same id.
pub async fn save(conn: &mut Conn, organiser: OrganiserId, pack: &Pack) -> Result<()> {
    diesel::insert_into(packs::table)
        .values((packs::organiser_id.eq(organiser), packs::id.eq(pack.id()), packs::source.eq(pack.source())))
        .on_conflict((packs::organiser_id, packs::id))
        .do_update()
        .set(packs::source.eq(pack.source()))
        .execute(conn)
        .await?;
    Ok(())
}

pub async fn delete(conn: &mut Conn, organiser: OrganiserId, id: &str) -> Result<()> {
    diesel::delete(packs::table.find((organiser, id))).execute(conn).await?;
    Ok(())
}
