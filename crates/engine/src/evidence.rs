//! Gathers evidence about a failure beyond what the shrinker tried, and says what it has in common.

use std::collections::HashSet;
use std::time::Instant;

use gridcheck_model::Catalogue;

use crate::domain::Input;
use crate::error::Result;
use crate::program::{Run, Verdict};
use crate::subject::Judgement;
use crate::trials::Trials;

/// With fewer failing cases, what they share is chance.
const ENOUGH_FAILURES: usize = 5;

/// What the failing cases in one direction have in common, and how many of the others have it.
pub struct SharedTraits {
    pub(crate) traits: Vec<String>,
    pub(crate) direction: Option<&'static str>,
    pub(crate) failed: usize,
    pub(crate) passed: usize,
    pub(crate) passed_with_them: usize,
}

/// Runs the inputs that tell the catalogued mistakes apart, and says whether they all ran.
pub(crate) fn gather_separating(
    trials: &mut Trials,
    catalogue: &dyn Catalogue<Input>,
) -> Result<bool> {
    for probe in catalogue.separating_inputs() {
        // Each further run could take as long.
        if trials.judge(&probe)?.fails_with(Verdict::TimeLimit) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Runs the inputs, as far as the time for a sweep allows.
pub(crate) fn gather(trials: &mut Trials, probes: &[Input]) -> Result<()> {
    let (started, allowed) = (Instant::now(), trials.subject.budget.sweep_time);
    let mut timely = probes.iter().take_while(|_| allowed.is_none_or(|it| started.elapsed() < it));
    timely.try_for_each(|probe| trials.judge(probe).map(drop))
}

/// What all the cases with this verdict have, and most that pass lack, in the failing direction.
pub(crate) fn shared_traits(
    trials: &Trials,
    shrunk: &Input,
    verdict: Verdict,
) -> Option<SharedTraits> {
    let catalogue = trials.domain.catalogue()?;
    let (mut failing, mut passing) = (Vec::new(), Vec::new());
    let traits_of = |input| HashSet::<String>::from_iter(catalogue.traits(input));
    let alike = |input: &Input| catalogue.direction(input) == catalogue.direction(shrunk);
    for (input, judgement) in trials.evidence().filter(|(input, _)| alike(input)) {
        match judgement {
            Judgement::Pass => passing.push(traits_of(input)),
            Judgement::Fail(it) if it.run.verdict == verdict => failing.push(traits_of(input)),
            Judgement::Fail(_) | Judgement::Unanswered => {}
        }
    }
    let mut shared = catalogue.traits(shrunk);
    shared.retain(|name| failing.iter().all(|traits| traits.contains(name)));

    // The trait that fewest passing cases have, then the one that best parts those in turn.
    let (passed, mut chosen) = (passing.len(), Vec::new());
    while chosen.len() < 2 {
        let having = |name: &String| passing.iter().filter(|traits| traits.contains(name)).count();
        let best = shared.iter().min_by_key(|name| having(name));
        let Some(best) = best.filter(|name| 4 * having(name) < 3 * passing.len()) else { break };
        passing.retain(|traits| traits.contains(best));
        chosen.push(best.clone());
    }
    let (direction, failed) = (catalogue.direction(shrunk), failing.len());
    let shared =
        SharedTraits { traits: chosen, direction, failed, passed, passed_with_them: passing.len() };
    (!shared.traits.is_empty() && failed >= ENOUGH_FAILURES).then_some(shared)
}

/// The smallest input that was met with this verdict, in a few words, and its run.
pub(crate) fn smallest_with<'a>(trials: &'a Trials, verdict: Verdict) -> Option<(String, &'a Run)> {
    let failures = trials.evidence().filter_map(|(input, it)| Some((input, &it.failure()?.run)));
    let alike = failures.filter(|(_, run)| run.verdict == verdict);
    let (input, run) = alike.min_by_key(|(input, _)| trials.domain.rank(input))?;
    let text = Vec::from_iter(trials.domain.print(input).lines()).join(" / ");
    let input =
        if text.len() <= 160 { format!("`{text}`") } else { trials.domain.describe_size(input) };
    Some((input, run))
}
