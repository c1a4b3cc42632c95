//! The missions' pictures and the handouts in an archive that is being restored.

use std::collections::{BTreeSet, HashMap};

use adjutant_domain::ids::EventId;
use adjutant_domain::refusal::require;
use adjutant_domain::text;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::handouts::Handouts;
use sha2::{Digest, Sha256};

use crate::actions::off_thread;
use crate::error::Result;
use crate::files::archive::Spool;
use crate::files::archive::format::Attachment;
use crate::files::{self, pictures};
use crate::store::{self, Conn};

/// Each is read from `file` to be checked, and not kept.
pub(super) fn check(tournament: &Tournament, archived: &[Attachment], file: &Spool) -> Result<()> {
    let mut wanted: BTreeSet<&str> = tournament.files();
    let Handouts { logo, players_pack } = &tournament.event.handouts;
    let mut sizes: HashMap<&str, (u32, u32)> = HashMap::new();
    for (index, picture) in archived.iter().enumerate() {
        let [sha256, base64] = ["sha256", "base64"].map(|field| format!("pictures[{index}].{field}"));
        require(wanted.remove(picture.sha256.as_str()), &sha256, "No round has this picture.")?;
        let content: Vec<u8> = file.attachment(picture).map_err(|fault| fault.at(&base64))?;
        let is_whole: bool = text::hex(&Sha256::digest(&content)) == picture.sha256;
        require(is_whole, &base64, "The picture is damaged: it does not match its SHA-256.")?;
        if players_pack.as_ref() == Some(&picture.sha256) {
            files::players_pack::check(&content).map_err(|fault| fault.at(&base64))?;
        } else {
            sizes.insert(
                &picture.sha256,
                pictures::check_prepared(&content).map_err(|fault| fault.at(&base64))?,
            );
        }
    }
    require(
        wanted.is_empty(),
        "pictures",
        "A round’s picture is missing, or the logo or the players’ pack.",
    )?;
    require(
        logo.as_deref().is_none_or(|logo| sizes.contains_key(logo)),
        "handouts.logo",
        "The logo is not a picture.",
    )?;
    for picture in tournament.plans.values().flat_map(|plan| &plan.pictures) {
        let is_true: bool = sizes.get(picture.sha256.as_str()) == Some(&(picture.width, picture.height));
        require(is_true, "plans", "A picture does not have the width and height that its round gives.")?;
    }
    Ok(())
}

pub(super) async fn save(
    conn: &mut Conn,
    event: EventId,
    archived: Vec<Attachment>,
    file: &Spool,
) -> Result<()> {
    for picture in archived {
        let (file, sha256) = (file.clone(), picture.sha256.clone());
        let content: Vec<u8> = off_thread(move || file.attachment(&picture)).await?;
        store::pictures::add(conn, event, &sha256, &content).await?;
    }
    Ok(())
}
