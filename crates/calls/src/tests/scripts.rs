//! The text of scripts, the oracle's answers, and what the generator and the shrinker make.

use std::collections::BTreeSet;

use super::*;
use crate::shrink::PASSES;

fn parse(text: &str) -> Result<Script, String> {
    Script::parse(text).expect("a script").map_err(|it| it.render("case.in"))
}

/// Saved scripts must stay readable, so this text and its answers never change.
const EVERY_WORD: &str = "calls racing
backends times=2
from_tiles b1
  2 2 4 0 0 0 0 0
from_tiles b2
from_tiles b3
  0 6 0 0 0 0 0 0
compare b1 b2
slide b1 right left backend=avx2
slide_all b2*7 b2 left backend=default page-end
new m1 rows=2 cols=2 offset=3 new-thread
  1 3
  1 2
score m1 moves=3
clone m2 m1
with_die m1 mirrored
clone_from m1 m2
steps m1 m2 next nth(0)*2
best_tile side=2 moves=5
  2 2
  0 4
best_tile side=2 moves=11
new m1 rows=2 cols=3
  1
";

#[test]
fn the_oracle_answers_each_kind_of_call() {
    let script = parse(EVERY_WORD).unwrap();
    assert_eq!(script.to_string(), EVERY_WORD.replace("b2*7 b2", "b2*8"));
    let empty = "0 0 0 0 0 0 0 0\n";
    let step = "last step: row 1, col 0; heading south; bounced true; \
                faces 2 top, 5 bottom, 6 N, 1 S, 3 E, 4 W; score 2; turn clockwise\n";
    let answers = [
        "call 1: ok\ncall 2: ok\ncall 3: ok\n",
        "call 4: refused: row 1, column 2 holds 6: expected 0 or a power of two from 2\n",
        "call 5: false\ncall 6:\nb1 becomes\n8 0 0 0 0 0 0 0\n",
        &empty.repeat(7),
        "call 7:\nb2 becomes\n",
        &empty.repeat(8),
        "call 8: ok\ncall 9: 7\ncall 10: ok\ncall 11: ok\ncall 12: ok\ncall 13:\n",
        &step.repeat(2),
        "call 14: 8\ncall 15: refused: 11 moves: expected at most 10\n",
        "call 16: refused: a 2×3 map has 6 cells, not 1\n",
    ];
    assert_eq!(script.answered().to_string(), answers.concat());
}

#[test]
#[ignore = "it calls core in this process"]
fn long_each_wrong_answer_is_noticed_alone_and_in_a_race() {
    use crate::Answered;
    use crate::oracle::Expected::*;
    let script = parse(EVERY_WORD).unwrap();
    for run in [Answered::once, Answered::with_own_values, Answered::with_shared_values] {
        assert!(run(&script.answered()).is_ok());
        // Those that are left out have no answer.
        for call in (1..=16).filter(|it| !(10..=12).contains(it)) {
            let mut answered = script.answered();
            match &mut answered.expected[call - 1] {
                accepted @ Accepted => *accepted = Refused("no".into()),
                Refused(message) => message.push('!'),
                Backends(names) => names.push("neon"),
                Compared(boards) => boards[0][7][7] = 2,
                Moved(boards) => boards.values_mut().for_each(|it| it[0][7][7] = 64),
                Number(number) => *number += 1,
                Steps(iterators) => iterators[1][2].score += 1,
            }
            assert_eq!(run(&answered).err().map(|it| it.call), Some(call));
        }
    }
}

#[test]
fn the_picture_of_a_script_marks_the_cell_that_differs() {
    use gridcheck_model::{Answers, Explain};
    let right = [[2; 8]; 8];
    let mut actual = right;
    actual[1][2] = 4;
    let [actual, right] = [actual, right].map(|it| crate::Answer::Board(Box::new(it)));
    let wrong = crate::Mismatch { call: 3, actual, right, cause: String::new() }.to_string();
    let answers = Answers { expected: "call 1: ok\n", wrong: Some(&wrong), mistake: None };
    let picture = Calls(BOJ_23796).picture(&Script::default(), answers, &mut |_| None).unwrap();
    let scene = picture.scene.unwrap();
    for marked in [r#"[3,"2 2 ","2"," 2 2 2 2 2"]"#, r#"[3,"2 2 ","4"," 2 2 2 2 2"]"#] {
        assert!(scene.contains(marked), "{scene}");
    }
}

#[test]
fn a_refused_call_counts_only_as_a_refusal() {
    use gridcheck_model::Tally;
    let script = parse("calls\nbest_tile side=1 moves=11\n2\nbest_tile side=1 moves=5\n2").unwrap();
    let calls = Calls(BOJ_12100.within(Bounds::Core));
    let mut counts = vec![0; calls.events().len()];
    calls.count(&script, &mut counts);
    let seen = calls.events().into_iter().zip(counts).filter(|it| it.1 > 0);
    assert_eq!(
        Vec::from_iter(seen.map(|(event, count)| format!("{count} {event}"))),
        ["2 calls", "1 refusals", "1 boards of 1×1", "1 searches of 5 to 7 moves"]
    );
}

#[test]
fn a_script_reads_the_same_however_it_was_saved() {
    let pasted = EVERY_WORD.replace('\n', " \r\n\r\n\t").replace("1 3", "1\t3");
    assert_eq!(parse(&format!("\u{feff}\n{pasted}")), parse(EVERY_WORD));
    assert!(Script::parse("2 2 1\n1 1\n1 1\n").is_none());
}

#[test]
fn a_fault_is_named_with_its_line() {
    let faults = [
        ("", 1, "is followed by no call"),
        ("shove b1 left", 2, "`shove` is not a function"),
        ("slide b1 left", 2, "`b1` has no value"),
        ("from_tiles b1\n3 0 0 0 0 0 0 0\nslide_all b1*2 left", 4, "`b1*2` has no value"),
        (
            "new m1 rows=2 cols=2\n1 1\nscore m1 moves=1",
            4,
            "refused (a 2×2 map has 4 cells, not 2)",
        ),
        ("from_tiles b1\nslide b1 lfet", 3, "`lfet` is not an argument"),
        ("from_tiles b1\nslide b1", 3, "left, right, up or down"),
        ("from_tiles b1\nslide b1 up backend=neon", 3, "`backend=neon` is no backend"),
        ("from_tiles b1 offset=1", 2, "`offset=1` has no meaning"),
        ("from_tiles b1\nslide_all b1*999999 up", 3, "at most 262144 boards"),
        ("from_tiles b1\n2 2\n0 4", 3, "the row has 2 values"),
        ("best_tile side=2 moves=1\n2\n2 0 4", 3, "the row has 1 value"),
        ("best_tile side=2 moves=1\n2 x", 3, "`x` is not a whole number"),
        ("new m1 rows=2", 2, "`cols=NUMBER`"),
        ("new m1 rows=2 cols=2\n1 1\n1 256", 4, "`256` is too large"),
        ("new m1 rows=2 cols=2\n1 1\n1 1\nsteps m1 nth(9)*999999", 5, "goes too far"),
        ("backends times=0", 2, "a number from 1 to"),
        ("backends\n7", 3, "one row too many"),
    ];
    for (calls, line, cause) in faults {
        let error = parse(&format!("calls\n{calls}\n")).unwrap_err();
        assert!(
            error.contains(cause) && error.contains(&format!("case.in, line {line}:")),
            "{error}"
        );
    }
}

#[test]
fn generated_scripts_use_every_word_and_read_back() {
    let mut words = BTreeSet::new();
    for script in generated(0..1000) {
        let text = script.to_string();
        assert_eq!(parse(&text).as_ref(), Ok(&script), "{text}");
        words.extend(text.split(|it: char| !it.is_alphabetic() && it != '_').map(str::to_owned));
    }
    let all = EVERY_WORD.split(|it: char| !it.is_alphabetic() && it != '_');
    assert_eq!(Vec::from_iter(all.filter(|it| !words.contains(*it))), [""; 0]);
}

#[test]
fn every_step_of_the_shrinker_reads_back_and_has_an_answer() {
    for script in generated(0..24).chain([parse(EVERY_WORD).unwrap()]) {
        let steps = PASSES
            .iter()
            .flat_map(|pass| pass(&script).starting_at(0).flatten().step_by(3).take(25));
        let guesses =
            (0..10).map(|it| crate::generate::guess_below(&script, &mut Draw::seeded(0, it)));
        let fresh = (0..10).filter_map(|it| script.afresh(&mut Draw::seeded(0, it)));
        for step in steps.chain(guesses).chain(fresh) {
            assert_eq!(parse(&step.to_string()).as_ref(), Ok(&step), "{step}");
            assert_eq!(step.answered().expected.len(), step.calls.len());
        }
    }
}

#[test]
fn any_bytes_make_a_script_with_an_input() {
    use crate::Driven;
    for number in (0..300).step_by(2) {
        let bytes = Vec::from_iter(
            Draw::seeded(2, number).array::<300>().into_iter().take(number as usize),
        );
        gridcheck_simulations::ALL.iter().for_each(|&any| {
            gridcheck_simulations::with_simulation!(any, |problem| {
                let wide = problem.within(Bounds::Core);
                let script = Calls(wide).of_bytes(&bytes);
                assert!(wide.inputs_in(&script).next().is_some(), "{script}");
            });
        });
    }
}
