//! Families of mistakes with the die. Each has many models, of which a diagnosis keeps those that fit.

use gridcheck_model::{Hypothesis, Mistake};

use super::habits::{BOTTOM, Bounce, Fill, Habits, ROLLS, SIDES};
use super::input::Input;
use super::rules::Dice;
use super::walk::{HEADINGS, Move};

macro_rules! families {
    ($($name:ident = $id:literal, $what:literal, $fix:literal;)*) => {
        $(static $name: Mistake = Mistake::new($id, $what, $fix);)*
    };
}

families! {
    WRONG_START = "wrong-start", "The die does not start as the problem says.",
        "Start on the top left cell, heading east, with 1 on top, 3 east and 6 below.";
    ONE_ROLL_WRONG = "one-roll-wrong", "The faces change wrongly in one direction.",
        "The side that the die rolls toward goes below, and the top takes its place.";
    DIAGONAL_FILL = "diagonal-fill", "The flood fill also crosses corners.",
        "Cells connect by their four sides only.";
    WRONG_FILL = "wrong-fill", "The region is counted wrongly.",
        "Check the fill's four steps, and that its bounds let it reach every cell.";
    SCORE_BEFORE_MOVE = "score-before-move", "A move scores the cell that the die leaves.",
        "Roll first, and then score the cell that the die lands on.";
    WRONG_SCORE = "wrong-score", "The walk is right, but not what a move adds.",
        "Add the cell's value times the number of cells in its region.";
    TURN_ON_TIE = "turn-on-tie", "The die turns when its bottom face equals the cell.",
        "Keep the heading when the two are equal.";
    WRONG_TURN = "wrong-turn", "The die turns by another rule.",
        "After the roll, turn clockwise if the bottom face is greater than the cell, and anticlockwise if less.";
    ROLL_TWICE_ON_BOUNCE = "roll-twice-on-bounce", "In a bounce, the die rolls twice.",
        "Check the edge and reverse first, and then roll once.";
    WRONG_BOUNCE = "wrong-bounce", "The die meets a wall by another rule.",
        "Reverse only if the next cell is off the map, and roll in the same move.";
    TOTAL_OVERFLOW = "total-overflow", "The total overflows its type.",
        "It can reach 3,600,000, so hold it in 32 bits or more.";
    WRONG_MOVE_COUNT = "wrong-move-count", "The number of moves is off by one.",
        "Make exactly as many moves as the input says.";
}

/// A family's member: its habits, and what sets it apart in a sentence.
type Member = (&'static Mistake, Habits, String);

pub(super) fn all(problem: &Dice) -> Vec<Hypothesis<'static, Input>> {
    let right = Habits::right(Move::start(problem.die).south);
    let members = [starts(right), rolls(right), turns(right), bounces(right), scores(right)];
    let hypothesis = |(mistake, habits, detail): Member| {
        let predict = move |input: &Input| habits.total(input).map(|total| format!("{total}\n"));
        Hypothesis { mistake, detail, predict: Box::new(predict) }
    };
    members.into_iter().flatten().map(hypothesis).collect()
}

/// Every way for each of the six sides to take the face of a side.
fn rearrangements() -> impl Iterator<Item = [usize; 6]> {
    (0..6_usize.pow(6)).map(|code| std::array::from_fn(|side| code / 6_usize.pow(side as u32) % 6))
}

fn is_permutation(from: &[usize; 6]) -> bool {
    (0..6).all(|side| from.contains(&side))
}

fn starts(right: Habits) -> Vec<Member> {
    let mut members = Vec::new();
    let mut add = |habits, detail: &str| members.push((&WRONG_START, habits, detail.to_owned()));
    // West bounces to east at once, and north to south.
    add(Habits { heading: 1, ..right }, "Its first heading acts as south or north, and not east.");
    for cell in [(0, 1), (1, 0), (1, 1)] {
        let (row, col) = (cell.0 + 1, cell.1 + 1);
        add(
            Habits { cell, ..right },
            &format!("It starts on row {row}, column {col}, counting from 1."),
        );
    }
    for from in rearrangements().filter(is_permutation) {
        let faces = from.map(|side| right.faces[side]);
        let wrong = (0..6).filter(|&side| from[side] != side);
        let wrong = Vec::from_iter(wrong.map(|side| format!("{} {}", SIDES[side], faces[side])));
        // No total tells these two faults apart.
        let twin = if from == [0, 1, 4, 3, 2, 5] {
            " Or the rolls east and west are exchanged."
        } else {
            ""
        };
        add(
            Habits { faces, ..right },
            &format!("It acts as if its faces began as {}.{twin}", wrong.join(", ")),
        );
    }
    members
}

/// Any order of the faces, any copying among the four that move, and any one wrong index.
fn rolls(right: Habits) -> Vec<Member> {
    let mut members = Vec::new();
    for (heading, roll) in ROLLS.into_iter().enumerate() {
        let is_likely = |from: &[usize; 6]| {
            let keeps_axle = (0..6)
                .all(|it| if roll[it] == it { from[it] == it } else { roll[from[it]] != from[it] });
            is_permutation(from)
                || keeps_axle
                || (0..6).filter(|&it| from[it] != roll[it]).count() == 1
        };
        for from in rearrangements().filter(is_likely) {
            let mut habits = right;
            habits.rolls[heading] = from;
            members.push((
                &ONE_ROLL_WRONG,
                habits,
                format!("It is the roll {}.", HEADINGS[heading]),
            ));
        }
    }
    members
}

fn turns(right: Habits) -> Vec<Member> {
    let mut members = Vec::new();
    let ways = ["goes straight", "turns clockwise", "reverses", "turns anticlockwise"];
    for turns in (0..64).map(|code| [code % 4, code / 4 % 4, code / 16]) {
        let wrong = (0..3).filter(|&case| turns[case] != right.turns[case]).map(|case| {
            let relation = ["less than", "equal to", "greater than"][case];
            format!("If the bottom face is {relation} the cell, it {}.", ways[turns[case]])
        });
        let family = if matches!(turns, [3, _, 1]) { &TURN_ON_TIE } else { &WRONG_TURN };
        members.push((family, Habits { turns, ..right }, Vec::from_iter(wrong).join(" ")));
    }
    let mut add = |compared, detail: &str| {
        members.push((
            &WRONG_TURN,
            Habits { compared, ..right },
            format!("It acts as if it compared {detail}."),
        ));
    };
    add(|it| (it.old_faces[BOTTOM].into(), it.value), "the bottom face from before the roll");
    add(|it| (it.faces[BOTTOM].into(), it.old_value), "the cell that it has left");
    add(|it| (it.faces[BOTTOM].into(), it.value * it.size), "the score, and not the cell");
    add(|it| (it.faces[BOTTOM].into(), it.size), "the region's size, and not the cell");
    add(|it| (it.faces[1].into(), it.value), "the north face");
    add(|it| (it.faces[2].into(), it.value), "the east face");
    add(|it| (it.faces[3].into(), it.value), "the south face");
    add(|it| (it.faces[4].into(), it.value), "the west face");
    members
}

fn bounces(right: Habits) -> Vec<Member> {
    let bouncing =
        |family, bounce, detail: &str| (family, Habits { bounce, ..right }, detail.to_owned());
    let mut members = vec![
        bouncing(
            &ROLL_TWICE_ON_BOUNCE,
            Bounce::TipsTwice(0),
            "The faces tip toward the wall and back, or not at all.",
        ),
        bouncing(
            &ROLL_TWICE_ON_BOUNCE,
            Bounce::TipsTwice(2),
            "The faces tip twice away from the wall.",
        ),
        bouncing(&ROLL_TWICE_ON_BOUNCE, Bounce::GoesTwoCells, "It goes two cells back."),
        bouncing(&WRONG_BOUNCE, Bounce::Skips, "A bounce only reverses, and uses up the move."),
    ];
    members.extend((0..4).map(|wall| {
        let detail =
            format!("It takes the line along the {} wall to be off the map.", HEADINGS[wall]);
        (&WRONG_BOUNCE, Habits { early_wall: Some(wall), ..right }, detail)
    }));
    members
}

fn scores(right: Habits) -> Vec<Member> {
    let mut members = Vec::new();
    let mut add = |family, habits, detail: &str| members.push((family, habits, detail.to_owned()));
    let (filling, scoring, adding) = (
        |fill| Habits { fill, ..right },
        |score| Habits { score, ..right },
        |add| Habits { add, ..right },
    );
    add(&DIAGONAL_FILL, filling(Fill::Diagonal), "");
    add(&WRONG_FILL, filling(Fill::Everywhere), "It counts the cell's value all over the map.");
    for (way, compass) in HEADINGS.into_iter().enumerate() {
        add(&WRONG_FILL, filling(Fill::Without(way)), &format!("The fill never steps {compass}."));
        add(
            &WRONG_FILL,
            filling(Fill::ShortOf(way)),
            &format!("The fill never enters the line along the {compass} wall."),
        );
    }
    add(&SCORE_BEFORE_MOVE, scoring(|it| it.old_value * it.old_size), "");
    add(&WRONG_SCORE, scoring(|it| it.value), "It adds the cell's value alone.");
    add(&WRONG_SCORE, scoring(|it| it.size), "It adds the region's size alone.");
    add(&WRONG_SCORE, scoring(|it| it.value + it.size), "It adds the value plus the size.");
    add(&WRONG_SCORE, scoring(|it| it.value * (it.size - 1)), "It counts one cell too few.");
    add(&WRONG_SCORE, scoring(|it| it.value * (it.size + 1)), "It counts one cell too many.");
    add(
        &WRONG_SCORE,
        scoring(|it| it.value * it.size * usize::from(it.size > 1)),
        "A region of one cell scores nothing.",
    );
    add(
        &WRONG_SCORE,
        scoring(|it| usize::from(it.faces[BOTTOM]) * it.size),
        "It multiplies by the bottom face.",
    );
    add(&WRONG_SCORE, adding(|_, score| score), "Only the last move's score is kept.");
    add(&TOTAL_OVERFLOW, adding(|total, score| ((total + score) as i16).into()), "It has 16 bits.");
    add(&TOTAL_OVERFLOW, adding(|total, score| ((total + score) as u16).into()), "It has 16 bits.");
    add(&TOTAL_OVERFLOW, adding(|total, score| ((total + score) as i8).into()), "It has 8 bits.");
    add(&TOTAL_OVERFLOW, adding(|total, score| ((total + score) as u8).into()), "It has 8 bits.");
    add(&WRONG_MOVE_COUNT, Habits { extra_moves: -1, ..right }, "It makes one move too few.");
    add(&WRONG_MOVE_COUNT, Habits { extra_moves: 1, ..right }, "It makes one move too many.");
    members
}
