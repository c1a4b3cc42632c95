//! What is cut up, and the round's pack.

use adjutant_domain::tournament::event::Paper;
use serde_json::{Value, json};

use super::games::{game, own_scenario, pack, round_of};
use super::poppler::{Pdf, count};
use super::{letterhead, numbered};
use crate::print::{links, pairings, round_pack, slips};

fn results(games: usize) -> slips::ResultSlips {
    let player =
        |name: &String| slips::Player { name: name.clone(), army: "Soviet".into(), ..Default::default() };
    let game = |(pair, table): (&[String], u32)| slips::Game {
        title: "Round 2".into(),
        table: table.to_string(),
        table_name: "Ardennes".into(),
        a: player(&pair[0]),
        b: player(&pair[1]),
    };
    slips::ResultSlips {
        round: "Round 2".into(),
        games: numbered(2 * games).chunks(2).zip(101..).map(game).collect(),
        ..Default::default()
    }
}

fn print_results(paper: Paper, content: &slips::ResultSlips) -> Pdf {
    Pdf::new(&slips::render(&letterhead(paper), content).unwrap())
}

fn links(players: usize) -> links::LinkSlips {
    let player = |name: String| links::Player {
        link: format!("http://192.168.1.20:8080/p/{name}-Zk3vQ9xT1mB7cR5nW2yH8dL4"),
        name,
        details: "Tin Hats".into(),
        code: "K7M-4QX".into(),
    };
    let players = numbered(players).into_iter().map(player).collect();
    links::LinkSlips {
        address: "192.168.1.20:8080/join".into(),
        players,
        warning: "Only on this computer.".into(),
    }
}

fn print_links(paper: Paper, content: &links::LinkSlips) -> Pdf {
    Pdf::new(&links::render(&letterhead(paper), content).unwrap())
}

#[test]
fn a_page_of_result_slips_has_no_blank_after_it_and_one_more_is_whole_overleaf() {
    for paper in [Paper::A4, Paper::Letter] {
        assert_eq!(print_results(paper, &results(5)).pages().len(), 1);
        let pages = print_results(paper, &results(6)).pages_as_drawn();
        let last = "Table 106 Ardennes Round 2 result · Märkische Open Player Score Signature \
                    Entrant0011 Soviet Entrant0012 Soviet";
        assert!(matches!(&pages[..], [_, second] if second.starts_with(last)), "{pages:?}");
    }
    assert!(print_results(Paper::A4, &results(0)).text().contains("This round has no games."));
}

#[test]
fn a_page_of_links_has_no_blank_after_it_and_one_more_is_whole_overleaf() {
    assert_eq!(print_links(Paper::A4, &links(8)).pages().len(), 1);
    let content = links(9);
    let pdf = print_links(Paper::Letter, &content);
    let pages = pdf.pages_as_drawn();
    assert_eq!(pages.len(), 2);
    let typed = "Or go to 192.168.1.20:8080/join and type K7M-4QX";
    for text in ["Entrant0009 Tin Hats", typed, "⚠ Only on this computer."] {
        assert!(pages[1].contains(text), "no {text} in {}", pages[1]);
    }
    assert!(pages[1].replace(' ', "").contains(&content.players[8].link));
    assert_eq!(pdf.qr_codes(2, 200), [content.players[8].link.clone()]);
    assert!(print_links(Paper::A4, &links(0)).text().contains("There are no players yet."));
}

#[test]
fn long_texts_stay_on_their_slips() {
    let long = slips::Player { name: "Ж".repeat(100), army: "Ю ".repeat(50), ..Default::default() };
    let game = slips::Game {
        title: "Round 30".into(),
        table: "9999".into(),
        table_name: "Я".repeat(100),
        a: long.clone(),
        b: long,
    };
    let content = slips::ResultSlips {
        round: "Round 30".into(),
        scores: vec!["Щ".repeat(20); 4],
        games: vec![game; 5],
        ..Default::default()
    };
    let words = print_results(Paper::Letter, &content).tidy_words();
    assert_eq!(['Ж', 'Ю', 'Я', 'Щ'].map(|letter| count(&words, letter)), [1000, 500, 500, 400]);
    assert_eq!(words.iter().filter(|word| word.text == "9999").count(), 5);

    let mut content = links::LinkSlips { address: "Щ".repeat(100), warning: "Я ".repeat(100), ..links(3) };
    for player in &mut content.players {
        (player.name, player.details) = ("Ж".repeat(100), "Ю".repeat(100));
    }
    let words = print_links(Paper::Letter, &content).tidy_words();
    assert_eq!(['Ж', 'Ю', 'Я', 'Щ'].map(|letter| count(&words, letter)), [300; 4]);
}

#[test]
fn a_rounds_pack_printed_on_both_sides_has_nothing_on_a_back_but_the_rest_of_a_card() {
    let pages = |slips, plans: &[Value]| {
        let games = vec![pairings::Game { table: "1".into(), ..pairings::Game::default() }];
        let content = round_pack::RoundPack {
            pairings: pairings::Pairings { round: "Round 2".into(), games, ..pairings::Pairings::default() },
            matches: Default::default(),
            slips: results(slips),
            cards: round_of(plans.iter().map(|plan| game(pack("spearhead"), plan, 1)).collect()),
        };
        let kinds = [("pairings", 'P'), ("2 result", 'S'), ("Finish by", 'C'), ("Score sheet", 'c')];
        let kind =
            |page: &String| kinds.iter().find(|(text, _)| page.contains(text)).map_or('-', |kind| kind.1);
        let pdf = Pdf::new(&round_pack::render(&letterhead(Paper::A4), &content).unwrap());
        pdf.pages().iter().map(kind).collect::<String>()
    };
    assert_eq!(pages(6, &[]), "P-P-S-S-");
    assert_eq!(pages(1, &[own_scenario(), own_scenario()]), "P-P-S-C-C-");
    assert_eq!(pages(6, &[json!({}), json!({})]), "P-P-S-S-CcCc");
}

#[test]
fn a_file_asks_for_the_sides_that_it_is_laid_out_for() {
    let head = letterhead(Paper::A4);
    let asks = |file: Vec<u8>| {
        let text = String::from_utf8_lossy(&file).into_owned();
        text.split_once("/Duplex/").unwrap().1.split_once('>').unwrap().0.to_owned()
    };
    assert_eq!(
        asks(round_pack::render(&head, &round_pack::RoundPack::default()).unwrap()),
        "DuplexFlipLongEdge"
    );
    assert_eq!(asks(pairings::render(&head, &pairings::Pairings::default()).unwrap()), "Simplex");
    assert_eq!(asks(slips::render(&head, &results(6)).unwrap()), "Simplex");
    assert_eq!(asks(links::render(&head, &links(9)).unwrap()), "Simplex");
}
