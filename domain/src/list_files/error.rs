use super::bounds::{COST, COUNT, DEPTH, LARGEST_FILE};
use crate::words::quoted;

const EXPORT_AGAIN: &str = "Export the list again from your list builder, or paste it as text.";

/// Why a roster file, or a stored list, cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    #[error("The file is larger than {} MB. Paste the list as text instead.", LARGEST_FILE / 1_000_000)]
    TooLarge,
    #[error("The file ends too early, so part of the list is missing. {EXPORT_AGAIN}")]
    CutShort,
    #[error("The file is damaged near line {line}. {EXPORT_AGAIN}")]
    Broken { line: usize },
    #[error("The file has a DOCTYPE or an XML entity, which list builders do not write. {EXPORT_AGAIN}")]
    Entities,
    #[error("The file has entries inside one another more than {DEPTH} levels deep. {EXPORT_AGAIN}")]
    TooDeep,
    #[error("The list has more than {limit} {what}. Remove some, or paste the list as text.")]
    TooMany { what: &'static str, limit: usize },
    #[error(
        "The list has a cost of {}. A cost must be a number from −{COST} to {COST}. {EXPORT_AGAIN}",
        quoted(.0)
    )]
    Cost(String),
    #[error(
        "The list has a quantity of {}. A quantity must be a whole number from 0 to {COUNT}. {EXPORT_AGAIN}",
        quoted(.0)
    )]
    Count(String),
    #[error("The name {} is blank, is too long or has hidden characters. {EXPORT_AGAIN}", quoted(.0))]
    Name(String),
    #[error("The costs of the units do not add up to the total of the list. {EXPORT_AGAIN}")]
    WrongTotal,
}
