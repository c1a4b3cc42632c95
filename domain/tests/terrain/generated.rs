//! `TERRAIN_SEEDS=10000` tries so many seeds of each kind of table. The benchmark always does.

use std::collections::{BTreeMap, BTreeSet};

use adjutant_domain::terrain::*;
use geo::{Area, BooleanOps, Intersects, LineString, Polygon, Rect};

use crate::tables::verdict;
use crate::{modern, spearhead};

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("TERRAIN_SEEDS").map_or(20, |count| count.parse().unwrap())
}

fn line(points: &[Point]) -> LineString {
    points.iter().map(|[x, y]| (f64::from(*x), f64::from(*y))).collect()
}

fn area(piece: &Piece) -> Polygon {
    Polygon::new(line(&piece.outline), Vec::new())
}

/// The part of some pieces that is in the top half.
fn share_on_top(map: &TableMap, kinds: &[Kind]) -> f64 {
    let top = Rect::new((0.0, 0.0), (1800.0, 600.0)).to_polygon();
    let areas = map.pieces.iter().filter(|piece| kinds.contains(&piece.kind)).map(area);
    areas.clone().map(|one| one.intersection(&top).unsigned_area()).sum::<f64>()
        / areas.map(|one| one.unsigned_area()).sum::<f64>()
}

fn assert_fair(map: &TableMap) {
    let mut depths: Vec<i32> = map.objectives().map(|piece| piece.centre()[1]).collect();
    depths.sort_unstable();
    assert!((depths.iter().sum::<i32>() / depths.len() as i32 - 600).abs() <= 26, "{depths:?}");
    assert!((depths[depths.len() / 2] - 600).abs() <= 110, "{depths:?}");
    assert!((share_on_top(map, &[Kind::Hill]) - 0.5).abs() <= 0.0801);
    if map.ground != Ground::Desert {
        assert!(
            (share_on_top(map, &[Kind::Wood, Kind::Village, Kind::SmallTown, Kind::LargeTown]) - 0.5).abs()
                <= 0.0801
        );
    }
}

fn assert_can_be_laid(map: &TableMap) {
    let areas: Vec<(&Piece, Polygon)> =
        map.pieces.iter().filter(|piece| !piece.kind.is_line()).map(|piece| (piece, area(piece))).collect();
    for (index, (piece, shape)) in areas.iter().enumerate() {
        for (other, other_shape) in &areas[..index] {
            assert!(!shape.intersects(other_shape), "{piece} lies on {other}");
        }
    }
}

#[test]
fn every_table_is_legal_fair_and_unlike_the_others() {
    for rules in [spearhead(), modern()] {
        for ground in Ground::ALL {
            let (mut layouts, mut kinds) = (BTreeSet::new(), BTreeSet::new());
            for seed in seeds() {
                let density = [Density::Usual, Density::Open, Density::Dense][seed as usize % 3];
                let map = rules.generate(&Order { density, ..Order::new(seed, ground) }).unwrap();
                println!("{ground:?} {seed}");
                assert_eq!((verdict(&*rules, &map).as_str(), map.ground), ("", ground));
                assert_fair(&map);
                assert_can_be_laid(&map);
                assert!(layouts.insert(map.objectives().map(Piece::centre).collect::<Vec<_>>()));
                kinds.extend(map.pieces.iter().map(|piece| piece.kind));
            }
            let expected: &[Kind] = match ground {
                Ground::Desert => {
                    &[Kind::Village, Kind::SmallTown, Kind::Hill, Kind::SoftGround, Kind::DesertRoad]
                }
                _ => &[
                    Kind::SmallTown,
                    Kind::LargeTown,
                    Kind::Bridge,
                    Kind::Wood,
                    Kind::Field,
                    Kind::River,
                    Kind::Stream,
                ],
            };
            assert!(expected.iter().all(|kind| kinds.contains(kind)), "{kinds:?}");
        }
    }
}

#[test]
fn a_seed_always_gives_the_same_table() {
    let [one, again] = [(); 2].map(|()| spearhead().generate(&Order::new(u64::MAX, Ground::Snow)).unwrap());
    assert_eq!(one, again);
}

#[test]
fn a_denser_table_has_more_on_it() {
    let pieces = |density| -> usize {
        let order = |seed| Order { density, ..Order::new(seed, Ground::Temperate) };
        (0..4).map(|seed| spearhead().generate(&order(seed)).unwrap().pieces.len()).sum()
    };
    assert!(
        pieces(Density::Open) < pieces(Density::Usual) && pieces(Density::Usual) < pieces(Density::Dense)
    );
}

#[test]
fn a_table_has_as_many_objectives_as_are_asked_for() {
    for ground in Ground::ALL {
        for count in [1, 3, 5] {
            let map =
                spearhead().generate(&Order { objectives: Some(count), ..Order::new(3, ground) }).unwrap();
            assert_eq!(map.objectives().count(), count as usize);
            assert_eq!(
                verdict(&*spearhead(), &map),
                if ground == Ground::Desert || count == 5 { "" } else { "objectives" }
            );
        }
    }
}

#[test]
fn a_table_keeps_within_any_stock_that_a_legal_one_can() {
    for seed in seeds() {
        let mut luck = fastrand::Rng::with_seed(seed);
        let mut owned = BTreeMap::new();
        for supply in Supply::ALL {
            owned.extend((luck.u8(..4) > 0).then(|| (supply, luck.u32(..8))));
        }
        let (ground, stock) = (Ground::ALL[seed as usize % 3], Stock(owned));
        let [hills, sectors] =
            [Supply::Hills, Supply::TownSectors].map(|supply| stock.limit(supply).unwrap_or(99));
        let lacking = if ground == Ground::Desert {
            2_u32.saturating_sub(hills + sectors)
        } else {
            6_u32.saturating_sub(hills + sectors)
        };
        let rules = if seed % 2 == 0 { spearhead() } else { modern() };
        let map = rules.generate(&Order { stock: stock.clone(), ..Order::new(seed, ground) }).unwrap();
        assert_eq!(verdict(&*rules, &map), "", "{seed}");
        let short: u32 =
            stock.shortages(&[&map]).iter().map(|shortage| shortage.needed - shortage.owned).sum();
        assert_eq!(short, lacking, "{seed}: {stock:?}");
    }
}

#[test]
fn a_table_can_be_all_hills_or_all_villages() {
    for (none, ground) in [Supply::Hills, Supply::TownSectors]
        .into_iter()
        .flat_map(|none| Ground::ALL.map(|ground| (none, ground)))
    {
        let map = spearhead()
            .generate(&Order { stock: Stock([(none, 0)].into()), ..Order::new(1, ground) })
            .unwrap();
        assert_eq!((verdict(&*spearhead(), &map).as_str(), none.taken_by(&map.pieces)), ("", 0));
    }
}
