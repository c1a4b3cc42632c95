//! Archives on disk.

use std::fs::{self, DirBuilder, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use chrono::Utc;

pub const MOST_KEPT: usize = 50;

/// Adds an archive to an event's folder under `data_dir`, and deletes all but the newest. They are
/// numbered, since a laptop's clock cannot be trusted to put them in order.
pub fn keep(data_dir: &Path, event: &str, occasion: &str, archive: &[u8]) -> io::Result<PathBuf> {
    let folder = data_dir.join("archives").join(event);
    fs::create_dir_all(data_dir)?;
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(&folder)?;

    let earlier = numbered_files(&folder)?;
    let number = earlier.last().map_or(1, |(last, _)| last.saturating_add(1));
    let path = folder.join(format!("{number:06}-{}-{occasion}.json", Utc::now().format("%Y-%m-%d-%H%MZ")));
    write_private(&path, archive)?;

    let mut whole = earlier.iter().filter(|(_, path)| path.extension().is_some_and(|kind| kind == "json"));
    if let Some((newest_to_go, _)) = whole.nth_back(MOST_KEPT - 1) {
        for (_, old) in earlier.iter().filter(|(number, _)| number <= newest_to_go) {
            if let Err(error) = fs::remove_file(old) {
                tracing::warn!("could not delete the old archive {}: {error}", old.display());
            }
        }
    }
    Ok(path)
}

/// Writes a file that only this user can read. Even after a power cut, it is there whole or not at all.
pub fn write_private(path: &Path, content: &[u8]) -> io::Result<()> {
    let partial = path.with_added_extension(format!("{}.part", std::process::id()));
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.write(true).create_new(true).open(&partial)?;
    let written = file.write_all(content).and_then(|()| file.sync_all());
    drop(file);
    written.and_then(|()| fs::rename(&partial, path)).inspect_err(|_| drop(fs::remove_file(&partial)))?;
    #[cfg(unix)]
    if let Some(folder) = std::path::absolute(path)?.parent() {
        // Makes the new name last too. Some file systems cannot, and the file is whole all the same.
        fs::File::open(folder).and_then(|folder| folder.sync_all()).ok();
    }
    Ok(())
}

/// Oldest first, with any that a crash left unfinished.
fn numbered_files(folder: &Path) -> io::Result<Vec<(u64, PathBuf)>> {
    let mut files: Vec<(u64, PathBuf)> = Vec::new();
    for file in fs::read_dir(folder)? {
        let file = file?;
        let name = file.file_name();
        let digits = name.to_str().and_then(|name| name.split('-').next()).filter(|digits| digits.len() >= 6);
        files.extend(digits.and_then(|digits| digits.parse().ok()).map(|number| (number, file.path())));
    }
    files.sort();
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_newest_fifty_are_kept_and_other_files_are_left_alone() {
        let data = tempfile::tempdir().unwrap();
        let folder = keep(data.path(), "trial-1", "test", b"1").unwrap().parent().unwrap().to_owned();
        fs::write(folder.join("000002-cut-short.json.7.part"), "").unwrap();
        fs::write(folder.join("2027-final.json"), "mine").unwrap();
        for number in 3..=53 {
            keep(data.path(), "trial-1", "test", number.to_string().as_bytes()).unwrap();
        }
        let kept = numbered_files(&folder).unwrap();
        let kept: Vec<String> = kept.iter().map(|(_, path)| fs::read_to_string(path).unwrap()).collect();
        assert_eq!(kept, (4..=53).map(|number| number.to_string()).collect::<Vec<_>>());
        assert!(folder.join("2027-final.json").exists());
    }
}
