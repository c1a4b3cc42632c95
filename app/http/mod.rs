//! What the pages and the API share: reading requests, and turning errors into responses.

mod body;
pub mod downloads;
mod extract;
mod fields;
pub mod gzip;
pub mod limits;
pub mod live;
pub mod readers;
mod responses;
mod site;

pub use body::{LONGEST_SILENCE, check_length, read_body};
pub use extract::{Address, EventSlug, Id, Number, PictureId, Query, RulesetId, SeasonSlug, Token, shared};
pub use fields::{Fields, boundary, paced};
pub use responses::finish_response;
