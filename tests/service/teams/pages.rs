use serde_json::json;

use super::{choose, meet, team, team_totals, with_teams};
use crate::support::*;

#[tokio::test]
async fn the_desk_types_teams_and_puts_lone_players_together() {
    let server = Server::start().await;
    let desk = server.signed_in(ORGANISER).await;
    let new = [
        ("Name", "Trial"),
        ("Game", "Warhammer 40,000"),
        ("entrants", "teams"),
        ("teams.size", "3"),
        ("teams.preset", "games-workshop"),
    ];
    let page = desk.get("/events/new").await;
    let mismatched = [&new[..], &[("Game", "Any other game"), ("preset", "3-1-0")]].concat();
    page.submit("Create the event", &mismatched).await.says("adds up games that are scored");
    let page = page.submit("Create the event", &new).await;
    let settings = server.api().get("/events/trial").await.ok();
    assert_eq!(
        (&settings["teams"]["lead"], &settings["scoring"]["points"]["scheme"]),
        (&json!(4), &json!("gap-table"))
    );

    let teams = page.follow("Add teams").await;
    let teams =
        teams.submit("Add the team", &[("name", "Rooks"), ("names", "Ada\r\n\r\n Ben \r\nCat\r\nDan")]).await;
    let refused = teams.submit("Add the team", &[("name", "rooks"), ("names", "Eve")]).await;
    assert_eq!(refused.says("already a team called Rooks").value("names").trim(), "Eve");
    for names in ["ada", "Eve\r\nEve"] {
        let refused = teams.submit("Add the team", &[("name", "Pawns"), ("names", names)]).await;
        refused.says("is entered already, or typed twice");
    }

    let lone = server.api().post("/events/trial/players", json!({"name": "Fay"})).await.ok();
    desk.get("/e/trial/desk").await.says("In no team, and so not drawn: Fay.");
    let tick = format!("with-{}", lone["id"]);
    let teams = desk
        .get("/e/trial/desk/teams")
        .await
        .submit("Add the team", &[("name", "Pawns"), (&tick, "true")])
        .await;
    assert_eq!(teams.all("#teams li"), ["Pawns Fay needs 2 more", "Rooks Ada, Ben, Cat, Dan"]);
    desk.get("/e/trial/desk").await.says("Short of players: Pawns (1 of 3).");

    let rooks =
        teams.follow("Rooks").await.submit("Move up: Dan", &[]).await.submit("Make captain: Ben", &[]).await;
    let rooks = rooks.submit("Will not play: Ben", &[]).await.submit("Take out: Cat", &[]).await;
    assert_eq!(rooks.all(".members > li > span"), ["Ada", "Dan", "Ben captain does not play"]);
    rooks.submit("Remove Rooks", &[]).await.says("Its players stay in the event");
}

#[tokio::test]
async fn a_preset_can_be_edited_and_scores_the_matches_again() {
    let event = with_teams(json!({"teams": {"size": 2, "match_ups": "seats"}}), "AB CD").await;
    event.finish(&event.draw(1).await, 8, 2).await;
    let rules = event.desk().await.get("/e/trial/desk/settings/teams").await;
    let rules = rules.submit("Save the settings", &[("teams.preset", "totals")]).await;
    assert!(team_totals(&event).await.ends_with("4"));
    let own =
        [("teams.preset", "own"), ("But at least", "6"), ("And at most", "14"), ("Tiebreak 3", "Games won")];
    let rules = rules.submit("Save the settings", &own).await;
    rules.says("never less than 6 or more than 14").says("game points, then margin, then games won");
    assert!(team_totals(&event).await.contains("14 ") && team_totals(&event).await.ends_with("6"));
    let refused = rules.submit("Save the settings", &[("Players a side", "3")]).await;
    assert_eq!(refused.says("size of the teams can no longer change").value("teams.size"), "3");
}

#[tokio::test]
async fn one_captain_enters_the_games_and_the_other_agrees() {
    let event = with_teams(json!({"teams": {"size": 2}}), "ABR CD").await;
    meet(&event, 1, "ABR", "CD").await;
    let (first, second) = (event.phone("A").await, event.phone("C").await);
    event.phone("R").await.get("/e/trial/me").await.says("You are a reserve in this match.");

    let page = first.get("/e/trial/me").await.follow("Settle who plays whom").await;
    let page = page.submit("Give them the seat", &[("Player", "R"), ("Takes the seat of", "2. B")]).await;
    let refused = page.submit("Send the games", &[("A plays", "D"), ("R plays", "D")]).await;
    refused
        .says("D is in two games")
        .submit("Send the games", &[("R plays", "C")])
        .await
        .says("once the other captain agrees");
    assert_eq!(event.round(1).await["games"], json!([]));

    let page = second.get("/e/trial/me").await.follow("Check the other captain’s games").await;
    page.submit("Agree to these games", &[]).await.says("The games are settled.");
    assert_eq!(pairs(&event, &event.round(1).await), "AD CR");
}

#[tokio::test]
async fn the_desk_steps_back_enters_the_games_and_marks_someone_missing() {
    let event = with_teams(json!({"teams": {"size": 3}}), "ABCR DEF").await;
    let met = meet(&event, 1, "ABCR", "DEF").await;
    choose(&event, "A", &met, &[1]).await;
    choose(&event, "D", &met, &[1]).await;
    let desk = event.desk().await;
    let page =
        desk.get("/e/trial/desk").await.says("0 of 3 games are settled").follow("Open ABCR v DEF").await;
    let page = page.says("picks their defender’s opponent").submit("Take a step back", &[]).await;
    let games = [("A plays", "E"), ("B plays", "F"), ("C plays", "D")];
    let page = page.says("names a defender").submit("Save the games", &games).await;
    let kept = event.game(1, "A").await;

    let page = page.submit("Mark missing: B", &[]).await;
    page.says("One more win gives DEF the match.");
    event.phone("F").await.get("/e/trial/me").await.says("You win your game by forfeit");
    page.submit("Give them the seat", &[("Player", "R"), ("Takes the seat of", "2. B")]).await;
    assert_eq!(
        (pairs(&event, &event.round(1).await), event.game(1, "A").await),
        ("AE CD FR".to_owned(), kept)
    );

    event.finish(&event.round(1).await, 8, 2).await;
    let standings = desk.get("/e/trial/pairings").await.follow("Standings").await;
    standings
        .says("Team standings after round 1")
        .follow("ABCR")
        .await
        .says("Round 1: DEF, 3–0")
        .says("Tiebreak 2: Game points");
    standings
        .follow("Players")
        .await
        .says("Players’ standings after round 1")
        .follow("R")
        .await
        .says("Round 1: F");
    desk.get("/e/trial/projector").await.says("Team standings").says("The best players");
}

#[tokio::test]
async fn any_player_checks_the_team_in() {
    let event = with_teams(json!({"teams": {"size": 2}, "check_in": true}), "AB CD").await;
    event.phone("B").await.get("/e/trial/me").await.submit("Check in", &[]).await;
    event.phone("A").await.get("/e/trial/me").await.says("You are checked in");
    let door = event.desk().await.get("/e/trial/desk/check-in").await;
    door.says("1 still to come").submit("Here: CD", &[]).await.says("0 still to come");
    assert_eq!(team(&event, "CD").await["checked_in"], true);
}

#[tokio::test]
async fn a_lone_player_joins_by_a_link_and_the_captain_can_take_them_out() {
    let event = Event::with(json!({"teams": {"size": 2}, "registration": {"open": true}}), "").await;
    let (captain, lone) = (event.server.visitor(), event.server.visitor());
    let refused = captain.get("/e/trial").await.submit("Sign up", &[("name", "Ada")]).await;
    assert_eq!(refused.says("team").value("name"), "Ada");
    let own = refused.submit("Sign up", &[("team", "Rooks"), ("as", "non-player")]).await;
    own.says("needs 2 more").says("does not play");
    lone.get("/e/trial")
        .await
        .submit("Sign up", &[("name", "Ben"), ("as", "alone")])
        .await
        .says("in no team yet");

    let link = own.all("#invitation").remove(0);
    let path = &link[link.find("/e/").unwrap()..];
    captain.get(path).await.says("who is in this team already");
    lone.get(path).await.submit("Join", &[]).await.says("Rooks").says("needs 1 more");
    captain.get("/e/trial/me").await.submit("Take out: Ben", &[]).await.says("needs 2 more");
}

#[tokio::test]
async fn a_team_takes_a_penalty_at_the_desk_and_is_on_the_projector() {
    let event = with_teams(json!({"teams": {"size": 2, "match_ups": "seats"}}), "AB CD").await;
    meet(&event, 1, "AB", "CD").await;
    let desk = event.desk().await;
    assert_has(desk.get("/e/trial/projector").await.html, "Round 1: find your tables");
    event.finish(&event.round(1).await, 8, 2).await;
    let own = team(&event, "AB").await["id"].to_string();
    let prizes = desk.get("/e/trial/desk/penalties").await;
    prizes.submit("Give the points", &[("Team or player", &own), ("points", "-1"), ("reason", "Late")]).await;
    assert_eq!(team_totals(&event).await, "AB1 CD0");
}
