//! Paths in a golden file are relative to it and have forward slashes, so that a checkout can move.

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::formats::level;
use crate::formats::relative_path::relative_path;
use crate::game::rules::{Key, Rules, Settings};

/// The folder of a golden file.
pub(super) struct GoldenFolder(PathBuf);

impl GoldenFolder {
    pub fn of(golden: &Path) -> Self {
        let linked = golden.is_symlink().then(|| golden.canonicalize().ok()).flatten();
        let file = linked.as_deref().filter(|target| target.is_file()).unwrap_or(golden);
        let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty());
        Self(folder.unwrap_or(Path::new(".")).to_owned())
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// A stored path as the working directory sees it.
    pub fn resolve(&self, stored: &str) -> String {
        self.0.join(stored).display().to_string()
    }

    /// A path as it is stored.
    pub fn store(&self, path: &Path) -> Result<String> {
        // Links are resolved first, because the system follows a link before it applies a `..`.
        let real = |folder: &Path| {
            Path::new(".").join(folder).canonicalize().map_err(|error| Error::io("find", folder, &error))
        };
        let folder = real(&self.0)?;
        let target = real(path.parent().unwrap_or(path))?.join(path.file_name().unwrap_or_default());
        Ok(relative_path(&folder, &target).display().to_string())
    }

    pub fn resolve_settings(&self, stored: &Settings) -> Result<Settings> {
        with_level_path(stored, |path| Ok(self.resolve(path)))
    }

    /// The settings to record for some rules. A level's size is none of them: it follows from the level.
    /// Only a picture may need it, to choose among the grids that fit.
    pub fn store_rules(&self, rules: &Rules) -> Result<Settings> {
        let mut settings = self.store_settings(&rules.stated_settings())?;
        if rules.level().is_some() && !level::names_picture(rules.settings()) {
            settings.remove(Key::Width);
            settings.remove(Key::Height);
        }
        Ok(settings)
    }

    pub fn store_settings(&self, settings: &Settings) -> Result<Settings> {
        with_level_path(settings, |path| self.store(Path::new(path)))
    }
}

fn with_level_path(settings: &Settings, convert: impl Fn(&str) -> Result<String>) -> Result<Settings> {
    let mut converted = settings.clone();
    if let Some(path) = settings.get(Key::File) {
        converted.set(Key::File, &convert(&path.to_string())?, settings.place(Key::File))?;
    }
    Ok(converted)
}
