//! Games as data.

mod army;
mod pack;
mod period;
mod words;

pub use army::{NameError, Nation, Side};
pub use pack::{Pack, PackError, built_in};
pub use period::{Intensity, Period, PeriodError, Theatre};
