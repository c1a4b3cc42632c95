//! The two legal tables, and eighteen changes to them.

use adjutant_domain::terrain::*;

use crate::tables::*;
use crate::{modern, spearhead};

fn with_town_at(y: i32) -> TableMap {
    let moved = temperate().swap(TOWN, objective(town(Kind::SmallTown, [300, y], 2)));
    moved.change(R2, |road| road.outline[1] = [300, y])
}

#[test]
fn both_tables_are_legal_in_both_games_whoever_laid_them() {
    for map in [temperate(), desert(), temperate().unordered(), desert().unordered()] {
        assert_eq!([verdict(&*spearhead(), &map), verdict(&*modern(), &map)], ["", ""]);
    }
    assert_eq!([temperate(), desert()].map(|map| spearhead().terrain(&map).objectives), [5, 3]);
}

#[test]
fn a_town_240_from_the_edge_is_too_near() {
    assert_finds(with_town_at(960), "centre-near-edge");
    let finding = spearhead().findings(&with_town_at(960)).remove(0);
    assert_eq!(
        finding.message,
        "Small town 9 has its centre 240 mm from an edge. Move it in until that is 250 mm or more."
    );
    assert_eq!((finding.section, finding.pieces), ("§3.1.2.1–2", vec![TOWN]));
}

#[test]
fn a_town_on_the_limit_is_legal() {
    assert_finds(with_town_at(950), "");
}

#[test]
fn a_hill_top_may_not_come_within_150_of_the_edge() {
    let long = Piece { top: rectangle([900, 900], [100, 320]), ..block(Kind::Hill, [900, 900], [300, 400]) };
    assert_finds(temperate().swap(HILL_IN_5, objective(long)), "part-near-edge");
}

#[test]
fn the_lower_hill_is_no_candidate() {
    let map = temperate().demote(HILL_IN_3).change(LOW_HILL, |hill| *hill = objective(hill.clone()));
    assert_finds(map, "centre-near-edge part-near-edge not-highest-hill");
}

#[test]
fn a_central_candidate_may_not_hide_behind_the_river() {
    let map = temperate().swap(VILLAGE_IN_2, objective(village([900, 280])));
    let map =
        map.change(R2, |road| road.outline[3] = [900, 280]).change(R3, |road| road.outline[1] = [900, 280]);
    assert_finds(map, "candidate-behind-river");
}

#[test]
fn a_central_river_bridge_is_no_candidate() {
    let map = temperate().demote(VILLAGE_IN_2).with(objective(block(Kind::Bridge, [640, 280], [40, 60])));
    assert_finds(
        map.with(line(Kind::Road, &[[640, 280], [900, 450]])),
        "central-bridge candidate-behind-river",
    );
}

#[test]
fn a_river_may_not_reach_a_third_zone_though_a_stream_may() {
    let map =
        temperate().change(RIVER_IN_2, |river| river.outline = vec![[600, 300], [1200, 300], [1250, 0]]);
    let map = map.with(block(Kind::Bridge, [967, 300], [40, 60]));
    assert_finds(map.clone(), "river-zones");
    let as_stream = |piece: &mut Piece| piece.kind = Kind::Stream;
    assert_finds(map.change(RIVER_IN_1, as_stream).change(RIVER_IN_2, as_stream), "");
}

#[test]
fn a_second_town_is_only_for_the_modern_game() {
    let map = temperate().swap(VILLAGE_IN_2, objective(town(Kind::SmallTown, [900, 450], 2)));
    assert_eq!([verdict(&*spearhead(), &map), verdict(&*modern(), &map)], ["towns", ""]);
}

#[test]
fn a_town_shares_its_zone_with_one_village_at_most() {
    let one = temperate().with(village([300, 700]));
    assert_finds(one.clone(), "");
    assert_finds(one.with(village([480, 780])), "villages-in-zone");
}

#[test]
fn a_hill_in_a_great_wood_is_no_candidate_though_in_jungle_it_is() {
    let map = temperate().swap(VILLAGE_IN_6, candidate(hill([1500, 900])));
    assert_finds(map.clone(), "hill-in-wood");
    assert_finds(
        TableMap { jungle_agreed: true, ..map.change(GREAT_WOOD, |wood| wood.kind = Kind::Jungle) },
        "",
    );
}

#[test]
fn a_wood_just_under_two_thirds_should_be_in_pieces() {
    assert_finds(temperate().swap(GREAT_WOOD, block(Kind::Wood, [1500, 900], [480, 500])), "single-wood?");
}

#[test]
fn soft_ground_is_measured_across_its_diagonal() {
    assert_finds(
        temperate().swap(SOFT_GROUND, block(Kind::SoftGround, [700, 1100], [100, 100])),
        "soft-ground",
    );
}

#[test]
fn no_lake_is_central() {
    assert_finds(temperate().with(block(Kind::Coast, [1000, 1160], [300, 80])), "central-coast");
}

#[test]
fn a_long_edge_needs_two_exits() {
    assert_finds(temperate().without(R4), "long-edge-exits");
    assert!(
        spearhead().findings(&temperate().without(R4))[0]
            .message
            .starts_with("The bottom edge has 1 road exit")
    );
}

#[test]
fn six_objectives_are_too_many() {
    let map = temperate().change(VILLAGE_IN_6, |village| village.objective = true);
    assert_eq!(spearhead().terrain(&map).objectives, 5);
    assert_finds(map, "objectives");
}

#[test]
fn a_desert_has_two_settlements_at_most() {
    assert_finds(desert().with(village([900, 480])), "desert-settlements");
}

#[test]
fn four_desert_candidates_do_not_give_four_objectives() {
    assert_finds(desert().change(DESERT_VILLAGE, |village| village.objective = true), "objectives");
}

#[test]
fn each_player_places_a_desert_candidate() {
    let not_named = |piece: &mut Piece| piece.objective = false;
    let map =
        desert().without(DESERT_VILLAGE).change(DESERT_TOWN, not_named).change(DESERT_HILL_IN_3, not_named);
    assert_finds(map.clone(), "candidates-by-player");
    assert_finds(map.unordered(), "");
}
