//! CSV that a spreadsheet program opens as it was meant.

mod games;
mod players;
mod standings;

pub use games::games;
pub use players::{answers, in_file_order, players};
pub use standings::standings;
