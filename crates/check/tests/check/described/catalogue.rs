//! The two built-in simulations as descriptions, with nothing that knows their rules.

use super::*;
use gridcheck_engine::Result;

struct Answering<F>(F);

impl<F: Fn(&str) -> String + Sync> Program for Answering<F> {
    fn run(&self, input: &str, _: Mode) -> Result<Run> {
        Ok(Run::finished(self.0(input)))
    }
}

/// For each mistake, whether the case is as small as the simulation's own shrinker makes it.
fn reaches_known_sizes<P: Simulation>(simulation: &P, problem: &Described, seed: u64) -> Vec<bool> {
    let parse = |text: &str| simulation.parse(&mut Reader::new(text)).unwrap();
    let reference = Answering(|text: &str| simulation.oracle(&parse(text)));
    let reaches = |model: &gridcheck_simulations::MistakeModel<P>| {
        let wrong = Answering(|text: &str| model.variants[0](simulation, &parse(text)));
        let general = check(problem, &reference, &wrong, seed).example.expect(model.mistake.id);
        let own = harness(simulation).test(wrong.0, &Search::new(99, 0)).unwrap();
        let [general, own] =
            [general, own.example.unwrap()].map(|it| simulation.rank(&parse(&it.input)).size);
        println!("{}: {general:?}, known {own:?}", model.mistake.id);
        general == own
    };
    simulation.mistakes().map(reaches).collect()
}

#[test]
#[ignore = "a long matrix"]
fn long_all_20_mistakes_are_caught_and_at_least_16_reach_the_known_size() {
    let tiles = Vec::from_iter((1..=30).map(|exponent| format!("2^{exponent}"))).join(", ");
    let board = described("A[8][8];D", &format!("A in {{0, {tiles}}};D in \"LRUD\""));
    let die = described("N M K;A[N][M]", "2 <= N, M <= 20;1 <= K <= 1000;1 <= A <= 9");
    for seed in 0..3 {
        let mut reached = reaches_known_sizes(&BOJ_23796, &board, seed);
        reached.extend(reaches_known_sizes(&BOJ_23288, &die, seed));
        let count = reached.iter().filter(|it| **it).count();
        println!("seed {seed}: {count} of {}", reached.len());
        assert!(reached.len() == 20 && count >= 16, "seed {seed}: {reached:?}");
    }
}
