//! The ids of records, each with a type of its own so that they cannot be mixed up.
//!
//! A command gives each new record a provisional id. Whoever saves the record then finds every use of that id
//! through [`HoldsIds`], and puts a lasting one in its place.

/// No database counts this far.
const FIRST_PROVISIONAL: i64 = 1 << 62;
/// More than the records of the largest event.
const MOST_IN_ONE_CHANGE: i64 = 1 << 21;

/// Anything that refers to records by their ids.
pub trait HoldsIds {
    fn for_each_id(&mut self, visit: &mut dyn FnMut(IdKind, &mut i64));
}

macro_rules! ids {
    ($($kind:ident: $name:ident),*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum IdKind { $($kind),* }

        $(
            #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
            #[derive(serde::Serialize, serde::Deserialize)]
            #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
            #[serde(transparent)]
            pub struct $name(pub i64);

            impl std::fmt::Display for $name {
                fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                    self.0.fmt(f)
                }
            }

            impl HoldsIds for $name {
                fn for_each_id(&mut self, visit: &mut dyn FnMut(IdKind, &mut i64)) {
                    visit(IdKind::$kind, &mut self.0);
                }
            }
        )*
    };
}

ids!(
    Adjustment: AdjustmentId,
    Army: ArmyId,
    Arrangement: ArrangementId,
    Award: AwardId,
    Event: EventId,
    Game: GameId,
    Entry: EntryId
);

/// The source of one change's provisional ids.
#[derive(Debug)]
pub struct NewIds {
    last: i64,
}

impl NewIds {
    /// Each revision has ids of its own, so a tournament can also be played without ever being saved.
    pub fn for_revision(revision: i64) -> Self {
        Self { last: FIRST_PROVISIONAL.saturating_add(revision.saturating_mul(MOST_IN_ONE_CHANGE)) }
    }

    pub fn take(&mut self) -> i64 {
        self.last = self.last.saturating_add(1);
        self.last
    }
}

pub fn is_provisional(id: i64) -> bool {
    id >= FIRST_PROVISIONAL
}

impl<T: HoldsIds> HoldsIds for Option<T> {
    fn for_each_id(&mut self, visit: &mut dyn FnMut(IdKind, &mut i64)) {
        if let Some(inner) = self {
            inner.for_each_id(visit);
        }
    }
}

impl<T: HoldsIds> HoldsIds for Vec<T> {
    fn for_each_id(&mut self, visit: &mut dyn FnMut(IdKind, &mut i64)) {
        for item in self {
            item.for_each_id(visit);
        }
    }
}

impl<A: HoldsIds, B: HoldsIds> HoldsIds for (A, B) {
    fn for_each_id(&mut self, visit: &mut dyn FnMut(IdKind, &mut i64)) {
        self.0.for_each_id(visit);
        self.1.for_each_id(visit);
    }
}

/// Only the keys are ids.
impl<Id: HoldsIds + Eq + std::hash::Hash, T> HoldsIds for std::collections::HashMap<Id, T> {
    fn for_each_id(&mut self, visit: &mut dyn FnMut(IdKind, &mut i64)) {
        for (mut id, value) in std::mem::take(self) {
            id.for_each_id(visit);
            self.insert(id, value);
        }
    }
}
