//! Bots as files and arguments name them: `name`, `name:key=value,key=value`, `people:file=FILE` or `script:FILE`.

pub mod population;

use std::path::Path;

use crate::error::{Error, Result};
use crate::game::bots::{BotSpec, Origin, Script, name_and_details, people};
use crate::text::{self, MIB};

impl BotSpec {
    /// Reads `name`, `name:key=value,key=value`, `people:file=FILE` or `script:FILE`. It never starts a program, so
    /// the text may come from any file.
    pub fn parse(text: &str) -> Result<Self> {
        Self::parse_in(text, Path::new(""))
    }

    /// As [`parse`](Self::parse), for text whose paths are relative to `folder`.
    pub(crate) fn parse_in(text: &str, folder: &Path) -> Result<Self> {
        let (name, details) = name_and_details(text);
        match (&*name, split_off_file(details)) {
            ("exec", _) => Err(Error::input(format!(
                "`{text}` would start a program, which only the command line may do"
            ))
            .help("if you trust it, give it to the mazesim command with --bot")),
            ("script", _) if details.is_empty() => {
                Err(Error::input("the bot `script` needs a file").help("write script:FILE"))
            }
            ("script", _) => {
                let path = folder.join(details);
                let mut spec = Script::read(&path)?.into_spec(&format!("script:{}", path.display()));
                spec.origin = Origin::ScriptFile(path);
                Ok(spec)
            }
            (people::NAME, Some(("", _))) => {
                Err(Error::input("`file` needs a file that `mazesim fit` wrote")
                    .help("write people:file=FILE.toml"))
            }
            (people::NAME, Some((file, others))) => {
                Ok(Self::named(&name, &others)?.with_fitted(population::read(&folder.join(file))?))
            }
            _ => Self::named(&name, details),
        }
    }
}

/// The value of `file=`, and the other assignments. A comma that no assignment follows belongs to the path.
pub(super) fn split_off_file(details: &str) -> Option<(&str, String)> {
    let mut starts = [0].into_iter().chain(details.match_indices(',').map(|(comma, _)| comma + 1));
    let (start, rest) = starts.find_map(|start| {
        let (key, rest) = details[start..].split_once('=')?;
        key.trim().eq_ignore_ascii_case("file").then_some((start, rest))
    })?;
    let is_name = |key: &str| key.trim().chars().all(|c| c.is_ascii_alphabetic() || c == '_');
    let ends_path = |&comma: &usize| rest[comma + 1..].split_once('=').is_some_and(|(key, _)| is_name(key));
    let end = rest.match_indices(',').map(|(comma, _)| comma).find(ends_path).unwrap_or(rest.len());
    Some((rest[..end].trim(), [&details[..start], &rest[end..]].concat()))
}

impl Script {
    /// Reads a script file.
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&text::read(path, 256 * MIB)?, path.display())
    }
}
