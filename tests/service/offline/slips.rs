//! Paper slips at the desk.

use super::*;

#[tokio::test]
async fn slips_are_typed_without_a_pause_and_none_is_lost() {
    let event = Event::of("ABCDEFGH").await;
    event.pair(1, "AB CD EF GH").await;
    let browser = Browser::start().await;
    let desk = browser.signed_in(&event.server, "/e/trial/desk").await;
    desk.type_keys("1\n7\n3\n9\n5\n4\n2\n6\n1\n3\n8").await;
    desk.sees("Table 9, 5–4: Not saved. Round 1 has no game at table 9").await;
    desk.sees("Table 2: C 6, D 1.").await.sees("2 of 4 tables without a result").await;
    assert_eq!(desk.values(".slip [type=number]").await, ["3", "8", ""]);

    desk.set_offline(true).await.type_keys("\n2\n").await;
    desk.sees("Table 3, 8–2: Not sent.").await.reload().await.set_offline(false).await.reload().await;
    desk.sees("1 of 4 tables without a result").await.sees("Table 9, 5–4: Not saved.").await;
    desk.tap("Correct it").await.type_keys("4\n").await;
    desk.sees("Table 4: G 5, H 4.").await;
    assert_eq!(event.totals().await, "E8 A7 C6 G5 H4 B3 F2 D1");
    assert_eq!(times_done(&event, "Entered the result").await, 4);
}

#[tokio::test]
async fn a_slip_that_contradicts_a_result_waits_for_a_second_look() {
    let event = Event::of("ABCDEF").await;
    event.pair(1, "AB CD EF").await;
    let browser = Browser::start().await;
    let desk = browser.signed_in(&event.server, "/e/trial/desk").await;
    desk.type_keys("1\n7\n3\n1\n3\n7\n2\n5\n5\n").await;
    desk.sees("Table 1, 3–7: Not saved. It differs").await.sees("Table 2: C 5, D 5.").await;
    desk.press("Look at it").await.sees("from 7–3 to 3–7").await.press("Save the correction").await;
    assert_lacks(desk.sees("Table 1 is corrected").await.text().await, "Not saved");
    assert_eq!(event.row("B").await["points"], 7);
}

#[tokio::test]
async fn without_scripts_a_refused_slip_leaves_no_table_number_to_type_onto() {
    let event = Event::of("AB").await;
    event.pair(1, "AB").await;
    let desk = event.desk().await.get("/e/trial/desk").await;
    let refused = desk.submit("Save", &[("table", "9"), ("a-slip", "7"), ("b-slip", "3")]).await;
    assert_eq!([refused.says("table 9").value("table"), refused.value("a-slip")], ["", "7"]);
    let refused = desk.submit("Save", &[("table", "1"), ("a-slip", "7"), ("b-slip", "")]).await;
    assert_eq!((refused.value("table").as_str(), refused.all("[name=table][autofocus]").len()), ("1", 0));
}
