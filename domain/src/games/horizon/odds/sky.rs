//! Sky combat: which craft acts first, and an interceptor's attack.

use std::cmp::Ordering;

use super::bases::Listed;
use super::countermeasures::Pool;
use super::volley::{Attack, Volley};
use super::{assumptions, bases, so_many_dice};
use crate::games::horizon::{Base, Store, Weapon, WeaponKind};
use crate::lists::keyword::keywords;
use crate::odds::{Calculation, Dice, Form, Group, Kind, Notes, Outcome, Question, Trial};
use crate::refusal::{Refusal, Result};

const FIRST: Outcome = Outcome::new("craft_first", "The craft acts first");
const ENEMY_FIRST: Outcome = Outcome::new("enemy_first", "The enemy acts first");
const TIE: Outcome = Outcome::new("tie", "A tie: roll again");

const LISTED: Question = Question::new("craft_base", "Model", Kind::Listed);
const CRAFT: Question = Question::choice::<Described>("craft", "Kind").required();
const FACTOR: Question = Question::number("dogfight", "Dogfight factor", 0, 10).usually(4).required();
const RATING: Question = Question::number("craft_rating", "CH", 1, 5).usually(3).required();
const ENEMY_LISTED: Question = Question { name: "enemy_base", ..LISTED };
const ENEMY: Question = Question { name: "enemy", ..CRAFT };
const ENEMY_FACTOR: Question = Question { name: "enemy_dogfight", ..FACTOR };
const ENEMY_RATING: Question = Question { name: "enemy_rating", ..RATING };
const OWN_DICE: Question = Question::number("own_dice", "Its own dice", 0, 20).usually(2).required();
const STORES_ONLY: Question = Question::tick("stores_only", "It does not fire its own weapon");
const LAAM: Question = Question::number("laam", "LAAM fired", 0, 12);
const MAAM: Question = Question::number("maam", "MAAM fired", 0, 12);
const GUN_PACKS: Question = Question::number("gun_packs", "Gun packs fired", 0, 12);

pub(super) const SKY_ORDER: Calculation = Calculation {
    id: "sky-order",
    name: "Sky order",
    groups: &[
        Group { title: "Craft", questions: &[LISTED, CRAFT, FACTOR, RATING] },
        Group { title: "Enemy", questions: &[ENEMY_LISTED, ENEMY, ENEMY_FACTOR, ENEMY_RATING] },
    ],
    work: order,
};

pub(super) const SKY_COMBAT: Calculation = Calculation {
    id: "sky-combat",
    name: "Sky combat",
    groups: &[
        Group {
            title: "Craft",
            questions: &[LISTED, CRAFT, FACTOR, OWN_DICE, LAAM, MAAM, GUN_PACKS, STORES_ONLY],
        },
        Group { title: "Enemy", questions: &[ENEMY_LISTED, ENEMY, ENEMY_FACTOR] },
    ],
    work: combat,
};

keywords! {
    #[derive(Default)]
    enum Described {
        #[default]
        Fighter = "fighter", "Human fighter";
        FighterBomber = "fighter-bomber", "Human fighter bomber";
        SkimFighter = "skim-fighter", "Human skim fighter";
        CentaurFighter = "centaur-fighter", "Centaur fighter";
        Other = "other", "Another craft";
    }
}

#[derive(Clone, Copy)]
enum Craft<'a> {
    Listed(Listed<'a>),
    Described(Described),
}

/// What a craft fires of one kind of weapon.
struct Salvo {
    name: &'static str,
    dice: u32,
    /// A missile has a dogfight factor of its own.
    factor: u32,
}

/// One craft's roll for its place in the order.
#[derive(Clone, Copy)]
struct Pilot {
    name: &'static str,
    factor: u32,
    rating: u32,
}

struct Order([Pilot; 2]);

fn can_dogfight(base: &Base) -> bool {
    base.profile().dogfight > 0
}

impl<'a> Craft<'a> {
    fn own(form: &mut Form<'a>) -> Self {
        bases::pick_firer(form, LISTED, can_dogfight)
            .map_or_else(|| Self::Described(form.choice(CRAFT)), Self::Listed)
    }

    fn enemy(form: &mut Form<'a>) -> Self {
        bases::pick(form, ENEMY_LISTED, can_dogfight)
            .map_or_else(|| Self::Described(form.choice(ENEMY)), Self::Listed)
    }

    fn factor(self, form: &mut Form<'_>, if_unknown: Question) -> u32 {
        match self {
            Self::Listed(listed) => listed.base.profile().dogfight,
            Self::Described(Described::FighterBomber) => 3,
            Self::Described(Described::Fighter | Described::CentaurFighter) => 4,
            Self::Described(Described::SkimFighter) => 5,
            Self::Described(Described::Other) => form.number(if_unknown),
        }
    }

    fn own_dice(self, form: &mut Form<'_>, notes: &mut Notes) -> u32 {
        match self {
            Self::Described(Described::Other) => form.number(OWN_DICE),
            _ if form.tick(STORES_ONLY) => 0,
            // Launcher packs are for the ground.
            Self::Listed(listed) => listed
                .weapons(notes)
                .iter()
                .filter(|weapon| weapon.kind != WeaponKind::Launcher)
                .map(Weapon::dice)
                .sum(),
            Self::Described(Described::Fighter) => 3,
            Self::Described(Described::FighterBomber | Described::SkimFighter) => 2,
            Self::Described(Described::CentaurFighter) => {
                notes.assume(assumptions::CENTAUR_GUN);
                2
            }
        }
    }

    fn missiles(self, form: &mut Form<'_>, store: Store, question: Question) -> u32 {
        match self {
            Self::Listed(listed) => listed.base.fired(form, store, question),
            Self::Described(_) => form.number(question),
        }
    }

    fn pilot(self, form: &mut Form<'_>, name: &'static str, [factor, rating]: [Question; 2]) -> Pilot {
        let factor: u32 = self.factor(form, factor);
        match self {
            Self::Listed(listed) => Pilot { name, factor, rating: listed.rating },
            Self::Described(_) => Pilot { name, factor, rating: form.number(rating) },
        }
    }

    /// Only Centaurs have them, and a list counts them among its weapons.
    fn gun_packs(self, form: &mut Form<'_>) -> u32 {
        match self {
            Self::Described(Described::CentaurFighter | Described::Other) => form.number(GUN_PACKS),
            _ => 0,
        }
    }
}

fn combat(form: &mut Form<'_>, notes: &mut Notes) -> Result<Box<dyn Trial>> {
    let craft: Craft<'_> = Craft::own(form);
    let factor: u32 = craft.factor(form, FACTOR);
    let enemy_factor: u32 = Craft::enemy(form).factor(form, ENEMY_FACTOR);
    let salvos: [Salvo; 4] = [
        Salvo { name: "Its own weapon", dice: craft.own_dice(form, notes), factor },
        Salvo { name: "Gun packs", dice: 2 * craft.gun_packs(form), factor },
        Salvo { name: "LAAM", dice: craft.missiles(form, Store::Laam, LAAM), factor: 5 },
        Salvo { name: "MAAM", dice: 2 * craft.missiles(form, Store::Maam, MAAM), factor: 3 },
    ];
    let mut attacks: Vec<Attack> = Vec::new();
    for Salvo { name, dice, factor: its_factor } in salvos {
        if dice == 0 {
            continue;
        }
        let defence: u32 = match its_factor {
            0 => enemy_factor,
            _ => (2 * enemy_factor).saturating_sub(its_factor),
        };
        let (attacking, defending): (String, String) = (so_many_dice(dice), so_many_dice(defence));
        notes.need(
            name,
            format!("{attacking}, hitting on 6. The enemy has {defending} for each hit, and any 6 saves it."),
        );
        notes.assume_if(its_factor > 2 * enemy_factor, assumptions::NO_NEGATIVE_DICE);
        attacks.push(Attack { name: name.to_owned(), dice, hits_on: 6, defence, dice_per_point: 0 });
    }
    if attacks.is_empty() {
        return Err(Refusal::invalid("The craft fires nothing. Let it fire its own weapon, or a missile."));
    }
    let volley: Volley = Volley { attacks, pool: Pool::default(), can_be_zipped: false };
    volley.check_size()?;
    Ok(Box::new(volley))
}

fn order(form: &mut Form<'_>, notes: &mut Notes) -> Result<Box<dyn Trial>> {
    let own: Pilot = Craft::own(form).pilot(form, "The craft", [FACTOR, RATING]);
    let enemy: Pilot = Craft::enemy(form).pilot(form, "The enemy", [ENEMY_FACTOR, ENEMY_RATING]);
    for pilot in [own, enemy] {
        notes.need(pilot.name, format!("Its total is {} + {} × D6.", pilot.factor, pilot.rating));
    }
    let can_tie: bool = (1..=6).any(|face| (1..=6).any(|other| own.total(face) == enemy.total(other)));
    notes.assume_if(can_tie, assumptions::TIES);
    Ok(Box::new(Order([own, enemy])))
}

impl Pilot {
    /// A list may give any rating, even one that breaks the rules.
    fn total(self, face: u32) -> u64 {
        u64::from(self.factor) + u64::from(self.rating) * u64::from(face)
    }

    fn roll(self, dice: &mut Dice) -> u64 {
        let total: u64 = self.total(dice.throw(self.name, 1, 6, 1..=6).into_iter().sum());
        dice.say(format!("A total of {total}"));
        total
    }
}

impl Trial for Order {
    fn outcomes(&self) -> Vec<Outcome> {
        vec![FIRST, ENEMY_FIRST, TIE]
    }

    fn roll(&self, dice: &mut Dice) -> Outcome {
        let [own, enemy]: [u64; 2] = self.0.map(|pilot| pilot.roll(dice));
        match own.cmp(&enemy) {
            Ordering::Greater => FIRST,
            Ordering::Less => ENEMY_FIRST,
            Ordering::Equal => TIE,
        }
    }
}
