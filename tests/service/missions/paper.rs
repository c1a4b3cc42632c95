//! A mission on paper.

use std::process::Command;

use super::*;

/// The number of pages, and the width of each picture that is drawn.
fn contents(pdf: &Answer) -> (usize, Vec<u32>) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, &pdf.bytes).unwrap();
    let read = |tool: &mut Command| {
        let output = tool.output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        String::from_utf8(output.stdout).unwrap()
    };
    let pages = read(Command::new("pdftotext").arg(file.path()).arg("-")).matches('\x0c').count();
    let list = read(Command::new("pdfimages").arg("-list").arg(file.path()));
    (
        pages,
        list.lines().skip(2).map(|line| line.split_whitespace().nth(3).unwrap().parse().unwrap()).collect(),
    )
}

#[tokio::test]
async fn a_mission_that_is_the_same_for_everyone_is_one_sheet() {
    let event = Event::of("ABCDEFGH").await;
    write_mission(&event).await;
    event.draw(1).await;
    let sheet = event.public().get("/rounds/1/cards.pdf").await;
    assert_eq!(contents(&sheet), (1, vec![100, 200, 300]));
    let sheet = sheet.pdf();
    for text in [
        "Round 1: Take the Bridge",
        "Scoring • Hold two objectives • See the pack (https://example.org/pack) <script>alert(1)</script>",
        "Tables 1, 3–9",
    ] {
        assert_has(&sheet, text);
    }
    assert_lacks(&sheet, "javascript");
    assert_eq!(contents(&event.get("/rounds/1/cards.pdf?table=2").await), (1, vec![100, 300]));
    let pack = event.get("/rounds/1/pack.pdf").await;
    assert_eq!(contents(&pack).1, [100, 200, 300]);
    assert_eq!(pack.pdf().matches("Hold two objectives").count(), 1);
}

#[tokio::test]
async fn a_long_or_odd_mission_runs_on_and_loses_no_word() {
    let event = Event::of("AB").await;
    let steps: String = (1..=150).map(|step| format!("1. Step{step}x\n")).collect();
    let (deep, wide) = ("> - ".repeat(100), "W".repeat(500));
    let text = format!(
        "{steps}\n{deep}Deepest\n\n|Turn|Points|\n|-|-|\n|First|15|\n\n```\nCoded\n```\n---\n{wide}\n~~Last~~"
    );
    event.patch("/rounds/1/scenario", json!({"text": text})).await.ok();
    let sheet = event.get("/rounds/1/cards.pdf").await;
    assert!(contents(&sheet).0 > 2);
    let sheet = sheet.pdf();
    (1..=150).for_each(|step| assert_has(&sheet, &format!("{step}. Step{step}x")));
    ["Deepest", "Turn Points First 15", "Coded", "Last"].iter().for_each(|text| assert_has(&sheet, text));
    assert_eq!(sheet.matches('W').count(), 500);
}

#[tokio::test]
async fn real_cards_carry_the_text_and_one_sheet_carries_the_pictures() {
    let event = Event::with(json!({"ruleset": "spearhead"}), "ABCDEF").await;
    write_mission(&event).await;
    event.draw(1).await;
    let cards = event.get("/rounds/1/cards.pdf").await;
    assert_eq!(contents(&cards), (2 + 3 * 2, vec![100, 200, 300]));
    let cards = cards.pdf();
    assert_eq!(["Hold two objectives", "Signed, player A"].map(|text| cards.matches(text).count()), [4, 3]);
}
