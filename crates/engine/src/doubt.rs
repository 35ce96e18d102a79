//! Why neither a pass nor a failure can be claimed, and the one thing that would settle each.

use std::fmt;

use gridcheck_model::text::output::counted;

/// Findings with any of these are `inconclusive`.
#[derive(Clone, Debug, PartialEq)]
pub enum Doubt {
    /// Only this many different inputs were held to a known answer.
    FewAnswers { compared: u64, scarcity: Scarcity },
    /// The checker accepts these outputs, which can hardly be right.
    LenientChecker(String),
    /// There is no reference, and the checker's word depends on the answer that it is given.
    CheckerNeedsAnswer,
    /// The program was given as its own reference.
    OwnReference,
    /// The reference crashes on an input that the rules allow, and that is not merely too large for it.
    ReferenceCrash,
    /// The outputs differ, but both may be right.
    SeveralAnswers,
    /// The outputs differ only in what a judge may forgive, and nothing says whether this one does.
    UnknownComparison(Leniency),
    /// A case from a file has no answer that counts.
    NoAnswer,
    /// The input may break one of these.
    UnreadRules(Vec<String>),
    /// The input is legal on only one reading of this.
    TwoReadings(String),
    /// The input is an edit, and there is nothing to say that it is legal.
    Unvalidated,
    /// The input is an edit, and only a validator that may leave a rule unchecked says that it is legal.
    LooseValidator,
    /// Every reference must bear a failure out, and one does not finish.
    ReferenceFailsToo,
    /// The same, but their answers differ.
    ReferencesDisagree,
    /// The input is a mutant of a package's test, and its accepted submissions disagree on it.
    DisputedMutant,
    /// The input is legal, but no majority of a package's accepted submissions gives its answer.
    DisputedAnswer,
    /// What a sanitizer reported on an input with no known answer.
    Sanitizer(String),
    /// The limit that was exceeded is only assumed.
    UnknownLimit(Resource),
    /// With how much the run took, in words.
    NearLimit(Resource, String),
    /// A limit was exceeded once, but not when the case was run again.
    Unrepeated,
    /// It is too slow under CPython, and this is why PyPy was not tried.
    SlowRuntime(String),
    /// The program uses this file, and the judge is not known.
    NamedFile(String),
    /// The output is not ASCII, and the encoding of the source was guessed.
    GuessedEncoding,
    /// This source uses `long`, which is narrower here than on the judge.
    NarrowLong(String),
    /// The program overflowed its stack, and this system cannot give it the judge's.
    SmallStack,
    /// The program imports a module of this name, which this machine lacks and the judge may have.
    MissingModule(String),
    /// Why one of many submissions could not be built, which is no fault of its source.
    NotRun(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Leniency {
    Spacing,
    Case,
    Tolerance,
}

/// Why there were few answers.
#[derive(Clone, Debug, PartialEq)]
pub enum Scarcity {
    NoReference,
    /// The same where the jury is found beside the source, with the name under which one would be.
    NoReferenceBeside(String),
    ReferenceFails,
    OutOfTime,
    FewInputs,
    /// The checker needs answer files that no program at hand can make.
    AnswerFiles,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Resource {
    Time,
    Memory,
}

impl Doubt {
    /// What the JSON report calls it.
    pub fn id(&self) -> &'static str {
        match self {
            Self::FewAnswers { .. }
            | Self::CheckerNeedsAnswer
            | Self::OwnReference
            | Self::NoAnswer => "few-answers",
            Self::ReferenceCrash => "reference-crash",
            Self::LenientChecker(_) => "lenient-checker",
            Self::SeveralAnswers => "several-answers",
            Self::UnknownComparison(_) => "unknown-comparison",
            Self::UnreadRules(_) => "unread-rules",
            Self::TwoReadings(_) => "two-readings",
            Self::Unvalidated => "unvalidated",
            Self::DisputedMutant => "disputed-mutant",
            Self::LooseValidator => "loose-validator",
            Self::ReferenceFailsToo => "reference-fails",
            Self::DisputedAnswer | Self::ReferencesDisagree => "disputed-answer",
            Self::Sanitizer(_) => "sanitizer",
            Self::UnknownLimit(_) => "unknown-limit",
            Self::NearLimit(..) | Self::Unrepeated => "near-limit",
            Self::SlowRuntime(_) => "slow-runtime",
            Self::NamedFile(_) => "named-file",
            Self::GuessedEncoding => "guessed-encoding",
            Self::NarrowLong(_) => "narrow-long",
            Self::SmallStack => "small-stack",
            Self::MissingModule(_) => "missing-module",
            Self::NotRun(_) => "not-run",
        }
    }

    /// The rules that the user should hold the input to.
    pub fn rules(&self) -> &[String] {
        match self {
            Self::UnreadRules(rules) => rules,
            Self::TwoReadings(rule) => std::slice::from_ref(rule),
            _ => &[],
        }
    }

    /// If the doubt is that there is no reference, advises this file in place of the flag.
    pub fn name_missing_reference(&mut self, file: String) {
        if let Self::FewAnswers { scarcity: scarcity @ Scarcity::NoReference, .. } = self {
            *scarcity = Scarcity::NoReferenceBeside(file);
        }
    }

    pub(crate) fn is_near_limit(&self) -> bool {
        matches!(self, Self::NearLimit(..))
    }

    pub fn is_about_a_limit(&self) -> bool {
        matches!(
            self,
            Self::UnknownLimit(_) | Self::NearLimit(..) | Self::Unrepeated | Self::SlowRuntime(_)
        )
    }
}

impl Resource {
    fn name(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Memory => "memory",
        }
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FewAnswers { compared, scarcity } => {
                match compared {
                    0 => write!(f, "No input was held to a known answer. ")?,
                    _ => write!(f, "Only {} had a known answer. ", counted(*compared, "different input"))?,
                }
                f.write_str(match scarcity {
                    Scarcity::NoReference => "Give a solution that you trust, however slow, with --reference.",
                    Scarcity::NoReferenceBeside(name) => return write!(f, "Save a solution that you trust, however slow, as {name}."),
                    Scarcity::ReferenceFails => "Give a --reference that can answer more.",
                    Scarcity::OutOfTime => "The time ran out; --cases 200 takes as long as it needs.",
                    Scarcity::FewInputs => "Give a --generator that makes more legal inputs.",
                    Scarcity::AnswerFiles => "The .ans files are not outputs, so only the tests have one. Add tests.",
                })
            }
            Self::LenientChecker(outputs) => write!(
                f,
                "The checker accepts {outputs}, so its word for the program's outputs means little. \
                 Give a --checker that refuses those."
            ),
            Self::CheckerNeedsAnswer => f.write_str(
                "The checker needs the right answer to compare an output with. Give a solution that \
                 you trust, however slow, with --reference.",
            ),
            Self::OwnReference => f.write_str(
                "The program was compared with itself. Give another solution with --reference.",
            ),
            Self::ReferenceCrash => f.write_str(
                "The reference crashes on an input that the rules allow. If the input is legal, mend \
                 the reference. If not, tighten the description or give a --validator.",
            ),
            Self::SeveralAnswers => f.write_str(
                "The problem allows several answers, so both outputs may be right. Give a --checker.",
            ),
            Self::UnknownComparison(leniency) => {
                let (difference, setting) = match leniency {
                    Leniency::Spacing => ("in their spacing", "tokens"),
                    Leniency::Case => ("in the case of their letters", "any-case"),
                    Leniency::Tolerance => ("slightly, in real numbers", "float 1e-6"),
                };
                write!(
                    f,
                    "The outputs differ only {difference}, which the judge may forgive. Save the \
                     statement beside the source, or a .problem file with a line such as \
                     `compare: {setting}`, or a checker."
                )
            }
            Self::NoAnswer => f.write_str(
                "There is no answer to hold the output to. Keep the case as test/NAME.in with its \
                 answer in NAME.out, or add a reference that can give it, such as brute.py. \
                 A saved case that has served its purpose can be deleted.",
            ),
            Self::UnreadRules(_) => f.write_str(
                "Some rules were not read, so an input may be illegal. Write them as constraints in \
                 place of the `# unread:` lines of the description (`gridcheck describe` prints it), \
                 or give a --validator.",
            ),
            Self::TwoReadings(_) => f.write_str(
                "This input is legal on only one reading of the statement. Keep the right bound in \
                 the description (`gridcheck describe` prints it), and remove its `# unread:` line.",
            ),
            Self::Unvalidated => f.write_str("Nothing says that this input is legal. Give a --validator."),
            Self::LooseValidator => f.write_str(
                "This input is an edit of one of the problem's own. Its validator accepts it, but may \
                 leave a rule unchecked, so hold it to the statement. If it is legal, the program is \
                 wrong, as --input will confirm.",
            ),
            Self::ReferenceFailsToo => f.write_str(
                "A reference crashes or exceeds a limit on this input, so it may be illegal, or this \
                 machine slow. Give one that you trust with --reference.",
            ),
            Self::ReferencesDisagree => f.write_str(
                "The references disagree on this input, so it is illegal or one of them is wrong. \
                 Give one that you trust with --reference.",
            ),
            Self::DisputedMutant => f.write_str(
                "The accepted submissions disagree on this mutant of a test, so it may break a rule \
                 that the validator does not check. If it is legal, add it to the tests.",
            ),
            Self::DisputedAnswer => f.write_str(
                "The accepted submissions disagree on this input, so one of them is wrong, but no \
                 majority says which. Give one that you trust with --reference.",
            ),
            Self::Sanitizer(report) => write!(
                f,
                "{report}. The output could not be held to a known answer, so it may be wrong. Mend \
                 that, or give a --reference that can answer this input."
            ),
            Self::UnknownLimit(resource) => write!(
                f,
                "The problem's {0} limit is not known, and this one is assumed. State it with \
                 `{0}:` in the description, or with --{0}-limit.",
                resource.name()
            ),
            Self::NearLimit(resource, used) => write!(
                f,
                "It needed {used}, which is so near the limit that the judge's machine may stay \
                 within it. --{}-limit sets an exact limit for this one.",
                resource.name()
            ),
            Self::Unrepeated => f.write_str(
                "It exceeded the limit once, but not when it was run again. Repeat the check on an \
                 idle machine.",
            ),
            Self::SlowRuntime(why) => write!(
                f,
                "Judges also offer PyPy, which may be fast enough, but {why}. If you will submit \
                 it as CPython, give --compiler python3."
            ),
            Self::NamedFile(file) => write!(
                f,
                "The program uses the file `{file}` in place of a standard stream, as some judges \
                 ask. To check it, make it read standard input and write to standard output."
            ),
            Self::NarrowLong(source) => write!(
                f,
                "{source} uses `long`, which has 32 bits on this system and 64 on the judge, so the \
                 failure may not happen there. Write `long long`, `1LL`, `%lld` and `LLONG_MAX`."
            ),
            Self::SmallStack => f.write_str(
                "It overflowed its stack, which may be smaller on this system than on the judge. On a \
                 small input, that is recursion without end. Otherwise, check it on Linux or under WSL.",
            ),
            Self::MissingModule(name) => write!(
                f,
                "The module `{name}` is not installed here, but the judge may have it. Install it, \
                 or name an interpreter that has it, as with --compiler pypy3."
            ),
            Self::NotRun(why) => write!(f, "It could not be run here: {why}"),
            Self::GuessedEncoding => f.write_str(
                "The source is not UTF-8, so its encoding was guessed, and the output depends on \
                 that. Save it as UTF-8.",
            ),
        }
    }
}
