//! A ruleset's reference grids and notes, on one page if they fit.

use adjutant_domain::rulesets::Section;

use super::layout::{Document, Flow, Orientation, first_that_fits};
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
    let tries: [(Type, usize); 8] = TRIES.map(|(size, pages)| (Type(size), pages));
    first_that_fits(tries, RUNNING_ON, |size: Type| set(letterhead, content, &title, size))?.finish(&title)
}

fn set<'a>(
    letterhead: &'a Letterhead,
    content: &Reference,
    title: &str,
    size: Type,
) -> Result<Document<'a>, PrintError> {
    let mut document: Document<'a> = Document::new(letterhead, Orientation::Portrait);
    document.section(title)?;
    if content.sections.is_empty() {
        document.paragraph("This game has no reference tables.", size.plain());
    }
    let mut flows: Vec<Flow> = rules::sections(&document, &content.sections, size);
    let mut credit: Flow = document.flow(1);
    rules::credit(&mut credit, &content.credit, size);
    flows.push(credit);
    document.pour_all(&flows);
    Ok(document)
}
