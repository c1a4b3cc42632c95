//! Embedding the glyphs that a file uses, and no others.
//!
//! Without its HTML engine printpdf embeds whole fonts, so they are cut first.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;

use allsorts::binary::read::ReadScope;
use allsorts::font_data::FontData;
use allsorts::subset::{CmapTarget, SubsetProfile};
use printpdf::{FontId, ParsedFont, PdfDocument, PdfFont};
use sha2::{Digest, Sha256};

use crate::print::PrintError;
use crate::print::layout::fonts::{Face, Glyph};

/// By the name of the face, which is also the font's id in the file.
#[derive(Default)]
pub struct Subsets(BTreeMap<&'static str, Subset>);

struct Subset {
    face: &'static Face,
    glyphs: BTreeSet<u16>,
}

impl Subsets {
    pub fn add(&mut self, face: &'static Face, glyph: Glyph) {
        // Every font must begin with its "undefined" glyph.
        let subset = self.0.entry(face.name).or_insert_with(|| Subset { face, glyphs: BTreeSet::from([0]) });
        subset.glyphs.insert(glyph.id);
    }

    pub fn embed(self, document: &mut PdfDocument) -> Result<(), PrintError> {
        for (name, subset) in self.0 {
            let font =
                subset.cut().map_err(|cause| PrintError::Font { font: name, cause: cause.to_string() })?;
            document.resources.fonts.map.insert(FontId(name.to_owned()), PdfFont::new(font));
        }
        Ok(())
    }
}

impl Subset {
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
