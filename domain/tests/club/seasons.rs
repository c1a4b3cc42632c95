use adjutant_domain::seasons::{Counted, Scheme, Settings, Table, field_of};

/// People are letters from A, and a dash is someone else. "AB-C" has C fourth of four.
fn event(order: &str, weight: &str) -> Counted {
    let placed = order.bytes().zip(1..).filter(|(letter, _)| *letter != b'-');
    let places = placed.map(|(letter, place)| (usize::from(letter - b'A'), place)).collect();
    Counted { weight: weight.parse().unwrap(), field: order.len() as u32, places }
}

fn season(points: Scheme, best: Option<u32>) -> Settings {
    Settings { name: "Year".to_owned(), best, points }
}

/// "1 A 30/59": the place, the person, their points and their total.
fn shown(settings: &Settings, events: &[Counted]) -> Vec<String> {
    let rows = Table::new(settings, events, 26).rows.into_iter();
    rows.map(|row| {
        format!("{} {} {}/{}", row.place_label(), (b'A' + row.person as u8) as char, row.points, row.total)
    })
    .collect()
}

#[test]
fn each_scheme_gives_its_points_times_the_weight() {
    let events = [event("ABCD", "1.5")];
    for (points, expected) in [
        (Scheme::ByPlace { first: 10, step: 4 }, ["1 A 15/15", "2 B 9/9", "3 C 3/3", "4 D 0/0"]),
        (Scheme::ShareOfField { first: 10 }, ["1 A 15/15", "2 B 11.3/11.3", "3 C 7.5/7.5", "4 D 3.8/3.8"]),
        (Scheme::Table { places: vec![8, 4], others: 2 }, ["1 A 12/12", "2 B 6/6", "=3 C 3/3", "=3 D 3/3"]),
    ] {
        assert_eq!(shown(&season(points, None), &events), expected);
    }
}

#[test]
fn the_best_results_count_and_a_tie_goes_to_the_total() {
    let settings = season(Scheme::ByPlace { first: 30, step: 1 }, Some(1));
    let events = [event("ABC", "1"), event("B-A", "1"), event("D", "1")];
    assert_eq!(shown(&settings, &events), ["1 B 30/59", "2 A 30/58", "3 D 30/30", "4 C 28/28"]);
    let leader = Table::new(&settings, &events, 4).rows.remove(0);
    assert_eq!(leader.scores.iter().map(|score| score.counts).collect::<Vec<_>>(), [false, true]);
    assert_eq!(leader.running(&settings, 3), [29.0, 30.0, 30.0]);
}

#[test]
fn the_ranking_is_exact_whatever_is_shown() {
    let settings = season(Scheme::ShareOfField { first: 1 }, None);
    let thirds = [event("--A", "1"), event("--A", "1"), event("--A", "1"), event("B", "1")];
    assert_eq!(shown(&settings, &thirds), ["=1 A 1/1", "=1 B 1/1"]);
    let close = [event("-------A", "1"), event("------B", "1")];
    assert_eq!(shown(&settings, &close), ["1 B 0.1/0.1", "2 A 0.1/0.1"]);
}

#[test]
fn the_largest_figures_do_not_overflow() {
    let fields = 9501..=10_000;
    let heavy = |field| Counted { weight: "100".parse().unwrap(), field, places: vec![(0, 1)] };
    let settings = season(Scheme::ShareOfField { first: 100_000 }, None);
    assert_eq!(shown(&settings, &fields.map(heavy).collect::<Vec<_>>()), ["1 A 5000000000/5000000000"]);
}

#[test]
fn settings_and_fields_that_make_no_sense_are_refused() {
    let refusal = |points, best| season(points, best).checked().unwrap_err().detail;
    assert!(refusal(Scheme::Table { places: vec![], others: 0 }, None).contains("is empty"));
    assert!(refusal(Scheme::Table { places: vec![5, 8], others: 0 }, None).contains("A lower place"));
    assert!(refusal(Scheme::Table { places: vec![5], others: 6 }, None).contains("A lower place"));
    assert!(refusal(Scheme::ShareOfField { first: 10 }, Some(0)).contains("500"));
    assert_eq!([field_of(&[1, 1, 1], None).ok(), field_of(&[1, 9], None).ok()], [Some(3), Some(9)]);
    assert!(field_of(&[1, 9], Some(8)).unwrap_err().detail.contains("has a place 9"));
}
