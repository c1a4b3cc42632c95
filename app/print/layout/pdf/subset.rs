//! Embedding the glyphs that a file uses, and no others.

use std::collections::BTreeMap;
use std::error::Error;

use allsorts::binary::read::ReadScope;
use allsorts::font_data::FontData;
use allsorts::subset::{CmapTarget, SubsetProfile};
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Name, Rect, Ref, Str};
use sha2::{Digest, Sha256};

use super::{File, compressed};
use crate::print::PrintError;
use crate::print::layout::fonts::{Face, Glyph};

/// PDF measures glyphs in thousandths of the type size.
const EM: f32 = 1000.0;
/// A descriptor must have these, but viewers use them only to stand in for a font that is not embedded.
const CAP_HEIGHT: f32 = 714.0;
const STEM_WIDTH: f32 = 80.0;
const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

#[derive(Default)]
pub struct Subsets(Vec<Subset>);

/// Glyphs are numbered from 1 as they are first used. Number 0 is every font's "undefined" glyph.
struct Subset {
    face: &'static Face,
    glyphs: Vec<(Glyph, char)>,
    /// By the glyph's id in the whole font.
    codes: BTreeMap<u16, u16>,
}

impl Subsets {
    /// Notes that a glyph is used. Returns a number for its face, and its own number in that face's subset.
    pub fn code(&mut self, face: &'static Face, glyph: Glyph, character: char) -> (usize, u16) {
        let font = self.0.iter().position(|subset| std::ptr::eq(subset.face, face)).unwrap_or_else(|| {
            self.0.push(Subset { face, glyphs: Vec::new(), codes: BTreeMap::new() });
            self.0.len() - 1
        });
        let Subset { glyphs, codes, .. } = &mut self.0[font];
        let code = codes.entry(glyph.id).or_insert_with(|| {
            glyphs.push((glyph, character));
            // There are no more glyphs than there are ids.
            glyphs.len() as u16
        });
        (font, *code)
    }

    /// Writes the fonts, and under `id` a dictionary of them by the names of their faces.
    pub(super) fn embed(self, file: &mut File, id: Ref) -> Result<(), PrintError> {
        let mut fonts = Vec::new();
        for subset in self.0 {
            let font = subset.face.name;
            let program =
                subset.cut().map_err(|cause| PrintError::Font { font, cause: cause.to_string() })?;
            fonts.push((Name(font.as_bytes()), subset.embed(file, &program)));
        }
        file.pdf.indirect(id).dict().pairs(fonts);
        Ok(())
    }
}

impl Subset {
    /// A font file with the glyphs in the order of their numbers.
    fn cut(&self) -> Result<Vec<u8>, Box<dyn Error>> {
        let ids: Vec<u16> = [0].into_iter().chain(self.glyphs.iter().map(|(glyph, _)| glyph.id)).collect();
        let tables = ReadScope::new(self.face.file).read::<FontData<'_>>()?.table_provider(0)?;
        Ok(allsorts::subset::subset(&tables, &ids, &SubsetProfile::Pdf, CmapTarget::Unicode)?)
    }

    fn embed(&self, file: &mut File, program: &[u8]) -> Ref {
        // Six capitals mark a font as a subset, and keep a printer from taking one subset for another.
        let tag: String =
            Sha256::digest(program).iter().take(6).map(|byte| char::from(b'A' + byte % 26)).collect();
        let name = format!("{tag}+{}", self.face.name);
        let name = Name(name.as_bytes());
        let [font, glyphs, descriptor, outlines] = [(); 4].map(|()| file.id());
        let meanings = file.stream(&self.meanings());

        let pdf = &mut file.pdf;
        pdf.type0_font(font)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyphs)
            .to_unicode(meanings);
        pdf.cid_font(glyphs)
            .subtype(CidFontType::Type2)
            .base_font(name)
            .system_info(IDENTITY)
            .font_descriptor(descriptor)
            .cid_to_gid_map_predefined(Name(b"Identity"))
            .widths()
            .consecutive(1, self.glyphs.iter().map(|(glyph, _)| glyph.width * EM));
        let [left, bottom, right, top] = self.face.extent.bounds.map(|side| side * EM);
        pdf.font_descriptor(descriptor)
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(left, bottom, right, top))
            .italic_angle(0.0)
            .ascent(self.face.extent.ascent * EM)
            .descent(self.face.extent.descent * EM)
            .cap_height(CAP_HEIGHT)
            .stem_v(STEM_WIDTH)
            .font_file2(outlines);
        pdf.stream(outlines, &compressed(program))
            .filter(Filter::FlateDecode)
            .pair(Name(b"Length1"), program.len() as i32);
        font
    }

    /// Which character each glyph stands for, so that the text can be searched and copied.
    fn meanings(&self) -> Vec<u8> {
        let mut map = UnicodeCmap::<u16>::new(Name(b"Meanings"), IDENTITY);
        for (&(_, character), code) in self.glyphs.iter().zip(1..=u16::MAX) {
            map.pair(code, character);
        }
        map.finish().into_vec()
    }
}
