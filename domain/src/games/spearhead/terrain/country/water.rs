//! Rivers, streams and lakes. Each runs from one player's edge to the other's, or between them, so it favours neither.

use std::f64::consts::PI;

use geo::Coord;

use super::super::edge::{BOTTOM, RIGHT};
use super::super::{WIDTH, ZONE_SIDE};
use super::draft::Draft;
use super::shapes::winding;
use crate::terrain::geometry::{coord, crossings, points};
use crate::terrain::{Kind, Piece, Point, Supply};

impl Draft<'_> {
    pub(super) fn lay_water(&mut self) {
        if !self.is_desert() {
            // One bridge would be too few to fight over.
            let can_have_river: bool = self.left(Supply::Rivers) > 0 && self.left(Supply::Bridges) >= 2;
            if can_have_river && self.luck.chance(0.45) {
                self.river();
            } else if self.left(Supply::Streams) > 0 && self.luck.chance(0.85) {
                self.stream();
            }
            if self.left(Supply::Streams) > 0 && self.luck.chance(0.45) {
                self.tributary();
            }
        }
        if self.left(Supply::Lakes) > 0 && self.luck.chance(0.14) {
            let zone: u32 = self.luck.pick(&[1, 3, 4, 6]).unwrap_or(1);
            let lake: Piece = self.lake(zone);
            if lake.outline.iter().all(|corner| !self.plot.at(coord(*corner)).by_water) {
                self.put(lake);
            }
        }
    }

    /// A bay along the short edge that is nearest to the zone.
    pub(super) fn lake(&mut self, zone: u32) -> Piece {
        let [left, top] = self.map.zone_corner(zone);
        let (length, depth): (f64, f64) = (self.luck.within(340.0..520.0), self.luck.within(95.0..118.0));
        let start: f64 = f64::from(top) + self.luck.within(10.0..f64::from(ZONE_SIDE) - 10.0 - length);
        let ripple: f64 = self.luck.within(0.0..2.0 * PI);
        let mut shore: Vec<Coord> = Vec::new();
        for step in 0..=20 {
            let along: f64 = f64::from(step) / 20.0;
            let inland: f64 =
                depth * (PI * along).sin().abs().powf(0.6) * (1.0 + 0.22 * (9.0 * along + ripple).sin());
            shore.push(Coord {
                x: if left < WIDTH / 2 { inland } else { RIGHT - inland },
                y: start + length * along,
            });
        }
        Piece::new(Kind::Coast, points(shore))
    }

    /// Down one flank, since a river may be in only two zones.
    fn river(&mut self) {
        let ends: [f64; 2] = [(); 2].map(|()| self.luck.within(200.0..480.0));
        let swings: [f64; 6] = [90.0, 90.0, 60.0, 40.0, 25.0, 12.0];
        let mut course: Vec<Point> =
            winding((ends[0], 0.0).into(), (ends[1], BOTTOM).into(), &swings, self.luck);
        if self.luck.chance(0.5) {
            course.iter_mut().for_each(|corner| corner[0] = WIDTH - corner[0]);
        }
        self.put_course(Kind::River, course);
    }

    fn stream(&mut self) {
        let (from, to): (Coord, Coord) = if self.luck.chance(0.4) {
            let slope: f64 = self.luck.either_way(330.0);
            ((0.0, BOTTOM / 2.0 + slope).into(), (RIGHT, BOTTOM / 2.0 - slope).into())
        } else {
            let ends: [f64; 2] = [(); 2].map(|()| self.luck.within(300.0..RIGHT - 300.0));
            ((ends[0], 0.0).into(), (ends[1], BOTTOM).into())
        };
        let swings: [f64; 12] = [70.0, 110.0, 70.0, 45.0, 35.0, 25.0, 20.0, 16.0, 14.0, 12.0, 10.0, 8.0];
        let course: Vec<Point> = winding(from, to, &swings, self.luck);
        self.put_course(Kind::Stream, course);
    }

    /// From a short edge to the middle of a watercourse that runs between the long ones.
    fn tributary(&mut self) {
        let Some(main) = self.map.pieces.first().filter(|main| main.outline[0][1] == 0) else { return };
        let main: Vec<Point> = main.outline.clone();
        let Some(mouth) = self.luck.pick(&main[main.len() * 2 / 5..main.len() * 3 / 5]) else { return };
        let edge: f64 = if mouth[0] < WIDTH / 2 { RIGHT } else { 0.0 };
        let source: Coord = (edge, BOTTOM - f64::from(mouth[1]) + self.luck.either_way(160.0)).into();
        let swings: [f64; 9] = [60.0, 80.0, 50.0, 35.0, 25.0, 20.0, 16.0, 12.0, 10.0];
        let course: Vec<Point> = winding(source, coord(mouth), &swings, self.luck);
        if crossings(&course, &main).len() == 1 {
            self.put_course(Kind::Stream, course);
        }
    }

    fn put_course(&mut self, kind: Kind, course: Vec<Point>) {
        if course[1..course.len() - 1].iter().all(|corner| self.map.inset(coord(*corner)) > 5.0) {
            self.put(Piece::new(kind, course));
        }
    }
}
