use super::*;

#[tokio::test]
async fn a_list_is_built_sent_back_fixed_and_approved_in_a_browser() {
    let (event, browser) = (spearhead().await, Browser::start().await);
    let phone = browser.phone(&format!("{}/p/{}", event.server.origin, event.token("A"))).await;
    let list = format!("{}/e/trial{}", event.server.origin, list_of(&event, "A").await);
    phone.go(&format!("{}/e/trial/lists", event.server.origin)).await;
    phone.press("Your German list").await.press("Start building").await.sees("Defend list 0 of 450").await;
    phone
        .fill("Division", DIVISION)
        .await
        .fill("Add a unit", "rifles")
        .await
        .tap("Add Rifles")
        .await
        .sees("6 each")
        .await;
    phone.tap("Add a formation").await.sees("Edit").await.fill("Formation’s name", "Panzers").await;
    phone.read("document.querySelector('[name=q]').focus()").await;
    phone.type_keys("30x panther\n").await;
    phone.sees("Pzkpfw V Panther").await.sees("2 errors").await;
    phone.tap("Duplicate the list").await.sees("of 650").await.sees("Saved").await;
    phone.press("Submit").await.sees("waits for a checker").await;

    let desk = browser.signed_in(&event.server, "/e/trial/desk/lists").await;
    desk.sees("German · 2 errors").await.press("A").await.sees("over its budget of 450").await;
    desk.fill("What must change", "Far too many tanks")
        .await
        .press("Send it back")
        .await
        .sees("Changes requested")
        .await;

    phone.go(&list).await;
    phone.sees("Far too many tanks").await.press("Edit the list").await.tap("Edit Panzers").await;
    phone.tap("Remove Pzkpfw V Panther").await.sees("1 error").await;
    phone.fill("Add a unit", "9x rifles").await.tap("Add Rifles").await.tap("One more Rifles").await;
    phone
        .sees("Normal Battalion")
        .await
        .tap("Open the Attack list")
        .await
        .sees("30 × Pzkpfw V Panther")
        .await;
    phone.tap("Edit Panzers").await.sees("in all").await;
    phone.read("document.querySelector('[name=count-0]').select()").await;
    phone.type_keys("10").await;
    phone.sees("No errors or warnings").await.press("Submit").await.sees("Version 2").await;

    desk.go(&list).await;
    desk.sees("Changes since version 1").await.press("Approve").await.sees("The list of A is approved").await;
    phone.go(&list).await;
    phone.sees("Version 2 Approved").await;
}

#[tokio::test]
async fn the_builder_works_without_scripts_and_keeps_what_was_typed() {
    let event = spearhead().await;
    let (own, _) = hands(&event, "A").await;
    let page = event.phone("A").await.get(&format!("/e/trial{}", list_of(&event, "A").await)).await;
    let page = page
        .submit("Start building", &[])
        .await
        .submit("Search", &[("q", "3x pak 40"), ("Division", DIVISION)])
        .await;
    let stale = page.submit("Add Pak 40", &[]).await;
    let refused = stale.submit("Duplicate", &[("count-0", "100"), ("Formation’s name", "Guns")]).await;
    assert_eq!(
        (refused.says("from 1 to 99").status, refused.value("formation-name")),
        (422, "Guns".to_owned())
    );
    let page = refused.submit("Duplicate", &[("count-0", "2")]).await;
    stale.submit("Remove", &[]).await.says("has changed since");

    let page = page.submit("Search", &[("q", "Landkreuzer"), ("Formation’s name", "Oddities")]).await;
    let page =
        page.submit("Add “Landkreuzer”", &[]).await.submit("Move up", &[("Your price for one", "7,5")]).await;
    let page = page.submit("Search", &[("q", "aircraft bombs")]).await;
    let page = page
        .submit(&format!("Add {}", page.all(".picks span")[0].split(" Defence").next().unwrap()), &[])
        .await;
    page.submit("+ Option A", &[])
        .await
        .submit("Finish later", &[("list-with-attack", "true")])
        .await
        .says("Draft");

    let lists = &own.get("").await.ok()["content"]["spearhead"]["lists"];
    let (first, second) = (&lists[0]["formations"][0], &lists[0]["formations"][1]);
    assert_eq!(
        (&first["name"], &second["stands"]),
        (&json!("Oddities"), &json!([{"unit": "Pak 40", "count": 2}]))
    );
    assert_eq!(
        (&first["stands"][1]["cost"], &first["stands"][2]["aircraft"]["weapon"]),
        (&json!("7.5"), &json!("bomb"))
    );
    assert_eq!((&lists[1]["division"], &lists[1]["goes_with"]), (&json!(DIVISION), &json!(["attack"])));
}

#[tokio::test]
async fn a_command_horizon_force_is_built_from_chassis_weapons_and_countermeasures() {
    let event = Event::with(json!({"ruleset": "command-horizon"}), "A").await;
    let (own, _) = hands(&event, "A").await;
    let phone = event.phone("A").await;
    let page = phone.get(&format!("/e/trial{}", list_of(&event, "A").await)).await;
    let page = page.submit("Start from the book’s brigade", &[]).await;
    let page =
        page.says("1282 points").submit("Add a formation", &[]).await.submit("Add Heavy tank", &[]).await;
    let page = page.submit("Save", &[("Add a weapon", "Heavy"), ("Add a countermeasure", "Light ECM")]).await;
    let page = page.submit("Save", &[("Mount", "Twin"), ("Add a weapon", "Light")]).await;
    let (action, mut fields) = page.says("1 × twin heavy gun").says("1 × Light ECM").form("Save", &[]);
    fields.push(("line-0-weapon-0-class".to_owned(), String::new()));
    phone.load(phone.http.post(phone.url(&action)).form(&fields)).await;
    let force = own.get("").await.ok();
    let base = &items(&force["content"]["command-horizon"]["formations"]).last().unwrap()["bases"][0];
    assert_eq!(base["weapons"], json!([{"class": "light", "kind": "gun", "count": 1}]));
}

#[tokio::test]
async fn a_modern_army_has_a_quality_and_may_borrow_a_table() {
    let period = json!({"year": 1985, "theatre": "europe"});
    let event = Event::with(json!({"ruleset": "modern-spearhead", "period": period}), "A").await;
    let page = event.phone("A").await.get(&format!("/e/trial{}", list_of(&event, "A").await)).await;
    page.submit("Start building", &[("Nation", "East German")]).await.says("priced by its quality");
    let page = page.submit("Start building", &[("Nation", "East German"), ("Quality", "WARPAC 2")]).await;
    page.says("Soviet prices").says("× 0.8").submit("Submit", &[]).await.says("waits for a checker");
    assert_eq!(
        hands(&event, "A").await.0.get("/reinforcements?base=attack").await.ok()["quality"],
        "warpac-2"
    );
}
