//! What the pages and the API share: reading requests, and turning errors into responses.

pub mod downloads;
mod extract;
mod fields;
pub mod live;
mod responses;
mod site;

pub use extract::{Address, Id, LARGEST_BODY, Number, Query, RulesetId, read_body, read_body_within, shared};
pub use fields::Fields;
pub use responses::finish_response;
