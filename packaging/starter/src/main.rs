//! What a double click runs. It starts `adjutant launch` with no console, and ends once the browser is open.
//! Whatever goes wrong before that is shown in a dialog. From then on, the browser shows it.

#![windows_subsystem = "windows"]

#[cfg(target_os = "linux")]
mod menu;

use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use native_dialog::{DialogBuilder, MessageLevel};

/// How the first line of `adjutant launch` begins when there is nothing to say.
const ALL_IS_WELL: &str = "Adjutant is at ";
const PROGRAM_FOLDER: &str = if cfg!(target_os = "macos") { "../Resources/program" } else { "program" };

fn main() -> ExitCode {
    let words: String = match start() {
        Ok(line) if line.starts_with(ALL_IS_WELL) => return ExitCode::SUCCESS,
        Ok(line) if line.is_empty() => {
            "Adjutant stopped at once, and gave no reason. Download it again.".to_owned()
        }
        Ok(line) => line.replacen("adjutant: ", "Adjutant could not start: ", 1),
        Err(cause) => format!(
            "Adjutant cannot run the program in its “program” folder. If you are looking inside a zip file, \
             extract all of it first, and start Adjutant from the new folder.\n\n{cause}"
        ),
    };
    writeln!(io::stderr(), "{words}").ok();
    DialogBuilder::message()
        .set_level(MessageLevel::Warning)
        .set_title("Adjutant")
        .set_text(words)
        .alert()
        .show()
        .ok();
    ExitCode::FAILURE
}

/// Returns the first line that the program writes.
fn start() -> io::Result<String> {
    let starter: PathBuf = std::env::current_exe()?;
    let folder: PathBuf = starter.parent().unwrap_or(Path::new(".")).join(PROGRAM_FOLDER);
    let (output, writer) = io::pipe()?;
    let mut command: Command =
        Command::new(folder.join("adjutant").with_extension(std::env::consts::EXE_EXTENSION));
    command.arg("launch").args(std::env::args_os().skip(1));
    command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
    detach(&mut command);
    command.spawn()?;
    // It holds our end of the pipe, which would then never close.
    drop(command);
    #[cfg(target_os = "linux")]
    menu::add_entry(&starter, &folder.join("adjutant.png")).ok();
    let mut line: String = String::new();
    BufReader::new(output).read_line(&mut line)?;
    Ok(line.trim().to_owned())
}

#[cfg(windows)]
fn detach(command: &mut Command) {
    /// It gets a console that is never shown, which the programs that it runs then share.
    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    std::os::windows::process::CommandExt::creation_flags(command, CREATE_NO_WINDOW);
}

#[cfg(unix)]
fn detach(command: &mut Command) {
    std::os::unix::process::CommandExt::process_group(command, 0);
}
