//! The checks that a Command Horizon force has, in the order in which they are offered.

use crate::lists::finding;
use crate::lists::keyword::keywords;

pub(super) type Findings<'a> = finding::Findings<'a, Check>;

keywords! {
    pub(super) enum Check {
        OverBudget = "over-budget", "Over budget";
        NoBrigadeHq = "no-brigade-hq", "No brigade HQ";
        BrigadeSize = "brigade-size", "Brigade size";
        BattalionSize = "battalion-size", "Battalion size";
        BaseSize = "base-size", "Base size";
        MixedBattalion = "mixed-battalion", "Mixed battalion";
        CommandRating = "command-rating", "Command rating";
        Countermeasures = "countermeasures", "Countermeasures";
        Mount = "mount", "Twin turrets";
        MissionSize = "mission-size", "Mission size and stores";
        Environment = "environment", "Environment";
        HandPriced = "hand-priced", "Priced by hand";
    }
}
