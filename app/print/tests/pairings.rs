use adjutant_domain::tournament::event::Paper;

use super::poppler::{Pdf, count};
use super::{letterhead, numbered};
use crate::print::pairings::{Game, Pairings, Player, render};

fn player(name: &str) -> Player {
    Player { name: name.into(), ..Player::default() }
}

/// Round 2, with the players paired off in order from table 1.
fn round_of(names: &[impl AsRef<str>]) -> Pairings {
    let game = |(pair, table): (&[_], u32)| {
        let [a, b] = [0, 1].map(|side| player(AsRef::as_ref(&pair[side])));
        Game { table: table.to_string(), a, b, ..Game::default() }
    };
    Pairings {
        round: "Round 2".into(),
        games: names.chunks(2).zip(1..).map(game).collect(),
        ..Pairings::default()
    }
}

fn print(paper: Paper, content: &Pairings) -> Pdf {
    Pdf::new(&render(&letterhead(paper), content).unwrap())
}

/// The words of the tables, row by row and from left to right.
fn rows(pdf: &Pdf) -> Vec<String> {
    let words = pdf.tidy_words();
    let middle = |index: usize| (words[index].top + words[index].bottom) / 2.0;
    let body: Vec<usize> =
        (0..words.len()).filter(|&index| (135.0..780.0).contains(&middle(index))).collect();
    let row = |indices: &[usize]| {
        let mut row: Vec<_> = indices.iter().map(|&index| &words[index]).collect();
        row.sort_by(|a, b| a.left.total_cmp(&b.left));
        row.iter().map(|word| &*word.text).collect::<Vec<_>>().join(" ")
    };
    body.chunk_by(|&a, &b| (middle(a) - middle(b)).abs() < 3.0).map(row).collect()
}

#[test]
fn games_are_listed_under_both_players_and_then_by_table() {
    let mut content = round_of(&["Zoë", "émile", "Łukasz", "Eve", "Øystein", "Luz"]);
    content.games[0].table = "10".into();
    content.without_game = vec![(player("Ada"), "Bye".into()), (player("Pip"), "Sits out".into())];
    let pdf = print(Paper::A4, &content);
    let by_name =
        ["Ada Bye", "émile 10 Zoë", "Eve 2 Łukasz", "Łukasz 2 Eve", "Luz 3 Øystein", "Øystein 3 Luz"];
    let rest = ["Pip Sits out", "Zoë 10 émile"];
    let by_table = ["2 Łukasz Eve", "3 Øystein Luz", "10 Zoë émile", "Bye Ada", "Sits out Pip"];
    assert_eq!(rows(&pdf), [&by_name[..], &rest, &by_table].concat());
    let pages = pdf.pages();
    assert_eq!(pages.len(), 2);
    assert!(pages[0].contains("Round 2 pairings by name") && pages[1].contains("Round 2 pairings by table"));
}

#[test]
fn details_and_table_names_are_shown_and_table_numbers_are_large() {
    let mut content = round_of(&["Ada", "Bo"]);
    let game = &mut content.games[0];
    (game.table, game.table_name) = ("47".into(), "Ardennes".into());
    (game.a.club, game.a.army, game.a.points) = ("Tin Hats".into(), "Soviet".into(), "16".into());
    game.b.points = "1".into();
    let pdf = print(Paper::A4, &content);
    let text = pdf.text();
    for detail in ["16 points · Tin Hats · Soviet", "1 point", "Ardennes"] {
        assert_eq!(text.matches(detail).count(), 3, "{detail} in {text}");
    }
    assert_eq!(
        pdf.tidy_words().iter().filter(|word| word.text == "47" && word.type_size() > 20.0).count(),
        3
    );
}

#[test]
fn a_draft_says_so_on_every_page() {
    let published = round_of(&numbered(60));
    assert!(!print(Paper::A4, &published).text().contains("DRAFT"));
    let pdf = print(Paper::A4, &Pairings { draft: true, ..published });
    let pages = pdf.pages();
    assert!(pages.len() > 2);
    assert!(pages.iter().all(|page| page.contains("DRAFT") && page.contains("Opponent")));
    assert_eq!(pdf.text().matches("Entrant").count(), 180);
    assert_eq!(pdf.info("Title"), "Märkische Open: Round 2 pairings (draft)");
}

#[test]
fn an_empty_round_is_one_page() {
    let pages = print(Paper::A4, &round_of(&numbered(0))).pages();
    assert!(matches!(&pages[..], [page] if page.contains("Nobody has been paired yet.")));
}

#[test]
fn long_names_wrap_and_nothing_overlaps_or_vanishes() {
    let long =
        Player {
            name: "Ж".repeat(100), club: "Ю".repeat(100), army: "Щ ".repeat(50), points: "-3".into()
        };
    let game = Game {
        table: "2048".into(),
        table_name: "Я".repeat(100),
        a: long.clone(),
        b: long,
        boards: Vec::new(),
    };
    let content =
        Pairings { round: "Round 30".into(), draft: true, games: vec![game; 5], ..Pairings::default() };
    for paper in [Paper::A4, Paper::Letter] {
        let words = print(paper, &content).tidy_words();
        assert_eq!(['Ж', 'Ю', 'Щ', 'Я'].map(|letter| count(&words, letter)), [3000, 3000, 1500, 1500]);
        assert_eq!(words.iter().filter(|word| word.text == "2048").count(), 15);
    }
}
