//! Migrating, with migrations made for the purpose.

use diesel_migrations::FileBasedMigrations;

use super::*;
use crate::database::address::Address;
use crate::database::migrate;

/// Brings the database to the schema of a release that has these migrations.
async fn migrate_to(url: &str, steps: &[&str]) -> anyhow::Result<()> {
    let folder = tempfile::tempdir().unwrap();
    for (number, step) in steps.iter().enumerate() {
        let migration = folder.path().join(format!("{number}_step"));
        fs::create_dir(&migration).unwrap();
        fs::write(migration.join("up.sql"), step).unwrap();
    }
    let connection = Address::parse(url)?.connect().await?;
    migrate::run(connection, FileBasedMigrations::from_path(folder.path())?).await
}

async fn create_database(database: &Database, name: &str, encoding: &str) -> String {
    execute(&database.pool(), &format!("CREATE DATABASE {name} TEMPLATE template0 ENCODING {encoding}"))
        .await;
    format!("{}?dbname={name}", database.url())
}

#[tokio::test]
async fn two_processes_migrate_once() {
    let folder = Folder::new();
    let database = folder.open().await;
    let url = create_database(&database, "empty", "UTF8").await;
    let steps = ["CREATE TABLE once (); SELECT pg_sleep(0.3)"];

    tokio::try_join!(migrate_to(&url, &steps), migrate_to(&url, &steps)).unwrap();
    let error = migrate_to(&url, &[steps[0], steps[0]]).await.unwrap_err();
    assert!(format!("{error:#}").contains("\"once\" already exists"), "{error:#}");
}

#[tokio::test]
async fn refuses_a_database_that_it_would_harm() {
    let folder = Folder::new();
    let database = folder.open().await;
    let latin = create_database(&database, "latin", "LATIN1").await;
    assert!(refusal(server(&latin)).await.contains("encoding is LATIN1"));

    execute(&database.pool(), "INSERT INTO __diesel_schema_migrations VALUES ('99990101')").await;
    database.close().await;
    let message = refusal(folder.location()).await;
    assert!(message.contains("newer Adjutant") && message.contains("99990101"), "{message}");
    assert_eq!(folder.server_pid(), None);
}
