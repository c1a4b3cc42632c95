use super::*;

async fn filled() -> Event {
    let mut event = with_terms().await;
    for player in [
        json!({"name": "Ada", "club": "Rooks", "paid": true, "answers": {"lunch": "Soup"}}),
        json!({"name": "Bo", "checked_in": true, "answers": {"lunch": "Pie", "phone": "555"}}),
        json!({"name": "Zoë", "club": "Rooks", "note": "Needs a chair"}),
    ] {
        event.add(player).await;
    }
    event
}

fn shown(page: &Page) -> String {
    page.all("table.players .name").join(" ")
}

#[tokio::test]
async fn it_is_searched_filtered_and_sorted() {
    let event = filled().await;
    let list = &event.as_player("Bo").get("/me").await.ok()["armies"][0]["id"];
    event.put(&format!("/lists/{list}/draft"), json!({"content": {"text": "Ten spears"}})).await.ok();
    event.act(&format!("/lists/{list}/submit")).await.ok();
    let desk = event.desk().await;
    for (query, expected) in [
        ("q=zoe", "Zoë"),
        ("q=chair+ROOKS", "Zoë"),
        ("show=unpaid", "Bo Zoë"),
        ("show=absent&q=rooks", "Ada Zoë"),
        ("show=without-list", "Ada Zoë"),
        ("show=submitted", "Bo"),
        ("answer=lunch:Pie", "Bo"),
        ("answer=lunch:", "Zoë"),
        ("answer=phone:*", "Bo"),
        ("sort=paid", "Bo Zoë Ada"),
        ("sort=here", "Ada Zoë Bo"),
        ("sort=-list", "Bo Zoë Ada"),
        ("sort=answers.lunch", "Bo Ada Zoë"),
        ("sort=nonsense&show=nonsense&answer=nonsense", "Ada Bo Zoë"),
    ] {
        assert_eq!(shown(&desk.get(&format!("/e/trial/desk/players?{query}")).await), expected, "{query}");
    }
}

#[tokio::test]
async fn it_acts_on_those_who_are_ticked_and_keeps_its_filter() {
    let event = filled().await;
    let unpaid = event.desk().await.get("/e/trial/desk/players?show=unpaid").await;
    let [bo, zoe] = ["Bo", "Zoë"].map(|name| format!("pick-{}", event.id(name)));
    unpaid.submit("Mark as paid", &[]).await.says("Nobody is ticked");
    assert_eq!(shown(&unpaid.submit("Mark as paid", &[(&bo, "true")]).await), "Zoë");
    unpaid.submit("Write to them", &[(&bo, "true"), (&zoe, "true")]).await.says("Those you ticked (2)");

    let asked = unpaid.submit("Drop them", &[(&bo, "true"), (&zoe, "true")]).await;
    asked.says("This takes Bo and Zoë out of the event").submit("Go ahead", &[]).await;
    let money = event.get("/money").await.ok();
    assert_eq!([&money["owing"]["total"], &money["paid_without_place"]["total"]], ["0.00", "12.50"]);
}
