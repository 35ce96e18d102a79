//! `gridcheck list`

use anyhow::Result;
use gridcheck_description::shipped;
use gridcheck_harness::Harness;
use gridcheck_model::text::style::HEADING;

use crate::shared::{Status, console};

pub(crate) fn run() -> Result<Status> {
    let mut text = format!("{HEADING}Problems{HEADING:#}\n");
    for judge in Harness::all().map(|it| it.judge()) {
        let aliases = if judge.aliases.is_empty() {
            String::new()
        } else {
            format!(" (also {})", judge.aliases.join(", "))
        };
        text += &format!("  {:<15}{}{aliases}\n", judge.name, judge.summary);
    }

    text +=
        &format!("\n{HEADING}Descriptions{HEADING:#}, for --reference (also by number alone)\n");
    for (name, description) in shipped::ALL {
        text += &format!("  {name:<15}{}\n", shipped::summary(description));
    }

    let mut listed = Vec::new();
    for harness in Harness::all() {
        let (shared, own): (Vec<_>, Vec<_>) =
            harness.mistakes().into_iter().partition(|mistake| listed.contains(&mistake.id));
        if own.is_empty() {
            continue;
        }
        text +=
            &format!("\n{HEADING}Mistakes of {}{HEADING:#}, for --plant\n", harness.judge().name);
        for mistake in own {
            text += &format!("  {:<21}{}\n", mistake.id, mistake.what);
            listed.push(mistake.id);
        }
        if !shared.is_empty() {
            let ids = Vec::from_iter(shared.iter().map(|mistake| mistake.id)).join(", ");
            text += &textwrap::indent(&textwrap::fill(&format!("Also {ids}.\n"), 78), "  ");
        }
    }
    text += &format!(
        "\n{HEADING}Engines on this CPU{HEADING:#}\n  naive, {}\n",
        Harness::backends().join(", ")
    );
    console::print(&text)?;
    Ok(Status::NoFailingCase)
}
