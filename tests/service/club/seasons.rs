use super::*;

#[tokio::test]
async fn an_event_counts_while_it_is_closed_and_a_correction_flows_through() {
    let server = Server::start().await;
    let api = server.api();
    let spring = finished(&api, "spring", json!(["Ada", "Bo"])).await;
    entered(&api, "autumn", json!(["Cy"])).await;
    let year = season(&api, &["spring", "autumn"]).await;
    assert_eq!(table(&year).await, "Ada 10, Bo 9");

    spring.act("/reopen").await.ok();
    assert_eq!(table(&year).await, "");
    let game = spring.get("/rounds/1").await.ok()["games"][0]["id"].clone();
    spring
        .post(&format!("/games/{game}/reports?force=true"), json!({"a": {"vp": 1}, "b": {"vp": 9}}))
        .await
        .ok();
    spring
        .patch(&format!("/players/{}", players_of(&spring).await[1]["id"]), json!({"name": "Beau"}))
        .await
        .ok();
    spring.act("/close").await.ok();
    assert_eq!(table(&year).await, "Beau 10, Ada 9");

    year.put("/events/spring", json!({"weight": 1.5})).await.ok();
    year.put("/events/spring", json!({})).await.ok();
    assert_eq!(table(&year).await, "Beau 15, Ada 13.5");
    spring.delete("").await.refused(409, "The Year");
    spring.delete("?force=true").await.ok();
    assert_eq!(table(&year).await, "");
}

#[tokio::test]
async fn imported_placings_meet_the_same_people_and_can_be_corrected() {
    let server = Server::start().await;
    finished(&server.api(), "spring", json!([{"name": "Ada Pike", "email": "ada@example.org"}, "Zoë Reed"]))
        .await;
    let year = season(&server.api(), &["spring"]).await;
    for _twice in 0..2 {
        import(&year, "event=Away", "Pos;Player;E-mail\n1st;zoe reed;\n=2;A. Pike;ADA@example.org\n=2;Cy;")
            .await
            .ok();
    }
    assert_eq!(table(&year).await, "Ada Pike 19, Zoë Reed 19, Cy 9");

    import(&year, "event=away", "Place,Name\n1,Cy\nDNF,Di").await.refused(422, "Row 3");
    import(&year, "event=away", "Place,Name\n1,Cy").await.refused(409, "changes or removes 3 placings");
    import(&year, "event=away&force=true", "Place,Name\n1,Cy").await.ok();
    assert_eq!(table(&year).await, "Ada Pike 10, Cy 10, Zoë Reed 9");
    year.delete("?force=true").await.ok();
    assert_eq!(names(&server.api()).await, ["Ada Pike", "Zoë Reed"]);
}

#[tokio::test]
async fn someone_with_whom_it_is_shared_adds_their_own_events_and_sees_nobodys_people() {
    let server = Server::start().await;
    let (api, token) = (server.api(), server.add_organiser("sam@example.org"));
    let sam = api.with_token(Some(&token));
    let ada = |name| json!({"name": name, "email": "ada@example.org"});
    finished(&api, "north", json!([ada("Ada Pike"), "Bo"])).await;
    finished(&sam, "south", json!([ada("Ada Pike"), "Cy"])).await;
    let year = season(&api, &["north"]).await;
    let as_sam = year.with_token(Some(&token));
    as_sam.put("/events/south", json!({})).await.refused(403, "Its owner can share it");
    year.post("/organisers", json!({"email": "nobody@example.org"})).await.refused(422, "No other organiser");
    let shared = year.post("/organisers", json!({"email": "SAM@example.org"})).await.ok();

    let counted = as_sam.put("/events/south", json!({})).await.ok()["events"].take();
    assert_eq!(table(&year).await, "Ada Pike 20, Bo 9, Cy 9");
    assert_eq!(names(&sam).await, ["Ada Pike", "Cy"]);
    as_sam
        .delete(&format!("/counted/{}", counted[0]["id"]))
        .await
        .refused(403, "Another organiser has added north");
    assert_eq!(year.put("/events/south", json!({"weight": 2})).await.status, 403);
    year.put(&format!("/counted/{}/weight", counted[1]["id"]), json!({"weight": 2})).await.ok();

    year.delete(&format!("/organisers/{}", shared["organisers"][0]["id"])).await.ok();
    as_sam.delete(&format!("/counted/{}", counted[1]["id"])).await.refused(403, "Its owner can share it");
    assert_eq!(table(&year).await, "Ada Pike 30, Cy 18, Bo 9");
    let prizes = server.signed_in("sam@example.org").await.get("/e/south/desk/prizes").await;
    prizes.submit("Take it out of The Year", &[]).await;
    assert_eq!(table(&year).await, "Ada Pike 10, Bo 9");
}

#[tokio::test]
async fn a_shared_table_does_not_tell_whose_address_one_has_guessed() {
    let server = Server::start().await;
    finished(&server.api(), "north", json!([{"name": "Ada", "email": "ada@example.org"}, "Bo"])).await;
    let (year, token) = (season(&server.api(), &["north"]).await, server.add_organiser("sam@example.org"));
    year.post("/organisers", json!({"email": "sam@example.org"})).await.ok();
    import(&year.with_token(Some(&token)), "event=Away", "Place,Name,Email\n3,Guess,ada@example.org")
        .await
        .ok();
    assert_eq!(table(&year).await, "Ada 10, Bo 9, Guess 8");
}

#[tokio::test]
async fn a_table_that_is_imported_again_keeps_a_stated_field_but_not_a_mistyped_one() {
    let server = Server::start().await;
    let year = season(&server.api(), &[]).await;
    for (query, table, field) in [
        ("event=Stated&players=40", "Place,Name\n1,Ada", 40),
        ("event=Stated&date=2027-03-06", "Place,Name\n1,Ada", 40),
        ("event=Typo", "Place,Name\n1,Ada\n22,Bo", 22),
        ("event=Typo&force=true", "Place,Name\n1,Ada\n2,Bo", 2),
    ] {
        assert_eq!(import(&year, query, table).await.ok()["players"], field, "{query}");
    }
}

#[tokio::test]
async fn the_page_the_pdf_and_the_csv_show_what_counts() {
    let server = Server::start().await;
    finished(&server.api(), "spring", json!(["=Ada", "<b>Bo"])).await;
    finished(&server.api(), "autumn", json!(["<b>Bo", "Cy", "Di", "=Ada"])).await;
    let year = season(&server.api(), &["spring", "autumn"]).await;
    year.patch("", json!({"best": 1})).await.ok();

    let page = server.visitor().get("/s/year").await;
    page.says("The best result counts");
    assert_eq!(page.all("table.season .name"), ["<b>Bo", "=Ada", "Cy", "Di"]);
    assert_eq!(
        (page.all("del"), page.all("main svg[role=img]").len()),
        (vec!["9".to_owned(), "7".to_owned()], 1)
    );
    assert_has(year.public().get("/standings.csv").await.text(), "2,'=Ada,10,17,10,7,spring");
    assert_has(year.public().get("/standings.pdf").await.pdf(), "<b>Bo");
    assert_has(year.public().get("/standings.txt").await.text(), "1. <b>Bo: 10\n2. =Ada: 10");
}

#[tokio::test]
async fn a_refused_form_keeps_what_was_typed_and_a_late_one_overwrites_nothing() {
    let server = Server::start().await;
    let new = server.signed_in(ORGANISER).await.get("/seasons/new").await;
    let refused = new
        .submit("Create the season", &[("Name", "Cup"), ("scheme", "table"), ("points.places", "5, 8")])
        .await;
    assert_eq!(refused.says("A lower place").value("points.places"), "5, 8");
    let manage = refused.submit("Create the season", &[("points.places", "8, 5")]).await;

    let typed = [("event", "Away"), ("table", "Place\tName\n1\tAda\nlast\tBo")];
    let refused = manage.upload("Import the placings", &typed, "file", "", b"").await;
    assert_has(refused.says("Row 3").value("table"), "last\tBo");
    refused
        .upload("Import the placings", &[("table", "")], "file", "away.csv", b"Place,Name\n1,Ada\n2,Bo")
        .await;
    let cup = server.api().under("/seasons/cup");
    assert_eq!(table(&cup).await, "Ada 8, Bo 5");

    cup.patch("", json!({"name": "Shield"})).await.ok();
    assert_eq!(manage.submit("Save the season", &[("Name", "Plate")]).await.status, 409);
    assert_eq!(cup.get("").await.ok()["name"], "Shield");
}

#[tokio::test]
async fn a_season_is_weighted_shared_and_deleted_from_its_page() {
    let server = Server::start().await;
    server.add_organiser("sam@example.org");
    finished(&server.api(), "spring", json!(["Ada", "Bo"])).await;
    let year = season(&server.api(), &["spring"]).await;
    let weight = format!("weight-{}", year.get("").await.ok()["events"][0]["id"]);
    let manage = server.signed_in(ORGANISER).await.get("/s/year/manage").await;
    manage.submit("Save the weight of spring", &[(&weight, "1,5")]).await;
    assert_eq!(table(&year).await, "Ada 15, Bo 13.5");

    manage.submit("Share it", &[("email", "sam@example.org")]).await;
    server.signed_in("sam@example.org").await.get("/s/year/manage").await.says("Only the season’s owner");
    manage.submit("Delete it", &[]).await.says("Its events stay").submit("Go ahead", &[]).await;
    assert_eq!(year.get("").await.status, 404);
}
