//! Results files that carry stages. The simulation sends every format through its own export.

use reqwest::Method;

use super::*;

async fn import(event: &Event, file: &str) -> Answer {
    event.send(Method::POST, "/games/import", file.to_owned()).await
}

const SWISS: &str = "Round,A,B,Score A,Score B\n1,A,F,9,1\n1,B,E,8,2\n1,C,D,7,3\n";

#[tokio::test]
async fn a_file_with_no_stages_in_it_follows_the_events_format() {
    let event = Event::with(cut(4), "ABCDEF").await;
    import(&event, &format!("{SWISS}2,A,D,2,8\n2,B,C,8,2\n3,B,D,2,8\n")).await.ok();
    assert_eq!(event.totals().await, "D19 B18 A11 C9 E2 F1");
    let file = event.public().get("/standings.csv").await.text();
    assert_has(file.lines().nth(1).unwrap(), "Winner, seed 4");
}

#[tokio::test]
async fn a_file_that_breaks_a_formats_rules_is_refused_whole() {
    let event = Event::with(cut(4), "ABCDEF").await;
    for (rows, cause) in [
        ("2,A,D,5,5\n2,B,C,8,2\n", "winner"),
        ("2,A,D,2,8\n2,B,C,8,2\n3,A,B,2,8\n", "row 7: A has no place in round 3"),
    ] {
        assert_has(import(&event, &format!("{SWISS}{rows}")).await.text(), cause);
        event.get("/rounds/1").await.refused(404, "Round 1");
    }
}
