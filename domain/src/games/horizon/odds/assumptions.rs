//! What we have read into the rules, or added to them. `docs/games/command-horizon.md` lists the same.

use crate::odds::Assumption;

pub(super) const HALVES: Assumption = Assumption::inference("Half of an odd range is not rounded.");
pub(super) const CHANGED_SHORT_RANGE: Assumption =
    Assumption::inference("Where the environment changes a range, short range is half of the new one.");
pub(super) const UNCHANGED_RANGE: Assumption = Assumption::ruling(
    "A range that the table of environments does not give is the same in every environment.",
);
pub(super) const SMALL_ARMS_SHORT_RANGE: Assumption =
    Assumption::inference("Small arms use their own short range, and not that of the main weapon.");
pub(super) const CLOSE_TO_AIRCRAFT: Assumption =
    Assumption::inference("Within half of its anti-aircraft range, a weapon hits on 5+.");
pub(super) const ONLY_AT_AIRCRAFT: Assumption =
    Assumption::ruling("A dedicated anti-aerospace weapon fires only at aircraft.");

pub(super) const WORST_RESULT: Assumption = Assumption::inference(
    "A base ends with the worst of its results. Two zips are still one zip, and a zipped base keeps its defence dice.",
);
pub(super) const MECHANISED_DEFENCE: Assumption =
    Assumption::inference("Mechanised infantry have 1 defence die for the carriers, and 1 for each strip.");
pub(super) const SCOUT_DEFENCE: Assumption = Assumption::inference("A scout has 1 defence die.");
pub(super) const UNLISTED_DEFENCE: Assumption =
    Assumption::inference("A lifter or a gunship has 1 defence die, as a skim fighter does.");
pub(super) const SIXES_FIRST: Assumption =
    Assumption::inference("In the quick method, the 6s are used before the 5s.");

pub(super) const POINTS: Assumption = Assumption::inference(
    "Countermeasures are a pool of points. Each is worth 1 die, or 3 if it is trebled.",
);
pub(super) const ROLLED_TOGETHER: Assumption = Assumption::ruling(
    "Countermeasure dice are rolled with the base’s own dice. They go on the first hits, until no points are left.",
);
pub(super) const SUPPORT_KIND: Assumption =
    Assumption::ruling("The owner of an infantry support weapon says whether it is a gun or a launcher.");

pub(super) const TERRAN_ARTILLERY: Assumption = Assumption::inference(
    "Terran artillery reaches 12 BW, or 16 for a super howitzer. A bombard needs more than 6, and a missile system \
     more than 9.",
);
pub(super) const ARTILLERY_DICE: Assumption =
    Assumption::inference("A super howitzer has 4 dice for each barrel, and a bombard has 3.");
pub(super) const AS_PRINTED: Assumption = Assumption::ruling(
    "The super howitzer reaches 15 BW at mid G, as printed. That may be a misprint, as the heavy one reaches 20.",
);
pub(super) const LOST_RANGE: Assumption = Assumption::ruling(
    "Our copy of the rules lacks this weapon’s range in this environment, so the target is taken to be in range.",
);

pub(super) const NO_NEGATIVE_DICE: Assumption =
    Assumption::ruling("A craft never has fewer than 0 defence dice.");
pub(super) const CENTAUR_GUN: Assumption = Assumption::inference(
    "A Centaur fighter has only its twin light gun. The rest of its row is lost from our copy of the rules.",
);
pub(super) const TIES: Assumption = Assumption::ruling("Craft with the same total roll again.");

pub(super) const OUT_OF_COMMAND: Assumption =
    Assumption::inference("A base that is out of command cannot use unzip points, so it has one die.");
