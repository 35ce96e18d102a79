//! Chooses a simulation's test inputs: first to catch every mistake, then to reach every limit, then
//! for variety.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use gridcheck_engine::domain::{Domain, Input};
use gridcheck_model::{Catalogue, Draw, Feature, fingerprint};

/// How many generated inputs the suite is chosen from.
const POOL: usize = 2000;
/// Beyond this many cases, little is left to gain by choosing.
const MAX_CHOSEN: usize = 200;

/// A mistake, one way of making it, and the direction that it is confined to.
type Catch = (&'static str, usize, Option<&'static str>);

pub(crate) fn choose(
    domain: &dyn Domain,
    catalogue: &dyn Catalogue<Input>,
    size: usize,
    seed: u64,
) -> impl Iterator<Item = Input> {
    let mut aimed = domain.aimed();
    let mut distinct: HashSet<_> = aimed.iter().map(fingerprint).collect();
    let mut chosen = take_catching(catalogue, &mut aimed);
    chosen.append(&mut aimed);
    chosen.truncate(size);

    let generated = (0..).map(move |number| domain.generate(&mut Draw::seeded(seed, number)));
    let mut fresh = generated.filter(move |input| distinct.insert(fingerprint(input)));
    let mut pool: Vec<_> = fresh.by_ref().take(POOL).collect();
    take_varied(catalogue, &mut pool, &mut chosen, size.min(MAX_CHOSEN));
    chosen.into_iter().chain(pool).chain(fresh).take(size)
}

/// In the order of the mistakes' ids.
pub(crate) fn catches(catalogue: &dyn Catalogue<Input>, input: &Input) -> BTreeSet<Catch> {
    let (right, direction) = (catalogue.right_answer(input), catalogue.direction(input));
    let hypotheses = catalogue.hypotheses().into_iter().enumerate();
    let wrong = hypotheses.filter(|(_, it)| (it.predict)(input) != right);
    wrong.map(|(way, it)| (it.mistake.id, way, direction)).collect()
}

/// Takes a few of the inputs that between them catch all that the inputs catch.
fn take_catching(catalogue: &dyn Catalogue<Input>, inputs: &mut Vec<Input>) -> Vec<Input> {
    let mut uncaught: Vec<_> = inputs.iter().map(|input| catches(catalogue, input)).collect();
    let mut taken = Vec::new();
    while let Some(best) = (0..inputs.len()).rev().max_by_key(|&at| uncaught[at].len())
        && !uncaught[best].is_empty()
    {
        taken.push(inputs.remove(best));
        let caught = uncaught.remove(best);
        uncaught.iter_mut().for_each(|others| others.retain(|catch| !caught.contains(catch)));
    }
    taken
}

/// Moves the input with the most unseen features from the pool, until `size` are chosen.
fn take_varied(
    catalogue: &dyn Catalogue<Input>,
    pool: &mut Vec<Input>,
    chosen: &mut Vec<Input>,
    size: usize,
) {
    let mut ids: BTreeMap<Feature, usize> = BTreeMap::new();
    let mut features_of = |input: &Input| -> BTreeSet<usize> {
        let id = |feature| {
            let next = ids.len();
            *ids.entry(feature).or_insert(next)
        };
        catalogue.features(input).into_iter().map(id).collect()
    };
    let seen: Vec<usize> = chosen.iter().flat_map(&mut features_of).collect();
    let mut features: Vec<_> =
        pool.iter().map(|input| Vec::from_iter(features_of(input))).collect();

    // Each family weighs the same in all, so that a large one does not drown the others.
    let mut members: BTreeMap<&str, u64> = BTreeMap::new();
    ids.keys().for_each(|(family, _)| *members.entry(family).or_default() += 1);
    let mut worth = vec![0; ids.len()];
    ids.iter().for_each(|((family, _), &id)| worth[id] = (1 << 32) / members[family]);
    seen.into_iter().for_each(|id| worth[id] = 0);

    while chosen.len() < size {
        let gain = |&at: &usize| features[at].iter().map(|&id| worth[id]).sum::<u64>();
        let Some(best) = (0..pool.len()).rev().max_by_key(gain) else { break };
        chosen.push(pool.remove(best));
        features.remove(best).into_iter().for_each(|id| worth[id] = 0);
    }
}
