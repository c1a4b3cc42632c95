//! Each rule that those cases do not break.

use adjutant_domain::terrain::*;
use serde_json::json;

use crate::tables::*;
use crate::{modern, rules_in, spearhead};

/// Puts pieces of one size in the middle of some zones.
fn filling(mut map: TableMap, kind: Kind, size: Point, zones: &[u32]) -> TableMap {
    for zone in zones {
        let [x, y] = map.zone_corner(*zone);
        map.add(block(kind, [x + 300, y + 300], size));
    }
    map
}

#[track_caller]
fn assert_among(map: TableMap, code: &str, is_found: bool) {
    let found = verdict(&*spearhead(), &map);
    assert_eq!(found.split(' ').any(|each| each == code), is_found, "{found}");
}

#[test]
fn candidates_are_key_terrain_and_one_to_a_zone() {
    assert_finds(
        temperate().demote(VILLAGE_IN_6).change(GREAT_WOOD, |wood| wood.candidate = true),
        "not-key-terrain",
    );
    assert_finds(
        temperate().swap(BRIDGE, objective(block(Kind::Bridge, [300, 450], [40, 60]))),
        "not-key-terrain no-bridge?",
    );
    assert_finds(temperate().demote(VILLAGE_IN_6), "candidates-in-zone");
    assert_finds(temperate().with(candidate(village([300, 450]))), "candidates-in-zone");
    assert_finds(
        temperate().change(TOWN, |town| town.candidate = false),
        "candidates-in-zone objective-not-candidate",
    );
    assert_finds(desert().with(candidate(hill([1400, 500]))), "candidates-in-zone");
}

#[test]
fn a_place_that_is_no_candidate_only_warns_near_an_edge_and_equal_hills_both_do() {
    assert_finds(temperate().with(village([300, 100])), "centre-near-edge? part-near-edge?");
    assert_finds(temperate().swap(LOW_HILL, hill([1400, 100])), "");
}

#[test]
fn towns_have_their_games_sizes_and_numbers() {
    let sized = |kind, sectors| {
        let map = temperate().swap(TOWN, objective(town(kind, [400, 900], sectors)));
        [verdict(&*spearhead(), &map), verdict(&*modern(), &map)]
    };
    assert_eq!(sized(Kind::LargeTown, 3), ["", ""]);
    assert_eq!(sized(Kind::LargeTown, 5), ["sectors", ""]);
    assert_eq!(sized(Kind::SmallTown, 3), ["sectors", "sectors?"]);
    assert_eq!(sized(Kind::Village, 2), ["sectors", "sectors"]);
    let large = temperate().swap(TOWN, objective(town(Kind::LargeTown, [300, 900], 3)));
    assert_finds(large.clone().with(village([300, 700])), "large-town-alone");

    let small = |map: TableMap, number, at| {
        map.swap(number, candidate(town(Kind::SmallTown, at, 2)))
            .change(number, |town| town.objective = number == VILLAGE_IN_2)
    };
    let two_more =
        |map| small(small(map, VILLAGE_IN_2, [900, 450]), VILLAGE_IN_6, [1500, 900]).without(GREAT_WOOD);
    assert_eq!(verdict(&*modern(), &two_more(large)), "");
    assert_eq!(verdict(&*modern(), &two_more(temperate())), "towns");
    assert_eq!(verdict(&*modern(), &temperate().with(town(Kind::SmallTown, [300, 700], 2))), "towns");
}

#[test]
fn only_a_hill_spreads_and_only_into_an_empty_zone() {
    let spread = |x| temperate().swap(HILL_IN_5, objective(hill([x, 900])));
    assert_finds(spread(1100), "");
    let backwards = temperate().swap(LOW_HILL, block(Kind::Hill, [1250, 100], [150, 100]));
    assert_finds(backwards.clone(), "hill-in-filled-zone");
    assert_finds(backwards.unordered(), "");
    assert_finds(temperate().swap(FIELD, block(Kind::Field, [550, 1080], [200, 150])), "outside-zone?");
    assert_finds(temperate().swap(FIELD, block(Kind::Field, [500, 1080], [200, 150])), "");
}

#[test]
fn an_edge_hill_stays_on_an_edge_of_its_zone() {
    let at = |y| {
        temperate().swap(LOW_HILL, Piece { straight_side: true, ..block(Kind::Hill, [1300, y], [150, 100]) })
    };
    assert_finds(at(50), "");
    assert_finds(at(60), "edge-hill");
}

#[test]
fn each_player_has_two_wooded_zones_at_most() {
    let wooded = |zones: &[u32]| filling(temperate(), Kind::Wood, [540, 540], zones);
    assert_among(wooded(&[1, 2, 4]), "wooded-zones", false);
    assert_among(wooded(&[4, 5]), "wooded-zones", true);
    assert_among(wooded(&[4, 5]).unordered(), "wooded-zones", false);
    assert_among(wooded(&[1, 2, 4, 5]).unordered(), "wooded-zones", true);
}

#[test]
fn jungle_is_agreed_large_and_in_two_zones_at_most() {
    let jungle = temperate().change(GREAT_WOOD, |wood| wood.kind = Kind::Jungle);
    assert_finds(jungle.clone(), "jungle-not-allowed");
    let agreed = TableMap { jungle_agreed: true, ..jungle };
    let low = serde_json::from_value(json!({"year": 1968, "theatre": "other", "intensity": "low"})).unwrap();
    assert_eq!(verdict(&*modern(), &agreed), "jungle-not-allowed");
    assert_eq!(verdict(&*rules_in("modern-spearhead", Some(&low)), &agreed), "");
    assert_finds(filling(agreed.clone(), Kind::Jungle, [200, 200], &[5]), "jungle-zones");
    assert_finds(filling(agreed.clone(), Kind::Jungle, [540, 540], &[5]), "");
    assert_finds(filling(agreed, Kind::Jungle, [540, 540], &[4, 5]), "jungle-zones");
}

#[test]
fn a_coast_is_shallow_and_one_to_a_player() {
    let lake = |y, reach| block(Kind::Coast, [reach / 2, y], [reach, 200]);
    assert_finds(temperate().with(lake(150, 150)), "");
    assert_finds(temperate().with(lake(150, 152)), "coast-depth");
    assert_finds(temperate().with(block(Kind::Coast, [150, 150], [100, 100])), "coast-depth");
    assert_finds(temperate().with(lake(150, 100)).with(lake(750, 100)), "");
    assert_finds(temperate().with(lake(150, 100)).with(lake(450, 100)).unordered(), "coasts");
}

#[test]
fn a_watercourse_goes_forward_and_ends_somewhere() {
    let stream = |zone, points: &[Point]| {
        temperate().with(line(Kind::Stream, points)).change(19, |stream| stream.zone = zone)
    };
    assert_finds(stream(5, &[[1000, 1200], [1800, 1100]]), "");
    assert_finds(stream(6, &[[1000, 1200], [1800, 1100]]), "water-in-filled-zone");
    assert_finds(stream(5, &[[1000, 1200], [1200, 1100]]), "water-not-carried-on water-stops");
    assert_finds(stream(5, &[[1000, 1200], [1100, 1100]]), "water-stops?");
    assert_finds(
        stream(5, &[[1000, 1200], [1100, 1100]]).with(block(Kind::Marsh, [1100, 1100], [80, 80])),
        "",
    );
    assert_among(
        temperate().with(line(Kind::Canal, &[[700, 1200], [1100, 1200], [900, 1100], [700, 1200]])),
        "river-zones",
        true,
    );
}

#[test]
fn soft_ground_and_marsh_are_limited() {
    assert_finds(filling(temperate(), Kind::SoftGround, [80, 80], &[5]), "");
    assert_finds(filling(temperate(), Kind::SoftGround, [80, 80], &[5, 5]), "soft-ground");
    assert_finds(filling(temperate(), Kind::Marsh, [80, 80], &[5]), "dry-marsh?");
    assert_finds(filling(temperate(), Kind::Marsh, [400, 300], &[1]), "");
    assert_finds(filling(temperate(), Kind::Marsh, [400, 300], &[5]), "marsh-needs-water dry-marsh?");
    assert_finds(filling(temperate(), Kind::Marsh, [420, 320], &[1, 2]), "marsh-zones");
    assert_finds(filling(temperate(), Kind::Marsh, [420, 320], &[1, 2]).unordered(), "");
}

#[test]
fn roads_join_everything_and_leave_by_every_edge() {
    assert_finds(temperate().with(village([480, 480])), "not-joined-by-road");
    assert_finds(temperate().with(line(Kind::Road, &[[1400, 0], [1400, 100]])), "not-joined-by-road?");
    assert_finds(temperate().change(R2, |road| road.outline[0] = [100, 900]), "short-edge-exits");
    let fan = |map: TableMap, x| map.with(line(Kind::Road, &[[1500, 900], [x, 1200]]));
    assert_finds(fan(temperate(), 1300), "");
    assert_finds(fan(fan(temperate(), 1300), 1700), "long-edge-exits");
    assert_finds(temperate().with(line(Kind::Road, &[[450, 200], [450, 800]])), "no-bridge?");
    assert_finds(temperate().change(R4, |road| road.kind = Kind::DesertRoad), "desert-road-outside-desert");
}

#[test]
fn on_boards_only_a_farm_stands_off_the_road() {
    let on_boards =
        |farm| TableMap { boards: true, ..temperate().with(Piece { farm, ..village([480, 480]) }) };
    assert_finds(on_boards(false), "off-modelled-road");
    assert_finds(on_boards(true), "");
}

#[test]
fn a_desert_is_dry_and_mostly_firm() {
    for kind in [Kind::Wood, Kind::Jungle, Kind::Marsh, Kind::Bridge] {
        assert_finds(filling(desert(), kind, [60, 60], &[2]), "not-in-desert");
    }
    assert_finds(filling(desert(), Kind::Field, [60, 60], &[2]), "");
    assert_finds(filling(desert(), Kind::SoftGround, [400, 300], &[3]), "");
    let dune = Piece { dune: true, ..block(Kind::Hill, [900, 300], [400, 300]) };
    assert_finds(desert().with(dune), "soft-zones");
}

#[test]
fn desert_roads_are_few_and_serve_the_town() {
    let road = |points: &[Point]| desert().change(DESERT_ROAD, |road| road.outline = points.to_vec());
    assert_finds(road(&[[0, 300], [1800, 300]]), "");
    assert_finds(road(&[[0, 300], [1400, 300], [1400, 1200]]), "desert-road-zones");
    assert_finds(road(&[[0, 300], [600, 300]]), "desert-road-not-carried-on");
    assert_finds(road(&[[300, 300], [900, 300], [900, 500]]), "desert-town-roads");
    assert_finds(desert().with(line(Kind::Road, &[[1500, 900], [1800, 900]])), "stray-road");

    let late = |points: &[Point], zone| road(points).change(DESERT_ROAD, |road| road.zone = zone);
    assert_finds(late(&[[0, 300], [900, 300], [900, 0]], 2), "");
    assert_finds(late(&[[0, 300], [1800, 300]], 3), "desert-road-in-filled-zone");
    let apart = late(&[[800, 0], [900, 300], [1000, 0]], 2).with(line(Kind::Road, &[[0, 300], [300, 300]]));
    assert_finds(apart, "desert-road-misses-town desert-town-roads?");
}

#[test]
fn what_software_cannot_decide_is_listed_for_a_person() {
    let judged = |map: TableMap| spearhead().to_judge(&map).join(" ");
    assert!(judged(temperate()).contains("spot heights") && !judged(temperate()).contains("winter"));
    assert!(judged(TableMap { ground: Ground::Snow, ..temperate() }).contains("winter"));
}

#[test]
fn a_map_that_cannot_be_drawn_is_refused() {
    let shaped = |outline: &[Point]| temperate().change(FIELD, |field| field.outline = outline.to_vec());
    for (map, cause) in [
        (TableMap { zone_side: 0, ..temperate() }, "1800 mm wide"),
        (TableMap { filled: vec![1, 1, 2, 3, 4, 5], ..temperate() }, "each zone once"),
        (shaped(&[]), "Field 10 would have no area"),
        (shaped(&[[0, 0], [100, 100], [100, 0], [0, 50]]), "crosses itself"),
        (shaped(&[[i32::MAX, i32::MIN], [0, 0], [5, 9]]), "over the edge"),
        (shaped(&[[1, 1]; 101]), "more than 100 points"),
        (temperate().change(R4, |road| road.outline = vec![[5, 5]; 2]), "Road 18 would have no length"),
        (temperate().change(R4, |road| road.outline.truncate(1)), "no length"),
        (temperate().change(R4, |road| road.zone = 7), "zone"),
        (temperate().change(R4, |road| road.number = 1), "Two pieces"),
        (temperate().change(LOW_HILL, |hill| hill.top.clear()), "a top"),
        (filling(temperate(), Kind::Field, [50, 50], &[1; 83]), "the limit is 100"),
    ] {
        let refusal = spearhead().admit(&map).unwrap_err();
        assert!(refusal.detail.contains(cause), "{refusal}");
    }
}

#[test]
fn a_piece_stays_partly_in_its_own_zone() {
    assert_among(temperate().change(LOW_HILL, |hill| hill.zone = 4), "left-zone", true);
}
