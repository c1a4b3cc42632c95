//! Which army each player fields.

use super::Contender;

/// The armies that `a` and `b` field against each other, as indices into their `sides`.
///
/// Each fields their first, unless a change gives the game opposite sides. Where either could
/// change, `b` does.
pub(crate) fn choose_armies(a: &Contender, b: &Contender, opposite_sides: bool) -> (usize, usize) {
    if !opposite_sides {
        return (0, 0);
    }
    let changes_by_b = (0..b.sides.len()).map(|army| (0, army));
    let changes_by_a = (1..a.sides.len()).map(|army| (army, 0));
    changes_by_b.chain(changes_by_a).find(|&armies| !same_side(a, b, armies)).unwrap_or((0, 0))
}

/// Whether these armies of `a` and `b` are from one side.
pub fn same_side(a: &Contender, b: &Contender, (army_a, army_b): (usize, usize)) -> bool {
    side_of(a, army_a).is_some_and(|side| side_of(b, army_b) == Some(side))
}

pub(super) fn side_of(contender: &Contender, army: usize) -> Option<&str> {
    contender.sides.get(army)?.as_deref()
}
