//! A right solution of 23288.

const STEPS: [isize; 4] = [1, 22, -1, -22];

fn fill(map: &mut [usize; 484], at: usize, value: usize) -> usize {
    if map[at] != value {
        return 0;
    }
    map[at] = 0;
    1 + STEPS.iter().map(|&step| fill(map, at.wrapping_add_signed(step), value)).sum::<usize>()
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let mut map = [0; 484];
    for (at, &value) in numbers[3..].iter().enumerate() {
        map[23 + at / numbers[1] * 22 + at % numbers[1]] = value;
    }
    let (mut at, mut heading, mut bottom, mut sides, mut total) = (23_usize, 0, 6, [3, 5, 4, 2], 0);
    for _ in 0..numbers[2] {
        if map[at.wrapping_add_signed(STEPS[heading])] == 0 {
            heading ^= 2;
        }
        at = at.wrapping_add_signed(STEPS[heading]);
        (sides[heading ^ 2], sides[heading], bottom) = (bottom, 7 - bottom, sides[heading]);
        total += map[at] * fill(&mut map.clone(), at, map[at]);
        heading = (heading + 4).wrapping_add_signed(bottom.cmp(&map[at]) as isize) % 4;
    }
    println!("{total}");
}
