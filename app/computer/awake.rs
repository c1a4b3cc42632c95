//! Keeping the computer from going to sleep. The system lets go by itself when Adjutant ends, however it ends.

/// What the page says about it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Sleep {
    #[default]
    Allowed,
    Prevented,
    CouldNotPrevent,
}

const REASON: &str = "A round is being played";

/// The computer stays awake until this is dropped.
#[cfg(windows)]
pub struct Awake {
    _request: keepawake::KeepAwake,
}

#[cfg(windows)]
impl Awake {
    pub fn begin() -> anyhow::Result<Self> {
        Ok(Self { _request: keepawake::Builder::default().idle(true).reason(REASON).create()? })
    }

    pub fn holds(&mut self) -> bool {
        true
    }
}

/// The computer stays awake until this is dropped.
#[cfg(unix)]
pub struct Awake(tokio::process::Child);

#[cfg(unix)]
impl Awake {
    /// The system's own command holds on for as long as `cat` runs, and that ends when our pipe to it closes.
    pub fn begin() -> anyhow::Result<Self> {
        use std::process::Stdio;

        let (program, options): (&str, &[&str]) = if cfg!(target_os = "macos") {
            ("caffeinate", &["-i"])
        } else {
            ("systemd-inhibit", &["--what=idle:sleep", "--who=Adjutant", "--why", REASON])
        };
        let mut command = tokio::process::Command::new(program);
        command.args(options).arg("cat").stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        Ok(Self(command.spawn()?))
    }

    /// False if the system has refused.
    pub fn holds(&mut self) -> bool {
        matches!(self.0.try_wait(), Ok(None))
    }
}
