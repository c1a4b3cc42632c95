//! QR codes, as few rectangles.

use std::rc::Rc;

use qrcode::{Color, EcLevel};

use crate::print::PrintError;

/// The blank border that scanners need, in modules.
const QUIET_ZONE: usize = 4;

#[derive(Debug, Clone)]
pub struct QrCode {
    /// In modules, with the border.
    pub(super) side: usize,
    pub(super) runs: Rc<[Run]>,
}

/// Dark modules next to each other in a row.
#[derive(Debug)]
pub struct Run {
    pub column: usize,
    pub row: usize,
    pub length: usize,
}

impl QrCode {
    pub fn new(link: &str) -> Result<Self, PrintError> {
        let code =
            qrcode::QrCode::with_error_correction_level(link, EcLevel::M).or(Err(PrintError::LinkTooLong))?;
        let width = code.width();
        let mut runs = Vec::new();
        for (modules, row) in code.into_colors().chunks(width).zip(QUIET_ZONE..) {
            let mut column = QUIET_ZONE;
            for run in modules.chunk_by(PartialEq::eq) {
                if run.contains(&Color::Dark) {
                    runs.push(Run { column, row, length: run.len() });
                }
                column += run.len();
            }
        }
        Ok(Self { side: width + 2 * QUIET_ZONE, runs: runs.into() })
    }
}
