//! What chat programs, mail and word processors do to a list does not change how it reads.

use crate::list;
use crate::samples::{JSON, TEXTS, XML};

const WRAPPINGS: [fn(&str) -> String; 6] = [
    |text| text.replace('\n', "\r\n"),
    |text| format!("\u{FEFF}{text}"),
    |text| text.replace('\n', " \t\n\n"),
    |text| format!("\n \n```\n{text}\n```\n\n"),
    |text| format!("```text\r\n{text}\r\n```"),
    |text| format!("```{text}```"),
];

#[test]
fn line_ends_fences_and_blank_lines_change_nothing() {
    for text in TEXTS.into_iter().chain([XML, JSON]) {
        for wrap in WRAPPINGS {
            assert_eq!(list(&wrap(text)), list(text), "{}", wrap(text));
        }
    }
}

#[test]
fn odd_spaces_and_thousands_separators_change_nothing() {
    for text in TEXTS {
        for pasted in [
            text.replace(' ', "\u{A0}"),
            text.replace(' ', " \u{200B} "),
            text.replace("\n  ", "\n"),
            text.replace('\n', "\r"),
            text.replace("1285", "1,285").replace("1000", "1,000").replace("2000", "2,000"),
            text.replace("1285", "1\u{202F}285").replace("1000", "1.000"),
        ] {
            assert_eq!(list(&pasted), list(text), "{pasted}");
        }
    }
}

#[test]
fn points_may_be_spelt_in_any_case() {
    let prices = |text: &str| {
        let list = list(text);
        (list.stated_total, list.units.into_iter().map(|unit| (unit.name, unit.cost)).collect::<Vec<_>>())
    };
    for text in TEXTS {
        for word in ["points", "POINTS", "Pts", "PTS", "Pkt."] {
            let pasted = text.replace("Points", "pts").replace("pts", word);
            assert_eq!(prices(&pasted), prices(text), "{pasted}");
        }
    }
}
