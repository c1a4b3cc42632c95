//! Turning finished pages into a PDF file.

mod forms;
mod pen;
mod pictures;
mod subset;

use chrono::{DateTime, Utc};
use forms::Forms;
use pen::Pen;
use printpdf::{PdfDocument, PdfPage, PdfSaveOptions, Pt, Rect};
use subset::Subsets;

use super::canvas::Canvas;
use super::document::Sides;
use crate::print::PrintError;

pub fn write(
    pages: &[Canvas],
    (width, height): (f32, f32),
    sides: Option<Sides>,
    title: &str,
    created: DateTime<Utc>,
) -> Result<Vec<u8>, PrintError> {
    let mut document = PdfDocument::new(title);
    let info = &mut document.metadata.info;
    info.creator = "Adjutant".to_owned();
    if let Ok(created) = printpdf::DateTime::from_unix_timestamp(created.timestamp()) {
        info.creation_date = created;
        info.modification_date = created;
    }

    let forms = Forms::of(pages);
    let mut subsets = Subsets::default();
    let mut add = |bounds: Rect, ops| {
        let [media_box, trim_box, crop_box] = [(); 3].map(|()| bounds.clone());
        document.pages.push(PdfPage { media_box, trim_box, crop_box, ops });
    };
    for page in pages {
        add(Rect::from_wh(Pt(width), Pt(height)), Pen::new(height, &mut subsets, &forms).draw(page));
    }
    for piece in forms.pieces() {
        // A form is clipped to its box, and a line along its edge lies half outside it.
        let bounds = Rect::from_xywh(Pt(-width), Pt(-height), Pt(2.0 * width), Pt(2.0 * height));
        add(bounds, Pen::new(0.0, &mut subsets, &Forms::default()).draw(piece));
    }
    subsets.embed(&mut document)?;
    pages.iter().for_each(|page| pictures::embed(&mut document, page));

    // The pen has left nothing to optimise, and `secure` would drop its operations for QR codes.
    let options = PdfSaveOptions { optimize: false, secure: false, ..PdfSaveOptions::default() };
    forms::save(&document, pages.len(), sides, &options)
        .map_err(|cause| PrintError::File { cause: cause.to_string() })
}
