//! Changing a map by hand, and measuring it.

use adjutant_domain::refusal::Result;
use adjutant_domain::terrain::*;
use serde_json::{Value, json};

use crate::spearhead;
use crate::tables::*;

fn edit(map: &TableMap, edit: Value) -> Result<TableMap> {
    map.edited(&serde_json::from_value(edit).unwrap(), &*spearhead(), 7)
}

fn generated(seed: u64) -> TableMap {
    spearhead().generate(&Order::new(seed, Ground::ALL[seed as usize % 3])).unwrap()
}

#[test]
fn an_illegal_move_is_made_and_found_and_can_be_mended() {
    let moved = edit(&temperate(), json!({"do": "move", "piece": TOWN, "to": [300, 1000]})).unwrap();
    assert_eq!(moved.piece(R2).unwrap().outline[..2], [[0, 900], [300, 1000]]);
    assert_finds(moved.clone(), "centre-near-edge");
    assert_finds(edit(&moved, json!({"do": "move", "piece": TOWN, "to": [320, 930]})).unwrap(), "");
}

#[test]
fn a_piece_stops_at_the_edge_and_joins_the_zone_that_it_is_in() {
    let moved = edit(&temperate(), json!({"do": "move", "piece": FIELD, "to": [1800, 0]})).unwrap();
    assert_eq!((moved.piece(FIELD).unwrap().centre(), moved.piece(FIELD).unwrap().zone), ([1700, 75], 3));
}

#[test]
fn a_road_is_led_to_an_edge_by_its_end() {
    let added = edit(&temperate().without(R4), json!({"do": "add", "kind": "road", "zone": 6})).unwrap();
    let inner =
        edit(&added, json!({"do": "move-end", "piece": R4, "last": false, "to": [1500, 900]})).unwrap();
    assert_finds(inner.clone(), "long-edge-exits");
    assert_finds(
        edit(&inner, json!({"do": "move-end", "piece": R4, "last": true, "to": [1450, 1200]})).unwrap(),
        "",
    );
}

#[test]
fn a_new_candidate_takes_over_from_its_zones_old_one() {
    let map = edit(&temperate(), json!({"do": "set", "piece": LOW_HILL, "candidate": true, "contours": 3}))
        .unwrap();
    let worth = |number| (map.piece(number).unwrap().candidate, map.piece(number).unwrap().objective);
    assert_eq!(
        (worth(LOW_HILL), worth(HILL_IN_3), map.piece(LOW_HILL).unwrap().contours()),
        ((true, true), (false, false), 3)
    );
    assert_finds(map, "centre-near-edge part-near-edge");
}

#[test]
fn roads_laid_again_mend_a_table_that_has_none() {
    for seed in 0..4 {
        let mut map = generated(seed);
        map.pieces.retain(|piece| !piece.kind.is_road());
        let mended = edit(&map, json!({"do": "lay-roads"})).unwrap();
        assert!(mended.pieces.iter().any(|piece| piece.kind.is_road()));
        assert_finds(mended, "");
    }
}

#[test]
fn an_edit_that_makes_no_sense_is_refused() {
    for (asked, cause) in [
        (json!({"do": "remove", "piece": 99}), "no piece 99"),
        (json!({"do": "move", "piece": TOWN, "to": [i32::MIN, 5]}), "Choose from 0 to 1800"),
        (json!({"do": "move-end", "piece": TOWN, "last": true, "to": [5, 5]}), "Small town 9 has no ends"),
        (json!({"do": "move-end", "piece": R4, "last": true, "to": [1500, 900]}), "no length"),
        (json!({"do": "resize", "piece": GREAT_WOOD, "percent": 300}), "over the edge"),
        (json!({"do": "resize", "piece": BRIDGE, "percent": 50}), "smaller than 30 mm"),
        (json!({"do": "set", "piece": FIELD, "contours": 2}), "not a hill"),
        (json!({"do": "set", "piece": LOW_HILL, "contours": 0}), "Choose from 1 to 4"),
        (json!({"do": "add", "kind": "wood", "zone": 0}), "Choose from 1 to 6"),
    ] {
        let refusal = edit(&temperate(), asked).unwrap_err();
        assert!(refusal.detail.contains(cause), "{refusal}");
    }
}

#[test]
fn no_run_of_edits_leaves_a_map_that_cannot_be_checked_or_drawn() {
    let mut taken = 0;
    for seed in 0..6 {
        let (mut map, mut luck) = (generated(seed), fastrand::Rng::with_seed(seed));
        for step in 0..60 {
            let (piece, to) =
                (luck.choice(&map.pieces).unwrap().number, [luck.i32(0..=1800), luck.i32(0..=1200)]);
            let asked = match luck.u8(..7) {
                0 => json!({"do": "move", "piece": piece, "to": to}),
                1 => json!({"do": "move-end", "piece": piece, "last": luck.bool(), "to": to}),
                2 => json!({"do": "turn", "piece": piece, "degrees": luck.i32(-360..=360)}),
                3 => json!({"do": "resize", "piece": piece, "percent": luck.u32(25..=400)}),
                4 => json!({"do": "set", "piece": piece, "objective": luck.bool()}),
                5 => json!({"do": "remove", "piece": piece}),
                _ => json!({"do": "add", "kind": luck.choice(Kind::ALL), "zone": luck.u32(1..=6)}),
            };
            if let Ok(edited) = edit(&map, asked) {
                (map, taken) = (edited, taken + 1);
            }
            if step % 10 == 9 {
                verdict(&*spearhead(), &map);
                assert!(map.pieces.iter().all(|piece| !piece.marks().is_empty()));
                assert_eq!(map.measurements().len(), map.pieces.len());
            }
        }
    }
    assert!(taken > 250, "{taken}");
}

#[test]
fn places_are_measured_from_the_nearest_edges() {
    let measurements = temperate().measurements();
    let line_of = |number: u32| {
        let Measurement { what, size, places, .. } = &measurements[number as usize - 1];
        format!("{what}; {size}; {}", places.join(" to "))
    };
    assert_eq!(line_of(HILL_IN_3), "Hill, 2 contours; 300 × 200; right 300, top 300");
    assert_eq!(line_of(FIELD), "Hedged field; 200 × 150; left 130, bottom 120");
    assert_eq!(line_of(R3), format!("Road; 490 long; right 700, top 0 to no. {VILLAGE_IN_2}"));
    assert_eq!(
        line_of(RIVER_IN_2),
        "River; 420 long; left 600, top 300 to left 800, top 200 to left 800, top 0"
    );
}

#[test]
fn the_totals_count_what_several_tables_need() {
    let all = totals(&[&temperate(), &desert()]);
    let lines: Vec<String> =
        all.iter().map(|total| format!("{} {} ({})", total.name, total.count, total.detail)).collect();
    assert_eq!(lines[0], "Hills 5 (1 small (to 200 mm), 4 medium (to 320 mm))");
    assert_eq!(lines[2], "Town sectors 7 (3 villages, 2 small towns)");
    assert!(
        lines.contains(&"Rivers 2 (1.1 m in all)".to_owned())
            && !lines.iter().any(|line| line.starts_with("Streams"))
    );
    assert_eq!(all[0].short(&Stock([(Supply::Hills, 3)].into())), 2);
}
