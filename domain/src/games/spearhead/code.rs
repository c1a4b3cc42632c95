//! The checks that a Spearhead army has, in the order in which they are offered.

use crate::lists::finding;
use crate::lists::keyword::keywords;

pub(super) type Findings<'a> = finding::Findings<'a, Check>;

keywords! {
    pub(super) enum Check {
        OverBudget = "over-budget", "Over budget";
        MissingList = "missing-list", "Missing list";
        DuplicateList = "duplicate-list", "Duplicate list";
        StrayOption = "stray-option", "Option with no base list";
        OptionDivision = "option-division", "Option from another division";
        NoDivision = "no-division", "No division";
        UnknownUnit = "unknown-unit", "Unknown unit";
        DoubtfulPrice = "doubtful-price", "Doubtful price";
        BorrowedTable = "borrowed-table", "Borrowed price table";
        OtherNation = "other-nation", "Another nation's troops";
        HqOnly = "hq-only", "HQ vehicles";
        Tows = "tows", "Tows for off-table guns";
        WrongRole = "wrong-role", "Role of a formation";
        NoBrigadeHq = "no-brigade-hq", "No brigade HQ";
        MixedDivisions = "mixed-divisions", "Mixed divisions";
        UnderStrength = "under-strength", "Under-strength battalion";
        ThinBrigade = "thin-brigade", "Thin core brigade";
        ExtraBrigadeHq = "extra-brigade-hq", "Second brigade HQ";
        CorpsAssets = "corps-assets", "Corps and army assets";
        CorpsObserver = "corps-observer", "Corps observer";
        TooManyAircraft = "too-many-aircraft", "Too many aircraft";
        AirController = "air-controller", "Air controller";
        SupportMorale = "support-morale", "Morale of support troops";
        RandomMorale = "random-morale", "Random morale";
        FieldWorks = "field-works", "Field works";
        OffTable = "off-table", "Off table";
        BritishObservers = "british-observers", "British observers";
        ElectronicWarfare = "electronic-warfare", "Electronic warfare";
    }
}
