//! Shapes are legal at every level, reach the bounds, and collide where they say that they do.

use std::collections::{HashMap, HashSet};

use super::described;
use super::generating::SHAPES;
use crate::{Described, Shape, Values, Weakness};
use gridcheck_model::{Draw, Inputs};

const ARRAY: (&str, &str) = ("N;A[N]", "1 <= N <= 8000;1 <= A <= 10^9");

fn built(problem: &Described, shape: &Shape, level: f64) -> Values {
    problem.shapes().build(shape, level, &|| false).unwrap()
}

fn worded(problem: &Described, shapes: Vec<Shape>, words: &str) -> Shape {
    shapes.into_iter().find(|it| problem.shapes().describe(it).contains(words)).expect(words)
}

fn keys_against(weakness: Weakness) -> Vec<i64> {
    let problem = described(ARRAY.0, ARRAY.1);
    let shape = worded(&problem, problem.shapes().attacks(&[weakness]), "collide");
    problem.values_of(&built(&problem, &shape, 1.0), "A").to_vec()
}

#[test]
fn every_construct_has_shapes_whose_inputs_read_back_the_same() {
    use Weakness::{PythonSet, Quicksort, ShortestPathQueue, UnorderedMap};
    for (input, constraints) in SHAPES {
        let problem = described(input, constraints);
        let shapes = problem.shapes();
        let draw = &mut Draw::seeded(1, 0);
        let mutants =
            (0..12).map(|_| shapes.mutated(&shapes.plain(), 4, draw).with_growing_values());
        let attacks = shapes.attacks(&[UnorderedMap, PythonSet, Quicksort, ShortestPathQueue]);
        let mut legal = 0;
        for shape in mutants.chain(attacks).chain(shapes.opening()) {
            assert!(!shapes.describe(&shape).is_empty());
            for values in
                [0.0, 0.5].into_iter().filter_map(|level| shapes.build(&shape, level, &|| false))
            {
                assert_eq!(problem.read(&problem.print(&values)).ok(), Some(values), "{input}");
                legal += 1;
            }
        }
        assert!(legal > 0, "{input}: {constraints}");
    }
}

#[test]
fn sizes_grow_by_equal_factors_to_what_the_constraints_leave() {
    let problem = described(
        "T;repeat T:;  N;  A[N]",
        "1 <= T <= 100;1 <= N <= 10000;sum(N) <= 10000;0 <= A <= 9",
    );
    let plain = problem.shapes().plain();
    let sizes = |level| problem.values_of(&built(&problem, &plain, level), "N").to_vec();
    assert_eq!([0.0, 0.25, 0.5, 1.0].map(sizes), [[1], [10], [100], [10_000]]);
}

#[test]
fn a_path_is_a_path_at_any_size() {
    let problem = described("N;repeat N - 1:;  u v", "2 <= N <= 900;tree(N, u, v)");
    let path = worded(&problem, problem.shapes().opening(), "(u, v) is built on a path");
    for level in [0.5, 1.0] {
        let values = built(&problem, &path, level);
        let [vertices, from, to] = ["N", "u", "v"].map(|name| problem.values_of(&values, name));
        assert_eq!(
            (from, to),
            (&*Vec::from_iter(1..vertices[0]), &*Vec::from_iter(2..=vertices[0]))
        );
    }
}

#[test]
fn keys_for_libstdcxx_share_a_bucket_of_the_table_that_holds_them() {
    let different = HashSet::<i64>::from_iter(keys_against(Weakness::UnorderedMap));
    let buckets = [1109, 2357, 5087, 10_273].into_iter().find(|&it| it >= different.len()).unwrap();
    let mut loads: HashMap<i64, usize> = HashMap::new();
    different.iter().for_each(|key| *loads.entry(key % buckets as i64).or_default() += 1);
    assert!(loads.values().any(|&load| load > 2000), "{buckets} buckets");
}

#[test]
fn keys_for_a_dict_make_cpython_probe_hundreds_of_slots_for_each() {
    let keys = keys_against(Weakness::PythonDict);
    // A dict is at most two thirds full.
    let size = (HashSet::<&i64>::from_iter(&keys).len() * 3 / 2).next_power_of_two();
    let mut table = vec![None; size];
    let mut probes = 0;
    for &key in &keys {
        let (mut slot, mut perturbation) = (key as usize % size, key as usize);
        while table[slot].is_some_and(|other| other != key) {
            perturbation >>= 5;
            slot = (5 * slot + perturbation + 1) % size;
            probes += 1;
        }
        table[slot] = Some(key);
    }
    assert!(probes > 500 * keys.len(), "{probes}");
}

#[test]
fn the_order_against_a_middle_pivot_makes_a_quicksort_quadratic() {
    fn comparisons(values: &mut [i64]) -> usize {
        if values.len() < 2 {
            return 0;
        }
        let pivot = values[(values.len() - 1) / 2];
        let (mut left, mut right) = (0, values.len() - 1);
        loop {
            left += values[left..].iter().position(|&it| it >= pivot).unwrap();
            right = values[..=right].iter().rposition(|&it| it <= pivot).unwrap();
            if left >= right {
                break;
            }
            values.swap(left, right);
            (left, right) = (left + 1, right - 1);
        }
        let length = values.len();
        let (lesser, greater) = values.split_at_mut(right + 1);
        length + comparisons(lesser) + comparisons(greater)
    }
    let problem = described("N;A[N]", "1 <= N <= 1000;1 <= A <= 10^9");
    let shape = worded(&problem, problem.shapes().attacks(&[Weakness::Quicksort]), "is the middle");
    let mut values = problem.values_of(&built(&problem, &shape, 1.0), "A").to_vec();
    assert!(comparisons(&mut values) > 1000 * 1000 / 4);
    assert!(values.is_sorted());
}
