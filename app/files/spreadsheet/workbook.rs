//! Opens a workbook, and picks the worksheet to read.

use std::io::{self, BufReader, Cursor, Read};
use std::panic;

use calamine::{Data, ExcelDateTime, SheetType, SheetVisible};
use quick_xml::XmlVersion;
use quick_xml::events::BytesStart;
use zip::ZipArchive;

use super::cell::quoted;
use super::collector::Collector;
use super::{MOST_UNPACKED_BYTES, ReadError, Spreadsheet, ods, xls, xlsx};
use crate::files::ZIP;

pub(super) type Zip<'a> = ZipArchive<Cursor<&'a [u8]>>;

const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0";
pub(super) const MOST_WORKSHEETS_TRIED: usize = 10;
/// A worksheet with no more cells than this is a cover, unless the workbook has nothing better.
pub(super) const COVER_CELLS: usize = 3;

pub(super) fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE)
}

pub(super) fn read(bytes: &[u8]) -> Result<Spreadsheet, ReadError> {
    let read = || if bytes.starts_with(ZIP) { zipped(bytes) } else { xls::read(bytes) };
    // calamine can index out of bounds in a damaged file.
    panic::catch_unwind(read).unwrap_or(Err(ReadError::Damaged))
}

pub(super) fn damaged<E>(_: E) -> ReadError {
    ReadError::Damaged
}

fn zipped(bytes: &[u8]) -> Result<Spreadsheet, ReadError> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    // The sizes that a zip declares may be false, so count what comes out.
    let mut room = MOST_UNPACKED_BYTES as u64;
    for index in 0..zip.len() {
        let file = zip.by_index(index).map_err(damaged)?;
        room.checked_sub(file.size()).ok_or(ReadError::UnpacksTooLarge)?;
        let size = io::copy(&mut file.take(room + 1), &mut io::sink()).map_err(damaged)?;
        room = room.checked_sub(size).ok_or(ReadError::UnpacksTooLarge)?;
    }
    let has = |name| zip.index_for_name(name).is_some();
    if has("content.xml") {
        return ods::read(BufReader::new(zip.by_name("content.xml").map_err(damaged)?));
    }
    let others = [
        ("word/document.xml", "a Word document"),
        ("ppt/presentation.xml", "a presentation"),
        ("xl/workbook.bin", "an Excel binary workbook"),
        ("Index/Document.iwa", "a Numbers or Pages document"),
    ];
    match others.into_iter().find(|(name, _)| has(name)) {
        Some((_, kind)) => Err(ReadError::NotASpreadsheet(kind)),
        None if has("[Content_Types].xml") => xlsx::read(bytes, &mut zip),
        None => Err(ReadError::NotASpreadsheet("a zip of other files")),
    }
}

/// The value of an XML attribute, whatever its prefix.
pub(super) fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    let attribute = tag
        .attributes()
        .with_checks(false)
        .map_while(Result::ok)
        .find(|it| it.key.local_name().as_ref() == name)?;
    Some(attribute.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}

/// The name of each, with its index among all the worksheets.
pub(super) fn visible_worksheets(worksheets: &[calamine::Sheet]) -> Vec<(usize, String)> {
    let is_visible =
        |it: &calamine::Sheet| it.typ == SheetType::WorkSheet && it.visible == SheetVisible::Visible;
    worksheets
        .iter()
        .enumerate()
        .filter(|(_, it)| is_visible(it))
        .map(|(index, it)| (index, it.name.clone()))
        .collect()
}

/// The first worksheet that holds data. Those after it are not opened.
pub(super) fn choose(
    worksheets: impl ExactSizeIterator<Item = Result<(String, Collector), ReadError>>,
) -> Result<Spreadsheet, ReadError> {
    let count = worksheets.len();
    let mut chosen = None;
    for worksheet in worksheets.take(MOST_WORKSHEETS_TRIED) {
        let (name, collector) = worksheet?;
        if collector.filled > COVER_CELLS {
            chosen = Some((name, collector));
            break;
        }
        chosen = chosen.or((collector.filled > 0).then_some((name, collector)));
    }
    let (name, collector) = chosen.ok_or(ReadError::Empty)?;
    let note = format!(
        "Of the workbook's {count} sheets, only {} was read. To read another, save it as a file of its own.",
        quoted(&name)
    );
    Ok(collector.into_spreadsheet(Vec::from_iter((count > 1).then_some(note))))
}

/// A value as a person would write it.
pub(super) fn shown(value: &Data) -> String {
    match value {
        Data::Float(value) => number(*value),
        Data::Bool(value) => value.to_string().to_uppercase(),
        Data::DateTime(value) => moment(value),
        Data::DateTimeIso(value) => iso_moment(value),
        other => other.to_string(),
    }
}

/// Rounded to the 15 digits that a spreadsheet program shows, so that 0.1 + 0.2 is 0.3.
pub(super) fn number(value: f64) -> String {
    let rounded: f64 = format!("{value:.14e}").parse().unwrap_or(value);
    if rounded == 0.0 { "0".to_owned() } else { rounded.to_string() }
}

/// A time of day keeps its seconds, so that it is never taken for a score such as 7:2.
fn moment(value: &ExcelDateTime) -> String {
    const LAST_DAY: f64 = 2_958_465.0;
    let days = value.as_f64();
    if !(0.0..=LAST_DAY).contains(&days) {
        return number(days);
    }
    if value.is_duration() || days < 1.0 {
        let seconds = (days * 86_400.0).round() as u64;
        return format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }
    let (year, month, day, hour, minute, second, _) = value.to_ymd_hms_milli();
    iso_moment(&format!("{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}"))
}

pub(super) fn iso_moment(value: &str) -> String {
    value.trim_end_matches("T00:00:00").replace('T', " ")
}
