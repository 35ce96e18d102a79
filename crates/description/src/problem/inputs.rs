//! A described problem as the shrinker and the report see it.

use super::{Described, Parts};
use crate::build::Effect;
use crate::generate::{Profile, Sizes};
use crate::print::print;
use crate::schema::{Kind, ROOT, Role, VarId, decimal};
use crate::shrink::{Editor, all_below, rank};
use crate::{Set, Values, show};
use gridcheck_model::text::output::counted;
use gridcheck_model::{Answers, Ask, Draw, Explain, Inputs, Picture, Rank, SizeRange, Steps};

impl Described {
    /// The sizes and the single whole numbers, which a report names.
    fn measures(&self) -> impl Iterator<Item = VarId> {
        let Parts { schema, plan, .. } = &*self.0;
        (0..schema.variables.len()).filter(|&var| {
            let it = &schema.variables[var];
            let is_single = it.role == Role::Explicit && it.axis == ROOT;
            (is_single || plan.variables[var].effect == Effect::Size)
                && (it.kind, it.places()) == (Kind::Number, 0)
        })
    }
}

impl Inputs for Described {
    type Input = Values;

    fn print(&self, input: &Values) -> String {
        print(&self.0.schema, input)
    }

    fn rank(&self, input: &Values) -> Rank {
        rank(&self.0.schema, input)
    }

    fn describe_size(&self, input: &Values) -> String {
        let Parts { schema, plan, .. } = &*self.0;
        let values = counted(rank(schema, input).values() as u64, "value");
        let is_shown = |&var: &usize| {
            plan.variables[var].effect == Effect::Size && schema.variables[var].axis == ROOT
        };
        let sizes = (0..schema.variables.len()).filter(is_shown).take(4);
        let show = |var: usize| {
            let variable = &schema.variables[var];
            let value = decimal(input.columns[var][0].into(), variable.places(), false);
            format!("{} = {value}", variable.name)
        };
        let sizes: Vec<_> = sizes.map(show).collect();
        if sizes.is_empty() { values } else { format!("{values} ({})", sizes.join(", ")) }
    }

    fn pass<'a>(&'a self, number: usize, input: &'a Values) -> Option<Steps<'a, Values>> {
        let passes = [
            Editor::trim,
            Editor::reset_all,
            Editor::trim_and_raise,
            Editor::cut,
            Editor::reset_chunks,
            Editor::compress,
            Editor::lower_together,
            Editor::lower_each,
            Editor::negate,
            Editor::merge_neighbours,
            Editor::swap_labels,
            Editor::borrow,
        ];
        passes.get(number).map(|pass| pass(self.edit(input)))
    }

    fn guess_below(&self, input: &Values, draw: &mut Draw) -> Values {
        // Two guesses in three mutate the input. The third is a fresh input of about its size.
        if draw.below(3) > 0 {
            return self.edit(input).mutate_below(draw).unwrap_or_else(|| input.clone());
        }
        // The components of the size are described in `shrink/rank.rs`.
        let [values, singles, others] = self.rank(input).size;
        let sizes = Sizes::Mixed(values.min(40) as u64);
        let radius = draw.pick(&[1, 2, 3, singles, singles, others]).min(u64::MAX.into()) as u64;
        let profile = Profile { sizes, budget: values as usize, radius, ..Profile::small(0) };
        self.generate_with(profile, draw)
    }

    fn all_below<'a>(&'a self, input: &'a Values) -> Option<gridcheck_model::Listing<'a, Values>> {
        Some(Box::new(all_below(&self.0.schema, &self.0.plan, input)?.into_iter()))
    }
}

impl Explain for Described {
    fn sizes(&self, input: &Values) -> Vec<SizeRange<'_>> {
        let schema = &self.0.schema;
        let range = |var| {
            let values = || input.occurrences(schema, var).map(|(_, value)| value);
            Some([values().min()?, values().max()?])
        };
        self.measures().map(|var| (schema.variables[var].name.as_str(), range(var))).collect()
    }

    fn bounds(&self) -> Vec<SizeRange<'_>> {
        let variables = self.measures().map(|var| &self.0.schema.variables[var]);
        let ends = |domain: &Set| [0, domain.last_index()].map(|index| domain.nth(index));
        variables.map(|it| (it.name.as_str(), Some(ends(&it.domain)))).collect()
    }

    fn listing(
        &self,
        input: &Values,
        still_fails: &mut dyn FnMut(&Values) -> bool,
    ) -> Option<String> {
        let Parts { schema, plan, source, .. } = &*self.0;
        let irrelevant = show::input::irrelevant_values(schema, plan, input, still_fails);
        Some(show::input::list(schema, source, input, irrelevant))
    }

    fn picture(&self, _: &Values, answers: Answers, _: Ask<Self>) -> Option<Picture> {
        gridcheck_model::text::difference::compare(self.comparison(), answers)
    }
}
