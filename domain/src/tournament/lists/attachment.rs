//! A list sent as a file.

use sha2::{Digest, Sha256};

use crate::list_files::ReadList;
use crate::lists::Attachment;
use crate::refusal::{Refusal, Result};
use crate::text;

/// All the files of one list's draft and submissions together.
pub const MOST_MEGABYTES: i64 = 25;

/// A checker will open the file, so nothing that a computer would run is taken.
const EXTENSIONS: [&str; 13] =
    ["pdf", "png", "jpg", "jpeg", "gif", "webp", "heic", "xlsx", "xls", "ods", "csv", "tsv", "txt"];
/// These are taken only if they can be read as a roster.
const OF_ROSTERS: [&str; 4] = ["ros", "rosz", "json", "xml"];

/// Whether a file of this name may be a list builder's.
pub fn may_be_read(name: &str) -> bool {
    let extension: String = extension(name.trim());
    extension == "txt" || OF_ROSTERS.contains(&extension.as_str())
}

fn extension(name: &str) -> String {
    name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).unwrap_or_default()
}

/// Checks a file, and gives what a list keeps of it.
pub fn describe(name: &str, content: &[u8], read: Option<ReadList>) -> Result<Attachment> {
    let name = name.rsplit(['/', '\\']).next().unwrap_or(name).trim();
    check_name(name)?;
    if content.is_empty() {
        return Err(Refusal::invalid("That file is empty. Save it again, and attach the new one."));
    }
    if read.is_none() && OF_ROSTERS.contains(&extension(name).as_str()) {
        return Err(Refusal::invalid(
            "That file holds no roster from BattleScribe or New Recruit. Export the list again, or paste it as text.",
        ));
    }
    Ok(Attachment {
        name: name.to_owned(),
        sha256: text::hex(&Sha256::digest(content)),
        read: read.map(Box::new),
    })
}

pub fn check_name(name: &str) -> Result<()> {
    let known: Vec<&str> = OF_ROSTERS.into_iter().chain(EXTENSIONS).collect();
    if !known.contains(&extension(name).as_str()) {
        return Err(Refusal::invalid(format!(
            "Attach a list builder’s file, a PDF, a picture or a spreadsheet. The file’s name must end in one of: {}.",
            known.join(", ")
        )));
    }
    Ok(())
}
