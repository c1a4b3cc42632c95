//! Turning finished pages into a PDF file.
//!
//! A piece that is on several pages is written once, as a form that those pages refer to. That is what
//! keeps a round's cards small and quick, for they are nearly all alike.

mod pen;
mod subset;

use std::collections::HashMap;
use std::rc::Rc;

use chrono::{DateTime, Datelike, Timelike, Utc};
use pdf_writer::{Date, Filter, Name, Pdf, Rect, Ref, TextStr};

use super::canvas::Canvas;
use crate::print::PrintError;
use pen::Pen;
use subset::Subsets;

/// zlib's usual level. Higher ones take longer and gain next to nothing here.
const COMPRESSION: u8 = 6;
/// A form costs about as much as a few lines of text, so a piece in fewer places than this is drawn in each.
const LEAST_USES_OF_A_FORM: usize = 3;

/// The number of each form, by the address of its canvas.
type Forms = HashMap<*const Canvas, usize>;

/// A file being written.
struct File {
    pdf: Pdf,
    next_id: Ref,
}

impl File {
    fn id(&mut self) -> Ref {
        self.next_id.bump()
    }

    fn stream(&mut self, data: &[u8]) -> Ref {
        let id = self.id();
        self.pdf.stream(id, &compressed(data)).filter(Filter::FlateDecode);
        id
    }
}

pub fn write(
    pages: &[Canvas],
    (width, height): (f32, f32),
    title: &str,
    created: DateTime<Utc>,
) -> Result<Vec<u8>, PrintError> {
    let mut file = File { pdf: Pdf::new(), next_id: Ref::new(1) };
    let [catalogue, info, tree, fonts] = [(); 4].map(|()| file.id());
    let mut subsets = Subsets::default();

    let mut forms = Forms::new();
    let mut form_ids = Vec::new();
    for piece in repeated_pieces(pages) {
        let content = compressed(&Pen::new(0.0, &mut subsets, &Forms::new()).draw(piece));
        let id = file.id();
        let mut form = file.pdf.form_xobject(id, &content);
        // A form is clipped to its box, and a line along its edge lies half outside it.
        form.bbox(Rect::new(-width, -height, width, height)).filter(Filter::FlateDecode);
        form.resources().pair(Name(b"Font"), fonts);
        forms.insert(Rc::as_ptr(piece), form_ids.len());
        form_ids.push(id);
    }

    let mut page_ids = Vec::new();
    for page in pages {
        let content = file.stream(&Pen::new(height, &mut subsets, &forms).draw(page));
        let id = file.id();
        file.pdf.page(id).parent(tree).contents(content);
        page_ids.push(id);
    }
    subsets.embed(&mut file, fonts)?;

    let mut pdf = file.pdf;
    pdf.catalog(catalogue).pages(tree);
    pdf.document_info(info).title(TextStr(title)).creator(TextStr("Adjutant")).creation_date(date(created));
    let names: Vec<String> = (0..form_ids.len()).map(form_name).collect();
    let forms = names.iter().map(|name| Name(name.as_bytes())).zip(form_ids);
    let mut tree = pdf.pages(tree);
    tree.count(page_ids.len() as i32).kids(page_ids).media_box(Rect::new(0.0, 0.0, width, height));
    let mut resources = tree.resources();
    resources.pair(Name(b"Font"), fonts);
    resources.x_objects().pairs(forms);
    drop(resources);
    drop(tree);
    Ok(pdf.finish())
}

fn repeated_pieces(pages: &[Canvas]) -> Vec<&Rc<Canvas>> {
    let mut uses = HashMap::<*const Canvas, usize>::new();
    let pieces = pages.iter().flat_map(|page| &page.pieces).map(|(_, piece)| piece);
    let has_just_earned_a_form = |piece: &&Rc<Canvas>| {
        let uses = uses.entry(Rc::as_ptr(piece)).or_default();
        *uses += 1;
        *uses == LEAST_USES_OF_A_FORM
    };
    pieces.filter(has_just_earned_a_form).collect()
}

fn form_name(number: usize) -> String {
    format!("P{number}")
}

fn compressed(data: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(data, COMPRESSION)
}

fn date(moment: DateTime<Utc>) -> Date {
    let [month, day, hour, minute, second] =
        [moment.month(), moment.day(), moment.hour(), moment.minute(), moment.second()]
            .map(|part| part as u8);
    let year = u16::try_from(moment.year()).unwrap_or_default();
    Date::new(year).month(month).day(day).hour(hour).minute(minute).second(second).utc_offset_hour(0)
}
