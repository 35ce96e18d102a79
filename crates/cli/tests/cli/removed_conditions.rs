//! An edit that switches a condition off is no fix if a rare input needs the condition.

use serde_json::Value;

use crate::locating::FLAGS;
use crate::sandbox::{Sandbox, edited, lacks};

const GRAPH: &str = "input:
  N M
  repeat M:
    u v
constraints:
  2 <= N <= 200
  0 <= M <= 200
  1 <= u, v <= N
  simple(u, v)
";
/// Says whether the graph is a path. Only a path beside a cycle needs the last clause.
const IS_PATH: &str = r#"n, m = map(int, input().split())
near = [[] for _ in range(n)]
for _ in range(m):
    u, v = map(int, input().split())
    near[u - 1].append(v - 1)
    near[v - 1].append(u - 1)
seen = {0}
stack = [0]
while stack:
    for other in near[stack.pop()]:
        if other not in seen:
            seen.add(other)
            stack.append(other)
is_thin = max(map(len, near)) <= 2
print("Yes" if m == n - 1 and is_thin and len(seen) == n else "No")
"#;

fn locate(problem: &str, reference: &str, source: &str) -> Value {
    let sandbox = Sandbox::with("a.problem", problem);
    sandbox.write("right.py", reference);
    sandbox.write("a.py", source);
    let result = sandbox.check("a.problem", "a.py", &edited(FLAGS, "100", "300"));
    assert_eq!(result["verdict"], "wrong-answer", "{result}");
    assert_eq!(result["locating"], Value::Null, "{result}");
    result
}

#[test]
#[ignore = "hundreds of edits"]
fn long_dropping_the_test_that_a_graph_is_connected_is_no_fix() {
    if lacks(&["python3"]) {
        return;
    }
    // The walk never leaves the first vertex's neighbours, which no edit of one line mends.
    let result = locate(GRAPH, IS_PATH, &edited(IS_PATH, "            stack.append(other)\n", ""));
    assert_eq!(result["fix"], Value::Null, "{result}");
}

#[test]
#[ignore = "hundreds of edits"]
fn long_dropping_a_clause_that_is_always_wrong_is_a_fix() {
    if lacks(&["python3"]) {
        return;
    }
    let result =
        locate(GRAPH, IS_PATH, &edited(IS_PATH, "== n else", "== n and near[0] != [1] else"));
    assert_eq!(result["fix"]["line"], 15, "{result}");
    assert_eq!(result["fix"]["may_remove_condition"], true, "{result}");
}

/// Only numbers such as 1 1 4 4 need the last guard, and `>` for its `<` makes it never hold.
#[test]
#[ignore = "hundreds of edits"]
fn long_a_guard_that_can_never_hold_is_no_fix() {
    if lacks(&["python3"]) {
        return;
    }
    let problem = "input:\n  N\n  A[N]\nconstraints:\n  1 <= N <= 100\n  1 <= A <= 1000\n";
    let right = r#"def is_straight(n, a):
    low, high = min(a), max(a)
    if high - low != n - 1 or 2 * sum(a) != (low + high) * n:
        return False
    if len(set(a)) < n:
        return False
    return True
print("Yes" if is_straight(int(input()), [*map(int, input().split())]) else "No")
"#;
    let result = locate(problem, right, &edited(right, "set(a)", "{min(str(x)) for x in a}"));
    let after = result["fix"]["after"].as_str();
    assert!(after.is_none_or(|it| it.contains("for x in a}) < n")), "{result}");
}
