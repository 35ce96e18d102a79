//! Other builds of a runner's source: instrumented, edited, sanitized, or for another runtime.

use std::ffi::c_long;
use std::sync::Arc;
use std::time::Duration;

use crate::compile::Recipe;
use crate::confinement::can_confine;
use crate::error::{Error, Result};
use crate::os::SHELL;
use crate::runner::{Runner, Source};
use crate::scratch::Scratch;
use crate::{conventions, narrow_long};

/// With no optimization the build is quick, and a report has the right line.
const SANITIZER_FLAGS: [&str; 4] =
    ["-O0", "-g1", "-fsanitize=address,undefined", "-D_GLIBCXX_ASSERTIONS"];
const PYPY: &str = "pypy3";

impl Runner {
    /// Builds a text that does what the source does, such as an instrumented copy, as the source
    /// was built, with more flags and within a CPU time. It has the same name, neighbours and
    /// limits, and is confined where that is possible. The cache does not keep it. What it
    /// puts before the source must not affect the headers that the source starts with.
    pub fn variant(&self, text: &str, more_flags: &[&str], time: Duration) -> Result<Self> {
        self.rebuilt(text, more_flags, Some(time))
    }

    /// [`Self::variant`] for a text that nobody has read, and that is therefore never run unconfined.
    pub fn edited(&self, text: &str, more_flags: &[&str], time: Duration) -> Result<Self> {
        if !can_confine() {
            return Err(Error::CannotConfine);
        }
        self.variant(text, more_flags, time)
    }

    /// A variant with the address and undefined-behaviour sanitizers and libstdc++'s assertions.
    /// `None` for another language, for a toolchain that lacks them, and in a shell that limits
    /// virtual memory, of which they reserve terabytes.
    pub fn sanitized(&self, time: Option<Duration>) -> Result<Option<Self>> {
        let Some(("C" | "C++", text)) = self.source() else { return Ok(None) };
        if SHELL.limits_memory() {
            return Ok(None);
        }
        match self.rebuilt(text, &SANITIZER_FLAGS, time) {
            Err(Error::Compile(_)) => Ok(None),
            built => built.map(Some),
        }
    }

    /// The same source and limits under PyPy, which judges offer too. `None` unless the source runs
    /// under CPython by default and PyPy is installed. An older PyPy may not know the source's syntax.
    pub fn faster_runtime(&self) -> Result<Option<Self>> {
        let Some(Source { text, recipe, .. }) = self.under_default_cpython() else {
            return Ok(None);
        };
        if self.lacks_faster_runtime() {
            return Ok(None);
        }
        let mut options = recipe.options.clone();
        options.compiler = Some(PYPY.into());
        options.confined = self.is_confined;
        Self::of_text(recipe.language, &recipe.original, text.clone(), &options).map(Some)
    }

    /// Whether installing PyPy would give this source a [`Self::faster_runtime`].
    pub fn lacks_faster_runtime(&self) -> bool {
        self.under_default_cpython().is_some() && which::which(PYPY).is_err()
    }

    /// Whether the source uses `long`, which has 32 bits here and 64 on the judge. No build mends that.
    pub fn has_narrower_long(&self) -> bool {
        let Some(Source { text, recipe, .. }) = &self.source else { return false };
        size_of::<c_long>() < size_of::<i64>()
            && matches!(recipe.language.name, "C" | "C++")
            && conventions::has_wide_long(recipe.options.site)
            && narrow_long::is_used_in(text)
    }

    fn under_default_cpython(&self) -> Option<&Source> {
        self.source.as_ref().filter(|source| {
            let Recipe { language, options, toolchain, .. } = &*source.recipe;
            language.name == "Python"
                && options.compiler.is_none()
                && !toolchain.version.contains("[PyPy")
        })
    }

    fn rebuilt(&self, text: &str, more_flags: &[&str], time: Option<Duration>) -> Result<Self> {
        let Some(Source { recipe, dialect, .. }) = &self.source else {
            return Err(Error::Unusable("a command has no source to change".to_owned()));
        };
        let scratch = Scratch::new()?;
        let mut extended = dialect.clone();
        extended.flags.extend(more_flags.iter().map(|&flag| flag.to_owned()));
        let (commands, _) = recipe.build(text, vec![extended], time, &scratch)?;
        let source =
            Source { text: text.to_owned(), recipe: Arc::clone(recipe), dialect: dialect.clone() };
        Self::of_build(commands, source, true, scratch)
    }
}
