//! Linux has no installer, so each start puts Adjutant in the user's applications menu, wherever its folder now is.

use std::path::{Path, PathBuf};
use std::{fs, io};

const ENTRY: &str = include_str!("../adjutant.desktop");

pub fn add_entry(starter: &Path, icon: &Path) -> io::Result<()> {
    let folder: PathBuf = dirs::data_dir().ok_or(io::ErrorKind::NotFound)?.join("applications");
    let mut entry: String = String::new();
    for line in ENTRY.lines().filter(|line| !line.starts_with("Exec=") && !line.starts_with("Icon=")) {
        entry += &format!("{line}\n");
    }
    let (starter, icon): (String, String) = (starter.display().to_string(), icon.display().to_string());
    // With `TryExec`, the entry is hidden once the folder has been deleted.
    entry +=
        &format!("Exec={}\nTryExec={}\nIcon={}\n", value(&argument(&starter)), value(&starter), value(&icon));
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("adjutant.desktop"), entry)
}

fn argument(path: &str) -> String {
    let escaped: String =
        path.replace('\\', r"\\").replace('"', "\\\"").replace('`', r"\`").replace('$', r"\$");
    format!("\"{}\"", escaped.replace('%', "%%"))
}

fn value(text: &str) -> String {
    text.replace('\\', r"\\").replace('\n', r"\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_one_argument_whatever_it_holds() {
        assert_eq!(value(&argument("/home/zoë/My games/Adjutant")), r#""/home/zoë/My games/Adjutant""#);
        assert_eq!(value(&argument(r#"/a "b" $5 100%\c"#)), r#""/a \\"b\\" \\$5 100%%\\\\c""#);
    }
}
