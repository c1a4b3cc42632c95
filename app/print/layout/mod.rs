//! What all documents share. Lengths are in points, measured from the top left corner of the page.
//!
//! A [`Document`] frames pages and flows text and tables down them. Each page is a list of marks, and only
//! `pdf` turns those into a file, once it is known which glyphs to embed.

mod columns;
mod document;
mod fonts;
mod page;
mod pdf;
mod table;
mod text;

pub use columns::Column;
pub use document::{Document, Orientation, body_width};
pub use fonts::{MISSING, printable};
pub use page::{Align, Ink};
pub use table::{Cell, Table};
pub use text::{Style, Text};
