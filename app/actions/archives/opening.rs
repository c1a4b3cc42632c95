//! Reading an archive that is to be restored, and checking all of it before any is saved.

use std::collections::{HashMap, HashSet};

use adjutant_domain::ids::{ArmyId, EntryId, HoldsIds, IdKind, NewIds};
use adjutant_domain::refusal::{Refusal, check_count, require};
use adjutant_domain::text;
use adjutant_domain::tournament::forget::Forgetting;
use adjutant_domain::tournament::lists::ArmyList;
use adjutant_domain::tournament::lists::attachment::MOST_MEGABYTES;
use adjutant_domain::tournament::whole_event::{Digest, WholeEvent};
use sha2::{Digest as _, Sha256};

use crate::actions::off_thread;
use crate::error::{Error, Result};
use crate::files::archive::format::Attachment;
use crate::files::archive::{Spool, Unpacked, renumber_players};

pub(super) struct Opened {
    pub whole: WholeEvent,
    /// Checked, and still in the file.
    pub attachments: HashMap<ArmyId, Vec<Attachment>>,
    /// Likewise.
    pub pictures: Vec<Attachment>,
}

/// Leaves out whoever has been erased, here or where the archive comes from.
pub(super) async fn open(file: &Spool, erasures: HashSet<Digest>) -> Result<Opened> {
    let file: Spool = file.clone();
    off_thread(move || {
        let unpacked: Unpacked = Unpacked::new(file.parse()?).map_err(|fault| at_fault(fault.into()))?;
        check(unpacked, erasures, &file).map_err(at_fault)
    })
    .await
}

impl Opened {
    /// Gives the players who are `kept` the ids that they have here, and the rest provisional ones.
    pub fn adopt(&mut self, kept: &HashMap<EntryId, EntryId>) {
        // Unpacking has used the ids of revision 0.
        let mut new_ids: NewIds = NewIds::for_revision(1);
        let mut ids: HashMap<i64, i64> = HashMap::new();
        for player in self.whole.tournament.roster.all() {
            ids.insert(player.id.0, kept.get(&player.id).map_or_else(|| new_ids.take(), |here| here.0));
        }
        renumber_players(self, &ids);
    }
}

impl HoldsIds for Opened {
    fn for_each_id(&mut self, visit: &mut dyn FnMut(IdKind, &mut i64)) {
        self.whole.for_each_id(visit);
        self.attachments.for_each_id(visit);
    }
}

fn check(unpacked: Unpacked, mut erasures: HashSet<Digest>, file: &Spool) -> Result<Opened> {
    let Unpacked { mut whole, listed, mut attachments, pictures, .. } = unpacked;
    erasures.extend(whole.erased_links.values().flatten());
    for army in whole.forget(|link| erasures.contains(link), Forgetting::Erased) {
        attachments.remove(&army);
    }
    whole.check(&listed)?;
    for (index, player) in listed.iter().filter_map(|id| whole.tournament.roster.get(*id)).enumerate() {
        for (position, (army, _)) in player.armies().enumerate() {
            let own: &[Attachment] = attachments.get(&army).map_or(&[], Vec::as_slice);
            let checked: Result<()> = check_attachments(whole.lists.get(&army), own, file);
            checked.map_err(|fault| within(&format!("players[{index}].armies[{position}]"), fault))?;
        }
    }
    super::pictures::check(&whole.tournament, &pictures, file)?;
    Ok(Opened { whole, attachments, pictures })
}

/// Each is read from `file` to be checked, and not kept.
fn check_attachments(list: Option<&ArmyList>, attachments: &[Attachment], file: &Spool) -> Result<()> {
    let mut wanted: HashSet<String> = list.into_iter().flat_map(ArmyList::files).collect();
    check_count("attachments", attachments.len(), wanted.len())?;
    let mut size: usize = 0;
    for (index, attachment) in attachments.iter().enumerate() {
        let [sha256, base64] = ["sha256", "base64"].map(|field| format!("attachments[{index}].{field}"));
        require(wanted.remove(&attachment.sha256), &sha256, "The army’s list has no such file.")?;
        let content: Vec<u8> = file.attachment(attachment).map_err(|fault| fault.at(&base64))?;
        size += content.len();
        let fits: bool = i64::try_from(size).is_ok_and(|size| size <= MOST_MEGABYTES << 20);
        require(fits, &base64, format_args!("One list’s files can come to {MOST_MEGABYTES} MB."))?;
        let is_whole: bool = text::hex(&Sha256::digest(&content)) == attachment.sha256;
        require(is_whole, &base64, "The attached file is damaged: it does not match its SHA-256.")?;
    }
    Ok(require(wanted.is_empty(), "attachments", "A file of the army’s list is not attached.")?)
}

fn within(place: &str, fault: Error) -> Error {
    let path: String = format!("{place}.{}", fault.field.as_deref().unwrap_or_default());
    fault.at(&path)
}

/// Names the place in the archive, unless the fault is the server's own.
fn at_fault(fault: Error) -> Error {
    if fault.cause.is_some() {
        return fault;
    }
    let place: String = fault.field.unwrap_or_default();
    Refusal::invalid(format!("The archive is at fault in `{place}`. {}", fault.detail)).at(&place).into()
}
