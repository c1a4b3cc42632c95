//! Two things about a JPEG file that its decoder passes over in silence.

const MARK: u8 = 0xFF;
const START: [u8; 2] = [MARK, 0xD8];
const END: [u8; 2] = [MARK, 0xD9];
const JFIF: u8 = 0xE0;
const BASELINE_FRAME: u8 = 0xC0;
const HUFFMAN_TABLE: u8 = 0xC4;
const QUANTISATION_TABLE: u8 = 0xDB;
const SCAN: u8 = 0xDA;
/// With no thumbnail.
const JFIF_LENGTH: usize = 16;
/// With three colours.
const FRAME_LENGTH: usize = 17;

struct Parts<'a> {
    /// The kind and length of each segment before the pixels.
    segments: Vec<(u8, usize)>,
    rest: &'a [u8],
}

pub fn is_cut_short(file: &[u8]) -> bool {
    parts(file).is_some_and(|parts| !parts.rest.windows(2).any(|pair| pair == END))
}

/// Whether it has only what is needed to draw it: no metadata, and nothing after its end.
pub fn is_plain(file: &[u8]) -> bool {
    let Some(Parts { segments, rest }) = parts(file) else { return false };
    let Some(pixels) = rest.strip_suffix(&END) else { return false };
    let is_needed = |segment: &(u8, usize)| {
        matches!(
            segment,
            (JFIF, JFIF_LENGTH)
                | (BASELINE_FRAME, FRAME_LENGTH)
                | (HUFFMAN_TABLE | QUANTISATION_TABLE | SCAN, _)
        )
    };
    // Among the pixels, a mark that begins no segment is followed by a zero.
    segments.iter().all(is_needed) && !pixels.windows(2).any(|pair| matches!(pair, [MARK, 1..=MARK]))
}

fn parts(file: &[u8]) -> Option<Parts<'_>> {
    let mut parts: Parts<'_> = Parts { segments: Vec::new(), rest: file.strip_prefix(&START)? };
    loop {
        let [MARK, kind, high, low, ..] = *parts.rest else { return None };
        let length: usize = u16::from_be_bytes([high, low]).into();
        parts.segments.push((kind, length));
        parts.rest = parts.rest.get(2 + length..)?;
        if kind == SCAN {
            return Some(parts);
        }
    }
}
