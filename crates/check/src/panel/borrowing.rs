//! Builds the programs of a problem of testcase-ac. They are strangers', so each is confined.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use gridcheck_engine::{InputFile, Listener, note};
use gridcheck_model::text::encoding::{decode, to_bytes};
use gridcheck_runner::{Options, Supervisor};

use super::Panel;
use super::accepted::Accepted;
use super::checker::Checker;
use super::generator::{self, Generators};
use super::reference::Reference;
use super::tool::{self, Tool};
use super::validator::Validators;
use crate::library::Entry;
use crate::plan::Plan;
use crate::submissions::for_each;

/// Most of the wait for a jury is the compiling of testlib.h. These flags take half the time of the
/// usual ones, and the programs are nearly as fast.
const QUICK_FLAGS: [&str; 3] = ["-Og", "-fwhole-program", "-std=gnu++17"];

pub(crate) struct Borrowing<'a> {
    pub(crate) plan: &'a Plan,
    pub(crate) entry: &'a Entry,
    pub(crate) listener: Listener<'a>,
}

impl Panel {
    /// Fills each role that is still empty. The validator and the checker must build, since no
    /// verdict would be safe without them.
    pub(crate) fn borrow(&mut self, from: &Borrowing) -> Result<()> {
        let contents = &from.entry.contents;
        let wants_validator = self.validators.is_none();
        let wants_checker = self.checker.is_none();
        let generators = if self.generator.is_none() { &contents.generators[..] } else { &[] };
        let references = if self.references.is_empty() { &contents.references[..] } else { &[] };

        let validator = || if wants_validator { from.validator() } else { Ok(None) };
        let checker = || if wants_checker { from.checker() } else { Ok(None) };
        let generators = || {
            from.usable(generators, "generator", |it| from.tool("generator", it, generator::TIME))
        };
        let references = || from.usable(references, "reference", |it| from.reference(it));
        let ((validator, checker), (generators, references)) =
            rayon::join(|| rayon::join(validator, checker), || rayon::join(generators, references));

        if let Some(validator) = validator? {
            self.validators = Some(Arc::new(validator));
        }
        if let Some(checker) = checker? {
            self.checker = Some(Arc::new(checker));
        }
        let generators = generators?;
        if !generators.is_empty() {
            self.generator = Some(Arc::new(Generators::new(generators)));
        }
        let members = references?;
        if !members.is_empty() {
            self.references.clone_from(&members);
            self.accepted = Some(Accepted {
                members,
                include_candidate: false,
                give_answers: true,
                must_all_agree: true,
            });
        }
        Ok(())
    }
}

impl Borrowing<'_> {
    pub(super) fn validator(&self) -> Result<Option<Validators>> {
        let Some(source) = &self.entry.contents.validator else { return Ok(None) };
        Ok(Some(Validators::borrowed(self.tool("validator", source, tool::TIME)?)))
    }

    fn checker(&self) -> Result<Option<Checker>> {
        let Some(source) = &self.entry.contents.checker else { return Ok(None) };
        Ok(Some(Checker::borrowed(self.tool("checker", source, tool::TIME)?)))
    }

    /// It has the judge's limits, or the user's where those are wider.
    fn reference(&self, source: &Path) -> Result<Arc<Reference>> {
        let Plan { options: of_user, rules, .. } = self.plan;
        let metadata = &self.entry.metadata;
        let mut options = self.own_options(source, &rules.options);
        options.time = of_user.time.filter(|&it| Some(it) > metadata.time);
        options.memory = of_user.memory.filter(|&it| Some(it >> 20) > metadata.mib);
        metadata.allow_for_runtime(Some(source), &mut options);
        Reference::as_given(source, &options).map(Arc::new)
    }

    /// What a generator that takes no argument prints.
    pub(crate) fn single_input(&self, source: &Path) -> Result<InputFile> {
        let tool = self.tool("generator", source, generator::TIME)?;
        let input = generator::input_of(&tool, None)?;
        Ok(InputFile::read(&source.to_string_lossy(), &to_bytes(&input)[..])?)
    }

    fn tool(&self, role: &str, source: &Path, time: std::time::Duration) -> Result<Tool> {
        let options = self.own_options(source, &Tool::options(time, &self.plan.rules.options));
        if options.flags.is_none() && uses_testlib(source) {
            let mut quick = options.clone();
            quick.flags = Some(QUICK_FLAGS.map(str::to_owned).into());
            // It may need a later standard, or the compiler may not know the flags.
            if let Ok(tool) = Tool::as_given(role, source, &quick) {
                return Ok(tool);
            }
        }
        Tool::as_given(role, source, &options)
    }

    fn own_options(&self, source: &Path, base: &Options) -> Options {
        let mut options = base.clone();
        options.confined = true;
        options.warm = self.plan.options.warm;
        options.compilers.clone_from(&self.plan.options.compilers);
        if uses_testlib(source) {
            options.include.extend(self.entry.testlib.clone());
        }
        options.include.extend(self.plan.options.include.iter().cloned());
        self.entry.metadata.pin(source, &mut options);
        options
    }

    /// Those that can be built here. Each other one is named, and is an error if none is left.
    fn usable<T: Send>(
        &self,
        sources: &[PathBuf],
        role: &str,
        build: impl Fn(&Path) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let mut built = Vec::new();
        let mut errors = Vec::new();
        for result in for_each(sources, self.plan.request.search.threads, |it| build(it)) {
            match result {
                Ok(program) => built.push(program),
                Err(error) if Supervisor::is_interrupted() => return Err(error),
                Err(error) => errors.push(error),
            }
        }
        if built.is_empty() && !errors.is_empty() {
            return Err(errors.swap_remove(0))
                .context(format!("no {role} of the problem can be run here, so give --{role}"));
        }
        for error in errors {
            let cause = format!("{error:#}");
            let cause = cause.lines().next().unwrap_or_default();
            note(self.listener, &format!("skipped a {role}: {cause}"));
        }
        Ok(built)
    }
}

fn uses_testlib(source: &Path) -> bool {
    fs::read(source).is_ok_and(|bytes| decode(&bytes).contains("testlib.h"))
}
