//! Turns bytes into text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::UTF_8;

/// The text, and a note for whoever sent it if it was not Unicode.
pub fn decode(bytes: &[u8]) -> (String, Option<String>) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, encoding, _) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    // UTF-16 has UTF-8 for its output encoding.
    let note = (encoding.output_encoding() != UTF_8).then(|| {
        format!(
            "The file is not Unicode, and was read as {}. If any letters look wrong, save it as UTF-8.",
            encoding.name()
        )
    });
    (text.into_owned(), note)
}
