//! The entry fee, and who owes it.

use serde::{Deserialize, Serialize};

use super::Tournament;
use super::entry::Entry;
use super::roster::by_name;
use crate::refusal::Result;
use crate::{Hundredths, text};

const LONGEST_CURRENCY: usize = 8;
const LONGEST_INSTRUCTIONS: usize = 2000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Fee {
    pub amount: Hundredths,
    /// A sign or a word, such as `£` or `EUR`.
    pub currency: String,
    /// A team or pair pays it once, in place of each of its players.
    #[serde(default)]
    pub per_team: bool,
    /// Markdown. It is public.
    pub how_to_pay: Option<String>,
}

/// What one entry is charged.
#[derive(Clone, Copy, Debug)]
pub struct Charge<'a> {
    pub payer: &'a Entry,
    pub amount: Hundredths,
}

/// The event's money. Each list is in the order of names.
#[derive(Default)]
pub struct Accounts<'a> {
    pub paid: Vec<Charge<'a>>,
    pub owing: Vec<Charge<'a>>,
    /// They have paid, and have since withdrawn or are still waiting.
    pub paid_without_place: Vec<Charge<'a>>,
}

impl Fee {
    pub(crate) fn checked(self) -> Result<Self> {
        Ok(Self {
            currency: text::required_line("currency", &self.currency, LONGEST_CURRENCY)?,
            how_to_pay: text::paragraphs("how_to_pay", self.how_to_pay.as_deref(), LONGEST_INSTRUCTIONS)?,
            ..self
        })
    }

    /// "£12.50" or "40 EUR".
    pub fn show(&self, amount: Hundredths) -> String {
        if self.currency.ends_with(|last: char| last.is_alphabetic() || last == '.') {
            format!("{amount}\u{a0}{}", self.currency)
        } else {
            format!("{}{amount}", self.currency)
        }
    }
}

pub fn total(charges: &[Charge<'_>]) -> Hundredths {
    charges.iter().map(|charge| charge.amount).sum()
}

impl Tournament {
    /// Whether the event has a fee, or has anyone ticked as paid without one.
    pub fn tracks_payment(&self) -> bool {
        self.event.settings.fee.is_some() || self.roster.all().iter().any(|entry| entry.details.paid)
    }

    /// Whose tick says that a player is paid for: their own, or their team's.
    pub fn payer_for<'a>(&'a self, player: &'a Entry) -> &'a Entry {
        if self.is_paid_by_team() { self.roster.entrant_of(player) } else { player }
    }

    /// The spare and a captain who does not play are charged only a fee of their own.
    pub fn charge_for<'a>(&'a self, entry: &'a Entry) -> Option<Charge<'a>> {
        let (fee, payer): (&Fee, &Entry) = (self.event.settings.fee.as_ref()?, self.payer_for(entry));
        if payer.is_team() != self.is_paid_by_team() {
            return None;
        }
        let is_liable: bool =
            (payer.is_team() || payer.plays()) && !self.roster.entrant_of(payer).details.spare;
        let amount: Hundredths = payer.details.fee.or(is_liable.then_some(fee.amount))?;
        (amount > Hundredths::ZERO).then_some(Charge { payer, amount })
    }

    /// What is still to pay for them. Nobody owes anything until they have a place.
    pub fn owed_for<'a>(&'a self, entry: &'a Entry) -> Option<Charge<'a>> {
        self.charge_for(entry).filter(|charge| !charge.payer.details.paid && self.keeps_place(charge.payer))
    }

    /// In an event with no fee, a player's own tick and their team's both count.
    pub fn is_paid(&self, player: &Entry) -> bool {
        let is_by_team: bool =
            self.event.settings.fee.is_none() && self.roster.entrant_of(player).details.paid;
        is_by_team || self.payer_for(player).details.paid
    }

    /// In an event with no fee, that is anyone who has a place and no tick.
    pub fn is_unpaid(&self, player: &Entry) -> bool {
        match self.event.settings.fee {
            Some(_) => player.takes_part() && self.owed_for(player).is_some(),
            None => self.keeps_place(player) && !self.is_paid(player),
        }
    }

    pub fn accounts(&self) -> Accounts<'_> {
        let mut accounts: Accounts<'_> = Accounts::default();
        for entry in by_name(self.roster.all().iter().collect()) {
            let Some(charge) = self.charge_for(entry).filter(|charge| charge.payer.id == entry.id) else {
                continue;
            };
            match (entry.details.paid, self.keeps_place(entry)) {
                (true, true) => accounts.paid.push(charge),
                (true, false) => accounts.paid_without_place.push(charge),
                (false, true) => accounts.owing.push(charge),
                (false, false) => {}
            }
        }
        accounts
    }

    pub fn is_paid_by_team(&self) -> bool {
        !self.event.settings.is_singles() && self.event.settings.fee.as_ref().is_some_and(|fee| fee.per_team)
    }
}
