//! What is said of one record, before it is put in any format.

use crate::input::Record;
use crate::ops::Verdict;
use crate::ops::explain::{ExplainedStep, Explanation};

pub(super) struct ExplainedRecord<'a> {
    pub record: Record<'a>,
    pub is_hint: bool,
    pub verdict: Verdict,
    /// Only a unique puzzle has one.
    pub explanation: Option<&'a Explanation>,
    /// What is wrong with an invalid or malformed record.
    pub cause: Option<&'a str>,
}

impl ExplainedRecord<'_> {
    pub fn steps(&self) -> &[ExplainedStep] {
        self.explanation.map_or(&[], |explanation| &explanation.steps)
    }

    /// The sentence that closes the explanation.
    pub fn ending(&self) -> String {
        let count = self.steps().len();
        let steps = format!("{count} step{}", if count == 1 { "" } else { "s" });
        match (self.verdict, self.explanation.and_then(|it| it.rating.as_ref())) {
            (Verdict::Done, _) if count == 0 => "The grid is already full.".into(),
            (Verdict::Done, _) if self.is_hint => "That is the next step.".into(),
            (Verdict::Done, Some(rating)) => format!("Solved in {steps}: {rating}"),
            (Verdict::Done, None) => format!("Solved in {steps}."),
            (Verdict::Incomplete, _) => {
                format!("incomplete: after {steps}, none of the chosen techniques makes progress.")
            }
            (Verdict::Multiple, _) => "multiple: the puzzle has more than one solution.".into(),
            (Verdict::Unsolvable, _) => "unsolvable: the puzzle has no solution.".into(),
            (verdict, _) => {
                self.cause.map_or(verdict.to_string(), |it| format!("{verdict}: {it}."))
            }
        }
    }
}
