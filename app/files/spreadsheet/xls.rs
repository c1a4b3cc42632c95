//! Excel 97 workbooks.

use std::io::{Cursor, Read};
use std::iter;

use calamine::{Reader, Xls, XlsError, XlsOptions};
use cfb::CompoundFile;

use super::collector::Collector;
use super::workbook::{choose, damaged, shown, visible_worksheets};
use super::{MOST_BYTES, MOST_CELLS, MOST_UNPACKED_BYTES, ReadError, Spreadsheet};

const END: usize = 0x0A;
const PASSWORD: usize = 0x2F;
const CONTINUATION: usize = 0x3C;
const WORKSHEET: usize = 0x85;
const SHARED_TEXTS: usize = 0xFC;
const SHARED_TEXT_CELL: usize = 0xFD;
const ROW: usize = 0x208;
const HIDDEN: u8 = 0x20;

pub(super) fn read(bytes: &[u8]) -> Result<Spreadsheet, ReadError> {
    let stream = workbook_stream(bytes)?;
    check_unpacked_size(&stream)?;
    let mut options = XlsOptions::default();
    options.max_cells = MOST_CELLS;
    let mut book = Xls::new_with_options(Cursor::new(bytes), options).map_err(|error| match error {
        XlsError::CellLimitExceeded { .. } => ReadError::TooManyCells,
        _ => ReadError::Damaged,
    })?;
    let names = visible_worksheets(book.sheets_metadata());
    choose(names.into_iter().map(|(index, name)| {
        let range = book.worksheet_range(&name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        let mut collector = Collector::default();
        for (row, column, value) in range.used_cells() {
            collector.put(top as usize + row, left as usize + column, &shown(value))?;
        }
        for (kind, body) in worksheets(&stream).nth(index).into_iter().flatten() {
            if kind == ROW && body.get(12).is_some_and(|flags| flags & HIDDEN != 0) {
                collector.hide(integer(&body[..2])..integer(&body[..2]) + 1);
            }
        }
        Ok((name, collector))
    }))
}

fn workbook_stream(bytes: &[u8]) -> Result<Vec<u8>, ReadError> {
    let mut file = CompoundFile::open(Cursor::new(bytes)).map_err(damaged)?;
    if file.is_stream("EncryptedPackage") {
        return Err(ReadError::Locked);
    }
    let name = ["Workbook", "Book"].into_iter().find(|name| file.is_stream(name));
    let name = name.ok_or(ReadError::NotASpreadsheet("a Word or other Office document"))?;
    let mut stream = Vec::new();
    file.open_stream(name)
        .and_then(|it| it.take(MOST_BYTES as u64).read_to_end(&mut stream))
        .map_err(damaged)?;
    Ok(stream)
}

/// calamine copies a shared text into every cell that uses it, before any can be looked at.
fn check_unpacked_size(stream: &[u8]) -> Result<(), ReadError> {
    if records(stream).any(|(kind, _)| kind == PASSWORD) {
        return Err(ReadError::Locked);
    }
    let mut from_texts = records(stream).skip_while(|(kind, _)| *kind != SHARED_TEXTS);
    let first = from_texts.next().and_then(|(_, body)| body.get(8..)).unwrap_or_default();
    let more = from_texts.take_while(|(kind, _)| *kind == CONTINUATION).map(|(_, body)| body);
    let mut texts = SharedTexts { body: first, more };
    let lengths: Vec<usize> = iter::from_fn(|| texts.next_length()).collect();

    let mut room = MOST_UNPACKED_BYTES;
    for (kind, body) in worksheets(stream).flatten() {
        let index = body.get(6..10).filter(|_| kind == SHARED_TEXT_CELL).map(integer);
        let text = index.and_then(|index| lengths.get(index)).unwrap_or(&0);
        room = room.checked_sub(4 + body.len() + text).ok_or(ReadError::UnpacksTooLarge)?;
    }
    Ok(())
}

/// The records of each worksheet.
fn worksheets(stream: &[u8]) -> impl Iterator<Item = impl Iterator<Item = (usize, &[u8])>> {
    let starts = records(stream).filter(|(kind, _)| *kind == WORKSHEET).filter_map(|(_, body)| body.get(..4));
    starts.map(|start| records(stream.get(integer(start)..).unwrap_or_default()))
}

/// The kind and body of each record, up to the end of this part of the workbook.
fn records(mut rest: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    iter::from_fn(move || {
        let (head, tail) = rest.split_at_checked(4)?;
        let (kind, length) = (integer(&head[..2]), integer(&head[2..]));
        let (body, tail) = tail.split_at_checked(length)?;
        rest = tail;
        (kind != END).then_some((kind, body))
    })
}

fn integer(little_endian: &[u8]) -> usize {
    little_endian.iter().rev().fold(0, |sum, byte| sum << 8 | usize::from(*byte))
}

/// The list of shared texts, which runs on over several records.
struct SharedTexts<'a, More> {
    body: &'a [u8],
    more: More,
}

impl<'a, More: Iterator<Item = &'a [u8]>> SharedTexts<'a, More> {
    fn next_length(&mut self) -> Option<usize> {
        let length = self.integer(2)?;
        let mut flags = self.integer(1)?;
        let runs = if flags & 8 == 0 { 0 } else { self.integer(2)? };
        let phonetics = if flags & 4 == 0 { 0 } else { self.integer(4)? };
        for _ in 0..length {
            // Each record says afresh whether a character takes one byte or two.
            if self.body.is_empty() {
                flags = self.integer(1)?;
            }
            self.integer(1 + (flags & 1))?;
        }
        (0..phonetics.saturating_add(runs * 4)).try_for_each(|_| self.integer(1).map(drop))?;
        Some(length)
    }

    fn integer(&mut self, bytes: usize) -> Option<usize> {
        (0..bytes).try_fold(0, |sum, place| {
            while self.body.is_empty() {
                self.body = self.more.next()?;
            }
            Some(sum | usize::from(*self.body.split_off_first()?) << (8 * place))
        })
    }
}
