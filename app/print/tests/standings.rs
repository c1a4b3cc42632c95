use adjutant_domain::tournament::event::Paper;

use super::poppler::count;
use super::{numbered, print_standings, standings_of};
use crate::print::standings::{RoundCell, Standings};

/// Names, clubs and armies of 100 wide letters, and eight tiebreaks with the longest figures.
fn crowded(players: usize, rounds: usize, score: &str) -> Standings {
    let names = ["Ж".repeat(100), "ЖЖЖЖ ".repeat(25)].into_iter().cycle().take(players);
    let mut content = Standings {
        rounds: (1..=rounds as u32).collect(),
        figures: vec!["Strength of schedule".into(); 8],
        ..standings_of(names)
    };
    for row in &mut content.rows {
        (row.club, row.army) = ("Ю".repeat(100), "Щ".repeat(100));
        row.place = "=4096".into();
        row.rounds = vec![RoundCell { score: score.into(), mark: "bye".into() }; rounds];
        row.total = "-29999999".into();
        row.figures = vec!["-30000000".into(); 8];
    }
    content
}

#[test]
fn a_row_reads_across_under_its_headings() {
    let mut content = standings_of(["Ada Quill"]);
    (content.rows[0].club, content.rows[0].army) = ("Tin Hats".into(), "Soviet".into());
    let text = print_standings(Paper::A4, &content).text();
    let table = "Place Player Club Army R1 R2 R3 Points Wins SoS\n\
                 1 Ada Quill Tin Hats Soviet 10 W 6 bye – 16 2 12.50\n\
                 SoS: strength of schedule.\n";
    assert!(text.contains(table), "{text}");
}

#[test]
fn club_and_army_are_left_out_if_nobody_has_one() {
    let mut content = standings_of(["Ada", "Bo"]);
    assert!(print_standings(Paper::A4, &content).text().contains("Place Player R1"));
    content.rows[1].army = "Soviet".into();
    assert!(print_standings(Paper::A4, &content).text().contains("Place Player Army R1"));
}

#[test]
fn a_player_who_dropped_is_marked() {
    let mut content = standings_of(["Ada", "Bo", "Cy"]);
    content.rows[1].dropped = true;
    let text = print_standings(Paper::A4, &content).text();
    assert_eq!(text.matches("dropped").count(), 1);
    assert!(["Bo", "dropped", "Cy"].map(|word| text.find(word).unwrap()).is_sorted());
}

#[test]
fn there_is_a_page_before_anyone_has_entered_or_played() {
    let pages = print_standings(Paper::A4, &standings_of(numbered(0))).pages();
    assert!(matches!(&pages[..], [page] if page.contains("There are no players yet.")));
    let unplayed = Standings { rounds: Vec::new(), ..standings_of(["Ada"]) };
    assert!(print_standings(Paper::A4, &unplayed).text().contains("Place Player Points Wins SoS\n1 Ada 16"));
}

#[test]
fn a_full_page_has_no_blank_after_it_and_one_more_row_starts_the_next() {
    for paper in [Paper::A4, Paper::Letter] {
        let pages = |players| {
            print_standings(paper, &Standings { notes: Vec::new(), ..standings_of(numbered(players)) })
                .pages()
        };
        let to_a_page = pages(60)[0].matches("Entrant").count();
        assert_eq!(pages(to_a_page).len(), 1);
        let overflowing = pages(to_a_page + 1);
        assert_eq!(overflowing.len(), 2);
        let last = format!("Place Player R1 R2 R3 Points Wins SoS\n{0} Entrant{0:04} 10 W", to_a_page + 1);
        assert!(overflowing[1].contains(&last), "{}", overflowing[1]);
    }
}

#[test]
fn the_largest_event_lists_everyone_once_in_a_small_file() {
    let names = numbered(4096);
    let pdf = print_standings(Paper::A4, &standings_of(&names));
    let text = pdf.text();
    assert_eq!(text.split(' ').filter(|word| word.starts_with("Entrant")).collect::<Vec<_>>(), names);
    assert!(pdf.bytes < 300_000, "{} bytes", pdf.bytes);
}

#[test]
fn a_club_event_takes_one_small_page() {
    let pdf = print_standings(Paper::Letter, &standings_of(numbered(24)));
    assert_eq!(pdf.info("Pages"), "1");
    assert!(pdf.bytes < 30_000, "{} bytes", pdf.bytes);
}

#[test]
fn many_rounds_turn_the_page_sideways_and_then_fold() {
    let print = |rounds| {
        print_standings(Paper::Letter, &Standings { rounds: (1..=rounds).collect(), ..standings_of(["Ada"]) })
    };
    assert!(print(8).info("Page size").starts_with("612 x 792"));
    assert!(print(20).info("Page size").starts_with("792 x 612"));

    let mut content = Standings { rounds: (1..=29).collect(), ..standings_of(["Ada"]) };
    let round = |number| RoundCell { score: format!("{number}00"), mark: "W".into() };
    content.rows[0].rounds = (1..=29).map(round).collect();
    let words = print_standings(Paper::Letter, &content).tidy_words();
    let find = |text: String| words.iter().find(|word| word.text == text).unwrap();
    let first = (find("R1".into()), find("100".into()));
    for number in 2..=29 {
        let (heading, score) = (find(format!("R{number}")), find(format!("{number}00")));
        assert!((heading.right - score.right).abs() < 0.5, "round {number} is in the wrong column");
        assert_eq!(heading.top > first.0.bottom - 1.0, score.top > first.1.bottom - 1.0);
    }
    assert!(find("R29".into()).top > first.0.top);
}

#[test]
fn at_the_limits_nothing_overlaps_vanishes_or_is_too_small_to_read() {
    for paper in [Paper::A4, Paper::Letter] {
        for (rounds, score) in
            [(1, "60"), (2, "60"), (7, "60"), (30, "60"), (13, "-1000000"), (30, "-1000000")]
        {
            let words = print_standings(paper, &crowded(12, rounds, score)).tidy_words();
            let whole = |text: &str| words.iter().filter(|word| word.text == text).count();
            let case = format!("{paper:?}, {rounds} rounds of {score}");
            assert_eq!(['Ж', 'Ю', 'Щ'].map(|letter| count(&words, letter)), [1200; 3], "{case}");
            let figures = ["=4096", score, "bye", "-29999999", "-30000000"].map(whole);
            assert_eq!(figures, [12, 12 * rounds, 12 * rounds, 12, 12 * 8], "{case}");
            let smallest = words.iter().map(|word| word.type_size()).fold(f32::MAX, f32::min);
            assert!(smallest >= 5.0, "{case}: {smallest} pt");
        }
    }
}

#[test]
fn past_the_limits_text_runs_on_over_pages() {
    let mut content = crowded(2, 3, &"Ф".repeat(200));
    content.rows[0].name = "Ж".repeat(4000);
    content.notes = vec!["Я ".repeat(6000)];
    let words = print_standings(Paper::A4, &content).tidy_words();
    assert_eq!(['Ж', 'Я', 'Ф'].map(|letter| count(&words, letter)), [4100, 6000, 1200]);
}
