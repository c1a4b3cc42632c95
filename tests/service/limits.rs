//! No request costs too much.

use futures_util::future::join_all;
use reqwest::Method;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::support::*;

const MEGABYTE: usize = 1024 * 1024;

/// Sends a request's head, and only the start of its body.
async fn begin(server: &Server, route: &str, token: Option<&str>, length: usize, start: &[u8]) -> TcpStream {
    let mut stream = TcpStream::connect(server.origin.trim_start_matches("http://")).await.unwrap();
    let signed =
        token.map(|token| format!("Authorization: Bearer {token}\r\nCookie: adjutant_sign_in={token}\r\n"));
    let head = format!(
        "{route} HTTP/1.1\r\nHost: hall\r\n{}Content-Length: {length}\r\n\r\n",
        signed.unwrap_or_default()
    );
    stream.write_all(&[head.as_bytes(), start].concat()).await.unwrap();
    stream
}

async fn status(stream: &mut TcpStream) -> u16 {
    let mut start = [0; 12];
    stream.read_exact(&mut start).await.unwrap();
    str::from_utf8(&start[9..]).unwrap().parse().unwrap()
}

#[cfg(target_os = "linux")]
fn peak_megabytes(server: &Server) -> usize {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.pid())).unwrap();
    status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap().parse::<usize>().unwrap() / 1024
}

#[tokio::test]
async fn every_route_refuses_an_oversized_body_without_waiting_for_it() {
    let event = Event::of("AB").await;
    event.act("/close").await.ok();
    let mut faults = Vec::new();
    for route in routes().iter().filter(|route| !route.starts_with("GET") && !route.starts_with("DELETE")) {
        let request = route
            .replace("{slug}", "trial")
            .replace(['{', '}'], "")
            .replace("/id", "/0")
            .replace("/number", "/1");
        let for_strangers = if route.ends_with("/check") { MEGABYTE } else { 32 * 1024 };
        let for_staff =
            if route.contains("archive") || route.contains("restore") { 9000 } else { 8 } * MEGABYTE;
        for (token, length) in [(None, for_strangers + 1), (Some(event.server.token.as_str()), for_staff)] {
            let status = status(&mut begin(&event.server, &request, token, length, b"").await).await;
            let reads_no_body = route.contains("/api/") && [401, 403, 404, 409].contains(&status);
            let must_sign_in = token.is_none() && status == 401;
            if status != 413 && !reads_no_body && !must_sign_in {
                faults.push(format!("{route} with {length} bytes: {status}"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn no_anonymous_json_adds_twenty_megabytes() {
    let event = Event::with(json!({"registration": {"open": true}}), "").await;
    let api = event.server.api().public();
    let paths = ["/events/trial/players", "/rulesets/spearhead/score", "/rulesets/spearhead/check"];
    for path in paths {
        api.send(Method::POST, path, "{}").await;
    }
    std::fs::write(format!("/proc/{}/clear_refs", event.server.pid()), "5").unwrap();
    let before = peak_megabytes(&event.server);
    let worst_allowed =
        format!(r#"{{"army":[{}{}0]}}"#, r#"{"a":0},"#.repeat(11_990), r#""a","#.repeat(48_000));
    let of_size =
        [4_000, 130_000, 600_000].map(|count| format!(r#"{{"name":[{}0]}}"#, r#"{"a":0},"#.repeat(count)));
    for path in paths {
        for body in of_size.iter().chain([&worst_allowed]) {
            let answer = api.send(Method::POST, path, body.clone()).await;
            assert!([413, 422].contains(&answer.status), "{path}: {}", answer.text());
        }
    }
    assert!(
        peak_megabytes(&event.server) - before < 20,
        "{before} MB became {}",
        peak_megabytes(&event.server)
    );
}

#[tokio::test]
async fn a_slow_request_is_answered_and_one_that_stalls_is_ended() {
    let event = Event::of("").await;
    let route = "POST /api/v1/rulesets/spearhead/check";
    let stalled = (0..10).map(|_| async {
        let mut stream = begin(&event.server, route, None, MEGABYTE, &[b' '; 50_000]).await;
        let status = status(&mut stream).await;
        stream.read_to_end(&mut Vec::new()).await.ok();
        status
    });
    let slow = async {
        let mut stream = TcpStream::connect(event.server.origin.trim_start_matches("http://")).await.unwrap();
        stream.write_all(b"GET /health HTTP/1.1\r\n").await.unwrap();
        tokio::time::sleep(std::time::Duration::from_secs(6)).await;
        stream.write_all(b"Host: hall\r\n\r\n").await.unwrap();
        status(&mut stream).await
    };
    assert_eq!(tokio::join!(join_all(stalled), slow), (vec![408; 10], 200));
}

#[tokio::test]
async fn head_is_answered_as_get_is() {
    let event = Event::of("AB").await;
    let visitor = event.server.visitor();
    for path in [
        "/health",
        "/",
        "/e/trial/standings",
        "/e/trial/standings.pdf",
        "/e/trial/live",
        "/api/v1/events/trial",
    ] {
        let answer = visitor.load(visitor.http.head(visitor.url(path))).await;
        assert_eq!((answer.status, answer.html.as_str()), (200, ""), "{path}");
    }
}

#[tokio::test]
async fn a_public_document_is_made_once_for_each_revision() {
    let event = Event::with(json!({"ruleset": "spearhead"}), "AB").await;
    event.pair(1, "AB").await;
    let public = event.public();
    let first = public.get("/rounds/1/cards.pdf").await.bytes;
    // Making the cards reads the set-ups, which fails from here on.
    let database = connect(&event.server.database_url).await;
    database.batch_execute("ALTER TABLE set_ups RENAME TO elsewhere").await.unwrap();
    let again =
        (0..5).map(async |number| public.get(&format!("/rounds/1/cards.pdf?fresh={number}")).await.bytes);
    assert!(join_all(again).await.iter().all(|bytes| *bytes == first));

    database.batch_execute("ALTER TABLE elsewhere RENAME TO set_ups").await.unwrap();
    event.edit_player("A", json!({"name": "Adelheid"})).await;
    assert_has(public.get("/rounds/1/cards.pdf").await.pdf(), "Adelheid");
}

#[tokio::test]
async fn a_large_form_whose_sign_in_has_lapsed_is_told_so() {
    let event = Event::of("").await;
    let stranger = event.server.visitor();
    let form =
        stranger.http.post(stranger.url("/e/trial/desk/prizes/scores")).form(&[("a", "1".repeat(40_000))]);
    assert_eq!(stranger.load(form).await.says("Sign in, and send it again").status, 401);
}

#[tokio::test]
async fn strangers_who_stall_do_not_hold_up_a_large_body_from_staff() {
    let event = Event::of("").await;
    let route = "POST /api/v1/rulesets/spearhead/check";
    let stalled = join_all((0..120).map(|_| begin(&event.server, route, None, MEGABYTE, b" "))).await;
    event.public().get("").await.ok();

    let padded = format!(r#"{{"name": "Renamed"{}}}"#, " ".repeat(900_000));
    assert_eq!(event.send(Method::PATCH, "", padded).await.ok()["name"], "Renamed");
    assert!(stalled.iter().all(|stream| stream.try_read(&mut [0]).is_err()), "it waited for them to end");
}
