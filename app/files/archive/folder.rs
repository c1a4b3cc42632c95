//! The automatic archives on disk: a folder for each event, with each attached file once, beside its archives.

use std::collections::HashSet;
use std::fs::{self, DirBuilder, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use adjutant_domain::tournament::event::Event;
use adjutant_domain::tournament::whole_event::Digest;
use chrono::Utc;

use crate::disk::{UNFINISHED, create_private};
use crate::files::archive;

pub const MOST_KEPT: usize = 50;
const ATTACHMENT: &str = "attachment";

/// The sole right to change the archives in one data folder, across every process.
pub struct Shelf {
    pub data_dir: PathBuf,
    _lock: File,
}

#[derive(Clone)]
pub struct Folder(pub PathBuf);

impl Shelf {
    /// Blocks until it is free.
    pub fn lock(data_dir: PathBuf) -> io::Result<Self> {
        fs::create_dir_all(&data_dir)?;
        let lock = File::options().append(true).create(true).open(data_dir.join("archives.lock"))?;
        lock.lock()?;
        Ok(Self { data_dir, _lock: lock })
    }

    pub fn folder(&self, event: &Event) -> Folder {
        Folder(self.data_dir.join("archives").join(Folder::name(&event.slug, event.id)))
    }
}

impl Folder {
    /// With the id, since a deleted event's slug can be taken again.
    pub fn name(slug: &str, id: impl std::fmt::Display) -> String {
        format!("{slug}-{id}")
    }

    pub fn all_in(data_dir: &Path) -> io::Result<Vec<Self>> {
        let paths = Self(data_dir.join("archives")).contents()?;
        Ok(paths.into_iter().filter(|path| path.is_dir()).map(Self).collect())
    }

    pub fn create(&self) -> io::Result<()> {
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&self.0)
    }

    /// Where the attached file with this SHA-256 is, or would be. `None` if that is no SHA-256.
    pub fn attachment(&self, sha256: &str) -> Option<PathBuf> {
        archive::digest_from_hex(sha256).map(|_| self.0.join(sha256).with_extension(ATTACHMENT))
    }

    /// Adds an archive, and deletes all but the newest. They are numbered, since a laptop's clock cannot be
    /// trusted to put them in order.
    pub fn add(
        &self,
        occasion: &str,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let earlier = self.numbered()?;
        let number = earlier.last().map_or(1, |(last, _)| last.saturating_add(1));
        let name = format!("{number:06}-{}-{occasion}.json", Utc::now().format("%Y-%m-%d-%H%MZ"));
        create_private(&self.0.join(name), write)?;
        if earlier.len() < MOST_KEPT {
            return Ok(());
        }
        for (_, old) in earlier.iter().rev().skip(MOST_KEPT - 1) {
            fs::remove_file(old)?;
        }
        self.sweep()
    }

    /// With any that someone has renamed, to keep it from being deleted.
    pub fn archives(&self) -> io::Result<Vec<PathBuf>> {
        Ok(self.contents()?.into_iter().filter(|path| has_extension(path, "json")).collect())
    }

    /// Deletes the attached files that no archive needs, and whatever a crash left unfinished.
    pub fn sweep(&self) -> io::Result<()> {
        let mut unwanted = self.contents()?;
        unwanted.retain(|path| has_extension(path, ATTACHMENT) || has_extension(path, UNFINISHED));
        if unwanted.is_empty() {
            return Ok(());
        }
        for archive in self.archives()? {
            let wanted = digests_in(&archive)?;
            unwanted.retain(|path| !digest_of(path).is_some_and(|digest| wanted.contains(&digest)));
        }
        unwanted.iter().try_for_each(fs::remove_file)
    }

    /// Oldest first.
    fn numbered(&self) -> io::Result<Vec<(u64, PathBuf)>> {
        let mut files: Vec<(u64, PathBuf)> = Vec::new();
        for path in self.archives()? {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let digits = name.split('-').next().filter(|digits| digits.len() >= 6);
            if let Some(number) = digits.and_then(|digits| digits.parse().ok()) {
                files.push((number, path));
            }
        }
        files.sort();
        Ok(files)
    }

    fn contents(&self) -> io::Result<Vec<PathBuf>> {
        if !self.0.is_dir() {
            return Ok(Vec::new());
        }
        fs::read_dir(&self.0)?.map(|entry| Ok(entry?.path())).collect()
    }
}

/// Every link and attached file that an archive names, found much more quickly than by parsing it.
pub fn digests_in(archive: &Path) -> io::Result<HashSet<Digest>> {
    let mut digests: HashSet<Digest> = HashSet::new();
    for text in BufReader::new(File::open(archive)?).split(b'"') {
        let text = text?;
        if text.len() == 64 {
            digests.extend(archive::digest_from_hex(&String::from_utf8_lossy(&text)));
        }
    }
    Ok(digests)
}

fn digest_of(attachment: &Path) -> Option<Digest> {
    archive::digest_from_hex(attachment.file_stem()?.to_str()?)
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension == wanted)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_newest_fifty_are_kept_with_their_attachments_and_other_files_are_left_alone() {
        let data = tempfile::tempdir().unwrap();
        let folder = Folder(data.path().to_owned());
        let [old, new] = ["a", "b"].map(|digit| digit.repeat(64));
        let others = ["cut-short.part", "2027-final.json"].map(|name| folder.0.join(name));
        let attached = [&old, &new].map(|sha256| folder.attachment(sha256).unwrap());
        others.iter().chain(&attached).for_each(|path| fs::write(path, "").unwrap());
        let content = |number: u32| format!("{number} \"{}\"", if number < 4 { &old } else { &new });
        for number in 1..=53 {
            folder.add("test", |file| file.write_all(content(number).as_bytes())).unwrap();
        }
        let kept = folder.numbered().unwrap();
        let kept: Vec<String> = kept.iter().map(|(_, path)| fs::read_to_string(path).unwrap()).collect();
        assert_eq!(kept, (4..=53).map(content).collect::<Vec<_>>());
        assert_eq!([others, attached].map(|paths| paths.map(|path| path.exists())), [[false, true]; 2]);
    }
}
