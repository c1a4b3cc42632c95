//! Signs, the wall's page, the check-in sheet and the crosstable.

use adjutant_domain::tournament::event::Paper;

use super::letterhead;
use super::poppler::{Pdf, count};
use crate::print::{check_in, crosstable, signs, wall};

const LINK: &str = "http://192.168.1.20:8080/events/maerkische-open";

fn print_signs(link: Option<&str>, tables: &[[&str; 3]]) -> Pdf {
    let table = |[number, name, terrain]: &[&str; 3]| signs::Sign {
        number: number.to_string(),
        name: name.to_string(),
        terrain: terrain.to_string(),
    };
    let tables = tables.iter().map(table).collect();
    let content =
        signs::Signs { link: link.map(Into::into), tables, warning: "Only on this computer.".into() };
    Pdf::new(&signs::render(&letterhead(Paper::A4), &content).unwrap())
}

#[test]
fn each_table_has_a_sign_with_a_huge_number_and_the_events_code() {
    let pdf = print_signs(Some(LINK), &[["7", "Ardennes", "Wooded hills."], ["128", "", ""]]);
    let pages = pdf.pages_as_drawn();
    assert!(pages.len() == 2 && pages[0].contains("Ardennes Wooded hills."));
    assert!(
        pages.iter().all(|page| page.contains("Märkische Open") && page.contains("Only on this computer."))
    );
    let huge = pdf.tidy_words().into_iter().filter(|word| word.type_size() > 200.0);
    assert_eq!(huge.map(|word| word.text).collect::<Vec<_>>(), ["7", "128"]);
    assert_eq!(pdf.qr_codes(2, 72), [LINK]);
    assert!(print_signs(None, &[]).text().contains("There are no tables yet."));
}

#[test]
fn long_texts_stay_on_their_sign() {
    for link in [Some(LINK), None] {
        let words = print_signs(link, &[["9999", &"Ж".repeat(100), &"Ю ".repeat(500)]]).tidy_words();
        assert_eq!(['Ж', 'Ю'].map(|letter| count(&words, letter)), [100, 500]);
        assert!(words.iter().any(|word| word.text == "9999"));
    }
}

#[test]
fn the_wall_has_one_page_with_the_address_in_a_code_and_in_writing() {
    let notes = vec!["Join the network “Hall” first.".into()];
    let mut content = wall::Poster { link: LINK.into(), notes, warning: "Only on this computer.".into() };
    let pdf = Pdf::new(&wall::render(&letterhead(Paper::A4), &content).unwrap());
    let text = format!("{LINK}\nJoin the network “Hall” first.\n⚠ Only on this computer.\n");
    assert!(pdf.text().contains(&text), "{}", pdf.text());
    assert_eq!(pdf.qr_codes(1, 30), [LINK]);

    content.notes = vec!["Ж ".repeat(100); 10];
    let pdf = Pdf::new(&wall::render(&letterhead(Paper::Letter), &content).unwrap());
    assert_eq!((pdf.pages().len(), count(&pdf.tidy_words(), 'Ж')), (1, 1000));
}

#[test]
fn check_in_lists_players_by_name_with_what_is_known_ticked() {
    let print = |players| {
        Pdf::new(
            &check_in::render(
                &letterhead(Paper::A4),
                &check_in::CheckInList { players, ..Default::default() },
            )
            .unwrap(),
        )
    };
    let player = |name: &str, checked_in, paid, list: &str| check_in::Player {
        name: name.into(),
        checked_in,
        paid,
        list: list.into(),
        ..check_in::Player::default()
    };
    let pdf = print(vec![player("Zoë", true, false, "No list"), player("Émile", false, true, "Approved")]);
    let text = pdf.pages_as_drawn().concat();
    assert!(text.contains("Here Player Paid List Notes ☐ Émile ☑ Approved ☑ Zoë ☐ No list"), "{text}");

    let long = check_in::Player { club: "Ю".repeat(100), ..player(&"Ж".repeat(100), false, false, "") };
    let pdf = print(vec![long; 20]);
    assert!(pdf.pages().iter().all(|page| page.contains("Here Player Paid Notes")));
    assert_eq!(['Ж', 'Ю', '☐'].map(|letter| count(&pdf.tidy_words(), letter)), [2000, 2000, 40]);
    assert!(print(Vec::new()).text().contains("There are no players yet."));
}

#[test]
fn the_crosstable_shows_each_rounds_score_result_and_opponent() {
    let print = |rounds: usize| {
        let cell = |[opponent, result, score]: [&str; 3]| crosstable::RoundCell {
            opponent: opponent.into(),
            result: result.into(),
            score: score.into(),
        };
        let cells =
            [["128", "W", "10"], ["", "bye", "6"]].map(cell).into_iter().cycle().take(rounds).collect();
        let row = crosstable::Row {
            place: "1".into(),
            number: 1,
            name: "Ada".into(),
            dropped: false,
            rounds: cells,
            total: "16".into(),
        };
        let content = crosstable::Crosstable {
            title: "Crosstable".into(),
            rounds,
            rows: vec![row],
            ..Default::default()
        };
        Pdf::new(&crosstable::render(&letterhead(Paper::A4), &content).unwrap())
    };
    assert!(print(2).text().contains("Place Player R1 R2 Points\n1 #1 Ada 10 W v 128 6 bye 16\n"));
    assert_eq!(print(30).tidy_words().iter().filter(|word| word.text == "128").count(), 15);
}
