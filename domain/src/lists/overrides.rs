//! What an organiser changes for one event. Anything absent keeps the book's value.

use super::{Code, ListError, Overrides, Prices, bounds};
use crate::rulesets::Pack;

impl Overrides {
    /// A copy in which each price's nation is an id.
    pub(super) fn resolved(&self, pack: &Pack) -> Result<Self, ListError> {
        bounds::at_most("prices", self.prices.len(), bounds::PRICES)?;
        let mut prices: Prices = Vec::new();
        for price in &self.prices {
            prices.push(price.resolved(pack)?);
        }
        let skipped_checks: Vec<Code> =
            Code::all().iter().copied().filter(|code| self.skipped_checks.contains(code)).collect();
        Ok(Self { prices, skipped_checks, budgets: self.budgets.clone(), limits: self.limits.clone() })
    }
}
