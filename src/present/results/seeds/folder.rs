//! The folder that `seeds --out` fills with a pack.

use std::fs;
use std::path::{Path, PathBuf};

use super::files::file_names;
use crate::analysis::seeds::{Pick, Seeds};
use crate::error::{Error, Result};
use crate::formats::output::OutputFile;
use crate::formats::scenario::{LayoutFile, PACK_INDEX};
use crate::present::outputs::Outputs;
use crate::text::printable;

/// The folder of a pack. If it was made for that and is still empty in the end, it is taken away again.
pub struct PackFolder {
    path: PathBuf,
    is_new: bool,
}

/// A pack's open files: two for each board, and then its two indexes.
pub struct PackFiles {
    files: Vec<OutputFile>,
    remarks: Vec<String>,
}

impl PackFolder {
    /// Makes the folder unless it exists. Do so before other outputs are opened, which may lie in it.
    pub fn create(path: &Path) -> Result<Self> {
        if OutputFile::is_stdout(path) || path.is_file() {
            return Err(Error::input(format!("a pack is a folder, which {} is not", path.display()))
                .help("give --out a folder's name"));
        }
        let is_new = !path.is_dir();
        if is_new {
            fs::create_dir_all(path).map_err(|error| Error::io("create", path, &error))?;
        }
        Ok(Self { path: path.to_owned(), is_new })
    }

    /// Opens every file before any game is played. They replace files only where a pack lies already.
    pub fn open(&self, pick: &Pick, outputs: &mut Outputs) -> Result<PackFiles> {
        let (has_pack, folder) = (self.path.join(PACK_INDEX).exists(), self.path.to_string_lossy());
        let boards = pick.names().flat_map(|board| file_names(&board));
        let names: Vec<String> = boards.chain(["pack.json", PACK_INDEX].map(str::to_owned)).collect();
        let mut files = Vec::new();
        for path in names.iter().map(|name| self.path.join(name)) {
            if !has_pack && path.exists() {
                return Err(Error::input(format!(
                    "--out would overwrite {}, which is of no pack",
                    path.display()
                ))
                .help("give --out another folder"));
            }
            files.extend(outputs.open("--out", Some(&path))?);
        }
        let mut remarks = vec![format!("The pack is in the folder {}.", printable(&folder))];
        let mut present = fs::read_dir(&self.path).into_iter().flatten().flatten();
        let is_older = |name: &str| name.starts_with("board-") && !names.iter().any(|new| new == name);
        if has_pack && present.any(|entry| is_older(&entry.file_name().to_string_lossy())) {
            remarks
                .push(format!("Boards of an older pack are still there. Only those in {PACK_INDEX} count."));
        }
        Ok(PackFiles { files, remarks })
    }
}

impl Drop for PackFolder {
    fn drop(&mut self) {
        if self.is_new {
            // This fails, as it should, if the folder has been filled.
            let _ = fs::remove_dir(&self.path);
        }
    }
}

impl PackFiles {
    /// The filled files and what to say of them. If a target was missed there are none, so an older pack stays.
    pub fn fill(mut self, seeds: &Seeds) -> Result<(Vec<OutputFile>, Vec<String>)> {
        let Some(pack) = seeds.pack.as_ref().filter(|pack| pack.missed.is_empty()) else {
            return Ok(Default::default());
        };
        let indexes = [seeds.pack_json(pack)?, seeds.pack_csv(pack)];
        let mut contents = Vec::new();
        for board in &pack.boards {
            let toml = LayoutFile::moved_to(self.files[0].path(), &board.toml)?;
            contents.extend([toml.into_bytes(), board.proof.clone()]);
        }
        contents.extend(indexes.map(String::into_bytes));
        self.files.iter_mut().zip(contents).try_for_each(|(file, content)| file.put(content))?;
        Ok((self.files, self.remarks))
    }
}
