//! Writing a piece that is on several pages only once, as a form that those pages refer to.
//!
//! That keeps a round's cards small and quick, for they are nearly all alike. printpdf sets text only on
//! pages, so each form is drawn as an extra page, which is turned into a form as the file is saved.

use std::collections::HashMap;
use std::error::Error;
use std::rc::Rc;

use printpdf::{PdfDocument, PdfSaveOptions, XObjectId};

use crate::print::layout::canvas::Canvas;
use crate::print::layout::document::Sides;

/// A form costs about as much as a few lines of text, so a piece in fewer places than this is drawn in each.
const LEAST_USES: usize = 3;

#[derive(Default)]
pub struct Forms<'a> {
    pieces: Vec<&'a Canvas>,
    /// Each piece's place in that list, by its address.
    numbers: HashMap<*const Canvas, usize>,
}

impl<'a> Forms<'a> {
    pub fn of(pages: &'a [Canvas]) -> Self {
        let mut forms = Self::default();
        let mut uses = HashMap::<*const Canvas, usize>::new();
        for (_, piece) in pages.iter().flat_map(|page| &page.pieces) {
            let uses = uses.entry(Rc::as_ptr(piece)).or_default();
            *uses += 1;
            if *uses == LEAST_USES {
                forms.numbers.insert(Rc::as_ptr(piece), forms.pieces.len());
                forms.pieces.push(piece);
            }
        }
        forms
    }

    /// In the order in which [`save`] expects their pages.
    pub fn pieces(&self) -> &[&'a Canvas] {
        &self.pieces
    }

    pub fn id(&self, piece: &Rc<Canvas>) -> Option<XObjectId> {
        self.numbers.get(&Rc::as_ptr(piece)).map(|&number| XObjectId(name(number)))
    }
}

fn name(number: usize) -> String {
    format!("P{number}")
}

/// The file, in which all pages after the first `page_count` have become forms.
pub fn save(
    document: &PdfDocument,
    page_count: usize,
    sides: Option<Sides>,
    options: &PdfSaveOptions,
) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut file = document.to_lopdf_document(options, &mut Vec::new());
    let extra_pages: Vec<_> = file.page_iter().skip(page_count).collect();
    for (number, id) in extra_pages.into_iter().enumerate() {
        let page = file.objects.remove(&id).ok_or("a page is missing")?;
        let page = page.as_dict()?;
        let (content, resources) = (page.get(b"Contents")?.as_reference()?, page.get(b"Resources")?);

        // All pages share one list of forms. A form that kept it would refer to itself.
        let list = file.get_dictionary_mut(resources.as_reference()?)?.remove(b"XObject");
        let list = list.ok_or("the list of forms is missing")?.as_reference()?;
        file.get_dictionary_mut(list)?.set(name(number), content);

        let form = &mut file.get_object_mut(content)?.as_stream_mut()?.dict;
        form.set("Subtype", "Form");
        form.set("BBox", page.get(b"MediaBox")?.clone());
        form.set("Resources", resources.clone());
    }
    let tree = file.catalog()?.get(b"Pages")?.as_reference()?;
    let tree = file.get_dictionary_mut(tree)?;
    tree.get_mut(b"Kids")?.as_array_mut()?.truncate(page_count);
    tree.set("Count", i64::try_from(page_count)?);

    if let Some(sides) = sides {
        // printpdf does not export the type of a dictionary, so an empty one is made from one that is there.
        let mut preferences = file.catalog()?.clone();
        preferences.as_hashmap_mut().clear();
        let duplex = match sides {
            Sides::One => "Simplex",
            Sides::Both => "DuplexFlipLongEdge",
        };
        preferences.set("Duplex", duplex);
        file.catalog_mut()?.set("ViewerPreferences", preferences);
    }

    file.compress();
    let mut bytes = Vec::new();
    file.save_to(&mut bytes)?;
    Ok(bytes)
}
