//! A list sent as a file.

use sha2::{Digest, Sha256};

use crate::lists::Attachment;
use crate::refusal::{Refusal, Result};
use crate::text;

/// All the files of one list's draft and submissions together.
pub const MOST_MEGABYTES: i64 = 25;

/// A checker will open the file, so nothing that a computer would run is taken.
const EXTENSIONS: [&str; 13] =
    ["pdf", "png", "jpg", "jpeg", "gif", "webp", "heic", "xlsx", "xls", "ods", "csv", "tsv", "txt"];

/// Checks a file, and gives what a list keeps of it.
pub fn describe(name: &str, content: &[u8]) -> Result<Attachment> {
    let name = name.rsplit(['/', '\\']).next().unwrap_or(name).trim();
    check_name(name)?;
    if content.is_empty() {
        return Err(Refusal::invalid("That file is empty. Save it again, and attach the new one."));
    }
    Ok(Attachment { name: name.to_owned(), sha256: text::hex(&Sha256::digest(content)) })
}

pub fn check_name(name: &str) -> Result<()> {
    let extension = name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase());
    if !extension.is_some_and(|extension| EXTENSIONS.contains(&extension.as_str())) {
        return Err(Refusal::invalid(format!(
            "Attach a PDF, a picture or a spreadsheet. The file’s name must end in one of: {}.",
            EXTENSIONS.join(", ")
        )));
    }
    Ok(())
}
