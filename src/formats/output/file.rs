//! Output files that replace what was there only once they are complete.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

use super::sink::Sink;
use crate::error::{Error, Result};

/// The temporary files being written, for a process that must exit without unwinding.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A file that is written beside its destination, and takes its place on [`commit`](Self::commit).
/// Dropping it leaves the destination as it was. `-`, pipes and devices are written to directly.
pub struct OutputFile {
    path: PathBuf,
    writer: BufWriter<Sink>,
    staged: Option<Staged>,
}

struct Staged {
    temporary: TempPath,
    /// The path with links followed, so that a link stays a link.
    destination: PathBuf,
    _listed: Listed,
}

/// An entry in [`UNFINISHED`].
struct Listed(PathBuf);

impl Drop for Listed {
    fn drop(&mut self) {
        unfinished().retain(|path| *path != self.0);
    }
}

impl OutputFile {
    /// Opens the output, so that a wrong path fails before any work is done.
    pub fn create(path: &Path) -> Result<Self> {
        let (sink, staged) = open(path).map_err(|error| {
            let failure = Error::io("write", path, &error);
            if error.kind() == io::ErrorKind::NotFound {
                failure.help("create its folder first")
            } else {
                failure
            }
        })?;
        Ok(Self { path: path.to_owned(), writer: BufWriter::with_capacity(1 << 16, Sink::new(sink)), staged })
    }

    /// Whether a path stands for standard output.
    pub fn is_stdout(path: &Path) -> bool {
        ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].iter().any(|name| path == Path::new(name))
    }

    /// The absolute path that an output would take, with the links at its end followed.
    pub fn destination(path: &Path) -> io::Result<PathBuf> {
        // More than any system follows, so only a loop is cut short.
        const MOST_LINKS: usize = 64;
        let links = std::iter::successors(Some(std::path::absolute(path)?), |link| {
            Some(link.parent()?.join(fs::read_link(link).ok()?))
        });
        Ok(links.take(MOST_LINKS).last().expect("the path itself comes first"))
    }

    /// The path as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes through `write`, and names this file in any error.
    pub fn write_with<T>(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> Result<T> {
        write(&mut self.writer).map_err(|error| Error::io("write", &self.path, &error))
    }

    /// Writes some bytes.
    pub fn put(&mut self, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.write_with(|writer| writer.write_all(bytes.as_ref()))
    }

    /// Puts the finished file in its place.
    pub fn commit(self) -> Result<()> {
        Self::commit_all([self])
    }

    /// Puts several files in their places, once the last byte of each is written.
    pub fn commit_all(files: impl IntoIterator<Item = Self>) -> Result<()> {
        Self::commit_list(files.into_iter().collect())
    }

    fn commit_list(mut files: Vec<Self>) -> Result<()> {
        files.iter_mut().try_for_each(|file| file.write_with(|writer| writer.flush()))?;
        for Self { path, staged, .. } in files {
            if let Some(Staged { temporary, destination, _listed }) = staged {
                temporary
                    .persist(destination)
                    .map_err(|failure| Error::io("write", &path, &failure.error))?;
            }
        }
        Ok(())
    }

    /// Keeps what is written so far as `NAME.partial.EXT`, or with a number if that exists, and returns that path.
    pub fn keep_partial(mut self) -> Result<Option<PathBuf>> {
        self.write_with(|writer| writer.flush())?;
        let Some(Staged { temporary, _listed, .. }) = self.staged else { return Ok(None) };
        let ending = self.path.extension().map(|ending| format!(".{}", ending.display())).unwrap_or_default();
        let names = (1..).map(|number| match number {
            1 => self.path.with_extension(format!("partial{ending}")),
            _ => self.path.with_extension(format!("partial-{number}{ending}")),
        });
        let partial =
            names.into_iter().find(|name| name.symlink_metadata().is_err()).expect("the names are endless");
        temporary
            .persist_noclobber(&partial)
            .map_err(|failure| Error::io("write", &partial, &failure.error))?;
        Ok(Some(partial))
    }

    /// Removes the temporary files of all open outputs. For a signal handler that is about to exit.
    pub fn discard_unfinished() {
        unfinished().iter().for_each(|path| drop(fs::remove_file(path)));
    }
}

/// Whether a file's name has this ending, in any letter case.
pub fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

fn open(path: &Path) -> io::Result<(Box<dyn Write + Send>, Option<Staged>)> {
    if OutputFile::is_stdout(path) {
        return Ok((Box::new(io::stdout()), None));
    }
    let existing = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        // Such as a name that is too long, which would otherwise fail only after the work.
        found => Some(found?),
    };
    if let Some(existing) = &existing {
        // Opening it also refuses a folder, and a file that may not be written.
        let file = File::options().append(true).open(path)?;
        if !existing.is_file() || is_descriptor(path) {
            return Ok((Box::new(file), None));
        }
    }
    let destination = OutputFile::destination(path)?;
    let folder = destination.parent().ok_or(io::ErrorKind::InvalidFilename)?;
    if destination.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    // Made like any new file, so that it gets the usual permissions and the system's own error.
    let make = |path: &Path| File::create_new(path);
    let (file, temporary) =
        tempfile::Builder::new().prefix(".mazesim-").suffix(".tmp").make_in(folder, make)?.into_parts();
    if let Some(existing) = existing {
        #[cfg(unix)]
        keep_owner(&file, &existing);
        file.set_permissions(existing.permissions())?;
    }
    unfinished().push(temporary.to_path_buf());
    let _listed = Listed(temporary.to_path_buf());
    Ok((Box::new(file), Some(Staged { temporary, destination, _listed })))
}

/// Only root may give a file away, and others only to a group of their own. So each is tried by itself.
#[cfg(unix)]
fn keep_owner(file: &File, replaced: &fs::Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    _ = fchown(file, None, Some(replaced.gid()));
    _ = fchown(file, Some(replaced.uid()), None);
}

/// Whether a path stands for an open descriptor. The file behind it, often a log, is not ours to replace.
fn is_descriptor(path: &Path) -> bool {
    ["/dev/stderr", "/dev/fd", "/proc/self/fd"].iter().any(|place| path.starts_with(place))
}
