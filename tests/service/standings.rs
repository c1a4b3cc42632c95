use crate::support::*;

#[tokio::test]
async fn strength_of_schedule_counts_an_opponents_rounds_whatever_the_order_of_results() {
    let scoring =
        json!({"points": {"scheme": "win-draw-loss", "win": 1, "draw": 0, "loss": 0}, "bye": {"points": 1}});
    let event = Event::with(json!({"scoring": scoring}), "ABCDE").await;
    event.play(1, "AB CD E").await;
    let mut second = event.pair(2, "AE CB D").await;
    second["games"].as_array_mut().unwrap().reverse();
    event.finish(&second, 8, 2).await;
    assert_eq!(event.row("E").await["tiebreaks"], json!({"wins": 1, "sos-average": 1, "margin": -6}));
    assert_eq!(event.row("A").await["tiebreaks"]["sos-average"], 0.25);
}

#[tokio::test]
async fn standings_can_be_read_after_any_round() {
    let event = Event::of("ABC").await;
    event.play(1, "AB C").await;
    event.play(2, "CA B").await;
    assert_eq!(event.row("C").await["running"], json!([6, 14]));
    let earlier = event.public().get("/standings?after=1").await.ok();
    assert_eq!((&earlier["after"], &earlier["rows"][0]["name"]), (&json!(1), &json!("A")));
    event.get("/standings?after=3").await.refused(404, "Round 3");
    event.get("/standings?after=x").await.refused(422, "whole number");

    let page = event.server.visitor().get("/e/trial/standings").await;
    assert_eq!(
        page.all("tbody tr:first-child > *"),
        ["1", "C", "14", "2", "2–0–0", "6bye 6", "8W 14", "2", "5.00", "6"]
    );
    page.follow("Round 1").await.says("Standings after round 1");
}

#[tokio::test]
async fn the_printed_standings_and_pairings_read_back() {
    let mut event =
        Event::with(json!({"ruleset": "spearhead", "starts_on": "2027-03-06", "paper": "letter"}), "").await;
    let ivanov =
        event.add(json!({"name": "Иванов", "club": "North", "armies": [{"nation": "soviet"}]})).await;
    let petric = event.add(json!({"name": "Petrić", "armies": [{"nation": "german"}]})).await;
    event.post("/rounds/1", json!({"games": [{"a": ivanov["id"], "b": petric["id"]}]})).await.ok();
    event.finish(&event.act("/rounds/1/publish").await.ok(), 13, 4).await;

    let standings = event.public().get("/standings.pdf").await.pdf();
    for part in [
        "Trial Event",
        "6 March 2027",
        "1 Иванов North Soviet 10",
        "2 Petrić German 4",
        "Printed",
        "UTC Page 1 of 1",
    ] {
        assert_has(&standings, part);
    }
    let pairings = event.public().get("/rounds/1/pairings.pdf").await.pdf();
    assert_eq!(pairings.matches("Petrić").count(), 3, "under each player, and by table: {pairings}");
}

#[tokio::test]
async fn the_organiser_is_warned_of_a_name_that_cannot_be_printed() {
    let mut event = Event::of("A").await;
    event.add(json!({"name": "محمد"})).await;
    event.desk().await.get("/e/trial/desk").await.says("Some letters in محمد cannot be printed");
}

#[tokio::test]
async fn the_csv_has_no_live_formulas() {
    let mut event = Event::of("").await;
    event.add(json!({"name": "=1+1", "club": "The \"Few\", Ltd"})).await;
    assert_has(event.public().get("/standings.csv").await.text(), "\r\n1,'=1+1,\"The \"\"Few\"\", Ltd\",");
}
