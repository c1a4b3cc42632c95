use std::collections::{BTreeSet, HashMap, HashSet};

use adjutant_domain::lists::Rules;
use adjutant_domain::rulesets::Pack;

use super::{digest, each, lists, require};
use crate::actions::archives::Spool;
use crate::actions::archives::links::MOST_EACH;
use crate::error::Result;
use crate::files::archive::format;
use crate::model::ids::{ArmyId, PlayerId};
use crate::model::lists::ArmyList;
use crate::model::player::{Army, Details, MOST_ARMIES, MOST_PLAYERS, Player};
use crate::model::roster::Roster;
use crate::model::text;
use crate::model::whole_event::Digest;

/// Removed players leave gaps, so entry numbers can pass the number of players.
const LAST_ENTRY: u32 = 1_000_000;

pub(super) struct Entrants {
    pub roster: Roster,
    pub lists: HashMap<ArmyId, ArmyList>,
    pub attachments: Vec<(ArmyId, format::Attachment)>,
    pub links: HashMap<PlayerId, BTreeSet<Digest>>,
    pub erased_links: HashMap<PlayerId, BTreeSet<Digest>>,
}

/// What no two players may share. There can be two spares, if one has come off the waiting list.
#[derive(Default)]
struct Taken {
    ids: HashSet<PlayerId>,
    emails: HashSet<String>,
    links: HashSet<Digest>,
}

pub(super) fn unpack(
    players: Vec<format::Player>,
    pack: &Pack,
    rules: &Rules,
    file: &Spool,
) -> Result<Entrants> {
    let (mut army_lists, mut attachments) = (HashMap::new(), Vec::new());
    let (mut links, mut erased_links) = (HashMap::new(), HashMap::new());
    let (mut taken, mut last_army) = (Taken::default(), 0);
    let players = each("players", players, MOST_PLAYERS, |mut archived| {
        require(!archived.armies.is_empty(), "armies", "A player has an army, even if it has no nation.")?;
        let armies = each("armies", std::mem::take(&mut archived.armies), MOST_ARMIES, |army| {
            last_army += 1;
            let (id, list) = (ArmyId(last_army), army.list.map(|approval| ArmyList { approval, version: 0 }));
            let files = lists::unpack(list.as_ref(), army.attachments, rules, file)?;
            attachments.extend(files.into_iter().map(|attachment| (id, attachment)));
            army_lists.extend(list.map(|list| (id, list)));
            Ok(Army { id: Some(id), nation: army.nation, side: army.side, modifier: army.modifier })
        })?;
        let own_links = each("link_hashes", &archived.link_hashes, MOST_EACH, |hex| digest(hex))?;
        let erased = each("erased_links", &archived.erased_links, usize::MAX, |hex| digest(hex))?;
        let player = player(archived, armies, pack)?;
        taken.take(&player, &own_links)?;
        links.insert(player.id, own_links.into_iter().collect());
        erased_links.insert(player.id, erased.into_iter().collect());
        Ok(player)
    })?;
    Ok(Entrants { roster: Roster::new(players), lists: army_lists, attachments, links, erased_links })
}

fn player(archived: format::Player, armies: Vec<Army>, pack: &Pack) -> Result<Player> {
    let entry = archived.entry;
    text::check_range("entry", entry.0, 1..=LAST_ENTRY)?;
    text::check_range("queue_number", archived.queue_number.unwrap_or(1), 1..=LAST_ENTRY)?;
    let details = Details {
        name: archived.name,
        club: archived.club,
        email: archived.email,
        armies,
        status: archived.status,
        spare: archived.spare,
        bye_volunteer: archived.bye_volunteer,
        seeding: archived.seeding,
        fixed_table: archived.fixed_table,
        paid: archived.paid,
        checked_in: archived.checked_in,
        painting: archived.painting,
        sportsmanship: archived.sportsmanship,
    };
    Ok(Player {
        id: PlayerId(entry.0.into()),
        entry,
        details: details.checked(pack)?,
        queue_number: archived.queue_number,
        link_generation: 1,
        version: 0,
    })
}

impl Taken {
    fn take(&mut self, player: &Player, links: &[Digest]) -> Result<()> {
        require(self.ids.insert(player.id), "entry", "Another player has the same entry number.")?;
        let is_new_email = player.details.email_key().is_none_or(|key| self.emails.insert(key));
        require(is_new_email, "email", "Another player has the same email address.")?;
        require(links.iter().all(|link| self.links.insert(*link)), "link_hashes", "A link is there twice.")?;
        Ok(())
    }
}
