//! Replaces the `$words` of a command from the [table of languages](crate::language).

use std::ffi::OsString;

use super::Build;
use crate::error::{Context, Result};
use crate::options::{Limits, with_absolute_paths};
use crate::{conventions, os};

const JVM_FLAGS: &str = "-XX:TieredStopAtLevel=1 -XX:-UsePerfData -Dfile.encoding=UTF-8 \
     -Dstdout.encoding=UTF-8 -Dstderr.encoding=UTF-8 -Duser.language=en -Duser.country=US \
     -Djava.io.tmpdir=.";

impl Build<'_> {
    /// Fills in a command from the table of languages. A step of the build has no limits.
    pub(super) fn words(&self, template: &str, limits: Option<Limits>) -> Result<Vec<OsString>> {
        let site = self.options.site;
        let defines = || conventions::defines(site).iter().map(|it| format!("-D{it}=1").into());
        let fresh = self.options.limits_of_source(self.language.runtime);
        let stack = conventions::runtime_stack(site, self.language.runtime, fresh.memory);
        let mut words: Vec<OsString> = Vec::new();
        for word in template.split_whitespace() {
            match word {
                "$tool" => words.push(self.toolchain.tool.clone().into()),
                "$flags" => words.extend(self.flags.iter().map(OsString::from)),
                "$ccflags" => words.extend(with_absolute_paths(self.flags)),
                "$name" => words.extend(self.copy.file_name().map(OsString::from)),
                "$companions" => {
                    for path in &self.options.companions {
                        let found = path.canonicalize();
                        let found = found.or_cannot(|| format!("read {}", path.display()))?;
                        words.push(os::path_for_tools(&found).into());
                    }
                }
                "$source" => words.push(self.copy.clone().into()),
                "$built" => words.push(self.built().into()),
                "$beside" => words.push(self.beside.into()),
                "$support" => words.push(self.support_path().into()),
                "$java" => words.push(self.toolchain.jdk_program("java")?.into()),
                "$jar" => match self.toolchain.jdk_program("jar") {
                    Ok(jar) => words.extend([jar.into(), "-J-XX:-UsePerfData".into()]),
                    // Oracle's installer for Windows puts only `java` and `javac` on the PATH.
                    Err(_) => {
                        words.extend(self.words("$java -m jdk.jartool/sun.tools.jar.Main", None)?)
                    }
                },
                "$cc" => {
                    words.extend(
                        self.words("-iquote $beside -idirafter $support -idirafter .", None)?,
                    );
                    words.extend(self.options.include_flags());
                    words.push(format!("-fdebug-prefix-map={}=.", self.folder.display()).into());
                    words.extend(defines());
                    words.extend(os::C_FLAGS.iter().map(OsString::from));
                }
                "$static" => {
                    let is_safe = os::links_statically(self.options.flags.is_none())
                        && !self.flags.iter().any(|it| it.starts_with("-fsanitize"));
                    words.extend(is_safe.then(|| "-static".into()));
                }
                "$stack" | "$rust_stack" if os::SETS_STACK_AT_START => {}
                "$stack" | "$rust_stack" => words.push(self.stack_flag(word, fresh.stack).into()),
                "$python_adapter" | "$node_adapter" if !os::NEEDS_ADAPTERS => {}
                "$python_adapter" => {
                    words.push(self.support_path().with_file_name("gridcheck_adapter.py").into());
                    words.push(fresh.stack.to_string().into());
                }
                "$node_adapter" => {
                    let adapter = self.support_path().with_file_name("gridcheck_adapter.cjs");
                    words.extend(["--require".into(), adapter.into()]);
                }
                "$jvm" => {
                    let stack = if limits.is_some() { stack } else { 64 << 20 };
                    words.push(format!("-Xss{}m", stack >> 20).into());
                    words.extend(JVM_FLAGS.split_whitespace().map(OsString::from));
                    words
                        .extend(limits.into_iter().flat_map(|it| defines().chain([heap_flag(it)])));
                }
                "$node" => {
                    // The judge's stack, if the real stack leaves room for Node's own frames. A warm
                    // run gets the same share of it as of the memory.
                    let real = if os::SETS_STACK_AT_START {
                        fresh.stack()
                    } else {
                        self.language.own_stack
                    };
                    let whole = (real / 8 * 7).min(stack) >> 10;
                    let kib = |it: Limits| whole * it.memory / fresh.memory.max(1);
                    words.extend(limits.map(|it| format!("--stack-size={}", kib(it)).into()));
                }
                _ => words.push(word.into()),
            }
        }
        Ok(words)
    }

    /// Clang and rustc may use Microsoft's linker or MinGW's, and name their target with their version.
    fn stack_flag(&self, word: &str, bytes: u64) -> String {
        match (word, self.toolchain.version.contains("windows-msvc")) {
            ("$stack", false) => format!("-Wl,--stack,{bytes}"),
            ("$stack", true) => format!("-Wl,/STACK:{bytes}"),
            (_, false) => format!("-Clink-arg=-Wl,--stack,{bytes}"),
            (_, true) => format!("-Clink-arg=/STACK:{bytes}"),
        }
    }
}

pub(crate) fn heap_flag(limits: Limits) -> OsString {
    format!("-Xmx{}m", (limits.memory >> 20).max(8)).into()
}
