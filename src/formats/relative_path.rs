//! Paths as a file holds them, so that it finds its neighbours wherever their folder is moved.

use std::path::{Component, Path, PathBuf};

/// The way from `folder` to `target`, both canonical, with `/` on every system. On another drive it is `target` itself.
pub(crate) fn relative_path(folder: &Path, target: &Path) -> PathBuf {
    let shared = folder.components().zip(target.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return target.to_owned();
    }
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let steps = up.chain(target.components().skip(shared)).map(|step| step.as_os_str().to_string_lossy());
    Vec::from_iter(steps).join("/").into()
}
