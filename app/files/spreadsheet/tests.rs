use std::io::{Cursor, Write};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use zip::write::SimpleFileOptions;

use super::*;

pub fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() }
}

pub fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/fixtures/rosters/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn rows(bytes: impl AsRef<[u8]>) -> Vec<Vec<String>> {
    read(bytes.as_ref()).unwrap().rows
}

fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(*name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn ods(rows: &str) -> Vec<u8> {
    let content = format!("<office:spreadsheet><table:table>{rows}</table:table></office:spreadsheet>");
    zip(&[("content.xml", &content)])
}

#[test]
fn separators_line_ends_and_padding_make_no_difference() {
    for text in [
        "Name,Cost\nRifles,\"1,5\"",
        "Name;Cost\r\nRifles;1,5\r\n;\r\n",
        "Name\tCost\rRifles\t1,5\r",
        "sep=:\r\nName:Cost\r\nRifles:1,5",
        "Name|Cost\nRifles|1,5\n\x1A",
        " Name , Cost,,\r\r\n=\"Rifles\", \"1,5\" ,,",
    ] {
        assert_eq!(rows(text), [["Name", "Cost"], ["Rifles", "1,5"]], "{text:?}");
    }
}

#[test]
fn blank_rows_keep_their_place_and_cells_are_tidied() {
    assert_eq!(rows("\nZoe\u{301}\u{A0},\"a\r\nb\"\n\nx"), [["", ""], ["Zoé", "a\nb"], ["", ""], ["x", ""]]);
}

#[test]
fn a_comma_in_a_name_separates_nothing() {
    assert_eq!(rows("Stone, Jr."), [["Stone, Jr."]]);
    assert_eq!(rows("Stone, Jr., North\nAda, South"), [["Stone, Jr.", "North"], ["Ada", "South"]]);
    let spreadsheet = read(b"Name\nPike, Ada\nReed, Bo").unwrap();
    assert_eq!(spreadsheet.rows, [["Name"], ["Pike, Ada"], ["Reed, Bo"]]);
    assert!(spreadsheet.notes[0].contains("one cell"));
}

#[test]
fn a_stray_quotation_mark_is_kept_or_reported() {
    assert_eq!(rows("\"Ace\" Pike,5\" gun"), [["\"Ace\" Pike", "5\" gun"]]);
    for text in ["a,b\n\"c,d\ne,f", "a,b\n\"c,d\n\"e\",f"] {
        assert_eq!(read(text.as_bytes()), Err(ReadError::UnclosedQuote { row: 2 }));
    }
}

#[test]
fn rows_are_counted_past_blank_lines_and_cells_of_several_lines() {
    assert_eq!(read(b"\n\n\"a\n\nb\",c\n\n\n\"d,e"), Err(ReadError::UnclosedQuote { row: 6 }));
}

#[test]
fn encodings_are_recognised() {
    use encoding_rs::*;
    let western = "Zoé Müller;Köln\nÅsa Nyström;Norrköping";
    for (encoding, text) in [
        (WINDOWS_1252, western),
        (WINDOWS_1252, "Seán O’Brien;Søborg"),
        (WINDOWS_1252, "Ada Pike;Lantern™ Society"),
        (WINDOWS_1250, "Łukasz Wiśniewski;Łódź\nPaweł Dąbrowski;Gdańsk"),
        (WINDOWS_1251, "Иван Петров;Москва\nОльга Смирнова;Казань"),
        (SHIFT_JIS, "山田たろう;東京クラブ\n鈴木はなこ;大阪クラブ"),
    ] {
        let spreadsheet = read(&encoding.encode(text).0).unwrap();
        assert_eq!(spreadsheet.rows, rows(text));
        assert!(spreadsheet.notes[0].contains(encoding.name()), "{:?}", spreadsheet.notes);
    }
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = format!("\u{FEFF}{western}").encode_utf16().flat_map(order).collect();
        assert_eq!(read(&bytes), read(western.as_bytes()));
        assert_eq!(read(&bytes[2..]), Err(ReadError::NotText));
    }
    assert!(read(western.as_bytes()).unwrap().notes.is_empty());
}

#[test]
fn damage_from_an_earlier_save_is_pointed_out() {
    for text in ["Name\nZo\u{FFFD}", "Name\n#REF!"] {
        assert!(read(text.as_bytes()).unwrap().notes[0].starts_with("Row 2 holds"));
    }
}

#[test]
fn workbooks_give_values_as_people_read_them_from_the_sheet_with_the_table() {
    for name in ["values.xlsx", "values.xls", "values.ods"] {
        let spreadsheet = read(&fixture(name)).unwrap();
        assert_eq!(spreadsheet.rows[0], [""; 7], "{name}");
        assert_eq!(
            spreadsheet.rows[1],
            ["", "Zoé & Åsa", "7", "0.3", "TRUE", "2027-03-06", "2027-03-06 09:30:00"]
        );
        assert!(
            spreadsheet.notes[0].contains("2 sheets, only \"Entries\""),
            "{name}: {:?}",
            spreadsheet.notes
        );
    }
}

#[test]
fn other_kinds_of_file_are_named() {
    for (bytes, kind) in [
        (b"%PDF-1.7".to_vec(), "a PDF"),
        (b"\n<!DOCTYPE html>".to_vec(), "a web page"),
        (zip(&[("word/document.xml", "")]), "a Word document"),
        (zip(&[("content.xml", "<office:text/>")]), "a document"),
    ] {
        assert_eq!(read(&bytes), Err(ReadError::NotASpreadsheet(kind)));
    }
    assert_eq!(read(b"\x89PNG\r\n\x1A\n\0\0"), Err(ReadError::NotText));
    assert_eq!(read(b" \n,,\n"), Err(ReadError::Empty));
    assert_eq!(read(&fixture("workbook.xlsx")[..900]), Err(ReadError::Damaged));
}

#[test]
fn files_past_a_limit_are_refused() {
    let repeated = |rows: u32, columns: u32| {
        ods(&format!(
            "<table:table-row table:number-rows-repeated='{rows}'><table:table-cell \
             table:number-columns-repeated='{columns}'><text:p>x</text:p></table:table-cell></table:table-row>"
        ))
    };
    for (bytes, error) in [
        (vec![b'a'; MOST_BYTES + 1], ReadError::TooManyBytes),
        ("a\n".repeat(1_000_000).into(), ReadError::TooManyRows { row: MOST_ROWS + 1 }),
        ("a,".repeat(1_000_000).into(), ReadError::TooManyColumns { row: 1 }),
        (("a,".repeat(900) + &"\n".repeat(9_000) + "a,").into(), ReadError::TooManyCells),
        (zip(&[("content.xml", &" ".repeat(MOST_UNPACKED_BYTES + 1))]), ReadError::UnpacksTooLarge),
        (repeated(1_000_000, 1), ReadError::TooManyRows { row: MOST_ROWS + 1 }),
        (repeated(1_000_000, 16_000), ReadError::TooManyColumns { row: 1 }),
        (fixture("far-cell.xlsx"), ReadError::TooManyRows { row: 1_048_576 }),
        (fixture("far-cell.xls"), ReadError::TooManyCells),
        (fixture("repeated-text.xls"), ReadError::UnpacksTooLarge),
    ] {
        assert!(error.is_too_large());
        assert_eq!(read(&bytes), Err(error));
    }
}

#[test]
fn the_blank_rest_of_a_sheet_is_past_no_limit() {
    let file = ods("<table:table-row><table:table-cell><text:p>a<text:s/>b</text:p><office:annotation>\
         <text:p>comment</text:p></office:annotation></table:table-cell></table:table-row>\
         <table:table-row table:number-rows-repeated='1048575'>\
         <table:table-cell table:number-columns-repeated='16384'/></table:table-row>");
    assert_eq!(rows(file), [["a b"]]);
}

#[test]
fn any_csv_reader_gets_names_back_and_excel_sees_their_accents() {
    let cells = ["Stone, Jr.", "The \"Few\"", "Nguyễn"];
    let bytes = write([cells]);
    assert!(bytes.starts_with(b"\xEF\xBB\xBF"));
    assert_eq!(csv::Reader::from_reader(&bytes[..]).headers().unwrap(), &cells[..]);
}

#[test]
fn formulas_are_disarmed_and_negative_numbers_are_not() {
    let bytes = write([["=1+1", " @SUM(A1)", "+1", "-1+1", "a;=1", "-3", "-0.5"]]);
    let fields = ["'=1+1", "'@SUM(A1)", "'+1", "'-1+1", "a;'=1", "-3", "-0.5"];
    assert_eq!(csv::Reader::from_reader(&bytes[..]).headers().unwrap(), &fields[..]);
}

pub fn awkward_cell() -> impl Strategy<Value = String> {
    let pieces = "([-=+@'\",;|\t\r\n 1.aé]|sep=|Jr\\.|<html|\\[\\{|%PDF-|```|1E\\+01|---){0,6}";
    prop_oneof![4 => pieces, 1 => "(?s).{0,8}"].prop_map(|text| cell::tidy(&text))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2_000, ..seeded() })]

    #[test]
    fn what_is_written_reads_back(
        spreadsheet in (1..5_usize).prop_flat_map(|width| prop::collection::vec(prop::collection::vec(awkward_cell(), width), 1..5)),
    ) {
        let last_row = spreadsheet.last().unwrap().iter().any(|cell| !cell.is_empty());
        let last_column = spreadsheet.iter().any(|row| !row.last().unwrap().is_empty());
        prop_assume!(last_row && last_column);
        prop_assert_eq!(rows(write(&spreadsheet)), spreadsheet);
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_spoilt_file_gives_a_rectangle_or_a_refusal(
        name in prop::sample::select(&["values.xls", "values.ods", "values.xlsx", "clean.csv", "excel-unicode.txt"]),
        changes in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..20),
    ) {
        let mut bytes = fixture(name);
        for (place, byte) in changes {
            *place.get_mut(&mut bytes) = byte;
        }
        if let Ok(spreadsheet) = read(&bytes) {
            prop_assert!(spreadsheet.rows.iter().all(|row| row.len() == spreadsheet.width()));
        }
    }
}
