//! The daily backup. It is written every hour and on quitting, so that a day's last one has that day's results.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use chrono::{Local, NaiveDate, NaiveDateTime, NaiveTime, Timelike};

use super::preferences::Daily;
use super::{Computer, backups};
use crate::database::{self, Location, backup};
use crate::error::{Error, Result};

pub const DAYS_KEPT: usize = 14;
const FOLDER_NAME: &str = "Adjutant backups";
/// Beside a day's last backup, the first from each of its last few hours stays, so that a mistake is not in all.
const HOURS_KEPT: usize = 3;
/// The laptop's own mark follows.
const FILE_NAME: &str = "adjutant-%Y-%m-%d-%H%M%S-";
const RENEWED_AFTER: Duration = Duration::from_secs(3600);
/// So that a stick which is put back is soon used.
const TRIED_AGAIN_AFTER: Duration = Duration::from_secs(60);

/// Makes the backups' own folder in `place`, and returns it.
pub fn make_folder(place: &Path) -> Result<PathBuf> {
    if !place.is_absolute() || !place.is_dir() {
        let refusal: String = format!(
            "There is no folder {}. Plug the stick in, or type the folder’s full path.",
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
    read_name(file).is_some()
}

impl Computer {
    pub async fn back_up_if_due(&self) {
        let has_failed: bool = self.state().daily_failure.is_some();
        let pause: Duration = if has_failed { TRIED_AGAIN_AFTER } else { RENEWED_AFTER };
        self.back_up_unless_within(pause).await;
    }

    /// With a new mark, the files of the events that a restore has replaced are never deleted.
    pub fn leave_earlier_backups(&self) -> io::Result<()> {
        self.update(|state| {
            let Some(daily) = state.preferences.daily.take() else { return Ok(()) };
            state.preferences.back_up_to(daily.folder);
            state.preferences.save(self.data_dir())
        })
    }

    /// Does nothing if no folder is chosen. A failure is kept in the state, for the pages.
    pub async fn back_up_unless_within(&self, pause: Duration) {
        let mut tried_at = self.0.daily_tried_at.lock().await;
        let Some(daily) = self.state().preferences.daily else { return };
        if tried_at.is_some_and(|tried| (Local::now() - tried).to_std().is_ok_and(|since| since < pause)) {
            return;
        }
        let outcome: anyhow::Result<()> = write(self.data_dir(), &daily).await;
        *tried_at = Some(Local::now());
        self.update(|state| {
            state.daily_failure = outcome.err().map(|cause| database::without_commands(&cause))
        });
    }
}

async fn write(data_dir: &Path, Daily { folder, mark }: &Daily) -> anyhow::Result<()> {
    // Making it again would put the backups on this computer, under the name of a stick that has been pulled out.
    anyhow::ensure!(
        folder.is_dir(),
        "{} is not there. Plug the stick in, or choose another folder",
        folder.display()
    );
    let file: PathBuf = folder.join(format!("{}{mark}.zip", Local::now().format(FILE_NAME)));
    backup::back_up(Location::Private(data_dir.to_owned()), &file).await?;
    for old in too_old(backups::files_in(folder), mark).into_iter().filter(|old| *old != file) {
        fs::remove_file(old).ok();
    }
    Ok(())
}

/// It counts days that have a backup, so months in a cupboard lose none.
fn too_old(files: Vec<PathBuf>, mark: &str) -> Vec<PathBuf> {
    let mut days: BTreeMap<NaiveDate, BTreeMap<NaiveTime, PathBuf>> = BTreeMap::new();
    for file in files {
        if let Some((time, _)) = read_name(&file).filter(|(_, own)| *own == mark) {
            days.entry(time.date()).or_default().insert(time.time(), file);
        }
    }
    let mut old: Vec<PathBuf> = Vec::new();
    for (age, mut day) in days.into_values().rev().enumerate() {
        if age < DAYS_KEPT {
            day.pop_last();
            let first_of_each_hour: BTreeMap<u32, NaiveTime> =
                day.keys().rev().map(|time| (time.hour(), *time)).collect();
            for time in first_of_each_hour.values().rev().take(HOURS_KEPT) {
                day.remove(time);
            }
        }
        old.extend(day.into_values());
    }
    old
}

/// The time and the mark of a daily backup.
fn read_name(file: &Path) -> Option<(NaiveDateTime, &str)> {
    let (time, rest) = NaiveDateTime::parse_and_remainder(file.file_name()?.to_str()?, FILE_NAME).ok()?;
    Some((time, rest.strip_suffix(".zip")?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fourteen_days_keep_their_last_file_and_one_from_each_of_three_hours() {
        let own = |day: u32, time: u32| PathBuf::from(format!("adjutant-2020-03-{day:02}-{time}00-ab12.zip"));
        let mut files: Vec<PathBuf> = (1..=15).map(|day| own(day, 1200)).collect();
        files.extend([1300, 1400, 1500, 1510, 1511, 1512].map(|time| own(15, time)));
        files.extend(
            ["adjutant-2019-01-01-120000-ffff.zip", "adjutant-2019-01-01.zip", "holiday.zip"]
                .map(PathBuf::from),
        );
        assert_eq!(too_old(files, "ab12"), [own(15, 1200), own(15, 1510), own(15, 1511), own(1, 1200)]);
    }
}
