use super::*;
use crate::archives::{archive, restore};
use crate::missions::png;

const PACK: &[u8] = b"%PDF-1.7 the pack";

#[tokio::test]
async fn a_logo_and_a_pack_are_uploaded_shown_archived_and_removed() {
    let event = Event::of("").await;
    let page = event.desk().await.get("/e/trial/desk/settings/page").await;
    page.upload("Upload the pack", &[], "pack", "pack.pdf", b"<script>").await.says("not a PDF");
    assert_eq!(page.upload("Upload the logo", &[], "logo", "logo.svg", b"<svg/>").await.status, 422);
    let too_large = [PACK, &vec![0; 5 << 20]].concat();
    assert_eq!(event.send(Method::PUT, "/players-pack.pdf", too_large).await.status, 413);
    page.upload("Upload the pack", &[], "pack", "pack.pdf", PACK).await;
    page.upload("Upload the logo", &[], "logo", "logo.png", &png(1)).await;

    let front = event.server.visitor().get("/e/trial").await;
    assert_eq!(
        (front.all("img.logo").len(), front.follow("Players’ pack (PDF)").await.html.as_bytes()),
        (1, PACK)
    );
    let copy = restore(&event.server.api(), "copy", &archive(&event).await).await;
    for path in ["/logo", "/players-pack.pdf"] {
        assert_eq!(copy.public().get(path).await.bytes, event.get(path).await.bytes);
        event.delete(path).await.ok();
        assert_eq!((event.get(path).await.status, copy.get(path).await.status), (404, 200));
    }
    let kept = "SELECT count(*) FROM mission_pictures";
    assert_eq!(
        connect(&event.server.database_url).await.query_one(kept, &[]).await.unwrap().get::<_, i64>(0),
        2
    );
}

#[tokio::test]
async fn the_calendar_file_covers_every_day_and_keeps_text_as_text() {
    let event = Event::with(json!({"name": "Cup; final, 2", "timetable": "Nine\nEND:VEVENT"}), "").await;
    event.public().get("/calendar.ics").await.refused(404, "no date");
    event
        .patch("", json!({"starts_on": "2027-03-06", "ends_on": "2027-03-07", "venue": "The Hall"}))
        .await
        .ok();
    let file = event.public().get("/calendar.ics").await.text();
    for line in [
        "DTSTART;VALUE=DATE:20270306",
        "DTEND;VALUE=DATE:20270308",
        r"SUMMARY:Cup\; final\, 2",
        "LOCATION:The Hall",
        "END:VEVENT",
    ] {
        assert_eq!(file.lines().filter(|own| *own == line).count(), 1, "{line} in {file}");
    }
}
