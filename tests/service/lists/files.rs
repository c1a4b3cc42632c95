use super::*;

const REPLACING: &[(&str, &str)] = &[("agreed", "true")];

#[tokio::test]
async fn any_game_takes_text_or_a_file_which_is_served_only_as_a_download() {
    let event = Event::of("AB").await;
    let (phone, path) = (event.phone("A").await, format!("/e/trial{}", list_of(&event, "A").await));
    let page = phone.get(&path).await.submit("Save the text", &[("The list", "3 <b>Knights</b>")]).await;
    let page = page.says("3 <b>Knights</b>").submit("Submit", &[]).await;
    assert_has(hands(&event, "A").await.0.get("/roster.pdf").await.pdf(), "Knights");

    page.upload("Attach it", &[], "file", "list.html", b"<p>")
        .await
        .says("Attach a list builder’s file, a PDF, a picture or a spreadsheet");
    page.upload("Attach it", &[], "file", "list.pdf", b"").await.says("empty");
    let page = page.upload("Attach it", &[], "file", "Zoë’s list.pdf", b"%PDF-first").await;
    let page = page.upload("Attach it", REPLACING, "file", "Zoë’s list.pdf", b"%PDF-second").await;
    let file = page.follow("Zoë’s list.pdf").await;
    assert_eq!(
        (file.html.as_str(), &file.headers["content-type"]),
        ("%PDF-second", &"application/octet-stream".parse().unwrap())
    );
    assert_has(
        file.headers["content-disposition"].to_str().unwrap(),
        "attachment; filename*=UTF-8''Zo%C3%AB",
    );
    let database = connect(&event.server.database_url).await;
    assert_eq!(
        database.query("SELECT FROM list_files", &[]).await.unwrap().len(),
        1,
        "a replaced draft's file goes"
    );

    let borrowed = json!({"content": hands(&event, "A").await.0.get("").await.ok()["content"]});
    hands(&event, "B")
        .await
        .0
        .send(Method::PUT, "/draft", borrowed.to_string())
        .await
        .refused(422, "no such file");
}

#[tokio::test]
async fn a_list_comes_back_unchanged_from_its_spreadsheet_and_a_slip_gets_suggestions() {
    let event = spearhead().await;
    let ((first, _), (second, _)) = (hands(&event, "A").await, hands(&event, "C").await);
    let saved = save(&first, army(10)).await;
    let imported = second.send(Method::PUT, "/list.csv", first.get("/list.csv").await.bytes).await.ok();
    assert_eq!(imported["content"], saved["content"]);

    let page = event.phone("C").await.get(&format!("/e/trial{}", list_of(&event, "C").await)).await;
    let sheet = b"List;Formation;Unit;Qty;Colour\r\nAttack;Tanks;Panter;3;grey\r\n";
    let page = page.upload("Import it", REPLACING, "sheet", "list.csv", sheet).await;
    page.says("Colour").says("Pzkpfw V Panther");
    page.upload(
        "Import it",
        REPLACING,
        "sheet",
        "list.csv",
        b"List,Formation,Unit,Count\nAttack,T,Rifles,many",
    )
    .await
    .says("Row 2");
}

#[tokio::test]
async fn the_organiser_adds_and_corrects_prices_from_a_file() {
    let event = spearhead().await;
    let (own, _) = hands(&event, "A").await;
    save(&own, army(10)).await;
    let page = event.desk().await.get("/e/trial/desk/lists/settings").await;
    let prices = "Nation;Unit;Cost\nGerman;Pzkpfw V Panther;12,5\n;Bicycle;1\n";
    let page = page.upload("Load the prices", &[], "prices", "prices.csv", prices.as_bytes()).await;
    assert_eq!(own.get("").await.ok()["priced"]["lists"][1]["formations"][1]["cost"], "150");
    assert_eq!(own.get("/units?q=bicy").await.ok()["units"][0]["name"], "Bicycle");

    let before = event.get("/list-settings").await.ok();
    let again = event.send(Method::PUT, "/prices.csv", event.get("/prices.csv").await.bytes).await.ok();
    assert_eq!(again["overrides"], before["overrides"]);
    event.as_player("A").send(Method::PUT, "/prices.csv", prices).await.refused(403, "organiser");
    page.submit("Go back to the book’s prices", &[]).await.says("back to the book’s");
    assert_eq!(event.get("/list-settings").await.ok()["overrides"], json!({}));
}

#[tokio::test]
async fn a_list_and_its_files_go_with_their_army_player_or_event() {
    let event = spearhead().await;
    let second = event.as_player("A").post("/me/armies", json!({"nation": "british"})).await.ok();
    for list in [format!("/lists/{}", second["army"]), list_of(&event, "B").await, list_of(&event, "C").await]
    {
        event.send(Method::PUT, &format!("{list}/file?name=list.txt"), "Rifles").await.ok();
    }
    event.patch("/list-settings", json!({"required": true})).await.ok();
    let database = connect(&event.server.database_url).await;
    let files = async || database.query("SELECT FROM list_files", &[]).await.unwrap().len();
    let one_army = json!({"armies": [{"nation": "german"}]});
    event.patch(&format!("/players/{}?force=true", event.id("A")), one_army).await.ok();
    assert_eq!(files().await, 2);
    event.delete(&format!("/players/{}", event.id("B"))).await.ok();
    assert_eq!(files().await, 1);
    event.delete("").await.ok();
    assert_eq!(files().await, 0);
}
