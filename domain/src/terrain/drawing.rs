//! A map as marks, so that the screen and the paper show the same picture.
//!
//! Each kind of piece has a pattern of its own, and needs no colour to be told from the others.

use geo::{
    AffineOps, AffineTransform, BooleanOps, BoundingRect, Contains, Coord, Distance, Euclidean,
    InterpolatableLine, Length, LineString, MultiLineString, Polygon, Winding,
};

use super::geometry::{between, coord, line, point, points, polygon};
use super::{Kind, Piece, Point, TableMap};

/// The size of each piece in a map's key.
pub const SAMPLE: Point = [160, 100];
/// The radius of the badge on an objective.
const BADGE: i32 = 36;

/// What a mark stands for. The screen and the paper each choose the ink.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// Counted from 0 at the foot.
    Contour(usize),
    Canopy,
    Trees,
    Crop,
    Furrows,
    Hedge,
    Soft,
    Stipple,
    Reeds,
    Lake,
    Banks,
    River,
    Stream,
    Road,
    DesertRoad,
    Deck,
    Parapets,
    Plot,
    Houses,
    Badge,
    Star,
}

/// Some paths that look alike. Those of a `closed` mark go round areas.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    pub look: Look,
    pub closed: bool,
    pub paths: Vec<Vec<Point>>,
}

impl Mark {
    fn areas(look: Look, paths: Vec<Vec<Point>>) -> Self {
        Self { look, closed: true, paths }
    }

    fn lines(look: Look, paths: Vec<Vec<Point>>) -> Self {
        Self { look, closed: false, paths }
    }
}

impl TableMap {
    /// From the ground up.
    pub fn in_drawing_order(&self) -> Vec<&Piece> {
        let mut pieces: Vec<&Piece> = self.pieces.iter().collect();
        pieces.sort_by_key(|piece| match piece.kind {
            Kind::Hill => 0,
            Kind::SoftGround | Kind::Marsh | Kind::Field => 1,
            Kind::Wood | Kind::Jungle | Kind::Hedge => 2,
            Kind::Stream => 3,
            Kind::River | Kind::Canal | Kind::Coast => 4,
            Kind::Road | Kind::DesertRoad => 5,
            Kind::Bridge | Kind::Village | Kind::SmallTown | Kind::LargeTown => 6,
        });
        pieces
    }

    /// Where to write a piece's number. A line's goes where it is furthest from the edges and the other pieces.
    pub fn label_point(&self, piece: &Piece) -> Point {
        if !piece.kind.is_line() {
            return piece.label_point();
        }
        let mut taken: Vec<Coord> = Vec::new();
        for other in self.pieces.iter().filter(|other| other.number != piece.number) {
            taken.extend(other.outline.iter().copied().map(coord));
        }
        let room =
            |at: &Coord| taken.iter().map(|other| between(*other, *at)).fold(self.inset(*at), f64::min);
        let course: LineString = line(&piece.outline);
        let places =
            (2..=8).filter_map(|tenth| course.point_at_ratio_from_start(&Euclidean, f64::from(tenth) / 10.0));
        places.map(Coord::from).max_by_key(|at| room(at) as i32).map_or(piece.centre(), point)
    }

    /// A small piece of each kind that is on the table, with its name.
    pub fn key(&self) -> Vec<(&'static str, Vec<Mark>)> {
        let mut kinds: Vec<Kind> = self.pieces.iter().map(|piece| piece.kind).collect();
        kinds.iter_mut().filter(|kind| kind.is_town()).for_each(|kind| *kind = Kind::Village);
        kinds.sort_unstable();
        kinds.dedup();
        let mut key: Vec<(&'static str, Vec<Mark>)> = vec![("Objective", badge([80, 50]))];
        for kind in kinds {
            key.push((if kind == Kind::Village { "Town sector" } else { kind.name() }, sample(kind).marks()));
            if kind == Kind::Field && self.pieces.iter().any(|piece| piece.hedged) {
                key.push(("Field with hedges", Piece { hedged: true, ..sample(kind) }.marks()));
            }
        }
        key
    }
}

impl Piece {
    pub fn marks(&self) -> Vec<Mark> {
        let outline: Vec<Vec<Point>> = vec![self.outline.clone()];
        let area: Polygon = polygon(&self.outline);
        match self.kind {
            Kind::Hill => self.hill_marks(&area),
            Kind::Wood | Kind::Jungle => {
                let spacing: i32 = if self.kind == Kind::Wood { 46 } else { 36 };
                let trees = scatter(&area, spacing, 16.0).into_iter().map(|at| ring(at, &[11.0], 8));
                vec![
                    Mark::areas(Look::Canopy, vec![scalloped(&area)]),
                    Mark::areas(Look::Trees, trees.collect()),
                ]
            }
            Kind::Field => {
                let mut marks: Vec<Mark> = vec![
                    Mark::areas(Look::Crop, outline.clone()),
                    Mark::lines(Look::Furrows, furrows(&area)),
                ];
                marks.extend(self.hedged.then(|| Mark::areas(Look::Hedge, outline)));
                marks
            }
            Kind::SoftGround => vec![Mark::areas(Look::Soft, outline), stipple(&area)],
            Kind::Marsh => {
                let tufts = scatter(&area, 44, 12.0).into_iter().flat_map(tuft);
                vec![Mark::areas(Look::Soft, outline), Mark::lines(Look::Reeds, tufts.collect())]
            }
            Kind::Coast => {
                let ripples = scatter(&area, 60, 18.0).into_iter().map(ripple);
                vec![Mark::areas(Look::Lake, outline), Mark::lines(Look::Reeds, ripples.collect())]
            }
            Kind::River | Kind::Canal => {
                vec![Mark::lines(Look::Banks, outline.clone()), Mark::lines(Look::River, outline)]
            }
            Kind::Stream => vec![Mark::lines(Look::Stream, outline)],
            Kind::Road => vec![Mark::lines(Look::Road, outline)],
            Kind::DesertRoad => vec![Mark::lines(Look::DesertRoad, outline)],
            Kind::Hedge => vec![Mark::lines(Look::Hedge, outline)],
            Kind::Bridge => {
                vec![Mark::areas(Look::Deck, outline), Mark::lines(Look::Parapets, long_sides(&area))]
            }
            Kind::Village | Kind::SmallTown | Kind::LargeTown => {
                let sectors: Vec<Vec<Point>> =
                    if self.sectors.is_empty() { outline } else { self.sectors.clone() };
                let houses: Vec<Vec<Point>> = sectors.iter().flat_map(|sector| houses(sector)).collect();
                vec![Mark::areas(Look::Plot, sectors), Mark::areas(Look::Houses, houses)]
            }
        }
    }

    /// An objective's badge. It stands on a hill, and beside anything that it would hide.
    pub fn badge(&self) -> Vec<Mark> {
        if self.objective { badge(self.badge_point()) } else { Vec::new() }
    }

    pub fn badge_point(&self) -> Point {
        let upper_right: Option<Point> = self.outline.iter().copied().max_by_key(|[x, y]| x - y);
        match upper_right.filter(|_| self.kind != Kind::Hill) {
            Some([x, y]) => [x + BADGE / 2, y - BADGE / 2],
            None => self.centre(),
        }
    }

    /// Where to write its number, unless it is a line.
    fn label_point(&self) -> Point {
        match self.kind {
            Kind::Hill if self.objective || self.candidate => {
                point(self.exact_centre() + coord([-BADGE - 16, BADGE]))
            }
            kind if kind.is_key() && kind != Kind::Hill => {
                let [x, y] = self.outline.iter().copied().min_by_key(|[x, y]| x - y).unwrap_or_default();
                [x - 10, y + 10]
            }
            _ => self.centre(),
        }
    }

    fn hill_marks(&self, area: &Polygon) -> Vec<Mark> {
        let mut marks: Vec<Mark> = Vec::new();
        for (level, contour) in self.outlines().take(self.contours()).enumerate() {
            marks.push(Mark::areas(Look::Contour(level), vec![contour.clone()]));
        }
        marks.extend(self.dune.then(|| stipple(area)));
        marks
    }
}

fn sample(kind: Kind) -> Piece {
    let oval = ring([0, 0], &[45.0], 16).into_iter().map(|[x, y]| [80 + x * 8 / 5, 50 + y]);
    let outline: Vec<Point> = match kind {
        _ if kind.is_line() => vec![[24, 58], [60, 44], [100, 56], [136, 42]],
        Kind::Village => vec![[42, 12], [117, 12], [117, 87], [42, 87]],
        Kind::Bridge => vec![[50, 30], [110, 30], [110, 70], [50, 70]],
        Kind::Field => vec![[15, 10], [145, 10], [145, 90], [15, 90]],
        _ => oval.collect(),
    };
    let mut piece: Piece = Piece::new(kind, outline);
    if kind == Kind::Hill {
        piece.raise(2, piece.exact_centre());
    }
    piece
}

fn badge(at: Point) -> Vec<Mark> {
    let radius: f64 = f64::from(BADGE);
    let star: Vec<Point> = ring(at, &[radius * 0.8, radius * 0.33], 10);
    vec![Mark::areas(Look::Badge, vec![ring(at, &[radius], 20)]), Mark::areas(Look::Star, vec![star])]
}

/// Corners round a centre, from straight above it, at each of `radii` in turn.
fn ring(centre: Point, radii: &[f64], corners: u32) -> Vec<Point> {
    let mut ring: Vec<Point> = Vec::new();
    for (corner, radius) in (0..corners).zip(radii.iter().cycle()) {
        let (sine, cosine): (f64, f64) =
            (std::f64::consts::TAU * f64::from(corner) / f64::from(corners)).sin_cos();
        ring.push(point(coord(centre) + Coord { x: sine, y: -cosine } * *radius));
    }
    ring
}

/// Staggered places inside an area, and `margin` or more from its outline.
fn scatter(area: &Polygon, spacing: i32, margin: f64) -> Vec<Point> {
    let Some(bounds) = area.bounding_rect() else { return Vec::new() };
    // A piece that covers much of the table gets no more marks than a large one.
    let spacing: i32 = spacing.max((bounds.width() * bounds.height()).sqrt() as i32 / 14);
    let ([middle_x, middle_y], [wide, deep]) = (point(bounds.center()), point(bounds.max() - bounds.min()));
    let (columns, rows): (i32, i32) = (wide / spacing / 2 + 1, deep / spacing + 1);
    let mut places: Vec<Point> = Vec::new();
    for row in -rows..=rows {
        for column in -columns..=columns {
            let place: Point =
                [middle_x + column * spacing + row % 2 * spacing / 2, middle_y + row * spacing * 4 / 5];
            let at: geo::Point = coord(place).into();
            if area.contains(&at) && Euclidean.distance(&at, area.exterior()) >= margin {
                places.push(place);
            }
        }
    }
    places
}

fn stipple(area: &Polygon) -> Mark {
    let dots = scatter(area, 26, 8.0).into_iter().map(|[x, y]| vec![[x - 1, y], [x + 1, y]]);
    Mark::lines(Look::Stipple, dots.collect())
}

fn tuft([x, y]: Point) -> [Vec<Point>; 3] {
    [
        vec![[x - 14, y + 6], [x + 14, y + 6]],
        vec![[x - 10, y - 6], [x, y + 6], [x + 10, y - 6]],
        vec![[x, y + 6], [x, y - 10]],
    ]
}

fn ripple([x, y]: Point) -> Vec<Point> {
    vec![[x - 16, y + 3], [x - 8, y - 3], [x, y + 3], [x + 8, y - 3], [x + 16, y + 3]]
}

/// The outline as a row of tree tops.
fn scalloped(area: &Polygon) -> Vec<Point> {
    let mut edge: LineString = area.exterior().clone();
    edge.make_ccw_winding();
    let count: u32 = (Euclidean.length(&edge) / 38.0).round().clamp(6.0, 120.0) as u32;
    let notches = (0..=count)
        .filter_map(|step| edge.point_at_ratio_from_start(&Euclidean, f64::from(step) / f64::from(count)));
    let mut outline: Vec<Coord> = Vec::new();
    for arc in notches.collect::<LineString>().lines() {
        let outward: Coord = Coord { x: arc.dy(), y: -arc.dx() };
        for (along, out) in [(0.0, -0.2), (0.16, 0.02), (0.5, 0.13), (0.84, 0.02)] {
            outline.push(arc.start + arc.delta() * along + outward * out);
        }
    }
    points(outline)
}

/// Lines that run with the area's first side.
fn furrows(area: &Polygon) -> Vec<Vec<Point>> {
    let Some(side) = area.exterior().lines().next() else { return Vec::new() };
    let turn: AffineTransform = AffineTransform::rotate(side.dy().atan2(side.dx()).to_degrees(), side.start);
    let level: Polygon = area.affine_transform(&turn.inverse().unwrap_or_default());
    let Some(bounds) = level.bounding_rect() else { return Vec::new() };
    let count: u32 = (bounds.height() / 22.0).round() as u32;
    let mut lines: Vec<LineString> = Vec::new();
    for furrow in 1..count {
        let y: f64 = bounds.min().y + bounds.height() * f64::from(furrow) / f64::from(count);
        lines.push(vec![(bounds.min().x, y), (bounds.max().x, y)].into());
    }
    level.clip(&MultiLineString(lines), false).affine_transform(&turn).into_iter().map(points).collect()
}

fn long_sides(area: &Polygon) -> Vec<Vec<Point>> {
    let mut sides: Vec<geo::Line> = area.exterior().lines().collect();
    sides.sort_by(|one, other| between(other.start, other.end).total_cmp(&between(one.start, one.end)));
    sides.into_iter().take(2).map(|side| points([side.start, side.end])).collect()
}

/// A small copy of the sector towards each of its corners.
fn houses(sector: &[Point]) -> Vec<Vec<Point>> {
    let middle: Coord =
        sector.iter().fold(Coord::zero(), |sum, corner| sum + coord(*corner)) / sector.len() as f64;
    let mut houses: Vec<Vec<Point>> = Vec::new();
    for corner in sector.iter().take(6) {
        let site: Coord = middle + (coord(*corner) - middle) * 0.46;
        houses.push(points(sector.iter().map(|each| site + (coord(*each) - middle) * 0.3)));
    }
    houses
}
