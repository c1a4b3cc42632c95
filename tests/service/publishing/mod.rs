//! What an event or a season shows of itself elsewhere.

mod nothing_private;

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use scraper::{Html, Selector};

use crate::mail::sink::PUBLIC_URL;
use crate::support::*;

/// Four players, a Swiss round and a final, in the season `trial`. Everything that is private has "hush" in it.
async fn played() -> Event {
    let stages = json!([{"format": "swiss", "rounds": 1}, {"format": "knockout", "size": 2}]);
    let settings = json!({"stages": stages, "starts_on": "2027-03-06", "questions": [{"label": "Diet"}],
        "fee": {"amount": "5", "currency": "£"}});
    let mut event = Event::with(settings, "").await;
    for name in ["A", "B", "C", "D"] {
        let player = json!({"name": name, "email": format!("hush-{name}@example.org"), "contact": "hush contact",
            "answers": {"diet": "hush diet"}, "note": "hush note", "armies": [{"nation": "Orcs"}]});
        let army = event.add(player).await["armies"][0]["id"].take();
        let list = event.under(&format!("/lists/{army}"));
        match name {
            "A" => list.send(reqwest::Method::PUT, "/file?name=secret.pdf", "%PDF- secret list").await.ok(),
            _ => list.put("/draft", json!({"content": {"text": "<b>secret list"}})).await.ok(),
        };
        list.act("/submit").await.ok();
        list.post("/send-back", json!({"submission": 1, "comment": "hush comment"})).await.ok();
        list.act("/submit").await.ok();
        list.post("/approve", json!({"submission": 2})).await.ok();
    }
    event.post("/messages", json!({"to": "everyone", "subject": "hush", "text": "hush"})).await.ok();
    event.play(1, "AB CD").await;
    event.finish(&event.draw(2).await, 8, 2).await;
    event.post("/awards", json!({"player": event.id("D"), "title": "Best hat"})).await.ok();
    let seasons = event.server.api().under("/seasons");
    seasons.post("", json!({"slug": "trial", "name": "The Year"})).await.ok();
    seasons.put("/trial/events/trial", json!({})).await.ok();
    seasons
        .send(reqwest::Method::POST, "/trial/placings?event=Away", "Place,Name,Email\n1,E,hush@example.org")
        .await
        .ok();
    event
}

async fn download(visitor: &Visitor, path: &str) -> (u16, Vec<u8>) {
    let response = visitor.http.get(visitor.url(path)).send().await.unwrap();
    (response.status().as_u16(), response.bytes().await.unwrap().into())
}

/// Each file of a site, by its path.
async fn site(event: &Event, of: &str) -> BTreeMap<String, Vec<u8>> {
    let (status, bytes) = download(&event.desk().await, &format!("{of}/site.zip")).await;
    assert_eq!(status, 200);
    let mut bundle = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let count = bundle.len();
    let unpack = |index| {
        let (mut file, mut content) = (bundle.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut content).unwrap();
        (String::from_utf8(file.name_raw().to_vec()).unwrap(), content)
    };
    (0..count).map(unpack).collect()
}

fn attributes(html: &str, selector: &str, name: &str) -> Vec<String> {
    let (document, selector) = (Html::parse_document(html), Selector::parse(selector).unwrap());
    document.select(&selector).filter_map(|element| Some(element.attr(name)?.to_owned())).collect()
}

#[tokio::test]
async fn a_static_site_stands_alone_and_has_no_script() {
    let event = played().await;
    event.patch("/list-settings", json!({"revealed": true})).await.ok();
    event.act("/close").await.ok();
    for (of, within) in [("/e/trial", "trial"), ("/s/trial", "trial/trial")] {
        let files = site(&event, of).await;
        let text = |path: &str| String::from_utf8(files[path].clone()).unwrap();
        assert_has(text(&format!("{within}/index.html")), "Best hat");
        for name in ["round-1.html", "round-2.html", "bracket.html", "lists.html", "results.png"] {
            assert!(files.contains_key(&format!("{within}/{name}")), "{name}");
        }
        let with_a_list = files.values().filter(|file| String::from_utf8_lossy(file).contains("secret list"));
        assert_eq!(with_a_list.count(), 4);
        for path in files.keys().filter(|path| path.ends_with(".html")) {
            let (html, base) = (text(path), reqwest::Url::parse(&format!("file:///{path}")).unwrap());
            ["<script", "<form", "<b>secret"].iter().for_each(|unwanted| assert_lacks(&html, unwanted));
            for link in [attributes(&html, "*", "href"), attributes(&html, "*", "src")].concat() {
                assert!(files.contains_key(&base.join(&link).unwrap().path()[1..]), "{path} leads to {link}");
            }
        }
    }
}

#[tokio::test]
async fn a_link_has_a_preview_whose_picture_follows_the_results() {
    let server = Server::start_with(&["--public-url", PUBLIC_URL]).await;
    let event = Event::on(server, json!({"name": "\"Tin\" <Cup>"}), "AB").await;
    let visitor = event.server.visitor();
    let picture = async || {
        let html = visitor.get("/e/trial/standings").await.html;
        assert_eq!(attributes(&html, "[property='og:title']", "content"), ["\"Tin\" <Cup>"]);
        let address = attributes(&html, "[property='og:image']", "content").remove(0);
        download(&visitor, address.strip_prefix(PUBLIC_URL).unwrap()).await.1
    };
    let before = picture().await;
    event.play(1, "AB").await;
    let after = picture().await;
    assert_ne!(before, after);
    let decoded = image::load_from_memory_with_format(&after, image::ImageFormat::Png).unwrap();
    assert_eq!((decoded.width(), decoded.height()), (1200, 630));
    assert_has(visitor.get("/e/trial/share").await.all("#text").concat(), "1. A: 8 2. B: 2");
}

#[tokio::test]
async fn standings_that_are_held_back_are_not_published_even_by_the_organiser() {
    let event = Event::of("AB").await;
    event.patch("", json!({"standings_held": true})).await.ok();
    let (desk, before) = (event.desk().await, event.get("/results.png").await.bytes);
    event.play(1, "AB").await;
    assert!(event.get("/results.png").await.bytes == before);
    assert_lacks(event.get("/standings.txt").await.text(), "A: 8");
    assert_lacks(desk.get("/e/trial/embed").await.html, "<table");
    desk.get("/e/trial/site.zip").await.says("held back");
}

#[tokio::test]
async fn only_the_embedded_standings_can_be_framed_and_only_public_reads_cross_origins() {
    let event = played().await;
    let desk = event.desk().await;
    let header =
        |page: &Page, name: &str| page.headers.get(name).map(|value| value.to_str().unwrap().to_owned());
    for path in ["/e/trial/embed", "/s/trial/embed"] {
        let page = desk.get(path).await;
        assert_lacks(header(&page, "content-security-policy").unwrap(), "frame-ancestors");
        assert_eq!((header(&page, "x-frame-options"), header(&page, "set-cookie")), (None, None));
        assert_eq!(page.html, event.server.visitor().get(path).await.html);
        assert_has(&page.html, "<table");
    }
    for path in ["/", "/e/trial/standings", "/e/trial/desk", "/s/trial", "/people", "/e/none/embed"] {
        let page = desk.get(path).await;
        assert_has(header(&page, "content-security-policy").unwrap(), "frame-ancestors 'none'");
        assert_eq!(header(&page, "access-control-allow-origin"), None);
    }

    let players = desk.url("/api/v1/events/trial/players");
    let with_cookies = desk.load(desk.http.get(&players)).await;
    assert_eq!(header(&with_cookies, "access-control-allow-origin").as_deref(), Some("*"));
    assert_lacks(with_cookies.html, "hush");
    for request in [desk.http.get(&players).bearer_auth(&event.server.token), desk.http.post(&players)] {
        assert_eq!(header(&desk.load(request).await, "access-control-allow-origin"), None);
    }
}
