use std::os::unix::fs::PermissionsExt;
use std::time::Duration;

use nix::sys::signal::Signal;

use super::*;

/// Waits for the `count`th archive, which must be the last and be for `occasion`.
async fn expect(server: &Server, count: usize, occasion: &str) -> PathBuf {
    for _ in 0..1200 {
        if kept(server).len() >= count {
            break;
        }
        tokio::time::sleep(Duration::from_millis(25)).await;
    }
    let files = kept(server);
    assert_eq!(files.len(), count, "{files:?}");
    assert_has(files[count - 1].to_str().unwrap(), occasion);
    files[count - 1].clone()
}

#[tokio::test]
async fn one_is_written_when_a_round_is_published_and_however_it_finishes() {
    let mut event = Event::of("ABCD").await;
    let first = event.pair(1, "AB CD").await;
    let file = expect(&event.server, 1, "round-1-published").await;
    let mode = |path: &std::path::Path| path.metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!((mode(&file), mode(file.parent().unwrap())), (0o600, 0o700));
    event.finish(&first, 8, 2).await;
    assert_eq!(read(&expect(&event.server, 2, "round-1-finished").await), archive(&event).await);

    event.pair(2, "AC BD").await;
    expect(&event.server, 3, "round-2-published").await;
    let result = json!({"a": {"vp": 1}, "b": {"vp": 0}});
    event.post(&format!("{}/reports", event.game_path(2, "A").await), result).await.ok();
    event.post("/rounds/2/edits", json!({"edit": "forfeit", "player": event.id("D")})).await.ok();
    expect(&event.server, 4, "round-2-finished").await;

    // Stopping writes whatever is due, and nothing else.
    event.pair(3, "AB C").await;
    event.edit_player("A", json!({"club": "Late"})).await;
    assert!(event.server.stop(Signal::SIGTERM).success());
    expect(&event.server, 5, "round-3-published").await;
}

#[tokio::test]
async fn a_data_folder_that_cannot_be_written_loses_nothing() {
    let mut event = Event::of("AB").await;
    let empty = archive(&event).await;
    std::fs::write(event.server.folder.path().join("archives"), "in the way").unwrap();
    event.play(1, "AB").await;
    event
        .send(Method::PUT, "/archive?force=true", empty.to_string())
        .await
        .refused(409, "Nothing was replaced");
    assert_eq!(event.totals().await, "A8 B2");

    assert!(event.server.stop(Signal::SIGTERM).success());
    expect(&Server::on(&event.server.database_url, &[]), 1, "round-1-finished").await;
}
