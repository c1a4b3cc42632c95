//! What the generator needs to know beyond its pack.

pub(super) const HASTY: &str = "hasty-attack";
pub(super) const DELIBERATE: &str = "deliberate-attack";
pub(super) const SPOILING: &str = "spoiling-attack";
pub(super) const ADVANCE: &str = "advance-to-contact";
pub(super) const ENCOUNTER: &str = "mutual-encounter";

pub(super) const POSITIONAL: [&str; 3] = [HASTY, DELIBERATE, SPOILING];

/// Each scenario that the dice can give, with the ids of its roles.
pub(super) const SCENARIOS: [(&str, &[&str]); 5] = [
    (HASTY, &["attacker", "defender"]),
    (DELIBERATE, &["attacker", "defender"]),
    (SPOILING, &["attacker", "defender"]),
    (ADVANCE, &["high", "low"]),
    (ENCOUNTER, &[]),
];

/// On every table but a desert one.
pub(crate) const OBJECTIVES: u32 = 5;
pub(crate) const DESERT_OBJECTIVES: [u32; 3] = [5, 3, 1];

/// One fewer than the candidates, rounded down to an odd number (§3.3).
pub(crate) fn desert_objectives(candidates: u32) -> u32 {
    candidates.saturating_sub(2) / 2 * 2 + 1
}
