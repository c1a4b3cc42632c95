//! Text: what people type, how it is compared, and what they read.

mod folding;
mod input;
mod wording;

pub use folding::{fold_case, has_words, is_invisible, plain};
pub use input::{
    ID_RULE, LONGEST_NAME, check_range, check_visible, email, email_key, id_for, is_id, label, line, missing,
    name, paragraphs, required_email, required_line,
};
pub use wording::{capitalised, count, hex, in_sentence, joined, list};
