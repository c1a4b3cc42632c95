//! Failures that someone at a terminal would mend with a command or a flag.

/// Pages are read by people who have no terminal, so they show the cause alone.
#[derive(Debug, thiserror::Error)]
#[error("{cause}{command}")]
pub struct Advice {
    cause: String,
    command: String,
}

/// `command` goes on from `cause`, which must make sense without it.
pub(super) fn advise(cause: impl ToString, command: impl ToString) -> Advice {
    Advice { cause: cause.to_string(), command: command.to_string() }
}

/// The error with all its causes, for a page.
pub fn without_commands(error: &anyhow::Error) -> String {
    let words: String = format!("{error:#}");
    match error.downcast_ref::<Advice>() {
        Some(advice) => words.replace(&advice.command, ""),
        None => words,
    }
}
