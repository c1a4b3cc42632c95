//! Army lists. A list leaves this module only through the secrecy rules in [`sight`], and no
//! history record says what is in one, since staff who play read the history.

mod decisions;
mod drafts;
mod edit;
mod games;
mod overview;
mod papers;
mod proofs;
mod queue;
pub mod settings;
mod sight;

pub use super::spreadsheets::read_list_file;
pub use crate::print::army_lists::List as ListPart;
pub use decisions::{approve, approve_clean, reopen, send_back, submit};
pub use drafts::{add_army, attach, check_version, discard, import, paste, save, unsubmitted_work};
pub use games::{Outline, at_table, class, outline, reinforcements};
pub use overview::{ListedArmy, OwnList, all_own, index, own, revealed, states};
pub use papers::{Revealed, all_revealed, all_rosters, attachment, roster, spreadsheet};
pub use proofs::{Author, Checker};
pub use queue::{Queued, next_to_check, queue};
pub use sight::{Opened, Shown, Wanted, open};
