//! What we have read into the sheet, or added to it. `docs/games/modern-quick-play.md` lists the same.

use crate::odds::Assumption;

pub(super) const NOTHING_AUTOMATIC: Assumption = Assumption::inference(
    "No face always succeeds or always fails. A number above the die’s size cannot be rolled, and a 1 cannot be missed.",
);

pub(super) const ONE_COLUMN_LEFT: Assumption =
    Assumption::inference("Spotting moves only one column left, even if there are several reasons for it.");
pub(super) const SHIFTS_ADD_UP: Assumption =
    Assumption::ruling("Moves to the left and to the right are added up before the column is found.");
pub(super) const FIRST_COLUMN: Assumption =
    Assumption::ruling("A move to the left of the first column stays in that column.");
pub(super) const LAST_COLUMN: Assumption =
    Assumption::ruling("A move to the right of the last column leaves no chance.");
pub(super) const NOTHING_BEYOND_60: Assumption =
    Assumption::ruling("Nothing is spotted beyond 60 inches, whatever the conditions.");
pub(super) const NIGHT_AND_SMOKE: Assumption =
    Assumption::ruling("Night and smoke together take 2 off the die for thermal sights.");
pub(super) const MISSILE_TEAM: Assumption =
    Assumption::ruling("A guided missile team is spotted as infantry.");

pub(super) const MODIFIERS_RAISE: Assumption =
    Assumption::inference("A modifier to hit raises the number needed.");
pub(super) const MOVING_IN_COVER: Assumption =
    Assumption::inference("A target that moves and is also in cover adds 1, not 2.");
pub(super) const MOVING_WITH_LASER: Assumption =
    Assumption::inference("A moving tank that has only laser fire control adds 2, not 1.");
pub(super) const LONG_SHOT: Assumption =
    Assumption::ruling("No modifier applies to a shot with a D6 beyond 20 inches.");
pub(super) const UNSPOTTED_IN_RANGE: Assumption =
    Assumption::ruling("An unspotted target can be hit only at a range where the weapon has a number.");
pub(super) const UNSPOTTED_UNMODIFIED: Assumption =
    Assumption::ruling("No modifier applies to a shot at an unspotted target.");
pub(super) const UNSPOTTED_WITH_D6: Assumption = Assumption::ruling("A D6 cannot hit an unspotted target.");
pub(super) const GRENADE_LAUNCHER: Assumption =
    Assumption::ruling("An automatic grenade launcher hits on the autocannon row.");
pub(super) const AS_TANK_GUN: Assumption =
    Assumption::ruling("The 73 mm gun and recoilless rifles use the tank gun rows.");
pub(super) const HELLFIRE: Assumption = Assumption::ruling("A Hellfire is a modern, heavy guided missile.");
pub(super) const AIRCRAFT_CANNON: Assumption =
    Assumption::ruling("The cannon of a plane or helicopter uses the autocannon rows.");

pub(super) const SIDE_BRACKET: Assumption =
    Assumption::ruling("On a tank’s side, reactive armour adds the figure of the new column.");
pub(super) const REAR_AS_SIDE: Assumption = Assumption::ruling("A tank’s rear counts as its side.");
pub(super) const NEUTRALISED_ABOVE_DIE: Assumption = Assumption::inference(
    "A roll that is 1 or 2 short neutralises, even if the die is too small to knock out.",
);
pub(super) const DASH: Assumption =
    Assumption::inference("A weapon that cannot knock a target out cannot neutralise it either.");
pub(super) const SKILL: Assumption = Assumption::inference("Low skill does not change the die to knock out.");

pub(super) const AREA_ROLL: Assumption = Assumption::inference(
    "Area fire has no roll to hit. Each element under it rolls a D10, and is neutralised if that is 1 or 2 short.",
);
pub(super) const AREA_COLUMNS: Assumption = Assumption::inference(
    "The figures for area fire are columns. Mortars and light guns move one left, and bomblets and rocket pods \
     one right. Infantry are knocked out on 8, 7 or 6 in the same order.",
);
pub(super) const NO_NEGATIVE_DRIFT: Assumption = Assumption::inference("Drift is never less than 0.");
pub(super) const DOUBLED_LAST: Assumption =
    Assumption::ruling("Anti-aircraft fire doubles the drift after the deductions.");

pub(super) const DAMAGE_ROLL: Assumption =
    Assumption::inference("Damage to an aircraft is rolled on a D10, and a total of 4 or less does nothing.");
pub(super) const DAMAGE_ABOVE_10: Assumption =
    Assumption::inference("A total above 10 also destroys the aircraft.");

pub(super) const ROUT: Assumption =
    Assumption::inference("Failing by 3 means rolling 3 or more below the least roll that passes.");
pub(super) const LOSSES_BUILD_UP: Assumption =
    Assumption::inference("Loss points stay for the whole game, so they count again in the next test.");
