//! What the organiser chooses for an event, and the checks on that.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::formats::swiss::{MOST_SWISS_ROUNDS, PairBy, Swiss};
use crate::formats::{self, Format};
use crate::pairing::FirstRound;
use crate::refusal::{Refusal, Result, Within, require};
use crate::reporting::Confirmation;
use crate::rulesets::{ModifierOverrides, Pack, Period};
use crate::scoring::{self, ByePoints, Scorer, Scoring};
use crate::teams::TeamRules;
use crate::terrain::Stock;
use crate::text;
use crate::time::{WallTime, Zone};
use crate::tournament::entry::MOST_PLAYERS;
use crate::tournament::fees::Fee;
use crate::tournament::questions::{self, Question};
use crate::tournament::table::MOST_TABLES;

/// Any JSON reader holds a whole number up to this exactly.
pub const LARGEST_SEED: u64 = (1 << 53) - 1;
const USUAL_ROUNDS: u32 = 4;

const LONGEST_VENUE: usize = 300;
const LONGEST_TEXT: usize = 20_000;

/// What the organiser chooses. Stored, and shown by the API, in this shape.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Settings {
    pub name: String,
    pub ruleset: String,
    /// Of its first Swiss stage, which without `stages` is the whole event.
    pub rounds: u32,
    /// In the order of play.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stages: Vec<Format>,
    pub starts_on: Option<NaiveDate>,
    /// The last day, if there are several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ends_on: Option<NaiveDate>,
    /// Such as `Pacific/Auckland`.
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub time_zone: Zone,
    pub period: Option<Period>,
    /// In the game’s own points. Lists are held to it, and scoring can go by a share of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub army_size: Option<u32>,
    /// In doubles, what each partner’s list is held to. Without it, half the army size.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub partner_army_size: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub teams: Option<TeamRules>,
    /// Makes it an event of pairs, which are entered as teams of two.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub doubles: bool,
    #[serde(default)]
    pub scoring: Scoring,
    pub pairing: PairingSettings,
    /// Situation modifiers by nation, in place of the book's.
    #[serde(default)]
    pub modifiers: ModifierOverrides,
    /// The terrain that generated tables may use between them.
    #[serde(default, skip_serializing_if = "Stock::is_unlimited")]
    pub terrain_owned: Stock,
    #[serde(default)]
    pub registration: Registration,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fee: Option<Fee>,
    /// What players are asked when they sign up.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub questions: Vec<Question>,
    pub lists_due_at: Option<WallTime>,
    #[serde(default)]
    pub confirmation: Confirmation,
    #[serde(default)]
    pub paper: Paper,
    pub venue: Option<String>,
    /// Markdown, as is `timetable`.
    pub about: Option<String>,
    pub timetable: Option<String>,
    /// While it is on, players can check themselves in, and no round is drawn until absentees are settled.
    #[serde(default)]
    pub check_in: bool,
    /// Keeps the standings from the public until the event closes.
    #[serde(default)]
    pub standings_held: bool,
    /// Keeps it off the front page. Anyone who has its address can still open it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unlisted: bool,
    /// An award passes down from anyone who has a higher one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub one_prize_each: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(inline))]
pub struct PairingSettings {
    pub opposite_sides: bool,
    pub club_apart_rounds: u32,
    pub seed: u64,
    #[serde(default)]
    pub first_round: FirstRound,
    /// How many tables the hall has, if that is known.
    pub tables: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Registration {
    pub open: bool,
    pub opens_at: Option<WallTime>,
    pub closes_at: Option<WallTime>,
    /// Past it, those who sign up join a waiting list. Staff can add players all the same.
    pub cap: Option<u32>,
    pub side_cap: Option<u32>,
}

/// The size of the sheets in the printer.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

impl Registration {
    pub fn is_capped(&self) -> bool {
        self.cap.or(self.side_cap).is_some()
    }

    fn check(&self) -> Result<()> {
        for (field, cap) in [("registration.cap", self.cap), ("registration.side_cap", self.side_cap)] {
            if let Some(cap) = cap {
                text::check_range(field, cap as usize, 1..=MOST_PLAYERS)?;
            }
        }
        Ok(())
    }
}

impl PairingSettings {
    fn check(&self) -> Result<()> {
        text::check_range("pairing.club_apart_rounds", self.club_apart_rounds, 0..=MOST_SWISS_ROUNDS)?;
        text::check_range("pairing.seed", self.seed, 0..=LARGEST_SEED)?;
        if let Some(tables) = self.tables {
            text::check_range("pairing.tables", tables, 1..=MOST_TABLES)?;
        }
        Ok(())
    }
}

impl Settings {
    pub fn defaults(pack: &Pack, seed: u64) -> Self {
        let swiss: Swiss = Swiss { pair_by: pack.pair_by(), ..Swiss::plain(USUAL_ROUNDS) };
        Self {
            name: String::new(),
            ruleset: pack.id().to_owned(),
            rounds: USUAL_ROUNDS,
            stages: Vec::from_iter((swiss.pair_by != PairBy::Points).then_some(Format::Swiss(swiss))),
            starts_on: None,
            ends_on: None,
            unlisted: false,
            one_prize_each: false,
            fee: None,
            questions: Vec::new(),
            time_zone: Zone::UTC,
            period: None,
            army_size: pack.army_size(),
            partner_army_size: None,
            teams: None,
            doubles: false,
            scoring: pack.scoring(),
            pairing: PairingSettings {
                opposite_sides: pack.opposite_sides(),
                club_apart_rounds: 1,
                seed,
                first_round: FirstRound::default(),
                tables: None,
            },
            modifiers: ModifierOverrides::default(),
            terrain_owned: Stock::default(),
            registration: Registration::default(),
            lists_due_at: None,
            confirmation: Confirmation::default(),
            paper: Paper::default(),
            venue: None,
            about: None,
            timetable: None,
            check_in: false,
            standings_held: false,
        }
    }

    pub fn scorer(&self) -> Scorer<'_> {
        self.scoring.at_size(self.army_size)
    }

    /// These settings for another event: all but its name, its dates, its seed and what is open.
    pub fn copied(&self, seed: u64) -> Self {
        Self {
            name: String::new(),
            starts_on: None,
            ends_on: None,
            pairing: PairingSettings { seed, ..self.pairing.clone() },
            registration: Registration { open: false, opens_at: None, closes_at: None, ..self.registration },
            lists_due_at: None,
            check_in: false,
            standings_held: false,
            ..self.clone()
        }
    }

    /// These settings for another game. What the organiser has left as the old game had it follows the new one.
    pub fn carried_over(&self, old: &Pack, new: &Pack) -> Self {
        let [was, is] = [old, new].map(|pack| Self::defaults(pack, self.pairing.seed));
        let mut settings: Self = self.clone();
        if self.scoring == was.scoring {
            settings.scoring = is.scoring;
        }
        if self.army_size == was.army_size {
            settings.army_size = is.army_size;
        }
        if self.pairing.opposite_sides == was.pairing.opposite_sides {
            settings.pairing.opposite_sides = is.pairing.opposite_sides;
        }
        settings
    }

    /// For settings that have been edited without stating a bye: the bye follows a new scheme.
    pub fn let_bye_follow(&mut self, before: &Self) {
        if self.scoring.points != before.scoring.points {
            self.scoring.bye.points = ByePoints::Fixed(self.scoring.points.usual_bye());
        }
    }

    /// For a new event. `start` are the defaults, or those that it is copied from.
    pub fn checked_as_new(self, start: &Self, pack: &Pack) -> Result<Self> {
        let settings: Self = self.following(start)?.checked(pack)?;
        settings.check_sensible(start)?;
        if settings.ruleset != pack.id() {
            let refusal: &str = "A copy has the same ruleset as the event that it is copied from.";
            return Err(Refusal::invalid(refusal).at("ruleset"));
        }
        Ok(settings)
    }

    /// With what an edit of `before` has left open filled in.
    pub(crate) fn following(mut self, before: &Self) -> Result<Self> {
        questions::give_ids(&mut self.questions, &before.questions);
        self.with_stages_settled(before)
    }

    pub(crate) fn checked(mut self, pack: &Pack) -> Result<Self> {
        self.name = text::name("name", &self.name)?;
        self.venue = text::line("venue", self.venue.as_deref(), LONGEST_VENUE)?;
        self.about = text::paragraphs("about", self.about.as_deref(), LONGEST_TEXT)?;
        self.timetable = text::paragraphs("timetable", self.timetable.as_deref(), LONGEST_TEXT)?;
        self.fee = self.fee.map(Fee::checked).transpose().within("fee")?;
        self.questions = questions::checked(self.questions)?;
        self.registration.check()?;
        formats::check_stages(&self.stages)?;
        text::check_range("rounds", self.rounds, 1..=MOST_SWISS_ROUNDS)?;
        self.pairing.check()?;
        self.check_dates()?;
        for (field, time) in self.times() {
            time.map(|time| time.check(field)).transpose()?;
        }
        if let Some(period) = &self.period {
            pack.check_period(period).map_err(|error| Refusal::invalid(error).at("period"))?;
        }
        pack.check_overrides(&self.modifiers).map_err(|error| Refusal::invalid(error).at("modifiers"))?;
        scoring::check_army_size(self.army_size)?;
        self.scoring.validate(self.army_size).map_err(|error| Refusal::invalid(error).at("scoring"))?;
        self.check_teams_and_doubles()?;
        Ok(self)
    }

    fn check_teams_and_doubles(&self) -> Result<()> {
        scoring::check_army_size(self.partner_army_size)
            .map_err(|refusal| refusal.at("partner_army_size"))?;
        require(
            self.is_singles() || self.registration.side_cap.is_none(),
            "registration.side_cap",
            "A team or pair has no side when it signs up. Clear the places on each side, and use the places overall.",
        )?;
        if let Some(rules) = &self.teams {
            require(
                !self.doubles,
                "doubles",
                "An event is for teams or for doubles. Leave one of them out.",
            )?;
            rules.check(&self.scoring)?;
        }
        Ok(())
    }

    /// Refuses what an organiser cannot have meant. Only what differs from `before` is judged, so that an
    /// event which is already so can still be edited and restored.
    pub(crate) fn check_sensible(&self, before: &Self) -> Result<()> {
        if self.name != before.name {
            text::check_visible("name", &self.name)?;
        }
        if (self.times(), self.time_zone) != (before.times(), before.time_zone) {
            for (field, time) in self.times() {
                time.map(|time| time.check_exists(field, self.time_zone)).transpose()?;
            }
            if let (Some(opens), Some(closes)) = (self.registration.opens_at, self.registration.closes_at)
                && closes <= opens
            {
                let refusal = "Sign-up would close before it opens. Change one of the two times.";
                return Err(Refusal::invalid(refusal).at("registration.closes_at"));
            }
        }
        if self.scoring.points != before.scoring.points {
            self.scoring.points.check_order().map_err(|error| Refusal::invalid(error).at("scoring"))?;
        }
        Ok(())
    }

    fn times(&self) -> [(&'static str, Option<WallTime>); 3] {
        [
            ("registration.opens_at", self.registration.opens_at),
            ("registration.closes_at", self.registration.closes_at),
            ("lists_due_at", self.lists_due_at),
        ]
    }
}
