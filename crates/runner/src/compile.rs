//! From a source to the commands that run it, in a scratch folder and through the cache.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use crate::error::{Context, Error, Result};
use crate::language::{Language, Support};
use crate::limits::{Limits, Options};
use crate::process::{self, Ending, Outcome};
use crate::{cache, unix, warm};

pub(crate) struct Commands {
    pub(crate) fresh: Vec<OsString>,
    pub(crate) host: Option<Vec<OsString>>,
    /// The copy of the source, which messages should not name.
    pub(crate) copy: PathBuf,
}

pub(crate) fn compile(
    language: &Language,
    text: &str,
    options: &Options,
    scratch: &Path,
) -> Result<Commands> {
    let mut build = Build::new(language, options, scratch)?;
    if let Some(support) = &language.support {
        build.support(support)?;
    }
    let mut first_error = None;
    for (at, (file, flags)) in language.dialects.iter().enumerate() {
        let usual = || flags.split_whitespace().map(str::to_owned).collect();
        let (copy, flags) = (scratch.join(file), options.flags.clone().unwrap_or_else(usual));
        if at > 0 && (&copy, &flags) == (&build.copy, &build.flags) {
            continue;
        }
        (build.copy, build.flags) = (copy, flags);
        write(&build.copy, text.as_bytes())?;
        match build.cached(&[language.build], scratch, &build.built(), &[file, text]) {
            Err(Error::Compile(log)) => {
                first_error =
                    first_error.or(Some(log.replace(&*build.copy.to_string_lossy(), file)))
            }
            Err(other) => return Err(other),
            Ok(()) => return build.commands(options.limits(language.allowance)),
        }
    }
    Err(Error::Compile(first_error.unwrap_or_default()))
}

struct Build<'a> {
    language: &'a Language,
    scratch: &'a Path,
    tool: PathBuf,
    version: String,
    copy: PathBuf,
    flags: Vec<String>,
}

impl<'a> Build<'a> {
    fn new(language: &'a Language, options: &Options, scratch: &'a Path) -> Result<Self> {
        let usual = || language.tools.iter().map(OsString::from).collect();
        let names: Vec<OsString> = options.compiler.clone().map_or_else(usual, |name| vec![name]);
        let tool = names.iter().find_map(|name| which::which(name).ok());
        let mut tool = tool.ok_or_else(|| missing(language, &names[0].to_string_lossy()))?;

        // A version manager picks the version by the folder. An interpreter names its real file,
        // so the user's folder can decide. A compiler is asked where it will run.
        let mut words = vec![tool.clone().into_os_string()];
        words.extend(language.version.iter().map(OsString::from));
        let Outcome { ending, output, errors, .. } =
            run_tool(&words, language.built.map(|_| scratch), scratch)?;
        if ending != Ending::Finished {
            let (tool, said) = (tool.display(), errors.trim_end());
            return Err(Error::Unusable(format!(
                "{tool} does not work as a {} toolchain:\n{said}",
                language.name
            )));
        }
        let real = Path::new(output.lines().next().unwrap_or_default());
        if real.is_absolute() && real.is_file() {
            tool = real.to_owned();
        }
        let version = format!("{}\n{output}{errors}", tool.display());
        Ok(Self { language, scratch, tool, version, copy: PathBuf::new(), flags: Vec::new() })
    }

    fn support(&self, support: &Support) -> Result<()> {
        let folder = self.scratch.join("support");
        fs::create_dir(&folder).or_cannot(|| format!("make {}", folder.display()))?;
        for (name, text) in support.sources {
            write(&folder.join(name), text.as_bytes())?;
        }
        if support.build.is_empty() {
            return Ok(());
        }
        match self.cached(support.build, &folder, &self.scratch.join(support.built), &[]) {
            Err(Error::Compile(log)) => Err(Error::Unusable(format!(
                "{} cannot build gridcheck's helper:\n{log}",
                self.tool.display()
            ))),
            result => result,
        }
    }

    /// Makes `built` by running the steps in `folder`, unless the cache has it.
    fn cached(&self, steps: &[&str], folder: &Path, built: &Path, sources: &[&str]) -> Result<()> {
        let helpers = self.language.support.iter().flat_map(|it| it.sources).map(|(_, text)| *text);
        let ingredients = [steps, sources, &[&self.version]].concat().into_iter().chain(helpers);
        let entry = cache::Entry::of(ingredients.chain(self.flags.iter().map(String::as_str)));
        // The key cannot cover other files that the build reads.
        let reads_others = self.flags.iter().any(|flag| flag.contains('/'))
            || sources.iter().any(|it| it.contains("#include \"/"));
        if let Some(program) = entry.load().filter(|_| !reads_others) {
            write(built, &program)?;
            return unix::make_executable(built).or_cannot(|| format!("write {}", built.display()));
        }
        for step in steps {
            let outcome = run_tool(&self.words(step, None)?, Some(folder), self.scratch)?;
            if outcome.ending != Ending::Finished {
                let log = outcome.errors + &outcome.output;
                let silent = || format!("The compiler said nothing. {}", outcome.ending);
                return Err(Error::Compile(if log.trim().is_empty() { silent() } else { log }));
            }
        }
        let program =
            fs::read(built).or_cannot(|| format!("read what {} built", self.tool.display()))?;
        // A cache that cannot be written only costs the next build its time.
        let _ = entry.store(&program);
        Ok(())
    }

    fn built(&self) -> PathBuf {
        self.language.built.map_or(self.copy.clone(), |name| self.scratch.join(name))
    }

    fn commands(self, limits: Limits) -> Result<Commands> {
        let host = |support: &Support| self.words(support.host, Some(warm::memory(limits)));
        Ok(Commands {
            fresh: self.words(self.language.run, Some(limits.memory))?,
            host: self.language.support.as_ref().map(host).transpose()?,
            copy: self.copy,
        })
    }

    /// Fills in a command from the table of languages.
    fn words(&self, template: &str, heap: Option<u64>) -> Result<Vec<OsString>> {
        const JVM: &str = "-Xss64m -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Dfile.encoding=UTF-8 \
             -Dstdout.encoding=UTF-8 -Dstderr.encoding=UTF-8 -DONLINE_JUDGE=1 -DBOJ=1";
        let mut words: Vec<OsString> = Vec::new();
        for word in template.split_whitespace() {
            match word {
                "$tool" => words.push(self.tool.clone().into()),
                "$flags" => words.extend(self.flags.iter().map(OsString::from)),
                "$source" => words.push(self.copy.clone().into()),
                "$built" => words.push(self.built().into()),
                "$java" | "$jar" => words.push(self.jdk_program(&word[1..])?.into()),
                "$jvm" => {
                    words.extend(JVM.split_whitespace().map(OsString::from));
                    words.extend(heap.map(|bytes| format!("-Xmx{}m", (bytes >> 20).max(8)).into()));
                }
                "$support" => {
                    words.extend(
                        self.language.support.iter().map(|it| self.scratch.join(it.built).into()),
                    );
                }
                _ => words.push(word.into()),
            }
        }
        Ok(words)
    }

    /// The compiler's own JDK comes first, since another may be too old for its classes.
    fn jdk_program(&self, name: &str) -> Result<PathBuf> {
        let tools = [self.tool.canonicalize().ok(), Some(self.tool.clone())];
        let beside = tools
            .into_iter()
            .flatten()
            .map(|tool| tool.with_file_name(name))
            .find(|it| it.is_file());
        beside.or_else(|| which::which(name).ok()).ok_or_else(|| missing(self.language, name))
    }
}

fn missing(language: &Language, tool: &str) -> Error {
    Error::Unusable(format!(
        "{} needs `{tool}`, which was not found; install it, or name another with --compiler",
        language.name
    ))
}

fn run_tool(words: &[OsString], folder: Option<&Path>, scratch: &Path) -> Result<Outcome> {
    let mut command = process::command(words, folder, scratch);
    process::run(command.stdin(Stdio::null()), Limits::TOOL)
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    fs::write(path, bytes).or_cannot(|| format!("write {}", path.display()))
}
