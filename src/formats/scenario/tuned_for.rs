//! The bot for which a scenario's targets were confirmed.

use std::path::{Path, PathBuf};

use super::Scenario;
use crate::error::{Error, Place, Result};
use crate::formats::bot::split_off_file;
use crate::game::bots::{BotSpec, name_and_details, people};

/// Its name in a scenario file.
pub(super) const TUNED_FOR: &str = "tuned_for";

/// A bot as a scenario names it. It is read only when it is to play, so that a scenario which was tuned for a bot
/// that is not at hand still opens.
#[derive(Clone, Debug)]
pub(super) struct TunedFor {
    /// As `--bot` would take it in the working directory.
    pub bot: String,
    pub place: Option<Place>,
}

impl TunedFor {
    /// Reads the value of the key, in a file in `folder`.
    pub fn read(value: Option<&str>, folder: &Path, place: Place) -> Result<Self> {
        let Some(bot) = value.map(str::trim).filter(|bot| !bot.is_empty()) else {
            let help = format!("write, say, {TUNED_FOR} = \"people\"");
            return Err(Error::input(format!("`{TUNED_FOR}` must name a bot")).at(place).help(help));
        };
        Ok(Self { bot: with_path(bot, |path| folder.join(path)), place: Some(place) })
    }

    /// The value of the key for a file in `folder`.
    pub fn seen_from(&self, folder: &Path) -> String {
        with_path(&self.bot, |path| super::export::path_seen_from(folder, path))
    }
}

/// A bot's name with the path of its script or population changed, if it has one.
fn with_path(bot: &str, change: impl Fn(&Path) -> PathBuf) -> String {
    let change = |path: &str| change(Path::new(path)).display().to_string();
    let (name, details) = name_and_details(bot);
    match (&*name, split_off_file(details)) {
        ("script", _) if !details.is_empty() => format!("script:{}", change(details)),
        (people::NAME, Some((path, others))) if !path.is_empty() => {
            let others = others.split(',').filter(|other| !other.trim().is_empty());
            others.fold(format!("{name}:file={}", change(path)), |bot, other| format!("{bot},{other}"))
        }
        _ => bot.to_owned(),
    }
}

impl Scenario {
    /// The name of the bot for which its targets were confirmed, if it says.
    pub fn tuned_for(&self) -> Option<&str> {
        self.tuned_for.as_ref().map(|tuned_for| &*tuned_for.bot)
    }

    /// Whether that is this bot, however the path of its file is spelled.
    pub fn is_tuned_for(&self, bot: &BotSpec) -> bool {
        let with_full_path =
            |name| with_path(name, |path| path.canonicalize().unwrap_or_else(|_| path.into()));
        self.tuned_for().is_some_and(|name| with_full_path(name) == with_full_path(bot.label()))
    }

    /// That bot. An outside program is refused, since no file may start one.
    pub fn tuned_for_bot(&self) -> Option<Result<BotSpec>> {
        let TunedFor { bot, place } = self.tuned_for.as_ref()?;
        Some(BotSpec::parse(bot).map_err(|error| error.at(place.clone())))
    }

    /// That bot's script or population, if it has one that can be read.
    pub(crate) fn tuned_for_file(&self) -> Option<PathBuf> {
        let bot = self.tuned_for_bot()?.ok()?;
        bot.file().map(PathBuf::from)
    }

    /// Notes that its targets were confirmed for this bot.
    #[must_use]
    pub fn with_tuned_for(self, bot: &BotSpec) -> Self {
        Self { tuned_for: Some(TunedFor { bot: bot.label().to_owned(), place: None }), ..self }
    }
}
