//! Lists the crate's source files for `SOURCES`. Cargo compiles the crate again whenever it has run
//! this, so the list is always of what was compiled.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src");
    let entry = |name: &String| {
        format!(
            "({name:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {name:?}))),"
        )
    };
    let list = String::from_iter(sources("src")?.iter().map(entry));
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it"));
    fs::write(out.join("sources.rs"), format!("&[{list}]"))
}

fn sources(folder: &str) -> io::Result<Vec<String>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let path = format!("{folder}/{name}");
        if Path::new(&path).is_dir() {
            found.extend(sources(&path)?);
        } else if name.ends_with(".rs") && !name.starts_with('.') {
            found.push(path);
        }
    }
    found.sort();
    Ok(found)
}
