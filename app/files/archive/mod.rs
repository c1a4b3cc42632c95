//! The archive: one JSON document with all of an event. `docs/archives.md` describes it.

mod embedded;
pub mod folder;
pub mod format;
mod outline;
mod pack_up;
mod read;
mod spool;
mod unpack;
mod write;

use std::collections::HashMap;

use adjutant_domain::ids::{HoldsIds, IdKind};
use adjutant_domain::tournament::whole_event::Digest;
pub use outline::Sender;
pub use read::{read, read_attachment};
pub use spool::Spool;
pub use unpack::Unpacked;
pub use write::{Piece, attached, pieces, write};

/// Whom an archive's history names in place of a player who has been removed.
const REMOVED_PLAYER: i64 = 0;

/// Gives each player their new id, on the way into an archive or out of one. Anyone who has none was removed.
pub fn renumber_players(records: &mut impl HoldsIds, new_ids: &HashMap<i64, i64>) {
    records.for_each_id(&mut |kind, id| {
        if kind == IdKind::Entry {
            *id = new_ids.get(id).copied().unwrap_or(REMOVED_PLAYER);
        }
    });
}

pub fn digest_from_hex(text: &str) -> Option<Digest> {
    let digits: Vec<u32> = text.chars().take(65).map(|digit| digit.to_digit(16)).collect::<Option<_>>()?;
    let (pairs, []) = digits.as_chunks::<2>() else { return None };
    let bytes = pairs.iter().map(|[high, low]| u8::try_from(high * 16 + low).ok());
    bytes.collect::<Option<Vec<u8>>>()?.try_into().ok()
}
