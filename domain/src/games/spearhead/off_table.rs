//! Which stands of a formation may be bought off table (§8.2.1.1, §9.2.8).

use super::costed::{Line, Troops};
use super::setting::Setting;
use super::{Category, Role, Source};

impl Line<'_> {
    pub(super) fn undiscounted(&self) -> u32 {
        self.stand.count - self.discounted
    }
}

impl Troops<'_> {
    /// Gives the discount to the guns, to one tow for each of them, and to their ammunition.
    pub(super) fn grant_discounts(&mut self, setting: &Setting<'_>) {
        let is_artillery = self.is(Role::Artillery);
        let above_brigade = self.is_from(Source::Division) || self.is_from(Source::Corps);
        let is_allowed = |category: Category| match category {
            Category::Artillery | Category::HeavyMortar | Category::CounterBatteryObserver => true,
            Category::Sam => setting.is_modern() && above_brigade,
            Category::Other => is_artillery,
            _ => false,
        };
        let allowed = self.count(is_allowed);
        let mut tows_left = allowed;
        for line in &mut self.lines {
            line.discounted = match line.category {
                Category::Transport => line.stand.count.min(tows_left),
                Category::Ammunition if allowed > 0 => line.stand.count,
                category if is_allowed(category) => line.stand.count,
                _ => 0,
            };
            if line.category == Category::Transport {
                tows_left -= line.discounted;
            }
        }
    }

    /// How many of a line are marked as off table, but may not be. Aircraft and works never get a discount.
    pub(super) fn wrongly_off_table(&self, line: &Line<'_>) -> u32 {
        if self.formation.off_table && line.category.is_multiplied() { line.undiscounted() } else { 0 }
    }
}
