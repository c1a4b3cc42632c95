use toml::de::{DeTable, DeValue};

/// Why a pack was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Line {line}: {cause}")]
pub struct PackError {
    /// Counted from 1.
    pub(super) line: usize,
    /// What is wrong, and how to put it right.
    pub(super) cause: String,
}

/// A mistake in a pack that is good TOML, at a dotted path such as `nations.3.side`.
pub(super) struct Fault {
    pub path: String,
    pub cause: String,
}

impl Fault {
    /// Points at the value on the path or, if that was left out, at the part that lacks it.
    pub(super) fn locate(self, source: &str) -> PackError {
        let mut offset = 0;
        if let Ok(root) = DeTable::parse(source) {
            let root = DeValue::Table(root.into_inner());
            let mut value = &root;
            for step in self.path.split('.') {
                let child = step.parse::<usize>().ok().and_then(|index| value.get(index));
                let Some(child) = child.or_else(|| value.get(step)) else { break };
                offset = child.span().start;
                value = child.get_ref();
            }
        }
        PackError { line: line_at(source, offset), cause: self.cause }
    }
}

pub(super) fn line_at(source: &str, offset: usize) -> usize {
    1 + source.bytes().take(offset).filter(|byte| *byte == b'\n').count()
}
