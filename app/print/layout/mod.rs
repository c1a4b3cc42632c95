//! What all documents share. Lengths are in points, measured from the top left corner of the page.
//!
//! A [`Canvas`] is a list of marks, placed freely. A [`Flow`] is text, grids and canvases set to the width of
//! a column. A [`Document`] frames pages, and pours flows down them or divides them into tiles. Only `pdf`
//! turns the pages into a file, once it is known which glyphs to embed.

mod canvas;
mod columns;
mod document;
mod flow;
mod fonts;
mod grid;
mod pdf;
mod qr;
mod raster;
mod spans;
mod text;

pub use canvas::{Align, Area, Canvas, Ink, Jpeg, Paths, Point, Stroke};
pub use columns::Column;
pub use document::{Document, Header, Orientation, Sides, body_width, first_that_fits};
pub use flow::Flow;
pub use fonts::{MISSING, Weight, printable};
pub use grid::{Cell, Grid};
pub use qr::QrCode;
pub use raster::{Lettering, Raster};
pub use spans::Span;
pub use text::{Style, Text, fitted, height};
