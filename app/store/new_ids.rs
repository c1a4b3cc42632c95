//! Lasting ids for the records that a change has made.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use adjutant_domain::ids::{self, HoldsIds, IdKind};
use diesel::prelude::*;
use diesel::sql_types::{BigInt, Text};
use diesel_async::RunQueryDsl;

use super::Conn;
use super::prepared::Prepared;
use crate::error::Result;

/// The lasting ids, by the provisional ones.
#[derive(Default)]
pub struct Numbering(HashMap<i64, i64>);

#[derive(QueryableByName)]
struct Next {
    #[diesel(sql_type = BigInt)]
    id: i64,
}

impl Numbering {
    /// Gives everything new in `records` its id, in the order in which it was made.
    pub async fn settle(conn: &mut Conn, records: &mut impl HoldsIds) -> Result<Self> {
        let mut wanted: BTreeMap<IdKind, BTreeSet<i64>> = BTreeMap::new();
        records.for_each_id(&mut |kind, id| {
            if ids::is_provisional(*id) {
                wanted.entry(kind).or_default().insert(*id);
            }
        });
        let mut numbering: Self = Self::default();
        for (kind, provisional) in wanted {
            let next: Vec<Next> = take(conn, kind, provisional.len()).await?;
            numbering.0.extend(provisional.into_iter().zip(next.iter().map(|next| next.id)));
        }
        numbering.apply(records);
        Ok(numbering)
    }

    pub fn apply(&self, records: &mut impl HoldsIds) {
        if !self.0.is_empty() {
            records.for_each_id(&mut |_, id| *id = self.0.get(id).copied().unwrap_or(*id));
        }
    }
}

async fn take(conn: &mut Conn, kind: IdKind, count: usize) -> Result<Vec<Next>> {
    let table: &str = match kind {
        IdKind::Adjustment => "adjustments",
        IdKind::Army => "armies",
        IdKind::Arrangement => "arrangements",
        IdKind::Award => "awards",
        IdKind::Event => "events",
        IdKind::Game => "games",
        IdKind::Entry => "players",
    };
    let query = diesel::sql_query(
        "SELECT nextval((SELECT pg_get_serial_sequence($1, 'id')::regclass)) AS id FROM generate_series(1, $2)",
    );
    Ok(Prepared(query.bind::<Text, _>(table).bind::<BigInt, _>(count as i64)).load(conn).await?)
}
