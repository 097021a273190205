//! The flags that make a variant of a judge's problem. `gen`, `stress` and `validate` all take them.

use snakepath::Tail;
use snakepath::format::Format;
use snakepath::generate::{Problem, Rule};

use crate::exit::Failure;
use crate::values::{named, size};

#[derive(clap::Args)]
#[command(next_help_heading = "The problem")]
pub(crate) struct Variant {
    /// The most rows and columns, such as 15x15; for `gen` alone, those of each board [default: as the judge allows]
    #[arg(long, value_name = "ROWSxCOLUMNS", value_parser = size)]
    pub(crate) size: Option<(usize, usize)>,
    /// The most segments; for `gen` alone, those of each snake [default: as the judge allows]
    #[arg(long, value_name = "N")]
    pub(crate) length: Option<usize>,
    /// Whether the head may enter the cell that the tail is leaving [default: as the judge has it]
    #[arg(long, value_name = "RULE", value_parser = named::<Tail>())]
    tail: Option<Tail>,
    /// Join opposite edges
    #[arg(long)]
    wrap: bool,
    /// More rules, or another goal. In the JSON formats, a suite and `stress` give each to some boards [default: for
    /// those, all that the format can hold, and else none]
    #[arg(long, value_name = "RULE,…", num_args = 0..=1, value_delimiter = ',', value_parser = named::<Rule>())]
    rules: Option<Vec<Rule>>,
}

impl Variant {
    fn with_tail_and_wrap(&self, format: Format) -> Result<Problem, Failure> {
        Ok(Problem::from(format).tail(self.tail).always(self.wrap.then_some(Rule::Wrap).as_slice())?)
    }

    /// The problem in which every board has all the rules. It keeps the judge's limits.
    pub(crate) fn with_every_rule(&self, format: Format) -> Result<Problem, Failure> {
        Ok(self.with_tail_and_wrap(format)?.always(self.rules.as_deref().unwrap_or_default())?)
    }

    /// The problem whose limits are the size and the length.
    pub(crate) fn problem(&self, format: Format) -> Result<Problem, Failure> {
        let problem = self.with_tail_and_wrap(format)?.limits(self.size, self.length)?;
        Ok(self.rules.iter().try_fold(problem, |problem, rules| problem.rules(rules))?)
    }
}
