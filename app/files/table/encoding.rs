//! Turns bytes into text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, MACINTOSH, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{ReadError, cell};

const SAMPLED_BYTES: usize = 32_000;
/// The upper half of code page 850, which Excel calls "CSV (MS-DOS)" and `encoding_rs` lacks.
const DOS_LETTERS: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑªº¿®¬½¼¡«»░▒▓│┤ÁÂÀ©╣║╗╝¢¥┐\
                           └┴┬├─┼ãÃ╚╔╩╦╠═╬¤ðÐÊËÈıÍÎÏ┘┌█▄¦Ì▀ÓßÔÒõÕµþÞÚÛÙýÝ¯´\u{AD}±‗¾¶§÷¸°¨·¹³²■\u{A0}";

#[derive(Clone, Copy)]
enum CodePage {
    Web(&'static Encoding),
    Dos,
}

impl CodePage {
    fn decode(self, bytes: &[u8]) -> String {
        match self {
            Self::Web(encoding) => encoding.decode_without_bom_handling(bytes).0.into_owned(),
            Self::Dos => {
                let letters: Vec<char> = ('\0'..='\x7F').chain(DOS_LETTERS.chars()).collect();
                bytes.iter().filter_map(|byte| letters.get(usize::from(*byte))).collect()
            }
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Web(encoding) => encoding.name(),
            Self::Dos => "MS-DOS 850",
        }
    }
}

pub(super) fn decode(bytes: &[u8], notes: &mut Vec<String>) -> Result<String, ReadError> {
    let text = match bytes {
        [0xFF, 0xFE, 0, 0, rest @ ..] => utf_32(rest, u32::from_le_bytes),
        [0, 0, 0xFE, 0xFF, rest @ ..] => utf_32(rest, u32::from_be_bytes),
        _ => {
            let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (unmarked(bytes), 0));
            let bytes = &bytes[mark..];
            if encoding == UTF_8 && str::from_utf8(bytes).is_err() {
                legacy(bytes, notes)
            } else {
                CodePage::Web(encoding).decode(bytes)
            }
        }
    };
    // Old programs pad a file's end with these.
    let text = text.trim_end_matches(['\0', '\x1A']);
    let controls = text.bytes().filter(|byte| matches!(byte, 0..=8 | 14..=31)).count();
    if controls > 2 && controls * 50 > text.len() {
        return Err(ReadError::NotATable("some other kind of file"));
    }
    Ok(text.to_owned())
}

fn utf_32(bytes: &[u8], number: fn([u8; 4]) -> u32) -> String {
    let units = bytes.as_chunks().0.iter();
    units.map(|unit| char::from_u32(number(*unit)).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

/// In UTF-16, every separator, digit and line end has a zero byte, always on the same side.
fn unmarked(bytes: &[u8]) -> &'static Encoding {
    let units = bytes.as_chunks::<2>().0;
    let zeros = |side: usize| units.iter().filter(|unit| unit[side] == 0 && unit[1 - side] != 0).count();
    let (first, second) = (zeros(0), zeros(1));
    if first.max(second) * 10 <= units.len() || first.max(second) < first.min(second) * 3 {
        UTF_8
    } else if second > first {
        UTF_16LE
    } else {
        UTF_16BE
    }
}

fn legacy(bytes: &[u8], notes: &mut Vec<String>) -> String {
    let lines = || bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r'));
    let foreign = lines().filter(|line| str::from_utf8(line).is_err());
    let sample: Vec<u8> = foreign.flatten().copied().take(SAMPLED_BYTES).collect();
    let page = guess(&sample);
    let decoded = page.decode(&sample);
    let mut words = decoded.split(|c: char| c.is_ascii() && !c.is_ascii_alphabetic());
    notes.push(format!(
        "The file does not say how its letters are encoded, and was read as {}. If {} looks wrong, save it \
         as \"CSV UTF-8\".",
        page.name(),
        cell::quoted(words.find(|word| !word.is_ascii()).unwrap_or_default()),
    ));
    if matches!(page, CodePage::Web(encoding) if !encoding.is_single_byte()) {
        return page.decode(bytes);
    }
    // A file that was joined from two may have lines in UTF-8 as well.
    lines().map(|line| str::from_utf8(line).map_or_else(|_| page.decode(line), str::to_owned)).collect()
}

/// The detector knows only what web pages use, so its guess gives way to one that reads better.
fn guess(sample: &[u8]) -> CodePage {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() < SAMPLED_BYTES);
    let detected = CodePage::Web(detector.guess(None, Utf8Detection::Deny));
    let pages = [detected, CodePage::Web(WINDOWS_1252), CodePage::Web(MACINTOSH), CodePage::Dos];
    pages.into_iter().find(|page| reads_well(&page.decode(sample))).unwrap_or(detected)
}

/// Whether no word has a symbol, a capital or another alphabet in its middle.
fn reads_well(text: &str) -> bool {
    let chars: Vec<char> = [' '].into_iter().chain(text.chars()).chain([' ']).collect();
    chars.array_windows().all(|&[before, c, after]| match c {
        '\0'..='\x7F' | '’' | '´' | '–' | '—' | '\u{A0}' => true,
        '\u{80}'..='\u{9F}' | char::REPLACEMENT_CHARACTER => false,
        '“' | '”' | '„' | '‘' | '«' | '»' | '…' => {
            !(before.is_alphabetic() && after.is_alphabetic())
        }
        _ if !c.is_alphabetic() => !before.is_alphabetic() && !after.is_alphabetic(),
        '\u{250}'.. if before.is_ascii_alphabetic() || after.is_ascii_alphabetic() => false,
        _ => {
            !(c.is_uppercase() && (before.is_lowercase() || (before.is_uppercase() && after.is_lowercase())))
        }
    })
}

/// Whether the text has lost letters, or is UTF-8 that was once read as Windows-1252 ("ZoÃ©").
pub(super) fn is_garbled(text: &str) -> bool {
    let read_twice = || {
        let (bytes, _, lossy) = WINDOWS_1252.encode(text);
        !lossy && str::from_utf8(&bytes).is_ok()
    };
    !text.is_ascii() && (text.contains(char::REPLACEMENT_CHARACTER) || read_twice())
}
