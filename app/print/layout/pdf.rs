//! Turning finished pages into a PDF file, with only the glyphs that they use.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;

use allsorts::binary::read::ReadScope;
use allsorts::font_data::FontData;
use allsorts::subset::{CmapTarget, SubsetProfile};
use printpdf::{
    Color, DateTime, FontId, Greyscale, Line, LineDashPattern, LinePoint, Op, PaintMode, ParsedFont,
    PdfDocument, PdfFont, PdfFontHandle, PdfPage, PdfSaveOptions, Point, Pt, Rect, TextItem,
};
use sha2::{Digest, Sha256};

use super::canvas::{Area, Canvas, Ink, PlacedText, Shape, Stroke};
use super::fonts::{self, Face};
use crate::print::PrintError;

pub fn write(
    pages: &[Canvas],
    size: (f32, f32),
    title: &str,
    created: chrono::DateTime<chrono::Utc>,
) -> Result<Vec<u8>, PrintError> {
    let mut document = PdfDocument::new(title);
    let info = &mut document.metadata.info;
    info.creator = "Adjutant".to_owned();
    if let Ok(created) = DateTime::from_unix_timestamp(created.timestamp()) {
        info.creation_date = created;
        info.modification_date = created;
    }

    let (width, height) = size;
    let mut subsets = Subsets::new();
    for page in pages {
        let ops = Pen::new(height, &mut subsets).draw(page);
        let [media_box, trim_box, crop_box] = [(); 3].map(|()| Rect::from_wh(Pt(width), Pt(height)));
        document.pages.push(PdfPage { media_box, trim_box, crop_box, ops });
    }
    for (name, subset) in subsets {
        let font = subset.cut().map_err(|cause| PrintError::Font { font: name, cause: cause.to_string() })?;
        document.resources.fonts.map.insert(FontId(name.to_owned()), PdfFont::new(font));
    }
    Ok(document.save(&PdfSaveOptions::default(), &mut Vec::new()))
}

/// By the name of the face.
type Subsets = BTreeMap<&'static str, Subset>;

/// The glyphs used from one face. Without its HTML engine printpdf embeds whole fonts, so they are cut first.
struct Subset {
    face: &'static Face,
    glyphs: BTreeSet<u16>,
}

impl Subset {
    fn new(face: &'static Face) -> Self {
        // Every font must begin with its "undefined" glyph.
        Self { face, glyphs: BTreeSet::from([0]) }
    }

    fn cut(self) -> Result<ParsedFont, Box<dyn Error>> {
        let glyphs = Vec::from_iter(self.glyphs);
        let tables = ReadScope::new(self.face.file).read::<FontData<'_>>()?.table_provider(0)?;
        let file = allsorts::subset::subset(&tables, &glyphs, &SubsetProfile::Pdf, CmapTarget::Unicode)?;
        let mut font = ParsedFont::from_bytes(&file, 0, &mut Vec::new()).ok_or("its subset is unreadable")?;
        // Six capitals mark a font as a subset, and keep a printer from taking one subset for another.
        let tag: String =
            Sha256::digest(&file).iter().take(6).map(|byte| char::from(b'A' + byte % 26)).collect();
        font.font_name = Some(format!("{tag}+{}", self.face.name));
        Ok(font)
    }
}

/// Writes one page's operations, leaving out those that would change nothing.
struct Pen<'a> {
    page_height: f32,
    subsets: &'a mut Subsets,
    ops: Vec<Op>,
    ink: Ink,
    font: Option<(&'static str, f32)>,
    line_start: (f32, f32),
}

impl<'a> Pen<'a> {
    fn new(page_height: f32, subsets: &'a mut Subsets) -> Self {
        Self { page_height, subsets, ops: Vec::new(), ink: Ink::BLACK, font: None, line_start: (0.0, 0.0) }
    }

    fn draw(mut self, page: &Canvas) -> Vec<Op> {
        self.piece(page, (0.0, 0.0));
        self.ops
    }

    fn piece(&mut self, canvas: &Canvas, (x, y): (f32, f32)) {
        let moved = |area: &Area| Area { left: area.left + x, top: area.top + y, ..*area };
        for shape in &canvas.shapes {
            match shape {
                Shape::Fill(area, ink) => self.fill(moved(area), *ink),
                Shape::Outline(area, stroke) => {
                    let area = moved(area);
                    let (left, top, right, bottom) = (area.left, area.top, area.right(), area.bottom());
                    self.stroke(&[(left, top), (right, top), (right, bottom), (left, bottom)], *stroke);
                }
                Shape::Line(from, to, stroke) => {
                    self.stroke(&[from, to].map(|point| (point.0 + x, point.1 + y)), *stroke);
                }
                Shape::Qr(area, code) => {
                    let (area, module) = (moved(area), area.width / code.side as f32);
                    for run in code.runs.iter() {
                        let [left, top, width] = [run.column, run.row, run.length].map(|n| n as f32 * module);
                        let run = Area { left: area.left + left, top: area.top + top, width, height: module };
                        self.fill(run, Ink::BLACK);
                    }
                }
            }
        }
        self.ops.push(Op::StartTextSection);
        self.line_start = (0.0, 0.0);
        for text in &canvas.texts {
            self.write(PlacedText { left: text.left + x, baseline: text.baseline + y, ..text.clone() });
        }
        self.ops.push(Op::EndTextSection);
        for ((left, top), piece) in &canvas.pieces {
            self.piece(piece, (x + left, y + top));
        }
    }

    fn stroke(&mut self, points: &[(f32, f32)], stroke: Stroke) {
        let point = |&(x, y): &(f32, f32)| LinePoint {
            p: Point { x: Pt(x), y: Pt(self.page_height - y) },
            bezier: false,
        };
        let line = Line { points: points.iter().map(point).collect(), is_closed: points.len() > 2 };
        let dash = LineDashPattern { offset: 0.0, pattern: stroke.dashes.into_iter().flatten().collect() };
        self.ops.extend([
            Op::SetOutlineColor { col: Color::Greyscale(Greyscale::new(stroke.ink.0, None)) },
            Op::SetOutlineThickness { pt: Pt(stroke.width) },
            Op::SetLineDashPattern { dash },
            Op::DrawLine { line },
        ]);
    }

    fn dip(&mut self, ink: Ink) {
        if self.ink != ink {
            self.ink = ink;
            self.ops.push(Op::SetFillColor { col: Color::Greyscale(Greyscale::new(ink.0, None)) });
        }
    }

    fn fill(&mut self, area: Area, ink: Ink) {
        self.dip(ink);
        let bottom = self.page_height - area.top - area.height;
        let outline = Rect::from_xywh(Pt(area.left), Pt(bottom), Pt(area.width), Pt(area.height));
        self.ops.push(Op::DrawRectangle { rectangle: Rect { mode: Some(PaintMode::Fill), ..outline } });
    }

    fn write(&mut self, PlacedText { left, baseline, text }: PlacedText) {
        self.dip(text.style.ink);
        self.move_to(left, self.page_height - baseline);
        let mut run = String::new();
        for character in text.content.chars() {
            let Some((face, glyph)) = fonts::find(character, text.style.weight) else { continue };
            self.subsets.entry(face.name).or_insert_with(|| Subset::new(face)).glyphs.insert(glyph.id);
            if self.font != Some((face.name, text.style.size)) {
                self.show(std::mem::take(&mut run));
                self.font = Some((face.name, text.style.size));
                let font = PdfFontHandle::External(FontId(face.name.to_owned()));
                self.ops.push(Op::SetFont { font, size: Pt(text.style.size) });
            }
            run.push(character);
        }
        self.show(run);
    }

    /// PDF moves from the start of the last line. Eighths of a point add up exactly, and compress well.
    fn move_to(&mut self, x: f32, y: f32) {
        let [x, y] = [x, y].map(|length| (length * 8.0).round() / 8.0);
        let (from_x, from_y) = std::mem::replace(&mut self.line_start, (x, y));
        self.ops.push(Op::SetTextCursor { pos: Point { x: Pt(x - from_x), y: Pt(y - from_y) } });
    }

    fn show(&mut self, run: String) {
        if !run.is_empty() {
            self.ops.push(Op::ShowText { items: vec![TextItem::Text(run)] });
        }
    }
}
