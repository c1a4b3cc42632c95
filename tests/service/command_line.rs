use std::collections::BTreeSet;

use nix::sys::signal::Signal;

use crate::support::*;

#[tokio::test]
async fn the_demo_loads_its_samples_once_and_stops_cleanly() {
    let folder = scratch_folder();
    for _ in 0..2 {
        let mut command = adjutant();
        command.arg("--data-dir").arg(folder.path()).arg("demo").env("DATABASE_URL", "postgres://ignored");
        let mut demo = Server::launch(&mut command, scratch_folder());
        let path = |link: String| link.split_once("/demo/").map(|(_, rest)| format!("/demo/{rest}")).unwrap();
        let (as_organiser, as_player) =
            (path(demo.printed_link("/demo/")), path(demo.printed_link("/demo/")));

        let desk = demo.visitor().get(&as_organiser).await;
        desk.says("round 3").says("3 of 6 tables without a result").says("disputed");
        assert_has(&desk.html, "scripts/start launch");
        assert_eq!(desk.follow("Adjutant").await.all("main .name").len(), 7, "six events and a season");
        assert_eq!(desk.follow("Standings").await.all("tbody tr").len(), 13);
        demo.visitor().get(&as_player).await.says("Round 3");
        demo.visitor().get("/e/tin-moon-open/standings").await.says("Final standings");
        demo.visitor().get("/e/paper-crown-masters/bracket").await.says("has won the final");
        demo.visitor().get("/e/mud-and-custard-cup/standings").await.says("Most casualties");
        demo.visitor().get("/e/biscuit-tin-league/standings").await.says("after 9 of 28 games");
        demo.visitor().get("/s/tea-and-dice-trophy").await.says("Season table after 3 events");

        demo.visitor().get("/demo/captain").await.says("Who defends for you?").says("has chosen");
        assert!(demo.stop(Signal::SIGINT).success());
        assert!(!folder.path().join("demo/postgres/cluster/postmaster.pid").exists());
        assert!(folder.path().join("demo/postgres/cluster/PG_VERSION").exists());
    }
}

#[tokio::test]
async fn the_demos_doors_exist_only_in_the_demo() {
    let server = Server::start().await;
    server.add_organiser("organiser@demo.example");
    for door in ["/demo/organiser", "/demo/player", "/demo/captain"] {
        server.visitor().get(door).await.says("There is no page");
    }
}

#[tokio::test]
async fn a_port_in_use_is_named_with_a_way_out() {
    let server = Server::start().await;
    let address = server.origin.trim_start_matches("http://");
    assert_has(server.command(&["serve", "--bind", address], "").unwrap_err(), "--bind 127.0.0.1:8081");
}

#[tokio::test]
async fn schema_matches_migrations() {
    let server = Server::start().await;
    let columns = "
        SELECT relname::text, attname::text, initcap(typname::text), attnotnull,
               EXISTS (SELECT FROM pg_index WHERE indrelid = attrelid AND indisprimary AND attnum = ANY (indkey))
        FROM pg_attribute JOIN pg_class ON pg_class.oid = attrelid JOIN pg_type ON pg_type.oid = atttypid
        WHERE relnamespace = 'public'::regnamespace AND relkind = 'r' AND attnum > 0 AND relname !~ '^__'";
    let migrated =
        connect(&server.database_url).await.query(columns, &[]).await.unwrap().into_iter().map(|row| {
            let kind: String = row.get(2);
            (row.get(0), row.get(1), if row.get(3) { kind } else { format!("Nullable<{kind}>") }, row.get(4))
        });

    let mut declared: BTreeSet<(String, String, String, bool)> = BTreeSet::new();
    let (mut table, mut key) = ("", "");
    for line in include_str!("../../app/store/schema.rs").lines().map(str::trim) {
        if let Some(heading) = line.strip_suffix(") {").and_then(|heading| heading.split_once(" (")) {
            (table, key) = heading;
        } else if let Some((column, kind)) = line.strip_suffix(',').and_then(|line| line.split_once(" -> ")) {
            declared.insert((
                table.into(),
                column.into(),
                kind.into(),
                key.split(", ").any(|part| part == column),
            ));
        }
    }
    assert!(declared.len() > 50);
    assert_eq!(
        declared.symmetric_difference(&migrated.collect()).collect::<Vec<_>>(),
        Vec::<&(_, _, _, _)>::new()
    );
}
