use adjutant_domain::rulesets::{Card, Pack, built_in};
use adjutant_domain::tournament::event::Paper;
use serde_json::json;

use super::games::{blank, every_kind, game, link, own_scenario, pack, round_of};
use super::letterhead;
use super::poppler::{Pdf, count, smallest_type};
use crate::print::cards::{Cards, render};
use crate::print::{PrintError, reference};

fn print(paper: Paper, content: &Cards) -> Pdf {
    Pdf::new(&render(&letterhead(paper), content).unwrap())
}

fn print_reference(paper: Paper, pack: &Pack) -> Pdf {
    let content = reference::Reference {
        game: pack.name().into(),
        sections: pack.reference(),
        credit: pack.credit().into(),
    };
    Pdf::new(&reference::render(&letterhead(paper), &content).unwrap())
}

fn texts(card: &Card) -> Vec<&String> {
    let mut texts = vec![&card.title, &card.credit];
    texts.extend(card.period.iter().chain(card.roles.iter().flatten()));
    texts
        .extend(card.briefing.iter().chain(&card.settled).chain(&card.sheet.blanks).chain(&card.sheet.notes));
    texts.extend(card.steps.iter().flat_map(|step| [&step.name, &step.text]));
    texts.extend(
        card.sheet.lines.iter().flat_map(|line| [&line.label, &line.help, &line.points, &line.limits]),
    );
    if let Some(diagram) = &card.diagram {
        texts.extend(diagram.marks.iter().map(|mark| &mark.label).chain([&diagram.caption]));
    }
    for section in &card.sections {
        texts.extend(section.rows.iter().flatten().chain(&section.columns).chain(&section.notes));
    }
    texts
}

/// Hides where lines were broken, unless it was inside a word.
fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").replace("- ", "-")
}

#[test]
fn every_built_in_card_is_whole_and_legible_on_one_sheet() {
    for (pack, paper) in built_in().iter().flat_map(|pack| [(pack, Paper::A4), (pack, Paper::Letter)]) {
        let content =
            Cards { warning: "This link works only on this computer.".into(), ..round_of(every_kind(pack)) };
        let pdf = print(paper, &content);
        let pages = pdf.pages_as_drawn();
        let sides = pages.len() / content.games.len();
        assert!(sides <= 2 && pages.len() == sides * content.games.len(), "{} on {paper:?}", pack.id());
        for (game, pages) in content.games.iter().zip(pages.chunks(sides)) {
            let printed = squeezed(&pages.concat());
            for text in texts(&game.card).into_iter().chain([&game.card.mission]) {
                assert!(printed.contains(&squeezed(text)), "{} on {paper:?} lacks {text}", pack.id());
            }
        }
        let smallest = smallest_type(&pdf.tidy_words());
        assert!(smallest > 6.4, "{} on {paper:?}: {smallest} pt", pack.id());
    }
}

#[test]
fn the_fullest_card_keeps_to_two_sides_with_the_longest_names() {
    let mut game = game(pack("modern-spearhead"), &json!({}), 1);
    let name = "Featherstone ".repeat(8)[..100].to_owned();
    for text in
        [&mut game.a.name, &mut game.a.army, &mut game.b.name, &mut game.table_name, &mut game.terrain]
    {
        text.clone_from(&name);
    }
    assert_eq!(print(Paper::Letter, &round_of(vec![game])).pages().len(), 2);
}

#[test]
fn a_card_says_who_plays_where_and_its_code_opens_the_game() {
    let plan = json!({"scenario": {"fixed": "hasty-attack"}});
    let content = round_of(vec![game(pack("spearhead"), &plan, 46), game(pack("spearhead"), &plan, 47)]);
    let pdf = print(Paper::A4, &content);
    let pages = pdf.pages_as_drawn();
    let head =
        ["Märkische Open", "Hasty Attack", "Round 2", "Table 47", "Ada Quill Tin Guards", "Finish by 14:30"];
    for text in head.into_iter().chain(["Ardennes Wooded hills", "The table: 1800 × 1200 mm"]) {
        assert!(pages[2].contains(text), "no {text} in {}", pages[2]);
    }
    assert!(pages[3].contains("Round 2 · Table 47") && pages[3].contains("Signed, player B"));
    assert_eq!(pdf.qr_codes(3, 200), [link(47)]);
}

#[test]
fn a_blank_card_has_no_names_code_or_warning() {
    let content =
        Cards { round: 1, warning: "Local".into(), games: vec![blank(pack("generic"))], ..Cards::default() };
    let text = print(Paper::A4, &content).pages_as_drawn().concat();
    assert!(text.contains("Round 1 Table Player A Player B Finish by"), "{text}");
    assert!(!text.contains("Local") && !text.contains("game’s page"));
}

#[test]
fn if_one_card_takes_two_sides_they_all_do() {
    let short = game(pack("spearhead"), &own_scenario(), 1);
    let long = game(pack("spearhead"), &json!({}), 2);
    assert_eq!(print(Paper::A4, &round_of(vec![short.clone(); 3])).pages().len(), 3);
    let pages = print(Paper::A4, &round_of(vec![short.clone(), long, short])).pages();
    let fronts: Vec<bool> = pages.iter().map(|page| page.contains("Finish by")).collect();
    assert_eq!(fronts, [true, false, true, false, true, false]);
}

#[test]
fn what_cards_share_is_in_the_file_once() {
    let games = |count| (1..=count).map(|table| game(pack("spearhead"), &json!({}), table)).collect();
    let [few, many] = [5, 25].map(|count| print(Paper::A4, &round_of(games(count))));
    let each = (many.bytes - few.bytes) / 20;
    assert!(each < 4000, "{each} bytes a card");
    let (pages, rules) = (many.pages_as_drawn(), "Weather, last of all");
    assert_eq!(pages.iter().filter(|page| page.contains(rules)).count(), 25);
    assert_eq!(many.qr_codes(49, 200), [link(25)]);
}

#[test]
fn a_round_with_no_games_says_so() {
    assert!(print(Paper::A4, &round_of(Vec::new())).text().contains("This round has no games."));
}

#[test]
fn a_link_too_long_for_a_code_is_refused() {
    let mut game = blank(pack("generic"));
    game.link = Some("x".repeat(3000));
    assert!(matches!(render(&letterhead(Paper::A4), &round_of(vec![game])), Err(PrintError::LinkTooLong)));
}

/// A pack with everything at its limit, each part in a letter of its own.
fn wordy_pack() -> Pack {
    let cells = |letter: &str| json!(vec![letter.repeat(300); 12]);
    let mark = |index: u32| {
        let kind = ["edge", "limit", "flank", "deep-flank", "area"][index as usize % 5];
        let (label, bottom) = ("Ц".repeat(index as usize + 1), index + u32::from(kind == "area") * 9);
        format!("{{ kind = '{kind}', label = '{label}', from = [0, {index}], to = [100, {bottom}] }}")
    };
    let source = format!(
        "format = 1\nid = 'wordy'\nname = 'Wordy'\ncredit = '{}'\n\
         [[steps]]\nname = '{}'\ntext = '{}'\n\
         [[sheet.lines]]\nid = 'line'\nname = '{}'\nhelp = '{}'\npoints = 1\n\
         [table]\nwidth = 100\ndepth = 60\nunit = 'in'\nzones = [10, 10]\nmarks = [{}]\n\
         [[reference]]\nname = 'Wide'\non_card = true\ncolumns = {}\nrows = [{}]",
        "Б".repeat(500),
        "Г".repeat(60),
        "Д".repeat(1000),
        "З".repeat(60),
        "И".repeat(300),
        (0..40).map(mark).collect::<Vec<_>>().join(", "),
        cells("Л"),
        cells("П"),
    );
    Pack::parse(&source).unwrap()
}

#[test]
fn long_texts_wrap_shrink_or_run_on() {
    let plan = json!({"title": "Ф".repeat(100), "text": "Ш ".repeat(1000)});
    let mut game = game(&wordy_pack(), &plan, 9999);
    (game.a.name, game.b.army) = ("Ж".repeat(100), "Ю".repeat(100));
    (game.table_name, game.terrain) = ("Я".repeat(100), "Э".repeat(5000));
    let content = Cards { warning: "Ч ".repeat(200), finish: "Ы".repeat(30), ..round_of(vec![game]) };
    let pdf = print(Paper::Letter, &content);
    let (words, sides) = (pdf.tidy_words(), pdf.pages().len());
    assert!(sides > 2 && sides % 2 == 0, "{sides} sides");
    let counts = |letters: &str| letters.chars().map(|letter| count(&words, letter)).collect::<Vec<_>>();
    assert_eq!(counts("БГДЗИЦЛП"), [500, 60, 1000, 60, 300, 820, 3600, 3600]);
    assert_eq!(counts("ФШЖЮЯЭЧЫ"), [100 * sides, 1000, 200, 100, 100, 5000, 200, 30]);
}

#[test]
fn reference_sheets_are_whole_and_credit_their_game() {
    for (pack, paper) in built_in().iter().flat_map(|pack| [(pack, Paper::A4), (pack, Paper::Letter)]) {
        let pdf = print_reference(paper, pack);
        let pages = pdf.pages_as_drawn();
        assert!(pages.len() <= if pack.has_generator() { 2 } else { 1 }, "{} on {paper:?}", pack.id());
        let printed = squeezed(&pages.concat());
        for section in pack.reference() {
            for text in section
                .rows
                .iter()
                .flatten()
                .chain(&section.columns)
                .chain(&section.notes)
                .chain([&section.name])
            {
                assert!(printed.contains(&squeezed(text)), "{} lacks {text}", pack.id());
            }
        }
        assert!(printed.contains(&squeezed(pack.credit())));
        assert!(smallest_type(&pdf.tidy_words()) > 6.4);
    }
    assert!(print_reference(Paper::A4, pack("generic")).text().contains("no reference tables"));
}
