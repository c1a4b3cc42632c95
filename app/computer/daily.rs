//! The daily backup. A day's file is written again every hour and on quitting, so that it has that day's results.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use chrono::{DateTime, Local, NaiveDate, NaiveDateTime};

use super::{Computer, backups};
use crate::database::{self, Location, backup};
use crate::error::{Error, Result};

pub const DAYS_KEPT: usize = 14;
const FOLDER_NAME: &str = "Adjutant backups";
const FILE_NAME: &str = "adjutant-%Y-%m-%d-%H%M%S.zip";
const RENEWED_AFTER: Duration = Duration::from_secs(3600);
/// So that a stick which is put back is soon used.
const TRIED_AGAIN_AFTER: Duration = Duration::from_secs(60);

/// What this run has done so far.
#[derive(Default)]
pub(super) struct Written {
    tried_at: Option<DateTime<Local>>,
    /// Only this is ever replaced: a file from an earlier run, or from another laptop, may hold events that we lack.
    own_file: Option<(NaiveDate, PathBuf)>,
}

/// Makes the backups' own folder in `place`, and returns it.
pub fn make_folder(place: &Path) -> Result<PathBuf> {
    if !place.is_absolute() || !place.is_dir() {
        let refusal: String = format!(
            "There is no folder {}. Plug the stick in, or type the folder’s whole path.",
            place.display()
        );
        return Err(Error::invalid(refusal));
    }
    let folder: PathBuf =
        if place.ends_with(FOLDER_NAME) { place.to_owned() } else { place.join(FOLDER_NAME) };
    fs::create_dir_all(&folder).map_err(|cause| {
        Error::invalid(format!(
            "Adjutant cannot write to {}: {cause}. Choose another folder.",
            place.display()
        ))
    })?;
    Ok(folder)
}

pub(super) fn is_daily(file: &Path) -> bool {
    day_of(file).is_some()
}

impl Computer {
    pub async fn back_up_if_due(&self) {
        let has_failed: bool = self.state().daily_failure.is_some();
        let pause: Duration = if has_failed { TRIED_AGAIN_AFTER } else { RENEWED_AFTER };
        self.back_up_unless_within(pause).await;
    }

    /// Does nothing if no folder is chosen. A failure is kept in the state, for the pages.
    pub async fn back_up_unless_within(&self, pause: Duration) {
        let mut written = self.0.daily.lock().await;
        let Some(folder) = self.state().preferences.backup_folder else { return };
        let now: DateTime<Local> = Local::now();
        if written.tried_at.is_some_and(|tried| (now - tried).to_std().is_ok_and(|since| since < pause)) {
            return;
        }
        let outcome: anyhow::Result<()> = self.write(&folder, now, &mut written).await;
        written.tried_at = Some(Local::now());
        self.update(|state| {
            state.daily_failure = outcome.err().map(|cause| database::without_commands(&cause))
        });
    }

    /// After a restore, today's file is all that is left of what was replaced.
    pub async fn leave_earlier_backups(&self) {
        *self.0.daily.lock().await = Written::default();
    }

    async fn write(&self, folder: &Path, now: DateTime<Local>, written: &mut Written) -> anyhow::Result<()> {
        // Making it again would put the backups on this computer, under the name of a stick that has been pulled out.
        anyhow::ensure!(
            folder.is_dir(),
            "{} is not there. Plug the stick in, or choose another folder",
            folder.display()
        );
        let file: PathBuf = folder.join(now.format(FILE_NAME).to_string());
        backup::back_up(Location::Private(self.data_dir().to_owned()), &file).await?;
        if let Some((day, earlier)) = written.own_file.replace((now.date_naive(), file.clone()))
            && day == now.date_naive()
            && earlier.parent() == Some(folder)
            && earlier != file
        {
            fs::remove_file(earlier).ok();
        }
        for old in too_old(backups::files_in(folder)) {
            fs::remove_file(old).ok();
        }
        Ok(())
    }
}

/// It counts days that have a backup, so months in a cupboard lose none.
fn too_old(mut files: Vec<PathBuf>) -> Vec<PathBuf> {
    let days: BTreeSet<NaiveDate> = files.iter().filter_map(|file| day_of(file)).collect();
    let newest_to_go: Option<&NaiveDate> = days.iter().rev().nth(DAYS_KEPT);
    files.retain(|file| day_of(file).zip(newest_to_go).is_some_and(|(day, limit)| day <= *limit));
    files
}

fn day_of(file: &Path) -> Option<NaiveDate> {
    Some(NaiveDateTime::parse_from_str(file.file_name()?.to_str()?, FILE_NAME).ok()?.date())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_newest_fourteen_days_stay_however_old_they_are_and_so_do_other_files() {
        let mut names: Vec<String> =
            (1..=15).map(|day| format!("adjutant-2020-03-{day:02}-120000.zip")).collect();
        names.extend(["adjutant-2020-03-01-180000.zip", "adjutant-2020-03-15-180000.zip"].map(String::from));
        names.extend(["adjutant-2019-01-01.zip", "holiday.zip"].map(String::from));
        let gone = too_old(names.iter().map(PathBuf::from).collect());
        assert_eq!(
            gone,
            ["adjutant-2020-03-01-120000.zip", "adjutant-2020-03-01-180000.zip"].map(PathBuf::from)
        );
    }
}
