//! Bots as files and arguments name them: `name`, `name:key=value,key=value` or `script:FILE`.

use std::path::Path;

use crate::error::{Error, Result};
use crate::game::bots::{BotSpec, Origin, Script, name_and_details};
use crate::text::{self, MIB};

impl BotSpec {
    /// Reads `name`, `name:key=value,key=value` or `script:FILE`. It never starts a program, so the text may
    /// come from any file.
    pub fn parse(text: &str) -> Result<Self> {
        let (name, details) = name_and_details(text);
        match &*name {
            "exec" => Err(Error::input(format!(
                "`{text}` would start a program, which only the command line may do"
            ))
            .help("if you trust it, give it to the mazesim command with --bot")),
            "script" if details.is_empty() => {
                Err(Error::input("the bot `script` needs a file").help("write script:FILE"))
            }
            "script" => {
                let mut spec = Script::read(Path::new(details))?.into_spec(&format!("script:{details}"));
                spec.origin = Origin::ScriptFile(details.into());
                Ok(spec)
            }
            _ => Self::named(&name, details),
        }
    }
}

impl Script {
    /// Reads a script file.
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&text::read(path, 256 * MIB)?, path.display())
    }
}
