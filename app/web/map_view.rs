//! A table's map, as the paths of an SVG picture. The style sheet gives them their inks.

use adjutant_domain::terrain::drawing::{Look, Mark};
use adjutant_domain::terrain::{Piece, Point, TableMap};
use adjutant_domain::text;

pub struct MapView<'a> {
    pub map: &'a TableMap,
    /// From the ground up.
    pub pieces: Vec<PieceView<'a>>,
}

pub struct PieceView<'a> {
    pub piece: &'a Piece,
    pub paths: Vec<Path>,
}

pub struct Path {
    pub class: &'static str,
    pub data: String,
}

impl<'a> MapView<'a> {
    pub fn new(map: &'a TableMap) -> Self {
        let view = |piece: &'a Piece| PieceView {
            piece,
            paths: paths(piece.marks().into_iter().chain(piece.badge())),
        };
        Self { map, pieces: map.in_drawing_order().into_iter().map(view).collect() }
    }

    /// For someone who cannot see it.
    pub fn description(&self) -> String {
        let place = |piece: &Piece| format!("a {} in zone {}", piece.kind.name().to_lowercase(), piece.zone);
        let objectives: Vec<String> = self.map.objectives().map(place).collect();
        let ground: String = self.map.ground.title().to_lowercase();
        if objectives.is_empty() {
            return format!("A map of {ground} ground, with no objectives.");
        }
        format!("A map of {ground} ground. Objectives: {}.", text::list(objectives))
    }

    pub fn key(&self) -> Vec<(&'static str, Vec<Path>)> {
        self.map.key().into_iter().map(|(name, marks)| (name, paths(marks))).collect()
    }

    pub fn zones(&self) -> Vec<(u32, Point)> {
        self.map.zones().map(|zone| (zone, self.map.zone_corner(zone))).collect()
    }
}

impl PieceView<'_> {
    /// What a pointer takes hold of.
    pub fn outline(&self) -> String {
        data(std::slice::from_ref(&self.piece.outline), !self.piece.kind.is_line())
    }
}

fn paths(marks: impl IntoIterator<Item = Mark>) -> Vec<Path> {
    marks
        .into_iter()
        .map(|mark| Path { class: class(mark.look), data: data(&mark.paths, mark.closed) })
        .collect()
}

/// Each point is given from the one before, which is half as long.
fn data(paths: &[Vec<Point>], closed: bool) -> String {
    let mut data: String = String::new();
    for path in paths {
        let Some([x, y]) = path.first() else { continue };
        data += &format!("M{x} {y}l");
        for step in path.windows(2) {
            data += &format!("{} {} ", step[1][0] - step[0][0], step[1][1] - step[0][1]);
        }
        data.push_str(if closed { "z" } else { "" });
    }
    data.replace(" -", "-")
}

fn class(look: Look) -> &'static str {
    match look {
        Look::Contour(0) => "foot",
        Look::Contour(1) => "slope",
        Look::Contour(_) => "summit",
        Look::Canopy => "canopy",
        Look::Trees => "trees",
        Look::Crop => "crop",
        Look::Furrows => "furrows",
        Look::Hedge => "hedge",
        Look::Soft => "soft",
        Look::Stipple => "stipple",
        Look::Reeds => "reeds",
        Look::Lake => "lake",
        Look::Banks => "banks",
        Look::River => "river",
        Look::Stream => "stream",
        Look::Road => "road",
        Look::DesertRoad => "track",
        Look::Deck => "deck",
        Look::Parapets => "parapets",
        Look::Plot => "plot",
        Look::Houses => "houses",
        Look::Badge => "medal",
        Look::Star => "star",
    }
}
