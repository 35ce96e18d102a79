//! The checkout of gridcheck that the command runs in, if any.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Result, bail};
use gridcheck_harness::Checkout;
use gridcheck_model::text::shell;

/// From the current folder. Other projects have a `crates/core` too, so its manifest decides.
pub(crate) fn root() -> Option<PathBuf> {
    super::folders_above().find(|it| is_root(it))
}

fn is_root(folder: &Path) -> bool {
    let manifest = fs::read(folder.join("crates/core/Cargo.toml")).unwrap_or_default();
    String::from_utf8_lossy(&manifest).contains("\"gridcheck-core\"")
}

/// Refuses a verdict on `core` that would be taken for one on other code: that of the checkout
/// around the current folder, or else of the one that this program lies in.
pub(crate) fn ensure_same_core() -> Result<()> {
    let around_program = || {
        let program = env::current_exe().ok()?;
        program.ancestors().find(|it| is_root(it)).map(Path::to_owned)
    };
    let (root, place) = match (root(), around_program()) {
        (Some(root), _) => (root, String::new()),
        (None, Some(root)) => (root.clone(), format!(" in {}", root.display())),
        (None, None) => return Ok(()),
    };
    let Some(file) = Checkout::first_difference(&root) else { return Ok(()) };
    let words = Vec::from_iter(env::args_os().skip(1).map(|it| it.to_string_lossy().into_owned()));
    let arguments = shell::join(words);
    // Cargo goes by the times of files, so it misses one that was put back with its old time.
    let if_by_cargo = match env::var_os("CARGO") {
        Some(_) => "\n\nIf that is what you ran, run `cargo clean -p gridcheck-core` first.",
        None => "",
    };
    bail!(
        "this program was built with another core than the checkout's: {} differs.\n\
         To test the checkout's core, run this{place}:\n\ncargo {arguments}{if_by_cargo}",
        file.display()
    )
}
