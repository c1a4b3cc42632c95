//! What the pages and the API share: reading requests, and turning errors into responses.

mod body;
pub mod downloads;
mod extract;
mod fields;
pub mod limits;
pub mod live;
mod responses;
mod site;

pub use body::{LONGEST_SILENCE, read_body, read_body_up_to, read_body_within};
pub use extract::{Address, Id, Number, Query, RulesetId, shared};
pub use fields::Fields;
pub use responses::finish_response;
