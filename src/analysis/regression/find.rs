//! Finds the files to check.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::golden::has_signature;
use super::rule_test::has_tests;
use crate::analysis::sorting::sort_by_key;
use crate::error::{Error, Result};
use crate::formats::output::has_ending;

/// A file to check.
pub(super) enum Found {
    Golden(PathBuf),
    RuleTests(PathBuf),
}

/// The named files, and what is to check below the named folders, each once.
/// A folder with nothing to check is an error, even beside others: its files may have been moved.
pub(super) fn find(paths: &[impl AsRef<Path>]) -> Result<Vec<Found>> {
    let nothing = |cause: String| {
        Error::input(cause)
            .help("pin games with `mazesim record`, or write a rule test under [test.NAME] in a scenario")
    };
    let mut found = Vec::new();
    for path in paths.iter().map(AsRef::as_ref) {
        let before = found.len();
        if path.is_dir() {
            search(path, &mut found)?;
        } else if !has_ending(path, "toml") || has_signature(path) {
            found.push(Found::Golden(path.to_owned()));
        } else if has_tests(path)? {
            found.push(Found::RuleTests(path.to_owned()));
        }
        if found.len() == before {
            let path = path.display();
            return Err(nothing(format!("nothing to check: {path} holds no golden file and no rule test")));
        }
    }
    if found.is_empty() {
        return Err(nothing("nothing to check: no file was named".to_owned()));
    }
    let mut seen = BTreeSet::new();
    found.retain(|(Found::Golden(path) | Found::RuleTests(path))| {
        path.canonicalize().map_or(true, |real| seen.insert(real))
    });
    Ok(found)
}

fn search(folder: &Path, found: &mut Vec<Found>) -> Result<()> {
    for path in files_below(folder)? {
        if is_golden(&path) {
            found.push(Found::Golden(path));
        } else if has_ending(&path, "toml") && has_tests(&path)? {
            found.push(Found::RuleTests(path));
        }
    }
    Ok(())
}

/// A folder's files at any depth, in the order of their names. It leaves out hidden entries, links to folders, and
/// caches such as Cargo's `target`.
pub(crate) fn files_below(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let mut entries = entries.map_err(|error| Error::io("read", folder, &error))?;
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    sort_by_key(&mut entries, fs::DirEntry::file_name);
    let mut files = Vec::new();
    for path in entries.iter().map(fs::DirEntry::path) {
        if !path.is_dir() {
            files.push(path);
        } else if !path.is_symlink() && !path.join("CACHEDIR.TAG").exists() {
            files.extend(files_below(&path)?);
        }
    }
    Ok(files)
}

/// Whether a path is that of a golden file, by its ending or its first lines.
pub fn is_golden(path: &Path) -> bool {
    has_ending(path, "golden") || has_signature(path)
}
