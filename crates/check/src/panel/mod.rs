//! Builds the programs of `--reference`, `--validator`, `--checker` and `--generator`, or those of a
//! package or of testcase-ac, and reads what they answer.

mod accepted;
mod borrowing;
mod checker;
mod crash;
mod generator;
mod memo;
mod reference;
mod tool;
mod validator;
mod vetting;

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};
use gridcheck_engine::Verdict;
use gridcheck_engine::findings::Findings;
use gridcheck_engine::jury::{self, Jury};
use gridcheck_runner::Options;

use crate::package::own_options;
use crate::plan::Plan;
use accepted::Accepted;
pub(crate) use borrowing::Borrowing;
use checker::Checker;
use generator::Generator;
use reference::Reference;
use validator::Validators;

/// The programs of a jury. A clone shares them, and what they have answered.
#[derive(Clone, Default)]
pub(crate) struct Panel {
    /// The first three vote on each answer.
    references: Vec<Arc<Reference>>,
    accepted: Option<Accepted>,
    validators: Option<Arc<Validators>>,
    checker: Option<Arc<Checker>>,
    generator: Option<Arc<dyn jury::Generator + Send>>,
}

impl Panel {
    /// The validator that a flag names, or else the problem's own.
    pub(crate) fn of_validators(plan: &Plan) -> Result<Self> {
        let (None, Some(entry)) = (&plan.request.jury.validator, &plan.rules.entry) else {
            return Self::of_sure_validators(plan);
        };
        let validators = Borrowing { plan, entry, listener: &|_| {} }.validator()?;
        Ok(Self { validators: validators.map(Arc::new), ..Self::default() })
    }

    /// The validator that a flag names, or else the package's.
    fn of_sure_validators(plan: &Plan) -> Result<Self> {
        let validators = match (&plan.request.jury.validator, &plan.rules.package) {
            (Some(source), _) => Validators::of_flag(source, &plan.options)?,
            (None, Some(package)) if !package.validators.is_empty() => {
                Validators::of_package(package, &plan.options)?
            }
            (None, _) => return Ok(Self::default()),
        };
        Ok(Self { validators: Some(Arc::new(validators)), ..Self::default() })
    }

    /// The same for the checker.
    pub(crate) fn of_checker(plan: &Plan) -> Result<Self> {
        let Plan { request, options, .. } = plan;
        let package = plan.rules.package.as_ref();
        let checker = match (&request.jury.checker, package.map(|it| (it, &it.checkers[..]))) {
            (Some(source), _) => Some(Checker::of_flag(source, options)?),
            (None, Some((package, [source]))) => {
                let options = own_options(source, options)?;
                Some(Checker::of_package(source, package.data.output_flags.clone(), &options)?)
            }
            (None, Some((_, [_, other, ..]))) => bail!(
                "{} is a second output validator, which is not supported; choose one with --checker",
                other.display()
            ),
            (None, _) => None,
        };
        Ok(Self { checker: checker.map(Arc::new), ..Self::default() })
    }

    /// The same for every role but the reference's.
    pub(crate) fn of_tools(plan: &Plan) -> Result<Self> {
        let Plan { request, options, .. } = plan;
        let package = plan.rules.package.as_ref();
        let generator =
            || match (&request.jury.generator, package.and_then(|it| it.generator.as_ref())) {
                (Some(source), _) => Generator::build(source, options).map(Some),
                (None, Some(source)) => {
                    Generator::build(source, &own_options(source, options)?).map(Some)
                }
                (None, None) => Ok(None),
            };
        let judges = || rayon::join(|| Self::of_sure_validators(plan), || Self::of_checker(plan));
        let ((validators, checker), generator) = rayon::join(judges, generator);
        let mut panel = validators?;
        panel.checker = checker?.checker;
        panel.generator = generator?.map(|it| Arc::new(it) as _);
        Ok(panel)
    }

    /// The tools and this reference, all built at once.
    pub(crate) fn with_reference(plan: &Plan, source: &Path) -> Result<Self> {
        let (panel, reference) =
            rayon::join(|| Self::of_tools(plan), || Reference::build(source, &plan.options));
        let mut panel = panel?;
        panel.references.push(Arc::new(reference?));
        Ok(panel)
    }

    pub(crate) fn add_reference(&mut self, source: &Path, options: &Options) -> Result<()> {
        self.references.push(Arc::new(Reference::build(source, options)?));
        Ok(())
    }

    /// Adds a package's sound submissions, the most trusted first. They are also the references,
    /// unless the user has given one.
    pub(crate) fn add_accepted(&mut self, programs: &[(&Path, Options)]) -> Result<()> {
        let build =
            |(source, options): &(&Path, Options)| Reference::build(source, options).map(Arc::new);
        let members = programs.iter().map(build).collect::<Result<Vec<_>>>()?;
        let give_answers = self.references.is_empty();
        if give_answers {
            self.references.clone_from(&members);
        }
        self.accepted = Some(Accepted {
            members,
            include_candidate: false,
            give_answers,
            must_all_agree: false,
        });
        Ok(())
    }

    /// The source that gives every answer, if there is only one.
    pub(crate) fn only_reference(&self) -> Option<&Path> {
        if let [only] = &self.references[..] { Some(&only.source) } else { None }
    }

    /// Doubts a wrong answer if a reference may compute otherwise here than on the judge.
    pub(crate) fn doubt_narrow_long(&self, findings: &mut Findings) {
        if findings.verdict() == Verdict::WrongAnswer {
            findings
                .doubts
                .extend(self.references.iter().find_map(|it| it.program.doubt_of_long()));
        }
    }

    /// The panel in which this source has no vote. If it had the only one, it can still crash.
    pub(crate) fn for_judging(&self, source: &Path) -> Self {
        let mut panel = self.clone();
        panel.references.retain(|it| it.source != source);
        if let Some(accepted) = &mut panel.accepted {
            accepted.include_candidate = accepted.members.iter().any(|it| it.source == source);
            accepted.members.retain(|it| it.source != source);
        }
        // A package's checker needs an answer.
        if panel.references.is_empty() {
            panel.checker = None;
        }
        panel
    }

    pub(crate) fn jury(&self) -> Jury<'_> {
        let reference = |at: usize| self.references.get(at).map(|it| &**it as _);
        Jury {
            reference: reference(0),
            other_references: [1, 2].map(reference),
            accepted: self.accepted.as_ref().map(|it| it as _),
            validator: self.validators.as_deref().map(|it| it as _),
            checker: self.checker.as_deref().map(|it| it as _),
            generator: self.generator.as_deref().map(|it| it as _),
        }
    }
}
