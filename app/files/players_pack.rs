//! The organiser's own PDF, which is handed out just as it came.

use crate::error::{Error, Kind, Result};

pub const MOST_MEGABYTES: usize = 5;

pub fn check(file: &[u8]) -> Result<()> {
    if file.len() > MOST_MEGABYTES << 20 {
        let detail: String = format!(
            "The pack is larger than the limit of {MOST_MEGABYTES} MB. Save it with smaller pictures."
        );
        return Err(Error::new(Kind::TooLarge, detail));
    }
    if !file.starts_with(b"%PDF-") {
        return Err(Error::invalid("That file is not a PDF. Save or print it as one, and upload that."));
    }
    Ok(())
}
