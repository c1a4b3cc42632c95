//! Documents are read back with poppler, as a PDF viewer would read them.

mod army_lists;
mod cards;
mod frame;
mod games;
mod hall;
mod pairings;
mod poppler;
mod slips;
mod standings;

use adjutant_domain::tournament::event::Paper;
use chrono::TimeZone;
use poppler::Pdf;

use super::Letterhead;
use super::standings::{RoundCell, Row, Standings};

fn letterhead(paper: Paper) -> Letterhead {
    Letterhead {
        event: "Märkische Open".to_owned(),
        details: "Spearhead · 1 July 2027".to_owned(),
        printed: "Europe/Berlin"
            .parse::<adjutant_domain::time::Zone>()
            .unwrap()
            .with_ymd_and_hms(2027, 7, 1, 23, 30, 0)
            .unwrap(),
        paper,
    }
}

/// Standings after three rounds, in which everyone has the same scores.
fn standings_of(names: impl IntoIterator<Item = impl Into<String>>) -> Standings {
    let round = |score: &str, mark: &str| RoundCell { score: score.into(), mark: mark.into() };
    let row = |(name, place): (String, u32)| Row {
        place: place.to_string(),
        name,
        rounds: vec![round("10", "W"), round("6", "bye"), round("–", "")],
        total: "16".into(),
        figures: vec!["2".into(), "12.50".into()],
        ..Row::default()
    };
    Standings {
        title: "Standings after round 3".into(),
        rounds: vec![1, 2, 3],
        figures: vec!["Wins".into(), "SoS".into()],
        rows: names.into_iter().map(Into::into).zip(1..).map(row).collect(),
        notes: vec!["SoS: strength of schedule.".into()],
        ..Standings::default()
    }
}

fn numbered(count: usize) -> Vec<String> {
    (1..=count).map(|number| format!("Entrant{number:04}")).collect()
}

fn print_standings(paper: Paper, content: &Standings) -> Pdf {
    Pdf::new(&super::standings::render(&letterhead(paper), content).unwrap())
}
