//! A page that is made and compressed once, with gaps for the little that differs from one player to the next.

use std::collections::HashMap;
use std::io;

use actix_web::web::Bytes;
use adjutant_domain::ids::EntryId;
use flate2::Compression;

use crate::http::gzip::{self, Piece};

/// What an entry's row gains when it is the reader's own.
pub const OWN_ROW: &str = r#" class="own""#;
/// No text that anyone has typed can look like a gap, since `<` is escaped in it.
const GAP: &str = "<gap ";
/// A part with a filled gap is compressed again for each reader. Shorter ones are quicker, but compress less well.
const PART_LENGTH: usize = 12 * 1024;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Gap {
    /// For the reader's id.
    Reader,
    Row(EntryId),
}

pub(super) struct Stencil {
    parts: Vec<Part>,
    gaps: HashMap<Gap, Vec<Place>>,
    /// With no gap filled.
    plain: Bytes,
    compressed: Bytes,
}

/// A part, and how far into it.
type Place = (usize, usize);

struct Part {
    text: Bytes,
    piece: Piece,
}

impl Gap {
    /// What a template writes in its place.
    pub fn mark(self) -> String {
        match self {
            Self::Reader => format!("{GAP}reader>"),
            Self::Row(entry) => format!("{GAP}{entry}>"),
        }
    }
}

impl Stencil {
    pub(super) fn cut(html: &str) -> io::Result<Self> {
        let mut stretches = html.split(GAP);
        let mut plain: String = stretches.next().unwrap_or_default().to_owned();
        let (mut starts, mut gaps): (Vec<usize>, HashMap<Gap, Vec<Place>>) = (vec![0], HashMap::new());
        let mut is_first: bool = true;
        for (name, text) in stretches.filter_map(|stretch| stretch.split_once('>')) {
            let gap: Gap = name.parse().map_or(Gap::Reader, |id| Gap::Row(EntryId(id)));
            let start: usize = starts[starts.len() - 1];
            gaps.entry(gap).or_default().push((starts.len() - 1, plain.len() - start));
            // Every reader fills the first gap, so its part is kept short.
            if std::mem::take(&mut is_first) || plain.len() - start > PART_LENGTH {
                starts.push(plain.len());
            }
            plain.push_str(text);
        }
        let plain: Bytes = plain.into();
        let mut parts: Vec<Part> = Vec::new();
        for (&start, &end) in starts.iter().zip(starts[1..].iter().chain([&plain.len()])) {
            parts.push(Part {
                text: plain.slice(start..end),
                piece: Piece::new(&plain[start..end], Compression::new(2))?,
            });
        }
        let compressed: Bytes = gzip::join(parts.iter().map(|part| &part.piece)).into();
        Ok(Self { parts, gaps, plain, compressed })
    }

    pub(super) fn len(&self) -> usize {
        self.plain.len() + 2 * self.compressed.len()
    }

    pub(super) fn fill(&self, fillings: &[(Gap, String)], is_compressed: bool) -> io::Result<Bytes> {
        let filled: HashMap<usize, Vec<u8>> = self.filled_parts(fillings);
        if filled.is_empty() {
            return Ok(if is_compressed { self.compressed.clone() } else { self.plain.clone() });
        }
        let parts = self.parts.iter().enumerate();
        if !is_compressed {
            let texts: Vec<&[u8]> =
                parts.map(|(index, part)| filled.get(&index).map_or(&*part.text, Vec::as_slice)).collect();
            return Ok(texts.concat().into());
        }
        let mut pieces: HashMap<usize, Piece> = HashMap::new();
        for (index, text) in filled {
            pieces.insert(index, Piece::new(&text, Compression::fast())?);
        }
        Ok(gzip::join(parts.map(|(index, part)| pieces.get(&index).unwrap_or(&part.piece))).into())
    }

    fn filled_parts(&self, fillings: &[(Gap, String)]) -> HashMap<usize, Vec<u8>> {
        let mut places: Vec<(Place, &str)> = Vec::new();
        for (gap, text) in fillings {
            places.extend(self.gaps.get(gap).into_iter().flatten().map(|&place| (place, text.as_str())));
        }
        // From the end, so that no filling moves the place of another.
        places.sort_unstable_by(|one, other| other.cmp(one));
        let mut filled: HashMap<usize, Vec<u8>> = HashMap::new();
        for ((part, offset), text) in places {
            filled
                .entry(part)
                .or_insert_with(|| self.parts[part].text.to_vec())
                .splice(offset..offset, text.bytes());
        }
        filled
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_reader_gets_the_whole_page_with_only_their_own_gaps_filled() {
        let row = |id: i64| format!("<tr{}><td>Zoë {id}</td></tr>", Gap::Row(EntryId(id)).mark());
        let rows: String = (1..=2000).chain([7]).map(row).collect();
        let stencil = Stencil::cut(&format!("<body id={}>{rows}</body>", Gap::Reader.mark())).unwrap();
        for own in [1, 7, 8, 500, 2000, 2001] {
            let fillings = [(Gap::Reader, own.to_string()), (Gap::Row(EntryId(own)), OWN_ROW.to_owned())];
            let row = |id: i64| format!("<tr{}><td>Zoë {id}</td></tr>", if id == own { OWN_ROW } else { "" });
            let wanted =
                format!("<body id={own}>{}</body>", (1..=2000).chain([7]).map(row).collect::<String>());
            assert_eq!(stencil.fill(&fillings, false).unwrap(), wanted);
            let file = stencil.fill(&fillings, true).unwrap();
            assert_eq!(io::read_to_string(flate2::read::GzDecoder::new(&*file)).unwrap(), wanted);
        }
    }
}
