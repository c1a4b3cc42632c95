//! Bringing the schema up to date.

use anyhow::{Context, anyhow, ensure};
use diesel::connection::SimpleConnection;
use diesel::dsl::sql;
use diesel::migration::MigrationSource;
use diesel::pg::Pg;
use diesel::sql_types::Text;
use diesel::{RunQueryDsl, select};
use diesel_async::AsyncPgConnection;
use diesel_async::async_connection_wrapper::AsyncConnectionWrapper;
use diesel_migrations::{EmbeddedMigrations, MigrationHarness, embed_migrations};

pub(super) const EMBEDDED: EmbeddedMigrations = embed_migrations!();

/// The advisory lock under which processes take turns to migrate. Every release must use the same one.
pub(super) const LOCK: i64 = i64::from_be_bytes(*b"adjutant");

/// Diesel's migrations want a blocking connection.
type Connection = AsyncConnectionWrapper<AsyncPgConnection>;

/// Runs the migrations that are due. Takes the connection because closing it releases the lock.
pub(super) async fn run(
    connection: AsyncPgConnection,
    source: impl MigrationSource<Pg> + Send + 'static,
) -> anyhow::Result<()> {
    tokio::task::spawn_blocking(move || {
        let mut connection = Connection::from(connection);
        require_utf8(&mut connection)?;
        connection.batch_execute(&format!("SELECT pg_advisory_lock({LOCK})"))?;
        refuse_newer_schema(&mut connection, &source)?;
        let applied = connection.run_pending_migrations(source).map_err(|error| anyhow!(error));
        for version in applied.context("cannot bring the database's tables up to date")? {
            tracing::debug!("applied migration {version}");
        }
        Ok(())
    })
    .await?
}

fn require_utf8(connection: &mut Connection) -> anyhow::Result<()> {
    let encoding: String =
        select(sql::<Text>("current_setting('server_encoding')")).get_result(connection)?;
    ensure!(
        encoding == "UTF8",
        "the database's encoding is {encoding}, and players' names need UTF8. \
         Make one with `createdb --encoding=UTF8 --template=template0`"
    );
    Ok(())
}

fn refuse_newer_schema(connection: &mut Connection, source: &impl MigrationSource<Pg>) -> anyhow::Result<()> {
    let known = source.migrations().map_err(|error| anyhow!(error))?;
    let applied = connection.applied_migrations().map_err(|error| anyhow!(error));
    for version in applied.context("cannot set up the database. Its user must be allowed to create tables")? {
        ensure!(
            known.iter().any(|migration| migration.name().version() == version),
            "this database has been used by a newer Adjutant: it has migration {version}, which version {} \
             does not know. Nothing was changed. Upgrade Adjutant, or restore an earlier backup",
            env!("CARGO_PKG_VERSION"),
        );
    }
    Ok(())
}
