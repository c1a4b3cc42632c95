//! What all documents have in common: header, footer, paper, fonts and metadata.

use adjutant_domain::tournament::event::Paper;

use super::poppler::{Pdf, count};
use super::{letterhead, numbered, print_standings, standings_of};
use crate::print::{Letterhead, PrintError, standings, unprintable};

#[test]
fn every_page_has_the_header_its_number_and_the_local_time() {
    let pages = print_standings(Paper::A4, &standings_of(numbered(70))).pages();
    assert_eq!(pages.len(), 3);
    for (page, number) in pages.iter().zip(1..) {
        assert!(
            page.starts_with("Märkische Open\nStandings after round 3\nSpearhead · 1 July 2027\n"),
            "{page}"
        );
        let footer = format!("Printed 1 July 2027, 23:30 CEST (Europe/Berlin) Page {number} of 3\n");
        assert!(page.ends_with(&footer), "{page}");
    }
}

#[test]
fn the_metadata_has_the_title_and_the_moment_of_printing() {
    let pdf = print_standings(Paper::A4, &standings_of(["Ada"]));
    assert_eq!(pdf.info("Title"), "Märkische Open: Standings after round 3");
    assert!(pdf.info("CreationDate").starts_with("2027-07-01T21:30:00"));
}

#[test]
fn pages_are_the_size_of_the_paper() {
    let size = |paper| print_standings(paper, &standings_of(["Ada"])).info("Page size");
    assert!(size(Paper::default()).ends_with("(A4)"));
    assert_eq!(size(Paper::Letter), "612 x 792 pts (letter)");
    assert_eq!(serde_json::to_string(&[Paper::A4, Paper::Letter]).unwrap(), r#"["a4","letter"]"#);
}

#[test]
fn names_in_many_alphabets_read_back_whole_and_in_order() {
    let names = [
        "Łukasz Żółć",
        "Zoë O'Neill",
        "Иванов",
        "Nguyễn Văn An",
        "Stone, Jr.",
        "Petrić",
        "Παππάς",
        "Արամ",
        "Knight ♞ 😀",
        r"(a) \b) Tj <c>",
    ];
    let pdf = print_standings(Paper::A4, &standings_of(names));
    let text = pdf.text();
    let places = names.map(|name| text.find(name).unwrap_or_else(|| panic!("no {name} in {text}")));
    assert!(places.is_sorted());
    assert!(!names.into_iter().any(unprintable));
    assert_eq!(pdf.fonts(), ["DejaVuSans-Bold", "NotoSans-Bold", "NotoSans-Regular"]);
}

#[test]
fn chinese_japanese_and_korean_names_are_drawn_from_a_small_subset() {
    let names = ["山田 さくら", "王小明", "陳大文", "김민준", "タナカ Ken"];
    let pdf = print_standings(Paper::A4, &standings_of(names));
    let text = pdf.text();
    assert!(names.iter().all(|name| text.contains(name) && !unprintable(name)), "{text}");
    assert_eq!(pdf.fonts(), ["NotoSans-Bold", "NotoSans-Regular", "WenQuanYiMicroHei"]);
    assert!(pdf.bytes < 40_000, "{} bytes", pdf.bytes);
}

#[test]
fn what_cannot_be_drawn_is_reported_and_leaves_a_mark() {
    let cases = [
        ("𠮷田 Taro", "�田 Taro"),
        ("علي", "���"),
        ("דן", "��"),
        ("राम", "���"),
        ("Bell\u{7}", "Bell�"),
        ("\u{200B}", "�"),
        ("\u{3164}", "�"),
    ];
    let text = print_standings(Paper::A4, &standings_of(cases.map(|(name, _)| name))).text();
    for ((name, printed), place) in cases.into_iter().zip(1..) {
        assert!(unprintable(name), "{name}");
        assert!(text.contains(&format!("\n{place} {printed} 10")), "no {printed} in {text}");
    }
}

#[test]
fn loose_accents_odd_spaces_and_invisible_characters_are_tidied() {
    let name = "\u{FEFF}Zoe\u{308}\t\r\nMarsh\u{AD}wood";
    assert!(!unprintable(name) && !unprintable("") && !unprintable(" "));
    assert!(print_standings(Paper::A4, &standings_of([name])).text().contains("Zoë Marshwood"));
}

#[test]
fn long_headings_wrap() {
    let letterhead =
        Letterhead { event: "Ж".repeat(200), details: "Ю ".repeat(150), ..letterhead(Paper::Letter) };
    let content = standings::Standings { title: "Щ".repeat(100), ..standings_of(["Ada"]) };
    let words = Pdf::new(&standings::render(&letterhead, &content).unwrap()).tidy_words();
    assert_eq!(['Ж', 'Ю', 'Щ'].map(|letter| count(&words, letter)), [200, 150, 100]);
}

#[test]
fn headings_that_would_fill_the_page_are_refused() {
    let refused = |letterhead: &Letterhead, content: &standings::Standings| {
        matches!(standings::render(letterhead, content), Err(PrintError::HeadingTooLong))
    };
    let (plain, content, endless) = (letterhead(Paper::A4), standings_of(["Ada"]), "word ".repeat(2000));
    assert!(refused(&Letterhead { event: endless.clone(), ..plain.clone() }, &content));
    assert!(refused(&plain, &standings::Standings { figures: vec![endless], ..content }));
}

#[test]
fn the_characters_of_every_font_can_be_embedded() {
    // Of the 32,000 ideographs and Korean syllables, a sample: cutting them all out takes too long.
    let is_tried = |&character: &char| !('一'..='힣').contains(&character) || u32::from(character) % 64 == 0;
    let is_printable = |character: &char| !unprintable(&character.to_string());
    let characters: Vec<char> = ('!'..='\u{1F6FF}').filter(is_tried).filter(is_printable).collect();
    let lines: Vec<String> = characters.chunks(100).map(String::from_iter).collect();
    let pdf =
        print_standings(Paper::A4, &standings::Standings { notes: lines.clone(), ..standings_of(lines) });
    let fonts = ["DejaVuSans", "DejaVuSans-Bold", "NotoSans-Bold", "NotoSans-Regular", "WenQuanYiMicroHei"];
    assert_eq!(pdf.fonts(), fonts);
    // The regular faces draw the notes, and the bold ones the names.
    assert_eq!(pdf.text().matches(['Ж', '♞', '😀', '一', '가']).count(), 10);
}
