//! A ruleset's reference grids and notes, on one page if they fit.

use adjutant_domain::rulesets::Section;

use super::layout::{Document, Orientation};
use super::rules::{self, Type};
use super::{Letterhead, PrintError};

/// In order of preference: sizes of type, each with the most pages that it may take.
const TRIES: [(f32, usize); 8] =
    [(10.0, 1), (9.0, 1), (8.5, 1), (8.0, 1), (7.5, 1), (9.5, 2), (8.5, 2), (7.5, 2)];
/// For a reference that runs on whatever is tried.
const RUNNING_ON: Type = Type(9.0);

#[derive(Debug, Clone, Default)]
pub struct Reference {
    /// The game's name.
    pub game: String,
    /// From [`Pack::reference`](adjutant_domain::rulesets::Pack::reference).
    pub sections: Vec<Section>,
    /// May be empty.
    pub credit: String,
}

/// Makes the reference as a PDF file.
pub fn render(letterhead: &Letterhead, content: &Reference) -> Result<Vec<u8>, PrintError> {
    let title = format!("{} reference", content.game);
    let set = |size| {
        let mut document = Document::new(letterhead, Orientation::Portrait);
        document.section(&title)?;
        if content.sections.is_empty() {
            document.paragraph("This game has no reference tables.", Type::plain(size));
        }
        let mut flows = rules::sections(&document, &content.sections, size);
        let mut credit = document.flow(1);
        rules::credit(&mut credit, &content.credit, size);
        flows.push(credit);
        document.pour_all(&flows);
        Ok(document)
    };
    for (size, pages) in TRIES {
        let document: Document = set(Type(size))?;
        if document.page_count() <= pages {
            return document.finish(&title);
        }
    }
    set(RUNNING_ON)?.finish(&title)
}
