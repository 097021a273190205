//! Writing files without losing any that the user has.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::exit::Failure;

/// Fails before any work is done if a file is in the way, unless `force`.
pub(crate) fn check_absent(paths: impl IntoIterator<Item = PathBuf>, force: bool) -> Result<(), Failure> {
    match paths.into_iter().find(|path| !force && path.symlink_metadata().is_ok()) {
        Some(path) => Err(Failure::about(path, "this file exists; pass --force to overwrite it")),
        None => Ok(()),
    }
}

/// Opens a new file, or with `force` any file, and makes its folder if need be.
pub(crate) fn create(path: &Path, force: bool) -> Result<File, Failure> {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    folder
        .and_then(|()| if force { File::create(path) } else { File::create_new(path) })
        .map_err(|error| Failure::about(path, error))
}

pub(crate) fn write(path: &Path, text: &str, force: bool) -> Result<(), Failure> {
    create(path, force)?.write_all(text.as_bytes()).map_err(|error| Failure::about(path, error))
}
