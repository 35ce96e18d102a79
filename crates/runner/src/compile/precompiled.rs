//! Builds a C++ source with GCC's precompiled header in place of its [preamble](super::preamble).
//!
//! A header is kept under the compiler, the flags and the preprocessed preamble with all its
//! macros, so it serves only a source that would have read exactly the same. No build waits for
//! one: a missing header is made in the background, for later builds.

use std::collections::HashSet;
use std::fs::{self, File};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use super::{Build, Recipe};
use crate::beside::Mirror;
use crate::cache::Header;
use crate::error::{Error, Result};
use crate::messages::STEM;
use crate::os;
use crate::scratch::{self, Scratch};

const NAME: &str = "GridcheckPreamble.h";
const COMPILED_NAME: &str = "GridcheckPreamble.h.gch";
const EXPAND: &str = "$tool $cc $name $ccflags -E -P -dD";
const COMPILE: &str = "$tool $cc -c -x c++-header $name -o GridcheckPreamble.h.gch $ccflags";
/// The standard library's own pragmas, which it undoes. Any other might have to outlast the
/// preamble, and a precompiled header forgets it.
const HARMLESS_PRAGMAS: [&str; 2] = ["#pragma GCC visibility", "#pragma GCC diagnostic"];
/// A header takes up to 200 MiB, and must not be what fills a disk.
const SPARE_SPACE: u64 = 1 << 30;

/// The headers that the builds of one source have missed. Dropping it waits for those being made.
#[derive(Default)]
pub(super) struct Precompiler(Mutex<Missed>);

#[derive(Default)]
struct Missed {
    headers: HashSet<Header>,
    makers: Vec<JoinHandle<()>>,
}

impl Drop for Precompiler {
    fn drop(&mut self) {
        let missed = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        for maker in missed.makers.drain(..) {
            let _ = maker.join();
        }
    }
}

/// A preamble that can be precompiled for one build.
pub(super) struct Preamble<'a> {
    text: &'a str,
    /// All that the compiler reads for it.
    expansion: String,
    header: Header,
}

impl Preamble<'_> {
    /// All that this source reads, if the rest of it names no file.
    pub(super) fn all_read_by(&self, source: &str) -> Option<String> {
        let rest = source.strip_prefix(self.text)?.replace("\\\n", "");
        let reads_more = ["include", "import", "embed"].iter().any(|it| rest.contains(it));
        (!reads_more).then(|| self.expansion.clone())
    }
}

impl Recipe {
    /// Whether the source is all of a C++ program, and the compiler is GCC.
    fn is_one_unit_for_gcc(&self) -> bool {
        self.language.name == "C++"
            && self.options.companions.is_empty()
            && self.toolchain.version.contains("Free Software Foundation")
    }
}

impl<'a> Build<'a> {
    pub(super) fn preamble(&self) -> Result<Option<Preamble<'a>>> {
        let recipe = self.recipe;
        let (Some(text), Some(cache)) = (&recipe.preamble, &self.options.cache) else {
            return Ok(None);
        };
        let can_precompile = os::CAN_PRECOMPILE && recipe.is_one_unit_for_gcc();
        if !can_precompile || self.flags_name_a_file() || !self.text.contains(text) {
            return Ok(None);
        }
        let expansion = match self.run_on_preamble(text, EXPAND) {
            // The build will say the same, and more.
            Err(Error::Compile(_)) => return Ok(None),
            expansion => expansion?,
        };
        let mut pragmas = expansion.lines().filter(|line| line.starts_with("#pragma"));
        if !pragmas.all(|line| HARMLESS_PRAGMAS.iter().any(|it| line.starts_with(it))) {
            return Ok(None);
        }
        // Blank lines stand for comments, which differ from source to source.
        let expansion = String::from_iter(
            expansion.split_inclusive('\n').filter(|line| !line.trim().is_empty()),
        );
        let tool = self.toolchain.tool.to_string_lossy();
        let flags = self.flags.join("\n");
        let header = Header::of(cache, [&*tool, &self.toolchain.version, &flags, &expansion]);
        Ok(Some(Preamble { text, expansion, header }))
    }

    fn run_on_preamble(&self, text: &str, step: &str) -> Result<String> {
        let build = Build { copy: self.folder.join(NAME), ..*self };
        scratch::write(&build.copy, text)?;
        let printed = build.run(step);
        // GCC would read the text in silence if it could not use the precompiled header.
        let _ = fs::remove_file(&build.copy);
        printed
    }

    /// Says whether it built the program. If not, a build without the header has to decide.
    pub(super) fn run_precompiled(&self, preamble: &Preamble) -> Result<bool> {
        let compiled = self.folder.join(COMPILED_NAME);
        if !preamble.header.lend(&compiled) {
            self.miss(preamble);
            return Ok(false);
        }
        let blank = "\n".repeat(preamble.text.lines().count());
        scratch::write(&self.copy, self.text.replacen(preamble.text, &blank, 1))?;
        let result = self.run(&format!("{} -include {NAME}", self.language.build));
        let _ = fs::remove_file(compiled);
        scratch::write(&self.copy, self.text)?;
        let Err(Error::Compile(log)) = result else { return result.map(|_| true) };

        if log.contains(&format!("{NAME}: No such file")) {
            // The compiler was replaced by another that gives the same version.
            preamble.header.discard();
        }
        let blames_the_source = log.contains(&format!("{STEM}.cpp:"))
            && !["internal compiler error", "ld returned"].iter().any(|it| log.contains(it));
        // Only these words would differ without the header, and nobody reads a variant's.
        let is_reworded = log.contains(NAME) || log.contains("included from");
        if blames_the_source && (self.variant_time.is_some() || !is_reworded) {
            return Err(Error::Compile(log));
        }
        Ok(false)
    }

    /// A header costs what three builds gain by it, so it is made when a second source misses it.
    /// The exception is the user's own plain build, which the next save is sure to repeat.
    fn miss(&self, preamble: &Preamble) {
        let Self { recipe, options, .. } = *self;
        let header = preamble.header.clone();
        let mut missed = recipe.precompiler.0.lock().unwrap_or_else(PoisonError::into_inner);
        if !missed.headers.insert(header.clone()) {
            return;
        }
        let is_sure_to_repeat = !options.confined
            && self.flags == recipe.dialects()[0].flags
            && thread::available_parallelism().is_ok_and(|cores| cores.get() > 1);
        let Ok(was_wanted) = header.want() else { return };
        let has_space = |folder| os::free_space(folder).is_none_or(|free| free > SPARE_SPACE);
        let are_roomy = [self.folder, header.folder()].into_iter().all(has_space);
        if !(was_wanted || is_sure_to_repeat) || !are_roomy {
            return;
        }
        let Some(lock) = header.lock() else { return };
        let maker = Maker {
            recipe: Recipe {
                language: recipe.language,
                options: options.clone(),
                original: recipe.original.clone(),
                toolchain: recipe.toolchain.clone(),
                hidden: recipe.hidden.clone(),
                preamble: recipe.preamble.clone(),
                precompiler: Precompiler::default(),
            },
            text: self.text.to_owned(),
            flags: self.flags.to_vec(),
            header,
            _lock: lock,
        };
        // A header that cannot be made only costs later builds their time.
        missed.makers.extend(thread::Builder::new().spawn(move || drop(maker.make())));
    }
}

/// All that a thread needs to make one header.
struct Maker {
    recipe: Recipe,
    text: String,
    flags: Vec<String>,
    header: Header,
    _lock: File,
}

impl Maker {
    fn make(&self) -> Result<()> {
        let Self { recipe, text, flags, header, .. } = self;
        let scratch = &Scratch::new()?;
        let Mirror { folder, beside } = &recipe.mirror(text, scratch)?;
        let confinement = recipe.confinement(scratch)?;
        let build = Build {
            recipe,
            language: recipe.language,
            toolchain: &recipe.toolchain,
            options: &recipe.options,
            scratch,
            confinement: confinement.as_ref(),
            text,
            folder,
            beside,
            copy: folder.join(NAME),
            flags,
            variant_time: None,
        };
        build.support()?;
        build.run_on_preamble(recipe.preamble.as_deref().unwrap_or_default(), COMPILE)?;
        // A file that it includes may have been saved in the meantime.
        if build.preamble()?.is_some_and(|now| now.header == *header) {
            let _ = header.store(&folder.join(COMPILED_NAME));
        }
        Ok(())
    }
}
