//! How long the largest real kind of roster takes to read: 700 KB, most of it rules text.
//!
//! `cargo bench -p adjutant-domain --bench list_files`

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use adjutant_domain::list_files::{Cost, ReadList, read};

const SIZE: usize = 700_000;
const RUNS: usize = 51;
const MODELS: u32 = 3;
const WEAPONS: u32 = 3;
const RULE: &str = "Each time this unit wades, it may move 6&quot; through reeds &amp; shallow water. ";

fn main() -> Result<(), Box<dyn Error>> {
    let (mut units, mut count): (String, u32) = (String::new(), 0);
    while units.len() < SIZE {
        let weapons: String = (0..WEAPONS).map(|n| selection("upgrade", n, "")).collect();
        let models: String = (0..MODELS).map(|n| selection("model", n, &weapons)).collect();
        units += &selection("unit", count, &models);
        count += 1;
    }
    let roster: String = format!(
        r#"<?xml version="1.0"?><roster><forces><force catalogueName="Fen Wardens" catalogueRevision="5">
        <selections>{units}</selections></force></forces></roster>"#
    );
    let expected: Cost = Cost::from(5 * count * (1 + MODELS * (1 + WEAPONS)));

    let mut times: Vec<Duration> = Vec::new();
    for _ in 0..RUNS {
        let start: Instant = Instant::now();
        let list: Option<ReadList> = read(black_box(&roster))?;
        times.push(start.elapsed());
        if list.and_then(|list| list.total) != Some(expected) {
            return Err(format!("the roster did not add up to {expected}").into());
        }
    }
    times.sort();
    let median: f64 = times[RUNS / 2].as_secs_f64() * 1e3;
    println!("A roster of {} KB and {count} units, median of {RUNS}: {median:.1} ms", roster.len() / 1000);
    Ok(())
}

fn selection(kind: &str, number: u32, inside: &str) -> String {
    let id: String =
        format!(r#"id="{number:04x}-51b2-306e-1021" entryId="9893-c379-920b-8982::{number:04x}""#);
    let characteristics: String = ["Range", "A", "Skill", "S", "AP", "D"]
        .map(|name| format!(r#"<characteristic name="{name}" typeId="2337-daa1-6682">3</characteristic>"#))
        .concat();
    let rule: String = RULE.repeat(5);
    format!(
        r#"<selection {id} name="Fen {kind} {number}" number="1" type="{kind}">
        <rules><rule {id} name="Wades" hidden="false"><description>{rule}</description></rule></rules>
        <profiles><profile {id} name="Pole"><characteristics>{characteristics}</characteristics></profile></profiles>
        <selections>{inside}</selections>
        <costs><cost name=" PL" typeId="e356" value="1.0"/><cost name="pts" typeId="51b2" value="5.0"/></costs>
        <categories><category {id} name="Infantry" primary="true"/></categories>
        </selection>"#
    )
}
