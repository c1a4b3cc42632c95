//! The projector and the round clock, in a real browser.

use crate::support::*;

#[tokio::test]
async fn the_projector_tells_namesakes_apart_and_cuts_nothing_short() {
    let mut event = Event::of("").await;
    let long = "Maximiliana Featherstonehaugh-Cholmondeley of the Upper Marches";
    for (name, club) in [("John Smith", "North"), ("John Smith", "South"), (long, ""), ("Bo", "")] {
        event.add(json!({"name": name, "club": club})).await;
    }
    event.draw(1).await;
    for number in 0..4 {
        event
            .post("/announcements", json!({"text": format!("{number} {}", "Lunch is served. ".repeat(17))}))
            .await
            .ok();
    }
    let browser = Browser::start().await;
    let screen = browser.laptop(&format!("{}/e/trial/projector", event.server.origin)).await;
    screen.sees("John Smith (North)").await.sees("John Smith (South)").await.sees(long).await;
    let cut_short = "[document.documentElement, ...visible('.fitted, footer')]
        .filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1).map(words)";
    for _ in 0..5 {
        let timer = screen.read("slideTimer").await;
        assert_eq!(screen.read(cut_short).await, json!([]));
        screen.read("document.body.click()").await;
        assert_ne!(
            screen.read("slideTimer").await,
            timer,
            "a click starts the wait for the next slide again"
        );
    }
}

#[tokio::test]
async fn an_old_copy_of_a_page_shows_the_clock_as_it_is_now() {
    let event = Event::of("AB").await;
    event.pair(1, "AB").await;
    event.post("/clock", json!({"do": "start", "minutes": 90})).await.ok();
    let browser = Browser::start().await;
    let screen = browser.laptop(&format!("{}/e/trial/projector", event.server.origin)).await;
    // The same clock, as a copy that was made half an hour earlier has it.
    let as_old_copy = "(() => {
        const clock = document.querySelector('[data-read-at]');
        clock.dataset.readAt -= 1800000;
        clock.dataset.secondsLeft = Number(clock.dataset.secondsLeft) + 1800;
        setWatch(false);
        return clock.textContent;
    })()";
    screen.sees("1:2").await;
    assert_has(screen.read(as_old_copy).await.as_str().unwrap(), "1:2");
}
