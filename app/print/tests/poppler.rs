//! Reads a PDF back with pdftotext, pdffonts, pdfinfo and pdftoppm.

use std::process::Command;

use tempfile::NamedTempFile;

/// A printer's unprintable edge is narrower than this.
const EDGE: f32 = 35.0;
/// How far two words' boxes may cross through rounding.
const SLACK: f32 = 0.25;

pub struct Pdf {
    file: NamedTempFile,
    pub bytes: usize,
}

#[derive(Debug)]
pub struct Word {
    pub text: String,
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl Word {
    /// A line of Noto Sans is 1.362 times as high as its type size.
    pub fn type_size(&self) -> f32 {
        (self.bottom - self.top) / 1.362
    }
}

impl Pdf {
    pub fn new(bytes: &[u8]) -> Self {
        let file = NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        Self { file, bytes: bytes.len() }
    }

    fn run(&self, program: &str, options: &[&str]) -> String {
        String::from_utf8(self.output(program, options)).unwrap()
    }

    fn output(&self, program: &str, options: &[&str]) -> Vec<u8> {
        let mut command = Command::new(program);
        command.args(options).arg(self.file.path()).args((program == "pdftotext").then_some("-"));
        let output = command.output().unwrap_or_else(|error| panic!("{program}: {error}; install poppler"));
        assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{program} complained");
        assert!(output.status.success());
        output.stdout
    }

    /// Each page's lines as they are laid out, with single spaces between the words.
    pub fn pages(&self) -> Vec<String> {
        let tidy = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n";
        let text = self.run("pdftotext", &["-layout"]);
        let page = |page: &str| page.lines().filter(|line| !line.trim().is_empty()).map(tidy).collect();
        text.split_terminator('\x0c').map(page).collect()
    }

    /// Each page's words in the order in which they were drawn, which keeps columns and cells apart.
    pub fn pages_as_drawn(&self) -> Vec<String> {
        let page = |page: &str| page.split_whitespace().collect::<Vec<_>>().join(" ");
        self.run("pdftotext", &["-raw"]).split_terminator('\x0c').map(page).collect()
    }

    /// What a scanner reads from the top 800 dots of a picture of a page, counted from 1.
    pub fn qr_codes(&self, page: usize, dots_per_inch: u32) -> Vec<String> {
        let (page, resolution) = (page.to_string(), dots_per_inch.to_string());
        let picture =
            self.output("pdftoppm", &["-gray", "-H", "800", "-r", &resolution, "-f", &page, "-l", &page]);
        let parts: Vec<&[u8]> = picture.splitn(5, u8::is_ascii_whitespace).collect();
        let [width, height] = [1, 2].map(|part| str::from_utf8(parts[part]).unwrap().parse().unwrap());
        let is_dark = |x, y| parts[4][y * width + x] < 128;
        let mut picture = rqrr::PreparedImage::prepare_from_bitmap(width, height, is_dark);
        picture.detect_grids().iter().filter_map(|grid| Some(grid.decode().ok()?.1)).collect()
    }

    pub fn text(&self) -> String {
        self.pages().concat()
    }

    pub fn info(&self, field: &str) -> String {
        let info = self.run("pdfinfo", &["-isodates"]);
        info.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(':')).unwrap().trim().to_owned()
    }

    /// The names of the fonts, having checked that each is embedded, subsetted and mapped to Unicode.
    pub fn fonts(&self) -> Vec<String> {
        let name = |line: &str| {
            assert!(line.contains("yes yes yes"), "{line}");
            line.split(['+', ' ']).nth(1).unwrap().to_owned()
        };
        let mut names: Vec<_> = self.run("pdffonts", &[]).lines().skip(2).map(name).collect();
        names.sort();
        names
    }

    /// Every word, having checked that none overlaps another or strays into the margins.
    pub fn tidy_words(&self) -> Vec<Word> {
        let mut all = Vec::new();
        for page in self.run("pdftotext", &["-bbox"]).split("<page").skip(1) {
            let (width, height) = (number(page, "width"), number(page, "height"));
            let mut words: Vec<Word> = page.split("<word").skip(1).map(word).collect();
            words.sort_by(|a, b| a.top.total_cmp(&b.top));
            for (index, word) in words.iter().enumerate() {
                let margins = [word.left, word.top, width - word.right, height - word.bottom];
                assert!(margins.iter().all(|&margin| margin >= EDGE), "{word:?} is in the margin");
                for other in words[index + 1..].iter().take_while(|other| other.top < word.bottom - SLACK) {
                    let apart = other.left > word.right - SLACK || word.left > other.right - SLACK;
                    assert!(apart, "{word:?} overlaps {other:?}");
                }
            }
            all.append(&mut words);
        }
        all
    }
}

fn word(tag: &str) -> Word {
    let [left, top, right, bottom] = ["xMin", "yMin", "xMax", "yMax"].map(|name| number(tag, name));
    Word { text: tag.split(['>', '<']).nth(1).unwrap().to_owned(), left, top, right, bottom }
}

fn number(tag: &str, attribute: &str) -> f32 {
    let (_, rest) = tag.split_once(&format!("{attribute}=\"")).unwrap();
    rest.split('"').next().unwrap().parse().unwrap()
}

/// The smallest type of any word in plain letters. Signs may come from a font with shorter lines.
pub fn smallest_type(words: &[Word]) -> f32 {
    words.iter().filter(|word| word.text.is_ascii()).map(Word::type_size).fold(f32::MAX, f32::min)
}

/// How often `letter` was printed.
pub fn count(words: &[Word], letter: char) -> usize {
    words.iter().map(|word| word.text.matches(letter).count()).sum()
}
