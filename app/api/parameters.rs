//! What routes take in their query strings.

use super::route::Parameter;

pub(super) const AFTER: Parameter = Parameter::of::<u32>("after", "As they stood after this round.");
pub(super) const STAGE: Parameter = Parameter::of::<u32>("stage", "Of this stage alone, from 1.");
pub(super) const RAW: Parameter =
    Parameter::of::<bool>("raw", "With each round’s raw score in place of its points.");
pub(super) const BEFORE: Parameter =
    Parameter::of::<i64>("before", "The `earlier` of the page that you last read.");
pub(super) const BLANK: Parameter = Parameter::of::<bool>("blank", "One card, with no players.");
pub(super) const FORCE: Parameter =
    Parameter::of::<bool>("force", "Needed if the round has results, or set-ups under way.");
pub(super) const AGREE: Parameter =
    Parameter::of::<bool>("force", "Needed if something that was entered would be lost.");
pub(super) const OWN: Parameter = Parameter::of::<bool>("own", "Only what matters to the player who asks.");
pub(super) const PLAYER: Parameter = Parameter::of::<i64>("player", "Only this player’s slip.");
pub(super) const SEEN: Parameter =
    Parameter::of::<i64>("seen", "The `revision` that you have, to hear at once if it is old.");
pub(super) const TABLE: Parameter = Parameter::of::<u32>("table", "Only the card of the game on this table.");
pub(super) const SHOW: Parameter = Parameter::of::<String>("show", "`draft`, or the number of a submission.");
pub(super) const VERSION: Parameter = Parameter::of::<i64>("version", "The version that you last saw.");
pub(super) const FILE_NAME: Parameter = Parameter::of::<String>("name", "The file’s name.");
pub(super) const SEARCH: Parameter = Parameter::of::<String>("q", "Part of a unit’s name.");
pub(super) const DRY_RUN: Parameter =
    Parameter::of::<bool>("dry_run", "Shows what would change, and saves nothing.");
pub(super) const ADD_PLAYERS: Parameter =
    Parameter::of::<bool>("add_players", "Enters anyone whose name is not known.");
pub(super) const HEADING_ROW: Parameter =
    Parameter::of::<u32>("heading_row", "The row that has the headings, or 0 for none.");
pub(super) const COLUMNS: Parameter =
    Parameter::of::<String>("columns", "What each column holds, with commas between.");
pub(super) const NATIONS: Parameter =
    Parameter::of::<String>("nations", "What unknown ones stand for, as in `Canadian:british`.");
pub(super) const SIDES: Parameter = Parameter::of::<String>("sides", "The same, for unknown sides.");
pub(super) const KEEP_TICKS: Parameter = Parameter::of::<bool>(
    "keep_ticks",
    "With `false`, an exported roster’s new players start active and unpaid.",
);
pub(super) const ROUND: Parameter =
    Parameter::of::<u32>("round", "For a sheet that does not name its round.");
pub(super) const NEW_SLUG: Parameter = Parameter::of::<String>("slug", "The new event’s address.");
pub(super) const ARMY_SIZE: Parameter =
    Parameter::of::<u32>("army_size", "In place of the game’s usual one.");
pub(super) const LIST: Parameter =
    Parameter::of::<u32>("list", "Which of the player’s lists, from 1, if the event asks for several.");
pub(super) const CAPTION: Parameter = Parameter::of::<String>("caption", "What the picture shows.");
pub(super) const TABLES: Parameter =
    Parameter::of::<String>("tables", "The tables that it is a layout for, such as `1-4, 9`.");
pub(super) const PERSON_SEARCH: Parameter =
    Parameter::of::<String>("q", "Part of a name, a club or an email.");
pub(super) const NAME_SEARCH: Parameter = Parameter::of::<String>("q", "Part of a name or a club.");
pub(super) const PLACED_EVENT: Parameter =
    Parameter::of::<String>("event", "Its name. A table under the same name takes the place of the last.")
        .required();
pub(super) const PLACED_DATE: Parameter = Parameter::of::<chrono::NaiveDate>("date", "When it was held.");
pub(super) const PLACED_WEIGHT: Parameter =
    Parameter::of::<String>("weight", "Such as `1.5`. The usual one is 1.");
pub(super) const PLACED_FIELD: Parameter =
    Parameter::of::<u32>("players", "How many took part, if that is not the number of rows.");
