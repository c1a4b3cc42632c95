//! Which of a player's lists a form is for. Most events ask for one.

use adjutant_domain::lists::{Content, part_title};

use crate::error::Result;
use crate::http::Fields;

#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// From 1.
    pub number: u32,
}

impl Slot {
    pub const FIRST: Self = Self { number: 1 };

    pub fn of(form: &Fields) -> Result<Self> {
        Ok(Self { number: form.number("list")?.unwrap_or(1).max(1) })
    }

    pub fn field(&self, stem: &str) -> String {
        if self.number == 1 { stem.to_owned() } else { format!("{stem}-{}", self.number) }
    }

    pub fn title(&self) -> String {
        part_title(self.number as usize - 1)
    }

    /// The part of a working copy that this takes the place of.
    pub fn within<'a>(&self, content: Option<&'a Content>) -> Option<&'a Content> {
        content?.parts().get(self.number as usize - 1)
    }
}
